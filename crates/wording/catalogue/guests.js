// Seats that are played from afar: what the table says, what is refused, the owner's dialog and the guest's page.

export default {
  "guests.thinking": ["{name} is choosing a move from afar.", "{name} está pensando su jugada a distancia."],
  "guests.away": ["{name} is to move, and is not connected.", "Le toca a {name}, que no tiene conexión."],
  "guests.carry-out": ["{name} moves {piece} from {from} to {to}.", "{name} mueve {piece} de {from} a {to}."],
  "guests.carry-out.hands": ["Make that move for them.", "Haced esa jugada en su nombre."],
  "guests.roll": [
    "The round is over, and {name} rolls for Cthulhu.",
    "La ronda ha terminado, y {name} tira los dados de Cthulhu.",
  ],

  "guests.no-seat": [
    "this link gives no seat: it is incomplete, or was withdrawn, or its game has ended",
    "este enlace no da ningún asiento: está incompleto, se ha retirado o su partida ha terminado",
  ],
  "guests.not-for-guests": [
    "a guest can only follow the game and play their own seat",
    "un invitado solo puede seguir la partida y jugar desde su asiento",
  ],
  "guests.stale": [
    "the position changed before that arrived, by a takeback or another action, so nothing was done",
    "la posición cambió antes de que llegara, porque se deshizo o se jugó algo, y no se ha hecho nada",
  ],
  "guests.over": ["the game is over", "la partida ha terminado"],
  "guests.paused": ["the table has paused the game", "la mesa ha pausado la partida"],
  "guests.not-your-turn": ["it is not your turn", "no te toca mover"],
  "guests.not-your-roll": ["the roll does not fall to you", "no te toca tirar los dados"],
  "guests.already-moved": [
    "your move {action} is already waiting to be made",
    "tu jugada {action} ya espera a que la hagan",
  ],
  "guests.not-a-move": [
    "only a piece's move can be sent, such as h2h4",
    "solo se puede enviar la jugada de una pieza, como h2h4",
  ],
  "guests.their-turn": ["a guest is playing this army from afar", "este ejército lo juega un invitado a distancia"],
  "guests.not-playing": ["{army} has no army in play", "{army} no tiene ejército en juego"],
  "guests.too-many": [
    "at most {most} seats can be played from afar",
    "se pueden jugar a distancia {most} asientos como máximo",
  ],
  "guests.no-port": [
    "there is no port for guests; start rlyeh with --guests 127.0.0.1:8416",
    "no hay puerto para invitados; inicia rlyeh con --guests 127.0.0.1:8416",
  ],
  "guests.bad-address": [
    "an address is https:// or http://, a name and perhaps a port, with nothing after it",
    "una dirección es https:// o http://, un nombre y quizá un puerto, sin nada detrás",
  ],

  "guests.open": ["Guests…", "Invitados…"],
  "guests.title": ["Guests from afar", "Invitados a distancia"],
  "guests.help": [
    "Give a seat to a friend, and send them its link. Whoever has the link plays that army, until this game leaves the board.",
    "Da un asiento a un amigo y envíale su enlace. Quien tenga el enlace juega con ese ejército, mientras esta partida siga en el tablero.",
  ],
  "guests.local-only": [
    "For now, links work on this computer only.",
    "Por ahora, los enlaces solo funcionan en este ordenador.",
  ],
  "guests.start-port": [
    "To let in friends from elsewhere, start rlyeh like this:",
    "Para que entren amigos de fuera, inicia rlyeh así:",
  ],
  "guests.address": ["Public address", "Dirección pública"],
  "guests.address.help": [
    "That of a tunnel that ends on {port}. If it changes, save the new one and send the links again: every seat is kept.",
    "La de un túnel que acabe en {port}. Si cambia, guarda la nueva y reenvía los enlaces: se conservan todos los asientos.",
  ],
  "guests.invite": ["Invite a guest", "Invitar"],
  "guests.qr": ["QR code of the link for {army}", "Código QR del enlace de {army}"],
  "guests.link": ["Link", "Enlace"],
  "guests.copy": ["Copy the link", "Copiar el enlace"],
  "guests.copied": ["The link is copied.", "Enlace copiado."],
  "guests.take-back": ["Take the seat back", "Recuperar el asiento"],
  "guests.to-computer": ["Hand it to a computer", "Dárselo al ordenador"],
  "guests.connected": ["connected", "con conexión"],
  "guests.not-connected": ["not connected", "sin conexión"],
  "guests.hands-off": ["A guest is playing this army from afar.", "Este ejército lo juega un invitado a distancia."],

  "guests.you": ["You play {army}", "Juegas con {army}"],
  "guests.your-move": ["It is your move.", "Te toca mover."],
  "guests.your-roll": ["The round is over. Roll for Cthulhu.", "La ronda ha terminado. Tira los dados de Cthulhu."],
  "guests.table-rolls": [
    "The round is over, and the table rolls for Cthulhu.",
    "La ronda ha terminado, y la mesa tira los dados de Cthulhu.",
  ],
  "guests.stopped": ["The table has paused the game.", "La mesa ha pausado la partida."],
  "guests.no-board": ["The table is waiting for its board.", "La mesa está esperando a su tablero."],
  "guests.at-the-table": ["At the table: {words}", "En la mesa: {words}"],
  "guests.sending": ["Sending your move, {from} to {to}…", "Enviando tu jugada, de {from} a {to}…"],
  "guests.waiting": [
    "Your move, {from} to {to}, has arrived. It is waiting for the table to make it.",
    "Tu jugada, de {from} a {to}, ha llegado. Espera a que la hagan en la mesa.",
  ],
  "guests.taken-back": ["The table has taken play back.", "La mesa ha deshecho jugadas."],
  "guests.lapsed": [
    "The position changed before your move was made, so it does not count.",
    "La posición cambió antes de que se hiciera tu jugada, así que no cuenta.",
  ],
  "guests.offer": ["Offer a draw", "Ofrecer tablas"],
  "guests.accept": ["Accept the draw", "Aceptar las tablas"],
  "guests.unoffer": ["Withdraw your offer", "Retirar tu oferta"],
  "guests.resign": ["Resign", "Rendirse"],
  "guests.resign.help": ["Your army falls, and you can go on watching.", "Tu ejército cae, y puedes seguir mirando."],
  "guests.shut-out": ["No seat at this table", "No tienes asiento en esta mesa"],
  "guests.ask-again": ["Ask whoever invited you for a new link.", "Pide un enlace nuevo a quien te invitó."],
  "guests.lost": [
    "The connection is lost. Trying again… If it lasts, ask whether the table has a new link for you.",
    "Se ha perdido la conexión. Reintentando… Si dura, pregunta si la mesa tiene un enlace nuevo para ti.",
  ],
};
