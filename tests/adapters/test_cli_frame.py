import pkgutil
import subprocess
import sys

import pytest

from unmorph.adapters.cli import bench_commands, commands

COMMANDS = [[module.name] for module in pkgutil.iter_modules(commands.__path__)] + [
    ["bench", module.name] for module in pkgutil.iter_modules(bench_commands.__path__)
]


@pytest.mark.parametrize("command", [[], *COMMANDS], ids=" ".join)
def test_every_help_has_an_example(command, cli):
    code, out, _ = cli(*command, "--help")
    assert code == 0 and "Example" in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("splt cats", "invalid choice"),
        ("data fetch", "name the data set"),
        ("data build morphynet", "Did you mean 'morphynet-en'"),
        ("bench run --backend pointer_gen --split tset", "Did you mean 'test'"),
        ("bench run --limit 0", "at least 1"),
        ("bench compare pointer_gen nothing", "unknown backend 'nothing'"),
        ("bench sweep --plot curves.doc", "must end in"),
        ("train --backend pointer_gen --dataset morphynet-en --config absent.toml", "absent.toml"),
        ("train --backend pointer_gen --dataset morphynet-en --lang cs", "is in en, not cs"),
        ("train --backend lattice --dataset morphynet-en", "lattice cannot decompose"),
    ],
)
def test_a_mistake_gets_a_message(arguments, message, cli):
    code, _, error = cli(*arguments.split())
    assert code == 2 and message in error


def test_a_closed_pipe_ends_quietly():
    command = [sys.executable, "-m", "unmorph", "backends"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)
