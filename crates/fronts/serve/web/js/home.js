// The start: a place to drop a file, and the earlier runs.

import { byId, h, show } from "../../../../output/report/web/js/dom.js";
import { go, unfiltered } from "../../../../output/report/web/js/route.js";
import { isolated, section } from "../../../../output/report/web/js/widgets.js";
import { action, dropZone } from "./dialogs.js";
import { setUpFit } from "./fit.js";
import { ask, desk, enter, upload } from "./server.js";

const FORMATS =
  "CSV, Excel, Qualtrics, SurveyMonkey, SPSS, JSON, Parquet, mail, chats or plain text. It stays on this computer.";

export const home = h("main", { id: "home", hidden: true });
byId("main").before(home);

/** @param {string} name */
async function openRun(name) {
  const state = await ask({ open: { name } });
  go(unfiltered());
  await enter(state);
}

export function drawHome() {
  const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  const runs = desk.state.runs.map(([name, seconds]) =>
    h(
      "li",
      {},
      action(
        [
          isolated(name),
          h("span", {}, name === desk.state.run?.folder ? "Open now" : when.format(seconds * 1000)),
        ],
        () => openRun(name),
      ),
    ),
  );
  show(
    home,
    h("h2", {}, "What are your texts about?"),
    h(
      "p",
      { class: "lead" },
      "Find the subjects of reviews, survey answers or tickets, their tone, what they cost and what has changed. Every figure leads back to the words behind it.",
    ),
    dropZone("new-file", "Drop a file here, or choose one", FORMATS, async (file) =>
      setUpFit(home, await upload(file), drawHome),
    ),
    runs.length > 0 && section("Earlier runs in this folder", null, h("ul", { class: "runs" }, runs)),
  );
}
