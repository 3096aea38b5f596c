// The firmware's update.

export default {
  "update.help": [
    "Gives the board the firmware that came with this rlyeh. Games and settings stay.",
    "Instala en el tablero el firmware que vino con este rlyeh. Las partidas y los ajustes se conservan.",
  ],
  "update.start": ["Update the firmware", "Actualizar el firmware"],
  "update.first": ["Install on a new Pico", "Instalar en una Pico nueva"],
  "update.copy.bootsel": [
    "Unplug the Pico. Hold its BOOTSEL button while you plug it into this computer.",
    "Desenchufa la Pico. Mantén pulsado su botón BOOTSEL mientras la enchufas a este ordenador.",
  ],
  "update.copy.restarted": [
    "The board has restarted, and waits for its firmware. To leave it as it was, replug it.",
    "El tablero se ha reiniciado, y espera su firmware. Para dejarlo como estaba, vuelve a enchufarlo.",
  ],
  "update.copy.save": ["Save rlyeh.uf2", "Guardar rlyeh.uf2"],
  "update.copy.drag": [
    "Drag that file onto the drive RPI-RP2, which has appeared as a USB stick would. It then goes away by itself, and a warning that it was not ejected does no harm.",
    "Arrastra ese archivo a la unidad RPI-RP2, que ha aparecido como una memoria USB. Después desaparece sola, y no importa si sale un aviso de que no se expulsó.",
  ],
  "update.copy.wait": [
    "This page says when the board answers. If it has not after a few seconds, connect it:",
    "Esta página avisa cuando el tablero responde. Si no lo hace en unos segundos, conéctalo:",
  ],
  "update.restarting": ["Restarting the board…", "Reiniciando el tablero…"],
  "update.writing": ["Writing. Leave the board plugged in.", "Grabando. No desconectes el tablero."],
  "update.checking": ["Waiting for the board to answer…", "Esperando a que responda el tablero…"],
  "update.done": ["The board now runs firmware {firmware}.", "El tablero ya usa el firmware {firmware}."],
  "update.no-image": [
    "There is no firmware to write. Put rlyeh.uf2 beside the program. The board is unchanged.",
    "No hay firmware que grabar. Pon rlyeh.uf2 junto al programa. El tablero sigue igual.",
  ],
  "update.bad-image": [
    "The firmware’s file is not fit for this board. Get it again. The board is unchanged.",
    "El archivo del firmware no sirve para este tablero. Consíguelo de nuevo. El tablero sigue igual.",
  ],
  "update.no-board": [
    "No board is connected. If it has no firmware yet, hold BOOTSEL while you plug it in, and try again.",
    "No hay ningún tablero conectado. Si aún no tiene firmware, conéctalo con BOOTSEL pulsado y repite.",
  ],
  "update.two-picos": [
    "Another Pico is in its bootloader. Unplug it, and try again.",
    "Hay otra Pico en su cargador de arranque. Desconéctala y repite.",
  ],
  "update.no-drive": [
    "The drive RPI-RP2 did not appear, and nothing was written. Mount it and try again, or replug the board.",
    "No ha aparecido la unidad RPI-RP2 y no se ha grabado nada. Móntala y repite, o reconecta el tablero.",
  ],
  "update.write": [
    "The drive could not be written. Try again; if the board is gone, replug it with BOOTSEL held.",
    "No se ha podido escribir en la unidad. Repite; si el tablero no aparece, reconéctalo con BOOTSEL pulsado.",
  ],
  "update.not-taken": [
    "The Pico did not take the whole file. Try again, with another USB cable if it repeats.",
    "La Pico no ha recibido todo el archivo. Repite, con otro cable USB si vuelve a pasar.",
  ],
  "update.no-hello": [
    "The firmware was written, but the board does not answer. Replug it; if it stays silent, replug it with BOOTSEL held and try again.",
    "El firmware se ha grabado, pero el tablero no responde. Reconéctalo; si sigue callado, hazlo con BOOTSEL pulsado y repite.",
  ],
  "update.wrong-hello": [
    "The board answers with another release’s firmware. Use the rlyeh.uf2 that came with this program.",
    "El tablero responde con el firmware de otra versión. Usa el rlyeh.uf2 que vino con este programa.",
  ],
};
