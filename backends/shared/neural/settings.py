"""The settings and options that every network has."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from attrs import field, fields_dict, frozen
from attrs.validators import ge, gt, in_, le, lt

from unmorph.core.formats.settings import read_toml, structure


@frozen
class LoopSettings:
    """How to train. Each backend's `defaults.toml` gives the values and what they mean."""

    #: The settings that have no bearing on what the network learns.
    incidental: ClassVar[tuple[str, ...]] = ("device", "checkpoint_seconds")

    epochs: int = field(validator=ge(0))
    batch_size: int = field(validator=ge(1))
    optimizer: str = field(validator=in_(("adamw", "muon")))
    anneals_each_step: bool
    learning_rate: float = field(validator=gt(0))
    final_learning_rate: float = field(validator=ge(0))
    weight_decay: float = field(validator=ge(0))
    max_gradient_norm: float = field(validator=gt(0))
    seed: int = field(validator=ge(0))
    device: str = field(validator=in_(("auto", "cpu", "cuda")))
    bfloat16: bool
    checkpoint_seconds: float = field(validator=ge(0))


@frozen
class TrainingSettings(LoopSettings):
    """The settings of a network that reads the characters of a word."""

    unknown_rate: float = field(validator=[ge(0), le(1)])
    embedding_size: int = field(validator=ge(1))
    ngram_rows: int = field(validator=[ge(0), le(10_000_000)])
    encoder_size: int = field(validator=ge(1))
    encoder_layers: int = field(validator=ge(1))
    encoder_dropout: float = field(validator=[ge(0), lt(1)])
    dropout: float = field(validator=[ge(0), lt(1)])


Settings = TypeVar("Settings", bound=LoopSettings)


def with_defaults(cls: type[Settings], given: Mapping[str, Any]) -> Settings:
    """Lay settings over the shared ones."""
    shared = read_toml(Path(__file__).with_name("defaults.toml"))
    shared = {name: value for name, value in shared.items() if name in fields_dict(cls)}
    return structure(cls, shared | dict(given))


@frozen
class Options:
    """How to decode."""

    #: These models learn a dictionary's analyses, and have no shallower depth.
    depth: str = field(default="full", validator=in_(("full",)))
    #: Split wherever the probability of a boundary is above this, and nowhere else. At 0, the
    #: likeliest choice wins.
    threshold: float = field(default=0.0, validator=[ge(0), lt(1)])
