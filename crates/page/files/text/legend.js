// What every light and corner button means, for the page and for docs/lights.md.

import { brightened, channels } from "../board/marks.js";

/** @import { Light } from "../lib/types.js" */

export const GROUPS = {
  hand: ["lifted", "move", "capture", "risky", "risky-capture", "attack-line", "out-of-turn", "no-move"],
  position: ["last-move", "check", "attacker", "attacked", "fallen", "ruin", "last-round", "ended"],
  cthulhu: ["dice-line", "throw-again", "landing", "meal", "odds", "held", "summons", "doomed"],
  chores: ["put", "take-off", "replace", "names", "doubt", "advice", "standing", "refused", "awaited"],
  lamps: ["lamp", "dim-lamp", "press", "pairing", "low-time", "chosen"],
};

/** Each is a button and a moment. */
export const BUTTON_ROWS = [
  ["go", "lobby"],
  ["pick", "lobby"],
  ["pause", "lobby"],
  ["flag", "lobby"],
  ["go", "clearing"],
  ["go", "play"],
  ["pick", "play"],
  ["pause", "play"],
  ["flag", "play"],
  ["pick", "paused"],
  ["pause", "paused"],
  ["flag", "paused"],
  ["go", "over"],
];

const HUES = {
  white: "#ffffff",
  green: "#00ff00",
  red: "#ff0000",
  yellow: "#ffdd00",
  cyan: "#00ffff",
  violet: "#7000ff",
};

/**
 * The text that names a light's colour. The legend shows each light that takes an owner's colour as it does the lamp.
 * @param {Light} light
 * @param {Light[]} legend
 */
export function colourKey(light, legend) {
  if (light.meaning === "odds") return "colour.heat";
  const own = brightened(legend.find(({ meaning }) => meaning === "lamp")?.colour ?? "#000000");
  const shown = channels(brightened(light.colour));
  /** @type {(hue: string) => number} */
  const distance = (hue) => Math.hypot(...channels(hue).map((part, index) => part - shown[index]));
  const [[nearest]] = Object.entries({ ...HUES, own }).sort(([, one], [, other]) => distance(one) - distance(other));
  return `colour.${nearest}`;
}

/** @type {import("./index.js").Texts} */
export const LEGEND = {
  "lights.title": ["What the lights mean", "Qué significan las luces"],
  "lights.intro": [
    "A light is steady, or pulses once or twice a second. A pulse only dims. On a screen, shapes tell them apart too. South is orange, West blue, North white, East magenta, Cthulhu cyan and the destroyers violet.",
    "Una luz es fija, o late una o dos veces por segundo. Al latir solo se atenúa. En pantalla, además, se distinguen por su forma. Sur es naranja, Oeste azul, Norte blanco, Este magenta, Cthulhu cian y los destructores violeta.",
  ],
  "lights.hand": ["With a piece in the hand", "Con una pieza en la mano"],
  "lights.position": ["The position", "La posición"],
  "lights.cthulhu": ["Cthulhu and the temples", "Cthulhu y los templos"],
  "lights.chores": ["Something to do", "Algo que hacer"],
  "lights.lamps": ["Corner lamps", "Pilotos de las esquinas"],
  "beat.steady": ["steady", "fija"],
  "beat.slow": ["slow pulse", "latido lento"],
  "beat.fast": ["fast pulse", "latido rápido"],
  "colour.own": ["Its owner’s colour", "El color de su dueño"],
  "colour.heat": ["Dim blue to bright cyan", "De azul tenue a cian vivo"],
  "colour.white": ["White", "Blanca"],
  "colour.green": ["Green", "Verde"],
  "colour.red": ["Red", "Roja"],
  "colour.yellow": ["Yellow", "Amarilla"],
  "colour.cyan": ["Cyan", "Cian"],
  "colour.violet": ["Violet", "Violeta"],

  "light.out-of-turn": ["Out of turn", "Fuera de turno"],
  "light.out-of-turn.help": [
    "The piece from here was lifted out of turn.",
    "La pieza de aquí se ha levantado fuera de turno.",
  ],
  "light.no-move": ["No move", "Sin jugadas"],
  "light.no-move.help": ["The piece from here has no legal move.", "La pieza de aquí no tiene ninguna jugada legal."],
  "light.ruin": ["Ruin", "Ruina"],
  "light.ruin.help": ["Dim. A fallen army’s piece.", "Tenue. Una pieza de un ejército caído."],
  "light.last-round": ["Last round", "Última ronda"],
  "light.last-round.help": [
    "On the pillars: this is the last round of a limited game.",
    "En los pilares: es la última ronda de una partida con límite.",
  ],
  "light.standing": ["Disagreement", "Discrepancia"],
  "light.standing.help": [
    "Dim. The switch and the position disagree here, and play goes on past that.",
    "Tenue. Aquí el interruptor y la posición no coinciden, y el juego sigue.",
  ],
  "light.refused": ["Refused", "Rechazado"],
  "light.refused.help": [
    "A press could not be granted: its button, and what stands in the way.",
    "No se ha podido atender una pulsación: su botón, y lo que lo impide.",
  ],
  "light.awaited": ["Awaited", "Se le espera"],
  "light.awaited.help": ["On its king: this army has still to move.", "En su rey: a este ejército le falta mover."],
  "light.pairing": ["Pairing", "Emparejar"],
  "light.pairing.help": [
    "A device asks to be paired. If it is yours, hold both of these buttons for two seconds.",
    "Un dispositivo pide emparejarse. Si es tuyo, mantén estos dos botones dos segundos.",
  ],
  "light.low-time": ["Low on time", "Poco tiempo"],
  "light.low-time.help": ["This corner’s clock is running low.", "A esta esquina le queda poco tiempo."],
  "light.chosen": ["Chosen", "Elegido"],
  "light.chosen.help": [
    "A house rule that is on, or a setting’s value.",
    "Una regla de la casa activada, o el valor de un ajuste.",
  ],
  "light.lifted": ["Lifted", "Levantada"],
  "light.lifted.help": ["A piece has been lifted from here.", "De aquí se ha levantado una pieza."],
  "light.move": ["Move", "Jugada"],
  "light.move.help": ["The piece may go here.", "La pieza puede ir aquí."],
  "light.capture": ["Capture", "Captura"],
  "light.capture.help": ["The piece may capture here.", "La pieza puede capturar aquí."],
  "light.risky": ["Risky move", "Jugada arriesgada"],
  "light.risky.help": [
    "Coaching: legal, but the piece could be captured here.",
    "Tutor: es legal, pero aquí podrían capturar la pieza.",
  ],
  "light.risky-capture": ["Risky capture", "Captura arriesgada"],
  "light.risky-capture.help": [
    "Coaching: the piece could be captured in return.",
    "Tutor: después podrían capturar la pieza.",
  ],
  "light.attack-line": ["Line of attack", "Línea de ataque"],
  "light.attack-line.help": [
    "Dim. The pin or check that keeps the lifted piece from moving.",
    "Tenue. La clavada o el jaque que impide mover la pieza.",
  ],
  "light.attacked": ["Attacked", "Atacada"],
  "light.attacked.help": [
    "Dim. Coaching: this piece of the mover’s is attacked.",
    "Tenue. Tutor: esta pieza de quien mueve está atacada.",
  ],
  "light.check": ["Check", "Jaque"],
  "light.check.help": [
    "A king in check, or the king for whose sake the lifted piece cannot move.",
    "Un rey en jaque, o el rey por el que la pieza levantada no puede moverse.",
  ],
  "light.attacker": ["Attacker", "Atacante"],
  "light.attacker.help": ["The piece that gives the check or the pin.", "La pieza que da el jaque o clava."],
  "light.last-move": ["Last move", "Última jugada"],
  "light.last-move.help": ["Dim. Where it began and ended.", "Tenue. Dónde empezó y dónde acabó."],
  "light.fallen": ["Fallen army", "Ejército caído"],
  "light.fallen.help": [
    "For four seconds. Leave its pieces: they are ruins now.",
    "Durante cuatro segundos. Deja sus piezas: ahora son ruinas.",
  ],
  "light.ended": ["Game over", "Fin de la partida"],
  "light.ended.help": [
    "The pieces of the winner, or of all who drew.",
    "Las piezas de quien gana, o de quienes hacen tablas.",
  ],
  "light.held": ["Held", "Dominio"],
  "light.held.help": [
    "A temple in its holder’s colour, and its destroyer too.",
    "Un templo con el color de quien lo ocupa, y también su destructor.",
  ],
  "light.summons": ["Summons", "Invocación"],
  "light.summons.help": [
    "A temple has summoned its destroyer, which goes on the opposite temple.",
    "Un templo ha invocado a su destructor, que va al templo opuesto.",
  ],
  "light.dice-line": ["Dice line", "Línea de los dados"],
  "light.dice-line.help": [
    "The rank that the dice gave, and then the file.",
    "La fila que dieron los dados, y luego la columna.",
  ],
  "light.throw-again": ["Throw again", "Tira otra vez"],
  "light.throw-again.help": [
    "Around Cthulhu. The camera could not read that throw: throw both dice again.",
    "Alrededor de Cthulhu. La cámara no pudo leer esa tirada: tira otra vez los dos dados.",
  ],
  "light.landing": ["Landing", "Caída de Cthulhu"],
  "light.landing.help": ["Set Cthulhu down here.", "Pon aquí a Cthulhu."],
  "light.meal": ["Meal", "Bocado"],
  "light.meal.help": ["Take this piece off, and set Cthulhu down here.", "Quita esta pieza y pon aquí a Cthulhu."],
  "light.doomed": ["Doomed", "Condenada"],
  "light.doomed.help": [
    "The piece on this temple dies with its destroyer. Take it off.",
    "La pieza de este templo muere con su destructor. Quítala.",
  ],
  "light.odds": ["Odds", "Probabilidad"],
  "light.odds.help": [
    "Cthulhu is lifted before the roll: the stronger the light, the likelier the square.",
    "Con Cthulhu levantado antes de tirar: cuanto más intensa, más probable es la casilla.",
  ],
  "light.put": ["Put", "Poner"],
  "light.put.help": ["Put a piece of this colour here.", "Pon aquí una pieza de este color."],
  "light.take-off": ["Take off", "Quitar"],
  "light.take-off.help": [
    "By turns red and white. Nothing should stand here.",
    "Alterna rojo y blanco. Aquí no debe haber nada.",
  ],
  "light.replace": ["Replace", "Cambiar"],
  "light.replace.help": ["Change the piece here for one of this colour.", "Cambia esta pieza por una de este color."],
  "light.names": ["Which kind", "Qué pieza"],
  "light.names.help": [
    "The kind that starts on this square is meant, in a set-up or a promotion.",
    "Se trata de la pieza que empieza en esta casilla, al colocar o al coronar.",
  ],
  "light.doubt": ["Doubt", "Duda"],
  "light.doubt.help": [
    "The board asks which of these squares a move used. Lift the piece that moved and set it down again, or point with PICK and press GO, or answer on the page.",
    "El tablero pregunta cuál de estas casillas usó una jugada. Levanta y suelta la pieza que se movió, o señala con PICK y pulsa GO, o responde en la página.",
  ],
  "light.advice": ["Advice", "Consejo"],
  "light.advice.help": [
    "A computer’s move or a suggestion starts here. It ends on Put or Replace.",
    "Aquí empieza la jugada del ordenador o la sugerencia. Acaba en Poner o Cambiar.",
  ],
  "light.lamp": ["Lamp", "Piloto"],
  "light.lamp.help": ["Whose turn it is, or a choice that is on.", "A quién le toca, o una opción activa."],
  "light.dim-lamp": ["Dim lamp", "Piloto tenue"],
  "light.dim-lamp.help": ["The button can be used.", "El botón se puede usar."],
  "light.press": ["Press", "Pulsar"],
  "light.press.help": ["The button wants a press.", "El botón espera una pulsación."],

  "corner.title": ["Corner buttons", "Botones de las esquinas"],
  "corner.intro": [
    "Each player has four, in the corner at their left hand. A hold is two seconds. On a virtual board, click one; to hold it, keep it down for a second and let go, or press Shift+Enter.",
    "Cada jugador tiene cuatro, en la esquina de su izquierda. Mantener es pulsar dos segundos. En el tablero virtual basta un clic; para mantener, aguanta un segundo y suelta, o pulsa Mayús+Intro.",
  ],
  "corner.more": [
    "Hold PICK and PAUSE together for the self-test, in which closed switches are green and unsteady ones red; GO ends it. Holding GO and PICK together, while they blink, pairs the device that is waiting.",
    "Mantén PICK y PAUSE a la vez para la autoprueba, en la que los interruptores cerrados se ven verdes y los inestables rojos; GO la termina. Mantener GO y PICK a la vez, mientras parpadean, empareja al dispositivo que espera.",
  ],
  "corner.of": ["{army}’s {button} button", "botón {button} del {army}"],
  "corner.button": ["Button", "Botón"],
  "corner.when": ["When", "Cuándo"],
  "corner.press": ["Press", "Pulsar"],
  "corner.hold": ["Hold", "Mantener"],
  "corner.lamp": ["Lamp", "Piloto"],
  "when.lobby": ["No game is on", "Sin partida"],
  "when.play": ["In play", "En juego"],
  "when.clearing": ["The board asks to be cleared", "El tablero pide que lo vacíen"],
  "when.paused": ["Paused", "En pausa"],
  "when.over": ["The game is over", "Partida terminada"],
  "go.lobby.press": [
    "Starts the game that is set up, for the armies that stand at home. The last game is kept",
    "Empieza la partida colocada, con los ejércitos que están en casa. La anterior se guarda",
  ],
  "go.lobby.hold": ["–", "–"],
  "go.lobby.lamp": ["Pulses once every piece stands", "Late cuando están todas las piezas"],
  "pick.lobby.press": [
    "Lights the set-up for two or for four players",
    "Ilumina la colocación para dos o para cuatro jugadores",
  ],
  "pick.lobby.hold": ["–", "–"],
  "pick.lobby.lamp": ["Lit at each seat that will play", "Encendido en cada asiento que jugará"],
  "pause.lobby.press": ["Resumes the last game", "Reanuda la última partida"],
  "pause.lobby.hold": ["Resumes an older unfinished game", "Reanuda otra más antigua sin terminar"],
  "pause.lobby.lamp": ["Dim if there is a game", "Tenue si hay partida"],
  "flag.lobby.press": [
    "A house rule. South’s is the truce, West’s teams, North’s clearing fallen armies, and East’s a limit of 20, 30 or 40 rounds",
    "Una regla de la casa. La del Sur es la tregua; la del Oeste, equipos; la del Norte, retirar a los caídos; la del Este, un límite de 20, 30 o 40 rondas",
  ],
  "flag.lobby.hold": ["–", "–"],
  "flag.lobby.lamp": ["Green if that rule is on", "Verde si esa regla está puesta"],
  "pick.paused.press": ["The next of five brightnesses", "El siguiente de cinco brillos"],
  "pick.paused.hold": [
    "Gives your seat to the host’s computer, or takes it back",
    "Cede tu asiento al ordenador, o lo recupera",
  ],
  "pick.paused.lamp": ["Green if a computer has this seat", "Verde si el ordenador ocupa este asiento"],
  "flag.paused.press": ["Changes between electronic and real dice", "Cambia entre dados electrónicos y reales"],
  "flag.paused.hold": ["–", "–"],
  "flag.paused.lamp": ["Green for real dice", "Verde con dados reales"],
  "go.clearing.press": ["Takes the pieces as they stand", "Acepta las piezas como están"],
  "go.clearing.hold": ["–", "–"],
  "go.clearing.lamp": ["Dim", "Tenue"],
  "go.play.press": [
    "Rolls, or shows what stands in the way. With real dice, says that Cthulhu stays. Confirms a takeback past a roll, or the answer that PICK points at",
    "Tira los dados, o muestra qué lo impide. Con dados reales, indica que Cthulhu se queda. Confirma una vuelta a antes de la tirada, o la respuesta que señala PICK",
  ],
  "go.play.hold": ["Says that the pieces are right as they stand", "Indica que las piezas están bien como están"],
  "go.play.lamp": [
    "The mover’s colour. Pulses cyan for a roll, white for a takeback, and fast red until a mistake is mended",
    "El color de quien mueve. Late en cian para tirar, en blanco para volver atrás y rápido en rojo hasta arreglar un error",
  ],
  "pick.play.press": [
    "Points at the next answer to a question. Just after a promotion, the next kind. On your turn, a suggested move",
    "Señala la siguiente respuesta a una pregunta. Tras coronar, la siguiente pieza. En tu turno, una sugerencia",
  ],
  "pick.play.hold": [
    "Your next hint level: off, legal squares, coaching",
    "Tu siguiente nivel de pistas: ninguna, casillas legales, tutor",
  ],
  "pick.play.lamp": [
    "Dark for no hints, your colour for legal squares, dim yellow for coaching. Pulses green for a promotion",
    "Apagado sin pistas, de tu color con casillas legales, amarillo tenue con tutor. Late en verde al coronar",
  ],
  "pause.play.press": ["Pauses", "Pausa"],
  "pause.play.hold": ["Adjourns, and keeps the game", "Aplaza y guarda la partida"],
  "pause.play.lamp": [
    "Your colour, bright on your turn. Fast red with under 30 s on your clock",
    "Tu color, intenso en tu turno. Rojo rápido con menos de 30 s en tu reloj",
  ],
  "flag.play.press": [
    "Offers a draw, or withdraws the offer. It is a draw once every living player offers",
    "Ofrece tablas o retira la oferta. Son tablas cuando las ofrecen todos los vivos",
  ],
  "flag.play.hold": [
    "Resigns. A press within ten seconds takes that back",
    "Te rindes. Pulsarlo antes de diez segundos lo anula",
  ],
  "flag.play.lamp": [
    "White once you have offered. Pulses if another has",
    "Blanco si has ofrecido. Late si ha ofrecido otro",
  ],
  "pause.paused.press": ["Plays on, as GO does", "Sigue el juego, igual que GO"],
  "pause.paused.hold": ["Adjourns", "Aplaza"],
  "pause.paused.lamp": ["Pulses", "Late"],
  "go.over.press": [
    "Makes ready for a new game, or starts the one that is set up",
    "Prepara otra partida, o empieza la que está colocada",
  ],
  "go.over.hold": ["–", "–"],
  "go.over.lamp": ["Dim. The winner’s other lamps pulse", "Tenue. Los demás pilotos de quien gana laten"],
};
