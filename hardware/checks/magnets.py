"""The field along each reed, from its own piece and from a board full of others, and the push between pieces.

The field is taken at the reed's centre, in free air: the reed's own iron is not modelled.
"""

from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from typing import Any

import magpylib
import numpy as np
from numpy.typing import NDArray
from scipy.constants import g, mu_0

from design.parameters import PITCH, SITES, Firmware, P, Point

from .harness import Check, Fault, require
from .reading import Layout
from .solids import Solids

Array = NDArray[np.float64]
GAP_TOLERANCE = 1.0
EDGE = (PITCH - P["piece_diameter"]) / 2
"""How far from its square's centre a piece can stand, and still be inside it."""
CARELESS_SPREAD, LEAST_SENSED = 3, 0.998
KEENEST_SHARE = 0.4
"""The most sensitive reed of a batch closes at this share of the stiffest one's field."""
STIFF_REEDS = 1.2
FRICTION = 0.25
"""Of a printed base on film or paper, taken low."""
PLA_GRAMS_PER_MM3, MAGNET_GRAMS_PER_MM3 = 1.24e-3, 7.5e-3


@dataclass(frozen=True)
class Magnet:
    diameter: float
    height: float
    tesla: float

    def model(self, **options: object) -> Any:  # noqa: ANN401
        size = (self.diameter / 1000, self.height / 1000)
        return magpylib.magnet.Cylinder(polarization=(0, 0, self.tesla), dimension=size, **options)

    def volume(self) -> float:
        return np.pi * self.diameter**2 / 4 * self.height


@dataclass(frozen=True)
class Reed:
    centre: Point
    """From the centre of its site."""
    direction: Point


@dataclass(frozen=True)
class Sensing:
    reeds: frozenset[Reed]
    magnet: Magnet
    gap: float
    stiffness: float = 1
    """Scales both of the reed's thresholds."""

    def closes(self) -> float:
        return float(self.stiffness * P["reed_close_millitesla"])

    def releases(self) -> float:
        return float(self.stiffness * P["reed_release_millitesla"])


def _reeds(tile: Layout) -> frozenset[Reed]:
    found = set()
    for ref in tile.named("Reed"):
        x, y = np.round(np.mod(tile.centres[ref], PITCH) - PITCH / 2, 2)
        axis = np.subtract(tile.pad((ref, 1)), tile.pad((ref, 2)))
        east, north = np.round(axis / np.linalg.norm(axis), 3)
        found.add(Reed((x, y), (east, north)))
    return frozenset(found)


@cache
def _outward_millitesla(magnet: Magnet, gap: float) -> tuple[Array, Array]:
    """A disc's field is the same all round, so one ray of it gives the rest."""
    away = np.r_[0, np.geomspace(0.05, 2 * SITES * PITCH, 4000)]
    ray = np.c_[away, 0 * away, np.full(len(away), gap + magnet.height / 2)]
    return away, 1000 * magnet.model().getB(ray / 1000)[:, 0]


def _millitesla(reed: Reed, magnet: Magnet, gap: float, pieces: Array) -> Array:
    beside = np.array(reed.centre) - pieces
    away = np.linalg.norm(beside, axis=-1).clip(min=1e-9)
    return np.asarray(np.interp(away, *_outward_millitesla(magnet, gap)) * (beside @ reed.direction) / away)


def _placings(furthest: float) -> Array:
    polar = product(np.linspace(0, furthest, 4), np.radians(range(0, 360, 15)))
    return np.array([(radius * np.cos(angle), radius * np.sin(angle)) for radius, angle in polar])


def _other_squares(reach: int) -> Array:
    return np.array([site for site in product(PITCH * np.arange(-reach, reach + 1), repeat=2) if any(site)])


def _worst_crowd(each: Array) -> float:
    """Each other square is empty, or holds a piece placed as badly as it can be."""
    return float(each.max(axis=1).clip(min=0).sum())


def _share_sensed(sensing: Sensing, gap: float) -> float:
    steps = np.linspace(-EDGE, EDGE, 321)
    pieces = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    away = np.linalg.norm(pieces, axis=1)
    likelihood = np.exp(-0.5 * (away / CARELESS_SPREAD) ** 2) * (away <= EDGE)
    fields = (abs(_millitesla(reed, sensing.magnet, gap, pieces)) / sensing.closes() for reed in sensing.reeds)
    closed = (np.interp(field, (KEENEST_SHARE, 1), (0, 1)) for field in fields)
    return min(float(np.average(share, weights=likelihood)) for share in closed)


def careless(sensing: Sensing) -> str:
    nominal, near, far = (_share_sensed(sensing, sensing.gap + GAP_TOLERANCE * side) for side in (0, -1, 1))
    require(nominal >= LEAST_SENSED, f"only {nominal:.2%} of careless placings are sensed")
    return (
        f"{nominal:.2%} are sensed at a gap of {sensing.gap:.1f} mm (needs {LEAST_SENSED:.1%}), "
        f"and {min(near, far):.2%} with it {GAP_TOLERANCE:g} mm out"
    )


def crowd(sensing: Sensing) -> str:
    others, placings = _other_squares(SITES - 1)[:, None], _placings(P["off_centre"])
    held, closing, net = 0.0, 0.0, np.inf
    for reed, side in product(sensing.reeds, (-1, 0, 1)):
        own, around, anywhere = (
            _millitesla(reed, sensing.magnet, sensing.gap + GAP_TOLERANCE * side, pieces)
            for pieces in (placings, others + placings, others + _placings(EDGE))
        )
        held = max(held, _worst_crowd(around), _worst_crowd(-around))
        closing = max(closing, _worst_crowd(anywhere), _worst_crowd(-anywhere))
        net = min(net, abs(own).min() - _worst_crowd(-around * np.sign(own[0])))
    keenest = KEENEST_SHARE * sensing.closes()
    require(closing < keenest, f"neighbours close an empty square with {closing:.2f} mT")
    require(held < sensing.releases(), f"neighbours hold an empty square closed with {held:.3f} mT")
    require(net >= sensing.closes(), f"a piece fails to close its reed, with {net:.2f} mT")
    return (
        f"it gives {held:.3f} mT (a reed opens by {sensing.releases():g}), or {closing:.2f} from the squares' edges "
        f"(none closes below {keenest:g}); a piece keeps {net:.2f} against it (needs {sensing.closes():g})"
    )


def trial_reach(sensing: Sensing, marks: list[int], needed: int) -> str:
    """The trial must ask as much of a reed as its marks can, and no more than the stiffest gives."""
    pieces = -np.outer(marks[1:], (1, 1)) / 2**0.5
    fields = np.min([abs(_millitesla(reed, sensing.magnet, sensing.gap, pieces)) for reed in sensing.reeds], axis=0)
    reach = max(mark for mark, field in zip(marks[1:], fields, strict=True) if field >= sensing.closes())
    require(reach == needed, f"the stiffest reed reaches the {reach} mm mark, but the trial asks for {needed}")
    return ", ".join(f"{field:.1f} mT at {mark} mm" for mark, field in zip(marks[1:], fields, strict=True))


@cache
def _push_newtons(magnet: Magnet) -> tuple[Array, Array]:
    """The force on a magnet beside another, by their distance: its moment times the field's slope, over its volume."""
    away = np.geomspace(P["piece_diameter"] - 1, 5 * PITCH, 60)
    x, y, z = (np.linspace(-size, size, 13)[1::2] / 2 for size in (magnet.diameter, magnet.diameter, magnet.height))
    inside = np.array([cell for cell in product(x, y, z) if np.hypot(*cell[:2]) <= magnet.diameter / 2])
    field = magnet.model().getB((inside + away[:, None, None] * (1, 0, 0)) / 1000)[..., 2].mean(axis=1)
    slope = field / (away / 1000) * np.gradient(np.log(abs(field)), np.log(away))
    return away, abs(slope) * magnet.tesla / mu_0 * magnet.volume() * 1e-9


def _worst_push(magnet: Magnet) -> float:
    """Over every place in the square and every direction, with each neighbour where it pushes hardest that way."""
    pieces = _placings(EDGE)
    beside = pieces[:, None, None] - (_other_squares(2)[:, None] + pieces)
    away = np.linalg.norm(beside, axis=-1, keepdims=True)
    distances, newtons = _push_newtons(magnet)
    pushes = np.exp(np.interp(np.log(away), np.log(distances), np.log(newtons))) * beside / away
    directions = pieces[-24:] / EDGE
    return float((pushes @ directions.T).max(axis=2).clip(min=0).sum(axis=1).max())


def standing(magnet: Magnet, pawn_mm3: float, base_radius: float) -> str:
    grams = pawn_mm3 * PLA_GRAMS_PER_MM3 + magnet.volume() * MAGNET_GRAMS_PER_MM3
    weight, push = grams * g, 1000 * _worst_push(magnet)
    # The push is level with the magnet's middle. Magnets side by side and upright do not twist each other.
    tips = weight * base_radius / (P["magnet_recess"] + magnet.height / 2)
    require(push < tips, f"neighbours tip a piece over, with {push:.1f} mN")
    require(push < FRICTION * weight, f"neighbours push a piece along, with {push:.1f} mN")
    return (
        f"neighbours push with {push:.1f} mN at most; the lightest piece, of {grams:.1f} g, "
        f"slides at {FRICTION * weight:.1f} and tips at {tips:.0f}"
    )


def checks(tile: Layout, solids: Solids, firmware: Firmware) -> list[Check]:
    magnet = Magnet(P["magnet_diameter"], P["magnet_height"], P["magnet_tesla"])
    strong = replace(magnet, tesla=P["strong_magnet_tesla"])
    usual = Sensing(_reeds(tile), magnet, solids.gap())
    stiff = replace(usual, magnet=strong, stiffness=STIFF_REEDS)
    centred = replace(usual, reeds=frozenset({Reed((0, 0), (1, 0))}))
    lightest, base = solids.least_piece_volume(), P["piece_diameter"] / 2
    return [
        Check(
            "careless placings",
            lambda: careless(usual),
            [
                Fault("6x2 mm magnets", "only", lambda: careless(replace(usual, magnet=Magnet(6, 2, 1.3)))),
                Fault("a centred reed", "only", lambda: careless(centred)),
            ],
        ),
        Check(
            "crowd",
            lambda: crowd(usual),
            [
                Fault("a centred reed", "fails to close", lambda: crowd(centred)),
                Fault("N42 magnets", "hold", lambda: crowd(replace(usual, magnet=replace(magnet, tesla=1.3)))),
                Fault("10x3 mm magnets", "neighbours close", lambda: crowd(replace(usual, magnet=Magnet(10, 3, 1.3)))),
            ],
        ),
        Check(
            "pieces stand still",
            lambda: standing(magnet, lightest, base),
            [
                Fault("8x3 mm magnets", "push a piece", lambda: standing(replace(magnet, height=3), lightest, base)),
                Fault("hollow pieces", "push a piece", lambda: standing(magnet, lightest / 2, base)),
                Fault("a pointed base", "tip a piece", lambda: standing(magnet, lightest, 0.1)),
            ],
        ),
        Check(
            "trial's marks",
            lambda: trial_reach(usual, firmware.trial_marks, firmware.trial_needed_reach),
            [Fault("too little asked", "asks for", lambda: trial_reach(usual, firmware.trial_marks, 4))],
        ),
        Check(
            "strong magnets on stiff reeds",
            lambda: "; ".join((careless(stiff), crowd(stiff), standing(strong, lightest, base))),
            [Fault("the usual magnets", "only", lambda: careless(replace(stiff, magnet=magnet)))],
        ),
    ]
