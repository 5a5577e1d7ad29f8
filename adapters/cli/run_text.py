"""A scored run, as the terminal shows it."""

from unmorph.bench.harness import Run
from unmorph.bench.tables import fraction, text_table


def describe_run(run: Run) -> str:
    """Write the metrics with their intervals, accuracy by kind, speed and the signature."""
    scores = run.scores
    rows: list[tuple[str, ...]] = []
    for name, value in scores.metrics.items():
        bounds = scores.intervals.get(name)
        spread = f"95% interval {bounds[0]:.4f} to {bounds[1]:.4f}" if bounds else ""
        rows.append((name, fraction(value), spread))
    rows += [
        (f"  {kind}", fraction(figures["accuracy"]), f"of {figures['count']:,}")
        for kind, figures in scores.by_kind.items()
    ]
    if scores.by_kind:
        rows.insert(len(scores.metrics), ("accuracy by kind",))
    rows += [(name, fraction(value)) for name, value in scores.details.items()]
    rows += [(name, f"{value:,.0f}") for name, value in scores.speed.items()]
    title = f"{run.system.backend} on {run.dataset}, {run.split} split, {len(run.items):,} items"
    return f"{title}\n{text_table(rows)}\nsignature: {run.signature}"
