"""Czech."""

from unmorph.core.languages import Language

LANGUAGE = Language(
    "cs",
    "Czech",
    aliases=("ces", "cze"),
    backends={"decompose": "pointer_gen"},
    recommended={"lexical": "sigmorphon-ces"},
    negating=frozenset({"ne", "bez", "beze", "anti", "proti"}),
)
