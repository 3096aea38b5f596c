"""The assembly files are what a board house takes as they are."""

import csv
import re
from dataclasses import dataclass, replace
from pathlib import Path

from .harness import Check, Fault, require
from .reading import Layout

Table = list[dict[str, str]]


@dataclass(frozen=True)
class Order:
    layout: Layout
    bom: Table
    placement: Table
    by_hand: Table

    @classmethod
    def read(cls, layout: Layout, boards: Path, name: str) -> "Order":
        def table(suffix: str) -> Table:
            return list(csv.DictReader((boards / f"{name}-{suffix}.csv").read_text().splitlines()))

        return cls(layout, table("bom"), table("placement"), table("by-hand"))


def _refs(table: Table) -> list[str]:
    return sorted(ref for row in table for ref in row["Designator"].split(","))


def _parts_placed(order: Order) -> int:
    refs, layout = _refs(order.bom), order.layout
    require(refs == _refs(order.placement), "the bill of materials and the placement file list different parts")
    for row in order.bom:
        require(re.fullmatch(r"C\d+", row["LCSC Part #"]), f"{row['Comment']} has no LCSC number")
    through = {ref for (ref, _), _, is_through in layout.pads if is_through}
    require(not through.union(layout.named("Reed")).intersection(refs), "a part to be fitted by hand is in the order")
    left = set(layout.netlist.values) - {*refs, *_refs(order.by_hand), *layout.named("M3"), *layout.named("Button")}
    require(not left, f"nobody fits {', '.join(sorted(left))}")
    for row in order.placement:
        x, y = layout.centres[row["Designator"]]
        off = abs(float(row["Mid X"].removesuffix("mm")) - x) + abs(float(row["Mid Y"].removesuffix("mm")) - y)
        require(off < 0.01, f"{row['Designator']} would be placed off its pads")
    return len(refs)


def complete(*orders: Order) -> str:
    return f"{' and '.join(str(_parts_placed(order)) for order in orders)} parts to place, each with its LCSC number"


def checks(tile: Order, controller: Order) -> list[Check]:
    unnumbered = replace(tile, bom=[row | {"LCSC Part #": ""} for row in tile.bom])
    shifted = replace(tile, placement=[row | {"Mid X": "1mm"} for row in tile.placement])
    faults = [
        Fault("a part with no place", "different parts", lambda: complete(replace(tile, placement=tile.placement[1:]))),
        Fault("no LCSC numbers", "no LCSC", lambda: complete(unnumbered)),
        Fault("forgotten headers", "nobody fits", lambda: complete(replace(controller, by_hand=[]))),
        Fault("shifted parts", "off its pads", lambda: complete(shifted)),
    ]
    return [Check("assembly files", lambda: complete(tile, controller), faults)]
