// What the board asks, what it has found wrong, and its own settings.

export default {
  "obstacle.turn": ["No roll yet: {name} has still to move.", "Aún no se tira: falta que mueva {name}."],
  "obstacle.skipped": [
    "{name} was skipped, and can still move now.",
    "Se ha saltado a {name}, que aún puede mover ahora.",
  ],
  "obstacle.illegal": ["{from} to {to} is not legal. Take it back.", "De {from} a {to} no es legal. Deshaz la jugada."],
  "obstacle.misplaced": [
    "The pieces do not match the game. Mend the lit squares, or hold GO if they are right.",
    "Las piezas no coinciden con la partida. Arregla las casillas iluminadas, o mantén GO si están bien.",
  ],
  "obstacle.which-victim": ["Which piece was captured?", "¿Qué pieza se ha capturado?"],
  "obstacle.where-to": ["Where did the piece from {from} go?", "¿Adónde ha ido la pieza de {from}?"],
  "obstacle.which-move": ["Which piece has moved?", "¿Qué pieza se ha movido?"],
  "obstacle.landing": [
    "The dice have been rolled. Set Cthulhu down first.",
    "Los dados ya se han tirado. Coloca antes a Cthulhu.",
  ],
  "obstacle.game-over": ["The game is over.", "La partida ha terminado."],
  "answer.on": ["The one on {square}", "La de {square}"],
  "answer.to": ["To {square}", "A {square}"],
  "status.regret": [
    "{name} has resigned. Pressing FLAG now takes that back.",
    "{name} se ha rendido. Si pulsa FLAG ahora, se anula.",
  ],
  "trouble.dead": ["Dead switch: {squares}.", "Interruptor muerto: {squares}."],
  "trouble.stuck": ["Stuck switch: {squares}.", "Interruptor pegado: {squares}."],
  "trouble.unsteady": ["Unsteady switch: {squares}.", "Interruptor inestable: {squares}."],
  "trouble.standing": [
    "Play goes on past a difference on {squares}.",
    "Se sigue jugando pese a la diferencia en {squares}.",
  ],
  "test.dead": ["Found dead in play:", "Muertos durante el juego:"],
  "test.stuck-in-play": ["Found stuck in play:", "Pegados durante el juego:"],
  "tune.title": ["The board’s own settings", "Ajustes del tablero"],
  "tune.brightness": ["Brightness", "Brillo"],
  "tune.palette": ["Colours", "Colores"],
  "palette.standard": ["Standard", "Normales"],
  "palette.colour-blind": ["For colour blindness", "Para daltonismo"],
  "tune.debounce": ["Debounce, in milliseconds", "Antirrebote, en milisegundos"],
  "tune.ignored": ["Switches to ignore, such as e5, f7", "Interruptores que ignorar, como e5, f7"],
  "tune.bridged": ["LEDs bridged out of their chain", "LED puenteados fuera de su cadena"],
  "tune.save": ["Save on the board", "Guardar en el tablero"],
  "tune.saved": ["The board has saved them.", "El tablero los ha guardado."],
  "link.too-old": [
    "The board’s firmware is older than this rlyeh. Update it; its games and settings stay.",
    "El firmware del tablero es más antiguo que este rlyeh. Actualízalo; conserva sus partidas y ajustes.",
  ],
};
