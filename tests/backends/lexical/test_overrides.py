import pytest

import unmorph
from unmorph.core.errors import InputError


@pytest.fixture
def load(tmp_path):
    def with_overrides(content):
        path = tmp_path / "mine.tsv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return unmorph.load(overrides=path)

    return with_overrides


@pytest.mark.parametrize(
    "content",
    [
        "corner\tcorn+er\n",
        "\ufeffword\tanalysis\r\n\r\n# mine\r\nCorner\tcorn + er\ta note, too\r\n",
        'Word,Gold\n"corner","corn+er"\n,\n',
        "corner;corn+er;\n",
        "corner = corn+er",
        "corner\tcorn-er",
        "corner\tcorn @@er\t010",
        "corn + er → corner",
        "corner   corn +s er\n",
        "word\tanalysis\r\ncorner\tcorn+er\r\n".encode("utf-16"),
    ],
)
def test_an_override_wins_however_the_file_was_saved(load, content):
    decomposer = load(content)
    result = decomposer.decompose("CORNER")
    assert (result.morphemes, result.labels) == (("corn", "er"), ("root", "suffix"))
    assert result.confidence == 1 and decomposer.n_best("corner", 3)[0].morphemes == ("corn", "er")
    assert decomposer.decompose("word").morphemes == ("word",)


def test_it_holds_inside_longer_words_and_families(load):
    decomposer = load("teacher\tteacher\nbusiness\tbusy+ness\nleaves\tleaf+s\n")
    assert decomposer.decompose("teachers").morphemes == ("teacher", "s")
    assert decomposer.decompose("small-businesses").morphemes == ("small", "busy", "ness", "s")
    assert decomposer.decompose("teaching").morphemes == ("teach", "ing")
    assert decomposer.decompose("leaving").morphemes == ("leave", "ing")
    assert "teachers" in dict(decomposer.family("teacher"))
    assert "teachers" not in dict(decomposer.family("teach"))
    assert "businesses" in dict(decomposer.family("busy"))


def test_labels_are_inferred_and_hyphens_kept(load):
    decomposer = load("unwugs\tun+wug+s\nmushroom\tmush+room\nt-shirt\tt-shirt\n")
    assert decomposer.decompose("unwugs").labels == ("prefix", "root", "inflection")
    assert decomposer.decompose("mushroom").roots == ("mush", "room")
    assert decomposer.decompose("(T-shirt)").morphemes == ("t-shirt",)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("cats\tcat+s\ncorner\n", "line 2: expected a word and its analysis"),
        ("Word list\ncorner\tcorn+er\n", "line 1: expected a word and its analysis"),
        ("corner\tcorn++er\n", "line 1: .* empty morpheme"),
        ("corner\tcorn+er # mine\n", "join morphemes with"),
        ("word,old,new\nbusiness,business,busy+ness\n", "line 2: the third column"),
        ("corner\tcorn\ter\n", "join morphemes with"),
        ("corn+er\tcorner\n", "the word must come before"),
        ("corner\tcorn+er\ncorner\tcorner\n", "line 2: 'corner' already has another"),
        ("cats\tcat+s\ncafés\tcafé+s\n".encode("cp1252"), "line 2: this is not UTF-8"),
    ],
)
def test_a_faulty_file_is_refused_with_the_cause(load, content, message):
    with pytest.raises(InputError, match=message):
        load(content)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.tsv"):
        unmorph.load(overrides=tmp_path / "absent.tsv")
