// The words that tell a game: what has just happened, how pieces move, and a reader's notes.

export default {
  "move.resign": ["resigns", "abandona"],
  "move.flag": ["out of time", "sin tiempo"],
  "move.draw": ["draw agreed", "tablas acordadas"],
  "moves.placed": ["He was set down by hand, with no roll.", "Se le colocó a mano, sin tirada."],
  "news.lands": [
    "Cthulhu landed on {square}, and found nothing to eat.",
    "Cthulhu cayó en {square} y no encontró qué comer.",
  ],
  "news.stays": ["Cthulhu stayed on {square}.", "Cthulhu se quedó en {square}."],
  "sound.on": ["Sound: on", "Sonido: sí"],
  "sound.off": ["Sound: off", "Sonido: no"],

  "how.K": [
    "One square in any direction. It castles three squares toward a rook.",
    "Una casilla en cualquier dirección. Enroca tres casillas hacia una torre.",
  ],
  "how.Q": ["Along any clear rank, file or diagonal.", "Por cualquier fila, columna o diagonal despejada."],
  "how.R": ["Along a clear rank or file.", "Por una fila o columna despejada."],
  "how.B": ["Along a clear diagonal.", "Por una diagonal despejada."],
  "how.N": ["Leaps two squares one way and one across.", "Salta dos casillas en un sentido y una de lado."],
  "how.P": [
    "One square forward, or two at first. It captures diagonally forward.",
    "Una casilla adelante, o dos al salir. Captura en diagonal hacia delante.",
  ],
  "how.M": [
    "Repeats one knight’s leap in a straight line, by way of empty squares.",
    "Repite un salto de caballo en línea recta, pasando por casillas vacías.",
  ],
  "how.S": [
    "One step along a rank or file, or two forward at first. It captures on any adjacent diagonal.",
    "Un paso por fila o columna, o dos adelante al salir. Captura a un paso en cualquier diagonal.",
  ],
  "how.C": [
    "Moves only to capture a piece that attacks it, however far away.",
    "Solo mueve para capturar una pieza que lo ataque, por lejos que esté.",
  ],
  "how.D": [
    "Moves as a rook, only to capture, for whoever holds its temple.",
    "Mueve como la torre, solo para capturar, a las órdenes de quien ocupe su templo.",
  ],
  "how.@": [
    "Lands where the dice say after each round, and eats what is there.",
    "Tras cada ronda cae donde digan los dados y devora lo que haya.",
  ],
  "how.ruin": ["A ruin. It never moves, and may be captured.", "Una ruina. No se mueve, y se puede capturar."],

  "mark.1": ["A good move", "Buena jugada"],
  "mark.2": ["A mistake", "Error"],
  "mark.3": ["A brilliant move", "Jugada brillante"],
  "mark.4": ["A blunder", "Error grave"],
  "mark.5": ["An interesting move", "Jugada interesante"],
  "mark.6": ["A dubious move", "Jugada dudosa"],
  "notes.add": ["Comment…", "Comentar…"],
  "notes.edit": ["Edit the comment…", "Editar el comentario…"],
  "notes.comment": ["Comment", "Comentario"],
  "notes.comment.on": ["Comment on {move}", "Comentario a {move}"],
  "notes.instead": ["Instead: {line}", "En su lugar: {line}"],
  "notes.remove": ["Remove this line", "Quitar esta variante"],
  "trial.open": ["Try another line", "Probar otra variante"],
  "trial.title": ["Another line", "Otra variante"],
  "trial.landing": ["Tap where Cthulhu lands.", "Toca donde cae Cthulhu."],
  "trial.keep": ["Keep this line", "Guardar la variante"],
  "trial.leave": ["Back to the game", "Volver a la partida"],
  "analysis.moments": ["The moments that mattered most", "Los momentos que más pesaron"],
  "analysis.swing": ["{name}: from {before} to {after}.", "{name}: del {before} al {after}."],
  "rules.contents": ["Contents", "Índice"],
  technical: ["Save the technical details", "Guardar los detalles técnicos"],
};
