// For the one-file page, which keeps its games in the browser.

export default {
  "keeping.refused": [
    "This browser refuses storage, so games last only until the page is closed. Download those that you want to keep.",
    "Este navegador no permite guardar datos, así que las partidas solo duran hasta cerrar la página. Descarga las que quieras conservar.",
  ],
  "keeping.full": [
    "This browser’s storage is full, so the last change is not stored and play waits. Keep this tab open, and free some room: delete and purge games in the library, or other files.",
    "El almacenamiento de este navegador está lleno: el último cambio no se ha guardado y la partida espera. No cierres esta pestaña y libera espacio: borra y elimina partidas en la biblioteca, u otros archivos.",
  ],
  "keeping.unsaved": [
    "This browser has failed to store the last change, so play waits while it is tried again. Back up your games in the library before you close this tab.",
    "Este navegador no ha podido guardar el último cambio, así que la partida espera mientras se reintenta. Haz una copia de tus partidas en la biblioteca antes de cerrar esta pestaña.",
  ],
  "keeping.waiting": [
    "Another tab has the games, and is asleep or has failed to store its last change. Go to that tab. This one opens once that is mended or closed.",
    "Otra pestaña tiene las partidas, y está dormida o no ha podido guardar su último cambio. Ve a esa pestaña. Esta se abrirá cuando aquella se arregle o se cierre.",
  ],
  "keeping.unsaved-elsewhere": [
    "The game is open in another tab, which has failed to store its last change. Go to that tab.",
    "La partida está abierta en otra pestaña, que no ha podido guardar su último cambio. Ve a esa pestaña.",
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
  "keeping.where": ["These games are kept in this browser only.", "Estas partidas solo se guardan en este navegador."],
  "keeping.lasting": [
    "It has agreed to keep them until you clear its data.",
    "Ha aceptado conservarlas hasta que borres sus datos.",
  ],
  "keeping.passing": [
    "It may delete them, as Safari does after a week without a visit, so keep a backup.",
    "Puede borrarlas, como hace Safari tras una semana sin visitas, así que guarda una copia.",
  ],
  "keeping.install": ["Install", "Instalar"],
  "keeping.install.help": [
    "Installed, the page works offline and keeps its games.",
    "Instalada, la página funciona sin conexión y conserva sus partidas.",
  ],
  "keeping.install.safari": [
    "To install it, choose Share and then Add to Home Screen, or Add to Dock. The installed page starts with no games, so import a backup there.",
    "Para instalarla, elige Compartir y luego Añadir a pantalla de inicio, o Añadir al Dock. La página instalada empieza sin partidas, así que importa allí una copia.",
  ],
  "keeping.updated": [
    "A new version opens at your next visit. Your games stay.",
    "En tu próxima visita se abrirá una versión nueva. Tus partidas se conservan.",
  ],
  "keeping.updated.now": ["Open it now", "Abrirla ahora"],
  "keeping.backup": ["Back up all games", "Copiar todas las partidas"],
  "keeping.backup.damaged": [
    "Damaged games: {count}. The backup has as much of each as can be read.",
    "Partidas dañadas: {count}. La copia tiene de cada una lo que se puede leer.",
  ],
  "fault.unsaved": [
    "The browser could not store that. It is tried again while this tab is open.",
    "El navegador no ha podido guardarlo. Se reintenta mientras esta pestaña siga abierta.",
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
