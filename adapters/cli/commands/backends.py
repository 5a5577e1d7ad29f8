"""List the installed backends.

Example:
  unmorph backends
"""

import argparse

from unmorph.adapters.cli.flags import report
from unmorph.bench.tables import text_table
from unmorph.core.registry import registry


def configure(parser: argparse.ArgumentParser) -> None:
    """This command has no flags."""


def run(args: argparse.Namespace) -> None:
    """Print each backend, and report each broken plugin."""
    backends = registry().backends.values()
    print(text_table([(each.name, ", ".join(each.offers), each.summary) for each in backends]))
    for name, problem in registry().broken.items():
        report(f"the plugin {name!r} is broken: {problem}")
