"""Write a comparison as one HTML page that needs no other file."""

import base64
import json
from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from string import Template

from unmorph.bench.comparison import RULE, Comparison
from unmorph.bench.plots import bar_plot
from unmorph.core.notation import format_notation


def html_report(comparison: Comparison) -> str:
    """Return the page. Words and names in it are only ever text."""
    names, runs = comparison.names, comparison.runs
    plotted: Mapping[str, Sequence[Mapping[str, float]]] = {
        "Metrics": [{k: v for k, v in r.scores.metrics.items() if v is not None} for r in runs],
        "Accuracy by kind": [{k: v["accuracy"] for k, v in r.scores.by_kind.items()} for r in runs],
    }
    errors = [
        [each.word, each.kind, *map(format_notation, (each.gold, *each.predicted))]
        for each in comparison.errors
    ]
    return Template(Path(__file__).with_suffix(".html").read_text(encoding="utf-8")).substitute(
        title=escape(f"{' against '.join(names)} on {runs[0].dataset}, {runs[0].split} split"),
        rule=escape(RULE),
        verdicts="\n".join(
            f"<h2>{escape(str(verdict))}</h2>\n{_table(verdict.table())}"
            for verdict in comparison.verdicts
        ),
        figures=_table(comparison.table()),
        plots="\n".join(
            _image(title, bar_plot(title, names, series))
            for title, series in plotted.items()
            if series[0]
        ),
        error_header=_row("th", ["word", "kind", "gold", *names]),
        # Escaped so that no word can close the script element that holds it.
        errors=json.dumps(errors, ensure_ascii=False).replace("<", "\\u003c"),
        signatures="\n".join(f"<p><code>{escape(run.signature)}</code></p>" for run in runs),
    )


def _row(tag: str, cells: Sequence[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"


def _table(rows: Sequence[Sequence[str]]) -> str:
    return "\n".join(
        ["<table>", _row("th", rows[0]), *(_row("td", r) for r in rows[1:]), "</table>"]
    )


def _image(title: str, svg: bytes) -> str:
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"
    return f'<img alt="{escape(title)}" src="{source}">'
