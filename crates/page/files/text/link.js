// Says how the link to the board stands.

import { host } from "../lib/host.js";
import { t } from "./index.js";

/**
 * A page that opens the port itself knows more of why there is no board.
 * @param {import("../lib/types.js").Live["link"]} link
 */
export function linkSentence({ state }) {
  const port = host.usb?.state() ?? "open";
  return t(port !== "open" && ["searching", "greeting"].includes(state) ? `port.${port}` : `link.${state}`);
}
