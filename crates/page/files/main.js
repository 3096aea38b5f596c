// The page as a daemon serves it.

import { startPage } from "./app.js";
import { httpHost } from "./lib/http-host.js";

startPage(httpHost());
