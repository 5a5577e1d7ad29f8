import json
import pickle

import pytest

from unmorph import Mono, Split
from unmorph.adapters.governor import Governor, load_config
from unmorph.adapters.governor.config import default_config_path
from unmorph.core.errors import ConfigError

CHAIN = 'backend = "toy"\nmin_confidence = 0.6\n[[fallback]]\nbackend = "plural"\n'
SHADOW = 'backend = "toy"\n[shadow]\nbackend = "plural"\nlog = "logs/shadow.jsonl"\n'


@pytest.mark.parametrize("backend", ["lexical", "pointer_gen", "split_point"])
def test_one_line_of_config_switches_the_backend(backend, save, cli):
    path = save("unmorph.toml", f'backend = "{backend}"\n')
    governor = Governor.from_config(path)
    assert governor.analyse("kindness").backend == backend
    assert governor.decompose("kindness") == Split(Mono("kind"), Mono("ness", "suffix"))
    assert governor.roots("kindness") == ("kind",)
    out = cli("split", "kindness", "--config", path, "--depth", "full", "--format", "jsonl")[1]
    assert json.loads(out)["backend"] == backend


def test_flags_win_over_the_environment_which_wins_over_the_file(toys, save, monkeypatch):
    monkeypatch.delenv("UNMORPH_CONFIG")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(save("home/x", "").parent))
    assert load_config().chain[0].name == "lexical"
    save(default_config_path(), 'backend = "toy"')
    assert load_config().chain[0].name == "toy"
    monkeypatch.setenv("UNMORPH_BACKEND", "plural")
    assert load_config().chain[0].name == "plural"
    assert load_config(backend="contextual").chain[0].name == "contextual"


def test_a_model_and_options_stay_with_their_backend(toys, save):
    path = save("a/c.toml", 'backend = "toy"\nmodel = "m"\noverrides = "o"\noptions.x = 1')
    kept = load_config(path, backend="toy", options={"x": 2}).chain[0]
    assert kept.model == str(path.parent / "m")
    assert kept.options == {"overrides": str(path.parent / "o"), "x": 2}
    replaced = load_config(path, backend="plural").chain[0]
    assert (replaced.model, replaced.options) == ("", {})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('bakend = "toy"', "Did you mean 'backend'"),
        ('backend = "plurals"', "Did you mean 'plural'"),
        ('[[fallbacks]]\nbackend = "toy"', "Did you mean 'fallback'"),
        ('[[fallback]]\nmodle = "m"', "Did you mean 'model'"),
        ('dept = "full"', "Did you mean 'depth'"),
        ("backend = 3", "must be a str"),
        ("min_confidence = 80", "min_confidence"),
        ("options = 1", "must be tables"),
        ('fallback = "toy"', "must be tables"),
        ('[shadow]\nbackend = "toy"', "needs a backend and a log"),
        ("backend = toy", "not valid TOML"),
    ],
)
def test_mistakes_name_the_file_and_the_fix(text, message, toys, save):
    with pytest.raises(ConfigError, match=f"(?s)c.toml.*{message}"):
        load_config(save("c.toml", text))


def test_a_chain_falls_through_on_low_confidence(toys, save, cli):
    governor = Governor.from_config(path := save("c.toml", CHAIN))
    answers = governor.analyse_many(["teachers", "wugs", "corner"])
    assert [(answer.result.morphemes, answer.backend) for answer in answers] == [
        (("teach", "er", "s"), "toy"),
        (("wug", "s"), "plural"),
        (("corner",), "plural"),
    ]
    assert governor.runners_up(answers[1], 3) == [answers[1]] == [governor.analyse("wugs")]
    assert cli("split", "wugs", "--config", path)[1] == "wugs\twug+s\tplural\n"


def test_when_none_is_sure_the_surest_answers(toys, save):
    governor = Governor.from_config(save("c.toml", CHAIN + "options.confidence = 0.25"))
    assert [a.backend for a in governor.analyse_many(["corner", "wugs"])] == ["toy", "plural"]


def test_the_shadow_records_differences_once_and_changes_no_answer(toys, save):
    path = save("c.toml", SHADOW + 'options.fails_on = "took"')
    words = ["cafés", "geese", "took", "geese"]
    shadowed = Governor.from_config(path)
    assert shadowed.analyse_many(words) == Governor.from_config().analyse_many(words)
    shadowed.analyse("geese")
    geese, took = map(json.loads, (path.parent / "logs/shadow.jsonl").read_text().splitlines())
    assert geese["answer"]["morphemes"] == ["goose", "s"]
    assert geese["shadow"]["morphemes"] == ["geese"]
    assert "cannot do this one" in took["shadow"]["error"]


def test_the_shadow_log_cannot_be_an_input(toys, save, cli):
    words = save("logs/shadow.jsonl", "geese\n")
    code, _, message = cli("split", "--input", words, "--config", save("c.toml", SHADOW))
    assert (code, words.read_text()) == (2, "geese\n")
    assert "overwrite an input" in message


def test_a_worker_loads_a_governor_once(toys):
    sent = pickle.dumps(Governor.from_config())
    assert pickle.loads(sent) is pickle.loads(sent)
    assert pickle.loads(sent).roots("hotdogs") == ("hot", "dog")


@pytest.mark.parametrize(
    ("text", "flags", "is_named"),
    [
        ('backend = "pointer_gen"', (), True),
        ('depth = "full"', (), True),
        ('lang = "cs"', (), True),
        ('[[fallback]]\nbackend = "pointer_gen"', (), True),
        ('backend = "lexical"\nlang = "English"', (), False),
        ('backend = "pointer_gen"', ("--backend", "lexical"), False),
        ('[shadow]\nbackend = "pointer_gen"\nlog = "log"', (), False),
    ],
)
def test_a_config_found_by_default_is_named_if_it_changes_answers(
    text, flags, is_named, save, cli, monkeypatch, tmp_path
):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    path = save(default_config_path(), text)
    assert cli("split", "cats", *flags)[2] == (
        f"using the settings in {path}\n" if is_named else ""
    )
    assert cli("split", "cats", "--config", path)[2] == ""
