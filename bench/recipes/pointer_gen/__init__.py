"""The bundled pointer_gen models: each learns from a data set's gold, and from more words."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from unmorph.bench.dataset import Dataset
from unmorph.bench.english import english_resources
from unmorph.bench.recipe import RecipeJob
from unmorph.bench.trained_recipe import trained_recipe
from unmorph.core.resources import TrainingResources

_HERE = Path(__file__).parent


@contextmanager
def _english_names(dataset: Dataset, job: RecipeJob) -> Iterator[TrainingResources]:
    """Take for names the words that only CMUdict, or SCOWL's list of names, has."""
    lists = dict(english_resources().word_lists)
    names = {*lists.pop("name"), *lists.pop("pronounced")}.difference(*lists.values())
    yield TrainingResources(word_lists={"name": names}, sources="CMUdict-words,SCOWL")


RECIPES = (
    trained_recipe("pointer_gen", "sigmorphon-ces", _HERE / "cs.toml"),
    trained_recipe("pointer_gen", "morphynet-en", _HERE / "en.toml", _english_names),
    trained_recipe("pointer_gen", "sigmorphon-mon", _HERE / "mn.toml"),
)
