"""What a model holds, and how it is stored."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from unmorph.backends.next_root.counts import CountTable
from unmorph.backends.next_root.gate import Gate
from unmorph.backends.next_root.sources import GRAPHS, Sources
from unmorph.backends.next_root.vocabulary import Array, Vocabulary
from unmorph.backends.next_root.words import HEAD_NAMES, HEADS, ROOT
from unmorph.backends.shared.neural.runtime import load_graphs
from unmorph.core.model_folder import ModelFolder

MIXTURE = "mixture"


class Model(NamedTuple):
    """A trained model, but for its analyser."""

    vocabulary: Vocabulary
    sources: Sources
    #: For each head, its mixture and any parts of it that are scored alone.
    gates: Sequence[Mapping[str, Gate]]
    #: The pairs of a root and a wazn that the training text has.
    usage: Array

    def stored(self) -> tuple[dict[str, Any], dict[str, Array]]:
        """Return the manifest's fitted values, and the tensors other than the network's."""
        sources = self.sources
        tensors = {
            "common_words": sources.common_words,
            "root_counts": sources.root_counts,
            "usage": self.usage,
        }
        for (head, context), table in sources.tables.items():
            for field, values in table._asdict().items():
                tensors[_name("counts", head, context, field)] = values
        for head in HEADS:
            for part, gate in self.gates[head].items():
                tensors[_name("gate", head, part, "inner")] = gate.inner
                tensors[_name("gate", head, part, "outer")] = gate.outer
        fitted = {
            "carry_size": sources.carry_size,
            "unlisted_roots": sources.unlisted_roots,
            "sources": {
                name: {part: list(gate.sources) for part, gate in gates.items()}
                for name, gates in zip(HEAD_NAMES, self.gates, strict=True)
            },
        }
        return fitted, tensors


def read_model(folder: ModelFolder) -> Model:
    """Load a model, of which every tensor must be there and be used."""
    tensors = folder.tensors()
    with folder.reading() as manifest:
        vocabulary = Vocabulary.restore(manifest.vocabulary)
        gates = [
            {
                part: Gate(
                    names, *(tensors.pop(_name("gate", head, part, f)) for f in Gate._fields[1:])
                )
                for part, names in manifest.fitted["sources"][HEAD_NAMES[head]].items()
            }
            for head in HEADS
        ]
        tables = {
            (head, context): CountTable(
                *(tensors.pop(_name("counts", head, context, f)) for f in CountTable._fields)
            )
            for head in HEADS
            for context in counted_contexts(gates[head][MIXTURE].sources)
        }
        common_words, root_counts, usage = map(
            tensors.pop, ("common_words", "root_counts", "usage")
        )
        sizes = [len(tensors[f"{name}/network.{name}.outer.bias"]) for name in HEAD_NAMES]
        if sizes != vocabulary.sizes or len(root_counts) != sizes[ROOT]:
            raise ValueError("the vocabulary does not fit the network")
        sources = Sources(
            load_graphs(folder, GRAPHS, tensors),
            int(manifest.fitted["carry_size"]),
            common_words,
            tables,
            root_counts,
            int(manifest.fitted["unlisted_roots"]),
        )
    return Model(vocabulary, sources, gates, usage)


def counted_contexts(sources: Sequence[str]) -> list[str]:
    """Return the contexts of the count models among some sources."""
    return [name.removeprefix("counts ") for name in sources if name.startswith("counts ")]


def _name(kind: str, head: int, member: str, field: str) -> str:
    return f"{kind}/{HEAD_NAMES[head]}/{member}/{field}"
