export default {
  "nav.learn": ["Learn", "Aprender"],
  "course.title": ["Learn to play", "Aprende a jugar"],
  "course.intro": [
    "Kings, queens, rooks, bishops, knights and pawns move as in chess, and the last army with a king wins. Nine short lessons show all that is new. You play South, at the bottom.",
    "Reyes, damas, torres, alfiles, caballos y peones se mueven como en el ajedrez, y gana el último ejército con rey. Nueve lecciones breves enseñan todo lo nuevo. Juegas con Sur, abajo.",
  ],
  "course.real": [
    "Play them on the board itself. Its lights show where the few pieces go, and where a lifted one may move.",
    "Juégalas en el propio tablero. Sus luces indican dónde van las pocas piezas, y adónde puede ir la que levantes.",
  ],
  "course.begin": ["Start the course", "Empezar el curso"],
  "course.continue": ["Go on with the course", "Seguir con el curso"],
  "course.interrupts": [
    "The lesson takes the board. The game that is on it stays in the library, where you can resume it.",
    "La lección ocupa el tablero. La partida que hay en él queda en la biblioteca, desde donde puedes reanudarla.",
  ],
  "course.rules": ["The whole rule book", "El reglamento completo"],
  "course.place": ["lesson {number} of {count}", "lección {number} de {count}"],
  "course.solved": ["solved", "resuelta"],
  "course.set-up": [
    "Follow the lights until only these stand on the board. {pieces}.",
    "Sigue las luces hasta que solo queden estas piezas en el tablero. {pieces}.",
  ],
  "course.show": ["Show me", "Muéstramelo"],
  "course.missed": ["That is legal, but there is better.", "Es legal, pero hay algo mejor."],
  "course.again": ["Try again", "Otra vez"],
  "course.roll": [
    "Safe. Once North has moved, the round is over. Then roll: two dice give Cthulhu’s rank, and two his file.",
    "A salvo. Cuando mueva Norte, acaba la ronda. Tira entonces: dos dados dan la fila de Cthulhu, y otros dos su columna.",
  ],
  "course.next": ["Next lesson", "Siguiente lección"],
  "course.play": ["Play an easy computer", "Jugar contra un ordenador fácil"],

  "lesson.mage": ["The mage", "El mago"],
  "lesson.mage.task": [
    "A mage leaps like a knight, again and again in one direction, while it lands on empty squares. Lift yours from i1 to light its squares, and take the rook.",
    "El mago salta como un caballo, una y otra vez en la misma dirección, mientras caiga en casillas vacías. Levanta el tuyo de i1 para iluminar sus casillas, y captura la torre.",
  ],
  "lesson.mage.done": [
    "Three leaps in one move, by j3 and k5. Watch for enemy mages: they can give check from the very first move.",
    "Tres saltos en una jugada, por j3 y k5. Ojo con los magos enemigos: pueden dar jaque desde la primera jugada.",
  ],
  "lesson.sectarian": ["The sectarian", "El sectariano"],
  "lesson.sectarian.task": [
    "A sectarian steps one square forward, back or sideways, but captures one square along any diagonal. Capture with yours on g5.",
    "El sectariano da un paso adelante, atrás o a un lado, pero captura a un paso en cualquier diagonal. Captura con el tuyo, en g5.",
  ],
  "lesson.sectarian.done": [
    "Unlike a pawn, it captures backwards too. Its first step may be a double one, and it never promotes.",
    "A diferencia del peón, también captura hacia atrás. Su primer paso puede ser doble, y nunca corona.",
  ],
  "lesson.castigator": ["The castigator", "El castigador"],
  "lesson.castigator.task": [
    "A castigator moves only to capture a piece that attacks it, however far away. Which one attacks yours on e4? Punish it.",
    "El castigador solo se mueve para capturar una pieza que lo ataque, por lejos que esté. ¿Cuál ataca al tuyo, en e4? Castígala.",
  ],
  "lesson.castigator.done": [
    "The queen attacked it, and the rook beside it did not. So think twice before you aim at an enemy castigator.",
    "La dama lo atacaba, y la torre de al lado no. Así que piénsalo bien antes de apuntar a un castigador enemigo.",
  ],
  "lesson.temple": ["A temple", "Un templo"],
  "lesson.temple.task": [
    "Four temples surround the centre. Any piece that stands on one holds it, and summons its destroyer. Put your knight on a temple.",
    "Cuatro templos rodean el centro. La pieza que ocupa uno lo domina, e invoca a su destructor. Lleva tu caballo a un templo.",
  ],
  "lesson.temple.done": [
    "Its destroyer appears on the opposite temple, h10. It obeys whoever holds h6, and for now that is you.",
    "Su destructor aparece en el templo opuesto, h10. Obedece a quien domine h6, y por ahora eres tú.",
  ],
  "lesson.destroyer": ["Its destroyer", "Su destructor"],
  "lesson.destroyer.task": [
    "A destroyer moves like a rook, but only to capture. Yours is on h10. Take the queen with it.",
    "El destructor se mueve como una torre, pero solo para capturar. El tuyo está en h10. Captura la dama con él.",
  ],
  "lesson.destroyer.done": [
    "And check! No player can capture a destroyer. But if Cthulhu eats it, the piece on its temple dies too.",
    "¡Y jaque! Nadie puede capturar un destructor. Pero si Cthulhu lo devora, muere también la pieza de su templo.",
  ],
  "lesson.cthulhu": ["Dodge Cthulhu", "Esquiva a Cthulhu"],
  "lesson.cthulhu.task": [
    "After every round Cthulhu lands by dice and eats what is there, even a king. He reaches from c3 to m13. Move your king out of his reach.",
    "Tras cada ronda Cthulhu cae donde digan los dados y devora lo que haya, incluso un rey. Alcanza de c3 a m13. Pon tu rey fuera de su alcance.",
  ],
  "lesson.cthulhu.done": [
    "The two outer rows are always safe, and he lands most often near the centre. That is all that is new: you are ready to play.",
    "Las dos filas exteriores siempre son seguras, y cae más a menudo cerca del centro. Eso es todo lo nuevo: ya puedes jugar.",
  ],
  "lesson.lights": ["Lights and buttons", "Luces y botones"],
  "lesson.lights.1": [
    "Your four buttons are in the corner at your left hand. Press PAUSE, the one with two bars.",
    "Tus cuatro botones están en la esquina de tu izquierda. Pulsa PAUSE, el de las dos barras.",
  ],
  "lesson.lights.2": [
    "The sentence below always says what the board wants, and what pulses is what to do now. Press GO, the triangle.",
    "La frase de abajo dice siempre qué quiere el tablero, y lo que late es lo que toca hacer ahora. Pulsa GO, el triángulo.",
  ],
  "lesson.lights.task": [
    "Lift your rook from d4. Green is where it may go, and red is what it may take off. Take the pawn.",
    "Levanta tu torre de d4. El verde es adónde puede ir, y el rojo, lo que puede quitar. Captura el peón.",
  ],
  "lesson.lights.done": [
    "Three more colours: yellow is “put it back”, white is “choose”, and cyan is Cthulhu.",
    "Quedan tres colores: el amarillo es «devuélvela», el blanco es «elige» y el cian es Cthulhu.",
  ],
  "lesson.mistake": ["Mend a mistake", "Arregla un error"],
  "lesson.mistake.1": [
    "Make a mistake: lift your bishop from h3, which may not move.",
    "Comete un error: levanta tu alfil de h3, que no puede moverse.",
  ],
  "lesson.mistake.2": [
    "Yellow pulses where it belongs, and the sentence below says why. Put it back on h3.",
    "El amarillo late donde debe estar, y la frase de abajo dice por qué. Devuélvelo a h3.",
  ],
  "lesson.mistake.task": [
    "Mended. Now take the rook that pins it, with your knight.",
    "Arreglado. Ahora captura con tu caballo la torre que lo clava.",
  ],
  "lesson.mistake.done": [
    "No mistake spoils a game: do what pulses, and play on.",
    "Ningún error estropea una partida: haz lo que late, y sigue jugando.",
  ],
  "lesson.takeback": ["Take a move back", "Deshaz una jugada"],
  "lesson.takeback.1": ["Move your pawn one square forward, to d5.", "Avanza tu peón una casilla, a d5."],
  "lesson.takeback.2": [
    "You missed the queen! Move the pawn back to d4 on a real board, or press Undo on the screen.",
    "¡Se te escapó la dama! Devuelve el peón a d4 en un tablero real, o pulsa Deshacer en la pantalla.",
  ],
  "lesson.takeback.task": ["The move is gone. Now take the queen.", "La jugada se ha borrado. Ahora captura la dama."],
  "lesson.takeback.done": [
    "To go back past Cthulhu’s roll, press GO as well. The round keeps its dice.",
    "Para volver a antes de la tirada de Cthulhu, pulsa además GO. La ronda conserva sus dados.",
  ],
};
