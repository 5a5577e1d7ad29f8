"""Notice Burmese in Zawgyi, an older encoding that gives Unicode's code points other meanings."""

import functools
import re
from typing import Any

from unmorph.core.errors import needs_extra

_STACKS = "[က-င]္[က-ဃ]|[စ-ညဥ]္[စ-ဈ]|[ဋ-ဏ]္[ဋ-ဏ]|[တ-န]္[တ-န]|[ပ-မ]္[ပ-မ]|လ္လ|င်္[က-အ]"
_WELL_FORMED = re.compile(f"(?:(?:(?:{_STACKS})|[က-ဪဿ၌-၏])ျ?ြ?ွ?ှ?ေ?[ိီဲ]?[ုူ]?[ါာ]?ံ?(?:့?်(?![ါာ]))?့?း?)+")
_MYANMAR = re.compile("[က-ဿၐ-႟]")
# Unicode gives these to Mon, Shan and Karen, and Zawgyi uses them for variant shapes.
_NOT_BURMESE = re.compile("[ဳဴၚၠ-႗]")
# Long lines are judged in parts, so that Unicode around a pasted passage cannot outvote it.
_PART = 400


def is_irregular(cluster: str) -> bool:
    """Tell whether a cluster breaks Burmese spelling. Only a line with one needs the detector."""
    return bool(_MYANMAR.search(cluster)) and not _WELL_FORMED.fullmatch(cluster)


@functools.cache
def _detector() -> Any:
    with needs_extra("lattice"):
        from myanmartools import ZawgyiDetector
    return ZawgyiDetector()


def is_zawgyi(text: str) -> bool:
    """Ask the detector of Google's myanmar-tools about a text that has irregular spelling."""
    count = max(1, len(text) // _PART)
    parts = (text[i * len(text) // count : (i + 1) * len(text) // count] for i in range(count))
    return any(
        _detector().get_zawgyi_probability(part) > (0.05 if _NOT_BURMESE.search(part) else 0.5)
        for part in parts
    )
