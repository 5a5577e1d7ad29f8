"""Checks for the models that read whole texts."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from unmorph.core.prediction import Predictor
from unmorph.core.tagging import CheckingTagger, Tagger

_ODD_TEXTS = ("", "   ", "3.14", "two  words", "🙂", "a\tb")


class TaggerConformance(ABC):
    """For `Tagger`, and for `CheckingTagger` if it is one."""

    #: Ordinary lines of the backend's language.
    texts: Sequence[str]

    @abstractmethod
    def load(self) -> Tagger:
        """Return a new tagger."""

    def test_the_words_cover_the_text(self) -> None:
        tagger = self.load()
        assert isinstance(tagger, Tagger)
        for text in (*self.texts, *_ODD_TEXTS):
            result = tagger.tag(text)
            assert result.text == text and len(result.tags) == len(result.words), text
            assert result.words == tuple(text[start:end] for start, end in result.spans), text
            assert "".join("".join(result.words).split()) == "".join(text.split()), text

    def test_batch_equals_single(self) -> None:
        texts = [*self.texts, *_ODD_TEXTS, *self.texts]
        assert self.load().tag_many(iter(texts)) == list(map(self.load().tag, texts))

    def test_a_word_flagged_as_unknown_is_not_known(self) -> None:
        tagger = self.load()
        for text in self.texts:
            if isinstance(tagger, CheckingTagger):
                for flag in tagger.check(text):
                    assert text[slice(*flag.span)] == flag.word
                    assert flag.reason != "unknown" or not tagger.knows(flag.word), flag


class PredictorConformance(ABC):
    """For `Predictor`."""

    #: Beginnings of texts in the backend's language.
    texts: Sequence[str]

    @abstractmethod
    def load(self) -> Predictor:
        """Return a new predictor."""

    def test_predictions_are_probabilities_likeliest_first(self) -> None:
        predictor = self.load()
        assert isinstance(predictor, Predictor)
        for text in (*self.texts, *_ODD_TEXTS):
            prediction = predictor.predict(text, 3)
            assert 0 <= prediction.rootless <= 1, text
            for choices in (prediction.roots, prediction.words):
                chances = [choice.probability for choice in choices]
                assert 1 <= len(chances) <= 3 and chances == sorted(chances, reverse=True), text
                assert chances[-1] >= 0 and sum(chances) <= 1.001, text

    def test_a_seed_gives_the_same_continuation(self) -> None:
        for text in self.texts:
            first, second = (self.load().generate(text, 4, seed=1) for _ in range(2))
            assert first == second and len(first.words) == 4, text
