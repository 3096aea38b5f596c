"""Runs OpenSCAD for every printed and cut part."""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path

from . import game
from .parameters import HARDWARE, TILES, Firmware, P
from .tools import run

ARMY_COLOURS = ("orange", "blue", "white", "magenta")


@dataclass(frozen=True)
class Printed:
    name: str
    source: str
    count: int
    colour: str
    spares: int = 0

    @property
    def is_piece(self) -> bool:
        return self.source == "pieces" and self.name != "magnet-jig"


def _armies() -> list[Printed]:
    army = game.FIRST_ROW + game.SECOND_ROW
    return [
        Printed(name, "pieces", army.count(letter), colour, int(letter in game.PROMOTIONS))
        for colour in ARMY_COLOURS
        for letter, name in game.KINDS.items()
    ]


PRINTED = [
    *_armies(),
    *(Printed(f"destroyer-{n + 1}", "pieces", 1, "black") for n in range(len(game.TEMPLES))),
    Printed("cthulhu", "pieces", 1, "cyan"),
    Printed("magnet-jig", "pieces", 1, "any"),
    Printed("light-grid", "case", TILES**2, "black"),
    Printed("wall", "case", 4 * TILES - 1, "any"),
    Printed("port-wall", "case", 1, "any"),
    Printed("tile-post", "case", TILES**2 * len(P["tile_holes"]), "any"),
    Printed("controller-post", "case", len(P["controller_holes"]), "any"),
    Printed("tray", "tray", 1, "matt; unlike the dice"),
    Printed("camera-mast", "tray", 1, "any"),
]
WITH_POCKETS = sorted({part.name for part in PRINTED if part.source == "pieces"})
CUT = {"floor": "floor", "top": "top", "light-grid": "grid-outline"}


def write_sources(firmware: Firmware, folder: Path) -> None:
    shutil.copytree(HARDWARE / "scad", folder, dirs_exist_ok=True)
    outlines = [game.temple_outline(n) for n in range(len(game.TEMPLES))]
    values = P | {"button_sites": firmware.button_sites(), "temple_outlines": outlines}
    lines = "".join(f"{name} = {json.dumps(value)};\n" for name, value in values.items())
    (folder / "parameters.scad").write_text(f"// Generated from hardware/parameters.toml.\n{lines}")


def export(source: Path, part: str, target: Path, **changes: object) -> None:
    settings = [f"-D{name}={json.dumps(value)}" for name, value in ({"part": part} | changes).items()]
    binary = ["--export-format=binstl"] if target.suffix == ".stl" else []
    run("openscad", "--hardwarnings", *settings, *binary, "-o", target, source)


def write(out: Path, scratch: Path) -> None:
    for name, source in {part.name: part.source for part in PRINTED}.items():
        export(out / "scad" / f"{source}.scad", name, out / "print" / f"{name}.stl")
    for name, part in CUT.items():
        export(out / "scad/case.scad", part, out / "cut" / f"{name}.dxf")
    _render(out, scratch)


def _render(out: Path, scratch: Path) -> None:
    rows = [
        [(name, "darkorange") for name in game.KINDS.values()],
        [(part.name, "darkturquoise" if part.colour == "cyan" else "gray") for part in PRINTED if _is_neutral(part)],
    ]
    line_up = scratch / "line-up.scad"
    line_up.write_text(
        "".join(
            f'color("{colour}") translate([{(n - (len(row) - 1) / 2) * (32 + 12 * y)}, {-110 * y}, 0]) '
            f'import("{out}/print/{name}.stl");\n'
            for y, row in enumerate(rows)
            for n, (name, colour) in enumerate(row)
        )
    )
    views = [
        ("pieces", line_up, "", "0,-52,22,55,0,0,430", "1400,760"),
        ("case", out / "scad/case.scad", "exploded", "300,300,230,70,0,-60,2500", "1000,900"),
        ("tray", out / "scad/tray.scad", "assembled", "15,0,90,62,0,35,720", "700,700"),
    ]
    for name, source, part, camera, size in views:
        view = (f"--camera={camera}", f"--imgsize={size}", "--projection=o", "--colorscheme=Tomorrow")
        run("xvfb-run", "-a", "openscad", f'-Dpart="{part}"', *view, "-o", out / "renders" / f"{name}.png", source)


def _is_neutral(part: Printed) -> bool:
    return part.source == "pieces" and part.colour not in ARMY_COLOURS
