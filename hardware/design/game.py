"""The game as the surface and the set of pieces show it."""

import math

from .parameters import SITES, P, Point, Site

SEATS = ("South", "West", "North", "East")
FIRST_ROW, SECOND_ROW = "RBBCQKMCNNR", "PPP.SSS.PPP"
KINDS = {
    "K": "king",
    "Q": "queen",
    "R": "rook",
    "B": "bishop",
    "N": "knight",
    "M": "mage",
    "C": "castigator",
    "S": "sectarian",
    "P": "pawn",
}
PROMOTIONS = "QRBNMC"
PILLARS = ((5, 5), (9, 5), (5, 9), (9, 9))
TEMPLES = ((7, 5), (5, 7), (7, 9), (9, 7))
CENTRE = (7, 7)


def starting_pieces() -> dict[Site, tuple[int, str]]:
    """The seat and letter on each square. Every army is South's, turned."""
    pieces = {}
    for row, letters in enumerate((FIRST_ROW, SECOND_ROW)):
        for along, letter in enumerate(letters):
            site = (2 + along, row)
            for seat in range(len(SEATS) if letter in KINDS else 0):
                pieces[site] = (seat, letter)
                site = (site[1], SITES - 1 - site[0])
    return pieces


def gaps_in_second_rows() -> dict[Site, int]:
    """The seat of each square that starts empty between its pieces."""
    gaps = {}
    for along in (along for along, letter in enumerate(SECOND_ROW) if letter not in KINDS):
        site = (2 + along, 1)
        for seat in range(len(SEATS)):
            gaps[site] = seat
            site = (site[1], SITES - 1 - site[0])
    return gaps


def temple_outline(temple: int) -> list[Point]:
    """The symbol of a temple and its destroyer, within a unit circle. Temples count from 0."""
    corners, between = P["temple_symbols"][temple]
    polar = [(between if n % 2 else 1, math.pi * n / corners) for n in range(2 * corners)]
    return [(round(radius * math.sin(angle), 4), round(radius * math.cos(angle), 4)) for radius, angle in polar]
