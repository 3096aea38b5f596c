/** @type {import("./index.js").Texts} */
export const CAMERA = {
  "camera.title": ["Dice camera", "Cámara de los dados"],
  "camera.help": [
    "Aim it so that the whole tray is in the picture, and each die gets its number.",
    "Oriéntala para que se vea toda la bandeja y cada dado reciba su número.",
  ],
  "camera.show": ["Show the picture", "Mostrar la imagen"],
  "camera.hide": ["Hide the picture", "Ocultar la imagen"],
  "camera.picture": ["What the camera sees", "Lo que ve la cámara"],
  "camera.starting": ["Starting the camera…", "Encendiendo la cámara…"],
  "camera.pair": ["Pair to see the camera", "Emparejar para ver la cámara"],
  "camera.none": ["No dice in sight.", "No hay dados a la vista."],
  "camera.old": ["These dice were already lying there.", "Estos dados ya estaban ahí."],
  "camera.sees": ["The camera sees {dice}.", "La cámara ve {dice}."],
  "camera.count": ["A throw is two dice.", "Una tirada son dos dados."],
  "camera.doubt.object": ["Something may or may not be a die.", "Hay algo que podría ser un dado."],
  "camera.doubt.edge": ["A die is partly out of the picture.", "Un dado se sale de la imagen."],
  "camera.doubt.face": ["A die’s top is not clear.", "La cara de un dado no se ve bien."],
  "camera.doubt.pips": ["A die’s pips do not add up.", "Los puntos de un dado no cuadran."],
  "camera.accept": ["Yes, it is {dice}", "Sí, es {dice}"],
  "camera.pairs": ["What the dice show", "Lo que marcan los dados"],
  "fault.camera": ["The camera gives no picture.", "La cámara no da imagen."],
};
