"""Run the examples of the README and the manual.

In a console block, `cat FILE` gives a file's content and `head FILE` checks it. `...` matches
any output.
"""

import doctest
import re
import shlex
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
PAGES = [
    *("splitting", "governor", "norms", "text", "own-language", "pipelines"),
    *("lexical", "networks", "arabic", "architecture", "../README"),
]


@pytest.mark.parametrize("page", PAGES)
def test_the_examples_run_as_printed(page, cli, save, tmp_path, monkeypatch):
    monkeypatch.setenv("UNMORPH_HOME", str(tmp_path))
    text = (DOCS / f"{page}.md").read_text(encoding="utf-8")
    blocks = re.findall(r"^```(console|pycon)\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    assert blocks
    names = {}
    for kind, block in blocks:
        if kind == "pycon":
            session = doctest.DocTestParser().get_doctest(block, names, page, None, 0)
            assert not doctest.DocTestRunner(verbose=False).run(session, clear_globs=False).failed
            names = session.globs
            continue
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, _, shown = example.partition("\n")
            program, *arguments = shlex.split(command)
            if program == "cat":
                save(*arguments, shown)
                continue
            if program == "head":
                code, out, said = 0, Path(*arguments).read_text(encoding="utf-8"), ""
            else:
                code, out, said = cli(*arguments)
            assert code == 0, said
            assert doctest.OutputChecker().check_output(shown, out + said, doctest.ELLIPSIS), (
                f"{command}\n{out}{said}"
            )
