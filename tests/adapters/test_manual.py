"""Run the examples of the README and the manual.

In a console block, `cat FILE` gives a file's content and `head FILE` checks it. `...` matches
any output.
"""

import doctest
import re
import shlex
from pathlib import Path

import attrs
import pytest

import unmorph

DOCS = Path(__file__).parents[2] / "docs"
BLOCK = re.compile(r"^```(console|pycon)\n(.*?)^```", re.DOTALL | re.MULTILINE)
PAGES = [*sorted(DOCS.glob("*.md")), DOCS.parent / "README.md"]
# These need models that are not shipped.
_NEED_TRAINING = ("prediction", "tagging")
WITH_EXAMPLES = [
    page
    for page in PAGES
    if page.stem not in _NEED_TRAINING and BLOCK.search(page.read_text(encoding="utf-8"))
]


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.stem)
def test_the_examples_run_as_printed(page, cli, save, tmp_path, monkeypatch):
    monkeypatch.setenv("UNMORPH_HOME", str(tmp_path))
    names = {}
    for kind, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        if kind == "pycon":
            session = doctest.DocTestParser().get_doctest(block, names, page.stem, None, 0)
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


def test_the_api_page_lists_exactly_the_public_names():
    text = (DOCS / "api.md").read_text(encoding="utf-8")
    tables = re.findall(r"^\| Name \|.*?\n\n", text + "\n", re.DOTALL | re.MULTILINE)
    listed = re.findall(r"^\| `(\w+)", "".join(tables), re.MULTILINE)
    assert sorted(listed) == sorted(unmorph.__all__)
    assert all(getattr(unmorph, name) for name in listed)


@pytest.mark.parametrize(
    ("page", "name"),
    [("api", "Decomposition"), ("languages", "Language")],
)
def test_a_class_is_described_with_all_its_fields(page, name):
    text = (DOCS / f"{page}.md").read_text(encoding="utf-8")
    assert [f.name for f in attrs.fields(getattr(unmorph, name)) if f"`{f.name}`" not in text] == []
