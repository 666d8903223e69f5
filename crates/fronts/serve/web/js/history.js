// The edits in force, and taking them back or making them again.

/** @import { View } from "../../../../output/report/web/types.js" */
import { h } from "../../../../output/report/web/js/dom.js";
import { isolated, screenHead } from "../../../../output/report/web/js/widgets.js";
import { action, question } from "./dialogs.js";
import { shownRound } from "./round.js";
import { toast } from "./messages.js";
import { change, desk, shownBasis } from "./server.js";

/** The undo in hand. @type {Promise<unknown>} */
let undoing = Promise.resolve();

/** Takes back the last edit, and tells whether that was done. A second click waits, since its step may be a wave. */
export function undo() {
  const done = undoing.then(undoLast);
  undoing = done.catch(() => {});
  return done;
}

async function undoLast() {
  // The last edit is that of the text which was accepted last.
  await shownRound().saving;
  const last = desk.state.run?.steps.at(-1);
  if (!last) return false;
  if (last.wave) {
    const basis = shownBasis();
    const effect = last.wave.onlyUpdates
      ? "The rows that it updated go back to what they were."
      : "Its new rows leave the run, and any that it updated go back to what they were.";
    const warning = h("p", {}, `${effect} To have the wave back, add its file again.`);
    if (!(await question("Take back the last wave?", "Take it back", warning))) return false;
    await change("undo", basis);
  } else {
    await change("undo");
  }
  toast(`Undone: ${last.words}`);
  return true;
}

export async function redo() {
  const words = desk.state.run?.redo;
  if (!words) return;
  await change("redo");
  toast(`Redone: ${words}`);
}

/** @param {number} count */
async function goBackTo(count) {
  const folder = desk.state.run?.folder;
  // The user may open another run before the last edit has been taken back.
  while (desk.state.run && desk.state.run.folder === folder && desk.state.run.steps.length > count) {
    if (!(await undo())) return;
  }
}

/** @returns {View} */
export function historyView() {
  const { steps = [], redo: next, folder = "" } = desk.state.run ?? {};
  const states = ["The topics as they were found", ...steps.map(({ words }) => words)];
  const rows = states.map((words, count) =>
    h(
      "li",
      {},
      isolated(words),
      count < steps.length
        ? action("Go back to here", () => goBackTo(count))
        : h("span", { class: "badge" }, "Now"),
    ),
  );
  const undone = next && h("li", { class: "undone" }, isolated(next), action("Make it again", redo));
  const hint = [
    "Every edit is saved in the folder ",
    isolated(folder),
    " as it is made. The latest is first.",
  ];
  return {
    content: h(
      "div",
      { class: "narrow" },
      screenHead("History", hint),
      h("ol", { class: "steps" }, undone, rows.reverse()),
    ),
  };
}
