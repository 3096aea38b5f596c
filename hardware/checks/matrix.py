"""Follows the firmware's pins through the assembled circuit to every switch and LED.

Pin numbers here are the makers', written apart from the design so that a slip in either shows.
"""

from dataclasses import replace
from itertools import product

from design.cables import CONTROLLER, Cable
from design.parameters import Firmware, Site, site_name

from .assembly import Assembly, Net
from .harness import Check, Fault, require
from .reading import Layout

PICO = (CONTROLLER, "A1")
PICO_PIN_OF_GPIO = (1, 2, 4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 17, 19, 20, 21, 22, 24, 25, 26, 27, 29)
PICO_3V3, PICO_GROUND = 36, 38
OUTPUTS_A_TO_H = (15, 1, 2, 3, 4, 5, 6, 7)
INPUTS_H_TO_A = (6, 5, 4, 3, 14, 13, 12, 11)
GATES = {2: (1, 3), 5: (4, 6), 9: (10, 8), 12: (13, 11)}
"""Each input of a 74AHCT125, with its enable and its output."""
CABLE_SLACK = 80


def _gpio(board: Assembly, number: int) -> Net:
    return board.net(PICO, PICO_PIN_OF_GPIO[number])


def _require_pins(board: Assembly, chip: tuple[str, str], pins: dict[int, Net]) -> None:
    for pin, net in pins.items():
        require(board.net(chip, pin) == net, f"pin {pin} of {chip[1]} is not on {net[1]}")


def row_lines(board: Assembly, firmware: Firmware) -> list[Net]:
    """The net that each bit of the row word drives. The last bit sent, bit 0, stays in the first stage."""
    high, low = board.net(PICO, PICO_3V3), board.net(PICO, PICO_GROUND)
    clock, latch = _gpio(board, firmware.shift_clock), _gpio(board, firmware.row_latch)
    serial, lines = _gpio(board, firmware.row_data), []
    for _ in range(2):
        chip = board.only(serial, "74HC595", 14)
        _require_pins(board, chip, {11: clock, 12: latch, 10: high, 13: low, 16: high, 8: low})
        lines += [board.net(chip, pin) for pin in OUTPUTS_A_TO_H]
        serial = board.net(chip, 9)
    return lines


def column_lines(board: Assembly, firmware: Firmware) -> list[Net]:
    """The net that each bit of the column word samples. Input H of the nearest chip arrives first, as bit 15."""
    high, low = board.net(PICO, PICO_3V3), board.net(PICO, PICO_GROUND)
    clock, load = _gpio(board, firmware.shift_clock), _gpio(board, firmware.column_load)
    serial, lines = _gpio(board, firmware.column_data), []
    for _ in range(2):
        chip = board.only(serial, "74HC165", 9)
        _require_pins(board, chip, {2: clock, 1: load, 15: low, 16: high, 8: low})
        lines += [board.net(chip, pin) for pin in INPUTS_H_TO_A]
        serial = board.net(chip, 10)
    return lines[::-1]


def switches(board: Assembly, firmware: Firmware) -> str:
    rows, columns = row_lines(board, firmware), column_lines(board, firmware)
    selected = [{net for bit, net in enumerate(rows) if not word >> bit & 1} for word in firmware.row_words]
    for switch in board.parts("Reed") + board.parts("Button"):
        column, cathode = board.net(switch, 1), board.net(board.only(board.net(switch, 2), "BAT54", 2), 1)
        seen = [
            (rank, firmware.files_by_low_bit[bit])
            for (rank, low), (bit, net) in product(enumerate(selected), enumerate(columns))
            if cathode in low and net == column
        ]
        file, rank = board.site(switch)
        require(seen == [(rank, 1 << file)], f"closing {site_name(file, rank)} is read as (rank, files) {seen}")
    reeds, buttons = ({board.site(part) for part in board.parts(value)} for value in ("Reed", "Button"))
    require(reeds == set(product(range(firmware.side), repeat=2)), "a site has no reed")
    require(buttons >= set(firmware.button_sites()), "a corner site has no place for a button")
    return f"{len(reeds)} sites and {len(firmware.button_sites())} buttons read where the firmware expects"


def leds(board: Assembly, firmware: Firmware) -> str:
    found: dict[Site, list[int]] = {}
    ground = board.net(PICO, PICO_GROUND)
    for chain, gpio in enumerate(firmware.led_pins):
        gates = [(chip, *GATES[pin]) for pin in GATES for chip in board.on(_gpio(board, gpio), "74AHCT125", pin)]
        require(len(gates) == 1, f"GPIO {gpio} does not reach one gate of the level shifter")
        shifter, enable, output = gates[0]
        _require_pins(board, shifter, {enable: ground, 7: ground})
        data, index = board.net(board.only(board.net(shifter, output), "100", 1), 2), 0
        while board.on(data, "WS2812B", 4):
            led = board.only(data, "WS2812B", 4)
            fuse = board.only(board.net(led, 1), "1.5A", 2)
            require(board.net(fuse, 1) == board.net(shifter, 14) and board.net(led, 3) == ground, f"{led} has no power")
            require(board.site(led) not in found, f"{led} is reached twice")
            found[board.site(led)] = [chain, index]
            data, index = board.net(led, 2), index + 1
    for file, rank in product(range(firmware.side), repeat=2):
        real, expected = found.get((file, rank)), firmware.leds[rank][file]
        require(real == expected, f"the LED of {site_name(file, rank)} is {real}, not {expected}")
    return f"{len(found)} LEDs have the firmware's chain and index"


def lengths(board: Assembly) -> str:
    for cable in board.cables:
        run = sum(abs(a - b) for a, b in zip(board.place(cable.start), board.place(cable.end), strict=True))
        require(cable.millimetres >= run + CABLE_SLACK, f"the cable to {cable.end} is too short for {run:.0f} mm")
    return f"{len(board.cables)} cables reach, with {CABLE_SLACK} mm to spare"


def checks(tile: Layout, controller: Layout, cables: list[Cable], firmware: Firmware) -> list[Check]:
    board = Assembly(tile, controller, cables)

    def crossed(one: str, other: str) -> Assembly:
        swap = {(CONTROLLER, one): (CONTROLLER, other), (CONTROLLER, other): (CONTROLLER, one)}
        return Assembly(tile, controller, [replace(c, start=swap.get(c.start, c.start)) for c in cables])

    backwards = Assembly(replace(tile, netlist=tile.netlist.swapped(("D7", 1), ("D7", 2))), controller, cables)
    short = Assembly(tile, controller, [replace(cable, millimetres=100) for cable in cables])
    return [
        Check(
            "switches",
            lambda: switches(board, firmware),
            [
                Fault("two column cables crossed", "is read as", lambda: switches(crossed("J5", "J6"), firmware)),
                Fault("a diode turned round", "0 BAT54", lambda: switches(backwards, firmware)),
                Fault("the latch on another GPIO", "pin 12", lambda: switches(board, replace(firmware, row_latch=7))),
            ],
        ),
        Check(
            "LEDs",
            lambda: leds(board, firmware),
            [Fault("two row cables crossed", "the LED of a1", lambda: leds(crossed("J2", "J3"), firmware))],
        ),
        Check("cables", lambda: lengths(board), [Fault("100 mm cables", "too short", lambda: lengths(short))]),
    ]
