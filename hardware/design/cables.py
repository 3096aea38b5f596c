"""Where the ten boards lie, and the cables between them as the build guide's table lists them."""

import re
from dataclasses import dataclass

from .parameters import HARDWARE, TILE_SIZE, P, Point

CONTROLLER = "controller"
ORIGINS: dict[str, Point] = {
    name: (n % 3 * TILE_SIZE, n // 3 * TILE_SIZE)
    for n, name in enumerate(("SW", "S", "SE", "W", "C", "E", "NW", "N", "NE"))
} | {CONTROLLER: P["controller_at"]}

Part = tuple[str, str]
"""A board's name, and a reference on it."""


@dataclass(frozen=True)
class Cable:
    wires: int
    start: Part
    end: Part
    millimetres: int


def guide_cables() -> list[Cable]:
    guide = (HARDWARE.parent / "docs/build-guide.md").read_text()
    rows = re.findall(r"^\| (\d+)-way \| (\w+) (J\d) [^|]*\| (\w+) (J\d) [^|]*\| (\d+) \|", guide, re.MULTILINE)
    return [Cable(int(wires), (a, a_ref), (b, b_ref), int(length)) for wires, a, a_ref, b, b_ref, length in rows]
