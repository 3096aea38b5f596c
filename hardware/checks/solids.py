"""Measures the exported STL and DXF files against the boards."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeAlias

import ezdxf
import numpy as np
import shapely
import trimesh

from design import mechanics
from design.cables import CONTROLLER, ORIGINS
from design.parameters import SITES, TILE_SIZE, TILES, Firmware, P, Point, site_point

from .assembly import Assembly
from .harness import Check, Fault, require

Mesh: TypeAlias = Any
Region: TypeAlias = Any
"""Objects of trimesh and shapely, whose types are not checked."""
PLUGGED_HEADER_HEIGHT, SCREW_HEAD_HEIGHT, POST_RADIUS = 18, 2.4, 3.5
BUTTON_BODY_WIDTH, BUTTON_BODY_HEIGHT = 6, 4
# Each plug's width, and the height of its axis above the controller.
JACK_PLUG, USB_PLUG = (11, 6.5), (11, 5)
JACK_AXIS_PIN = ("J1", 1)


def _region(segments: Iterable[Iterable[Point]]) -> Region:
    return shapely.build_area(shapely.MultiLineString([np.round(list(segment), 3) for segment in segments]))


def _cut(path: Path) -> Region:
    return _region([(*line.dxf.start,)[:2], (*line.dxf.end,)[:2]] for line in ezdxf.readfile(path).query("LINE"))


def _slice(mesh: Mesh, height: float) -> Region:
    return _region(trimesh.intersections.mesh_plane(mesh, (0, 0, 1), (0, 0, height))[:, :, :2])


def _holes(region: Region) -> list[Point]:
    return [shapely.Polygon(ring).centroid.coords[0] for part in shapely.get_parts(region) for ring in part.interiors]


def _pocket_depth(piece: Mesh) -> float:
    """The lowest corner near the piece's axis, apart from those on its base, is on the pocket's roof."""
    x, y, z = piece.vertices.T
    return float(z[(np.hypot(x, y) < P["magnet_diameter"]) & (z > 0.01)].min())


@dataclass(frozen=True)
class Solids:
    meshes: dict[str, Mesh]
    floor: Region
    top: Region

    @classmethod
    def read(cls, out: Path) -> "Solids":
        meshes = {part.name: trimesh.load_mesh(out / "print" / f"{part.name}.stl") for part in mechanics.PRINTED}
        return cls(meshes, _cut(out / "cut/floor.dxf"), _cut(out / "cut/top.dxf"))

    def height(self, name: str) -> float:
        return float(self.meshes[name].extents[2])

    def gap(self) -> float:
        """From a reed's axis to a magnet's face, with the magnet at the roof of its pocket."""
        recess = _pocket_depth(self.meshes["pawn"]) - P["magnet_height"]
        cover = P["top_thickness"] + P["surface_thickness"]
        return float(self.height("light-grid") - P["reed_axis_height"] + cover + recess)

    def least_piece_volume(self) -> float:
        return min(float(self.meshes[part.name].volume) for part in mechanics.PRINTED if part.is_piece)

    def swapped(self, name: str, mesh: Mesh) -> "Solids":
        return replace(self, meshes=self.meshes | {name: mesh})


def _require_pocket(name: str, mesh: Mesh) -> None:
    magnet = shapely.Point(0, 0).buffer(P["magnet_diameter"] / 2)
    recess = _pocket_depth(mesh) - P["magnet_height"]
    require(0 <= recess <= 0.3 and 0.05 < _slice(mesh, 1).distance(magnet) < 0.2, f"no magnet fits {name}")


def printable(solids: Solids) -> str:
    for name, mesh in solids.meshes.items():
        require(mesh.is_volume and mesh.body_count == 1, f"{name} is not one watertight solid")
        require(max(mesh.extents) <= P["printer_bed"], f"{name} does not fit the bed")
    for name in mechanics.WITH_POCKETS:
        _require_pocket(name, solids.meshes[name])
    largest = max(max(mesh.extents) for mesh in solids.meshes.values())
    return f"{len(solids.meshes)} watertight parts, the longest {largest:.0f} mm; a magnet fits every piece"


def _require_holes(sheet: Region, name: str, needed: list[Point]) -> None:
    holes = _holes(sheet)
    for at in needed:
        require(any(math.dist(at, hole) < 0.05 for hole in holes), f"the {name} has no hole at {at}")


def holes(solids: Solids, board: Assembly, firmware: Firmware) -> str:
    mounts = board.parts("M3")
    _require_holes(solids.floor, "floor", [board.place(part) for part in mounts])
    buttons = [board.place(part) for part in board.parts("Button") if board.site(part) in firmware.button_sites()]
    _require_holes(solids.top, "top", buttons)
    bodies = shapely.MultiPoint(buttons).buffer(BUTTON_BODY_WIDTH / 2, cap_style="square")
    require(solids.top.distance(bodies) > 0.3, "the top rests on a button")

    field = shapely.box(0, 0, TILES * TILE_SIZE, TILES * TILE_SIZE)
    rim = [hole for hole in _holes(solids.floor) if not field.contains(shapely.Point(hole))]
    _require_holes(solids.top, "top", rim)
    west = sorted((hole for hole in rim if hole[0] < 0), key=lambda hole: hole[1])
    beside = next(hole for hole in west if hole[1] > TILE_SIZE)
    wall = solids.meshes["port-wall"]
    pilots = sorted(_holes(_slice(wall, 1)), key=lambda hole: hole[1])
    shift = np.subtract(beside, pilots[0])
    _require_holes(solids.floor, "floor", [tuple(shift + pilot) for pilot in pilots])

    controller, (east, north) = board.boards[CONTROLLER], ORIGINS[CONTROLLER]
    deck = solids.height("controller-post") + P["pcb_thickness"]
    for y, (width, axis) in ((controller.pad(JACK_AXIS_PIN)[1], JACK_PLUG), (controller.centres["A1"][1], USB_PLUG)):
        plug = shapely.LineString([(-99, north + y - shift[1]), (99, north + y - shift[1])]).buffer(width / 2)
        for height in (deck + axis - width / 2, deck + axis + width / 2):
            require(not _slice(wall, height).intersects(plug), "the wall blocks a plug")
    outline = shapely.MultiPoint(np.add(controller.outline, (east, north))).envelope
    posts = [shapely.Point(board.place(part)) for part in mounts if part[0] != CONTROLLER]
    require(min(map(outline.distance, posts)) > POST_RADIUS, "a tile's post stands on the controller")
    return f"{len(mounts)} mounting holes, {len(buttons)} buttons and both plugs line up"


def stack(solids: Solids, board: Assembly) -> str:
    post, grid = solids.height("tile-post"), solids.height("light-grid")
    for wall in ("wall", "port-wall"):
        level = post + P["pcb_thickness"] + grid
        require(abs(solids.height(wall) - level) < 0.01, f"the {wall} is not level with the light grid")
    controller_top = solids.height("controller-post") + P["pcb_thickness"] + PLUGGED_HEADER_HEIGHT
    require(post - PLUGGED_HEADER_HEIGHT > controller_top, "the tiles' plugs hit the controller's")
    proud = P["button_height"] - grid - P["top_thickness"] - P["surface_thickness"]
    require(grid + P["top_thickness"] > BUTTON_BODY_HEIGHT and proud >= 1, "a button cannot be pressed")
    require(grid > max(SCREW_HEAD_HEIGHT, 2 * P["reed_axis_height"]) + 0.5, "the top rests on a screw or a reed")
    walls = _slice(solids.meshes["light-grid"], grid / 2)
    for pin, at, _ in board.boards["C"].pads:
        require(walls.distance(shapely.Point(at)) > 1.5, f"the light grid stands on {pin}")
    for led in board.parts("WS2812B"):
        away = math.dist(board.place(led), site_point(*board.site(led)))
        require(away - 2 > P["piece_diameter"] / 2, f"a piece hides {led}")
    return f"the top lies flat over {SITES}x{SITES} cells, {solids.gap():.1f} mm from reed to magnet"


def checks(solids: Solids, board: Assembly, firmware: Firmware, out: Path, scratch: Path) -> list[Check]:
    def remade(name: str, source: str, **changes: object) -> Solids:
        mechanics.export(out / "scad" / f"{source}.scad", name, scratch / "fault.stl", **changes)
        return solids.swapped(name, trimesh.load_mesh(scratch / "fault.stl"))

    king = solids.meshes["king"]
    torn = solids.swapped("king", trimesh.Trimesh(king.vertices, king.faces[1:]))
    shifted = replace(solids, floor=shapely.transform(solids.floor, lambda points: points + (0.5, 0)))
    narrow = replace(solids, top=solids.top.buffer(2))
    return [
        Check(
            "printed parts",
            lambda: printable(solids),
            [
                Fault("a missing face", "watertight", lambda: printable(torn)),
                Fault("a 45 mm pitch", "the bed", lambda: printable(remade("light-grid", "case", pitch=45))),
                Fault("a tight pocket", "no magnet", lambda: printable(remade("pawn", "pieces", magnet_play=-0.2))),
            ],
        ),
        Check(
            "case holes",
            lambda: holes(solids, board, firmware),
            [
                Fault("a floor cut 0.5 mm off", "no hole", lambda: holes(shifted, board, firmware)),
                Fault("5.5 mm holes for the buttons", "on a button", lambda: holes(narrow, board, firmware)),
                Fault("a moved port", "blocks", lambda: holes(remade("port-wall", "case", usb_y=55), board, firmware)),
            ],
        ),
        Check(
            "case heights",
            lambda: stack(solids, board),
            [Fault("a taller grid", "not level", lambda: stack(remade("light-grid", "case", grid_height=5), board))],
        ),
    ]
