"""From a training job to a saved, calibrated model."""

import tempfile
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, ClassVar

import attrs
import torch

from unmorph.backends.shared.calibration import Calibration
from unmorph.backends.shared.neural.alphabet import Alphabet
from unmorph.backends.shared.neural.decomposer import NeuralDecomposer
from unmorph.backends.shared.neural.settings import TrainingSettings
from unmorph.backends.shared.training.batches import Row
from unmorph.backends.shared.training.checkpoint import checkpoint_beside
from unmorph.backends.shared.training.examples import (
    common_prefixes,
    masked_copies,
    usable_examples,
)
from unmorph.backends.shared.training.export import export
from unmorph.backends.shared.training.network import Network
from unmorph.backends.shared.training.sequences import fit_rows, learnt_settings
from unmorph.core.errors import DataError
from unmorph.core.manifest import Manifest
from unmorph.core.model_folder import save_model
from unmorph.core.plugin import TrainingJob
from unmorph.core.types import Example

_DEV_SAMPLE_SIZE = 5000


class Trainer(ABC):
    """Trains one kind of network. A backend supplies the network and its rows."""

    decomposer: ClassVar[type[NeuralDecomposer]]

    def __init__(self, job: TrainingJob, settings: TrainingSettings) -> None:
        self.job = job
        self._settings = settings
        self.train, self.dev = usable_examples(job.train), usable_examples(job.dev)
        if not self.train:
            raise DataError(f"{job.data.name} has no single words to learn from")
        self.dev_sample = self.dev[:: max(1, len(self.dev) // _DEV_SAMPLE_SIZE)]
        self.alphabet = Alphabet.of(e.word + "".join(e.morphemes) for e in self.train)
        #: What the backend adds to the manifest's vocabulary.
        self.vocabulary: dict[str, Any] = {}

    @abstractmethod
    def network(self) -> Network:
        """Return a new network."""

    @abstractmethod
    def rows(self, examples: Sequence[Example], training: bool) -> Iterable[Row]:
        """Encode examples, for training or for measuring accuracy."""

    def tune(self, draft: NeuralDecomposer, manifest: Manifest, files: dict[str, bytes]) -> None:  # noqa: B027
        """Add to the manifest and the files whatever is fitted to the finished network."""

    def run(self) -> None:
        """Train, export, calibrate on dev and save."""
        job, settings = self.job, self._settings
        if skipped := len(job.train) - len(self.train):
            job.report(f"leaving out {skipped:,} entries that are not single words")
        torch.manual_seed(settings.seed)
        network = self.network()
        masked = masked_copies(self.train, settings.unknown_rate, settings.seed)
        train = self.rows(self.train + masked, training=True)
        dev = self.rows(self.dev, training=False)
        fitted = fit_rows(network, train, dev, settings, job, self.decomposer.backend)

        files, tensors = export(network)
        vocabulary = {"letters": self.alphabet.letters, "prefixes": common_prefixes(self.train)}
        manifest = Manifest(
            self.decomposer.backend,
            job.lang,
            job.data,
            learnt_settings(settings),
            vocabulary | self.vocabulary,
            fitted | {"calibration": attrs.asdict(Calibration())},
        )
        with tempfile.TemporaryDirectory() as scratch:
            for refine in (self.tune, self._calibrate):
                save_model(Path(scratch, "draft"), manifest, tensors, files)
                refine(self.decomposer(Path(scratch, "draft"), {}), manifest, files)
        save_model(job.out, manifest, tensors, files)
        checkpoint_beside(job.out).unlink()

    def _calibrate(
        self, draft: NeuralDecomposer, manifest: Manifest, files: dict[str, bytes]
    ) -> None:
        readings = draft.read([example.word for example in self.dev_sample], 1)
        answered = [(each[0], e) for each, e in zip(readings, self.dev_sample, strict=True) if each]
        calibration = Calibration.fit(
            [reading.confidence for reading, _ in answered],
            [reading.morphemes == example.morphemes for reading, example in answered],
        )
        manifest.fitted["calibration"] = attrs.asdict(calibration)
