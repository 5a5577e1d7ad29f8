"""The bundled split_point model."""

from pathlib import Path

from unmorph.bench.trained_recipe import trained_recipe

RECIPES = (trained_recipe("split_point", "morphynet-en", Path(__file__).with_name("en.toml")),)
