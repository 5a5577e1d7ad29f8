"""Find the English words in a run of letters whose spaces were lost: WorldTradeOrganization."""

import functools
import math
import re

from unmorph.backends.lattice.word_lists import word_list

# A shorter run is more often one name, such as OpenAI or Mawlaik, than two words.
_RUN = re.compile("[A-Za-z]{9,120}")
_SPACE = re.compile(r"\s")
_PREFIX = re.compile(
    "anti|auto|counter|cyber|electro|hyper|inter|micro|mini|multi|over|super|under"
)
_LONGEST_WORD = 24
# In small letters, short strings are found inside any name, so only the commonest count as words.
_MAX_RANK_BY_LENGTH = {1: 0, 2: 60, 3: 600, 4: 4000}
_COST_OF_A_WORD = 4.0
_COST_OF_A_NAME = 18.0


@functools.cache
def _ranks() -> dict[str, int]:
    return {word: rank for rank, word in enumerate(word_list("en"), 1)}


def _cost(run: str, start: int, end: int) -> float:
    piece = run[start:end]
    rank = _ranks().get(piece.lower())
    capitalised = piece.istitle() or piece.isupper()
    if not (capitalised or piece.islower()) or _PREFIX.fullmatch(piece.lower()):
        return math.inf
    whole = capitalised and (end == len(run) or run[end].isupper() or piece.isupper())
    if rank and len(piece) > 1 and (whole or rank <= _MAX_RANK_BY_LENGTH.get(len(piece), rank)):
        return _COST_OF_A_WORD + math.log(rank)
    return _COST_OF_A_NAME if whole and len(piece) > 2 else math.inf


@functools.lru_cache(maxsize=1 << 12)
def _take_apart(run: str) -> tuple[str, ...]:
    """Return the likeliest words, or the run itself if it is a word or is not made of words."""
    if run.lower() in _ranks():
        return (run,)
    best: list[tuple[float, tuple[str, ...]]] = [(0.0, ())]
    for end in range(1, len(run) + 1):
        best.append(
            min(
                (best[start][0] + _cost(run, start, end), (*best[start][1], run[start:end]))
                for start in range(max(0, end - _LONGEST_WORD), end)
            )
        )
    cost, words = best[-1]
    return words if cost < math.inf else (run,)


def part_english(text: str, clusters: list[str]) -> list[str]:
    """Part the long Latin clusters of a text. A text with any space is left as it is."""
    if not _RUN.search(text) or _SPACE.search(text):
        return clusters
    return [
        part
        for cluster in clusters
        for part in (_take_apart(cluster) if _RUN.fullmatch(cluster) else (cluster,))
    ]
