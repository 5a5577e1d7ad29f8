import pytest

import unmorph
from unmorph.adapters.governor import Governor
from unmorph.core.errors import ConfigError
from unmorph.core.places import trained_model_folder
from unmorph.core.registry import language_code, registry


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        *((typed, "en") for typed in ("en-US", "en_GB", "EN", "en_US.UTF-8", "eng", " English")),
        *(("zh-Hant-TW", "zh"), ("ar-001", "ar"), ("cs-CZ", "cs"), ("fi", "fi")),
        *(("pt-BR", "pt-br"), ("my-lang", "my-lang")),
    ],
)
def test_a_language_is_known_by_its_codes_its_name_and_its_locales(typed, code):
    assert language_code(typed) == code


def test_a_path_is_no_language():
    with pytest.raises(ConfigError, match="not a language code"):
        language_code("../en")


def test_a_variety_with_a_model_of_its_own_keeps_it(tmp_path, monkeypatch):
    monkeypatch.setenv("UNMORPH_HOME", str(tmp_path))
    for code in ("zh-tw", "fi"):
        trained_model_folder("lattice", code).mkdir(parents=True)
    assert list(map(language_code, ("zh-TW", "zh-CN", "fi-FI"))) == ["zh-tw", "zh", "fi"]


def test_a_locale_is_answered_by_its_language(cli):
    assert cli("split", "unhappily", "--lang", "en-US") == (0, "unhappily\tun+happy+ly\n", "")


def test_a_governor_has_the_profile_of_its_model():
    czech = unmorph.load(lang="cs").folder.path
    for choice, code in [({}, "en"), ({"model": czech}, "cs"), ({"backend": "root_pattern"}, "ar")]:
        assert Governor.from_config(**choice).language is registry().languages[code]


def test_the_listing_says_which_model_answers(cli):
    rows = [line.split(maxsplit=4) for line in cli("languages")[1].splitlines()]
    assert ["en", "English", "decompose", "lexical", "bundled"] in rows
    hint = "none yet: unmorph train --backend lattice --dataset ud-thai"
    assert ["th", "Thai", "tag", "lattice", hint] in rows
