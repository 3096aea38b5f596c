"""Running other programs, and writing tables."""

import csv
import os
import shutil
import subprocess
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

EDITORS = ThreadPoolExecutor(4)
"""For `eeschema`, which spends most of its time waiting for its windows."""


class ToolError(Exception):
    """A program that the design needs is missing or has failed."""


def run(*command: str | Path, **environment: str) -> str:
    try:
        done = subprocess.run(
            command, capture_output=True, text=True, timeout=600, check=False, env=os.environ | environment
        )
    except FileNotFoundError as error:
        raise ToolError(f"{command[0]} is not installed: run hardware/install-tools") from error
    if done.returncode:
        raise ToolError(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def eeschema(action: list[str], schematic: Path, suffix: str) -> bytes:
    """The file that the schematic editor makes. It gets its own copy and settings, so that several can run at once."""
    with TemporaryDirectory() as folder:
        copy = Path(shutil.copytree(schematic.parent, f"{folder}/project")) / schematic.name
        made = copy.with_suffix(suffix)
        # Each editor locks a file of the same name at its start, and one that sees it half written stops at a dialog.
        own_folders = {"KICAD_CONFIG_HOME": f"{folder}/settings", "XDG_RUNTIME_DIR": folder}
        try:
            run("eeschema_do", *action, copy, copy.parent, **own_folders)
        except ToolError:
            # It also exits with an error when it has violations to report.
            if suffix != ".erc" or not made.exists():
                raise
        return made.read_bytes()


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])
