"""Train the semi-Markov conditional random field, and save it with the corpus's counts."""

import itertools
from collections.abc import Callable, Iterator, Sequence

import attrs
import numpy as np
from attrs import field, frozen
from attrs.validators import ge, gt, le, lt

from unmorph.backends.lattice import NAME
from unmorph.backends.lattice.candidates import candidates
from unmorph.backends.lattice.compiled import Array
from unmorph.backends.lattice.counts import COUNTS_FILE, count_corpus
from unmorph.backends.lattice.discriminative import DiscriminativeTagger
from unmorph.backends.lattice.features import FEATURE_SET
from unmorph.backends.lattice.key_table import NO_KEY, KeyTable
from unmorph.backends.lattice.lexicon import Lexicon, Stretch
from unmorph.backends.lattice.model import MAX_SIZE, Model, Weights
from unmorph.backends.lattice.options import DiscriminativeOptions
from unmorph.backends.lattice.sums import INSIDE
from unmorph.backends.lattice.training.corpus import Corpus, Fold
from unmorph.backends.lattice.training.gradient import descend, expectations, gap_gradient
from unmorph.backends.lattice.word_lists import word_list
from unmorph.core.formats.settings import structure
from unmorph.core.manifest import Manifest
from unmorph.core.model_folder import save_model
from unmorph.core.plugin import TrainingJob
from unmorph.core.tagging import TaggedText

_FOLDS = 20
_CLUSTERS_IN_A_FOLD = 50_000
_SENTENCES_IN_A_STEP = 8
_FIRST_SQUARES = 0.5
# A corpus of fewer words than this is read more often, keeps every feature, and is also read
# with nothing hidden. Otherwise its few repeated words could not teach what a known word is.
_SMALL_CORPUS = 4000
_SMALL_CORPUS_REPEATS = 6
# Added to every candidate while training, so that a false word is penalised as a missed one is.
_COST_OF_A_WORD = 0.8
_RULED_OUT = 50.0
_NEGLIGIBLE_WEIGHT = 0.03


@frozen
class Settings:
    """How to train."""

    epochs: int = field(default=10, validator=ge(1))
    learning_rate: float = field(default=0.04, validator=[gt(0), le(1)])
    #: How far a gold word is pushed to lead its rivals.
    margin: float = field(default=2.5, validator=[ge(0), le(10)])
    feature_dropout: float = field(default=0.12, validator=[ge(0), lt(1)])
    #: A word seen n times is hidden from the lexicon with odds of this to n.
    word_dropout: float = field(default=0.4, validator=[ge(0), le(100)])
    #: Whether to use the untagged word list that ships for the language.
    word_list: bool = True
    seed: int = field(default=0, validator=ge(0))


def train(job: TrainingJob) -> None:
    """Fit a model and save it in `job.out`."""
    settings = structure(Settings, job.settings)
    model = fit(job.train, job.lang, settings, job.report)
    # Compile the search now, so that the first `unmorph tag` starts as quickly as later ones.
    DiscriminativeTagger(model, DiscriminativeOptions()).tag("a")
    manifest = Manifest(
        NAME,
        job.lang,
        job.data,
        attrs.asdict(settings),
        vocabulary={"tags": model.tags},
        fitted={"feature_set": FEATURE_SET, "habits": attrs.asdict(model.habits)},
    )
    save_model(job.out, manifest, model.tensors(), {COUNTS_FILE: count_corpus(job.train)})


def fit(
    sentences: Sequence[TaggedText],
    lang: str,
    settings: Settings,
    report: Callable[[str], None] = lambda message: None,
    words_given: bool = False,
) -> Model:
    """Learn from gold sentences. With `words_given`, learn to tag only, as in a pipeline."""
    corpus = Corpus(sentences, word_list(lang) if settings.word_list else [])
    trainer = _Trainer(corpus, settings, words_given)
    # The weights of the later epochs are averaged, which steadies them.
    averaged = range(settings.epochs // 2, settings.epochs)
    mean = Weights(*map(np.zeros_like, trainer.weights))
    for epoch in range(settings.epochs):
        report(f"epoch {epoch + 1} of {settings.epochs}")
        trainer.read_corpus()
        if epoch in averaged:
            for total, weights in zip(mean, trainer.weights, strict=True):
                total += weights * np.float32(1 / len(averaged))
    kept = 1 - settings.feature_dropout
    gap_features, gaps = _pruned(trainer.gap_features, mean.gaps * kept)
    word_features, words = _pruned(trainer.word_features, mean.words * kept)
    final = Weights(gaps, words, mean.transitions)
    tables = corpus.lexicon, gap_features, word_features
    return Model(corpus.tags, corpus.habits, *tables, final, corpus.kind_scores())


def _pruned(features: KeyTable, weights: Array) -> tuple[KeyTable, Array]:
    kept = np.abs(weights).max(axis=1) >= _NEGLIGIBLE_WEIGHT
    return KeyTable(features.keys[kept]), weights[kept]


class _Trainer:
    def __init__(self, corpus: Corpus, settings: Settings, words_given: bool) -> None:
        self._corpus, self._settings, self._words_given = corpus, settings, words_given
        self._random = np.random.default_rng(settings.seed)
        self._small = len(corpus.ends) < _SMALL_CORPUS
        gold = [
            (stretch.gap_keys(), stretch.word_keys(fold.ends, fold.sizes))
            for fold, stretch in self._folds()
        ]
        self.gap_features, self.word_features = map(self._recurring, zip(*gold, strict=True))
        tags, roles = len(corpus.tags), INSIDE + 1
        gaps, words = len(self.gap_features.keys), len(self.word_features.keys)
        shapes = (gaps, roles * tags), (words, tags), (tags + 1, tags + 1)
        self.weights = Weights(*(np.zeros(shape, np.float32) for shape in shapes))
        shapes = (gaps, roles * (tags + 1)), (words, tags + 1), (tags + 1, tags + 1)
        self._squares = Weights(*(np.full(shape, _FIRST_SQUARES, np.float32) for shape in shapes))

    def _recurring(self, arrays: Sequence[Array]) -> KeyTable:
        keys, counts = np.unique(np.concatenate(arrays), return_counts=True)
        return KeyTable(keys[((counts > 1) | self._small) & (keys != NO_KEY)])

    def _folds(self) -> Iterator[tuple[Fold, Stretch]]:
        """Shuffle the corpus into folds, each seen through the lexicon of the others.

        The model so meets unknown words about as often as it will in use.
        """
        corpus, whole, odds = self._corpus, self._corpus.lexicon, self._settings.word_dropout
        order = self._random.permutation(len(corpus.units.texts))
        count = max(_FOLDS, len(corpus.units.table) // _CLUSTERS_IN_A_FOLD)
        for sentences in np.array_split(order, min(count, len(order))):
            fold, counts = corpus.fold(sentences), whole.counts.copy()
            np.subtract.at(counts, (fold.words, fold.tags), 1)
            counts[self._random.random(len(counts)) * (odds + counts.sum(axis=1)) < odds] = 0
            others = Lexicon(whole.words, counts, whole.listed)
            for lexicon in (others, whole) if self._small else (others,):
                yield fold, Stretch(fold.table, lexicon, corpus.habits.longest_known)

    def _dropped_out(self, rows: Array) -> Array:
        draws = self._random.integers(0, 256, rows.shape, np.uint8)
        return np.where(draws < 256 * self._settings.feature_dropout, np.int32(-1), rows)

    def read_corpus(self) -> None:
        """Make one epoch's steps."""
        for _ in range(_SMALL_CORPUS_REPEATS if self._small else 1):
            for fold, stretch in self._folds():
                self._read_fold(fold, stretch)

    def _read_fold(self, fold: Fold, stretch: Stretch) -> None:
        whole = stretch.known.copy()
        whole[fold.ends, fold.sizes] = 0
        limits = self._corpus.habits.longest_guess, DiscriminativeOptions().max_word_length
        ends, sizes = candidates(fold.table, whole, 0, len(fold.table), *limits)
        gap_rows = self._dropped_out(self.gap_features.rows(stretch.gap_keys()))
        word_rows = self._dropped_out(self.word_features.rows(stretch.word_keys(ends, sizes)))
        stride = np.int64(MAX_SIZE + 1)
        gold = np.searchsorted(ends * stride + sizes, fold.ends * stride + fold.sizes)
        cuts = np.append(fold.breaks[:-1:_SENTENCES_IN_A_STEP], fold.breaks[-1])
        bounds = zip(
            cuts.tolist(),
            np.searchsorted(ends, cuts, "right").tolist(),
            np.searchsorted(fold.ends, cuts, "right").tolist(),
            strict=True,
        )
        for (origin, first, first_gold), (stop, last, last_gold) in itertools.pairwise(bounds):
            if first < last:
                self._step(
                    gap_rows[origin : stop + 2],
                    word_rows[first:last],
                    ends[first:last] - origin,
                    sizes[first:last],
                    gold[first_gold:last_gold] - first,
                    fold.tags[first_gold:last_gold],
                )

    def _step(
        self, gap_rows: Array, word_rows: Array, ends: Array, sizes: Array, gold: Array, tags: Array
    ) -> None:
        """Move towards the `gold` candidates with their `tags`, from what the model expects."""
        weights, squares, rate = self.weights, self._squares, self._settings.learning_rate
        edge = len(self._corpus.tags)
        scores = weights.scores(weights.gap_scores(gap_rows), word_rows, ends, sizes)
        scores += _COST_OF_A_WORD
        scores[gold, tags] -= self._settings.margin
        if self._words_given:
            scores -= _RULED_OUT
            scores[gold] += _RULED_OUT
        gradient, steps = expectations(ends, sizes, scores, weights.transitions, len(gap_rows))
        gradient[gold, tags] -= 1
        follows = (ends - sizes)[gold[1:]] == ends[gold[:-1]]
        np.subtract.at(steps, (np.append(edge, np.where(follows, tags[:-1], edge)), tags), 1)
        np.subtract.at(steps, (tags[np.append(~follows, True)], edge), 1)

        squares.transitions[:] += steps**2
        weights.transitions[:] -= rate * steps / np.sqrt(squares.transitions)
        descend(weights.words, squares.words, word_rows, gradient, edge, rate)
        by_gap = gap_gradient(gradient, ends, sizes, len(gap_rows))
        descend(weights.gaps, squares.gaps, gap_rows, by_gap, edge, rate)
