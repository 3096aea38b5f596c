// Giving seats to friends who play from afar, and taking them back.

import { get, post, remove } from "../lib/api.js";
import { ARMIES, colourOf, emblem } from "../lib/armies.js";
import { attempt } from "../lib/attempt.js";
import { sendForGame } from "../lib/commands.js";
import { dialog, form } from "../lib/dialog.js";
import { button, field, h, region } from "../lib/dom.js";
import { followStored } from "../lib/follow.js";
import { changed, store, watch } from "../lib/store.js";
import { toast } from "../lib/toast.js";
import { t } from "../text/index.js";
import { nameInput } from "./choices.js";

/** @import { Game, Guest, Invitation, Invitations } from "../lib/types.js" */

/** The level that the board's own button gives a seat. */
const STAND_IN = "club";

/** @param {Invitations} invitations */
function addressFields({ port, address, local_only: isLocal }) {
  const warning = isLocal && h("p", { class: "callout" }, t("guests.local-only"));
  if (!port)
    return [warning, h("p", {}, t("guests.start-port"), " ", h("code", {}, "rlyeh serve --guests 127.0.0.1:8416"))];
  const input = h("input", {
    name: "address",
    value: address,
    inputmode: "url",
    placeholder: "https://",
    autocomplete: "off",
  });
  const save = form(
    t("save"),
    (data) => attempt(() => post("/api/seats/address", { address: data.get("address") })),
    field(t("guests.address"), input),
  );
  save.className = "address";
  return [warning, save, h("p", { class: "quiet" }, t("guests.address.help", { port }))];
}

/** @param {string} link */
function linkFields(link) {
  /** @param {{target: HTMLInputElement}} event */
  const onfocus = ({ target }) => target.select();
  const copy = () => attempt(() => navigator.clipboard.writeText(link).then(() => toast(t("guests.copied"))));
  return [
    field(t("guests.link"), h("input", { value: link, readonly: true, onfocus })),
    // Plain HTTP has no clipboard.
    isSecureContext && button(t("guests.copy"), copy, { class: "primary" }),
  ];
}

/**
 * @param {Game} game
 * @param {string} army
 * @param {Guest | null} guest
 * @param {Invitation | null} invitation
 */
function seatFields(game, army, guest, invitation) {
  const [index, route] = [ARMIES.indexOf(army), `/api/seats/${army}/invite`];
  const legend = h("legend", {}, emblem(army), t(`army.${army}`));
  const attributes = { class: "seat-fields", style: `--army: ${colourOf(army)}` };
  if (!guest) {
    /** @param {FormData} data */
    const invite = (data) =>
      attempt(async () => {
        await post(route, { name: data.get(`name-${army}`) });
        // No clock should run before the first move while the links are on their way.
        if (!game.moves.length && store.live?.running) await sendForGame(game, "/api/game/pause", { on: true });
      });
    const isPlaying = game.state.living.includes(army) && game.state.turn !== "-";
    const name = field(t("seat.name"), nameInput(army, game.names[index]));
    return isPlaying && h("fieldset", attributes, legend, form(t("guests.invite"), invite, name));
  }
  const toComputer = () => sendForGame(game, "/api/game/settings", { computers: game.computers.with(index, STAND_IN) });
  const src = `data:image/svg+xml,${encodeURIComponent(invitation?.qr ?? "")}`;
  return h(
    "fieldset",
    attributes,
    legend,
    h(
      "p",
      {},
      h("b", {}, game.names[index]),
      " ",
      h("small", {}, t(guest.connected ? "guests.connected" : "guests.not-connected")),
    ),
    invitation?.qr && h("img", { class: "qr", alt: t("guests.qr", { army: t(`army.${army}`) }), src }),
    invitation && linkFields(invitation.link),
    button(t("guests.take-back"), () => attempt(() => remove(route))),
    button(t("guests.to-computer"), () => attempt(toComputer)),
  );
}

export async function showInvitations() {
  const closed = new AbortController();
  let invitations = /** @type {Invitations | null} */ (null);
  const load = async () => {
    invitations = await get("/api/seats", closed.signal);
    changed();
  };
  if (!(await attempt(() => followStored(load, closed.signal)))) return;
  const [address, ...seats] = [h("div", { class: "stack" }), ...ARMIES.map(() => h("div", { class: "contents" }))];
  const [drawAddress, ...drawSeats] = [address, ...seats].map(region);
  watch((game, { guests }) => {
    drawAddress(invitations && addressFields(invitations));
    drawSeats.forEach((draw, index) =>
      draw(seatFields(game, ARMIES[index], guests[index], invitations?.seats[index] ?? null)),
    );
  }, closed.signal);
  await dialog(t("guests.title"), () => [
    h("p", {}, t("guests.help")),
    address,
    h("div", { class: "seat-grid invitations" }, seats),
  ]);
  closed.abort();
}
