"""The build guide's pictures of the layers, the cables, the magnets' jig and a reed's leads."""

from pathlib import Path

from .cables import CONTROLLER, ORIGINS, Part, guide_cables
from .circuit import Circuit
from .drawing import BLUE, GLASS, GOLD, GREEN, GREY, INK, PALE_GREEN, RED, WHITE, Drawing
from .footprints import REED_GLASS, REED_LENGTH
from .parameters import PITCH, TILE_SIZE, P, Point

ORANGE, OPAL, WOOD, DARK = "#f3b56b", "#eef1f5", "#dcc39a", "#3a3f3f"


def piece(view: Drawing) -> None:
    """A piece's foot in section, standing on the origin, with its magnet at the roof of the pocket."""
    foot, magnet = P["piece_diameter"] / 2, P["magnet_diameter"] / 2
    side = [(foot, 0), (foot, P["foot_height"]), (foot - 2, P["foot_height"] + 1.6), (7, 8), (5, 13)]
    view.polygon(*side, *((-x, y) for x, y in reversed(side)), fill=ORANGE)
    view.box((-magnet, 0), (magnet, P["magnet_recess"]), WHITE)
    _magnet(view.view((0, P["magnet_recess"])))


def _magnet(view: Drawing) -> None:
    radius, height = P["magnet_diameter"] / 2, P["magnet_height"]
    view.box((-radius, 0), (radius, height / 2), RED)
    view.box((-radius, height / 2), (radius, height), BLUE)


def reed(view: Drawing) -> None:
    """From the side, lying on the origin, with its leads formed for the pads."""
    axis, bend = P["reed_axis_height"], REED_GLASS[0] / 2 + 1.1
    for side in (-1, 1):
        lead = [(0, axis), (bend, axis), (bend + 0.3, 0.15), (REED_LENGTH / 2, 0.15)]
        view.line(*((side * x, y) for x, y in lead), ink=GREY, width=0.4 * abs(view.scale))
    view.view((0, axis)).block(REED_GLASS, GLASS + "b0")


def _layers() -> Drawing:
    page = Drawing(270, 215)
    page.text((135, 208), "One square in section, along its reed", 5)
    view, half = page.view((78, 128), 3.2), PITCH / 2
    grid, top, pcb = P["grid_height"], P["grid_height"] + P["top_thickness"], P["pcb_thickness"]
    surface = top + P["surface_thickness"]
    view.box((-half, -pcb), (half, 0), GREEN)
    for side in (-1, 1):
        view.box((side * half, 0), (side * (half - P["grid_wall"] / 2), grid), DARK)
    view.box((-half, grid), (half, top), OPAL)
    view.box((-half, top), (half, surface), INK)
    reed(view.view((P["reed_offset"], 0)))
    piece(view.view((0, surface)))
    face = surface + P["magnet_recess"]
    view.line((-2, P["reed_axis_height"]), (-2, face), ink=RED, width=0.6)
    view.text((-3, 1.6), f"gap {face - P['reed_axis_height']:.1f} mm", anchor="end", ink=RED)
    labels = [
        ((6, 15), "piece, printed solid"),
        ((3, face + 1.5), f"magnet, {P['magnet_diameter']}x{P['magnet_height']} mm"),
        ((18, surface), f"surface, {P['surface_thickness']} mm"),
        ((half, top - 1), f"top, {P['top_thickness']} mm opal acrylic"),
        ((half, grid / 2), f"light grid, {grid} mm"),
        ((half, -pcb / 2), f"tile, {pcb} mm"),
        ((P["reed_offset"] + 3, 1), f"reed, {P['reed_offset']} mm north-east of the centre"),
    ]
    for n, (target, words) in enumerate(labels):
        view.label(target, (26, 16 - 3.6 * n), words)

    page.text((135, 98), "The west edge of the case in section", 5)
    view, post, wall = page.view((32, 18)), P["tile_post"], P["wall_thickness"]
    deck = post + pcb
    view.box((-wall - 0.5, -P["floor_thickness"]), (150, 0), WOOD)
    view.box((-wall - 0.5, 0), (-0.5, deck + grid), GREY)
    view.box((-wall - 0.5, P["controller_post"] - 1), (-0.5, P["controller_post"] - 1 + P["port_size"][1]), WHITE)
    for x in sorted({x for x, _ in P["tile_holes"] if P["controller_size"][0] < x < 150}):
        view.box((x - 3.5, 0), (x + 3.5, post), ORANGE)
    for x in sorted({x for x, _ in P["controller_holes"]}):
        view.box((x - 3.5, 0), (x + 3.5, P["controller_post"]), ORANGE)
    view.box((0, P["controller_post"]), (P["controller_size"][0], P["controller_post"] + pcb), GREEN)
    view.box((0, post), (150, deck), GREEN)
    for x in range(0, 150, round(PITCH)):
        view.box((x - 0.8 * bool(x), deck), (x + 0.8, deck + grid), DARK)
    view.box((-wall - 0.5, deck + grid), (150, deck + top), OPAL)
    labels = [
        ((150, deck + top - 1), "top, screwed to the walls"),
        ((150, post + 1), "tile, with its headers below"),
        ((131, 30), f"tile's post, {post} mm"),
        ((100, P["controller_post"] + 1), f"controller, on {P['controller_post']} mm posts"),
        ((150, -3), f"floor, {P['floor_thickness']} mm"),
    ]
    for n, (target, words) in enumerate(labels):
        view.label(target, (160, 58 - 15 * n), words)
    view.text((-6.5, 14), "port", 3)
    view.text((-6.5, 38), "wall", 3)
    return page


def _cable_runs(tile: Circuit, controller: Circuit) -> Drawing:
    page = Drawing(230, 245)
    page.text((115, 238), "The cables from above, as if the tiles were glass", 5)
    view = page.view((10, 20), 0.35)

    def place(part: Part) -> Point:
        (name, ref), (east, north) = part, ORIGINS[part[0]]
        x, y, _ = next(p.placed for p in (controller if name == CONTROLLER else tile).parts if p.ref == ref)
        return x + east, y + north

    for name, (x, y) in ORIGINS.items():
        size = controller.size if name == CONTROLLER else tile.size
        view.box((x, y), (x + size[0], y + size[1]), OPAL if name == CONTROLLER else PALE_GREEN, GREY)
        if name != CONTROLLER:
            view.text((x + TILE_SIZE * 0.75, y + TILE_SIZE * 0.25), name, 8, ink=GREY)
    view.text((40, 320), CONTROLLER, ink=GREY)
    for cable in guide_cables():
        ink, ends = RED if cable.wires == 10 else BLUE, (place(cable.start), place(cable.end))
        # The controller's 6-way cables go round the headers that lie in their straight way.
        lane = 150 + 15 * (int(cable.start[1][1]) - 6)
        bends = [(ends[0][0], lane), (ends[1][0], lane)] if cable.wires == 6 and cable.start[0] == CONTROLLER else []
        view.line(ends[0], *bends, ends[1], ink=ink, width=1)
        for (name, ref), (x, y) in zip((cable.start, cable.end), ends, strict=True):
            view.circle((x, y), 3.5, ink, WHITE)
            inward = {"J1": (16, -6), "J2": (-10, -10), "J3": (13, 4), "J4": (13, -4)}.get(ref, (0, 0))
            east, north = inward if name != CONTROLLER else (13, 0) if cable.wires == 10 else (0, 10)
            view.text((x + east, y + north), ref, 3.2, ink=ink)
    page.text((10, 10), "10-way: ranks, and the LEDs' supply and data", 4, "start", RED)
    page.text((220, 10), "6-way: files", 4, "end", BLUE)
    return page


def _cable_ends() -> Drawing:
    page = Drawing(200, 78)
    page.text((100, 71), "A cable, with both sockets' holes facing you", 5)
    view = page.view((30, 38), 2)
    for wire in range(10):
        y = 1.27 * (4.5 - wire)
        view.box((0, y - 0.63), (70, y + 0.63), "#e3e5e5" if wire else RED, GREY)
    # A socket mirrors its header: with pin 1 at the top, its odd holes and its key are on the right.
    for x in (0, 70):
        socket = view.view((x, 0))
        socket.block((6, 17.3), DARK)
        socket.box((3, -1.9), (4.2, 1.9), GOLD)
        for pin in range(10):
            socket.view((-1.27 if pin % 2 else 1.27, 2.54 * (2 - pin // 2))).block((1, 1), WHITE)
        socket.polygon((1.27, 6.3), (0.3, 8), (2.3, 8), fill=RED, ink=WHITE)
    page.text((100, 14), "The red wire meets both pin 1 marks, and both keys point the same way.", 4)
    page.text((100, 7), "Check with a meter that pin 1 reaches pin 1.", 4)
    return page


def _jig() -> Drawing:
    page = Drawing(280, 80)
    deck = P["magnet_height"] + P["magnet_recess"] + 2
    captions = (
        "1. Drop a magnet in. The master,\nglued in below, turns and centres it.",
        "2. Put epoxy in the pocket,\nand press the piece down.",
        "3. When the glue has set,\nslide the piece out.",
    )
    for step, caption in enumerate(captions):
        view = page.view((32 + 92 * step, 28), 1.4)
        view.polygon((-20, 0), (40, 0), (40, deck), (-12.2, deck), (-12.2, deck + 5), (-20, deck + 5), fill=OPAL)
        _magnet(view.view((0, P["magnet_recess"])))
        if step:
            piece(view.view((25 * (step - 1), deck)))
        else:
            _magnet(view.view((0, deck)))
        _arrow(view, *(((0, 20), (0, 9)), ((0, 30), (0, 19)), ((15, 22), (35, 22)))[step])
        page.text((46 + 92 * step, 18), caption, 4)
    return page


def _arrow(view: Drawing, start: Point, end: Point) -> None:
    tip, way = complex(*end), complex(*end) - complex(*start)
    barbs = (tip - way / abs(way) * 3 / abs(view.scale) * complex(1, side) for side in (-0.5, 0.5))
    view.line(start, end, width=0.6)
    view.polygon(end, *((barb.real, barb.imag) for barb in barbs), fill=INK)


def _reed_leads() -> Drawing:
    page = Drawing(280, 130)
    end, axis = REED_GLASS[0] / 2, P["reed_axis_height"]
    wrong, right, done = (page.view(at, 4) for at in ((50, 100), (190, 100), (140, 32)))
    wrong.line((-11, 0), (end, 0), (end + 4, -4), ink=GREY, width=1.6)
    right.line((-11, 0), (end + 1.1, 0), (end + 3, -4.6), ink=GREY, width=1.6)
    for view in (wrong, right):
        view.block(REED_GLASS, GLASS + "b0")
    wrong.line((end, 0.2), (end - 0.8, -0.3), (end - 1.3, 0.4), (end - 2.2, -0.5), ink=RED, width=0.7)
    for side in (-1, 1):
        right.polygon(
            (end + 0.2, 0.2 * side), (end + 1, 0.2 * side), (end + 1, 2 * side), (end + 0.2, 2 * side), fill=DARK
        )
    right.label((end + 0.6, 2), (end + 3, 4.5), "fine pliers")
    _arrow(right, (end + 6.5, -1), (end + 4, -3.5))
    page.text((62, 72), "Wrong: a lead that is bent or cut\nunsupported cracks the glass at its seal.", 4, ink=RED)
    page.text(
        (200, 72),
        "Right: grip the lead between the glass and the bend,\nand push only on the free end. Cut it in the same grip.",
        4,
    )
    done.box((-13, -P["pcb_thickness"]), (13, 0), GREEN)
    reed(done)
    done.line(
        (-REED_LENGTH / 2, axis + 1.2), (-REED_LENGTH / 2, 3.2), (REED_LENGTH / 2, 3.2), (REED_LENGTH / 2, axis + 1.2)
    )
    done.text((0, 4.1), f"{REED_LENGTH} mm")
    page.text((140, 16), "The finished shape. The listed reed comes like this: do not bend or cut it.", 4)
    return page


def write(tile: Circuit, controller: Circuit, out: Path) -> None:
    pictures = {
        "layers": _layers(),
        "cable-runs": _cable_runs(tile, controller),
        "cable-ends": _cable_ends(),
        "magnet-jig": _jig(),
        "reed-leads": _reed_leads(),
    }
    for name, picture in pictures.items():
        picture.save(out / "pictures" / f"{name}.svg")
