// The set to print. Each sheet must hold its words in both languages.

export default {
  "print.title": ["A set to print", "Un juego para imprimir"],
  "print.credit": [
    "A game by Ángel Monteagudo Gavilán (CC BY 4.0). The drawings and the wording are rlyeh’s.",
    "Un juego de Ángel Monteagudo Gavilán (CC BY 4.0). Los dibujos y la redacción son de rlyeh.",
  ],
  "print.step.print": [
    "Print on one side of A4 or Letter, at 100%, in colour or in black and white. A square is then {side} mm wide. You also need scissors, glue or tape, and two dice.",
    "Imprime a una cara en A4 o carta, al 100 %, en color o en blanco y negro. Cada casilla mide entonces {side} mm. También necesitas tijeras, pegamento o cinta, y dos dados.",
  ],
  "print.step.board": [
    "Cut out the board’s six tiles along their dashed lines, and lay them as below. Glue each tab under its neighbour, so that the halves of the round marks meet.",
    "Recorta las seis partes del tablero por sus líneas discontinuas y colócalas como se ve abajo. Pega cada pestaña bajo su vecina, de modo que coincidan las mitades de las marcas redondas.",
  ],
  "print.step.pieces": [
    "Glue the sheets of pieces to card, such as a cereal box, and cut along the grey lines. Two players need only South and North.",
    "Pega las hojas de piezas sobre cartón, como el de una caja de cereales, y corta por las líneas grises. Para dos jugadores bastan Sur y Norte.",
  ],
  "print.step.play": [
    "Set each piece on its small picture, and Cthulhu in the middle, on h8. The destroyers wait beside the board. South moves first.",
    "Pon cada pieza sobre su dibujo pequeño, y a Cthulhu en el centro, en h8. Los destructores esperan junto al tablero. Empieza el Sur.",
  ],
  "print.ruler": ["At 100%, this line is 10 cm long.", "Al 100 %, esta línea mide 10 cm."],
  "print.start": ["The start position", "La posición inicial"],
  "print.start.four": ["Four players", "Cuatro jugadores"],
  "print.start.four.how": [
    "Each queen stands at her king’s left. The seats and the order of play are our ruling.",
    "Cada dama va a la izquierda de su rey. Los asientos y el orden de juego son decisión nuestra.",
  ],
  "print.start.two": ["Two players", "Dos jugadores"],
  "print.start.two.how": ["South plays against North.", "El Sur juega contra el Norte."],

  "print.tile": ["Board, tile {tile}", "Tablero, parte {tile}"],
  "print.tab": ["Glue this tab under tile {tile}", "Pega esta pestaña bajo la parte {tile}"],
  "print.pieces": ["Pieces: {one} and {other}", "Piezas: {one} y {other}"],
  "print.spares": [
    "The last row is for promotions, and the blank can be any piece.",
    "La última fila es para coronar, y la ficha en blanco vale por cualquier pieza.",
  ],
  "print.nobodys": ["Nobody’s", "De nadie"],
  "print.nobodys.how": [
    "Each destroyer bears its temple’s sign. A game needs one such row.",
    "Cada destructor lleva el signo de su templo. Basta una fila de estas.",
  ],
  "print.destroyer": ["destroyer", "destructor"],

  "print.round.how": [
    "South, West, North and East move in turn,† and then Cthulhu. King, queen, rook, bishop, knight and pawn move as in chess. The last army with a king wins.† Only Cthulhu stands on the four black pillars. They and the corners stop a sliding piece, but not a leap.†",
    "Mueven Sur, Oeste, Norte y Este,† y después Cthulhu. Rey, dama, torre, alfil, caballo y peón mueven como en ajedrez. Gana el último ejército con rey.† Solo Cthulhu pisa los cuatro pilares negros. Estos y las esquinas frenan a quien se desliza, pero no a quien salta.†",
  ],
  "print.meal": ["A meal", "Un festín"],
  "print.meal.how": [
    "If Cthulhu eats a destroyer, the piece on its temple dies too. It can be summoned again.",
    "Si Cthulhu devora un destructor, muere también la pieza de su templo. Puede volver a invocarse.",
  ],
  "print.promotion": ["Promotion", "Coronación"],
  "print.promotion.how": [
    "At the end of its line, a pawn becomes a queen, rook, bishop, knight, mage or castigator.†",
    "Al final de su línea, el peón corona en dama, torre, alfil, caballo, mago o castigador.†",
  ],
  "print.castling": ["Castling", "Enroque"],
  "print.castling.how": [
    "The king goes three squares, and the rook to the last one that he crossed.†",
    "El rey avanza tres casillas, y la torre va a la última que él cruzó.†",
  ],
  "print.en-passant": ["En passant", "Al paso"],
  "print.en-passant.how": [
    "Pawns and sectarians capture this way, until the army that stepped has its turn again.†",
    "Peones y sectarianos capturan así hasta que vuelva a tocarle a quien avanzó.†",
  ],
  "print.dice.sum": ["Two dice come to", "Dos dados suman"],
  "print.dice.rank": ["First throw: rank", "Primera tirada: fila"],
  "print.dice.file": ["Second throw: file", "Segunda tirada: columna"],
  "print.details": ["Details", "Detalles"],
  "print.details.how": [
    "Moving a destroyer is your turn, and it gives check.† It rests while its temple is empty, and a summons waits until the opposite temple is free.† A castigator never captures a destroyer or another castigator, and it checks a king beside it.†",
    "Mover un destructor gasta tu turno, y da jaque.† Descansa mientras su templo esté vacío, y la invocación espera a que el templo opuesto quede libre.† El castigador nunca captura a un destructor ni a otro castigador, y da jaque al rey que tenga al lado.†",
  ],
  "print.falling": ["Falling†", "La caída†"],
  "print.falling.how": [
    "You may not leave your king attacked, but Cthulhu gives no check. An army falls if its turn comes while it is mated, if its king is captured or eaten, or if it resigns. Turn its pieces face down: they are ruins, which never move and which anybody may capture.",
    "No puedes dejar tu rey atacado, pero Cthulhu no da jaque. Un ejército cae si le llega el turno estando en mate, si capturan o devoran su rey, o si abandona. Pon sus piezas boca abajo: son ruinas, que no mueven y que cualquiera puede capturar.",
  ],
  "print.draws": ["Draws†", "Tablas†"],
  "print.draws.how": [
    "With no move and no check you pass, or draw if only two armies live. It is also a draw with only kings left, by agreement, or after 50 rounds with no capture, meal, fall or pawn’s move.",
    "Sin jugada y sin jaque, pasas; con solo dos ejércitos vivos, son tablas. También lo son si solo quedan reyes, por acuerdo, o tras 50 rondas sin captura, festín, caída ni jugada de peón.",
  ],
  "print.rulings": ["† Our ruling, not the author’s.", "† Decisión nuestra, no del autor."],

  "print.score": ["Score sheet", "Planilla"],
  "print.score.rules": ["House rules", "Reglas de la casa"],
  "print.score.letters": ["Letters: en", "Letras: es"],
  "print.score.round": ["Round", "Ronda"],
  "print.score.dice": ["Dice", "Dados"],
  "print.score.how": [
    "Write a move as h2-h4, a promotion as c14-c15=Q, Cthulhu’s square as h8 and his dice, the rank’s first, as 3 4 6 1. Leave a cell empty for an army that does not move, or write “resigns”. To review the game, type this sheet into a spreadsheet with its headings, save it as CSV, and import it in rlyeh’s library. A heading can name its player: South (Ana).",
    "Anota una jugada como h2-h4, una coronación como c14-c15=D, la casilla de Cthulhu como h8 y sus dados, primero los de la fila, como 3 4 6 1. Deja vacía la celda del ejército que no mueva, o escribe «abandona». Para repasar la partida, copia la planilla con sus encabezados en una hoja de cálculo, guárdala como CSV e impórtala en Partidas. Un encabezado puede llevar nombre: Sur (Ana).",
  ],
};
