"""Answer for words with whichever backends a config file names."""

from unmorph.adapters.governor.config import BackendChoice, GovernorConfig, load_config
from unmorph.adapters.governor.governor import Answer, Governor

__all__ = ["Answer", "BackendChoice", "Governor", "GovernorConfig", "load_config"]
