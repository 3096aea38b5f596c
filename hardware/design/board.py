"""Places and routes a circuit as a KiCad board."""

import json
import math
from pathlib import Path
from typing import Any, TypeAlias

import pcbnew

from . import footprints
from .circuit import Circuit, Part, Text, kicad_net
from .copper import BACK, BOTH, FRONT, Shape, Track, Via
from .parameters import P, Point
from .router import Terminal, route
from .schematic import symbol_id

KiCad: TypeAlias = Any
"""An object of pcbnew, which has no type information."""
ORIGIN = (48, 205)
"""Where a board's south-west corner lies on KiCad's page, whose y runs down."""
COPPER = (pcbnew.F_Cu, pcbnew.B_Cu)
SCREW_HEAD_RADIUS = 3.2
# Looser than the standard two-layer service of the usual board houses.
RULES = {
    "min_clearance": 0.2,
    "min_track_width": 0.2,
    "min_copper_edge_clearance": 0.5,
    "min_hole_clearance": 0.25,
    "min_hole_to_hole": 0.5,
    "min_through_hole_diameter": 0.3,
    "min_via_annular_width": 0.15,
    "min_via_diameter": 0.6,
}


def to_kicad(point: Point) -> KiCad:
    return pcbnew.wxPoint(pcbnew.FromMM(ORIGIN[0] + point[0]), pcbnew.FromMM(ORIGIN[1] - point[1]))


def from_kicad(point: KiCad) -> Point:
    return round(pcbnew.ToMM(point.x) - ORIGIN[0], 4), round(ORIGIN[1] - pcbnew.ToMM(point.y), 4)


def write_project(name: str, folder: Path) -> None:
    project = {
        "board": {"design_settings": {"meta": {"version": 2}, "rules": RULES}},
        "meta": {"filename": f"{name}.kicad_pro", "version": 1},
    }
    (folder / f"{name}.kicad_pro").write_text(json.dumps(project, indent=2) + "\n")


def write(circuit: Circuit, folder: Path) -> None:
    path = folder / f"{circuit.name}.kicad_pcb"
    footprints.write_library(folder)
    board = pcbnew.BOARD()
    board.GetDesignSettings().SetAuxOrigin(to_kicad((0, 0)))
    board.GetDesignSettings().SetBoardThickness(pcbnew.FromMM(P["pcb_thickness"]))
    nets = {}
    for net in sorted({net for part in circuit.parts for net in part.nets.values()}):
        nets[net] = pcbnew.NETINFO_ITEM(board, kicad_net(net))
        board.Add(nets[net])
    terminals = [terminal for part in circuit.parts for terminal in _place(board, part, nets, folder)]
    for piece in route(circuit, terminals):
        add_copper(board, piece, nets[piece.net])
    _add_outline_and_pours(board, circuit, nets)
    for text in circuit.silk:
        _add_silk(board, text)
    pcbnew.SaveBoard(str(path), board, aSkipSettings=True)
    # Pours obey only the rules that the board is loaded with. Saving settings would replace those with defaults.
    write_project(circuit.name, folder)
    board = pcbnew.LoadBoard(str(path))
    board.BuildConnectivity()
    pcbnew.ZONE_FILLER(board).Fill(board.Zones())
    pcbnew.SaveBoard(str(path), board, aSkipSettings=True)


def pads_middle(footprint: KiCad) -> Point:
    xs, ys = zip(*(from_kicad(pad.GetPosition()) for pad in footprint.Pads()), strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


def _place(board: KiCad, part: Part, nets: dict[str, KiCad], folder: Path) -> list[Terminal]:
    library, name = part.item.footprint.split(":")
    footprint = pcbnew.FootprintLoad(str(footprints.library_path(library, folder)), name)
    board.Add(footprint)
    footprint.SetFPID(pcbnew.LIB_ID(library, name))
    footprint.SetPath(pcbnew.KIID_PATH(f"/{symbol_id(part.ref)}"))
    footprint.SetReference(part.ref)
    footprint.SetValue(part.item.value)
    x, y, angle = part.placed
    footprint.SetPosition(to_kicad((x, y)))
    if part.back:
        footprint.Flip(footprint.GetPosition(), False)
    footprint.SetOrientationDegrees(angle)
    middle = pads_middle(footprint)
    footprint.SetPosition(to_kicad((2 * x - middle[0], 2 * y - middle[1])))
    _tidy_reference(footprint, part)
    terminals = []
    for pad in footprint.Pads():
        net = part.nets.get(int(pad.GetNumber() or 0), "")
        if net:
            pad.SetNet(nets[net])
        terminals.append(Terminal(part.ref, _pad_shape(pad, net)))
    return terminals


def _tidy_reference(footprint: KiCad, part: Part) -> None:
    """Moves the labels that the library would put on a neighbour or off the board."""
    label, (x, y, angle) = footprint.Reference(), part.placed
    if part.ref.startswith("H"):
        label.SetVisible(False)
    elif part.ref.startswith("C") and part.item.symbol == "Device:C":
        label.SetPosition(to_kicad((x - 3.8, y)))
    elif part.ref.startswith("U"):
        label.SetPosition(to_kicad((x, y + (6 if angle else -6))))
    elif part.ref.startswith("LED"):
        label.SetPosition(to_kicad((x - 1, y + 3.8)))
        # The library's "1" would draw the LED's notch to the wrong corner.
        for item in footprint.GraphicalItems():
            if isinstance(item, pcbnew.FP_TEXT) and item.GetText() == "1":
                item.SetVisible(False)
    elif part.ref.startswith("R") and angle:
        label.SetPosition(to_kicad((x, y + 3.4)))


def _pad_shape(pad: KiCad, net: str) -> Shape:
    centre, half = from_kicad(pad.GetPosition()), (pcbnew.ToMM(pad.GetSize().x) / 2, pcbnew.ToMM(pad.GetSize().y) / 2)
    layers = (FRONT,) if pad.GetAttribute() == pcbnew.PAD_ATTRIB_SMD else BOTH
    if pad.GetAttribute() == pcbnew.PAD_ATTRIB_NPTH:
        return Shape(net, layers, centre, (0, 0), 0, SCREW_HEAD_RADIUS)
    if pad.GetShape() == pcbnew.PAD_SHAPE_CIRCLE:
        return Shape(net, layers, centre, (0, 0), 0, half[0])
    return Shape(net, layers, centre, half, math.radians(pad.GetOrientationDegrees()), 0)


def add_copper(board: KiCad, piece: Track | Via, net: KiCad) -> None:
    if isinstance(piece, Via):
        item = pcbnew.PCB_VIA(board)
        item.SetPosition(to_kicad(piece.at))
        item.SetWidth(pcbnew.FromMM(piece.diameter))
        item.SetDrill(pcbnew.FromMM(piece.diameter / 2))
    else:
        item = pcbnew.PCB_TRACK(board)
        item.SetStart(to_kicad(piece.start))
        item.SetEnd(to_kicad(piece.end))
        item.SetWidth(pcbnew.FromMM(piece.width))
        item.SetLayer(COPPER[piece.layer])
    item.SetNet(net)
    board.Add(item)


def _add_outline_and_pours(board: KiCad, circuit: Circuit, nets: dict[str, KiCad]) -> None:
    trim = P["pcb_trim"]
    east, north = circuit.size[0] - trim, circuit.size[1] - trim
    corners = [to_kicad(corner) for corner in ((trim, trim), (east, trim), (east, north), (trim, north))]
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        edge = pcbnew.PCB_SHAPE(board)
        edge.SetShape(pcbnew.SHAPE_T_SEGMENT)
        edge.SetStart(start)
        edge.SetEnd(end)
        edge.SetLayer(pcbnew.Edge_Cuts)
        edge.SetWidth(pcbnew.FromMM(0.1))
        board.Add(edge)
    for layer in (FRONT, BACK):
        zone = pcbnew.ZONE(board)
        zone.SetLayer(COPPER[layer])
        zone.SetNet(nets[circuit.pours[layer]])
        zone.SetLocalClearance(pcbnew.FromMM(0.6))
        zone.Outline().NewOutline()
        for corner in corners:
            zone.Outline().Append(corner.x, corner.y)
        board.Add(zone)


def _add_silk(board: KiCad, text: Text) -> None:
    item = pcbnew.PCB_TEXT(board)
    item.SetText(text.words)
    item.SetPosition(to_kicad(text.at))
    item.SetTextSize(pcbnew.wxSizeMM(text.size, text.size))
    item.SetTextThickness(pcbnew.FromMM(text.size * 0.15))
    item.SetLayer(pcbnew.B_SilkS if text.back else pcbnew.F_SilkS)
    item.SetMirrored(text.back)
    board.Add(item)
