// Making an edit: at once, or after showing which texts it moves.

/** @import { Child } from "../../../../output/report/web/types.js" */
/** @import { Basis, Moves, Proposal } from "../types.js" */
import { NOT_CODED, noun } from "../../../../output/report/web/js/data.js";
import { h } from "../../../../output/report/web/js/dom.js";
import { counted, number, signed } from "../../../../output/report/web/js/format.js";
import { direction, isolated, plainTable } from "../../../../output/report/web/js/widgets.js";
import { question } from "./dialogs.js";
import { sentence, tell, toast } from "./messages.js";
import { ask, change, desk } from "./server.js";

/** The notes of the last preview. The user has read them, and the edit gives them again. @type {string[]} */
let previewNotes = [];

/** @param {Proposal} proposal @param {Basis} [basis] */
export async function commit(proposal, basis) {
  const read = previewNotes.splice(0);
  await change({ edit: proposal }, basis, (note) => read.includes(note) || tell(note));
  toast(desk.state.run?.steps.at(-1)?.words ?? "Saved");
}

/** An edit that moves no other text. @param {Record<string, unknown>} request @param {Basis} [basis] */
export const edit = (request, basis) => commit({ request }, basis);

/** The topics whose counts would change, the largest change first and those with no code last. @param {Moves["topics"]} topics */
function countsTable(topics) {
  const changes = topics.map(([name, before, after]) => ({
    name,
    before,
    after,
    gain: (after ?? 0) - (before ?? 0),
  }));
  const rank = (/** @type {(typeof changes)[0]} */ { name, gain }) =>
    name === NOT_CODED ? -1 : Math.abs(gain);
  changes.sort((a, b) => rank(b) - rank(a));
  const rows = changes.map(({ name, before, after, gain }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, isolated(name)),
      h("td", {}, before === null ? "new" : number(before)),
      h("td", {}, after === null ? "gone" : number(after)),
      h("td", {}, signed(gain, 0)),
    ),
  );
  return plainTable(["Topic", `${noun().heading} now`, "After", "Change"], rows);
}

/** @param {Moves["texts"][0]} moved */
function movedText({ row, text, lost, gained }) {
  const listed = (/** @type {string} */ verb, /** @type {string[]} */ names) =>
    names.length > 0 && h("span", {}, verb, " ", h("strong", {}, isolated(names.join(", "))));
  return h(
    "li",
    {},
    h("span", { class: "excerpt", dir: direction(text) }, text),
    h("span", { class: "meta" }, `Row ${row}`, listed("leaves", lost), listed("joins", gained)),
  );
}

/** @param {Moves} moves */
function movesShown({ rows, distinct, topics, texts }) {
  const details = h(
    "div",
    { class: "moves", tabindex: 0, role: "region", "aria-label": "What would change" },
    topics.length > 0 && countsTable(topics),
    h("ul", { class: "entries" }, texts.map(movedText)),
  );
  return [
    h(
      "p",
      {},
      rows ? `${counted(rows, "text")} would change topics.` : "No text would change topics.",
      distinct > texts.length && ` The first ${texts.length} are listed.`,
    ),
    rows > 0 && details,
  ];
}

/**
 * @typedef {object} Offer An edit, and the words that it is offered with.
 * @property {Child} title
 * @property {string} verb
 * @property {Child} [remark]
 * @property {Proposal} proposal
 * @property {Basis} basis The state that the user chose it on. The preview and the edit both name this one.
 */

/** Shows what an edit would do, and tells whether the user agrees. @param {Offer} offer */
export async function confirmMoves({ title, verb, remark, proposal, basis }) {
  previewNotes = [];
  const moves = await ask({ preview: proposal }, { basis, onNote: (note) => previewNotes.push(note) });
  const notes = previewNotes.map((note) => h("p", { class: "notice" }, sentence(note)));
  const agreed = await question(title, verb, remark && h("p", {}, remark), movesShown(moves), notes);
  if (!agreed) previewNotes = [];
  return agreed;
}

/** Shows what an edit would do, and makes it if the user agrees. @param {Offer} offer */
export async function propose(offer) {
  const agreed = await confirmMoves(offer);
  if (agreed) await commit(offer.proposal, offer.basis);
  return agreed;
}
