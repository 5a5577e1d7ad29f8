"""An exact map from 64-bit keys to row numbers, for many keys at a time."""

import numpy as np

from unmorph.backends.lattice.compiled import Array, compiled

#: The key that stands for no key. Its row, like that of any key not in the table, is -1.
NO_KEY = 0


class KeyTable:
    """Finds the position of each of some distinct, well-mixed keys."""

    def __init__(self, keys: Array) -> None:
        self.keys = keys
        self._slots = _fill(keys, 1 << (2 * len(keys)).bit_length())

    def __contains__(self, key: int) -> bool:
        return bool(self.rows(np.array([key], np.int64))[0] >= 0)

    def rows(self, keys: Array) -> Array:
        """Look up an array of any shape."""
        return _find(self._slots, keys.ravel()).reshape(keys.shape)


@compiled
def _fill(keys: Array, size: int) -> Array:
    slots = np.zeros((size, 2), np.int64)
    for row in range(len(keys)):
        slot = keys[row] & (size - 1)
        while slots[slot, 0] != NO_KEY:
            slot = (slot + 1) & (size - 1)
        slots[slot, 0] = keys[row]
        slots[slot, 1] = row + 1
    return slots


@compiled
def _find(slots: Array, keys: Array) -> Array:
    rows = np.empty(len(keys), np.int32)
    mask = len(slots) - 1
    for index in range(len(keys)):
        key = keys[index]
        slot = key & mask
        while key != NO_KEY and slots[slot, 0] != key and slots[slot, 0] != NO_KEY:
            slot = (slot + 1) & mask
        rows[index] = slots[slot, 1] - 1 if slots[slot, 0] == key else -1
    return rows
