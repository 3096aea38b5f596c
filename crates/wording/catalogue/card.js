// A seat's card. Each side has at most 150 words.

export default {
  "card.chess": [
    "All else moves as in chess. The last army with a king wins.†",
    "Lo demás mueve como en ajedrez. Gana el último ejército con rey.†",
  ],
  "card.start": ["A round", "Una ronda"],
  "card.start.how": [
    "South, West, North, East,† then Cthulhu. Only he stands on the four black pillars.",
    "Sur, Oeste, Norte, Este† y Cthulhu. Solo él pisa los cuatro pilares negros.",
  ],
  "card.mage": ["Mage", "Mago"],
  "card.mage.how": [
    "Repeats one knight’s leap in a straight line, by way of empty squares.",
    "Repite un salto de caballo en línea recta, por casillas vacías.",
  ],
  "card.sectarian": ["Sectarian", "Sectariano"],
  "card.sectarian.how": [
    "Steps forward, back or sideways; two forward at first. Captures one square diagonally.",
    "Un paso adelante, atrás o de lado; dos adelante al salir. Captura a un paso en diagonal.",
  ],
  "card.castigator": ["Castigator", "Castigador"],
  "card.castigator.how": [
    "Moves only to capture a piece that attacks it, however far away.",
    "Solo mueve para capturar una pieza que lo ataque, por lejos que esté.",
  ],
  "card.temple": ["Temple", "Templo"],
  "card.temple.how": [
    "Stand on one, and its destroyer appears opposite and obeys you. It captures as a rook, and cannot be captured.",
    "Ocúpalo, y su destructor aparece enfrente y te obedece. Captura como la torre, y nadie lo captura.",
  ],
  "card.cthulhu.how": [
    "Lands where the dice say, from c3 to m13, and eats what is there, even a king.†",
    "Cae donde digan los dados, de c3 a m13, y devora lo que haya, incluso un rey.†",
  ],
  "card.credit": [
    "† Our ruling, not the author’s. A game by Ángel Monteagudo Gavilán (CC BY 4.0).",
    "† Decisión nuestra, no del autor. Un juego de Ángel Monteagudo Gavilán (CC BY 4.0).",
  ],
  "card.pulse": [
    "Lift a piece to see where it goes. Do what pulses, now. To take a move back, move the piece back.",
    "Levanta una pieza para ver adónde va. Haz lo que late, ahora. Para deshacer una jugada, devuelve la pieza.",
  ],
  "card.go": [
    "rolls for Cthulhu after each round, and begins a game.",
    "tira los dados de Cthulhu tras cada ronda, y empieza una partida.",
  ],
  "card.pick": [
    "suggests a move, or chooses what a pawn becomes.",
    "sugiere una jugada, o elige en qué corona un peón.",
  ],
  "card.pause": [
    "stops the clocks. Hold it for two seconds to adjourn.",
    "para los relojes. Mantenlo dos segundos para aplazar.",
  ],
  "card.flag": [
    "offers a draw. Hold it for two seconds to resign.",
    "ofrece tablas. Mantenlo dos segundos para rendirte.",
  ],
  "card.confirm": [
    "No elbow can end a game. When every GO pulses, confirm with two hands: hold two corners’ GO together until they turn green, and let go.",
    "Ningún codo acaba una partida. Cuando laten todos los GO, confirma a dos manos: mantén los GO de dos esquinas hasta que se pongan verdes, y suelta.",
  ],
};
