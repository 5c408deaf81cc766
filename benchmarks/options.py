"""The command line that the benchmarks share."""

import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from importlib import import_module
from types import ModuleType


def parser_for(description: str | None, database: bool = False) -> ArgumentParser:
    parser = ArgumentParser(description=description, formatter_class=RawDescriptionHelpFormatter)
    if database:
        parser.add_argument("--database", help="An empty one. Default: a temporary SQLite file.")
    return parser


def fuzzer_for(description: str | None, *targets: str) -> tuple[ModuleType, str, list[str]]:
    """Atheris, the target that was asked for, and the arguments that are left for libFuzzer."""
    parser = parser_for(description)
    if targets:
        parser.add_argument("target", choices=targets)
    options, rest = parser.parse_known_args()
    try:
        return import_module("atheris"), getattr(options, "target", ""), [sys.argv[0], *rest]
    except ModuleNotFoundError:
        sys.exit("This needs atheris: pip install atheris")
