"""What may be chosen when a model is loaded."""

from typing import Any

from attrs import field, frozen
from attrs.validators import ge, gt, in_, le, lt

_LENGTH = [ge(1), le(200)]
_BEAM = [ge(1), le(30_000)]
_WEIGHT = [ge(0.0), le(1000.0)]


@frozen
class SharedOptions:
    """The options of both scorers."""

    scorer: str = field(default="discriminative", validator=in_(("discriminative", "generative")))
    #: A file, a list of words, or a mapping from words to their tags.
    dictionary: Any = None
    refuse_zawgyi: bool = True
    unlikely_below: float = field(default=0.02, validator=[ge(0), le(1)])


@frozen
class DiscriminativeOptions:
    """The parameters of `DiscriminativeTagger`."""

    max_word_length: int = field(default=32, validator=_LENGTH)
    beam_width: int = field(default=15, validator=_BEAM)
    beam_margin: float = field(default=2.0, validator=ge(0))


@frozen
class GenerativeOptions:
    """The parameters of `JointSegmentTagger`."""

    min_prob: float = field(default=1e-10, validator=[gt(0), lt(1)])
    max_word_length: int = field(default=20, validator=_LENGTH)
    beam_width: int = field(default=15, validator=_BEAM)
    emission_weight: float = field(default=1.2, validator=_WEIGHT)
    word_score_weight: float = field(default=1.0, validator=_WEIGHT)
    use_morphology_fallback: bool = True
