"""The trial's rig, as its picture names each pin, gives the firmware the squares that the bring-up expects."""

from design import trial
from design.parameters import Firmware, site_name

from .harness import Check, Fault, require
from .matrix import INPUTS_H_TO_A, OUTPUTS_A_TO_H, PICO_3V3, PICO_GROUND, PICO_PIN_OF_GPIO

Pins = dict[int, str]


def wired(pico: Pins, driver: Pins, reader: Pins, firmware: Firmware) -> str:
    def gpio(number: int) -> str:
        return pico.get(PICO_PIN_OF_GPIO[number], "nothing")

    high, low, clock = pico[PICO_3V3], pico[PICO_GROUND], gpio(firmware.shift_clock)
    shared = {16: high, 8: low}
    needs = (
        (driver, shared | {14: gpio(firmware.row_data), 11: clock, 12: gpio(firmware.row_latch), 10: high, 13: low}),
        (reader, shared | {9: gpio(firmware.column_data), 2: clock, 1: gpio(firmware.column_load), 15: low}),
    )
    for chip, pins in needs:
        for pin, net in pins.items():
            require(chip.get(pin) == net, f"pin {pin} is not on {net}")
    require(all(pin in reader for pin in (*INPUTS_H_TO_A, 10)), "an input floats")
    first = [reader[pin] for pin in INPUTS_H_TO_A]
    columns = (first + (first if reader[10] == reader[9] else [reader[10]] * 8))[::-1]
    for file, rank in firmware.trial_sites:
        name = site_name(file, rank)
        row = next((bit for bit, pin in enumerate(OUTPUTS_A_TO_H) if driver.get(pin) == f"rank {name[1:]}"), 15)
        ranks = [n for n, word in enumerate(firmware.row_words) if not word >> row & 1]
        files = sum(firmware.files_by_low_bit[bit] for bit, net in enumerate(columns) if net == f"file {name[0]}")
        require((ranks, files) == ([rank], 1 << file | 1 << file + firmware.trial_echo_files), f"{name} is misread")
    for index, (file, rank) in enumerate(firmware.trial_sites[: len(trial.FILES)]):
        chain, place = firmware.leds[rank][file]
        require((gpio(firmware.led_pins[chain]), place) == ("LED data", index), "an LED is not its square's")
    return f"{len(firmware.trial_sites)} reeds and {len(trial.FILES)} LEDs are where the bring-up expects"


def checks(firmware: Firmware) -> list[Check]:
    pico, driver, reader = trial.PICO, trial.ROW_DRIVER, trial.COLUMN_READER
    faults = [
        Fault("no echo", "a6 is misread", lambda: wired(pico, driver, reader | {10: "3.3 V"}, firmware)),
        Fault("crossed ranks", "misread", lambda: wired(pico, driver | {5: "rank 7", 6: "rank 6"}, reader, firmware)),
        Fault(
            "LEDs on another chain", "an LED", lambda: wired(pico | {15: "", 14: "LED data"}, driver, reader, firmware)
        ),
    ]
    return [Check("trial rig", lambda: wired(pico, driver, reader, firmware), faults)]
