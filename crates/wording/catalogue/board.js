// What the board asks, what it has found wrong, and its own settings.

export default {
  "answer.on": ["The one on {square}", "La de {square}"],
  "answer.to": ["To {square}", "A {square}"],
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
