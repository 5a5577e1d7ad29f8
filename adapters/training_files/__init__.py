"""Readers of users' own training files.

Each module is named for a protocol, and has `read_splits(path)`, which returns the "train" and
"dev" items. One that can join files has `read_several(paths)` in its place.
"""
