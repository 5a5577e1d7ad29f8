"""Real processes that are killed, interrupted or run out of room."""

import os
import random
import signal
import subprocess
import sys
import time

import pytest
import toy_language

import unmorph

resource = pytest.importorskip("resource")

UNMORPH = [sys.executable, "-m", "unmorph"]
WORDS = b"teachers\nunhappily\n" * 25_000


def with_files_up_to(size):
    """To a program, this is a full disk: a write past the size fails."""
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@pytest.mark.parametrize(
    ("sent", "code", "flags"),
    [
        (signal.SIGINT, 130, []),
        (signal.SIGINT, 130, ["--jobs=2"]),
        (signal.SIGTERM, 143, []),
        (signal.SIGHUP, 129, []),
        (signal.SIGKILL, -signal.SIGKILL, []),
    ],
)
def test_a_stopped_command_leaves_the_old_output(sent, code, flags, save):
    output = save("out/parts.tsv", "old")
    with subprocess.Popen(
        [*UNMORPH, "split", "--input=-", f"--output={output}", *flags],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: [
            signal.signal(s, signal.SIG_DFL) for s in (signal.SIGINT, signal.SIGHUP)
        ],
    ) as process:
        # Its input stays open, so it cannot finish first.
        process.stdin.write(WORDS * random.Random(sent).randint(2, 4))
        process.send_signal(sent)
        assert b"Traceback" not in process.stderr.read()
    assert (process.returncode, output.read_text()) == (code, "old")
    if sent != signal.SIGKILL:
        assert list(output.parent.iterdir()) == [output]


def test_under_nohup_a_hangup_stops_nothing(save):
    output = save("parts.txt", "old")
    with subprocess.Popen(
        [*UNMORPH, "split", "--input=-", f"--output={output}"],
        stdin=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN),
    ) as process:
        process.stdin.write(WORDS)
        process.send_signal(signal.SIGHUP)
    assert (process.returncode, output.read_text().count("\n")) == (0, WORDS.count(b"\n"))


@pytest.mark.parametrize("name", ["parts.csv", "parts.xlsx", "parts.jsonl.gz"])
def test_a_full_disk_gets_a_message_and_leaves_the_old_output(name, save):
    output = save(f"out/{name}", "old")
    command = [*UNMORPH, "split", "--input=-", f"--output={output}"]
    done = subprocess.run(
        command, input=WORDS, capture_output=True, preexec_fn=with_files_up_to(2000)
    )
    assert done.returncode == 2 and done.stderr.startswith(b"unmorph: error:"), done.stderr
    assert b"Traceback" not in done.stderr
    assert [path.read_text() for path in output.parent.iterdir()] == ["old"]


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="needs /dev/full")
def test_a_full_standard_output_gets_a_message():
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = subprocess.run([*UNMORPH, "split", "cats"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (2, b"unmorph: error: No space left on device\n")


def test_training_survives_a_full_disk_and_kills_at_random_points(save, tmp_path, cli):
    lines = (f"{e.word}\t{'+'.join(e.morphemes)}\n" for e in toy_language.examples())
    words, out = save("words.tsv", "".join(lines)), tmp_path / "model"
    arguments = ["train", "--backend=split_point", f"--data={words}", f"--out={out}"]
    arguments += toy_language.flags(epochs=20, checkpoint_seconds=0)
    done = subprocess.run(
        [*UNMORPH, *arguments], capture_output=True, preexec_fn=with_files_up_to(50_000)
    )
    assert done.returncode == 2 and b"Traceback" not in done.stderr
    assert list(tmp_path.iterdir()) == [words]

    rng = random.Random(0)
    for _ in range(2):
        with subprocess.Popen([*UNMORPH, *arguments], stderr=subprocess.PIPE) as process:
            next(line for line in process.stderr if line.startswith(b"epoch "))
            time.sleep(rng.uniform(0, 0.2))
            process.kill()
        assert process.returncode == -signal.SIGKILL and not out.exists()
    code, report, progress = cli(*arguments)
    assert code == 0 and "resuming after" in progress and "decomposition_accuracy" in report
    assert unmorph.load(model=out).decompose("unbakely").morphemes == ("un", "bake", "ly")
    assert "--overwrite" in cli(*arguments)[2]
