// A board that the page itself opens, with Web Serial, and the games that a board brings.

export default {
  "port.connect": ["Connect a board", "Conectar un tablero"],
  "port.disconnect": ["Use the virtual board", "Usar el tablero virtual"],
  "port.virtual": ["You are playing on the virtual board.", "Estás jugando en el tablero virtual."],
  "port.help": [
    "If you have built a board, plug it into this computer. The games that it holds come into the library, and play goes on with its own.",
    "Si has construido un tablero, enchúfalo a este ordenador. Las partidas que guarda pasan a la biblioteca, y se sigue con la suya.",
  ],
  "port.none": [
    "No board is connected. Plug it in. If nothing happens, this browser has forgotten it, so connect it again.",
    "No hay ningún tablero conectado. Enchúfalo. Si no pasa nada, este navegador lo ha olvidado: conéctalo de nuevo.",
  ],
  "port.lost": [
    "The board is no longer connected. It keeps its game, and play goes on once it is plugged in again.",
    "El tablero ya no está conectado. Conserva su partida, y se sigue en cuanto vuelva a estar enchufado.",
  ],
  "port.busy": [
    "The board’s port cannot be opened. Close whatever has it, such as the rlyeh program or another tab, and this page will take it. On Linux, you must also be in the group dialout.",
    "No se puede abrir el puerto del tablero. Cierra lo que lo tenga, como el programa rlyeh u otra pestaña, y esta página lo tomará. En Linux, además debes estar en el grupo dialout.",
  ],
  "port.foreign": [
    "That device does not answer as a board, so it has been left alone. If it is one, replug it and connect it again.",
    "Ese dispositivo no responde como un tablero, así que se ha dejado en paz. Si lo es, vuelve a enchufarlo y conéctalo de nuevo.",
  ],
  "port.silent": [
    "The board has stopped answering. This page keeps trying; if that lasts, replug the board.",
    "El tablero ha dejado de responder. Esta página lo sigue intentando; si continúa así, vuelve a enchufarlo.",
  ],
  "port.blocked": [
    "This browser does not let the page use serial ports. Allow them in the site’s settings, and open the page in a tab of its own.",
    "Este navegador no deja que la página use puertos serie. Permítelos en los ajustes del sitio, y abre la página en su propia pestaña.",
  ],
  "port.not-chosen": [
    "No board was chosen. If the list was empty, try another USB cable. A new Pico first needs its firmware, from the Board tab.",
    "No se ha elegido ningún tablero. Si la lista estaba vacía, prueba otro cable USB. Una Pico nueva necesita antes su firmware, desde la pestaña Tablero.",
  ],
  "port.unsupported": [
    "This browser cannot connect a board, since it has no Web Serial. On a computer, Chrome, Edge and Firefox 151 or later have it.",
    "Este navegador no puede conectar un tablero, porque no tiene Web Serial. En un ordenador lo tienen Chrome, Edge y Firefox 151 o posterior.",
  ],
  "port.insecure": [
    "A page that comes over plain HTTP cannot connect a board. Open it over HTTPS, or save rlyeh.html and open that.",
    "Una página servida por HTTP sin cifrar no puede conectar un tablero. Ábrela por HTTPS, o guarda rlyeh.html y ábrelo.",
  ],
  "port.program": [
    "Or download the rlyeh program, which is beside rlyeh.html on the project’s Releases page, and works with any browser.",
    "O descarga el programa rlyeh, que está junto a rlyeh.html en la página de versiones del proyecto y funciona con cualquier navegador.",
  ],
  "port.downloads": ["Go to the downloads", "Ir a las descargas"],
  "notice.slept": [
    "This computer was asleep.",
    "Este ordenador estaba en reposo. El tablero siguió solo, sin que corriera ningún reloj. No se pierde nada de lo jugado.",
  ],

  "fetched.running": ["Fetching the board’s games: {count} so far…", "Trayendo las partidas del tablero: van {count}…"],
  "fetched.one": ["A game has come from the board.", "Ha llegado una partida del tablero."],
  "fetched.many": ["{count} games have come from the board.", "Han llegado {count} partidas del tablero."],
  "fetched.open": ["Open the library", "Abrir la biblioteca"],
};
