"""The split-point model's own training settings."""

from attrs import field, frozen
from attrs.validators import ge

from unmorph.backends.shared.neural.settings import TrainingSettings


@frozen
class SplitPointSettings(TrainingSettings):
    """See `defaults.toml`."""

    codebook_size: int = field(validator=ge(1))
    train_on_stems: bool
