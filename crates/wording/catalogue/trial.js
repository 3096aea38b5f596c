// The trial on a breadboard: its steps, and what it can find.

export default {
  "trial.help": [
    "Before you order circuit boards, try your own reeds, magnets and top on the build guide’s breadboard. You need six pieces.",
    "Antes de encargar los circuitos, prueba tus propios reeds, imanes y tapa en la protoboard de la guía de montaje. Necesitas seis piezas.",
  ],
  "trial.start": ["Start the trial", "Empezar el ensayo"],
  "bring.reach": [
    "Lift each piece well clear. Set one straight down on each dotted square, with its north-east rim at the mark {mark}. Leave it there, whether or not it is seen.",
    "Levanta bien cada pieza. Baja una en vertical sobre cada casilla con punto, con su borde noreste en la marca {mark}. Déjala ahí, se detecte o no.",
  ],
  "bring.rig-lights": [
    "Leave the pieces where they are. All three LEDs should be green, but for a moment’s flash.",
    "Deja las piezas donde están. Los tres LED deben estar en verde, salvo algún destello.",
  ],
  "trial.dark": ["The LED of {site} is dark", "El LED de {site} está apagado"],
  "bring.steady": [
    "For ten seconds, knock on the table and turn each piece where it stands. Do not lift any.",
    "Durante diez segundos, da golpes en la mesa y gira cada pieza en su sitio. No levantes ninguna.",
  ],
  "bring.crowd": [
    "Take all the pieces off. Stand three on {sites}, at the mark {mark}. Then set a fourth on {site}, and lift it away.",
    "Quita todas las piezas. Pon tres en {sites}, en la marca {mark}. Luego pon una cuarta en {site} y levántala.",
  ],
  "bring.set-up": [
    "Stand pieces on {sites}, and on no other square.",
    "Pon piezas en {sites}, y en ninguna otra casilla.",
  ],
  "bring.play": [
    "Play {first}, and then {second}, at your usual pace.",
    "Juega {first} y luego {second}, a tu ritmo habitual.",
  ],
  "manner.lifted": ["Lift each piece, and carry it high.", "Levanta cada pieza y llévala por alto."],
  "manner.slid": ["Slide each piece along the surface.", "Desliza cada pieza por la superficie."],
  "manner.carried-low": ["Carry each piece just above the surface.", "Lleva cada pieza casi a ras de la superficie."],
  "manner.victim-first": [
    "Both are captures: take the victim off first.",
    "Ambas son capturas: quita primero la pieza capturada.",
  ],
  "manner.pushed-off": [
    "Both are captures: push the victim aside with the piece that moves, and lift it with the same hand.",
    "Ambas son capturas: aparta la capturada con la pieza que mueve y levántala con la misma mano.",
  ],
  "again.reach": [
    "{sites} never opened. Lift the piece, and do not slide it. If you did lift it, its reed sticks: change it.",
    "{sites} no se ha abierto. Levanta la pieza, sin deslizarla. Si ya la levantaste, su reed se pega: cámbialo.",
  ],
  "again.crowd": ["The piece for {sites} was not seen.", "No se ha detectado la pieza de {sites}."],
  "again.set-up": [
    "{sites} did not read as asked, so set the pieces up again. If they stood right, two wires are crossed.",
    "{sites} no se ha leído como se pedía, así que vuelve a colocar las piezas. Si estaban bien, hay dos cables cruzados.",
  ],
  "again.lost": [
    "Some of the board’s messages were lost, so those moves must be made again.",
    "Se han perdido mensajes del tablero, así que hay que repetir esas jugadas.",
  ],
  "trial.go": [
    "Go: order one tile, with these reeds, magnets and top.",
    "Adelante: encarga un módulo, con estos reeds, imanes y tapa.",
  ],
  "trial.change": [
    "Do not order yet. Change this, and run the trial again:",
    "No encargues todavía. Cambia esto y repite el ensayo:",
  ],
  "trial.reed": ["Reed", "Reed"],
  "trial.reach": ["Reach", "Alcance"],
  "trial.bounce": ["Bounce", "Rebote"],
  "trial.dropouts": ["Drop-outs", "Pérdidas"],
  "trial.save": ["Save the traces", "Guardar las trazas"],

  "cause.rig-miswired": [
    "{sites} reads as closed, with no piece there. Check the 74HC165’s supply, the three resistors, and that every named pin is wired.",
    "{sites} aparece cerrada sin pieza. Revisa la alimentación del 74HC165, las tres resistencias y que cada pin con nombre esté conectado.",
  ],
  "cause.rig-dead-square": [
    "{sites} did not sense a centred piece. Check each reed’s place, joints and diode. If a whole rank or file is silent, check its wire to the chip.",
    "{sites} no ha detectado una pieza centrada. Revisa la posición, las soldaduras y el diodo de cada reed. Si calla toda una fila o columna, revisa su cable al chip.",
  ],
  "cause.rig-lights": [
    "The LEDs are dark or flicker. Check that the data goes to DIN, that the 1N4001’s band faces the strip, and that they are WS2812B.",
    "Los LED no lucen o parpadean. Comprueba que los datos van a DIN, que la banda del 1N4001 mira a la tira y que son WS2812B.",
  ],
  "cause.stiff-reed": [
    "The reed of {sites} reaches less far than it should. Check its place on the sheet, and then replace it.",
    "El reed de {sites} tiene menos alcance del debido. Revisa su posición en la hoja y luego cámbialo.",
  ],
  "cause.short-reach": [
    "The reeds do not reach far enough. Check the thickness of the spacers and the top. Then try N52 magnets, and then reeds of fewer ampere-turns.",
    "Los reeds no tienen alcance suficiente. Revisa el grosor de los separadores y de la tapa. Luego prueba imanes N52, y después reeds de menos amperios-vuelta.",
  ],
  "cause.crowd-holds": [
    "Its neighbours hold {sites} closed. Use N35 magnets, or reeds of more ampere-turns, and keep steel away.",
    "Sus vecinas mantienen {sites} cerrada. Usa imanes N35, o reeds de más amperios-vuelta, y aleja el acero.",
  ],
};
