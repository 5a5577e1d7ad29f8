"""What a backend may know about English beside a data set's gold."""

from collections.abc import Mapping
from typing import Any

from unmorph.bench.datasets.morphynet.evidence import load_evidence


def english_resources() -> Mapping[str, Any]:
    """Return plain word lists and frequencies. They hold no analysis of any word."""
    return {"frequencies": load_evidence().frequencies}
