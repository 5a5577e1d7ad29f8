"""Draw sweeps and comparisons."""

import io
from collections.abc import Mapping, Sequence
from typing import Any

from unmorph.bench.sweep import Curve
from unmorph.core.errors import needs_extra

with needs_extra("plot"):
    import matplotlib
    from matplotlib.figure import Figure

# Names are text, never TeX; and the same figure always gives the same bytes.
_STYLE: Any = {"text.parse_math": False, "svg.hashsalt": "unmorph", "svg.fonttype": "none"}
_LABELLED_THRESHOLDS = (0.1, 0.3, 0.5, 0.7, 0.9)


def _render(figure: Figure, file_format: str) -> bytes:
    buffer = io.BytesIO()
    metadata = {"Date": None} if file_format == "svg" else None
    figure.savefig(buffer, format=file_format, dpi=150, metadata=metadata)
    return buffer.getvalue()


def frontier_plot(curves: Mapping[str, Curve], file_format: str) -> bytes:
    """Plot allomorphic accuracy against hard-negative precision, a line for each system."""
    with matplotlib.rc_context(_STYLE):
        figure = Figure(figsize=(7, 4.5), layout="constrained")
        axes = figure.subplots()
        for name, curve in curves.items():
            points = {
                threshold: (m["hard_negative_precision"] or 0.0, m["allomorphic_accuracy"] or 0.0)
                for threshold, m in curve.items()
            }
            axes.plot(*zip(*points.values(), strict=True), marker="o", markersize=3, label=name)
            for threshold in _LABELLED_THRESHOLDS:
                axes.annotate(
                    str(threshold), points[threshold], (4, 4), textcoords="offset points", size=8
                )
        axes.set(xlabel="hard-negative precision", ylabel="allomorphic accuracy")
        axes.set_title("Splitting threshold from 0.1 to 0.9")
        axes.grid(alpha=0.3)
        axes.legend()
        return _render(figure, file_format)


def bar_plot(title: str, names: Sequence[str], series: Sequence[Mapping[str, float]]) -> bytes:
    """Draw each system's fractions as grouped bars, in SVG."""
    groups = list(series[0])
    height = 0.8 / len(series)
    with matplotlib.rc_context(_STYLE):
        figure = Figure(
            figsize=(8, 1.2 + 0.22 * len(groups) * (len(series) + 1)), layout="constrained"
        )
        axes = figure.subplots()
        for index, (name, values) in enumerate(zip(names, series, strict=True)):
            places = [group - 0.4 + height * (index + 0.5) for group in range(len(groups))]
            bars = axes.barh(places, [values[group] for group in groups], height, label=name)
            axes.bar_label(bars, fmt="%.3f", padding=2, size=8)
        axes.set_yticks(range(len(groups)), groups)
        axes.set(xlim=(0, 1.08), title=title)
        axes.invert_yaxis()
        figure.legend(loc="outside lower center", ncols=len(names))
        return _render(figure, "svg")
