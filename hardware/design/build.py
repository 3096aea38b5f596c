"""Makes every output."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import (
    assembly_pictures,
    board,
    controller,
    fabrication,
    lists,
    mechanics,
    pi,
    schematic,
    step_pictures,
    surface,
    tile,
    trial,
)
from .circuit import Circuit
from .parameters import Firmware
from .tools import EDITORS


def build(firmware: Firmware, out: Path, scratch: Path) -> None:
    for folder in ("boards", "schematics", "print", "cut", "surface", "renders", "pictures"):
        (out / folder).mkdir(parents=True)
    boards = (tile.circuit(), controller.circuit())
    mechanics.write_sources(firmware, out / "scad")
    with ThreadPoolExecutor() as pool:
        jobs = [pool.submit(mechanics.write, out, scratch), pool.submit(surface.write, firmware, out, scratch)]
        for circuit in (*boards, pi.circuit()):
            # From a copy, since the board's files are written beside the schematic meanwhile.
            copy = shutil.copytree(_write_schematic(circuit, out), scratch / f"{circuit.name}-schematic")
            jobs.append(EDITORS.submit(schematic.export_pdf, copy / f"{circuit.name}.kicad_sch", out / "schematics"))
        for circuit in boards:
            _write_board(circuit, out, scratch)
        lists.write(*boards, len(firmware.button_sites()), out)
        assembly_pictures.write(*boards, out)
        step_pictures.write(*boards, out)
        trial.write(firmware, out)
        for job in jobs:
            job.result()


def _write_schematic(circuit: Circuit, out: Path) -> Path:
    folder = out / "kicad" / circuit.name
    folder.mkdir(parents=True)
    schematic.write(circuit, folder)
    board.write_project(circuit.name, folder)
    return folder


def _write_board(circuit: Circuit, out: Path, scratch: Path) -> None:
    name, folder = circuit.name, out / "kicad" / circuit.name
    board.write(circuit, folder)
    fabrication.write(circuit, folder / f"{name}.kicad_pcb", out / "boards", scratch / name)
    fabrication.render(scratch / name, out / "renders" / f"{name}.png", "F", round(25_000 / circuit.size[0]))
