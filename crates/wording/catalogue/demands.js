// What the board wants now, and what a corner button proposes.

export default {
  "demand.set-up-start": [
    "Set the pieces up as the surface shows. A green square wants its piece, and a red one must be emptied.",
    "Colocad las piezas como indica el tablero. Una casilla verde espera su pieza, y una roja debe quedar vacía.",
  ],
  "demand.begin": [
    "The pieces stand ready. Press GO to begin a new game.",
    "Las piezas están listas. Pulsad GO para empezar otra partida.",
  ],
  "demand.resume": [
    "The game is adjourned. Press PAUSE to resume it, or PICK to set up a new one.",
    "La partida está aplazada. Pulsad PAUSE para reanudarla, o PICK para colocar otra.",
  ],
  "demand.clear": [
    "Take every piece off the board. The lights will then ask for them in turn.",
    "Quitad todas las piezas del tablero. Después, las luces las irán pidiendo.",
  ],
  "demand.paused": ["The game is paused. Press GO to play on.", "La partida está en pausa. Pulsad GO para seguir."],
  "demand.over": [
    "The game is over. For another, put the pieces home and press GO.",
    "La partida ha terminado. Para jugar otra, colocad las piezas y pulsad GO.",
  ],
  "demand.takeback": [
    "The pieces have gone back past a roll. Press GO to take those moves back, or put them forward again.",
    "Las piezas han vuelto a antes de una tirada. Pulsad GO para deshacer esas jugadas, o volved a adelantarlas.",
  ],
  "demand.which-victim": [
    "Where did {piece} from {from} capture? Lift it, and set it down again.",
    "¿Dónde ha capturado {piece} de {from}? Levanta esa pieza y vuelve a soltarla.",
  ],
  "demand.where-to": [
    "Where is {piece} from {from}? Set it in the middle of its square, or press PICK until that square is green.",
    "¿Dónde está {piece} de {from}? Centra la pieza en su casilla, o pulsa PICK hasta que esa casilla se vea verde.",
  ],
  "demand.which-move": [
    "Which of the white squares did the last move use? Lift the piece that moved, and set it down again.",
    "¿Cuál de las casillas blancas usó la última jugada? Levanta la pieza que se movió y vuelve a soltarla.",
  ],
  "demand.accept": [
    "Was it {square}? Press GO if so, or PICK for another square.",
    "¿Fue {square}? Pulsa GO si es así, o PICK para otra casilla.",
  ],
  "demand.belongs": [
    "{army}, your {kind} belongs on {square}. Put it back.",
    "{army}, tu {kind} va en {square}. Devuelve la pieza a su sitio.",
  ],
  "demand.belongs.mover": [
    "{army}, your {kind} belongs on {square}. Put it back, then move.",
    "{army}, tu {kind} va en {square}. Devuelve la pieza a su sitio, y luego mueve.",
  ],
  "demand.put": ["Put {piece} on {square}.", "Pon {piece} en {square}."],
  "demand.put.cthulhu": ["Put Cthulhu on {square}.", "Pon a Cthulhu en {square}."],
  "demand.put.from": ["Move {piece} from {from} to {square}.", "Lleva {piece} de {from} a {square}."],
  "demand.put.summons": [
    "A temple summons {piece}. Put it on {square}.",
    "Un templo invoca a su destructor. Pon {piece} en {square}.",
  ],
  "demand.put.castling": [
    "{army}, finish castling: put your rook on {square}.",
    "{army}, termina el enroque: pon tu torre en {square}.",
  ],
  "demand.put.others": [
    "Other squares that pulse want the same: {count} more.",
    "Las otras casillas que laten piden lo mismo: {count} más.",
  ],
  "demand.why": ["It cannot go to {square}: {why}.", "No puede ir a {square}: {why}."],
  "demand.take-off": ["Take the piece on {square} off the board.", "Quita del tablero la pieza de {square}."],
  "demand.take-off.others": [
    "Take the pieces off {square} and the other red squares.",
    "Quita las piezas de {square} y de las demás casillas rojas.",
  ],
  "demand.replace": [
    "The wrong piece stands on {square}. Take it off, and put {piece} there.",
    "En {square} está la pieza que no es. Quítala y pon ahí {piece}.",
  ],
  "demand.misplaced": [
    "The yellow squares do not match the game. Mend them, or hold GO for two seconds if they are right.",
    "Las casillas amarillas no coinciden con la partida. Arregladlas, o mantened GO dos segundos si están bien.",
  ],
  "demand.catch-up": ["{army}, you have still to move.", "{army}, aún te falta mover."],
  "demand.out-of-turn": [
    "{army}, it is not your turn. Put your {kind} back on {square}.",
    "{army}, no te toca. Devuelve tu {kind} a {square}.",
  ],
  "demand.put-back": ["Put {piece} back on {square}.", "Devuelve {piece} a {square}."],
  "demand.put-back.cthulhu": [
    "Cthulhu moves only after the round. Put him back on {square}.",
    "Cthulhu solo se mueve al acabar la ronda. Devuélvelo a {square}.",
  ],
  "demand.set-down": [
    "{army}, you hold your {kind} from {square}. Set it down where it is to go.",
    "{army}, tienes en la mano tu {kind} de {square}. Suelta la pieza donde quieras moverla.",
  ],
  "demand.set-down.other": [
    "Set {piece} from {square} down where it is to go.",
    "Suelta {piece} de {square} donde quieras moverlo.",
  ],
  "demand.set-down.cthulhu": ["Set Cthulhu down where the dice say.", "Pon a Cthulhu donde digan los dados."],
  "demand.no-move": ["It has nowhere to go.", "No tiene adónde ir."],
  "demand.no-move.pin": [
    "It is pinned: it shields your king from {piece} on {square}.",
    "Es una clavada: protege a tu rey de lo que amenaza {piece} desde {square}.",
  ],
  "demand.no-move.check": [
    "It cannot stop the check from {piece} on {square}.",
    "No puede parar el jaque que da {piece} desde {square}.",
  ],
  "demand.no-move.king": ["Wherever it went, it would be attacked.", "Vaya adonde vaya, estaría atacado."],
  "demand.carry-out": [
    "The computer moves {piece} from {from} to {to}.",
    "El ordenador mueve {piece} de {from} a {to}.",
  ],
  "demand.carry-out.promotion": ["It becomes a {kind}.", "Corona en {kind}."],
  "demand.carry-out.hands": ["Make that move for it.", "Haced esa jugada por él."],
  "demand.not-there": ["It does not go to {square}.", "No va a {square}."],
  "demand.land": ["Cthulhu lands on {square}.", "Cthulhu cae en {square}."],
  "demand.land.hands": ["Put him there.", "Ponedlo ahí."],
  "demand.land.meal": ["Cthulhu lands on {square}, and eats {piece}.", "Cthulhu cae en {square} y devora {piece}."],
  "demand.land.meal.hands": ["Take it off, and put him there.", "Quitad esa pieza y ponedlo ahí."],
  "demand.land.wrong": [
    "The dice gave {square}, not {wrong}. Move Cthulhu to {square}.",
    "Los dados dieron {square}, no {wrong}. Llevad a Cthulhu a {square}.",
  ],
  "demand.roll": [
    "The round is over. Press GO to roll for Cthulhu.",
    "La ronda ha terminado. Pulsad GO para tirar los dados de Cthulhu.",
  ],
  "demand.roll.again": [
    "The camera could not read that. Throw both dice again.",
    "La cámara no ha podido leerlos. Tirad otra vez los dos dados.",
  ],
  "demand.roll.file": [
    "Now throw both dice again, for the file.",
    "Ahora tirad otra vez los dos dados, para la columna.",
  ],
  "demand.move": ["{army}, it is your move.", "{army}, te toca mover."],
  "demand.move.check": [
    "{army}, your king is in check from {piece} on {square}. Get out of it.",
    "{army}, te da jaque {piece} desde {square}. Sal de él.",
  ],
  "demand.move.thinking": ["The computer is thinking for {army}.", "El ordenador está pensando por {army}."],
  "demand.suggestion": [
    "It is suggested to move {piece} from {from} to {to}.",
    "Se sugiere mover {piece} de {from} a {to}.",
  ],
  "demand.offer": ["{army} offers a draw.", "{army} ofrece tablas."],
  "demand.confirm": [
    "If so, hold the GO buttons of two corners together until they turn green, and let go. If not, just play on.",
    "Si es así, mantén a la vez los botones GO de dos esquinas hasta que se pongan verdes, y suelta. Si no, seguid jugando.",
  ],

  "propose.resign": ["{army}, do you resign?", "{army}, ¿te rindes?"],
  "confirmed.resign": [
    "{army} has resigned. To take that back, press FLAG there within half a minute.",
    "{army} se ha rendido. Para anularlo, pulsa su FLAG antes de medio minuto.",
  ],
  "propose.draw": ["{army}, do you agree to a draw?", "{army}, ¿quieres tablas?"],
  "confirmed.draw": [
    "{army} agrees to a draw. To take that back, press FLAG there again.",
    "{army} quiere tablas. Para anularlo, pulsa otra vez su FLAG.",
  ],
  "propose.no-draw": ["{army}, do you withdraw your offer of a draw?", "{army}, ¿retiras tu oferta de tablas?"],
  "confirmed.no-draw": ["{army} no longer offers a draw.", "{army} ya no ofrece tablas."],
  "propose.regret": ["{army}, do you take that back, and play on?", "{army}, ¿lo anulas y sigues jugando?"],
  "confirmed.regret": ["{army} plays on.", "{army} sigue jugando."],
  "propose.adjourn": ["{army}, is the game to be adjourned?", "{army}, ¿se aplaza la partida?"],
  "confirmed.adjourn": ["{army} has adjourned the game.", "{army} ha aplazado la partida."],
  "propose.promote": ["{army}, is your pawn to become a {what}?", "{army}, ¿coronas en {what}?"],
  "confirmed.promote": ["{army}’s pawn has become a {what}.", "El peón del {army} corona en {what}."],
  "propose.hints": ["{army}, are your hints to be “{what}”?", "{army}, ¿cambias tus pistas a «{what}»?"],
  "confirmed.hints": ["{army}’s hints are now “{what}”.", "Las pistas del {army} son ahora «{what}»."],
  "propose.dice": ["{army}, are the dice to be “{what}”?", "{army}, ¿se cambian los dados a «{what}»?"],
  "confirmed.dice": ["{army} has changed the dice to “{what}”.", "{army} ha cambiado los dados a «{what}»."],
  "propose.brightness": ["{army}, is the brightness to be {what}%?", "{army}, ¿se pone el brillo al {what} %?"],
  "confirmed.brightness": ["{army} has set the brightness to {what}%.", "{army} ha puesto el brillo al {what} %."],
  "propose.computer": ["{army}, is the computer to play for you?", "{army}, ¿juega el ordenador por ti?"],
  "confirmed.computer": ["The computer now plays for {army}.", "Ahora el ordenador juega por {army}."],
  "propose.person": [
    "{army}, do you take your seat back from the computer?",
    "{army}, ¿recuperas tu asiento del ordenador?",
  ],
  "confirmed.person": ["A person now plays for {army}.", "Ahora juega una persona por {army}."],
  "propose.rules": [
    "{army}, is the next game to have these house rules: {what}?",
    "{army}, ¿se juega la próxima partida con estas reglas de la casa: {what}?",
  ],
  "confirmed.rules": [
    "{army} has chosen the next game’s house rules: {what}.",
    "{army} ha elegido las reglas de la casa para la próxima partida: {what}.",
  ],
  "propose.older": ["{army}, is an older game to be resumed?", "{army}, ¿se reanuda una partida más antigua?"],
  "confirmed.older": ["{army} has resumed an older game.", "{army} ha reanudado una partida más antigua."],
  "propose.self-test": ["{army}, is the board to test itself?", "{army}, ¿empieza la autoprueba del tablero?"],
  "confirmed.self-test": ["{army} has begun the self-test.", "{army} ha empezado la autoprueba."],
  "rules.none": ["none", "ninguna"],
  "rules.and": ["{one}, {other}", "{one}, {other}"],
};
