// The words for what has gone wrong, by the host's codes.

export default {
  offline: ["The connection is lost. Reconnecting…", "Se ha perdido la conexión. Reconectando…"],
  "link.searching": [
    "No board is connected. Check its USB cable.",
    "No hay ningún tablero conectado. Revisa su cable USB.",
  ],
  "link.greeting": ["Waiting for the board to answer…", "Esperando la respuesta del tablero…"],
  "link.connected": ["The board is connected.", "El tablero está conectado."],
  "link.too-new": [
    "The board’s firmware is newer than this rlyeh. Update rlyeh.",
    "El firmware del tablero es más nuevo que este rlyeh. Actualiza rlyeh.",
  ],
  "link.flash": [
    "The board cannot write its own memory, so keep it connected.",
    "El tablero no puede escribir en su memoria: mantenlo conectado.",
  ],
  "notice.disk": [
    "The disk has failed.",
    "Ha fallado el disco. El tablero guarda la partida mientras tanto; vaciar las partidas borradas libera espacio.",
  ],
  "notice.damaged": [
    "A game’s file is damaged.",
    "El archivo de una partida está dañado. Se conserva, y se abre todo lo que se puede leer.",
  ],
  "notice.current": [
    "The game on the board may be the wrong one.",
    "Puede que la partida del tablero no sea la correcta.",
  ],
  "notice.pairing": ["Devices may have to pair again.", "Puede que haya que emparejar de nuevo los dispositivos."],
  "notice.too-long": ["This game can take no more moves.", "Esta partida no admite más jugadas."],
  "notice.shutdown": ["The Pi cannot be shut down.", "No se puede apagar la Pi."],
  "notice.fork": ["Two copies of a game differ.", "Hay dos copias distintas de una partida. Se conservan las dos."],
  "notice.camera": ["The camera has failed.", "Ha fallado la cámara. Comprueba su cable, o teclea los dados."],
  "notice.port": [
    "The port cannot be used.",
    "No se puede usar el puerto. Comprueba el cable, los permisos y que no lo tenga otro programa.",
  ],
  "notice.board-reset": ["The board restarted.", "El tablero se ha reiniciado. La partida sigue donde estaba."],

  "fault.illegal": ["That is not legal: {why}.", "Eso no es legal: {why}."],
  "fault.bad-input": ["That cannot be used: {why}.", "Eso no sirve: {why}."],
  "fault.refused": ["The board says no: {why}.", "El tablero lo rechaza: {why}."],
  "fault.disk": ["The disk has failed: {why}.", "Ha fallado el disco: {why}."],
  "fault.journal": ["The game’s file cannot be read: {why}.", "No se puede leer el archivo de la partida: {why}."],
  "fault.export": ["That cannot be exported: {why}.", "No se puede exportar: {why}."],
  "fault.failed": ["Something went wrong: {why}.", "Algo ha fallado: {why}."],
  "fault.too-large": ["That is too large: {why}.", "Es demasiado grande: {why}."],
  "fault.dice-count": ["Take a photo of exactly two dice: {why}.", "Fotografía exactamente dos dados: {why}."],
  "fault.unknown": ["Something went wrong.", "Algo ha fallado."],
  "fault.offline": ["The table cannot be reached.", "No se puede conectar con la mesa."],
  "fault.stopping": ["The table is shutting down.", "La mesa se está apagando."],
  "fault.not-found": ["There is no such game.", "Esa partida no existe."],
  "fault.no-board": [
    "The board is not connected, or is still being given the game.",
    "El tablero no está conectado, o aún está recibiendo la partida.",
  ],
  "fault.busy": ["The table is busy. Try again in a moment.", "La mesa está ocupada. Prueba de nuevo en un momento."],
  "fault.stale": [
    "Things changed meanwhile, so nothing was done.",
    "Algo ha cambiado entretanto, y no se ha hecho nada.",
  ],
  "fault.not-cthulhus-turn": [
    "Cthulhu moves only once the round is over.",
    "Cthulhu solo se mueve al acabar la ronda.",
  ],
  "fault.already-rolled": [
    "This round’s dice have been rolled, and they stand.",
    "Los dados de esta ronda ya se han tirado, y valen.",
  ],
  "fault.nothing-to-redo": ["There is nothing to redo.", "No hay nada que rehacer."],
  "fault.computers-turn": ["A computer is playing this army.", "Este ejército lo juega el ordenador."],
  "fault.virtual": [
    "The virtual board has no firmware to update.",
    "El tablero virtual no tiene firmware que actualizar.",
  ],
  "fault.unpaired": ["This device is not paired.", "Este dispositivo no está emparejado."],
  "fault.no-press": ["Nobody let this device in.", "Nadie ha dejado entrar a este dispositivo."],
};
