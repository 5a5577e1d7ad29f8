"""The Arabic word lists, and the bundled model that learns from them."""

from unmorph.bench.recipe import Recipe, RecipeJob


def _build_lists(job: RecipeJob) -> None:
    from unmorph.bench.recipes.root_pattern.word_lists import write_lists

    write_lists(job)


def _build_model(job: RecipeJob) -> None:
    from unmorph.bench.recipes.root_pattern.model import build_model

    build_model(job)


RECIPES = (
    Recipe(
        "root_pattern-lists",
        "Arabic verbs and word frequencies, from mazini and wordfreq",
        "backends/root_pattern/data",
        _build_lists,
    ),
    Recipe(
        "root_pattern-ar",
        "root_pattern with a new index of its grammar, trained on the bundled lists",
        "backends/root_pattern/models/ar",
        _build_model,
        trains=True,
    ),
)
