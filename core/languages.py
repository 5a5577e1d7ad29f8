"""Language codes."""

import re

from unmorph.core.errors import ConfigError

_ALIASES = {
    "ar": ("ara", "arabic"),
    "cs": ("ces", "cze", "czech"),
    "en": ("eng", "english"),
    "mn": ("mon", "mongolian"),
    "my": ("mya", "bur", "burmese"),
    "th": ("tha", "thai"),
    "zh": ("zho", "chi", "chinese"),
}
_CODES = {alias: code for code, aliases in _ALIASES.items() for alias in aliases}


def language_code(name: str) -> str:
    """Return the code under which a language's models are kept: `ces` and `Czech` give `cs`."""
    code = name.strip().lower()
    if not re.fullmatch(r"[a-z][a-z0-9_-]*", code):
        raise ConfigError(f"{name!r} is not a language code, such as en or cs")
    return _CODES.get(code, code)
