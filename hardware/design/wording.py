"""What the playing surface says, in each of its languages."""

from dataclasses import dataclass

from .game import KINDS, SEATS


@dataclass(frozen=True)
class Wording:
    suffix: str
    """Added to the names of its files."""
    pieces: dict[str, tuple[str, str]]
    """The letter and the name, by the English letter."""
    glosses: dict[str, str]
    """The buttons keep their English names, which the page and the cards use. This stands beside each."""
    seats: tuple[str, ...]
    span: str
    credit: str
    scale: str


ENGLISH = Wording(
    "",
    {letter: (letter, name) for letter, name in KINDS.items()},
    {"Go": "roll", "Pick": "choose", "Pause": "stop clocks", "Flag": "draw, resign"},
    SEATS,
    "{} to {}",
    "A game by Ángel Monteagudo Gavilán, CC BY 4.0",
    "Print at 100%. This line must measure 100 mm.",
)
SPANISH = Wording(
    "-es",
    {
        "K": ("R", "rey"),
        "Q": ("D", "dama"),
        "R": ("T", "torre"),
        "B": ("A", "alfil"),
        "N": ("C", "caballo"),
        "M": ("M", "mago"),
        "C": ("G", "castigador"),
        "S": ("S", "sectariano"),
        "P": ("P", "peón"),
    },
    {"Go": "tirar", "Pick": "elegir", "Pause": "pausa", "Flag": "tablas, rendirse"},
    ("Sur", "Oeste", "Norte", "Este"),
    "de {} a {}",
    "Un juego de Ángel Monteagudo Gavilán, CC BY 4.0",
    "Imprime al 100 %. Esta línea debe medir 100 mm.",
)
