"""Nine tiles and the controller, joined by the cables in the build guide's table."""

from collections import defaultdict

from design.cables import CONTROLLER, ORIGINS, Cable, Part
from design.parameters import PITCH, Point, Site

from .harness import require
from .reading import Layout

Net = tuple[str, str]


class Assembly:
    def __init__(self, tile: Layout, controller: Layout, cables: list[Cable]) -> None:
        self.cables = cables
        self.boards = {name: controller if name == CONTROLLER else tile for name in ORIGINS}
        self._merged: dict[Net, Net] = {}
        for cable in cables:
            for board, ref in (cable.start, cable.end):
                pins = sum(pin[0] == ref for pin in self.boards[board].netlist.nets)
                require(pins == cable.wires, f"a {cable.wires}-way cable does not fit {board} {ref}")
            for pin in range(1, cable.wires + 1):
                one, other = self.net(cable.start, pin), self.net(cable.end, pin)
                if one != other:
                    self._merged[other] = one
        self._pins: dict[Net, list[tuple[Part, int]]] = defaultdict(list)
        for board, layout in self.boards.items():
            for ref, pin in layout.netlist.nets:
                self._pins[self.net((board, ref), pin)].append(((board, ref), pin))

    def net(self, part: Part, pin: int) -> Net:
        board, ref = part
        net = (board, self.boards[board].netlist.nets.get((ref, pin), f"open {ref}.{pin}"))
        while net in self._merged:
            net = self._merged[net]
        return net

    def value(self, part: Part) -> str:
        return self.boards[part[0]].netlist.values[part[1]]

    def parts(self, value: str) -> list[Part]:
        return [(board, ref) for board, layout in self.boards.items() for ref in layout.named(value)]

    def on(self, net: Net, value: str, pin: int) -> list[Part]:
        """The parts of one value that have this pin on the net."""
        return [part for part, own in self._pins[net] if own == pin and self.value(part).startswith(value)]

    def only(self, net: Net, value: str, pin: int) -> Part:
        parts = self.on(net, value, pin)
        require(len(parts) == 1, f"{net[1]} of {net[0]} reaches pin {pin} of {len(parts)} {value}, not of one")
        return parts[0]

    def place(self, part: Part) -> Point:
        (x, y), (east, north) = self.boards[part[0]].centres[part[1]], ORIGINS[part[0]]
        return x + east, y + north

    def site(self, part: Part) -> Site:
        x, y = self.place(part)
        return int(x // PITCH), int(y // PITCH)
