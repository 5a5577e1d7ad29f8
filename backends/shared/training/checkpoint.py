"""Save a training run in one file, so that it can go on after being killed."""

import json
from pathlib import Path

import attrs
import safetensors.torch
import torch
from attrs import define, field
from torch import Tensor

from unmorph.backends.shared.training.stepper import Stepper
from unmorph.core.atomic import replacing
from unmorph.core.errors import ModelError


@define
class Progress:
    """How far a run has come, and the best weights so far."""

    epoch: int = 0
    step: int = 0
    best_epoch: int = 0
    best_accuracy: float = -1.0
    best_weights: dict[str, Tensor] = field(factory=dict)


def checkpoint_beside(out: Path) -> Path:
    """Name the file that holds the unfinished run of a model folder."""
    out = out.resolve()
    return out.with_name(f"{out.name}.checkpoint")


class Checkpoint:
    """The saved state of the run that `identity` describes."""

    def __init__(self, path: Path, identity: str, stepper: Stepper) -> None:
        self.path = path
        self._identity = identity
        self._stepper = stepper

    def save(self, progress: Progress) -> None:
        """Write the weights, the optimizer, the random state and the progress."""
        counters = attrs.asdict(progress, recurse=False)
        groups = {
            "best": counters.pop("best_weights"),
            "network": self._stepper.network.state_dict(),
            "muon": self._stepper.muon.momenta,
            "run": {"random": torch.get_rng_state(), "loss": self._stepper.loss},
            **self._stepper.optimizer.state_dict()["state"],
        }
        # Copied, because safetensors refuses tensors that share memory, as cuDNN's do.
        tensors = {
            f"{group}/{name}": tensor.to("cpu", copy=True)
            for group, members in groups.items()
            for name, tensor in members.items()
        }
        metadata = {"identity": self._identity, "progress": json.dumps(counters)}
        with replacing(self.path) as scratch:
            scratch.write_bytes(safetensors.torch.save(tensors, metadata))

    def restore(self) -> Progress:
        """Put the saved state back, if there is one."""
        if not self.path.exists():
            return Progress()
        groups: dict[str, dict[str, Tensor]] = {}
        try:
            with safetensors.safe_open(self.path, "pt") as file:
                metadata = file.metadata() or {}
                for key in file.keys():  # noqa: SIM118 (it is not a dict)
                    group, _, name = key.partition("/")
                    groups.setdefault(group, {})[name] = file.get_tensor(key).clone()
        except safetensors.SafetensorError as error:
            raise ModelError(f"{self.path} is damaged. Delete it to start again.") from error
        if metadata.get("identity") != self._identity:
            raise ModelError(
                f"{self.path} is an unfinished run with other data or settings. "
                "Repeat its command to finish it, or delete it to start again."
            )
        stepper = self._stepper
        stepper.network.load_state_dict(groups["network"])
        stepper.loss.copy_(groups["run"]["loss"])
        for name, momentum in stepper.muon.momenta.items():
            momentum.copy_(groups["muon"][name])
        torch.set_rng_state(groups["run"]["random"])
        state = {int(group): members for group, members in groups.items() if group.isdigit()}
        stepper.optimizer.load_state_dict(stepper.optimizer.state_dict() | {"state": state})
        # Loading copies the rate, which must stay the tensor that the schedule fills.
        stepper.optimizer.param_groups[0]["lr"] = stepper.learning_rate
        return Progress(**json.loads(metadata["progress"]), best_weights=groups.get("best", {}))
