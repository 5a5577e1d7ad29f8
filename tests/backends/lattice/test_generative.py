"""The generative model, from tables that a user supplies."""

import inspect
import math

import pytest

from unmorph.backends.lattice import JointSegmentTagger
from unmorph.backends.lattice.units import read_units
from unmorph.core.errors import ConfigError


class Provider:
    def __init__(self, words, bigrams=()):
        self.words, self.bigrams = words, dict(bigrams)

    def get_word_frequency(self, word):
        return self.words.get(word, (0, None))[0]

    def get_word_pos(self, word):
        return self.words.get(word, (0, None))[1]

    def get_bigram_probability(self, prev_word, word):
        return self.bigrams.get((prev_word, word), 0.0)


WORDS = {"研究": (900, "N|V"), "研究生": (800, "N"), "生命": (700, "N"), "命": (600, "N")}


def test_the_defaults():
    parameters = list(inspect.signature(JointSegmentTagger).parameters.values())[3:]
    assert {parameter.name: parameter.default for parameter in parameters} == {
        "pos_unigram_probs": None,
        "word_tag_probs": None,
        "min_prob": 1e-10,
        "max_word_length": 20,
        "beam_width": 15,
        "emission_weight": 1.2,
        "word_score_weight": 1.0,
        "use_morphology_fallback": True,
    }


def test_a_word_bigram_wins_over_frequencies():
    steps = {("N", "N"): 0.5, ("<S>", "N"): 0.5}
    plain = JointSegmentTagger(Provider(WORDS), steps, {})
    assert plain.segment_and_tag("研究生命") == (["研究", "生命"], ["N", "N"])
    linked = JointSegmentTagger(Provider(WORDS, {("研究生", "命"): 0.3}), steps, {})
    assert linked.segment_and_tag("研究生命")[0] == ["研究生", "命"]


def test_transitions_back_off_from_trigrams_to_bigrams_to_single_tags():
    tagger = JointSegmentTagger(Provider({}), {("N", "V"): 0.2}, {("V", "N", "V"): 0.7}, {"V": 0.1})
    n, v = map(tagger.tags.index, "NV")
    found = [tagger.transitions[at] for at in [(v, n, v), (n, n, v), (n, v, v), (n, v, n)]]
    assert found == pytest.approx(list(map(math.log, [0.7, 0.2, 0.1, 1e-10])))


def test_words_and_emissions_are_weighted():
    emissions = {"研究": {"N": 0.25, "V": 0.75}}
    tagger = JointSegmentTagger(
        Provider(WORDS), {}, {}, {"N": 0.6, "V": 0.4}, emissions, word_score_weight=2
    )
    _, sizes, scores, links = tagger.lattice(read_units(["研究"]), 0, 4)
    assert sizes.tolist() == [1, 1, 2]
    assert links[2, 0] == pytest.approx(2 * math.log(900 / 1e6))
    assert links[0, 0] == pytest.approx(2 * (math.log(1e-10) - 0.5))
    assert scores[2, :2] == pytest.approx([1.2 * math.log(0.25), 1.2 * math.log(0.75)])


@pytest.mark.parametrize(("guess", "tag"), [(True, "ADV"), (False, "UNK")])
def test_an_unknown_word_is_tagged_by_its_ending(guess, tag):
    emissions = {f"{stem}地": {"ADV": 1.0} for stem in "快慢好"} | {w: {"N": 1.0} for w in WORDS}
    tagger = JointSegmentTagger(
        Provider({}), {}, {}, None, emissions, use_morphology_fallback=guess
    )
    assert tagger.segment_and_tag("悄地") == (["悄地"], [tag])


def test_clearing_the_cache_shows_a_change_in_the_provider():
    provider = Provider({"命": (5, "N")})
    tagger = JointSegmentTagger(provider, {}, {})
    assert tagger.segment_and_tag("命")[1] == ["N"]
    provider.words["命"] = 5, "V"
    tagger.clear_cache()
    assert tagger.segment_and_tag("命")[1] == ["V"]


def test_a_bad_parameter_is_named():
    with pytest.raises(ConfigError, match="min_prob"):
        JointSegmentTagger(Provider({}), {}, {}, min_prob=0)
