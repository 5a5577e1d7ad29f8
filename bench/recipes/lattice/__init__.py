"""The word lists that `lattice` ships."""

from unmorph.bench.recipe import Recipe, RecipeJob


def _build(job: RecipeJob) -> None:
    from unmorph.bench.recipes.lattice.word_lists import write_lists

    write_lists(job)


RECIPES = (
    Recipe(
        "lattice-lists",
        "lattice's word lists, from wordfreq and ICU (needs a C++ compiler and ICU's headers)",
        "backends/lattice/lists",
        _build,
    ),
)
