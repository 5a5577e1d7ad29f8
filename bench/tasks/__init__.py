"""How each kind of data set is scored.

A module here has `OFFERING`, the protocol that it needs of a backend, and
`score(model, items) -> Scores`.
"""
