"""Makes every hardware output under target/hardware, and checks it."""

import argparse
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from design.build import build
from design.cables import guide_cables
from design.parameters import HARDWARE, Firmware
from design.router import NoRoute
from design.tools import ToolError

from . import board_house, camera, costs, kicad, levels, magnets, matrix, polarity, power, release, solids, trial
from .assembly import Assembly
from .harness import Check, Flaw
from .reading import read_board

OUT = HARDWARE.parent / "target/hardware"


def design_checks(firmware: Firmware, scratch: Path) -> list[Check]:
    layouts = {name: read_board(OUT / "kicad" / name / f"{name}.kicad_pcb") for name in ("tile", "controller")}
    tile, controller = layouts.values()
    cables, shapes = guide_cables(), solids.Solids.read(OUT)
    board = Assembly(tile, controller, cables)
    orders = [board_house.Order.read(layout, OUT / "boards", name) for name, layout in layouts.items()]
    return [
        *matrix.checks(tile, controller, cables, firmware),
        *magnets.checks(tile, shapes, firmware),
        *levels.checks(board, tile, controller, firmware, scratch),
        *power.checks(tile, controller, cables, firmware),
        *solids.checks(shapes, board, firmware, OUT, scratch),
        *board_house.checks(*orders),
        *polarity.checks(*orders),
        *trial.checks(firmware),
        *camera.checks(),
        *costs.checks(OUT),
        # Last, as they wait for the schematic editor, which works meanwhile.
        *kicad.checks(OUT, layouts, scratch),
    ]


def main(scratch: Path) -> bool:
    parser = argparse.ArgumentParser(prog="hardware/check", description=__doc__)
    parser.add_argument("--release", action="store_true", help="if the design passes, copy it to hardware/release")
    publish = parser.parse_args().release
    firmware = Firmware.load()
    shutil.rmtree(OUT, ignore_errors=True)
    print(f"building in {OUT}")
    build(firmware, OUT, scratch)
    sound = all([check.passes() for check in design_checks(firmware, scratch)])
    if sound and publish:
        release.publish(OUT, firmware)
    return release.check(OUT, firmware, scratch).passes() and sound


if __name__ == "__main__":
    try:
        with TemporaryDirectory() as folder:
            sys.exit(0 if main(Path(folder)) else "hardware/check: failed")
    except (ToolError, NoRoute, Flaw) as error:
        sys.exit(f"hardware/check: {error}")
