"""The playing surface, at true size: one SVG, and a PDF in sheets that fit both A4 and Letter."""

from itertools import product
from pathlib import Path

from . import game
from .parameters import PITCH, SITES, Firmware, P, Site, site_name
from .tools import run
from .wording import ENGLISH, SPANISH, Wording

INK = "#1d2b2a"
SQUARES = ("#a9c4b8", "#f6f2e4")
HALF = PITCH / 2
FIELD = SITES * PITCH
PAGE = (210, 279)
PAGE_SITES = (4, 5)


def _text(words: str, x: float, y: float, size: float, fill: str = INK) -> str:
    return f'<text x="{x}" y="{y + size * 0.36:.2f}" font-size="{size}" fill="{fill}">{words}</text>'


def _ring(radius: float, fill: str = "none", stroke: str = INK, width: float = 0.5) -> str:
    return f'<circle r="{radius}" fill="{fill}" stroke="{stroke}" stroke-width="{width}"/>'


def _facing(seat: int, drawing: str) -> str:
    return f'<g transform="rotate({90 * seat})">{drawing}</g>'


def _button(name: str, seat: int, words: Wording) -> str:
    x, y = P["button_at"]
    hole = f'<g transform="translate({x} {-y})">{_ring(P["button_hole"] / 2, "#fff")}{_ring(5.5, width=0.9)}</g>'
    # West and North have the hole below their word.
    gloss = _text(words.glosses[name], 0, -5 if seat in (1, 2) else 5, 3)
    return hole + _facing(seat, _text(name.upper(), 0, 0, 6) + gloss)


def _colour(seat: int, firmware: Firmware) -> str:
    return "#{:02x}{:02x}{:02x}".format(*firmware.seat_colours[seat])


def _marks(site: Site, firmware: Firmware, words: Wording) -> str:
    if site in game.PILLARS:
        return _ring(15, "#56645f") + _ring(11.5, stroke="#fff") + _ring(8, stroke="#fff")
    if site in game.TEMPLES:
        temple = game.TEMPLES.index(site)
        points = " ".join(f"{10 * x:.2f},{-10 * y:.2f}" for x, y in game.temple_outline(temple))
        number = _text(str(temple + 1), 0, 0, 5.5, "#fff")
        return f'{_ring(14.5, "#f0d98a")}<polygon points="{points}" fill="{INK}"/>{number}'
    if site == game.CENTRE:
        arm = '<path d="M0-6C5-8-3-12 2-15" fill="none" stroke="#08808a" stroke-width="1.3" stroke-linecap="round"/>'
        arms = "".join(f'<g transform="rotate({45 * n})">{arm}</g>' for n in range(8))
        return arms + _ring(6, "#7fe3ea", "#08808a") + _text("@", 0, -0.4, 7)
    if piece := game.starting_pieces().get(site):
        seat, (letter, name) = piece[0], words.pieces[piece[1]]
        label = _text(letter, 0, 0, 6.5) + _text(name, 0, 8.5, 2.8)
        return _ring(5.5, "#fff", _colour(seat, firmware), 1.2) + _facing(seat, label)
    if site in (gaps := game.gaps_in_second_rows()):
        bar = f'<rect x="-11" y="5" width="22" height="2" fill="{_colour(gaps[site], firmware)}"/>'
        return _facing(gaps[site], _text(words.seats[gaps[site]].upper(), 0, 0, 6.5) + bar)
    return ""


def _site(site: Site, firmware: Firmware, words: Wording) -> str:
    file, rank = site
    buttons = [
        _button(name, sites.index([*site]), words) for name, sites in firmware.buttons.items() if [*site] in sites
    ]
    fill = "#dedede" if buttons else SQUARES[(file + rank) % 2]
    square = f'<rect x="{-HALF}" y="{-HALF}" width="{PITCH}" height="{PITCH}" fill="{fill}" stroke="{INK}" '
    drawing = "".join(buttons) or _marks(site, firmware, words) + _text(site_name(*site), 5 - HALF, HALF - 3.2, 3.2)
    centre = f"{file * PITCH + HALF} {FIELD - rank * PITCH - HALF}"
    return f'<g transform="translate({centre})">{square}stroke-width="0.2"/>{drawing}</g>\n'


def _svg(width: float, height: float, body: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}" '
        f'font-family="DejaVu Sans, Verdana, sans-serif" text-anchor="middle">\n{body}</svg>\n'
    )


def _page(files: range, ranks: range, firmware: Firmware, words: Wording) -> str:
    sites = "".join(_site(site, firmware, words) for site in product(files, ranks))
    shift = f"{25 - files[0] * PITCH} {30 - (FIELD - (ranks[-1] + 1) * PITCH)}"
    span = words.span.format(site_name(files[0], ranks[0]), site_name(files[-1], ranks[-1]))
    return _svg(
        *PAGE,
        f'<g transform="translate({shift})">{sites}</g>'
        + _text(f"Los 4 Ejércitos del R'Lyeh: {span}", 105, 16, 4.5)
        + _text(words.credit, 105, 22, 3)
        + f'<path d="M55 243v4h100v-4" fill="none" stroke="{INK}" stroke-width="0.3"/>'
        + _text(words.scale, 105, 252, 3.5),
    )


def write(firmware: Firmware, out: Path, scratch: Path) -> None:
    for words in (ENGLISH, SPANISH):
        _write_in(words, firmware, out, scratch)
    run("rsvg-convert", "-w", "1100", "-o", out / "renders/surface.png", out / "surface/surface.svg")


def _write_in(words: Wording, firmware: Firmware, out: Path, scratch: Path) -> None:
    whole = out / f"surface/surface{words.suffix}.svg"
    whole.write_text(
        _svg(FIELD, FIELD, "".join(_site((f, r), firmware, words) for f, r in product(range(SITES), repeat=2)))
    )
    across, up = PAGE_SITES
    pages = []
    for rank, file in product(range(0, SITES, up), range(0, SITES, across)):
        pages.append(scratch / f"page-{file}-{rank}.svg")
        pages[-1].write_text(_page(range(SITES)[file : file + across], range(SITES)[rank : rank + up], firmware, words))
    run("rsvg-convert", "-f", "pdf", "-o", out / f"surface/surface{words.suffix}-tiled.pdf", *pages)
