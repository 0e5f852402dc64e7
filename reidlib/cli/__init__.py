"""The `reid` command. Each subcommand is a module with `add_arguments(parser, language)` and `run(args) -> int`."""

from __future__ import annotations

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence

from reidlib import __version__
from reidlib.problems import InputError
from reidlib.text import LANGUAGES, Language, say

BAD_INPUT, LIMIT_BROKEN = 2, 3
_COMMANDS = ("dashboard", "assess", "anonymize", "budget", "unicity")


def main(argv: Sequence[str] | None = None) -> int:
    """Run one subcommand, by default the dashboard, and return the exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "dashboard")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")

    language = _language(words)
    parser = argparse.ArgumentParser(prog="reid", description=say("cli.about", language))
    parser.add_argument("--version", action="version", version=f"reidlib {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name in _COMMANDS:
        about = say(f"cli.about.{name}", language)
        command = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        # Only the chosen subcommand is imported, since each brings large libraries with it.
        if name == words[0]:
            module = importlib.import_module(f"reidlib.cli.{name}")
            module.add_arguments(command, language)
            command.add_argument("--lang", choices=LANGUAGES, default=language, help=say("cli.lang", language))
            command.set_defaults(run=module.run)

    args = parser.parse_args(words)
    try:
        return int(args.run(args))
    except InputError as error:
        for problem in error.problems:
            print(problem.sentence(args.lang), file=sys.stderr)
        return BAD_INPUT


def _language(words: list[str]) -> Language:
    """Find the language before the arguments are parsed, so that the help is in it too."""
    early = argparse.ArgumentParser(prog="reid", add_help=False, allow_abbrev=False)
    early.add_argument("--lang", default=os.environ.get("LC_ALL") or os.environ.get("LANG", ""))
    return "ja" if early.parse_known_args(words)[0].lang.lower().startswith("ja") else "en"
