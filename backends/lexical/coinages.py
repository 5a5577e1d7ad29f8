"""Make up words to train on.

Nearly every training word has a root that some other word or list shows, so the ranker would learn
that an unknown stem is a wrong one. It would then miss wugged and moonboots.
"""

import random
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence

from unmorph.backends.lexical.lexicon_building import Word
from unmorph.backends.lexical.recipes import Reading

_MIN_ROOT = 3


def coin(words: Sequence[Word], share: float, known: Container[str], seed: int) -> Iterator[Word]:
    """Yield about `share` words with a made-up root for each word, and as many new compounds as
    there are old ones."""
    chance = random.Random(seed)
    onsets, modifiers = defaultdict(list), []
    for word in words:
        morphemes, labels = word.reading
        if len(root := morphemes[labels.index("root")]) >= _MIN_ROOT:
            onsets[root[1]].append(root[:1])
            onsets[root[2]].append(root[:2])
        if labels[:2] == ("root", "root"):
            modifiers.append(morphemes[0])

    for word in words:
        morphemes, labels = word.reading
        at = labels.index("root")
        root, start = morphemes[at], len("".join(morphemes[:at]))
        coined = []
        if labels[:2] == ("root", "root") and word.text.startswith(root):
            coined.append((chance.choice(modifiers), len(root)))
        if chance.random() < share and len(root) >= _MIN_ROOT and labels.count("root") == 1:
            # The new beginning is one that some root has before the same letter.
            cut = chance.randint(1, min(2, len(root) - 2))
            if word.text.startswith(root[: cut + 1], start):
                onset = chance.choice(onsets[root[cut]])
                coined += [(onset, cut)] * (onset + root[cut:] not in known)
        for beginning, cut in coined:
            text = word.text[:start] + beginning + word.text[start + cut :]
            if text not in known:
                changed = (*morphemes[:at], beginning + root[cut:], *morphemes[at + 1 :])
                yield word._replace(text=text, reading=Reading(changed, labels))
