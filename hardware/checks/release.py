"""Keeps the committed files in hardware/release in step with their sources.

KiCad and OpenSCAD write different bytes on every run. So a manifest records which sources the files were made from,
and the files that do repeat exactly are compared too.
"""

import hashlib
import json
import shutil
from dataclasses import replace
from pathlib import Path

from design.parameters import HARDWARE, Firmware

from .harness import Check, Fault, require

RELEASE = HARDWARE / "release"
MANIFEST = "manifest.json"
REPEATABLE = (".csv", ".svg", ".scad", ".kicad_sch")
LEFTOVERS = (".kicad_prl", ".kicad_pro-bak")
MEGABYTE_LIMIT = 15
ADVICE = "run hardware/check --release, and commit the result"


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _files(folder: Path) -> dict[str, str]:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file() and path.suffix not in LEFTOVERS)
    return {str(path.relative_to(folder)): _digest(path.read_bytes()) for path in paths if path.name != MANIFEST}


def _sources(firmware: Firmware) -> str:
    paths = [HARDWARE / "parameters.toml", *sorted(HARDWARE.glob("design/*.py")), *sorted(HARDWARE.glob("scad/*"))]
    used = repr((firmware.buttons, firmware.seat_colours, firmware.trial_sites, firmware.trial_marks))
    return _digest(b"".join(path.read_bytes() for path in paths) + used.encode())


def publish(out: Path, firmware: Firmware) -> None:
    shutil.rmtree(RELEASE, ignore_errors=True)
    shutil.copytree(out, RELEASE, ignore=shutil.ignore_patterns(*(f"*{suffix}" for suffix in LEFTOVERS)))
    manifest = {"version": 1, "sources": _sources(firmware), "files": _files(RELEASE)}
    (RELEASE / MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n")


def fresh(release: Path, out: Path, firmware: Firmware) -> str:
    require((release / MANIFEST).exists(), f"there is no release: {ADVICE}")
    manifest, committed, built = json.loads((release / MANIFEST).read_text()), _files(release), _files(out)
    require(manifest["sources"] == _sources(firmware), f"the sources have changed: {ADVICE}")
    for name in sorted({*manifest["files"], *committed, *built}):
        require(
            name in built and committed.get(name) == manifest["files"].get(name, ""), f"{name} was altered: {ADVICE}"
        )
        require(not name.endswith(REPEATABLE) or committed[name] == built[name], f"{name} is stale: {ADVICE}")
    megabytes = sum((release / name).stat().st_size for name in committed) / 1e6
    require(megabytes < MEGABYTE_LIMIT, f"the release has grown to {megabytes:.1f} MB")
    return f"{len(committed)} files, {megabytes:.1f} MB, made from today's sources"


def check(out: Path, firmware: Firmware, scratch: Path) -> Check:
    def edited() -> Path:
        copy = Path(shutil.copytree(RELEASE, scratch / "release"))
        shutil.copy(copy / "print/pawn.stl", copy / "print/king.stl")
        return copy

    recoloured = replace(firmware, seat_colours=firmware.seat_colours[::-1])
    faults = [
        Fault("a replaced STL", "king.stl was altered", lambda: fresh(edited(), out, firmware)),
        Fault("new army colours", "sources have changed", lambda: fresh(RELEASE, out, recoloured)),
    ]
    return Check("release", lambda: fresh(RELEASE, out, firmware), faults)
