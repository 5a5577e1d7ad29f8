"""Write a word from its root, pattern (wazn), affixes and features.

Features: tense, voice, person (such as 3mp or 1s), mood, number, case, state and variant.
--input reads the records that `unmorph split --lang ar --format jsonl` writes.

Examples:
  unmorph realize كتب مَفْعُول --prefix وال --suffix ات
  unmorph realize قول X --feature tense=imperfect --feature person=3mp --plain
  unmorph realize --list
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from unmorph.adapters.cli.flags import add_key_values
from unmorph.core.errors import InputError
from unmorph.core.formats.text import read_lines, source_name
from unmorph.core.realization import Realizer
from unmorph.core.registry import load_backend


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's flags."""
    parser.add_argument("root", nargs="?", metavar="ROOT", help="three or four radicals")
    parser.add_argument(
        "wazn", nargs="?", metavar="WAZN", help="a pattern, or a verb form's number"
    )
    parser.add_argument("--prefix", default="", help="clitics, such as وال or ف+ب")
    parser.add_argument("--suffix", default="", help="endings and a pronoun, such as ة+ها")
    add_key_values(parser, "--feature", "a feature, such as case=genitive")
    parser.add_argument("--plain", action="store_true", help="leave out the vowel marks")
    parser.add_argument("--input", metavar="FILE", help="JSON lines; - is standard input")
    parser.add_argument("--list", action="store_true", help="show the patterns")
    parser.add_argument("--backend", help="see `unmorph backends`")
    parser.add_argument("--model", type=Path, metavar="DIR", help="a model folder")
    parser.add_argument("--lang", help="see `unmorph languages`")


def run(args: argparse.Namespace) -> None:
    """Print one word for each set of parts."""
    has_parts = args.root or args.prefix or args.suffix or args.feature
    if bool(has_parts) + bool(args.input) + args.list != 1 or (has_parts and args.wazn is None):
        raise InputError("give a ROOT and a WAZN, or --input FILE, or --list")
    model = load_backend(args.backend, args.model, lang=args.lang, offering="realize")
    if args.list:
        patterns = model.patterns()
        for row in (patterns[0], *(pattern.values() for pattern in patterns)):
            print(*row, sep="\t")
    elif args.input:
        for word in _realize_file(model, args.input, vocalised=not args.plain):
            print(word)
    else:
        parts = {"base": args.root, "wazn": args.wazn, "prefix": args.prefix, "suffix": args.suffix}
        print(_realize(model, parts | {"features": dict(args.feature)}, vocalised=not args.plain))


def _realize_file(model: Realizer, source: str, vocalised: bool) -> Iterator[str]:
    for number, line in enumerate(read_lines(source), 1):
        try:
            yield _realize(model, json.loads(line), vocalised) if line.strip() else ""
        except (json.JSONDecodeError, RecursionError) as error:
            raise InputError(
                f"{source_name(source)}, line {number} is not JSON: {error}"
            ) from error
        except InputError as error:
            raise InputError(f"{source_name(source)}, line {number}: {error}") from error


def _realize(model: Realizer, record: Any, vocalised: bool) -> str:
    if not isinstance(record, dict) or "wazn" not in record or {"base", "root"}.isdisjoint(record):
        raise InputError('expected an object with a "root" and a "wazn"')
    if not isinstance(features := record.get("features", {}), dict):
        raise InputError('"features" must be an object, such as {"person": "3mp"}')
    if record.get("word") is not None and not record.get("morphemes", True):
        return ""  # the record of an empty line
    return model.realize(
        record["base" if "base" in record else "root"],
        record["wazn"],
        prefix=record.get("prefix", ""),
        suffix=record.get("suffix", ""),
        features=features,
        vocalised=vocalised,
    )
