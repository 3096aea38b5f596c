"""KiCad's own rule checks, and the agreement of each board with its schematic and its drill files."""

import re
import shutil
import zipfile
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path

import pcbnew

from design.board import KiCad, add_copper
from design.copper import BACK, Track, Via
from design.tools import EDITORS, eeschema

from .harness import Check, Fault, Flaw, require
from .reading import Layout, Netlist, read_schematic


def erc(reports: list[Future[bytes]]) -> str:
    for report in (report.result().decode() for report in reports):
        require("ERC messages: 0 " in report, report)
    return f"no errors or warnings in {len(reports)} schematics"


def drc(path: Path, scratch: Path, tamper: Callable[[KiCad], None] | None = None) -> str:
    board, report = pcbnew.LoadBoard(str(path)), scratch / "drc.txt"
    if tamper:
        tamper(board)
    board.BuildConnectivity()
    report.unlink(missing_ok=True)
    pcbnew.WriteDRCReport(board, str(report), pcbnew.EDA_UNITS_MILLIMETRES, True)
    text = report.read_text()
    require(re.findall(r"\*\* Found (\d+)", text) == ["0"] * 3, text)
    return "no errors, warnings or open nets"


def same_nets(drawn: Future[Netlist], board: Netlist) -> str:
    schematic = drawn.result()
    differences = (schematic.nets.items() ^ board.nets.items()) | (schematic.values.items() ^ board.values.items())
    require(not differences, f"board and schematic differ at {sorted(map(str, differences))[:6]}")
    return f"{len(board.values)} parts, {len(set(board.nets.values()))} nets"


def drilled(archive: Path, layout: Layout) -> str:
    with zipfile.ZipFile(archive) as files:
        texts = {name: files.read(name).decode() for name in files.namelist()}
    for ending in (".gtl", ".gbl", ".gts", ".gbs", ".gto", ".gbo", ".gtp", ".gm1"):
        require(any(name.endswith(ending) and "M02*" in text for name, text in texts.items()), f"no {ending} layer")
    drills = "".join(text for name, text in texts.items() if name.endswith(".drl"))
    hits = [complex(float(x), float(y)) for x, y in re.findall(r"^X([-\d.]+)Y([-\d.]+)", drills, re.MULTILINE)]
    holes = [at for _, at, through in layout.pads if through] + [v.at for v in layout.copper if isinstance(v, Via)]
    for hole in holes:
        if not any(abs(hit - complex(*hole)) < 0.01 for hit in hits):
            raise Flaw(f"the hole at {hole} is not drilled")
    return f"8 layers, {len(holes)} holes"


def _with_a_cut_wire(path: Path, scratch: Path) -> Path:
    copy = Path(shutil.copytree(path.parent, scratch / "cut-wire")) / path.name
    copy.write_text(re.sub(r"^\(wire .*\n", "", path.read_text(), count=1, flags=re.MULTILINE))
    return copy


def _short(layout: Layout, board: KiCad) -> None:
    track = Track("GND", BACK, layout.pad(("J2", 5)), layout.pad(("J2", 6)), 0.3)
    add_copper(board, track, board.FindNet("GND"))


def _crowd_the_edge(board: KiCad) -> None:
    """KiCad's default rules allow this, so catching it shows that ours are in force."""
    add_copper(board, Track("GND", BACK, (0.7, 30), (0.7, 35), 0.3), board.FindNet("GND"))


def _strand_a_resistor(board: KiCad) -> None:
    board.FindFootprintByReference("R19").Move(pcbnew.wxPointMM(0, 20))


def _without(archive: Path, ending: str, copy: Path) -> Path:
    with zipfile.ZipFile(archive) as whole, zipfile.ZipFile(copy, "w") as short:
        for name in whole.namelist():
            if not name.endswith(ending):
                short.writestr(name, whole.read(name))
    return copy


def checks(out: Path, layouts: dict[str, Layout], scratch: Path) -> list[Check]:
    sheets = {name: out / "kicad" / name / f"{name}.kicad_sch" for name in (*layouts, "pi")}
    paths = (*sheets.values(), _with_a_cut_wire(sheets["pi"], scratch))
    *reports, cut = (EDITORS.submit(eeschema, ["run_erc"], path, ".erc") for path in paths)
    found = [Check("ERC", partial(erc, reports), [Fault("a cut wire", "pin_not_connected", partial(erc, [cut]))])]
    for name, layout in layouts.items():
        board, archive = sheets[name].with_suffix(".kicad_pcb"), out / "boards" / f"{name}-gerbers.zip"
        drawn = EDITORS.submit(read_schematic, sheets[name])
        rule_faults = [Fault("a short", "[clearance]", partial(drc, board, scratch, partial(_short, layout)))]
        edge = partial(drc, board, scratch, _crowd_the_edge)
        rule_faults.append(Fault("copper at the edge", "[copper_edge_clearance]", edge))
        if name == "controller":
            rule_faults.append(Fault("an open net", "[unconnected", partial(drc, board, scratch, _strand_a_resistor)))
        swap = partial(same_nets, drawn, layout.netlist.swapped(("J2", 6), ("J2", 7)))
        undrilled = partial(drilled, _without(archive, "-NPTH.drl", scratch / f"{name}.zip"), layout)
        found += [
            Check(f"{name} DRC", partial(drc, board, scratch), rule_faults),
            Check(
                f"{name} netlist", partial(same_nets, drawn, layout.netlist), [Fault("swapped pads", "differ", swap)]
            ),
            Check(
                f"{name} Gerbers",
                partial(drilled, archive, layout),
                [Fault("a missing drill file", "not drilled", undrilled)],
            ),
        ]
    return found
