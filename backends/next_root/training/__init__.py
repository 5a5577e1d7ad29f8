"""Train a next_root model."""

import tempfile
from pathlib import Path
from typing import Any

import attrs
import torch

from unmorph.backends.next_root import NAME
from unmorph.backends.next_root.analyser import BACKEND, BUNDLED, analyser_files, load_analyser
from unmorph.backends.next_root.counts import CountTable
from unmorph.backends.next_root.model import MIXTURE, Model, counted_contexts
from unmorph.backends.next_root.sources import GRAPHS, Sources
from unmorph.backends.next_root.training.corpus import Corpus, windows
from unmorph.backends.next_root.training.mixtures import PARTS, fit_gates
from unmorph.backends.next_root.training.network import WordNetwork
from unmorph.backends.next_root.training.settings import Settings, read_settings
from unmorph.backends.next_root.words import HEADS, ROOT
from unmorph.backends.shared.neural.runtime import load_graphs
from unmorph.backends.shared.training.checkpoint import checkpoint_beside
from unmorph.backends.shared.training.export import export
from unmorph.backends.shared.training.sequences import fit_rows, learnt_settings
from unmorph.core.errors import DataError
from unmorph.core.manifest import Manifest
from unmorph.core.model_folder import open_model, save_model
from unmorph.core.plugin import TrainingJob
from unmorph.core.registry import registry

_WORDS_TO_READ = 13_000_000
_MOST_EPOCHS = 3
_FEWEST_STEPS_IN_EPOCH = 50


def train(job: TrainingJob) -> None:
    """Analyse the text, train the network, count, fit the mixture on dev, and save."""
    settings = read_settings(job.settings)
    if job.lang != "ar":
        raise DataError(f"{NAME} learns from Arabic text (ar), not {job.lang!r}")
    with tempfile.TemporaryDirectory() as scratch:
        analyser = _analyser(job, settings.analyser, Path(scratch, "analyser"))
        job.report("analysing the text")
        corpus = Corpus(analyser, job.train, job.dev, settings.roots)
        settings = _sized_for(len(corpus.events), settings)
        common_words = corpus.common_words(settings.common_words)
        torch.manual_seed(settings.seed)
        network = WordNetwork(corpus.frequencies(), len(common_words), settings)
        rows = [windows(each, common_words, settings.window) for each in (corpus.train, corpus.dev)]
        source = [NAME, analyser.folder.manifest.files]
        fitted = fit_rows(network, rows[0], rows[1], settings, job, source)
        kept_as = BUNDLED if settings.analyser == BUNDLED else "copied"
        files, weights = export(network)
        manifest = Manifest(
            NAME,
            job.lang,
            job.data,
            learnt_settings(settings) | {"analyser": kept_as},
            corpus.vocabulary.stored(),
        )
        draft = Path(scratch, "draft")
        save_model(draft, manifest, weights, files)
        job.report("counting, and fitting the mixture on dev")
        sources = Sources(
            load_graphs(open_model(draft, NAME), GRAPHS),
            network.backbone.carry_size,
            common_words,
            _count_tables(corpus),
            corpus.frequencies()[ROOT],
            corpus.unlisted_roots,
        )
        if settings.analyser != BUNDLED:
            files |= analyser_files(analyser)
    model = Model(corpus.vocabulary, sources, fit_gates(sources, corpus.dev), corpus.usage())
    found, tensors = model.stored()
    save_model(job.out, attrs.evolve(manifest, fitted=fitted | found), weights | tensors, files)
    checkpoint_beside(job.out).unlink()


def _analyser(job: TrainingJob, choice: str, scratch: Path) -> Any:
    if choice != "auto":
        return load_analyser(choice)
    if not any(passage.gold for passage in job.train):
        return load_analyser(None)
    job.report("training the analyser")
    train_analyser = registry().get(BACKEND).train
    assert train_analyser is not None
    train_analyser(attrs.evolve(job, out=scratch, settings={}))
    return load_analyser(scratch)


def _sized_for(words: int, settings: Settings) -> Settings:
    """Choose the epochs, and shrink the batches of a text too short to fill enough of them."""
    epochs = settings.epochs or min(max(round(_WORDS_TO_READ / words), 1), _MOST_EPOCHS)
    rows = max(1, words // (settings.window * _FEWEST_STEPS_IN_EPOCH))
    return attrs.evolve(settings, epochs=epochs, batch_size=min(settings.batch_size, rows))


def _count_tables(corpus: Corpus) -> dict[tuple[int, str], CountTable]:
    # Contexts seen once make up most of a table, and only the root head gains from them.
    return {
        (head, context): CountTable.of(corpus.train, head, context, singles=head == ROOT)
        for head in HEADS
        for context in counted_contexts(PARTS[head][MIXTURE])
    }
