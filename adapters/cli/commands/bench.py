"""Score and compare backends. Also installed as `bench`."""

from unmorph.adapters.cli import bench_commands

SUBCOMMANDS = bench_commands
