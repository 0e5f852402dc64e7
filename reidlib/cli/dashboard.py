"""`reid`: open the dashboard."""

from __future__ import annotations

import argparse
import os

from reidlib.paths import APP_ROOT
from reidlib.text import Language, say


def add_arguments(parser: argparse.ArgumentParser, language: Language) -> None:
    parser.add_argument("--port", type=int, help=say("cli.dashboard.port", language))
    parser.add_argument("--address", help=say("cli.dashboard.address", language))
    parser.add_argument("--workshop", action="store_true", help=say("cli.dashboard.workshop", language))
    parser.add_argument("--no-uploads", action="store_true", help=say("cli.dashboard.no_uploads", language))


def run(args: argparse.Namespace) -> int:
    from streamlit.web import cli as streamlit_cli

    if args.workshop:
        os.environ["REIDLIB_WORKSHOP"] = "1"
    if args.no_uploads:
        os.environ["REIDLIB_NO_UPLOADS"] = "1"
    # Everything else comes from the settings beside app.py, which Streamlit's own variables override.
    flags = {"--server.port": args.port, "--server.address": args.address}
    given = [f"{flag}={value}" for flag, value in flags.items() if value is not None]
    streamlit_cli.main(["run", str(APP_ROOT / "app.py"), *given], prog_name="streamlit")
    return 0
