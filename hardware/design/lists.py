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

DISC = f"disc {P['magnet_diameter']}x{P['magnet_height']} mm; axial"


@dataclass(frozen=True)
class Row:
    what: str
    count: int
    part: str
    dollars: float
    """A guess, for one."""
    spares: int = 0
    first: int = 0
    """How many of them the order for the first tile needs."""
    confirmed: str = ""
    unconfirmed: str = "Any that fits the description"

    def cost(self) -> float:
        return (self.count + self.spares) * self.dollars


def _electronics(tile: Circuit, controller: Circuit, buttons: int) -> list[Row]:
    def counts(tiles: int, buttons: int) -> Counter[catalogue.Item]:
        found = Counter({catalogue.BUTTON: buttons})
        for circuit, copies in ((tile, tiles), (controller, 1)):
            found.update({item: copies * len(refs) for item, refs in fitted(circuit).items()})
        found[catalogue.REED] -= buttons
        return found

    first = counts(1, buttons // 4)
    return [
        Row(it.value, count, f"{it.maker} {it.number}", it.dollars, it.spares, first[it], it.confirmed, it.unconfirmed)
        for it, count in counts(TILES**2, buttons).items()
    ]


def _listed(what: str, count: int, part: str, dollars: float, spares: int, first: int, known: str, check: str) -> Row:
    return Row(
        what, count, part, dollars, spares, first, known and f"Listings: {known}", f"The data sheet was not read{check}"
    )


def _sundries() -> list[Row]:
    magnets = 1 + sum(part.count + part.spares for part in PRINTED if part.is_piece)
    posts, corners = TILES**2 * len(P["tile_holes"]), len(P["controller_holes"])
    sheet = SITES * P["pitch"] + 2 * (P["wall_play"] + P["wall_thickness"])
    socket = "order code; mates with the header; 1 A a contact"
    ribbon = "3M 3365/10: 10-way 28 AWG copper; tear off 4 wires for 6-way"
    supply = "Mean Well GST18E05-P1J (or GST18U05-P1J): 5 V 3 A; 5.5x2.1 mm centre positive"
    colours = dict.fromkeys(part.colour for part in PRINTED if part.is_piece)
    return [
        Row("Tile circuit board", TILES**2, "tile-gerbers.zip; made in fives", 7, 1, 5, unconfirmed=""),
        Row("Controller circuit board", 1, "controller-gerbers.zip; made in fives", 1.6, 4, 5, unconfirmed=""),
        _listed(
            "Pin header 1x20 for the Pico", 2, "Wurth Elektronik 61302011121", 0.8, 0, 2, "order code; 20 pins", ""
        ),
        _listed("IDC socket 2x5", 2 * TILES**2, "Wurth Elektronik 61201023021", 0.5, 4, 2, socket, ""),
        _listed("IDC socket 2x3", 2 * TILES**2, "Wurth Elektronik 61200623021", 0.5, 4, 2, "order code; keyed", ""),
        _listed("Ribbon cable (metres)", 6, ribbon, 1.5, 1, 1, "", ": check for 28 AWG copper at a pitch of 1.27 mm"),
        _listed("LED supply", 1, supply, 16, 0, 1, "order code; 5 V", ": check for 3 A; 5% or better; centre positive"),
        Row("USB cable", 1, "A to micro-B with data wires; 2 m", 4, first=1),
        Row("Magnet", magnets, f"N35 {DISC}", 0.12, 10, 10, unconfirmed="The grade: buy from the trial's supplier"),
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
TRIAL = [
    Row("Raspberry Pi Pico H", 1, "the first Pico, with its pins fitted; not a Pico 2", 5),
    Row("Breadboard and jumper wires", 1, "830 holes", 4.5),
    Row("74HC595 and 74HC165", 1, "DIP-16; one of each; HC, not HCT or LS", 1.2),
    Row("Reed", 6, f"{catalogue.REED.maker} {catalogue.REED.number}; the very part that you will order", 0.7),
    Row("Schottky diode", 6, "BAT85 or BAT43, with leads", 0.08),
    Row("Small parts", 1, "3 resistors of 10 kohm; 2 capacitors of 100 nF; a 1N4001; thin copper wire", 0.6),
    Row("WS2812B", 3, "cut from a 5 V strip", 0.3),
    Row("Magnet", 8, f"N35 {DISC}", 0.12),
    Row("Strong magnet", 8, f"N52 {DISC}", 0.2),
    Row(
        "Offcut of the top",
        1,
        f"200 mm square, which serves for the first tile too; {P['top_thickness']} mm opal acrylic",
        2,
    ),
]
FACTORY = Row(
    "Factory assembly", 1, "set-up and stencils and placing for ten tiles and two controllers", 150, unconfirmed=""
)


def _rotation(tile: Circuit, item: catalogue.Item, other: catalogue.Item) -> int | str:
    angle = next(part.placed[2] for part in tile.parts if part.item == item)
    return (angle + other.turn) % 360 if other.lcsc else "fitted by hand"


def write(tile: Circuit, controller: Circuit, buttons: int, out: Path) -> None:
    board = _electronics(tile, controller, buttons) + _sundries()
    listed = {"trial": TRIAL, "all": board, **ROUTES, "optional": [FACTORY]}
    lines: list[tuple[object, ...]] = [
        (
            row.what,
            route,
            row.count,
            row.spares,
            row.first or "",
            row.part,
            row.confirmed,
            row.unconfirmed,
            f"{row.cost():.2f}",
        )
        for route, rows in listed.items()
        for row in rows
    ]
    blank = [""] * 6
    lines.append(("Estimated total", "trial", *blank, f"{sum(row.cost() for row in TRIAL):.0f}"))
    lines.append(
        (
            "Estimated total for the first tile",
            "all",
            *blank,
            f"{round(sum(row.first * row.dollars for row in board), -1):.0f}",
        )
    )
    for route, rows in ROUTES.items():
        for way, work in (("soldered by hand", []), ("with factory assembly", [FACTORY])):
            total = sum(row.cost() for row in board + rows + work)
            lines.append((f"Estimated total {way}", route, *blank, f"{round(total, -1):.0f}"))
    header = (
        "Item",
        "Route",
        "Quantity",
        "Spares",
        "For the first tile",
        "Part",
        "Confirmed",
        "Still to check",
        "Estimated US$ with spares (not a quote)",
    )
    write_csv(out / "shopping-list.csv", header, lines)
    write_csv(
        out / "second-sources.csv",
        ("In place of", "Part", "LCSC Part #", "Rotation in tile-placement.csv", "Confirmed", "Still to check"),
        [
            (
                item.number,
                f"{other.maker} {other.number}",
                other.lcsc,
                _rotation(tile, item, other),
                other.confirmed,
                other.unconfirmed,
            )
            for item, others in catalogue.SECOND_SOURCES.items()
            for other in others
        ],
    )
    write_csv(
        out / "printed-parts.csv",
        ("File", "Colour", "Count", "Spares for promotion"),
        [(f"print/{part.name}.stl", part.colour, part.count, part.spares) for part in PRINTED],
    )
