// Where the texts come from, and how to correct them. The offline page has them itself, and prints commands.

/** @import { Host } from "../types.js" */
import { COMPLAINT, hasParts, report } from "./data.js";
import { h } from "./dom.js";
import { findLocally, localTexts } from "./local.js";
import { localSlice } from "./slice.js";

/** @param {string} title @param {([purpose: string, edit: string] | false | null | undefined)[]} edits */
function corrections(title, edits) {
  const lines = edits.map((edit) => {
    if (!edit) return null;
    const [purpose, command] = edit;
    return [h("dt", {}, purpose), h("dd", {}, h("code", {}, `whyclust edit RUN ${command}`))];
  });
  const hint = "RUN is the run's folder. “whyclust open RUN” lets you make these corrections in the browser.";
  const content = [h("dl", {}, lines), h("p", { class: "hint" }, hint)];
  return !report.redacted && h("details", { class: "corrections" }, h("summary", {}, title), content);
}

/** @type {Host} */
export const host = {
  isWhole: false,
  find: findLocally,
  texts: localTexts,
  slice: localSlice,
  tabs: () => [],
  howToCheck: () =>
    !report.redacted && [
      " To check them, code the rows of ",
      h("code", {}, "whyclust ask RUN --random -n 200 -o check.csv"),
      " and give that file to ",
      h("code", {}, "edit learn"),
      ".",
    ],
  groupTools: () => null,
  frameTools: () => null,
  topicTools: ({ id, nearest }) =>
    corrections("Correct this topic", [
      ["Rename it", `rename ${id} "New name"`],
      ["Split it in two", `split ${id}`],
      nearest && ["Merge it with the nearest", `merge ${id} ${nearest.topic}`],
      ["Drop it", `drop ${id}`],
    ]),
  mentionTools: ({ row, mentions }, index) => {
    const { topic, nearest, rival, tone } = mentions[index];
    const which = hasParts() ? ` --mention ${index}` : "";
    return corrections("Correct this", [
      rival !== null && ["Move it to the runner-up", `move ${row} ${rival}${which}`],
      nearest !== undefined && ["Give it the nearest", `move ${row} ${nearest}${which}`],
      topic !== null && hasParts() && ["Take its code off", `move ${row} none${which}`],
      tone && ["Change its tone", `tone ${row} ${tone[0] === COMPLAINT ? "positive" : "negative"}${which}`],
      ["Erase the row for good", `forget ${row}`],
    ]);
  },
  listTools: () => null,
  textTools: () => null,
  statementTools: ({ id }) => corrections("Make it a topic", [["Name it", `add "Name" --statement ${id}`]]),
  subjectTools: (subject) => corrections("Make it a topic", [["Accept it", `accept ${subject}`]]),
};

/** Whether lists and searches see only some of the texts. */
export const isSample = () => !host.isWhole && report.texts.length < report.totals.distinct;
