"""What a board house needs: Gerbers, drill files, and JLCPCB's placement file and bill of materials."""

import shutil
from collections import defaultdict
from pathlib import Path

import pcbnew

from .board import to_kicad
from .catalogue import Item
from .circuit import Circuit
from .tools import run, write_csv

LAYERS = ("F_Cu", "B_Cu", "F_Mask", "B_Mask", "F_Paste", "F_SilkS", "B_SilkS", "Edge_Cuts")


def fitted(circuit: Circuit) -> dict[Item, list[str]]:
    refs = defaultdict(list)
    for part in circuit.parts:
        if part.fitted:
            refs[part.item].append(part.ref)
    return refs


def write(circuit: Circuit, board_file: Path, out: Path, scratch: Path) -> None:
    board = pcbnew.LoadBoard(str(board_file))
    plotter = pcbnew.PLOT_CONTROLLER(board)
    options = plotter.GetPlotOptions()
    options.SetOutputDirectory(str(scratch))
    options.SetPlotFrameRef(False)
    options.SetUseAuxOrigin(True)
    options.SetUseGerberX2format(False)
    options.SetIncludeGerberNetlistInfo(False)
    options.SetUseGerberProtelExtensions(True)
    options.SetSubtractMaskFromSilk(True)
    for layer in LAYERS:
        plotter.SetLayer(getattr(pcbnew, layer))
        plotter.OpenPlotfile(layer, pcbnew.PLOT_FORMAT_GERBER, layer)
        plotter.PlotLayer()
    plotter.ClosePlot()
    drill = pcbnew.EXCELLON_WRITER(board)
    drill.SetFormat(True)
    drill.SetOptions(False, False, to_kicad((0, 0)), False)
    drill.CreateDrillandMapFilesSet(str(scratch), True, False)
    shutil.make_archive(str(out / f"{circuit.name}-gerbers"), "zip", scratch)
    _write_assembly(circuit, out)


def _footprint(item: Item) -> str:
    return item.footprint.split(":")[1]


def _write_assembly(circuit: Circuit, out: Path) -> None:
    placements = []
    for part in (part for part in circuit.parts if part.fitted and part.item.lcsc):
        x, y, angle = part.placed
        placements.append((part.ref, f"{x:.3f}mm", f"{y:.3f}mm", "Top", (angle + part.item.turn) % 360))
    write_csv(out / f"{circuit.name}-placement.csv", ("Designator", "Mid X", "Mid Y", "Layer", "Rotation"), placements)
    header = ("Comment", "Designator", "Footprint", "Quantity", "Manufacturer", "Manufacturer Part Number")
    rows = {
        item: (item.value, ",".join(refs), _footprint(item), len(refs), item.maker, item.number)
        for item, refs in fitted(circuit).items()
    }
    factory = [(*row, item.lcsc, item.unconfirmed) for item, row in rows.items() if item.lcsc]
    write_csv(out / f"{circuit.name}-bom.csv", (*header, "LCSC Part #", "Still to check"), factory)
    write_csv(
        out / f"{circuit.name}-by-hand.csv",
        (*header, "Still to check"),
        [(*row, item.unconfirmed) for item, row in rows.items() if not item.lcsc],
    )


def render(gerbers: Path, picture: Path, side: str, dots_per_inch: int) -> None:
    """Draws one side from the very files that the board house gets."""
    colours = {"*-NPTH.drl": "#000000", "*-PTH.drl": "#000000", f"*-{side}_Mask.*": "#d8b860"}
    colours |= {f"*-{side}_SilkS.*": "#ffffff", f"*-{side}_Cu.*": "#2f7d46", "*-Edge_Cuts.*": "#ffffff"}
    files = [next(gerbers.glob(pattern)) for pattern in colours]
    inks = [f"--foreground={colour}ff" for colour in colours.values()]
    run("gerbv", "-x", "png", "-a", "-B1", f"-D{dots_per_inch}", "-b#12391f", "-o", picture, *inks, *files)
