"""How the trained scorer's weights add up to a candidate's scores."""

import numpy as np

from unmorph.backends.lattice.compiled import Array, compiled

# A gap is scored three ways: as the start of a word, as the end of one, and as inside one.
START, END, INSIDE = range(3)


@compiled
def sum_rows(weights: Array, rows: Array) -> Array:
    """Add up the rows of `weights` that each item has. A row of -1 is absent."""
    sums = np.zeros((len(rows), weights.shape[1]), np.float32)
    for item in range(len(rows)):
        for feature in range(rows.shape[1]):
            row = rows[item, feature]
            if row >= 0:
                for column in range(weights.shape[1]):
                    sums[item, column] += weights[row, column]
    return sums


@compiled
def add_gaps(scores: Array, gaps: Array, ends: Array, sizes: Array) -> None:
    """Add to each candidate's scores those of the gaps at its ends and inside it."""
    tags = scores.shape[1]
    running = np.empty(tags, np.float32)
    at = 0
    for word in range(len(ends)):
        end = ends[word]
        if word == 0 or end != ends[word - 1]:
            at = end - 1
            for tag in range(tags):
                running[tag] = gaps[end, END * tags + tag]
        while at > end - sizes[word]:
            for tag in range(tags):
                running[tag] += gaps[at, INSIDE * tags + tag]
            at -= 1
        for tag in range(tags):
            scores[word, tag] += running[tag] + gaps[at, START * tags + tag]
