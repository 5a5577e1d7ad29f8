"""What users read off the bundled English graph: trees, lemmas, bases and families."""

import json
from collections import Counter

import pytest
from english_cases import cases, split

import unmorph
from unmorph import Mono
from unmorph.core.formats.trees import format_tree


def pieces(result):
    return "|".join(result.word[start:end] for start, end in result.spans)


def last_added(result):
    left = result.tree.left
    return "prefix" if isinstance(left, Mono) and left.label == "prefix" else "suffix"


def test_a_tree_is_in_the_order_of_derivation(english):
    for word, last in cases("trees.tsv"):
        assert last_added(english.decompose(word)) == last, word


@pytest.mark.parametrize(
    ("word", "tree"),
    [
        ("ungoogleable", "un+[google+able]"),
        ("unwuggableness", "[un+[wug+able]]+ness"),
        ("rewugged", "[re+wug]+ed"),
        ("non-smokers", "[non+[smoke+er]]+s"),
    ],
)
def test_a_new_word_keeps_its_steps(english, word, tree):
    assert format_tree(english.decompose(word).tree) == tree


def test_a_step_names_its_change_of_spelling(english):
    tree = english.decompose("unbelievably").tree
    assert (tree.form, tree.change, tree.left.form) == ("unbelievably", "le merges", "unbelievable")
    assert (tree.left.right.form, tree.left.right.change) == ("believable", "e drops")
    assert english.decompose("went").tree.change == "irregular"
    assert english.decompose("wugged").tree.change == "consonant doubles"


def test_a_word_with_two_true_orders_has_two_readings(english):
    trees = {format_tree(result.tree) for result in english.n_best("unlockable", 2)}
    assert trees == {"un+[lock+able]", "[un+lock]+able"}


@pytest.mark.parametrize(
    ("word", "lemma", "stem"),
    [
        ("Applications", "application", "apply"),
        ("puppies", "puppy", "puppy"),
        ("buildings", "building", "build"),
        ("unhappily", "unhappily", "unhappy"),
        ("hopelessness", "hopelessness", "hopeless"),
        ("unexpected", "unexpected", "unexpect"),
        ("underwent", "undergo", "undergo"),
        ("are", "be", "be"),
        ("children's", "child", "child"),
        ("didn't", "do", "do"),
        ("firemen", "fireman", "fireman"),
        ("upstairs", "upstairs", "upstair"),
        ("re-entered", "re-enter", "re-enter"),
        ("well-known", "well-known", "well-know"),
        ("doomscrolls", "doomscroll", "doomscroll"),
    ],
)
def test_lemma_and_stem(english, word, lemma, stem):
    result = english.decompose(word)
    assert (result.lemma, result.stem) == (lemma, stem)


def test_a_network_knows_the_suffix_that_a_stem_keeps():
    assert unmorph.load("pointer_gen").decompose("hopelessness").stem == "hopeless"


def test_an_affix_is_one_entry_in_all_its_variants(english):
    def names(word):
        return [entry and entry.name for entry in english.decompose(word).entries]

    assert names("definition") == names("decision") == names("information") == [None, "-ion"]
    assert names("illegal")[0] == names("impure")[0] == "in- (not)"
    assert names("teacher")[1] != names("bigger")[1]


def test_full_depth_reaches_bound_bases(full):
    for word, needed in cases("bound-bases.tsv"):
        cuts = {len(needed[:at].replace("|", "")) for at, sign in enumerate(needed) if sign == "|"}
        assert cuts <= {start for start, _ in full.decompose(word).spans}, word
    base = full.decompose("constructions").entries[1]
    assert (base.name, base.origin, base.meaning) == ("struct", "Latin", "build")


def test_full_depth_reads_a_learned_word_that_no_list_has(english, full):
    assert not english.frequency("hepatodermitis")
    assert full.decompose("hepatodermitis").roots == ("hepat", "derm")


def test_no_depth_gives_a_false_root_or_splits_a_name(english, full):
    for decomposer in (english, full):
        for word, false in cases("false-roots.tsv"):
            assert false not in decomposer.decompose(word).morphemes, word
        for name in ("Japan", "Springfield", "Williams", "Parker", "Philadelphia"):
            assert split(decomposer, name) == name.lower()


def test_a_suffix_that_takes_anothers_place_leaves_no_stump(english, full):
    assert split(english, "importance") == "important+ance"
    assert pieces(full.decompose("importance")) == "im|port|ance"
    assert pieces(full.decompose("intolerance")) == "in|toler|ance"


@pytest.mark.parametrize("expected", ["boy|s|'", "is|", "kep|t", "found|", "fung|i", "child|ren"])
def test_irregular_forms_have_sensible_spans(english, expected):
    assert pieces(english.decompose(expected.replace("|", ""))) == expected


def test_reported_faults(english, cli, tmp_path):
    wrong = []
    for _, command, given, right, _ in cases("reported.tsv"):
        if command == "split":
            found = split(english, given)
        else:
            (tmp_path / "text.txt").write_text(given, encoding="utf-8")
            lines = cli("text", tmp_path / "text.txt", "--format", "jsonl")[1].splitlines()
            found = "|".join("+".join(json.loads(line)["morphemes"]) for line in lines)
        if found not in right.split(" || "):
            wrong.append((given, found))
    assert not wrong


def test_capitals_alone_make_no_acronym(english):
    assert [split(english, word) for word in ("LED", "WHen", "GPs")] == ["lead+ed", "when", "gp+s"]
    assert english.decompose_in_context(["SHE", "LED", "THEM"])[1].morphemes == ("lead", "ed")
    assert english.decompose_in_context(["it", "WAS", "late"])[1].morphemes == ("be", "ed")


def test_an_override_wins_over_an_acronym(tmp_path):
    (tmp_path / "mine.tsv").write_text("ups\tup+s\n")
    mine = unmorph.load(overrides=tmp_path / "mine.tsv")
    assert mine.decompose_in_context(["the", "UPS", "and", "downs"])[1].morphemes == ("up", "s")


def test_confidence_follows_the_doubt(english):
    def confidence(word):
        return english.decompose(word).confidence

    assert confidence("kindness") > 0.97 > 0.9 > confidence("leaves")
    words = [word for word, _ in english.family("act")] + [w for w, *_ in cases("trees.tsv")]
    [(_, commonest)] = Counter(map(confidence, words)).most_common(1)
    assert commonest < len(words) / 2


def test_family_takes_any_form_or_base(english, full):
    assert english.family("Teachers") == english.family("teach")
    assert {"inject", "projection", "objective"} <= dict(english.family("ject")).keys()
    assert {"admit", "mission"} <= dict(full.family("miss")).keys()
    word, carry = (
        dict.fromkeys(each.word for each, _ in f.members) for f in full.families("port")[:2]
    )
    assert "airport" in word.keys() - carry.keys() and "transport" in carry.keys() - word.keys()


def test_family_leaves_out_unused_words_unless_asked(english, cli):
    used, every = dict(english.family("teach")), dict(english.family("teach", min_zipf=0))
    assert min(used.values()) >= 1.5 and len(every) > len(used)
    assert cli("family", "teach", "--all")[1].count("\n") == len(every)


def test_a_bound_bases_family_is_drawn_with_its_meaning(cli):
    lines = cli("family", "ject", "--min-zipf", 4)[1].splitlines()
    assert lines[0].startswith("ject") and lines[0].endswith("(Latin: throw)")
    assert {"├── project  pro+ject", "│   ├── projects  pro+ject+s"} <= set(lines)


def test_norms_find_the_lemma_and_follow_an_affixs_entry(cli, tmp_path):
    words, norms = tmp_path / "words.txt", tmp_path / "norms.csv"
    words.write_text("applications\npuppies\nbuildings\ninsane\nimperil\n")
    rows = ("application", "apply", "puppy", "pup", "building", "build", "sane", "peril")
    norms.write_text("word,valence\n" + "".join(f"{word},5\n" for word in rows))
    out = cli("norms", words, "--norms", norms, "--format", "jsonl", "--min-confidence", 0.5)[1]
    matched = [json.loads(line)["matched_form"] for line in out.splitlines()]
    assert matched == ["application", "puppy", "building", None, "peril"]


def test_text_counts_an_affix_by_its_entry(cli, tmp_path):
    (tmp_path / "text.txt").write_text("An illegal, impure and insane definition of information.")
    rows = cli("text", tmp_path / "text.txt", "--summary", "--format", "csv")[1].splitlines()
    assert "prefix,in,3,in- (not)" in rows
    assert any(row.startswith("suffix,ion,2,") for row in rows)
