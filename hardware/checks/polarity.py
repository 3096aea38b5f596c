"""Every part that has a right way round lands with each pin on the pad of its number.

The parts' own pins are written here apart from the design's turns, so that a slip in either shows.
"""

import cmath
import math
from dataclasses import replace

from design import catalogue

from .board_house import Order
from .harness import Check, Fault, require
from .reading import Layout

Pins = dict[int, complex]
"""Seen from above the part, from the middle of its pins, with the imaginary axis up."""
TOLERANCE = 0.4


def _led(x: float, y: float) -> Pins:
    return {1: complex(-x, y), 2: complex(-x, -y), 3: complex(x, -y), 4: complex(x, y)}


def _soic(count: int) -> Pins:
    """Pin 1 is at the bottom left."""
    lower = {pin: complex(1.27 * (pin - (count / 2 + 1) / 2), -2.7) for pin in range(1, count // 2 + 1)}
    return lower | {pin + count // 2: -at for pin, at in lower.items()}


def _header(pairs: int) -> Pins:
    """With the notch at the bottom, pin 1 is at the bottom left."""
    return {
        pin + 1: complex(2.54 * (pin // 2 - (pairs - 1) / 2), 1.27 if pin % 2 else -1.27) for pin in range(2 * pairs)
    }


FACTORY_FOOTPRINTS: dict[str, Pins] = {
    # Read from copies of JLCPCB's own footprints.
    "C2874885": _led(2.5, 1.6),
    "C2761795": _led(2.45, 1.65),
    "C15127": {1: 1.15 - 0.95j, 2: 1.15 + 0.95j, 3: -1.15},
    # From the footprint's name, which gives pin 1's corner.
    "C5947": _soic(16),
    # As JLCPCB draws like parts. The catalogue marks these for the buyer to check.
    "C5613": _soic(16),
    "C155176": _soic(14),
    "C152458": {1: -1.7, 2: 1.7},
    "C2843785": _led(2.45, 1.65),
}
"""At the factory's 0 degrees, by LCSC number."""
FITTED_BY_HAND: dict[str, Pins] = {
    catalogue.ROW_HEADER.value: _header(5),
    catalogue.COLUMN_HEADER.value: _header(3),
    catalogue.BULK.value: {1: -1.75, 2: 1.75},
    catalogue.JACK.value: {1: -2.35 + 3j, 2: -2.35 - 3j, 3: 2.35},
    catalogue.PICO.value: {1: -8.89 + 24.13j, 20: -8.89 - 24.13j, 21: 8.89 - 24.13j, 40: 8.89 + 24.13j},
}
EITHER_WAY = ("Device:R", "Device:C", "Device:Fuse", "Switch:SW_Reed")
UNPOLARISED = {
    it.value for it in vars(catalogue).values() if isinstance(it, catalogue.Item) and it.symbol in EITHER_WAY
}


def _stray_pin(layout: Layout, ref: str, pins: Pins, centre: complex, degrees: float) -> int | None:
    for pin, at in pins.items():
        landing = centre + (at.conjugate() if ref in layout.on_back else at) * cmath.rect(1, math.radians(degrees))
        if abs(landing - complex(*layout.pad((ref, pin)))) > TOLERANCE:
            return pin
    return None


def _placed_by_the_factory(order: Order) -> int:
    lines = {ref: row for row in order.bom for ref in row["Designator"].split(",")}
    polarised = [row for row in order.placement if lines[row["Designator"]]["Comment"] not in UNPOLARISED]
    for row in polarised:
        ref, number = row["Designator"], lines[row["Designator"]]["LCSC Part #"]
        require(number in FACTORY_FOOTPRINTS, f"the factory's footprint for {number} is not known")
        centre = complex(*(float(row[axis].removesuffix("mm")) for axis in ("Mid X", "Mid Y")))
        stray = _stray_pin(order.layout, ref, FACTORY_FOOTPRINTS[number], centre, float(row["Rotation"]))
        require(stray is None, f"the factory would put pin {stray} of {ref} off its pad")
    return len(polarised)


def _fitted_by_hand(order: Order) -> int:
    layout, lines = order.layout, (row for row in order.by_hand if row["Comment"] not in UNPOLARISED)
    parts = {ref: row["Comment"] for row in lines for ref in row["Designator"].split(",")}
    for ref, value in parts.items():
        centre = complex(*layout.centres[ref])
        strays = [_stray_pin(layout, ref, FITTED_BY_HAND[value], centre, turn) for turn in range(0, 360, 90)]
        require(None in strays, f"no way round puts the pins of {ref} on their pads")
        if value == catalogue.BULK.value:
            require([layout.netlist.nets[ref, pin] for pin in (1, 2)] == ["+5V", "GND"], f"{ref} is reversed")
    return len(parts)


def right_way_round(*orders: Order) -> str:
    placed, fitted = sum(map(_placed_by_the_factory, orders)), sum(map(_fitted_by_hand, orders))
    return f"every pin of {placed} parts that the factory places, and of {fitted} fitted by hand, is on its pad"


def _turned(order: Order, prefix: str, degrees: int) -> Order:
    def turn(row: dict[str, str]) -> dict[str, str]:
        return row | {"Rotation": str(int(row["Rotation"]) + degrees * row["Designator"].startswith(prefix))}

    return replace(order, placement=[turn(row) for row in order.placement])


def _with_leds(tile: Order, lcsc: str, turn: int) -> Order:
    bom = [row | {"LCSC Part #": lcsc} if row["LCSC Part #"] == catalogue.LED.lcsc else row for row in tile.bom]
    return _turned(replace(tile, bom=bom), "LED", turn - catalogue.LED.turn)


def second_sources(tile: Order, others: list[catalogue.Item]) -> str:
    for led in others:
        _placed_by_the_factory(_with_leds(tile, led.lcsc, led.turn))
    return f"{len(others)} other LEDs land on their pads, each at its own turn"


def checks(tile: Order, controller: Order) -> list[Check]:
    mirrored = replace(tile, layout=replace(tile.layout, on_back=frozenset()))
    nets = controller.layout.netlist.swapped(("C6", 1), ("C6", 2))
    reversed_bulk = replace(controller, layout=replace(controller.layout, netlist=nets))
    faults = [
        Fault("LEDs turned by 180 degrees", "pin 1 of LED1", lambda: right_way_round(_turned(tile, "LED", 180))),
        Fault("diodes turned by 180 degrees", "pin 1 of D1", lambda: right_way_round(_turned(tile, "D", 180))),
        Fault("chips at KiCad's angle", "pin 1 of U1", lambda: right_way_round(_turned(controller, "U", 90))),
        Fault("an unknown LED", "not known", lambda: right_way_round(_with_leds(tile, "C1", 0))),
        Fault("mirrored headers", "no way round", lambda: right_way_round(mirrored)),
        Fault("a reversed capacitor", "C6 is reversed", lambda: right_way_round(reversed_bulk)),
    ]
    others = catalogue.SECOND_SOURCES[catalogue.LED]
    askew = Fault("a wrong turn", "off its pad", lambda: second_sources(tile, [replace(others[0], turn=90)]))
    return [
        Check("polarity", lambda: right_way_round(tile, controller), faults),
        Check("second sources", lambda: second_sources(tile, others), [askew]),
    ]
