"""Draws SVG in millimetres, with y running up as it does in the design."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from html import escape
from pathlib import Path

from .parameters import Point

INK, GREY, RED, BLUE, GREEN, GOLD = "#1d2b2a", "#8a9492", "#d4202a", "#1f5fc4", "#2f7d46", "#c9a23f"
PALE_GREEN, GLASS, WHITE = "#dcebdf", "#bfe3ee", "#ffffff"


@dataclass(frozen=True)
class Drawing:
    """Places and sizes follow the view's origin, scale and turn. Lettering and line widths are the page's own."""

    width: float
    height: float
    origin: Point = (0, 0)
    scale: complex = 1
    is_mirrored: bool = False
    shapes: list[str] = field(default_factory=list)

    def _on_page(self, at: Point) -> Point:
        moved = complex(-at[0] if self.is_mirrored else at[0], at[1]) * self.scale
        return self.origin[0] + moved.real, self.origin[1] + moved.imag

    def _xy(self, at: Point) -> Point:
        x, y = self._on_page(at)
        return round(x, 2), round(self.height - y, 2)

    def view(self, origin: Point, scale: float = 1, degrees: float = 0, mirror: bool = False) -> "Drawing":
        """Draws on the same page, from another origin."""
        angle = math.radians(-degrees if self.is_mirrored else degrees)
        turned = self.scale * scale * complex(math.cos(angle), math.sin(angle))
        return replace(self, origin=self._on_page(origin), scale=turned, is_mirrored=self.is_mirrored != mirror)

    def _points(self, points: Iterable[Point]) -> str:
        return " ".join("{},{}".format(*self._xy(at)) for at in points)

    def line(self, *points: Point, ink: str = INK, width: float = 0.3, dashed: bool = False) -> None:
        dashes = ' stroke-dasharray="1.5 1.2"' if dashed else ""
        style = f'fill="none" stroke="{ink}" stroke-width="{width}"{dashes}'
        self.shapes.append(f'<polyline points="{self._points(points)}" {style}/>')

    def polygon(self, *points: Point, fill: str = "none", ink: str = INK) -> None:
        self.shapes.append(f'<polygon points="{self._points(points)}" fill="{fill}" stroke="{ink}"/>')

    def box(self, corner: Point, opposite: Point, fill: str = "none", ink: str = INK) -> None:
        self.polygon(corner, (opposite[0], corner[1]), opposite, (corner[0], opposite[1]), fill=fill, ink=ink)

    def block(self, size: Point, fill: str = "none", ink: str = INK) -> None:
        """A box centred on the origin."""
        self.box((-size[0] / 2, -size[1] / 2), (size[0] / 2, size[1] / 2), fill, ink)

    def circle(self, at: Point, radius: float, fill: str = "none", ink: str = INK) -> None:
        x, y = self._xy(at)
        self.shapes.append(
            f'<circle cx="{x}" cy="{y}" r="{radius * abs(self.scale):.2f}" fill="{fill}" stroke="{ink}"/>'
        )

    def text(self, at: Point, words: str, size: float = 3.5, anchor: str = "middle", ink: str = INK) -> None:
        """`at` is level with the middle of the first line."""
        x, y = self._xy(at)
        for n, line in enumerate(words.split("\n")):
            place = f'x="{x}" y="{y + size * (0.36 + 1.3 * n):.2f}"'
            self.shapes.append(
                f'<text {place} font-size="{size}" text-anchor="{anchor}" fill="{ink}">{escape(line)}</text>'
            )

    def label(self, target: Point, at: Point, words: str, ink: str = INK) -> None:
        """Words at the end of a line that points at `target`, running away from it."""
        (x, y), is_right = self._on_page(at), self._on_page(at)[0] >= self._on_page(target)[0]
        self.line(target, at, ink=ink, width=0.2)
        page = replace(self, origin=(0, 0), scale=1, is_mirrored=False)
        page.text((x + (1 if is_right else -1), y), words, anchor="start" if is_right else "end", ink=ink)

    def save(self, path: Path) -> None:
        size = f'width="{self.width}mm" height="{self.height}mm" viewBox="0 0 {self.width} {self.height}"'
        style = 'font-family="DejaVu Sans, Verdana, sans-serif" stroke-width="0.2" stroke-linejoin="round"'
        paper = f'<rect width="{self.width}" height="{self.height}" fill="{WHITE}"/>'
        lines = [f'<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>', paper, *self.shapes, "</svg>\n"]
        path.write_text("\n".join(lines))
