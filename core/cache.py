"""A cache whose look-ups cost no more than a dict's."""

from collections.abc import Mapping
from itertools import islice
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class BoundedCache(dict[Key, Value]):
    """A dict that empties itself when it is full. Common entries soon come back.

    Threads may share one if they read it with `get`, since an entry can vanish at any time.
    """

    def __init__(self, size: int = 50_000) -> None:
        super().__init__()
        self.size = size

    def keep(self, key: Key, value: Value) -> Value:
        """Store a value, and return it."""
        if len(self) >= self.size:
            self.clear()
        self[key] = value
        return value

    def keep_all(self, entries: Mapping[Key, Value]) -> None:
        """Store some entries, or as many as fit."""
        if len(self) + len(entries) > self.size:
            self.clear()
        self.update(islice(entries.items(), self.size))
