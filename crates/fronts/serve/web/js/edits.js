// Making an edit: at once, or after showing which texts it moves.

/** @import { Child } from "../../../../output/report/web/types.js" */
/** @import { Basis, Moves, Proposal } from "../types.js" */
import { h } from "../../../../output/report/web/js/dom.js";
import { counted, number, signed } from "../../../../output/report/web/js/format.js";
import { NO_TOPIC, direction, own } from "../../../../output/report/web/js/widgets.js";
import { question } from "./dialogs.js";
import { ask, change, desk, tell } from "./server.js";

/** @param {Proposal} proposal @param {Basis} [basis] */
export async function commit(proposal, basis) {
  await change({ edit: proposal }, basis);
  tell(desk.state.run?.steps.at(-1)?.words ?? "Saved");
}

/** An edit that moves no other text. @param {Record<string, unknown>} request @param {Basis} [basis] */
export const edit = (request, basis) => commit({ request }, basis);

/** @param {Moves} moves */
function movesShown({ rows, distinct, topics, texts }) {
  const counts = topics
    .toSorted((a, b) => Math.abs((b[2] ?? 0) - (b[1] ?? 0)) - Math.abs((a[2] ?? 0) - (a[1] ?? 0)))
    .map(([name, before, after]) => {
      const cells = [
        before === null ? "new" : number(before),
        after === null ? "gone" : number(after),
        signed((after ?? 0) - (before ?? 0), 0),
      ];
      return h(
        "tr",
        {},
        h("th", { scope: "row" }, own(name)),
        cells.map((cell) => h("td", {}, cell)),
      );
    });
  const head = h(
    "thead",
    {},
    h(
      "tr",
      {},
      ["Topic", "Texts now", "After", "Change"].map((name) => h("th", { scope: "col" }, name)),
    ),
  );
  const moved = texts.map(({ row, text, lost, gained }) => {
    const names = (/** @type {string[]} */ all, /** @type {string} */ verb) =>
      all.length > 0 && h("span", {}, verb, " ", h("strong", {}, own(all.join(", ") || NO_TOPIC)));
    return h(
      "li",
      {},
      h("span", { class: "excerpt", dir: direction(text) }, text),
      h("span", { class: "meta" }, `Row ${row}`, names(lost, "leaves"), names(gained, "joins")),
    );
  });
  const all = h(
    "div",
    { class: "moves", tabindex: 0, role: "region", "aria-label": "What would change" },
    counts.length > 0 && h("table", { class: "plain" }, head, h("tbody", {}, counts)),
    h("ul", { class: "passages" }, moved),
  );
  return [
    h(
      "p",
      {},
      rows ? `${counted(rows, "text")} would change topics.` : "No text would change topics.",
      distinct > texts.length && ` The first ${texts.length} are listed.`,
    ),
    rows > 0 && all,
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
  const moves = await ask({ preview: proposal }, { basis });
  return question(title, verb, remark && h("p", {}, remark), movesShown(moves));
}

/** Shows what an edit would do, and makes it if the user agrees. @param {Offer} offer */
export async function propose(offer) {
  const agreed = await confirmMoves(offer);
  if (agreed) await commit(offer.proposal, offer.basis);
  return agreed;
}
