// Why the table, the library or the host does not do as it was asked.

export default {
  "refused.other": ["{cause}", "no se ha podido hacer"],
  "refused.stale": ["the game went on meanwhile", "la partida ha seguido entretanto"],
  "refused.no-game": ["the board has no game", "el tablero no tiene ninguna partida"],
  "refused.not-cthulhus-turn": ["it is not Cthulhu's turn", "no le toca a Cthulhu"],
  "refused.already-rolled": ["an electronic roll is waiting for its landing", "una tirada electrónica espera su caída"],
  "refused.illegal": [
    "that is not legal in the game as the board has it",
    "no es legal en la partida tal como la tiene el tablero",
  ],
  "refused.no-promotion": ["no pawn has just been promoted", "ningún peón acaba de coronar"],
  "refused.no-doubt": ["no capture of that piece is in doubt", "no hay duda sobre la captura de esa pieza"],
  "refused.no-board": [
    "the board is not connected, or is still being given the game",
    "el tablero no está conectado, o aún está recibiendo la partida",
  ],
  "refused.other-firmware": [
    "the board's firmware is of another release. Update it first",
    "el firmware del tablero es de otra versión. Actualízalo antes",
  ],
  "refused.board-busy": ["too many requests are waiting for the board", "demasiadas peticiones esperan al tablero"],
  "refused.no-clock": ["{army} has no clock", "{army} no tiene reloj"],
  "refused.draw-declined": ["{army}, a computer, declines the draw", "{army}, que es un ordenador, rechaza las tablas"],
  "refused.computers-answer": [
    "a computer answers an offer of a draw by itself",
    "el ordenador responde por sí mismo a una oferta de tablas",
  ],
  "input.one-army": ["an army is s, w, n or e", "un ejército es s, w, n o e"],
  "stored.nothing-to-mend": [
    "a backup mends only a damaged game that has lost its last moves. Import it to keep both",
    "una copia solo repara una partida dañada que ha perdido sus últimas jugadas. Impórtala para conservar ambas",
  ],
  "refused.in-doubt": [
    "the board is not sure of a move. Answer its question first",
    "el tablero duda de una jugada. Responde antes a su pregunta",
  ],
  "refused.nothing-to-undo": ["nothing has been played", "no se ha jugado nada"],
  "refused.nothing-to-redo": [
    "nothing has been taken back, or play has gone on since",
    "no se ha deshecho nada, o se ha seguido jugando",
  ],
  "refused.no-army-to-move": ["no army is to move", "no le toca a ningún ejército"],
  "refused.computers-turn": ["a computer is playing this army", "este ejército lo juega el ordenador"],
  "refused.not-playing": ["the game is paused, or is being set up", "la partida está en pausa o se está colocando"],
  "refused.empty-hand": ["no piece has been lifted", "no hay ninguna pieza levantada"],
  "refused.dice-gave": ["the dice of round {round} gave {square}", "los dados de la ronda {round} dieron {square}"],
  "refused.dice-stand": [
    "the dice of round {round} were electronic, and they stand",
    "los dados de la ronda {round} fueron electrónicos, y valen",
  ],
  "refused.confirm-roll": [
    "that goes back to before a roll. Confirm it: the round keeps its roll, and the game marks it",
    "eso vuelve a antes de una tirada. Confírmalo: la ronda conserva su tirada, y queda anotado",
  ],
  "refused.virtual": [
    "the virtual board has no firmware to update",
    "el tablero virtual no tiene firmware que actualizar",
  ],
  "refused.real-board": [
    "this daemon has a real board; start it with --virtual for a virtual one",
    "este rlyeh tiene un tablero real; para uno virtual, inícialo con --virtual",
  ],
  "refused.updating": ["the firmware is already being updated", "el firmware ya se está actualizando"],
  "refused.bring-up-step": ["no bring-up is at step {step}", "ninguna puesta en marcha va por el paso {step}"],
  "refused.host-off": ["the host is off", "el ordenador está apagado"],
  "refused.stopping": ["the daemon is stopping", "la mesa se está apagando"],
  "refused.work-failed": ["the work failed, or was stopped", "el trabajo ha fallado, o se ha detenido"],
  "refused.engine-in-play": [
    "the engine waits until this game is over, unless every player has chosen coaching",
    "el motor espera a que acabe la partida, salvo que todos hayan elegido el tutor",
  ],

  "stored.no-game": ["there is no game {id}", "no existe la partida {id}"],
  "stored.no-deleted-game": ["there is no deleted game {id}", "no existe la partida borrada {id}"],
  "stored.no-file": ["game {id} has no such file", "la partida {id} no tiene ese archivo"],
  "stored.on-the-board": [
    "that game is on the board. Start or resume another first",
    "esa partida está en el tablero. Empieza o reanuda otra antes",
  ],
  "stored.too-few-actions": ["the game has only {count} actions", "la partida solo tiene {count} jugadas"],
  "stored.too-many-actions": [
    "a stored game has at most {most} actions, and as many in its variations",
    "una partida guardada tiene {most} jugadas como mucho, y otras tantas en sus variantes",
  ],
  "stored.too-many-tags": [
    "a stored game has at most {most} tags",
    "una partida guardada tiene {most} etiquetas como mucho",
  ],
  "stored.too-many-symbols": [
    "the game's text has over a million symbols; download its journal, and use `rlyeh export` on that",
    "el texto de la partida tiene más de un millón de símbolos; descarga su diario, y usa `rlyeh export` con él",
  ],
  "stored.too-long-to-animate": [
    "the game has {count} actions, and the limit for GIF and HTML is {most}",
    "la partida tiene {count} jugadas, y el límite para GIF y HTML es {most}",
  ],
  "stored.comment": ["a comment has at most {most} characters", "un comentario tiene {most} caracteres como mucho"],
  "stored.marks": ["a move has at most {most} marks", "una jugada tiene {most} signos como mucho"],
  "stored.variations": [
    "a move has at most {most} variations, of 1 to {actions} actions",
    "una jugada tiene {most} variantes como mucho, de 1 a {actions} jugadas",
  ],
  "stored.too-deep": ["variations nest at most {most} deep", "las variantes se anidan {most} niveles como mucho"],
  "stored.no-framing": [
    "only a variation's first move has a preface or an afterword",
    "solo la primera jugada de una variante lleva texto antes o después",
  ],
  "stored.no-variation": ["there is no such variation", "esa variante no existe"],

  "input.field": ["{field} cannot be read: {why}", "{field} no se puede leer: {why}"],
  "input.the-action": ["the action", "la jugada"],
  "input.the-square": ["the square", "la casilla"],
  "input.the-position": ["the position", "la posición"],
  "input.the-rules": ["the choice of house rules", "la elección de reglas de la casa"],
  "input.body": ["the body cannot be read: {cause}", "la petición no se puede leer"],
  "input.not-an-object": ["the body must be a JSON object", "la petición debe ser un objeto JSON"],
  "input.cut-short": ["the body was cut short", "la petición ha llegado cortada"],
  "input.too-large": ["the body may be at most {kib} KiB", "pasa del límite de {kib} KiB"],
  "input.too-slow": ["the body did not arrive in time", "la petición no ha llegado a tiempo"],
  "input.either": ["give either {one} or {other}", "indica {one} o bien {other}"],
  "input.seen": [
    "seen must be the text of that name in the game view",
    "seen debe ser el texto de ese nombre en la vista de la partida",
  ],
  "input.game-id": ["a game's id is 16 hex digits", "el identificador de una partida son 16 cifras hexadecimales"],
  "input.count": ["{name} must be a whole number", "{name} debe ser un número entero"],
  "input.format": ["the format must be one of {formats}", "el formato es uno de {formats}"],
  "input.effort": ["the effort is from 0 to {most}", "el esfuerzo va de 0 a {most}"],
  "input.search-date": [
    "a date to search for is written as 2026, 2026-03 or 2026-03-01",
    "una fecha para buscar se escribe 2026, 2026-03 o 2026-03-01",
  ],
  "input.search-seats": [
    "the seats to search for are 2, 3, 4, or letters such as sn",
    "los asientos para buscar son 2, 3, 4, o letras como sn",
  ],
  "input.search-length": ["a search has at most {most} characters", "una búsqueda tiene {most} caracteres como mucho"],
  "input.language": ["the languages are en and es", "los idiomas son en y es"],
  "input.site": ['"{text}" is no square from a1 to o15', "«{text}» no es una casilla de a1 a o15"],
  "input.button": ["the site must be a corner button, such as b2", "debe ser un botón de una esquina, como b2"],
  "input.tile": ['"{text}" is no tile, such as SW or C', "«{text}» no es una placa, como SW o C"],
  "input.no-tile": ["name at least one tile", "elige al menos una placa"],
  "input.promotion": ["a pawn becomes q, r, b, n, m or c", "un peón corona en q, r, b, n, m o c"],
  "input.die": ["a die shows 1 to 6", "un dado marca de 1 a 6"],
  "input.dice": ["dice must be {count} numbers, each 1 to 6", "los dados son {count} números, de 1 a 6"],
  "input.no-landing": ["action {index} is no landing", "la jugada {index} no es una caída de Cthulhu"],
  "input.declaration": [
    "moves are made with the pieces; only resign-s, flag-s or draw can be declared",
    "las jugadas se hacen con las piezas; solo se declaran resign-s, flag-s o draw",
  ],
  "input.correction": [
    "a correction can add at most {most} actions",
    "una corrección abarca como mucho {most} jugadas",
  ],
  "input.line": ["a line has at most {most} actions", "una línea tiene {most} jugadas como mucho"],
  "input.players": [
    'a game is for 2, 3 or 4 players, or for seats such as "we"',
    'una partida es para 2, 3 o 4 jugadores, o para asientos como "we"',
  ],
  "input.level": ["the levels are {levels}", "los niveles son {levels}"],
  "input.name": [
    "a name is one line of at most {most} characters",
    "un nombre es una línea de {most} caracteres como mucho",
  ],
  "input.clock": [
    "a clock has from one second to 24 hours, and an increment or a delay of at most an hour",
    "un reloj va de un segundo a 24 horas, con un incremento o una demora de una hora como mucho",
  ],
  "input.no-move": ["no move can be played from that position", "en esa posición no se puede hacer ninguna jugada"],
  "input.settings": [
    "brightness is {dimmest} to {brightest}, and debounce_ms is {shortest} to {longest}",
    "el brillo va de {dimmest} a {brightest}, y el antirrebote de {shortest} a {longest} ms",
  ],

  "access.no-route": ["there is no such route", "esa ruta no existe"],
  "access.method": ["this route does not take that method", "esta ruta no admite ese método"],
  "access.unpaired": [
    "this device is not paired; pair it on the page, or open the pairing link",
    "este dispositivo no está emparejado; emparéjalo en la página, o abre el enlace",
  ],
  "access.rate": [
    "a device may make {most} requests a second",
    "un dispositivo puede hacer {most} peticiones por segundo",
  ],
  "access.connections": ["too many connections are open", "hay demasiadas conexiones abiertas"],
  "access.foreign-host": [
    "the Host header is not this machine's; add the name to `names` in the settings",
    "la cabecera Host no es de esta máquina; añade el nombre a `names` en los ajustes",
  ],
  "access.foreign-origin": [
    "pages of other sites may not use this daemon",
    "las páginas de otros sitios no pueden usar este rlyeh",
  ],
  "access.wrong-link": [
    "that pairing link is wrong or out of date",
    "ese enlace de emparejamiento es erróneo o ha caducado",
  ],
  "access.pairing-busy": [
    "another device is waiting to be paired. Do not let it in unless it is yours",
    "otro dispositivo espera para emparejarse. No lo dejes entrar si no es tuyo",
  ],
  "access.no-press": [
    "nobody let this device in within {seconds} seconds",
    "nadie ha dejado entrar a este dispositivo en {seconds} segundos",
  ],
  "access.not-waiting": ["that device is no longer waiting", "ese dispositivo ya no espera"],
  "access.too-many-devices": [
    "{most} devices are paired already; revoke some on the page",
    "ya hay {most} dispositivos emparejados; revoca alguno en la página",
  ],
  "access.no-device": ["there is no such device", "ese dispositivo no existe"],
  "access.revoked-for-now": [
    "it is revoked only until the next restart: {why}",
    "solo queda revocado hasta el próximo reinicio: {why}",
  ],
};
