// Why the rules refuse an action or a position. The English is that of the rules crate's own errors.

export default {
  "illegal.game-over": ["the game is over", "la partida ha terminado"],
  "illegal.not-living": ["{army} has already fallen, or is not in this game", "{army} ya ha caído, o no juega"],
  "illegal.cthulhus-turn": ["it is Cthulhu's turn, so a landing such as @h8 must come first", "le toca a Cthulhu"],
  "illegal.not-cthulhus-turn": [
    "it is {army}'s turn, and Cthulhu lands only after the round",
    "le toca a {army}, y Cthulhu solo se mueve con los dados, al acabar la ronda",
  ],
  "illegal.out-of-dice-range": [
    "the dice cannot give {square}: Cthulhu lands on files c to m and ranks 3 to 13",
    "los dados no pueden dar {square}",
  ],
  "illegal.no-piece": ["nothing stands on {square}", "no hay nada en {square}"],
  "illegal.out-of-turn": [
    "the piece on {square} is {commander}'s, and it is {turn}'s turn",
    "la pieza de {square} es del {commander}, y le toca a {turn}",
  ],
  "illegal.ruin": [
    "the piece on {square} is a ruin, and ruins never move",
    "la pieza de {square} es una ruina, y no se mueve",
  ],
  "illegal.idle-destroyer": [
    "nobody holds the temple of the destroyer on {square}",
    "nadie ocupa el templo del destructor de {square}",
  ],
  "illegal.moves-cthulhu": [
    "Cthulhu moves only by the dice",
    "Cthulhu solo se mueve con los dados, al acabar la ronda",
  ],
  "illegal.pillar": [
    "{square} is a pillar, where only Cthulhu may stand",
    "{square} es un pilar, donde solo cabe Cthulhu",
  ],
  "illegal.own-piece": ["the mover's own piece stands on {square}", "en {square} hay una pieza propia"],
  "illegal.uncapturable": [
    "neither a destroyer nor Cthulhu can be captured, and one stands on {square}",
    "ni Cthulhu ni un destructor se capturan, y hay uno en {square}",
  ],
  "illegal.out-of-reach": ["the piece on {from} cannot reach {to}: {how}", "la pieza de {from} no llega a {to}: {how}"],
  "illegal.ruling": [
    "{why} (our ruling {number}, not the author's)",
    "{why} (decisión nuestra {number}, no del autor)",
  ],
  "illegal.castling-distance": [
    "castling takes the king exactly three squares toward a rook, here to {square}",
    "al enrocar, el rey recorre justo tres casillas hacia una torre, aquí hasta {square}",
  ],
  "illegal.past-pillar": [
    "the pillar on {square} is in the way, and only a leap crosses one",
    "el pilar de {square} corta el paso, y solo se cruza saltando",
  ],
  "illegal.cannot-castle": [
    "castling needs a king and a rook that have not moved, and four empty squares between them",
    "para enrocar, rey y torre no deben haberse movido ni tener nada en medio",
  ],
  "illegal.castles-through-check": [
    "the king may not castle out of check or across an attacked square",
    "no se enroca en jaque ni pasando por una casilla atacada",
  ],
  "illegal.leaves-check": [
    "it would leave {army}'s king in check from {attacker}",
    "el rey del {army} quedaría en jaque desde {attacker}",
  ],
  "illegal.promotion-missing": [
    "the pawn promotes on {square}, so the move must end in q, r, b, n, m or c",
    "el peón corona en {square}: indica en qué pieza",
  ],
  "illegal.no-promotion": [
    "only a pawn that reaches the end of its line promotes, and never to a king, pawn or sectarian",
    "solo corona un peón al final de su línea, y nunca en rey, peón ni sectariano",
  ],
  "illegal.captures-partner": ["a partner's piece cannot be captured", "no se captura una pieza del compañero"],
  "illegal.captures-in-truce": ["the truce forbids a capture in round 1", "la tregua prohíbe capturar en la ronda 1"],
  "illegal.checks-in-truce": [
    "the truce forbids a check in round 1, and {army}'s king would be in check",
    "la tregua prohíbe dar jaque en la ronda 1, y el rey del {army} quedaría en jaque",
  ],
  "illegal.action": ["{action} is illegal: {why}", "{action}: {why}"],
  "illegal.dice-without-landing": ["only Cthulhu's landing has dice", "solo la caída de Cthulhu lleva dados"],
  "illegal.dice-disagree": [
    "its dice give {square} (the first two are the rank, and the last two the file)",
    "sus dados dan {square}",
  ],

  "reach.king": ["a king moves one square", "el rey mueve una casilla"],
  "reach.queen": [
    "a queen moves along a clear rank, file or diagonal",
    "la dama mueve por una fila, columna o diagonal libre",
  ],
  "reach.rook": ["a rook moves along a clear rank or file", "la torre mueve por una fila o columna libre"],
  "reach.bishop": ["a bishop moves along a clear diagonal", "el alfil mueve por una diagonal libre"],
  "reach.knight": [
    "a knight leaps two squares one way and one square across",
    "el caballo salta dos casillas en una dirección y una de lado",
  ],
  "reach.pawn": [
    "a pawn moves one square forward (two from its second row) and captures diagonally forward",
    "el peón avanza una casilla (dos desde su segunda fila) y captura en diagonal hacia delante",
  ],
  "reach.mage": [
    "a mage repeats one knight's leap, by way of empty squares",
    "el mago repite un mismo salto de caballo, por casillas vacías",
  ],
  "reach.sectarian": [
    "a sectarian steps to an empty square in a rank or file, and captures one square diagonally",
    "el sectariano da un paso por su fila o columna a una casilla vacía, y captura a una casilla en diagonal",
  ],
  "reach.castigator": [
    "a castigator moves only to capture a piece that attacks it",
    "el castigador solo se mueve para capturar a una pieza que lo ataca",
  ],
  "reach.destroyer": [
    "a destroyer moves as a rook, and only to capture",
    "el destructor mueve como una torre, y solo para capturar",
  ],

  "setup.no-cthulhu": ["Cthulhu (@) is not on the board", "falta Cthulhu en el tablero"],
  "setup.duplicate": ["there is more than one {piece}", "hay más de una pieza {piece}"],
  "setup.no-king": ["{army} is living but has no king", "{army} está vivo pero no tiene rey"],
  "setup.too-few-armies": [
    "a game needs two living armies, and a finished one (turn -) at least one",
    "hacen falta al menos dos ejércitos vivos",
  ],
  "setup.fallen-to-move": ["it is {army}'s turn, but {army} is not living", "le toca a {army}, pero no está vivo"],
  "setup.not-unmoved": [
    "{square} is listed as unmoved, but holds no rook or sectarian of a living army",
    "{square} figura sin mover, pero no tiene torre ni sectariano de un ejército vivo",
  ],
  "setup.not-skipped": [
    "{square} is listed as skipped by {army}, but no living pawn or sectarian of {army} stands just beyond it",
    "{army} no tiene un peón ni un sectariano justo después de {square}",
  ],
  "setup.round-zero": ["rounds count from 1", "la ronda es un número entero, desde 1"],
  "setup.teams-need-four": [
    "the house rule teams needs all four armies, or in a finished game the two that have won",
    "los equipos necesitan los cuatro ejércitos",
  ],

  "syntax.square": [
    "a square is a file from a to o and a rank from 1 to 15, outside the four corners",
    "una casilla es una columna de la a a la o y una fila del 1 al 15, fuera de las esquinas",
  ],
  "syntax.action": [
    "an action looks like i1j3, c14c15q, @h8, resign-w, flag-w or draw, where {square}",
    "eso no es una jugada; se escriben como i1j3, c14c15q o @h8, y {square}",
  ],
  "syntax.promotion": [
    "only a promotion's letter (q, r, b, n, m or c) may follow the two squares",
    "tras las dos casillas solo puede ir la letra de una coronación (q, r, b, n, m o c)",
  ],
  "syntax.army": ["the army must be s, w, n or e", "el ejército es s, w, n o e"],
  "syntax.field-count": [
    "a position has 7 fields (board, turn, living, unmoved, en passant, quiet count, round) and may add house rules as an eighth, but this has {count}",
    "una posición tiene siete campos, y un octavo si hay reglas de la casa, pero esta tiene {count}",
  ],
  "syntax.rank-count": [
    "the board has 15 ranks separated by /, not {count}",
    "el tablero tiene 15 filas, separadas por /, y no {count}",
  ],
  "syntax.rank-width": ["rank {rank} does not add up to 15 squares", "la fila {rank} no suma 15 casillas"],
  "syntax.item": [
    "item {item} of rank {rank} is neither a number from 1 to 15 nor a piece such as sK, D1 or @",
    "el elemento {item} de la fila {rank} no es un número del 1 al 15 ni una pieza como sK, D1 o @",
  ],
  "syntax.in-corner": [
    "rank {rank} has a piece in a corner, which is not part of the board",
    "la fila {rank} tiene una pieza en una esquina, que no es parte del tablero",
  ],
  "syntax.turn": ["the turn must be s, w, n, e, @ or -", "el turno es s, w, n, e, @ o -"],
  "syntax.living": [
    "the living armies must be letters of swne, each at most once",
    "hacen falta al menos dos ejércitos vivos, escritos con las letras swne y sin repetir",
  ],
  "syntax.unmoved": [
    "the unmoved field must be - or squares separated by commas",
    "las piezas sin mover son casillas separadas por comas",
  ],
  "syntax.en-passant": [
    "the en passant field must be - or rights such as sc3, separated by commas, at most one for each army",
    "cada captura al paso se escribe como sc3, con comas entre ellas",
  ],
  "syntax.quiet-count": [
    "the quiet count must be a whole number, at most 4294967295",
    "la cuenta de calma es un número entero",
  ],
  "syntax.round": ["the round must be a whole number, at most 4294967295", "la ronda es un número entero, desde 1"],
  "syntax.house-rules": ["in the eighth field, {why}", "{why}"],
  "syntax.unknown-rule": [
    "house rule {number} is none of {names}, which are separated by commas",
    "la regla de la casa {number} no es ninguna de {names}, que se separan con comas",
  ],
  "syntax.repeated-rule": ["the house rule {name} is given twice", "la regla de la casa {name} está repetida"],
  "syntax.round-limit": [
    "the house rule rounds=N needs a whole number from 1 to 999",
    "el límite de rondas va de 1 a 999",
  ],
};
