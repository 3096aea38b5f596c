// Steps through the game. Each square lists its looks as "ply:look" pairs, in order.

const STEP_MS = 800;

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

const slider = /** @type {HTMLInputElement} */ (element("slider"));
const lastPly = Number(slider.max);
const squares = [...document.querySelectorAll("[data-looks]")].map((square) => ({
  square,
  looks: (square.getAttribute("data-looks") ?? "").split(" ").map((pair) => pair.split(":").map(Number)),
}));
let timer = 0;

/**
 * @param {number} wanted
 * @returns {void}
 */
function show(wanted) {
  const ply = Math.max(0, Math.min(lastPly, wanted));
  slider.valueAsNumber = ply;
  for (const { square, looks } of squares) {
    square.setAttribute("href", `#look-${looks.filter(([since]) => since <= ply).pop()?.[1]}`);
  }
  document.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const move = document.getElementById(`ply-${ply}`);
  const row = move?.closest("tr");
  const sheet = move?.closest("section");
  move?.setAttribute("aria-current", "step");
  // scrollIntoView would move the page too, and take the board out of sight on a phone.
  if (row && sheet) sheet.scrollTop = row.offsetTop - sheet.clientHeight / 2;
  element("status").textContent = row
    ? `${element("round").textContent} ${row.cells[0].textContent}: ${move?.textContent}`
    : element("first").textContent;
  if (ply === lastPly) setPlaying(false);
}

/**
 * @param {boolean} playing
 * @returns {void}
 */
function setPlaying(playing) {
  window.clearInterval(timer);
  timer = playing ? window.setInterval(() => show(slider.valueAsNumber + 1), STEP_MS) : 0;
  element("play").setAttribute("aria-pressed", String(playing));
  if (playing && slider.valueAsNumber === lastPly && lastPly > 0) show(0);
}

/** @type {[id: string, key: string, plies: number][]} */
const steps = [
  ["first", "Home", -Infinity],
  ["back", "ArrowLeft", -1],
  ["next", "ArrowRight", 1],
  ["last", "End", Infinity],
];
for (const [id, key, plies] of steps) {
  element(id).addEventListener("click", () => {
    setPlaying(false);
    show(slider.valueAsNumber + plies);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== key || event.altKey || event.metaKey) return;
    event.preventDefault();
    element(id).click();
  });
}
for (const move of document.querySelectorAll("td button")) {
  move.addEventListener("click", () => show(Number(move.getAttribute("value"))));
}
slider.addEventListener("input", () => show(slider.valueAsNumber));
element("play").addEventListener("click", () => setPlaying(timer === 0));
window.addEventListener("beforeprint", () => show(lastPly));
element("controls").hidden = false;
show(0);
