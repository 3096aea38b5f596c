// The page as a daemon serves it: the table's own, or by a seat's link, a guest's.

import { startPage } from "./app.js";
import { startGuestPage } from "./guest/app.js";
import { httpHost } from "./lib/http-host.js";

const seatToken = () => location.hash.match(/^#\/seat\/(\w*)/)?.[1];
const token = seatToken();

addEventListener("hashchange", () => seatToken() === token || location.reload());
if (token === undefined) startPage(httpHost());
else startGuestPage(httpHost(token), `#/seat/${token}`);
