import subprocess
import sys
from importlib.metadata import EntryPoint, entry_points

import pytest

import unmorph
from unmorph.core.errors import BackendError, ModelError
from unmorph.core.registry import Registry, default_backend

HOOK = "import unmorph\n@unmorph.hookimpl\ndef {}():\n    return {}"
BROKEN = {
    "fails_to_import": ("import no_such_package", "no_such_package"),
    "exits": ("raise SystemExit('bye')", "bye"),
    "misspelt_hook": (HOOK.format("unmorph_backend", "[]"), "unknown hook"),
    "no_hook": ("", "no unmorph_backends or"),
    "hook_raises": (HOOK.format("unmorph_backends", "1 / 0"), "ZeroDivisionError"),
    "wrong_type": (HOOK.format("unmorph_backends", "['name']"), "not a Backend"),
    "not_a_language": (HOOK.format("unmorph_languages", "['eo']"), "not a Language"),
    "bad_code": (HOOK.format("unmorph_languages", "[unmorph.Language('../x', 'X')]"), "must match"),
    "language_taken": (
        HOOK.format("unmorph_languages", "[unmorph.Language('xx', 'Czech')]"),
        "is taken",
    ),
    "name_taken": (
        HOOK.format("unmorph_backends", "[unmorph.Backend('pointer_gen', '', print)]"),
        "is taken",
    ),
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_plugin_is_named_and_the_others_work(name, tmp_path, monkeypatch):
    source, cause = BROKEN[name]
    (tmp_path / f"{name}.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    ours = entry_points(group="unmorph")
    registry = Registry(
        [
            ours["languages"],
            ours["pointer_gen"],
            EntryPoint(name, name, "unmorph"),
            ours["split_point"],
        ]
    )
    assert list(registry.backends) == ["pointer_gen", "split_point"]
    with pytest.raises(BackendError, match=f"'{name}' is broken.*{cause}"):
        registry.get(name)


def test_listing_imports_nothing_heavy():
    script = (
        "import sys; from unmorph.adapters.cli.main import main; main(['backends']);"
        "print({'torch', 'numpy', 'onnxruntime', 'numba', 'lightgbm'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "pointer_gen" in done.stdout
    assert (done.stdout.splitlines()[-1], done.stderr) == ("set()", "")


def test_mistakes_say_what_to_do(tmp_path):
    with pytest.raises(BackendError, match="Did you mean 'pointer_gen'"):
        unmorph.load("pointergen")
    with pytest.raises(
        ModelError, match="unmorph train --backend pointer_gen --data FILE --lang fi"
    ):
        unmorph.load("pointer_gen", lang="fi")
    with pytest.raises(ModelError, match="no such folder"):
        unmorph.load("pointer_gen", tmp_path / "absent")


def test_each_language_has_a_default():
    defaults = [default_backend(lang=lang) for lang in (None, "ces", "Arabic")]
    assert defaults == ["lexical", "pointer_gen", "root_pattern"]
