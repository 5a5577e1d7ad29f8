"""What `--set` can change. `defaults.toml` gives the values and what they mean."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from attrs import field, frozen
from attrs.validators import ge, in_, le, lt

from unmorph.backends.next_root.training.backbones import BACKBONES
from unmorph.backends.shared.neural.settings import LoopSettings, with_defaults
from unmorph.core.formats.settings import read_toml


@frozen
class Settings(LoopSettings):
    """How to train."""

    incidental = (*LoopSettings.incidental, "analyser")

    analyser: str
    window: int = field(validator=ge(2))
    backbone: str = field(validator=in_(tuple(BACKBONES)))
    embedding_size: int = field(validator=ge(2))
    hidden_size: int = field(validator=ge(1))
    dropout: float = field(validator=[ge(0), lt(1)])
    roots: int = field(validator=[ge(1), le(30_000)])
    common_words: int = field(validator=ge(1))


def read_settings(given: Mapping[str, Any]) -> Settings:
    """Lay the user's settings over the defaults."""
    defaults = read_toml(Path(__file__).with_name("defaults.toml"))
    return with_defaults(Settings, defaults | dict(given))
