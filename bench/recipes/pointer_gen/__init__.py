"""The bundled pointer_gen models."""

from pathlib import Path

from unmorph.bench.trained_recipe import trained_recipe

_HERE = Path(__file__).parent

RECIPES = (
    trained_recipe("pointer_gen", "sigmorphon-ces", _HERE / "cs.toml"),
    trained_recipe("pointer_gen", "morphynet-en", _HERE / "en.toml"),
    trained_recipe("pointer_gen", "sigmorphon-mon", _HERE / "mn.toml"),
)
