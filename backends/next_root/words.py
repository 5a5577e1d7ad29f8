"""A word as the five choices that predict it."""

from typing import Any, NamedTuple

#: In the order in which they are chosen. A word has a particle, or else a root and a wazn.
HEADS = PARTICLE, ROOT, WAZN, PREFIX, SUFFIX = range(5)
HEAD_NAMES = ("particle", "root", "wazn", "prefix", "suffix")
TENSES = ("perfect", "imperfect", "imperative")
_NO_MARKS = dict.fromkeys(range(0x064B, 0x0653))


def letters(vocalised: str) -> str:
    """Remove the vowel marks from what the realizer wrote."""
    return vocalised.translate(_NO_MARKS)


class Particle(NamedTuple):
    """A stem that has no root: a particle, a pronoun, a foreign name or a loan."""

    stem: str = ""
    word_class: str = ""


class Wazn(NamedTuple):
    """A pattern. The few stems that have a root and no pattern each stand as their own."""

    name: str = ""
    #: A tense, or "noun".
    kind: str = ""
    #: The one root of a stem that stands for a pattern.
    only_root: str = ""


class Suffix(NamedTuple):
    """Endings and pronouns, with the features that the word's letters show."""

    text: str = ""
    person: str = ""
    mood: str = ""
    number: str = ""
    case: str = ""
    state: str = ""
    variant: str = ""


class Word(NamedTuple):
    """A word, or as much of one as has been chosen."""

    particle: Particle = Particle()
    root: str = ""
    wazn: Wazn = Wazn()
    prefix: str = ""
    suffix: Suffix = Suffix()
    #: As it was typed or written.
    text: str = ""

    def choose(self, head: int, choice: Any) -> "Word":
        """Return the word with one more choice made."""
        return self._replace(**{HEAD_NAMES[head]: choice})

    @property
    def clitics(self) -> list[str]:
        """The prefix's members in order."""
        return self.prefix.split("+") if self.prefix else []

    @property
    def is_verb(self) -> bool:
        """Whether it has a tense."""
        return self.wazn.kind in TENSES

    @property
    def bare_particle(self) -> str:
        """The letters of a rootless stem that has nothing after it, or else nothing."""
        return "" if self.suffix.text else letters(self.particle.stem)


#: Stands for every choice that is too rare to be listed, and for a word without an analysis.
UNLISTED = Word(Particle("?", "unknown"), "?", Wazn("?"), "?", Suffix("?"))
#: Comes before each paragraph.
BOUNDARY = Word(Particle("¶", "boundary"))
