"""Set up a private environment in `.venv`, then open the dashboard or run the tests.

python run.py [FLAGS OF reid]
python run.py test [FLAGS OF pytest]
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    """Install the project, unless that was done since its requirements last changed."""
    wanted = hashlib.sha256((ROOT / "requirements.txt").read_bytes() + (ROOT / "pyproject.toml").read_bytes())
    stamp = ENVIRONMENT / f"installed{extras}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted.hexdigest():
        return
    print("Setting up; the first time takes a few minutes. / 準備しています。初回は数分かかります。", flush=True)
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f".{extras}"], cwd=ROOT) != 0:
        sys.exit("The libraries could not be installed; see the message above. / ライブラリを導入できませんでした。")
    stamp.write_text(wanted.hexdigest())


def main(words: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python meets first
        sys.exit("reidlib needs Python 3.11 or later. / Python 3.11 以降が必要です。")
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    if words[:1] == ["test"]:
        install("[test]")
        return subprocess.call([str(PYTHON), "-m", "pytest", "--numprocesses=2", *words[1:]], cwd=ROOT)
    install("")
    command = [str(PYTHON), "-m", "reidlib", *words]
    if os.name != "nt":
        os.execv(PYTHON, command)
    try:
        return subprocess.call(command)
    except KeyboardInterrupt:
        return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
