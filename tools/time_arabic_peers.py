"""Time root_pattern beside qalsadi and farahidi on running text, in one run, by CPU time.

    python -m venv /tmp/peers && /tmp/peers/bin/pip install qalsadi farahidi
    python tools/time_arabic_peers.py --peers /tmp/peers/lib/python3.11/site-packages

The peers are under the GPL, so they are installed apart. Each tool is loaded and warmed on other
text before the clock starts, and keeps whatever cache it has.
"""

import argparse
import sys
import time
from collections.abc import Callable

import unmorph
from unmorph.bench.datasets.arabic.openiti import paragraphs

Tool = Callable[[list[str]], object]


def tools(model: str | None) -> dict[str, Tool]:
    """Return each tool's call for a paragraph, with one answer for a word where it offers that."""
    import farahidi
    from qalsadi.lemmatizer import Lemmatizer

    analyser, in_context, lemmatizer = farahidi.Analyzer(), farahidi.Disambiguator(), Lemmatizer()
    return {
        "root_pattern": unmorph.load("root_pattern", model).decompose_in_context,
        "farahidi, in context": in_context.disambiguate,
        "farahidi, word by word": lambda words: [analyser.analyze(word) for word in words],
        "qalsadi": lambda words: lemmatizer.lemmatize_text(" ".join(words)),
    }


def sample(split: str, size: int) -> list[list[str]]:
    """Return a split's first paragraphs, up to about `size` words."""
    chosen, total = [], 0
    for paragraph in paragraphs(split):
        chosen.append(paragraph.words)
        if (total := total + len(chosen[-1])) >= size:
            break
    return chosen


def main() -> None:
    """Print words a second for each tool."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", required=True, help="the folder in which they are installed")
    parser.add_argument("--model", help="a root_pattern model folder")
    parser.add_argument("--words", type=int, default=20_000)
    args = parser.parse_args()
    sys.path.append(args.peers)
    warm_up, text = sample("dev", 300), sample("test", args.words)
    for name, tool in tools(args.model).items():
        for words in warm_up:
            tool(words)
        started = time.process_time()
        for words in text:
            tool(words)
        print(
            f"{name}: {sum(map(len, text)) / (time.process_time() - started):,.0f} words a second"
        )


if __name__ == "__main__":
    main()
