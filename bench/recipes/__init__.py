"""The recipes that build the bundled models and data.

Each module or package here lists its own in `RECIPES`.
"""

import shlex

import attrs

from unmorph.bench.discovery import listed_by_name
from unmorph.bench.recipe import Recipe, RecipeJob
from unmorph.bench.training import run_flags
from unmorph.core.errors import ConfigError, needs_extra, unknown_name
from unmorph.core.manifest import MANIFEST_FILE
from unmorph.core.model_folder import record_command


def all_recipes() -> dict[str, Recipe]:
    """Return every recipe by name."""
    return listed_by_name(__name__, "RECIPES")


def get_recipe(name: str) -> Recipe:
    """Return one recipe."""
    recipes = all_recipes()
    if name not in recipes:
        raise ConfigError(unknown_name("recipe", name, recipes))
    return recipes[name]


def build(recipe: Recipe, job: RecipeJob) -> None:
    """Run a recipe. If it makes a model, record in the manifest how to make it again."""
    if (job.settings or job.limit) and not recipe.trains:
        raise ConfigError(f"{recipe.name} trains nothing, so it takes neither --set nor --limit")
    job = _with_default_inputs(recipe, job)
    with needs_extra("recipes"):
        recipe.build(job)
    if (job.out / MANIFEST_FILE).is_file():
        record_command(job.out, _command(recipe, job))


def _with_default_inputs(recipe: Recipe, job: RecipeJob) -> RecipeJob:
    for name in job.inputs:
        if name not in recipe.inputs:
            raise ConfigError(unknown_name(f"{recipe.name} input", name, recipe.inputs))
    inputs = {}
    for name, declared in recipe.inputs.items():
        path = job.inputs.get(name, declared.default)
        if path is None:
            raise ConfigError(f"{recipe.name} needs --input {name}=PATH: {declared.meaning}")
        inputs[name] = path
    return attrs.evolve(job, inputs=inputs)


def _command(recipe: Recipe, job: RecipeJob) -> str:
    """Word the command without the builder's own paths, since a model is passed on."""
    words = ["bench", "build", recipe.name, "--out", "DIR"]
    for name, declared in recipe.inputs.items():
        if job.inputs[name] != declared.default:
            words += ["--input", f"{name}=PATH"]
    return shlex.join(words + run_flags(job.settings, job.limit))
