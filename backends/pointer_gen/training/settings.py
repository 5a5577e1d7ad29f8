"""The pointer-generator's own training settings."""

from attrs import field, frozen
from attrs.validators import ge, in_, le

from unmorph.backends.shared.neural.settings import TrainingSettings


@frozen
class PointerGenSettings(TrainingSettings):
    """See `defaults.toml`."""

    incidental = (*TrainingSettings.incidental, "known_stems")

    decoder_size: int = field(validator=ge(0))
    members: int = field(validator=[ge(1), le(16)])
    attention: str = field(validator=in_(("softmax", "entmax15")))
    labelled_boundaries: bool
    focal_gamma: float = field(validator=ge(0))
    curriculum: bool
    known_stems: bool
