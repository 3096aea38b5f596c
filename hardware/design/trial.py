"""The breadboard rig for the trial: its circuit, the picture that it is wired from, and its true-size sheet."""

from itertools import product
from pathlib import Path

from .circuit import numbered
from .drawing import BLUE, GLASS, GREEN, GREY, INK, RED, WHITE, Drawing
from .footprints import REED_GLASS, REED_LENGTH
from .parameters import PITCH, Firmware, P, site_name
from .step_pictures import DARK, OPAL, piece, reed
from .tools import run

FILES, RANKS = "abc", (6, 7)
PICO = {
    4: "clock",
    5: "data out",
    6: "data in",
    7: "latch",
    9: "load",
    15: "LED data",
    36: "3.3 V",
    38: "ground",
    40: "5 V",
}
ROW_DRIVER = {5: "rank 6", 6: "rank 7", 8: "ground", 10: "3.3 V", 11: "clock", 12: "latch", 13: "ground"}
ROW_DRIVER |= {14: "data out", 16: "3.3 V"}
COLUMN_READER = numbered("load", "clock", *["3.3 V"] * 4) | {8: "ground", 9: "data in", 10: "data in"}
COLUMN_READER |= {11: "file a", 12: "file b", 13: "file c", 14: "3.3 V", 15: "ground", 16: "3.3 V"}
INKS = {"3.3 V": RED, "5 V": "#d9730d", "ground": INK, "rank": GREEN, "file ": GREEN}


def _tag(page: Drawing, at: tuple[float, float], net: str, anchor: str = "middle") -> None:
    page.text(at, net, 3.6, anchor, next((ink for start, ink in INKS.items() if net.startswith(start)), BLUE))


def _package(page: Drawing, name: str, pins: int, nets: dict[int, str], half: float, fill: str) -> None:
    """From above, with pin 1 at the top left."""
    step, rows = 5, pins // 2
    page.box((-half, 4), (half, 1 - step * rows), fill)
    page.text((0, 11), name, 4.5)
    for pin in range(1, pins + 1):
        side, y = (-1, -step * (pin - 1)) if pin <= rows else (1, -step * (pins - pin))
        page.line((side * half, y), (side * (half + (5 if pin in nets else 1.5)), y), width=0.7)
        page.text((side * (half - 3), y), str(pin), 2.8, ink=WHITE)
        if pin in nets:
            _tag(page, (side * (half + 6), y), nets[pin], "start" if side > 0 else "end")


def _diode(view: Drawing) -> None:
    """Its band is towards x."""
    view.block((7, 3), "#f0b98c")
    view.box((1.6, -1.5), (2.8, 1.5), INK)


def _wiring() -> Drawing:
    page = Drawing(290, 250)
    page.text((145, 243), "Join all pins of one name. Leave a pin with no name free.", 5)
    pico = page.view((48, 215))
    _package(pico, "Pico", 40, PICO, 13, GREEN)
    pico.box((-4, 6), (4, -1), GREY)
    for x, name, nets in ((140, "74HC595", ROW_DRIVER), (225, "74HC165", COLUMN_READER)):
        chip = page.view((x, 215))
        _package(chip, name, 16, nets, 9, DARK)
        chip.circle((0, 4), 2.2, WHITE, WHITE)
    page.text((182, 170), "Put 100 nF from pin 16 to pin 8 of each chip.", 3.6)

    strip = page.view((175, 135))
    strip.text((40, 20), "Three WS2812B, cut from a strip", 4.5)
    strip.box((0, -9), (84, 9), OPAL)
    for n, file in enumerate(FILES):
        strip.view((28 + 22 * n, 0)).block((10, 10), WHITE)
        strip.text((28 + 22 * n, 0), f"{file}{RANKS[0]}", 3.2)
    for y, pad, net in ((6, "+5V", "5 V"), (0, "DIN", "LED data"), (-6, "GND", "ground")):
        strip.line((-42, y), (0, y), width=0.5)
        strip.text((1.5, y), pad, 3, "start")
        _tag(strip, (-43, y), net, "end")
    _diode(strip.view((-20, 6)))
    strip.text((-20, 11), "1N4001", 3.2)

    matrix = page.view((65, 18))
    matrix.text((85, 86), "Each square has a reed, and a BAT85 with its band towards the rank", 4.5)
    for n, rank in enumerate(RANKS):
        matrix.line((-12, 28 * n), (162, 28 * n), ink=GREEN, width=0.5)
        _tag(matrix, (-13, 28 * n), f"rank {rank}", "end")
    for n, file in enumerate(FILES):
        column = matrix.view((60 * n, 0))
        column.line((0, 18), (0, 26), ink=GREEN, width=0.5)
        column.line((0, 30), (0, 73), ink=GREEN, width=0.5)
        column.line((0, 26), (2, 27), (2, 29), (0, 30), ink=GREEN, width=0.5)
        column.view((0, 64)).block((3, 8), "#e5d3ae")
        column.text((3, 64), "10 kΩ", 3.2, "start")
        _tag(column, (0, 76), "3.3 V")
        _tag(column, (-2, 53), f"file {file}", "end")
        for row, rank in enumerate(RANKS):
            site = column.view((0, 28 * row))
            site.line((0, 18), (42, 18), (42, 0), width=0.5)
            site.view((20, 18), 1.6).block(REED_GLASS, GLASS)
            _diode(site.view((42, 9), degrees=-90))
            site.text((20, 12), f"{file}{rank}", 3.6)
            for joint in ((0, 18), (42, 0)):
                site.circle(joint, 0.9, INK)
    return page


def _squares(page: Drawing, firmware: Firmware, for_reeds: bool) -> None:
    """The reeds' squares, and one more file and rank for their neighbours."""
    for file, row in product(range(len(FILES) + 1), range(len(RANKS) + 1)):
        square, rank = page.view(((file + 0.5) * PITCH, (row + 0.5) * PITCH)), RANKS[0] - 1 + row
        square.block((PITCH, PITCH))
        square.text((PITCH / 2 - 4, 3 - PITCH / 2), site_name(file, rank), 3.2)
        has_reed, diagonal = [file, rank] in firmware.trial_sites, square.view((0, 0), degrees=45)
        if for_reeds and has_reed:
            place = diagonal.view((P["reed_offset"], 0))
            place.line((-REED_LENGTH / 2, 0), (REED_LENGTH / 2, 0))
            place.block(REED_GLASS, GLASS)
        elif not for_reeds:
            square.circle((0, 0), P["piece_diameter"] / 2, ink=GREY)
            # A piece hides its own centre, so each mark is where its north-east rim comes to.
            for n, mark in enumerate(firmware.trial_marks if has_reed else [P["off_centre"]]):
                rim = P["piece_diameter"] / 2 - mark
                diagonal.line((rim, -3.5), (rim, 3.5), ink=RED)
                diagonal.text((rim, 5.3 if n % 2 else -5.3), str(mark), 2.4, ink=RED)


def _sheet(firmware: Firmware) -> Drawing:
    page = Drawing(210, 279)
    _squares(page.view((25, 146)), firmware, for_reeds=False)
    _squares(page.view((25, 14)), firmware, for_reeds=True)
    page.text((105, 270), "On the top. Set a piece down with its north-east rim just touching a red mark.", 3.2)
    page.text((105, 138), f"Under the reeds. Print at 100%: a square is {PITCH} mm wide.", 3.2)
    return page


def _stack() -> Drawing:
    page = Drawing(250, 95)
    view, grid = page.view((78, 18), 3.2), P["grid_height"]
    top = grid + P["top_thickness"]
    view.box((-22, -1), (22, 0), "#dcc39a")
    for side in (-1, 1):
        view.box((22 * side, 0), (18 * side, grid), GREY)
    view.box((-22, grid), (22, top), OPAL)
    view.box((-22, top), (22, top + P["surface_thickness"]), INK)
    reed(view.view((P["reed_offset"], 0)))
    piece(view.view((0, top + P["surface_thickness"])))
    labels = [
        ((6, 15), "a piece, or a magnet under a 24 mm disc"),
        ((20, top + 0.2), "the sheet's upper half"),
        ((22, top - 1), f"an offcut of your top, {P['top_thickness']} mm"),
        ((22, grid / 2), f"strips {grid} mm thick, with no steel"),
        ((22, -0.5), "the sheet's lower half, on card"),
    ]
    for n, (target, words) in enumerate(labels):
        view.label(target, (28, 15 - 4.2 * n), words)
    page.text((125, 88), "The rig in section, along a reed", 5)
    return page


def write(firmware: Firmware, out: Path) -> None:
    _wiring().save(out / "pictures/trial-wiring.svg")
    _stack().save(out / "pictures/trial-layers.svg")
    _sheet(firmware).save(out / "pictures/trial-sheet.svg")
    run("rsvg-convert", "-f", "pdf", "-o", out / "surface/trial-sheet.pdf", out / "pictures/trial-sheet.svg")
