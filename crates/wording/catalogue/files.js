// Why a file, or a move as somebody wrote it, cannot be read.

export default {
  "file.empty": ["the file is empty", "el archivo está vacío"],
  "file.too-large": ["the file is larger than the limit of {mib} MiB", "el archivo pasa del límite de {mib} MiB"],
  "file.too-many-games": [
    "the file holds more than the limit of {most} games",
    "el archivo pasa del límite de {most} partidas",
  ],
  "file.too-many-brackets": [
    "the file has more than the limit of {most} opening brackets",
    "el archivo pasa del límite de {most} paréntesis o corchetes",
  ],
  "file.too-many-tags": [
    "the file has more than the limit of {most} tags",
    "el archivo pasa del límite de {most} etiquetas",
  ],
  "file.not-text": [
    "the file is not plain text: save the game as PGN, JSON or a list of actions, in UTF-8",
    "el archivo no es texto: guarda la partida como PGN o JSON, en UTF-8",
  ],
  "file.no-game": [
    "the file holds no game: no line starts with a tag, a position or a move",
    "el archivo no contiene ninguna partida",
  ],
  "file.version": [
    "the file is in version {version} of its format, and this rlyeh reads versions 1 to {newest}",
    "el archivo es de la versión {version}, y este rlyeh lee de la 1 a la {newest}; actualízalo",
  ],
  "file.line": ["line {line}: {why}", "línea {line}: {why}"],
  "file.move": ["line {line}, round {round}: {text}: {why}", "línea {line}, ronda {round}, {text}: {why}"],

  "json.unreadable": ["the JSON is not a game: {cause}", "el JSON no es una partida"],
  "json.format": [
    'the JSON is not a game: its format is not "{format}"',
    'el JSON no es una partida: su formato no es "{format}"',
  ],
  "json.start": ["the JSON is not a game: its start is no position: {why}", "el JSON no es una partida: {why}"],
  "json.date": [
    "the JSON is not a game: its date must be YYYY-MM-DD",
    "el JSON no es una partida: su fecha se escribe AAAA-MM-DD",
  ],
  "json.limits": [
    "a move has at most {marks} marks, and variations nest {depth} deep",
    "una jugada tiene {marks} signos como mucho, y las variantes se anidan hasta {depth} niveles",
  ],

  "pgn.tag": ['a tag looks like [South "Ana"]', 'una etiqueta se escribe como [South "Ana"]'],
  "pgn.open-tag": ['the tag {name} does not end in "]', 'la etiqueta {name} no acaba en "]'],
  "pgn.open-comment": ["a comment's { has no }", "falta la } de un comentario"],
  "pgn.open-variation": ["a variation's ( has no )", "falta el ) de una variante"],
  "pgn.in-variation": ["a variation holds only moves and comments", "una variante solo lleva jugadas y comentarios"],
  "pgn.letters": ['the letters must be "en" or "es", not "{text}"', 'las letras son "en" o "es", y no "{text}"'],
  "pgn.second-position": ["the game already has a position", "la partida ya tiene una posición"],
  "pgn.second-rules": ["the game already has other house rules", "la partida ya tiene otras reglas de la casa"],
  "pgn.rules": ['[Rules "{text}"]: {why}', '[Rules "{text}"]: {why}'],
  "pgn.rules-differ": [
    "the position has the house rules {own}, and the tag Rules has {tagged}",
    "la posición tiene las reglas de la casa {own}, y la etiqueta Rules tiene {tagged}",
  ],
  "pgn.results-differ": [
    "the result is {text} here, and {tagged} in the tag Result",
    "el resultado es {text} aquí, y {tagged} en la etiqueta Result",
  ],
  "pgn.clock": ["a clock time looks like [%clk 0:04:59.5]", "un tiempo de reloj se escribe como [%clk 0:04:59.5]"],
  "pgn.dice": [
    "dice look like [%dice 3 4 6 1 typed] or [%dice placed]",
    "los dados se escriben como [%dice 3 4 6 1 typed] o [%dice placed]",
  ],

  "sheet.round": [
    "round {expected} should come next, and this is round {number}",
    "debería seguir la ronda {expected}, y esta es la {number}",
  ],
  "sheet.other-seat": [
    "it is {army}'s turn, and the move is given as another's",
    "le toca a {army}, y la jugada figura como de otro",
  ],
  "sheet.move-or-remark": [
    "it is not clear whether {text} was played, or begins a remark; put remarks in { }",
    "no está claro si {text} se jugó o empieza un comentario; pon los comentarios entre { }",
  ],

  "written.letters": ["KQRBNPMSCD", "RDTACPMSGE"],
  "written.no-move": [
    "this is no move; moves look like h2h4, Nj3, Nk1-j3, O-O or @h8, and comments go in { }",
    "eso no es una jugada; se escriben como h2h4, Cj3, O-O o @h8",
  ],
  "written.in-spanish": [
    'it is {action} in Spanish letters, which need the tag [Letters "es"]',
    'es {action}, escrita con letras españolas, que necesitan la etiqueta [Letters "es"]',
  ],
  "written.ambiguous": ["it is ambiguous: write {choices}", "es ambigua: puede ser {choices}"],
  "written.or": ["{one} or {other}", "{one} o {other}"],
  "written.maybe-spanish": [
    'it is ambiguous: it may be {pawn}, or {other} in Spanish letters, which need the tag [Letters "es"]',
    'puede ser {pawn} o, con letras españolas, {other}; para estas, añade la etiqueta [Letters "es"]',
  ],
  "written.maybe-pawn": [
    "no such piece can go to {square}; for the pawn, write {pawn}",
    "ninguna pieza así puede ir a {square}; para el peón, escribe {pawn}",
  ],
  "written.king-moved": [
    "the king has moved, so it cannot castle",
    "para enrocar, rey y torre no deben haberse movido ni tener nada en medio",
  ],
  "written.wrong-letter": [
    "the letter does not name the piece on {square}",
    "la letra no es la de la pieza de {square}",
  ],
  "written.in-check": [
    "{army} is in check, and no such move to {square} ends it",
    "{army} está en jaque, y esa jugada a {square} no lo evita",
  ],
  "written.no-such-piece": [
    "it is {army}'s turn, and no such piece of {army}'s can go to {square}",
    "le toca a {army}, y ninguna pieza así puede ir a {square}",
  ],

  "journal.newer": [
    "the journal is of version {version}, which this release cannot read; update rlyeh",
    "es de la versión {version}, posterior a este rlyeh; actualízalo",
  ],
  "journal.no-beginning": [
    "the journal has lost its first entry, which holds the start position",
    "el diario ha perdido su primera entrada, que tiene la posición inicial",
  ],
  "journal.too-large": [
    "{path} is larger than the {mib} MiB that a journal may be",
    "{path} pasa del límite de {mib} MiB",
  ],
  "journal.full": [
    "that would take the game's journal past its limit of {mib} MiB",
    "el diario de la partida pasaría del límite de {mib} MiB",
  ],
  "journal.bad-entry": ["the journal cannot take an entry: {cause}", "el diario no admite una entrada"],
  "journal.locked": [
    "another rlyeh daemon is using {path}; stop it, or give this one another --data folder",
    "otro rlyeh está usando {path}; detenlo, o dale a este otra carpeta con --data",
  ],
  "journal.io": ["{path}: {cause}", "no se puede usar {path}"],
  "journal.browser-fails": ["the browser stores nothing at present", "el navegador no guarda nada por ahora"],
  "journal.no-room": [
    "the browser's storage has no room for all of the file's games",
    "en el almacenamiento del navegador no caben todas las partidas del archivo",
  ],

  "photo.unreadable": ["{cause}", "la foto no es un JPEG ni un PNG que se pueda leer"],
  "photo.too-large": ["{cause}", "la foto es demasiado grande"],
  "photo.unsure": [
    "the dice cannot be read for sure. Take another photo, or type them",
    "los dados no se leen con seguridad. Haz otra foto o tecléalos",
  ],
  "photo.count": [
    "a throw is two dice, and the photo shows {count}",
    "una tirada son dos dados, y en la foto hay {count}",
  ],
  "photo.no-camera": ["the camera cannot be read ({cause})", "la cámara no da imagen"],
};
