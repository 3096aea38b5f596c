// For the one-file page, which keeps its games in the browser.

export default {
  "keeping.refused": [
    "This browser refuses storage, so games last only until the page is closed. Download those that you want to keep.",
    "Este navegador no permite guardar datos, así que las partidas solo duran hasta cerrar la página. Descarga las que quieras conservar.",
  ],
  "keeping.full": [
    "This browser’s storage is full, so new moves last only until the page is closed. Download the game, or delete and purge others in the library.",
    "El almacenamiento de este navegador está lleno, así que las jugadas nuevas solo duran hasta cerrar la página. Descarga la partida, o borra y elimina otras en la biblioteca.",
  ],
  "keeping.elsewhere": [
    "The game is open in another tab, so this one has stopped.",
    "La partida está abierta en otra pestaña, así que esta se ha detenido.",
  ],
  "keeping.failed": [
    "The page has failed. What was played is stored.",
    "La página ha fallado. Lo jugado está guardado.",
  ],
  "keeping.here": ["Play on here", "Seguir aquí"],
  "keeping.where": [
    "These games are kept in this browser only. Download any that you would not like to lose.",
    "Estas partidas solo se guardan en este navegador. Descarga las que no quieras perder.",
  ],
  "keeping.unsupported": [
    "This browser cannot run the game. Try a recent Firefox, Chrome or Safari.",
    "Este navegador no puede ejecutar el juego. Prueba con un Firefox, Chrome o Safari reciente.",
  ],
  "fault.stopped": [
    "This tab has stopped. Choose “Play on here” above.",
    "Esta pestaña se ha detenido. Elige «Seguir aquí» arriba.",
  ],
};
