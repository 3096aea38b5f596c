import { t } from "../text/index.js";
import { button, h } from "./dom.js";

/**
 * Opens a modal dialog.
 * @param {string} title
 * @param {(close: (answer: string) => void) => import("./dom.js").Child} draw
 * @returns {Promise<string>} The answer, which is empty if it was dismissed.
 */
export function dialog(title, draw) {
  const element = h("dialog", { "aria-label": title });
  const dismiss = button("×", () => element.close(""), { class: "dismiss", "aria-label": t("close") });
  const body = h(
    "div",
    { class: "stack" },
    draw((answer) => element.close(answer)),
  );
  element.append(h("h2", {}, title), body, h("div", { role: "alert" }), dismiss);
  document.body.append(element);
  element.showModal();
  return new Promise((resolve) => {
    element.addEventListener("close", () => {
      element.remove();
      resolve(element.returnValue);
    });
  });
}

/**
 * @param {string} action The title, and the label of the button that says yes.
 * @param {string} consequence
 * @returns {Promise<boolean>}
 */
export async function confirm(action, consequence) {
  const answer = await dialog(action, (close) => [
    h("p", {}, consequence),
    h(
      "div",
      { class: "row" },
      button(t("cancel"), () => close("")),
      button(action, () => close("yes"), { class: "primary" }),
    ),
  ]);
  return answer === "yes";
}

/**
 * A form that is sent by script.
 * @param {string} label Of its submit button.
 * @param {(data: FormData) => unknown} send
 * @param {...import("./dom.js").Child} children
 */
export function form(label, send, ...children) {
  const element = h("form", { class: "stack" }, ...children, h("button", { type: "submit", class: "primary" }, label));
  let isSending = false;
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    try {
      await send(new FormData(element));
    } finally {
      isSending = false;
    }
  });
  return element;
}
