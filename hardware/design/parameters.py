"""The shared dimensions, and the firmware's view of the wiring."""

import json
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .tools import run

HARDWARE = Path(__file__).resolve().parent.parent
P: dict[str, Any] = tomllib.loads((HARDWARE / "parameters.toml").read_text())
TILE_SITES = 5
TILES = 3
SITES = TILE_SITES * TILES
PITCH: float = P["pitch"]
TILE_SIZE = TILE_SITES * PITCH

Point = tuple[float, float]
Site = tuple[int, int]


def site_point(file: int, rank: int, offset: Point = (0, 0)) -> Point:
    return (file + 0.5) * PITCH + offset[0], (rank + 0.5) * PITCH + offset[1]


def site_name(file: int, rank: int) -> str:
    return f"{chr(ord('a') + file)}{rank + 1}"


@dataclass(frozen=True)
class Firmware:
    """What crates/wiring/examples/wiring_json.rs prints."""

    version: int
    side: int
    shift_clock: int
    row_data: int
    column_data: int
    row_latch: int
    column_load: int
    led_pins: list[int]
    settle_micros: int
    row_words: list[int]
    files_by_low_bit: list[int]
    leds: list[list[list[int]]]
    chain_milliamps: int
    total_milliamps: int
    buttons: dict[str, list[list[int]]]
    seat_colours: list[list[int]]
    trial_sites: list[list[int]]
    trial_echo_files: int
    trial_marks: list[int]
    trial_needed_reach: int

    @classmethod
    def load(cls) -> "Firmware":
        return cls(**json.loads(run("cargo", "run", "-q", "-p", "rlyeh-wiring", "--example", "wiring_json")))

    def button_sites(self) -> list[Site]:
        return [(file, rank) for sites in self.buttons.values() for file, rank in sites]
