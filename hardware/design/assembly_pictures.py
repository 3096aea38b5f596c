"""Each board with its parts on, and in red the mark on each part that shows which way round it goes.

The marks are placed from the routed board's own pads, and owe nothing to the placement file that they are held against.
"""

import math
from dataclasses import dataclass
from pathlib import Path

import pcbnew

from . import catalogue as buy
from .board import from_kicad, pads_middle
from .circuit import Circuit, Part
from .drawing import GLASS, GOLD, GREY, INK, PALE_GREEN, RED, WHITE, Drawing
from .parameters import PITCH, P, Point

BLACK, TAN = "#3a3f3f", "#b99a74"


@dataclass(frozen=True)
class Placed:
    part: Part
    centre: Point
    pads: list[tuple[int, Point, Point, float]]
    """Each pad's number, place, size and angle."""

    def pad(self, number: int) -> Point:
        return next(at for own, at, _, _ in self.pads if own == number)

    def facing(self, page: Drawing, start: int, end: int, origin: Point | None = None) -> Drawing:
        """A view from the part's centre, whose x runs the way from one pad to another."""
        (x, y), (to_x, to_y) = self.pad(start), self.pad(end)
        return page.view(origin or self.centre, degrees=math.degrees(math.atan2(to_y - y, to_x - x)))


def _read(circuit: Circuit, path: Path) -> list[Placed]:
    board = pcbnew.LoadBoard(str(path))

    def placed(part: Part) -> Placed:
        footprint = board.FindFootprintByReference(part.ref)
        pads = [
            (int(p.GetNumber() or 0), from_kicad(p.GetPosition()), pcbnew.ToMM(p.GetSize()), p.GetOrientationDegrees())
            for p in footprint.Pads()
        ]
        return Placed(part, pads_middle(footprint), sorted(pads))

    return [placed(part) for part in circuit.parts]


def _led(page: Drawing, led: Placed) -> None:
    led.facing(page, 1, 2).block((5, 5), WHITE)
    (x, y), ground = led.centre, led.pad(3)
    east, north = (math.copysign(1, ground[axis] - led.centre[axis]) for axis in (0, 1))
    page.circle(led.centre, 1.8, ink=GREY)
    corner = [(x + east * along, y + north * up) for along, up in ((2.5, 2.5), (0.4, 2.5), (2.5, 0.4))]
    page.polygon(*corner, fill=RED, ink=RED)


def _diode(page: Drawing, diode: Placed) -> None:
    body = diode.facing(page, 2, 1)
    body.block((2.7, 1.6), BLACK)
    body.box((0.4, -0.8), (1.35, 0.8), RED, RED)


def _chip(page: Drawing, chip: Placed) -> None:
    chip.facing(page, 1, 2).block((1.27 * len(chip.pads) / 2 - 0.2, 3.9), BLACK)
    (x, y), (pin_x, pin_y) = chip.centre, chip.pad(1)
    page.circle((x + (pin_x - x) * 0.4, y + (pin_y - y) * 0.88), 0.7, RED, WHITE)


def _capacitor(page: Drawing, capacitor: Placed) -> None:
    body = capacitor.facing(page, 1, 2)
    body.circle((0, 0), 4, GLASS)
    stripe = [(4 * math.cos(angle), 4 * math.sin(angle)) for angle in map(math.radians, range(-50, 51, 10))]
    body.polygon(*stripe, fill=RED, ink=RED)
    body.text((-1.75, 0), "+")


def _header(page: Drawing, header: Placed) -> None:
    """The notch is in the wall beside the odd pins."""
    body = header.facing(page, 2, 1)
    body.block((8.9, 1.27 * len(header.pads) + 7.6), BLACK)
    body.box((2.8, -2.2), (4.45, 2.2), RED, RED)
    for number, at, _, _ in header.pads:
        page.circle(at, 0.8 if number == 1 else 0.4, WHITE if number == 1 else GOLD, "none")


def _pico(page: Drawing, pico: Placed) -> None:
    body = pico.facing(page, 2, 1)
    body.block((51, 21), "#8fc79f")
    body.box((21, -4), (26.8, 4), RED, RED)


def _jack(page: Drawing, jack: Placed) -> None:
    jack.facing(page, 1, 2, origin=jack.pad(1)).box((-0.7, -4.5), (13.7, 4.5), BLACK)


def _plain(page: Drawing, placed: Placed) -> None:
    sizes = {buy.REED: (10.2, 1.8), buy.MOSFET: (2.9, 1.3), buy.MAIN_FUSE: (3.2, 1.6), buy.CHAIN_FUSE: (3.2, 1.6)}
    colours = {buy.REED: GLASS, buy.BYPASS: TAN}
    placed.facing(page, 1, 2).block(sizes.get(placed.part.item, (2, 1.25)), colours.get(placed.part.item, BLACK))


BODIES = {
    buy.LED: _led,
    buy.DIODE: _diode,
    buy.BULK: _capacitor,
    buy.PICO: _pico,
    buy.JACK: _jack,
    **dict.fromkeys((buy.ROW_DRIVER, buy.COLUMN_READER, buy.LEVEL_SHIFTER), _chip),
    **dict.fromkeys((buy.ROW_HEADER, buy.COLUMN_HEADER), _header),
}


def _draw(page: Drawing, size: Point, parts: list[Placed], back: bool = False) -> None:
    page.box((0, 0), size, PALE_GREEN)
    for placed in parts:
        for _, at, pad_size, angle in placed.pads:
            if placed.part.item == buy.HOLE:
                page.circle(at, pad_size[0] / 2, WHITE)
            elif not back:
                page.view(at, degrees=angle).block(pad_size, GOLD, "none")
    for placed in parts:
        if placed.part.fitted and placed.part.back == back:
            BODIES.get(placed.part.item, _plain)(page, placed)


def _tile_front(tile: Circuit, parts: list[Placed]) -> Drawing:
    page = Drawing(350, 222)
    page.text((105, 214), "The tile from the front, with NORTH at the top", 5)
    whole = page.view((5, 5))
    _draw(whole, tile.size, parts)
    for placed in (placed for placed in parts if placed.part.item == buy.LED):
        whole.text((placed.centre[0], placed.centre[1] + 4.5), placed.part.ref, 2.6)
    whole.box((0, 0), (PITCH, PITCH), ink=RED)
    site = page.view((215, 62), 3.2)
    page.text((279, 199), "The south-west site. All 25 are alike.", 5)
    own = {p.part.ref: p for p in parts if max(p.centre) < PITCH}
    _draw(site, (PITCH, PITCH), list(own.values()))
    for number, name in enumerate(("1: 5 V", "2: out", "3: ground", "4: in"), start=1):
        (x, y), side = own["LED1"].pad(number), 1 if number < 3 else -1
        site.text((x + 1.2 * side, y), name, 3, "start" if side > 0 else "end", RED if number == 3 else INK)
    site.text((own["D1"].centre[0] - 3, own["D1"].centre[1]), "band to\nthe west", anchor="end", ink=RED)
    site.text((own["SW1"].centre[0] + 2, own["SW1"].centre[1] - 2), "reed:\neither way", anchor="start")
    site.text((own["SW101"].centre[0], own["SW101"].centre[1] + 5), "button: corners only")
    site.text((own["C1"].centre[0] - 2.5, own["C1"].centre[1]), "capacitor: either way", anchor="end")
    page.text(
        (215, 50),
        "Every LED's notched corner is to the north-west.\nThe notch is at pin 3, not at pin 1.",
        4.5,
        "start",
        RED,
    )
    preview = (
        "If the factory's preview shows a dot for pin 1,\nthat dot belongs at the LED's south-east corner\n"
        "and at the diode's west end."
    )
    page.text((215, 32), preview, 4.5, "start")
    return page


def _tile_back(tile: Circuit, parts: list[Placed]) -> Drawing:
    page = Drawing(210, 222)
    page.text((105, 214), "The tile from the back, with NORTH at the top", 5)
    back = page.view((5 + tile.size[0], 5), mirror=True)
    _draw(back, tile.size, parts, back=True)
    headers = [placed for placed in parts if placed.part.back]
    names = [text.words for text in tile.silk if text.words.endswith((" IN", " OUT"))]
    for header, name in zip(headers, names, strict=True):
        x, y = (at + (tile.size[0] / 2 - at) * share for at, share in zip(header.centre, (0.24, 0.12), strict=True))
        back.text((x, y), f"{header.part.ref} {name}", 4.5)
    page.text((105, 140), "Red is the notch in each header's wall.\nThe white dot is pin 1.", 4.5, ink=RED)
    return page


def _controller(controller: Circuit, parts: list[Placed]) -> Drawing:
    page = Drawing(320, 222)
    page.text((110, 214), "The controller", 5)
    board = page.view((12, 5), 2)
    _draw(board, P["controller_size"], parts)
    below = {buy.ROW_HEADER: 12, buy.COLUMN_HEADER: 5.8, buy.BULK: 5.5, buy.JACK: 4.8, buy.PICO: 0}
    for placed in (placed for placed in parts if placed.part.fitted):
        (x, y), part = placed.centre, placed.part
        if part.ref.startswith("U"):
            board.text((x, y), part.ref, 3.5, ink=WHITE)
        elif part.item == buy.BYPASS:
            board.text((x - 3.5, y), part.ref, 2.8)
        else:
            drop = below.get(part.item, 3.2 if part.placed[2] % 180 else 2.3)
            board.text((x, y - drop), "Pico" if part.item == buy.PICO else part.ref, 2.8)
    notes = (
        "Red is the mark on the part:",
        "U1 to U5: the dot at pin 1.\nU1 and U2 face the other way\nfrom the rest.",
        "C6: the stripe, which is minus.",
        "J2 to J7: the notch in the wall.\nThe white dot is pin 1.",
        "Pico: the USB socket.",
        "Q1 fits only one way. Resistors,\nfuses and C1 to C5 go either way.",
    )
    page.text((220, 198), notes[0], 4.5, "start", RED)
    page.text((220, 186), "\n\n".join(notes[1:]), 4.5, "start")
    return page


def write(tile: Circuit, controller: Circuit, out: Path) -> None:
    on_tile, on_controller = (_read(c, out / "kicad" / c.name / f"{c.name}.kicad_pcb") for c in (tile, controller))
    _tile_front(tile, on_tile).save(out / "pictures/tile-front.svg")
    _tile_back(tile, on_tile).save(out / "pictures/tile-back.svg")
    _controller(controller, on_controller).save(out / "pictures/controller.svg")
