// Starts the page from the data that it holds.

import { byId } from "./dom.js";
import { present } from "./main.js";

present(JSON.parse(byId("data").textContent ?? ""));
