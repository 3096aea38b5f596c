"""The shopping list and the list of printed parts."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from . import catalogue
from .circuit import Circuit
from .fabrication import fitted
from .mechanics import PRINTED
from .parameters import SITES, TILES, P
from .tools import write_csv


@dataclass(frozen=True)
class Row:
    what: str
    count: int
    part: str
    dollars: float
    """A guess, for one."""
    spares: int = 0

    def cost(self) -> float:
        return (self.count + self.spares) * self.dollars


def _electronics(tile: Circuit, controller: Circuit, buttons: int) -> list[Row]:
    counts = Counter({catalogue.BUTTON: buttons})
    for circuit, copies in ((tile, TILES**2), (controller, 1)):
        counts.update({item: copies * len(refs) for item, refs in fitted(circuit).items()})
    counts[catalogue.REED] -= buttons
    return [Row(it.value, count, f"{it.maker} {it.number}", it.dollars, it.spares) for it, count in counts.items()]


def _sundries() -> list[Row]:
    magnets = 1 + sum(part.count + part.spares for part in PRINTED if part.is_piece)
    posts, corners = TILES**2 * len(P["tile_holes"]), len(P["controller_holes"])
    sheet = SITES * P["pitch"] + 2 * (P["wall_play"] + P["wall_thickness"])
    disc = f"disc {P['magnet_diameter']}x{P['magnet_height']} mm; axial"
    colours = dict.fromkeys(part.colour for part in PRINTED if part.is_piece)
    return [
        Row("Tile circuit board", TILES**2, "tile-gerbers.zip; made in fives", 7, 1),
        Row("Controller circuit board", 1, "controller-gerbers.zip; made in fives", 1.6, 4),
        Row("Pin header 1x20 for the Pico", 2, "Wurth Elektronik 61302011121", 0.8),
        Row("IDC socket 2x5", 2 * TILES**2, "Wurth Elektronik 61201023021", 0.5, 4),
        Row("IDC socket 2x3", 2 * TILES**2, "Wurth Elektronik 61200623021", 0.5, 4),
        Row("Ribbon cable (metres)", 6, "3M 3365/10: 10-way 28 AWG copper; tear off 4 wires for 6-way", 1.5, 1),
        Row("LED supply", 1, "Mean Well GST18E05-P1J (or GST18U05-P1J): 5 V 3 A; 5.5x2.1 mm centre positive", 16),
        Row("USB cable", 1, "A to micro-B with data wires; 2 m", 4),
        Row("Magnet", magnets, f"N35 {disc}", 0.12, 10),
        Row("Strong magnet for the trial", 10, f"N52 {disc}", 0.2),
        Row("Floor", 1, f"cut/floor.dxf: {sheet:g} mm square; {P['floor_thickness']} mm plywood", 25),
        Row("Top", 1, f"cut/top.dxf: {sheet:g} mm square; {P['top_thickness']} mm opal acrylic", 35),
        Row("Playing surface", 1, "backlit film or tracing paper", 15),
        *(Row(f"Filament (1 kg spool): {colour}", 1, "PLA or PETG", 22) for colour in colours),
        Row("Screw M3x8 for tiles", posts, "brass or nylon pan head; never steel", 0.12, 5),
        Row("Screw M3x8 for the top", 8 * TILES, "brass or nylon pan head; never steel", 0.12, 4),
        Row("Screw M3x16 for the floor", posts + 8 * TILES + corners, "pan head", 0.05, 7),
        Row("Nut M3 for the controller", corners, "any", 0.05),
        Row("Rubber foot", 9, "self-adhesive; at least 4 mm high", 0.2),
        Row("Solder and flux; epoxy; tape", 1, "any", 15),
    ]


ROUTES = {
    "alone": [Row("USB charger for the Pico", 1, "any; 5 V", 6)],
    "laptop": [],
    "Pi": [
        Row("Raspberry Pi", 1, "Pi 4 or 5 with its own supply and a card", 80),
        Row("Camera", 1, "Raspberry Pi Camera Module 3 (standard lens) with M2 screws and spacers; or a webcam", 30),
        Row("Camera cable", 1, "500 mm: 15 to 15 pins for a Pi 4; 22 to 15 pins (Standard-Mini) for a Pi 5", 4),
        Row("Roll button", 1, "momentary; for a 12 mm panel hole", 1.5),
        Row("Status LED and 330 ohm resistor", 1, "5 mm; red or green", 0.3),
        Row("Buzzer with 2N3904 and 1N4148 and 1 kohm resistor", 1, "active; 5 V; 12 mm", 1.5),
    ],
}
FACTORY = Row("Factory assembly", 1, "set-up and stencils and placing for ten tiles and two controllers", 150)


def write(tile: Circuit, controller: Circuit, buttons: int, out: Path) -> None:
    board = _electronics(tile, controller, buttons) + _sundries()
    listed = {"all": board, **ROUTES, "optional": [FACTORY]}
    lines: list[tuple[object, ...]] = [
        (row.what, route, row.count, row.spares, row.part, f"{row.cost():.2f}")
        for route, rows in listed.items()
        for row in rows
    ]
    for route, rows in ROUTES.items():
        for way, work in (("soldered by hand", []), ("with factory assembly", [FACTORY])):
            total = sum(row.cost() for row in board + rows + work)
            lines.append((f"Estimated total {way}", route, "", "", "", f"{round(total, -1):.0f}"))
    header = ("Item", "Route", "Quantity", "Spares", "Part", "Estimated US$ with spares (not a quote)")
    write_csv(out / "shopping-list.csv", header, lines)
    write_csv(
        out / "printed-parts.csv",
        ("File", "Colour", "Count", "Spares for promotion"),
        [(f"print/{part.name}.stl", part.colour, part.count, part.spares) for part in PRINTED],
    )
