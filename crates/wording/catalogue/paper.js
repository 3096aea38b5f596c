// For a game on paper.

export default {
  "nav.paper": ["Paper", "Papel"],
  "paper.title": ["Play on paper", "Jugar en papel"],
  "paper.intro": [
    "Print the set, and lay this screen beside it. It keeps the turns and the clocks, and rolls for Cthulhu.",
    "Imprime el juego y deja esta pantalla a su lado. Lleva los turnos y los relojes, y tira los dados de Cthulhu.",
  ],
  "paper.print": ["The set to print", "El juego para imprimir"],
  "paper.resume": ["Back to the game, in round {round}", "Volver a la partida, en la ronda {round}"],
  "paper.replace": ["Start anew", "Empezar de nuevo"],
  "paper.replace.help": [
    "The turns and clocks of the game on paper that is under way will be forgotten.",
    "Se olvidarán los turnos y los relojes de la partida en papel que está en curso.",
  ],
  "paper.keeps": ["What the screen keeps", "Qué lleva la pantalla"],
  "keeps.turns": ["Only the turns", "Solo los turnos"],
  "keeps.turns.help": ["One tap after each move.", "Un toque tras cada jugada."],
  "keeps.moves": ["Every move", "Todas las jugadas"],
  "keeps.moves.help": [
    "Tap each move in, for hints, computers and a review.",
    "Marca cada jugada, y tendrás ayudas, ordenadores y repaso.",
  ],
  "paper.tap": ["Pass the turn, or go on", "Pasar el turno o seguir"],
  "paper.move": ["{name}, it is your move.", "{name}, te toca mover."],
  "paper.move.tap": ["Tap when you have moved.", "Toca cuando hayas movido."],
  "paper.begin": ["Tap to start the clock for {name}.", "Tocad para poner en marcha el reloj de {name}."],
  "paper.paused": ["Paused. Tap to go on.", "En pausa. Tocad para seguir."],
  "paper.away": [
    "The screen was off for too long, so that time was not counted.",
    "La pantalla estuvo apagada demasiado tiempo, así que ese rato no ha contado.",
  ],
  "paper.roll": ["The round is over. Tap to roll for Cthulhu.", "La ronda ha terminado. Tocad para tirar los dados."],
  "paper.throw": [
    "Throw two dice for the rank and two for the file. Then tap, and type them in.",
    "Tirad dos dados para la fila y dos para la columna. Luego tocad y tecleadlos.",
  ],
  "paper.land.tap": ["He eats what is there. Move him, and tap.", "Devora lo que haya. Movedlo y tocad."],
  "paper.points": [
    "The last round is over. Count the points for pieces and temples: the most win.",
    "Ha terminado la última ronda. Contad los puntos por piezas y templos: gana quien tenga más.",
  ],
  "paper.fell": ["{name} has fallen.", "Ha caído {name}."],
  "paper.falls": ["Fallen…", "Caído…"],
  "paper.falls.title": ["Who has fallen?", "¿Quién ha caído?"],
  "paper.falls.help": [
    "An army falls when it is mated, loses its king or resigns. Its turns are then skipped.",
    "Un ejército cae cuando recibe mate, pierde su rey o abandona. Desde entonces se salta su turno.",
  ],
  "paper.how": ["Pieces…", "Piezas…"],
  "paper.how.title": ["How does this move?", "¿Cómo se mueve?"],
  "paper.how.destroyer": ["destroyer", "destructor"],
  "paper.unsaved": [
    "This browser stores nothing at present, so a reload would lose the game.",
    "Este navegador no guarda nada por ahora, así que al recargar se perdería la partida.",
  ],
  "paper.not-now": ["that cannot be done in this turn", "eso no se puede hacer en este turno"],
  "paper.no-sheet": ["no game on paper has been started", "no se ha empezado ninguna partida en papel"],
  "paper.damaged": [
    "the notes of the game on paper are damaged, so start another",
    "las notas de la partida en papel están dañadas, así que empieza otra",
  ],
  "paper.too-long": [
    "this game on paper has too many turns to keep, so start another",
    "esta partida en papel tiene demasiados turnos, así que empieza otra",
  ],
};
