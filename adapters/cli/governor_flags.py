"""The flags that choose who answers, for every command that takes words apart."""

import argparse
from collections.abc import Iterable
from pathlib import Path

from unmorph.adapters.cli.flags import add_key_values, report
from unmorph.adapters.governor import Governor, load_config
from unmorph.adapters.tables.output import refuse_overwriting
from unmorph.core.errors import ConfigError
from unmorph.core.formats.text import Source
from unmorph.core.places import user_path


def add_governor_flags(parser: argparse.ArgumentParser) -> None:
    """Add the flags that `governor_for` reads."""
    group = parser.add_argument_group("backend")
    group.add_argument("--backend", help="see `unmorph backends`")
    group.add_argument("--model", type=Path, metavar="DIR", help="a model folder")
    group.add_argument("--lang", help="see `unmorph languages`")
    group.add_argument("--config", type=Path, metavar="FILE", help="TOML; flags win over it")
    group.add_argument(
        "--depth",
        choices=("transparent", "full"),
        help="full also splits what is complex only in history, such as department",
    )
    group.add_argument("--overrides", type=Path, metavar="FILE", help="your own analyses")
    add_key_values(parser, "--option", "an option of the backend, such as beam=4")


def governor_for(args: argparse.Namespace, inputs: Iterable[Source | None] = ()) -> Governor:
    """Load the governor, once sure that nothing it or the command writes is among `inputs`."""
    options = dict(args.option)
    if args.depth:
        options["depth"] = args.depth
    if args.overrides:
        options["overrides"] = str(args.overrides.absolute())
    model = args.model and user_path(args.model).absolute()
    config = load_config(
        args.config, backend=args.backend, model=model, lang=args.lang, options=options
    )
    if config.is_unasked:
        report(f"using the settings in {config.path}")
    read = [*inputs, config.path]
    for choice in filter(None, (*config.chain, config.shadow)):
        read.append(str(choice.options.get("overrides", "")))
        read += Path(choice.model).glob("*") if choice.model else ()
    refuse_overwriting(args.output, read)
    if config.shadow_log:
        refuse_overwriting(config.shadow_log, read)
        if args.output and args.output.resolve() == config.shadow_log.resolve():
            raise ConfigError(f"{args.output} is the shadow's log. Choose another file.")
    return Governor(config)
