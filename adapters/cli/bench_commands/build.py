"""Rebuild a bundled model or data file from its recipe.

Without a name, list the recipes and their inputs. They need the extra unmorph[recipes].

Examples:
  bench build
  bench build pointer_gen-cs --out my-czech
  bench build root_pattern-ar --in-place
"""

import argparse
from pathlib import Path

from unmorph.adapters.cli.flags import add_key_values, positive, report
from unmorph.bench.recipe import Recipe, RecipeJob
from unmorph.bench.recipes import all_recipes, build, get_recipe
from unmorph.bench.tables import text_table
from unmorph.core.errors import ConfigError
from unmorph.core.places import user_path


def _named_path(text: str) -> tuple[str, Path]:
    name, _, path = text.partition("=")
    if not path:
        raise argparse.ArgumentTypeError(f"expected NAME=PATH, not {text!r}")
    return name, user_path(path)


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's flags."""
    parser.add_argument("name", nargs="?", help="the recipe")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--out", type=Path, metavar="DIR", help="the folder to write")
    where.add_argument("--in-place", action="store_true", help="replace the bundled copy")
    parser.add_argument(
        "--input",
        type=_named_path,
        action="append",
        default=[],
        metavar="NAME=PATH",
        help="a file or folder that the recipe reads",
    )
    add_key_values(parser, "--set", "one training setting, over the recipe's own")
    parser.add_argument("--limit", type=positive, metavar="N", help="train on N items only")
    parser.add_argument("--overwrite", action="store_true", help="replace what was built in DIR")


def run(args: argparse.Namespace) -> None:
    """Build, and say where the result is."""
    if args.name is None:
        print(_listing())
        return
    recipe = get_recipe(args.name)
    out = _destination(recipe, args)
    build(recipe, RecipeJob(out, dict(args.input), dict(args.set), args.limit, report))
    print(f"built {recipe.name} in {out}")


def _destination(recipe: Recipe, args: argparse.Namespace) -> Path:
    if args.in_place:
        if args.limit:
            raise ConfigError("a trial with --limit cannot replace the bundled copy; use --out DIR")
        return recipe.bundled_folder
    out: Path | None = args.out
    if out is None:
        raise ConfigError("give --out DIR, or --in-place to replace the bundled copy")
    if out.exists() and any(out.iterdir()) and not args.overwrite:
        raise ConfigError(f"{out} is not empty. Add --overwrite to build there again.")
    return out


def _listing() -> str:
    rows = [("name", "what it builds")]
    for recipe in all_recipes().values():
        rows.append((recipe.name, recipe.summary))
        for name, declared in recipe.inputs.items():
            default = f" (default: {declared.default})" if declared.default else ""
            rows.append(("", f"  --input {name}=PATH: {declared.meaning}{default}"))
    return text_table(rows)
