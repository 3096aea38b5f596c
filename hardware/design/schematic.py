"""Draws a circuit as a KiCad 6 schematic.

A pin is wired to a nearby wire or facing pin of its net. Otherwise it gets a supply symbol or a label.
"""

import math
import uuid
from dataclasses import dataclass
from pathlib import Path

from . import symbols
from .circuit import SUPPLIES, Circuit, Part, Spot
from .parameters import Point
from .symbols import STEP
from .tools import eeschema

REACH = 13


@dataclass(frozen=True)
class _End:
    net: str | None
    at: Point
    outward: tuple[int, int]
    supply_stub: int = 1

    def ahead(self, steps: float) -> Point:
        return self.at[0] + self.outward[0] * steps, self.at[1] + self.outward[1] * steps

    def steps_to(self, point: Point) -> float:
        return (point[0] - self.at[0]) * self.outward[0] + (point[1] - self.at[1]) * self.outward[1]

    def faces(self, other: "_End") -> bool:
        steps = self.steps_to(other.at)
        return other.net == self.net and 0 < steps <= REACH and math.dist(self.ahead(steps), other.at) < 1e-6


def symbol_id(ref: str, unit: int = 1) -> uuid.UUID:
    """Stable, so that a footprint stays linked to its symbol."""
    return uuid.uuid5(uuid.NAMESPACE_OID, f"rlyeh/{ref}/{unit}")


def _xy(point: Point) -> str:
    return f"{point[0] * STEP:.3f} {point[1] * STEP:.3f}"


def _font(size: float = 1.27, extra: str = "") -> str:
    return f"(effects (font (size {size} {size})) {extra})"


def _ends(part: Part, unit: int) -> list[_End]:
    x, y, angle = part.drawn[unit - 1]
    ends = []
    for pin in (pin for pin in symbols.pins(part.item.symbol) if pin.unit == unit):
        at = complex(pin.x, pin.y) * 1j ** (angle // 90)
        outward = -(1j ** ((angle + pin.angle) // 90))
        position = (round(x + at.real, 3), round(y - at.imag, 3))
        # Among many pins, a supply symbol stands out beyond its neighbours' labels.
        stub = 6 if round(outward.real) and len(symbols.pins(part.item.symbol)) > 4 else 1
        ends.append(_End(part.nets.get(pin.number), position, (round(outward.real), -round(outward.imag)), stub))
    return ends


class _Sheet:
    def __init__(self, circuit: Circuit) -> None:
        self.circuit = circuit
        self.items: list[str] = []
        self.instances: list[str] = []
        self.used: set[str] = set()
        self.taps = {wire: {wire.start, wire.end} for wire in circuit.wires}

    def add(self, item: str) -> None:
        self.items.append(f"({item} (uuid {symbol_id('item', len(self.items))}))")

    def wire(self, start: Point, end: Point) -> None:
        self.add(f"wire (pts (xy {_xy(start)}) (xy {_xy(end)}))")

    def label(self, net: str, at: Point, leftward: bool = False) -> None:
        justify = f"(justify {'right' if leftward else 'left'} bottom)"
        self.add(f'label "{net}" (at {_xy(at)} {180 * leftward}) {_font(extra=justify)}')

    def symbol(self, symbol: str, unit: int, spot: Spot, fields: list[tuple[str, Point | None]], justify: str) -> None:
        self.used.add(symbol)
        ref, value, footprint = (words for words, _ in fields)
        x, y, angle = spot
        # KiCad turns a field with its symbol, and mirrors its justification when that would be upside down.
        if justify and angle in (90, 180):
            justify = "right"
        properties = " ".join(
            f'(property "{key}" "{words}" (id {n}) (at {_xy(at or (x, y))} {angle % 180}) '
            f"{_font(extra='hide' if at is None else justify and f'(justify {justify})')})"
            for n, (key, (words, at)) in enumerate(zip(("Reference", "Value", "Footprint"), fields, strict=True))
        )
        identity = symbol_id(ref, unit)
        self.items.append(
            f'(symbol (lib_id "rlyeh:{symbol.split(":")[1]}") (at {_xy((x, y))} {angle}) (unit {unit}) '
            f"(in_bom yes) (on_board yes) (uuid {identity}) {properties})"
        )
        self.instances.append(
            f'(path "/{identity}" (reference "{ref}") (unit {unit}) (value "{value}") (footprint "{footprint}"))'
        )

    def supply(self, name: str, end: _End) -> None:
        angle = {(0, -1): 0, (-1, 0): 90, (0, 1): 180, (1, 0): 270}[end.outward]
        spot = (*end.at, (angle + 180 * (name == "GND")) % 360)
        words_at = end.ahead(2.2 if end.outward[0] else 1.6)
        fields = [(f"#PWR{len(self.instances) + 1}", None), (name, words_at), ("", None)]
        self.symbol(f"power:{name}", 1, spot, fields, "")

    def part(self, part: Part, unit: int) -> list[_End]:
        ends = _ends(part, unit)
        x, y, _ = spot = part.drawn[unit - 1]
        top = min([y - 0.6, *(end.at[1] for end in ends)])
        if ends and all(end.outward[0] == 0 for end in ends):
            at, justify = (x + (1.2 if len(ends) == 2 and unit == 1 else 2.5), y - 0.4), "left"
        elif any(end.outward == (0, -1) for end in ends):
            at, justify = (x + 1.8, top - 0.6), "left"
        else:
            at, justify = (x, top - (2.6 if len(ends) > 2 or part.item.symbol.startswith("rlyeh") else 2.2)), ""
        footprint = part.item.footprint
        fields = [(part.ref, at), (part.item.value, (at[0], at[1] + 0.8)), (footprint, None)]
        self.symbol(part.item.symbol, unit, spot, fields, justify)
        return ends

    def tap(self, end: _End) -> bool:
        for wire, taps in self.taps.items():
            steps = end.steps_to(wire.end if end.at == wire.end else wire.start)
            hit = end.ahead(steps)
            on_wire = math.isclose(
                math.dist(wire.start, hit) + math.dist(hit, wire.end), math.dist(wire.start, wire.end)
            )
            if wire.net == end.net and 0 <= steps <= REACH and on_wire:
                if steps:
                    self.wire(end.at, hit)
                taps.add(hit)
                return True
        return False

    def connect(self, end: _End, ends: list[_End]) -> None:
        if end.net is None:
            self.add(f"no_connect (at {_xy(end.at)})")
        elif end.net in SUPPLIES:
            self.wire(end.at, end.ahead(end.supply_stub))
            self.supply(end.net, _End(end.net, end.ahead(end.supply_stub), end.outward))
        elif not self.tap(end):
            partner = next((other for other in ends if end.faces(other) and other.faces(end)), None)
            if partner is None:
                self.wire(end.at, end.ahead(1))
                self.label(end.net, end.ahead(1), end.outward[0] < 0)
            elif end.at < partner.at:
                self.wire(end.at, partner.at)
                self.label(end.net, end.ahead(1))

    def draw(self) -> None:
        ends = [end for part in self.circuit.parts for n in range(len(part.drawn)) for end in self.part(part, n + 1)]
        for end in ends:
            self.connect(end, ends)
        for wire, taps in self.taps.items():
            stops = sorted(taps)
            for start, stop in zip(stops, stops[1:], strict=False):
                self.wire(start, stop)
            for stop in stops[1:-1]:
                self.add(f"junction (at {_xy(stop)}) (diameter 0) (color 0 0 0 0)")
            self.label(wire.net, wire.start)
        for net, (x, y) in self.circuit.flags.items():
            self.supply("PWR_FLAG", _End(net, (x, y), (0, -1)))
            self.wire((x, y), (x + 3, y))
            self.supply(net, _End(net, (x + 3, y), (1, 0)))
        for note in self.circuit.notes:
            self.add(f'text "{note.words}" (at {_xy(note.at)} 0) {_font(note.size, "(justify left bottom)")}')


def write(circuit: Circuit, folder: Path) -> None:
    """Writes the schematic, with a library of its symbols so that it opens the same anywhere."""
    sheet = _Sheet(circuit)
    sheet.draw()
    sources = [symbols.source(symbol) for symbol in sorted(sheet.used)]
    lines = [
        f'(kicad_sch (version 20211123) (generator rlyeh) (uuid {symbol_id(circuit.name)}) (paper "{circuit.paper}")',
        f'(title_block (title "{circuit.title}") (rev "1") (comment 1 "Checked by software. Not yet built."))',
        "(lib_symbols",
        *(source.replace('(symbol "', '(symbol "rlyeh:', 1) for source in sources),
        ")",
        *sheet.items,
        '(sheet_instances (path "/" (page "1")))',
        "(symbol_instances",
        *sheet.instances,
        "))\n",
    ]
    (folder / f"{circuit.name}.kicad_sch").write_text("\n".join(lines))
    library = "".join(sources)
    (folder / "rlyeh.kicad_sym").write_text(f"(kicad_symbol_lib (version 20211014) (generator rlyeh)\n{library})\n")
    entry = '(lib (name "rlyeh") (type "KiCad") (uri "${KIPRJMOD}/rlyeh.kicad_sym") (options "") (descr ""))'
    (folder / "sym-lib-table").write_text(f"(sym_lib_table\n  {entry}\n)\n")


def export_pdf(schematic: Path, folder: Path) -> None:
    (folder / f"{schematic.stem}.pdf").write_bytes(eeschema(["export", "-f", "pdf"], schematic, ".pdf"))
