"""Chinese."""

from unmorph.core.languages import Language

LANGUAGE = Language(
    "zh",
    "Chinese",
    aliases=("zho", "chi"),
    backends={"tag": "lattice"},
    recommended={"lattice": "ud-chinese"},
    script="Han",
)
