"""Reads the generated KiCad files back, so that the checks see what a maker gets."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

import pcbnew

from design.board import COPPER, from_kicad, pads_middle
from design.copper import Track, Via
from design.parameters import Point
from design.tools import eeschema

Pin = tuple[str, int]


@dataclass(frozen=True)
class Netlist:
    values: dict[str, str]
    nets: dict[Pin, str]
    """Unconnected pins are left out."""

    def swapped(self, one: Pin, other: Pin) -> "Netlist":
        return replace(self, nets=self.nets | {one: self.nets[other], other: self.nets[one]})


@dataclass(frozen=True)
class Layout:
    netlist: Netlist
    centres: dict[str, Point]
    pads: list[tuple[Pin, Point, bool]]
    """Each pad, with its place and whether it goes through the board."""
    copper: list[Track | Via]
    outline: list[Point]
    on_back: frozenset[str]

    def pad(self, pin: Pin) -> Point:
        return next(at for one, at, _ in self.pads if one == pin)

    def holes(self) -> list[Point]:
        return [at for ref, at in self.centres.items() if ref.startswith("H")]

    def named(self, value: str) -> list[str]:
        return sorted(ref for ref, own in self.netlist.values.items() if own.startswith(value))


def read_schematic(path: Path) -> Netlist:
    text = eeschema(["netlist"], path, ".net").decode()
    values = dict(re.findall(r'\(comp \(ref "(\w+)"\)\s*\(value "([^"]*)"\)', text))
    sections = re.split(r'\(net \(code "\d+"\) \(name "([^"]*)"\)', text)[1:]
    nets = {
        (ref, int(pin)): name
        for name, nodes in zip(sections[::2], sections[1::2], strict=True)
        for ref, pin in re.findall(r'\(node \(ref "(\w+)"\) \(pin "(\d+)"\)', nodes)
        if not name.startswith("unconnected-")
    }
    return Netlist(values, nets)


def read_board(path: Path) -> Layout:
    board = pcbnew.LoadBoard(str(path))
    parts = {part.GetReference(): part for part in board.GetFootprints()}
    pads = [((ref, int(pad.GetNumber() or 0)), pad) for ref, part in parts.items() for pad in part.Pads()]
    copper: list[Track | Via] = []
    for item in board.GetTracks():
        net, start, width = item.GetNetname(), from_kicad(item.GetStart()), pcbnew.ToMM(item.GetWidth())
        if item.Type() == pcbnew.PCB_VIA_T:
            copper.append(Via(net, start, width))
        else:
            copper.append(Track(net, COPPER.index(item.GetLayer()), start, from_kicad(item.GetEnd()), width))
    nets = {pin: pad.GetNetname() for pin, pad in pads if pad.GetNetname()}
    return Layout(
        Netlist({ref: part.GetValue() for ref, part in parts.items()}, nets),
        {ref: pads_middle(part) for ref, part in parts.items()},
        [(pin, from_kicad(pad.GetPosition()), pad.GetAttribute() != pcbnew.PAD_ATTRIB_SMD) for pin, pad in pads],
        copper,
        [from_kicad(edge.GetStart()) for edge in board.GetDrawings() if edge.GetLayer() == pcbnew.Edge_Cuts],
        frozenset(ref for ref, part in parts.items() if part.IsFlipped()),
    )
