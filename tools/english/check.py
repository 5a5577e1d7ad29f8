"""Score the everyday analyses on words whose labels were held out.

    python tools/english/check.py /usr/share/wordnet VECTORS.npz

The shipped model has every label, so this builds the analyses again without those of the checked
words and of every word that they are made of. It needs what build_model.py needs.
"""

import sys
from pathlib import Path

from analyses import Analyser
from build_model import gather
from judging import judge
from steps import English, Step

from unmorph.core.alignment import align

CHECKS = Path(__file__).with_name("checks")


def read(name: str) -> dict[str, list[str]]:
    lines = (CHECKS / f"{name}.tsv").read_text(encoding="utf-8").splitlines()[1:]
    return {word: accepted.split("|") for word, accepted in (line.split("\t") for line in lines)}


def with_stems(words: set[str], steps: dict[str, list[Step]]) -> set[str]:
    stems = {stem for word in words for step in steps.get(word, ()) for stem in step.stems}
    return words if stems <= words else with_stems(words | stems, steps)


def report(name: str, wrong: list[str], count: int) -> None:
    print(f"{name}: {1 - len(wrong) / count:.1%} of {count} right.", *wrong)


def check(english: English, steps: dict[str, list[Step]], table: object) -> None:
    checks = {name: read(name) for name in ("clear", "random", "compounds")}
    held_out = with_stems(set().union(*checks.values()), steps)
    analyse = Analyser(english, judge(english, steps, table, held_out)).analyse
    for name in ("clear", "random"):
        gold = checks[name]
        found = {word: "+".join(analyse(word, False).morphemes) for word in gold}
        wrong = [word for word in gold if found[word] not in gold[word]]
        report(name, [found[word] for word in wrong], len(gold))
        simple = [word for word in gold if gold[word] == [word]]
        report(f"{name}, simple words", [found[w] for w in simple if w in wrong], len(simple))
    missed = []
    for word, (parts,) in checks["compounds"].items():
        analysis = analyse(word, True)
        if parts.index("+") not in [
            end for _, end in align(word, analysis.morphemes, analysis.labels)
        ]:
            missed.append(word)
    report("compounds at full depth", missed, len(checks["compounds"]))


if __name__ == "__main__":
    check(*gather(*map(Path, sys.argv[1:])))
