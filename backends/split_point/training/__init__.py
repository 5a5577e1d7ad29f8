"""Train the split-point model."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from unmorph.backends.shared.neural.alphabet import MAX_LETTERS
from unmorph.backends.shared.neural.decomposer import LABELS
from unmorph.backends.shared.neural.settings import with_defaults
from unmorph.backends.shared.training.batches import IGNORED, Row
from unmorph.backends.shared.training.decomposers import Trainer
from unmorph.backends.split_point.cuts import NO_EDIT, Cut, Edit, cuts_of
from unmorph.backends.split_point.decomposer import SplitPointDecomposer
from unmorph.backends.split_point.training.network import SplitPoint
from unmorph.backends.split_point.training.settings import SplitPointSettings
from unmorph.core.formats.settings import read_toml
from unmorph.core.plugin import TrainingJob
from unmorph.core.types import Example


class SplitPointTrainer(Trainer):
    """Mines the codebook of edits, and teaches the network one cut at a time."""

    decomposer = SplitPointDecomposer

    def __init__(self, job: TrainingJob) -> None:
        defaults = read_toml(Path(__file__).with_name("defaults.toml"))
        self.settings = with_defaults(SplitPointSettings, defaults | dict(job.settings))
        super().__init__(job, self.settings)
        counts = Counter(
            cut.edit
            for _, _, cut in self._cuts(self.train, training=True)
            if cut and cut.edit and cut.edit != NO_EDIT
        )
        mined = [edit for edit, _ in counts.most_common(self.settings.codebook_size - 1)]
        self._codebook: dict[Edit | None, int] = {e: n for n, e in enumerate([NO_EDIT, *mined])}
        self.vocabulary = {"edits": [list(edit) for edit in (NO_EDIT, *mined)]}

    def network(self) -> SplitPoint:
        """Return a new network."""
        return SplitPoint(len(self.alphabet), len(self._codebook), self.settings)

    def rows(self, examples: Sequence[Example], training: bool) -> Iterator[Row]:
        """Encode each cut as a row."""
        for number, text, cut in self._cuts(examples, training):
            targets = [0, IGNORED, IGNORED, IGNORED]
            if cut:
                edit = self._codebook.get(cut.edit, IGNORED)
                targets = [1, cut.position - 1, LABELS.index(cut.label), edit]
            yield Row(number, self.alphabet.encode(text), [[target] for target in targets])

    def _cuts(
        self, examples: Sequence[Example], training: bool
    ) -> Iterator[tuple[int, str, Cut | None]]:
        """Yield the examples' cuts. Training sees a stem once, however many words hold it."""
        depth = 1 if training and not self.settings.train_on_stems else None
        seen = {example.word for example in examples}
        for number, example in enumerate(examples):
            cuts = cuts_of(example.word, example.morphemes, example.labels or ())
            for inner, (text, cut) in enumerate(islice(cuts, depth)):
                if 1 < len(text) <= MAX_LETTERS and not (training and inner and text in seen):
                    seen.add(text)
                    yield number, text, cut
