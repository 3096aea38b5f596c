"""The 5x5 tile: a reed, a diode and an LED for each site. Nine identical ones make the board."""

from . import catalogue as buy
from .circuit import Circuit, Line, Text, column_header_nets, numbered, row_header_nets
from .parameters import PITCH, TILE_SITES, TILE_SIZE, P, site_point

MIDDLE = TILE_SITES // 2
HEADER_INSET = 6.5
RAIL_WIDTH = 2.5


def circuit() -> Circuit:
    tile = Circuit("tile", "rlyeh tile: 5x5 sites", "A2", size=(TILE_SIZE, TILE_SIZE), pours=("+5V", "GND"))
    for row in range(TILE_SITES):
        for column in range(TILE_SITES):
            _add_switch(tile, column, row)
            _add_led(tile, column, row)
    _add_headers(tile)
    _add_rails(tile)
    tile.add_holes(P["tile_holes"], (120, 140))
    tile.flags = {"+5V": (96, 140), "GND": (106, 140)}
    tile.notes += [
        Text("Switch matrix, north at the top. A closed switch lets a low row pull its column low.", (10, 9), 2.5),
        Text("Buttons (SW1xx) are fitted only in the board's 16 corner sites, in place of the reeds.", (10, 114), 2.5),
        Text("LED chain: it enters at the south-west site and snakes north.", (130, 9), 2.5),
        Text("Keyed headers, on the back. Rows, columns and power pass straight through.", (10, 124), 2.5),
    ]
    tile.silk += [
        Text(words, (TILE_SIZE / 2, y), 2.5, back)
        for back in (False, True)
        for words, y in (("rlyeh tile v2", 38), ("^ NORTH ^", 158.5))
    ]
    tile.silk.append(Text("Corner sites only: fit the button, leave off the reed", (TILE_SIZE / 2, 79)))
    tile.silk.append(Text("LED notch (pin 3, GND) to the north-west. Diode band to the west.", (TILE_SIZE / 2, 119)))
    return tile


def _number(column: int, row: int) -> int:
    """A site's parts are numbered by its LED's place on the chain."""
    return row * TILE_SITES + (TILE_SITES - column if row % 2 else column + 1)


def _add_switch(tile: Circuit, column: int, row: int) -> None:
    n = _number(column, row)
    x, y = 16 + 21 * column, 98 - 19 * row
    nets = numbered(f"COL{column}", f"S{n}")
    diagonal = P["reed_offset"] / 2**0.5
    tile.add(f"SW{n}", buy.REED, nets, (x + 4, y, 0), (*site_point(column, row, (diagonal, diagonal)), 225))
    diode = numbered(f"ROW{row}", f"S{n}")
    tile.add(f"D{n}", buy.DIODE, diode, (x + 11, y + 7, 90), (*site_point(column, row, (-6.5, 0)), 0))
    tile.wires.append(Line(f"S{n}", (x + 11, y), (x + 11, y + 5.5)))
    if MIDDLE not in (column, row):
        place = (*site_point(column, row, P["button_at"]), 0)
        tile.add(f"SW{100 + n}", buy.BUTTON, nets, (x + 4, y + 5, 0), place).fitted = False


def _add_led(tile: Circuit, column: int, row: int) -> None:
    n = _number(column, row)
    x, y = 134 + 18 * ((n - 1) % TILE_SITES), 22 + 20 * row
    led_x, led_y = site_point(column, row, P["led_at"])
    nets = numbered("+5V", f"DATA{n}", "GND", f"DATA{n - 1}")
    tile.add(f"LED{n}", buy.LED, nets, (x, y, 0), (led_x, led_y, 180))
    tile.add(f"C{n}", buy.BYPASS, numbered("+5V", "GND"), (x + 9, y + 7, 0), (led_x + 1, led_y - 5, 180))


def _add_headers(tile: Circuit) -> None:
    near, middle, far = HEADER_INSET, TILE_SIZE / 2, TILE_SIZE - HEADER_INSET
    headers = [
        ("ROWS IN", buy.ROW_HEADER, row_header_nets("+5V", "DATA0", 0), (near, middle, 0)),
        ("ROWS OUT", buy.ROW_HEADER, row_header_nets("+5V", f"DATA{TILE_SITES**2}", 0), (far, middle, 0)),
        ("COLUMNS IN", buy.COLUMN_HEADER, column_header_nets(0), (middle, near, 90)),
        ("COLUMNS OUT", buy.COLUMN_HEADER, column_header_nets(0), (middle, far, 90)),
    ]
    for n, (name, item, nets, (x, y, angle)) in enumerate(headers):
        tile.add(f"J{n + 1}", item, nets, (22 + 20 * n, 138, 0), (x, y, angle)).back = True
        tile.notes.append(Text(name, (18 + 20 * n, 147), 2))
        inward = (x + (middle - x) * 0.17, y + (middle - y) * 0.12 + (5 if y == middle else 0))
        tile.silk.append(Text(name, inward, 2, back=True))
    tile.heavy = {"J1", "J2"}


def _add_rails(tile: Circuit) -> None:
    for n in range(TILE_SITES):
        tile.wires.append(Line(f"COL{n}", (16 + 21 * n, 15), (16 + 21 * n, 103)))
        tile.wires.append(Line(f"ROW{n}", (10, 109 - 19 * n), (27 + 21 * (TILE_SITES - 1), 109 - 19 * n)))
        centre = (n + 0.5) * PITCH
        tile.rails.append(Line(f"COL{n}", (centre + 17.5, 5), (centre + 17.5, TILE_SIZE - 5)))
        for net, y, width in ((f"ROW{n}", 2, 0.3), ("+5V", -3, RAIL_WIDTH), ("GND", -7, RAIL_WIDTH)):
            tile.rails.append(Line(net, (12, centre + y), (TILE_SIZE - 12, centre + y), True, width))
    for net, x in (("+5V", 2 * PITCH + 1), ("GND", 3 * PITCH + 1)):
        tile.rails.append(Line(net, (x, 5), (x, TILE_SIZE - 5), False, RAIL_WIDTH))
