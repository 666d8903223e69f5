// Starts the workbench: the report's screens on the server's run, or the start page.

/** @import { Among, Query, Slice } from "../../../../output/report/web/types.js" */
import { NOT_CODED } from "../../../../output/report/web/js/data.js";
import { byId, h, show } from "../../../../output/report/web/js/dom.js";
import { host } from "../../../../output/report/web/js/host.js";
import { present } from "../../../../output/report/web/js/main.js";
import { go, here, unfiltered } from "../../../../output/report/web/js/route.js";
import { link } from "../../../../output/report/web/js/widgets.js";
import { shownAnswers } from "./answers.js";
import { assistView } from "./assist.js";
import { checkView } from "./check.js";
import { codingView } from "./coding.js";
import { action } from "./dialogs.js";
import { filesView } from "./files.js";
import { setUpFit } from "./fit.js";
import { frameView } from "./framing.js";
import { historyView, redo, undo } from "./history.js";
import { drawHome, home } from "./home.js";
import { groupTools } from "./pool.js";
import "./repeats.js";
import { shownRound } from "./round.js";
import { ticked } from "./selection.js";
import { guarded, tell } from "./messages.js";
import { ask, connect, desk } from "./server.js";
import {
  choose,
  frameTools,
  hasUncodedScreen,
  listTools,
  mentionTools,
  statementTools,
  subjectTools,
  textTools,
  topicTools,
} from "./tools.js";
import { tryView } from "./trying.js";
import { uncodedView } from "./uncoded.js";
import { drawWay } from "./way.js";

// Each press counts, and waits for those before it.
const undoButton = h("button", { type: "button", id: "undo", click: guarded(undo) }, "Undo");
const redoButton = h("button", { type: "button", id: "redo", click: guarded(redo) }, "Redo");
const runTools = h(
  "span",
  { class: "run-tools" },
  undoButton,
  redoButton,
  action("Other runs", () => go({ view: "home", ...unfiltered() }), { id: "runs" }),
);
byId("scheme").before(runTools);

/** Shows the start page or the run, as the address asks. Tells whether that is a return from the start page. */
function showPlace() {
  const atHome = !desk.state.run || here().view === "home";
  if (atHome && home.hidden) drawHome();
  const isBack = !atHome && !home.hidden;
  home.hidden = !atHome;
  byId("main").hidden = atHome;
  document.body.classList.toggle("at-home", atHome);
  if (atHome) {
    document.title = "whyclust";
    show(byId("title"), document.title);
  }
  return isBack;
}

/** The slices of the state that is shown, by their bins. @type {Map<string, Slice>} */
let knownSlices = new Map();

/** @param {Among[]} bins */
async function askForSlice(bins) {
  // An answer that comes after another state must not be kept for that one.
  const known = knownSlices;
  const address = location.hash;
  /** @type {Slice} */
  const slice =
    known.get(String(bins)) ?? (await ask({ slice: bins }, { isWanted: () => address === location.hash }));
  known.set(String(bins), slice);
  return slice;
}

desk.adopt = async (state) => {
  knownSlices = new Map();
  if (state.run?.folder !== desk.state.run?.folder) {
    choose([]);
    ticked.clear();
  }
  desk.state = state;
  const last = state.run?.steps.at(-1)?.words;
  const next = state.run?.redo;
  Object.assign(undoButton, { disabled: !last, title: last ?? "" });
  Object.assign(redoButton, { disabled: !next, title: next ?? "" });
  showPlace();
  if (!state.run || !home.hidden) return;
  drawWay(state.run);
  const presented = present(state.run.report);
  // A reload, or a visit to another run, may have left accepted texts unsaved.
  shownRound().saveAccepted();
  const answers = shownAnswers();
  answers.catchUp();
  if (!answers.failure) answers.save();
  await presented;
};

Object.assign(host, {
  isWhole: true,
  find(/** @type {Query} */ find) {
    // Of the searches that wait while the user types, only the last is made.
    const address = location.hash;
    return ask({ find }, { isWanted: () => find.offset !== undefined || address === location.hash });
  },
  texts: async (/** @type {number[]} */ rows) => (rows.length ? ask({ texts: { rows } }) : []),
  slice: askForSlice,
  tabs: () => [
    { key: "frame", name: "Frame", draw: frameView, isUnfiltered: true },
    { key: "code", name: "Code", draw: codingView, isUnfiltered: true },
    ...(desk.state.llm ? [{ key: "llm", name: "Language model", draw: assistView, isUnfiltered: true }] : []),
    { key: "check", name: "Check", draw: checkView, isUnfiltered: true },
    ...(hasUncodedScreen()
      ? [{ key: "uncoded", name: NOT_CODED, draw: uncodedView, isUnfiltered: true }]
      : []),
    { key: "try", name: "Try a text", draw: tryView, isUnfiltered: true },
    { key: "files", name: "Files", draw: filesView, isUnfiltered: true },
    { key: "history", name: "History", draw: historyView, isUnfiltered: true },
  ],
  howToCheck: () => [" ", link({ view: "check" }, "onward", "Check them")],
  groupTools,
  frameTools,
  topicTools,
  mentionTools,
  listTools,
  textTools,
  statementTools,
  subjectTools,
});

addEventListener("hashchange", async () => {
  const isBack = showPlace();
  if (isBack) await desk.adopt(desk.state);
});
addEventListener(
  "keydown",
  guarded((/** @type {KeyboardEvent} */ event) => {
    const target = /** @type {Element} */ (event.target);
    const isTyping =
      target.closest("input:not([type=checkbox]), textarea, dialog") &&
      !target.matches("#code-box:placeholder-shown");
    const isUndoKey = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
    if (!home.hidden || isTyping || !isUndoKey) return;
    event.preventDefault();
    return event.shiftKey ? redo() : undo();
  }),
);
addEventListener("unhandledrejection", ({ reason }) => tell(reason.message, "failed"));
// A file that misses its place must not replace the page.
for (const kind of ["dragover", "drop"]) addEventListener(kind, (event) => event.preventDefault());

await guarded(async () => {
  await connect();
  if (!desk.state.run && desk.state.file) await setUpFit(home, desk.state.file, drawHome);
})();
