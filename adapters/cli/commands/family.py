"""Show the words that share a word's root, as a tree, commonest first.

WORD may be any form, or a Latin or Greek base. A compound has a tree for each of its roots.
Words that nobody uses are left out. The other formats have a row for each word, with its
parent and its Zipf frequency.

Examples:
  unmorph family teachers
  unmorph family ject --min-zipf 3
  unmorph family kind --all --output kind.xlsx
"""

import argparse
from collections.abc import Iterator
from typing import Any

from unmorph.adapters.cli import file_flags
from unmorph.adapters.cli.flags import positive, report
from unmorph.adapters.cli.governor_flags import add_governor_flags, governor_for
from unmorph.adapters.drawing import tree_lines
from unmorph.adapters.family import Relative, family_tree
from unmorph.adapters.tables.output import open_output, printable, row_encoder
from unmorph.core.errors import InputError
from unmorph.core.notation import format_notation
from unmorph.core.protocols import FamilyLookup
from unmorph.core.tree import Mono

_COLUMNS = ("word", "morphemes", "root", "parent", "zipf")


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's flags."""
    parser.add_argument("word", metavar="WORD")
    size = parser.add_mutually_exclusive_group()
    size.add_argument(
        "--limit",
        type=positive,
        default=40,
        metavar="N",
        help="show the N commonest relatives (default: %(default)s)",
    )
    size.add_argument("--all", action="store_true", help="show every relative, used or not")
    parser.add_argument(
        "--min-zipf", type=float, metavar="Z", help="leave out words of a lower Zipf frequency"
    )
    add_governor_flags(parser)
    file_flags.add_output_flags(parser)


def run(args: argparse.Namespace) -> None:
    """Write the family of each of the word's roots."""
    form = file_flags.format_for(args)
    governor = governor_for(args)
    min_zipf = 0.0 if args.all and args.min_zipf is None else args.min_zipf
    if not (found := governor.require(FamilyLookup, "family").families(args.word, min_zipf)):
        raise InputError(f"{args.word!r} has no root to look for")
    limit = None if args.all else args.limit
    families = [family_tree(family, limit) for family in found]
    with open_output(args.output, form, () if form == "text" else _COLUMNS) as write:
        for family, (top, _) in zip(found, families, strict=True):
            if form == "text":
                heading, *lines = tree_lines(top, _caption, lambda member: member.children)
                write(printable(line) + "\n" for line in [heading + _gloss(family.root), *lines])
            else:
                write(map(row_encoder(form, _COLUMNS), _rows(top, top.word, None, form)))
    for top, left_out in families:
        if left_out:
            report(f"{printable(top.word)} has {left_out:,} more; --all shows them")
        elif not top.children:
            report(f"no other word is known with the root {printable(top.word)}")


def _gloss(root: Mono) -> str:
    if not (entry := root.entry):
        return ""
    others = "".join(f", {variant}" for variant in entry.variants[1:])
    return f"{others}  ({entry.origin}: {entry.meaning})"


def _caption(member: Relative) -> str:
    parts = format_notation(member.morphemes)
    return member.word if parts == member.word else f"{member.word}  {parts}"


def _rows(member: Relative, root: str, parent: str | None, form: str) -> Iterator[list[Any]]:
    morphemes = member.morphemes if form == "jsonl" else format_notation(member.morphemes)
    yield [member.word, morphemes, root, parent, round(member.zipf, 2)]
    for child in member.children:
        yield from _rows(child, root, member.word, form)
