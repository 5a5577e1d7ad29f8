"""Calibrated analyses of words that the lexicon does not list."""

from collections.abc import Sequence

from unmorph.backends.lexical.candidates import Generator, State
from unmorph.backends.lexical.lexicon import Lexicon
from unmorph.backends.lexical.marks import CAPITAL_MARK
from unmorph.backends.lexical.partner import PARTNER_FOLDER, Ranked, blend, consult
from unmorph.backends.lexical.recipes import whole
from unmorph.backends.lexical.rules import RULES_FILE, Rules
from unmorph.backends.lexical.search import Searcher
from unmorph.backends.lexical.settings import Settings
from unmorph.backends.shared.calibration import Calibration
from unmorph.core.formats.settings import structure
from unmorph.core.model_folder import ModelFolder
from unmorph.core.registry import load_backend
from unmorph.core.types import Analysis

NETWORK_FILE = "ranker.onnx"
#: A longer word is left whole.
MAX_RANKED_LENGTH = 64
# The confidence in leaving a word whole when the ranker has nothing to go on.
_NO_EVIDENCE = 0.5
_RUNNER_UP_FLOOR = 0.0005


class Guesser:
    """Runs the search on the words that the ranker can read."""

    def __init__(self, folder: ModelFolder, words: Lexicon, full: bool) -> None:
        self._full = full
        with folder.reading() as manifest:
            settings = structure(Settings, manifest.settings)
            rules = Rules.from_json(folder.file(RULES_FILE).read_bytes())
            alphabet = manifest.vocabulary["alphabet"]
            network = folder.file(NETWORK_FILE).read_bytes()
            self._searcher = Searcher(
                words, Generator(rules, settings.every_cut), alphabet, network
            )
            self._calibration = structure(Calibration, manifest.fitted["calibration"])
            self._partner_weight = float(manifest.fitted.get("partner_weight", 0))
        if self._partner_weight:
            self._partner = load_backend(model=folder.path / PARTNER_FOLDER)
        self._letters = frozenset(alphabet)
        self._floor = settings.floor

    def best(self, words: Sequence[str]) -> list[Analysis]:
        """Return the likeliest analysis of each word."""
        readable = list(filter(self._is_readable, words))
        best = [ranked[0] for ranked in self._search(readable, self._floor, best_only=True)]
        confidences = self._calibration([chance for _, chance in best])
        found = {
            word: Analysis(*reading, confidence)
            for word, (reading, _), confidence in zip(readable, best, confidences, strict=True)
        }
        return [found.get(word) or Analysis(*whole(word.lower()), _NO_EVIDENCE) for word in words]

    def runners_up(self, word: str, best: Analysis) -> list[Analysis]:
        """Return a word's other analyses, which share the probability that the best one leaves."""
        if not self._is_readable(word):
            return []
        ranked = self._search([word], min(self._floor, _RUNNER_UP_FLOOR))[0]
        others = [item for item in ranked if item[0].morphemes != best.morphemes]
        rest = max(
            1 - sum(chance for reading, chance in ranked if reading.morphemes == best.morphemes),
            1e-9,
        )
        return [
            Analysis(*reading, min(best.confidence, (1 - best.confidence) * chance / rest))
            for reading, chance in others
        ]

    def _search(self, words: Sequence[str], floor: float, best_only: bool = False) -> list[Ranked]:
        states = [State(word.lower(), marks=CAPITAL_MARK * word[0].isupper()) for word in words]
        # A partner may prefer any reading, so with one the search cannot stop early.
        best_only = best_only and not self._partner_weight
        ranked = self._searcher.search(states, floor, self._full, best_only)
        if not self._partner_weight:
            return ranked
        opinions = consult(self._partner, [state.text for state in states], ranked)
        return [blend(each, self._partner_weight) for each in opinions]

    def _is_readable(self, word: str) -> bool:
        """Tell whether a word is of a fair length, and mostly in letters met in training."""
        text = word.lower()
        is_familiar = self._letters.issuperset(text) or (
            2 * sum(letter in self._letters for letter in text) > len(text) and text.isprintable()
        )
        return is_familiar and len(text) <= MAX_RANKED_LENGTH
