"""The firmware's current limits against the fuses, and the fuses against the tracks and connectors."""

import math
from dataclasses import replace

import numpy as np
from scipy.sparse.csgraph import dijkstra
from shapely import LineString, Point, STRtree

from design import catalogue
from design.cables import CONTROLLER, Cable
from design.copper import BOTH, FRONT, Track, Via
from design.parameters import TILES, Firmware

from .harness import Check, Fault, require
from .reading import Layout, Pin

FUSE_DERATING = 0.75
COPPER_MM, PLATING_MM, OHM_MM = 0.035, 0.020, 1.72e-5
RIBBON_OHMS_PER_MM, CONTACT_OHMS = 0.22e-3, 0.02
SUPPLY_VOLTS, LED_LEAST_VOLTS = 4.75, 3.7
FUSES = {fuse.value: fuse for fuse in (catalogue.MAIN_FUSE, catalogue.CHAIN_FUSE)}
PICO_VSYS, PICO_VBUS = ("A1", 39), ("A1", 40)


def _width_for(amps: float) -> float:
    """IPC-2221, for an outer layer that warms by 10 degrees."""
    square_mils: float = (amps / (0.048 * 10**0.44)) ** (1 / 0.725)
    return square_mils * 0.0254**2 / COPPER_MM


def _path_ohms(layout: Layout, start: Pin, end: Pin, amps: float) -> float:
    """The best single path of tracks wide enough for the current. Pours are ignored, so this errs high."""
    net = layout.netlist.nets[start]
    pads = [pad for pad in layout.pads if layout.netlist.nets.get(pad[0]) == net]
    pieces = [(Point(at).buffer(0.3), set(BOTH) if through else {FRONT}, 1e-6) for _, at, through in pads]
    for piece in (piece for piece in layout.copper if piece.net == net):
        if isinstance(piece, Via):
            if math.pi * piece.diameter / 2 * PLATING_MM / COPPER_MM >= _width_for(amps):
                pieces.append((Point(piece.at).buffer(piece.diameter / 2), set(BOTH), 1e-3))
        elif piece.width >= _width_for(amps):
            line = LineString([piece.start, piece.end])
            pieces.append((line.buffer(piece.width / 2), {piece.layer}, OHM_MM * line.length / piece.width / COPPER_MM))
    shapes, graph = [shape for shape, _, _ in pieces], np.zeros((len(pieces), len(pieces)))
    for one, other in STRtree(shapes).query(shapes, predicate="intersects").T:
        if pieces[one][1] & pieces[other][1]:
            graph[one, other] = pieces[other][2]
    pins = [pin for pin, _, _ in pads]
    require(end in pins, f"{start} and {end} are on different nets")
    ohms = float(dijkstra(graph, indices=[pins.index(start)])[0, pins.index(end)])
    require(math.isfinite(ohms), f"no track from {start} to {end} is wide enough for {amps} A")
    return ohms


def protection(controller: Layout) -> str:
    nets = controller.netlist.nets
    require(PICO_VSYS not in nets and PICO_VBUS not in nets, "the LED supply can feed USB")
    require([pin for pin, net in nets.items() if net == nets["J1", 1] and pin[0] != "J1"] == [("F1", 1)], "unfused")
    # With its drain to the supply, the MOSFET's own diode blocks a reversed plug.
    require(nets["Q1", 3] == nets["F1", 2] and nets["Q1", 2] == nets["C6", 1], "a reversed plug is not blocked")
    require(nets["Q1", 1] == nets["R22", 1] and nets["R22", 2] == nets["J1", 2], "the MOSFET never turns on")
    return "fused, blocked when reversed, and apart from USB"


def currents(tile: Layout, controller: Layout, cables: list[Cable], firmware: Firmware) -> str:
    total, chain = firmware.total_milliamps / 1000, firmware.chain_milliamps / 1000
    main = FUSES[controller.netlist.values["F1"]]
    require(total <= FUSE_DERATING * main.amps, f"{total} A would wear out the main fuse")
    require(main.amps <= min(catalogue.JACK.amps, catalogue.MOSFET.amps), "the main fuse outlasts the jack or MOSFET")
    inlet = _path_ohms(controller, ("J1", 1), ("F1", 1), main.amps) + main.ohms + catalogue.MOSFET.ohms
    inlet += _path_ohms(controller, ("F1", 2), ("Q1", 3), main.amps)
    onward = {cable.start: cable for cable in cables}
    volts = []
    for n in range(2, 2 + TILES):
        header, fuse = f"J{n}", FUSES[controller.netlist.values[f"F{n}"]]
        require(chain <= FUSE_DERATING * fuse.amps, f"{chain} A would wear out fuse F{n}")
        shared = inlet + _path_ohms(controller, ("Q1", 2), (f"F{n}", 1), main.amps)
        own = fuse.ohms
        # Pins 1 and 2 carry the current out, and 3 and 5 carry it back.
        require(fuse.amps <= 2 * catalogue.ROW_HEADER.amps, f"fuse F{n} outlasts its cable")
        shared += max(_path_ohms(controller, ("J1", 2), (header, pin), main.amps) for pin in (3, 5))
        own += max(_path_ohms(controller, (f"F{n}", 2), (header, pin), fuse.amps) for pin in (1, 2))
        across = sum(max(_path_ohms(tile, ("J1", p), ("J2", p), fuse.amps) for p in pins) for pins in ((1, 2), (3, 5)))
        cable = onward.get((CONTROLLER, header))
        while cable:
            own += cable.millimetres * RIBBON_OHMS_PER_MM + 2 * CONTACT_OHMS + across
            cable = onward.get((cable.end[0], "J2"))
        volts.append(SUPPLY_VOLTS - total * shared - chain * own)
    require(min(volts) >= LED_LEAST_VOLTS, f"the farthest LED gets only {min(volts):.2f} V")
    return f"{total} A and {chain} A a chain fit; the farthest tile keeps {min(volts):.2f} V (limit {LED_LEAST_VOLTS})"


def checks(tile: Layout, controller: Layout, cables: list[Cable], firmware: Firmware) -> list[Check]:
    netlist = controller.netlist
    fed = replace(controller, netlist=replace(netlist, nets=netlist.nets | {PICO_VBUS: "+5V"}))
    turned = replace(controller, netlist=netlist.swapped(("Q1", 2), ("Q1", 3)))
    overfused = replace(controller, netlist=replace(netlist, values=netlist.values | {"F2": netlist.values["F1"]}))
    thin = replace(tile, copper=[replace(c, width=0.3) if isinstance(c, Track) else c for c in tile.copper])
    greedy = replace(firmware, total_milliamps=3000)
    long = [replace(cable, millimetres=2000) for cable in cables]
    return [
        Check(
            "supply",
            lambda: protection(controller),
            [
                Fault("5 V on VBUS", "feed USB", lambda: protection(fed)),
                Fault("the MOSFET turned round", "not blocked", lambda: protection(turned)),
            ],
        ),
        Check(
            "currents",
            lambda: currents(tile, controller, cables, firmware),
            [
                Fault("a 3 A limit", "main fuse", lambda: currents(tile, controller, cables, greedy)),
                Fault("a 3 A chain fuse", "its cable", lambda: currents(tile, overfused, cables, firmware)),
                Fault("0.3 mm supply tracks", "wide enough", lambda: currents(thin, controller, cables, firmware)),
                Fault("2 m cables", "gets only", lambda: currents(tile, controller, long, firmware)),
            ],
        ),
    ]
