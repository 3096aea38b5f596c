// The guided bring-up's steps, and each cause that it can find.

export default {
  "bring.title": ["Trial and bring-up", "Ensayo y puesta en marcha"],
  "bring.help": [
    "Tests a new board step by step, and names the part at fault. Tick the tiles that are plugged in; a tile on its own counts as SW. You need nine pieces.",
    "Prueba un tablero nuevo paso a paso y señala la pieza que falla. Marca los módulos conectados; uno solo cuenta como SW. Necesitas nueve piezas.",
  ],
  "bring.start": ["Start the bring-up", "Empezar la puesta en marcha"],
  "bring.step": ["Step {number} of {of}", "Paso {number} de {of}"],
  "bring.next": ["Done, go on", "Hecho, seguir"],
  "bring.repeat": ["Begin this step again", "Repetir este paso"],
  "bring.stop": ["Give up", "Abandonar"],
  "bring.clear": ["Take every piece off the board.", "Quita todas las piezas del tablero."],
  "bring.lights": [
    "A light walks the board rank by rank, from the south, in 18 seconds: white, then red, green and blue. Tick each LED that never lights.",
    "Una luz recorre el tablero fila a fila, desde el sur, en 18 segundos: blanca, y luego roja, verde y azul. Marca cada LED que no se encienda nunca.",
  ],
  "bring.dark": ["Dark LEDs on tile {tile}", "LED apagados en el módulo {tile}"],
  "bring.all-dark": ["The whole tile is dark", "Todo el módulo está apagado"],
  "bring.flicker": ["They flicker, or show wrong colours", "Parpadean o dan colores equivocados"],
  "bring.reddish": ["Far ones turn reddish", "Los lejanos se ven rojizos"],
  "bring.slide": [
    "Slide one piece over tile {tile} in the order of the numbers, a little off centre, whether or not it is seen. Then take it off.",
    "Desliza una pieza por el módulo {tile} en el orden de los números, algo descentrada, se detecte o no. Luego quítala.",
  ],
  "bring.slide-again": [
    "That piece dropped out often. Do the same on tile {tile} with another piece.",
    "Esa pieza se ha perdido a menudo. Haz lo mismo en el módulo {tile} con otra.",
  ],
  "bring.buttons": ["Press each button of tile {tile} briefly.", "Pulsa brevemente cada botón del módulo {tile}."],
  "bring.diodes": [
    "Stand eight pieces on the dots of tile {tile}. Set a ninth on each number in turn, or press the button there. Then take them all off.",
    "Pon ocho piezas en los puntos del módulo {tile}. Pon una novena en cada número, por orden, o pulsa el botón que haya. Luego quítalas todas.",
  ],
  "bring.has-buzzer": ["A Pi’s buzzer is wired too", "También está conectado el zumbador de la Pi"],
  "bring.buzzer": [
    "The Pi’s buzzer should beep for ten seconds. Tick what is wrong, if anything.",
    "El zumbador de la Pi debe pitar durante diez segundos. Marca lo que falle, si falla algo.",
  ],
  "bring.silent": ["It is silent", "No suena"],
  "bring.clicks": ["It only clicks", "Solo hace clic"],
  "bring.parts": ["Look at:", "Revisa:"],
  "bring.sound": ["The bring-up found no fault.", "La puesta en marcha no ha encontrado fallos."],
  "bring.figures": [
    "Switches measured: {count}. Longest bounce: {bounce} ms. Drop-outs: {dropouts}.",
    "Interruptores medidos: {count}. Rebote más largo: {bounce} ms. Pérdidas: {dropouts}.",
  ],
  "bring.gaps": [
    "Some of the board’s messages were lost, so a step may have been misjudged.",
    "Se han perdido mensajes del tablero, así que algún paso puede estar mal juzgado.",
  ],
  "bring.save": ["Save the report", "Guardar el informe"],

  "part.reed": ["reed", "reed"],
  "part.diode": ["diode", "diodo"],
  "part.led": ["LED", "LED"],
  "part.button": ["button", "botón"],
  "part.fuse": ["fuse", "fusible"],
  "part.pull-up": ["resistor", "resistencia"],
  "part.level-shifter": ["level shifter", "adaptador de nivel"],
  "part.on-tile": ["{reference} on tile {tile}", "{reference} del módulo {tile}"],
  "part.on-controller": ["{reference} on the controller", "{reference} del controlador"],
  "part.cable": ["the {wires}-way cable from {from} to {to}", "el cable de {wires} hilos de {from} a {to}"],
  "part.wire": ["wire {pin} of {cable}", "el hilo {pin} en {cable}"],

  "cause.no-usb": [
    "No board answers. Its USB cable carries no data, or the Pico is not flashed: hold BOOTSEL while you plug it in, and copy rlyeh.uf2 to the drive that appears.",
    "No responde ningún tablero. Su cable USB no lleva datos, o la Pico no tiene el firmware: mantén pulsado BOOTSEL al enchufarla y copia rlyeh.uf2 a la unidad que aparece.",
  ],
  "cause.usb-drops": [
    "The board stopped answering for a while. Its USB cable is loose or too long, or a short restarted it.",
    "El tablero ha dejado de responder un rato. Su cable USB está flojo o es demasiado largo, o un cortocircuito lo ha reiniciado.",
  ],
  "cause.silent-buzzer": [
    "The buzzer is silent. It, its diode or its transistor is turned round, or its wire is not on the pin that the settings name.",
    "El zumbador no suena. Él, su diodo o su transistor están al revés, o su cable no va al pin que indican los ajustes.",
  ],
  "cause.passive-buzzer": [
    "A buzzer that only clicks is a passive one. Fit an active one, for 5 V.",
    "Un zumbador que solo hace clic es pasivo. Pon uno activo, de 5 V.",
  ],
  "cause.diodes-skipped": [
    "The diodes were not fully tested: no piece visited {sites} while the eight stood. A bridged diode may be hiding.",
    "Los diodos no se han probado del todo: ninguna pieza ha pasado por {sites} con las ocho puestas. Puede quedar un diodo puenteado.",
  ],
  "cause.no-supply": [
    "No LED lights. The supply is off or centre-negative, or its fuse has blown.",
    "No luce ningún LED. La fuente está apagada o tiene el centro negativo, o su fusible se ha fundido.",
  ],
  "cause.dark-chain": [
    "Five ranks are dark from {sites}. Their fuse has blown, or the first LED is dead. Look for a reversed cable or LED first.",
    "Cinco filas están apagadas desde {sites}. Su fusible se ha fundido, o el primer LED está muerto. Busca antes un cable o un LED al revés.",
  ],
  "cause.broken-chain": [
    "The LEDs stop at {sites}. That one is dead, turned or unsoldered, or no data reaches it.",
    "Los LED se cortan en {sites}. Ese está muerto, girado o sin soldar, o no le llegan datos.",
  ],
  "cause.dead-led": [
    "The LED at {sites} is dark, but passes data on.",
    "El LED de {sites} no luce, pero pasa los datos.",
  ],
  "cause.flicker": [
    "The LEDs flicker. U5 is not AHCT, a socket is badly pressed, or they are not WS2812B.",
    "Los LED parpadean. U5 no es AHCT, un conector está mal prensado, o no son WS2812B.",
  ],
  "cause.sag": [
    "The LEDs’ voltage sags: a weak supply, or ribbon that is not copper.",
    "La tensión de los LED cae: una fuente débil, o cable plano que no es de cobre.",
  ],
  "cause.crossed-row-cables": [
    "Pieces show on the wrong ranks: two 10-way cables are crossed. Swap them with the power off, and start again.",
    "Las piezas aparecen en otras filas: hay dos cables de 10 hilos cruzados. Cámbialos sin corriente y empieza de nuevo.",
  ],
  "cause.crossed-column-cables": [
    "Pieces show on the wrong files: two 6-way cables are crossed. Swap them with the power off, and start again.",
    "Las piezas aparecen en otras columnas: hay dos cables de 6 hilos cruzados. Cámbialos sin corriente y empieza de nuevo.",
  ],
  "cause.turned-row-cable": [
    "Turn the power off now. One piece closes a whole file: a 10-way cable is reversed, which puts 5 V on the rows.",
    "Corta la corriente ya. Una pieza cierra toda una columna: hay un cable de 10 hilos al revés, que pone 5 V en las filas.",
  ],
  "cause.turned-column-cable": [
    "The files are mirrored: a 6-way cable is reversed. Mend it with the power off, and start again.",
    "Las columnas salen en espejo: hay un cable de 6 hilos al revés. Arréglalo sin corriente y empieza de nuevo.",
  ],
  "cause.dead-tile": [
    "A whole tile saw nothing. One of its cables is unplugged.",
    "Un módulo entero no ha detectado nada. Uno de sus cables está suelto.",
  ],
  "cause.dead-rank": [
    "A rank is dead from {sites} eastward: one wire is open.",
    "Una fila está muerta desde {sites} hacia el este: hay un hilo cortado.",
  ],
  "cause.dead-file": [
    "A file is dead from {sites} northward: one wire is open.",
    "Una columna está muerta desde {sites} hacia el norte: hay un hilo cortado.",
  ],
  "cause.shorted-file": [
    "A whole file ({sites}) reads as occupied. It is shorted to ground, or its pull-up is missing.",
    "Toda una columna ({sites}) aparece ocupada. Está en corto con masa, o le falta su resistencia.",
  ],
  "cause.dead-square": [
    "{sites} never saw the piece: a cracked reed, a dry joint, or a diode turned round.",
    "{sites} no ha detectado la pieza: un reed roto, una soldadura fría o un diodo al revés.",
  ],
  "cause.dead-button": [
    "The button at {sites} does nothing: a dry joint, or a diode turned round.",
    "El botón de {sites} no responde: una soldadura fría o un diodo al revés.",
  ],
  "cause.stuck-square": [
    "{sites} stays occupied. Its reed sticks, a neighbour’s magnet is upside down or too large, or steel is near.",
    "{sites} sigue ocupada. Su reed se pega, un imán vecino está al revés o es muy grande, o hay acero cerca.",
  ],
  "cause.button-acts-alone": [
    "The button at {sites} acts by itself. Its reed is still fitted, or the top rubs its stem.",
    "El botón de {sites} actúa solo. Aún tiene su reed, o la tapa roza su vástago.",
  ],
  "cause.bridged-diode": [
    "Pieces make a ghost: a diode is bridged, at {sites}.",
    "Las piezas crean un fantasma: hay un diodo puenteado, en {sites}.",
  ],
  "cause.weak-reed": [
    "{sites} drops out or bounces for long. Change its reed.",
    "{sites} pierde la pieza o rebota mucho. Cambia su reed.",
  ],
  "cause.weak-magnet": [
    "Only the first piece drops out. Its magnet is weak or sits too deep.",
    "Solo se pierde la primera pieza. Su imán es débil o está muy hundido.",
  ],
  "cause.wide-gap": [
    "Both pieces drop out. The top is thick or bowed, or the reeds are stiff and need N52 magnets.",
    "Se pierden las dos piezas. La tapa es gruesa o está combada, o los reed son duros y piden imanes N52.",
  ],
};
