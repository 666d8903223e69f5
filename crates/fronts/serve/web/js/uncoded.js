// What the clauses with no code are about, and making codes of that.

/** @import { Report, Subject, View } from "../../../../output/report/web/types.js" */
/** @import { Basis } from "../types.js" */
import { noun, report } from "../../../../output/report/web/js/data.js";
import { h } from "../../../../output/report/web/js/dom.js";
import { unfilteredFigures } from "../../../../output/report/web/js/figures.js";
import { counted, percent } from "../../../../output/report/web/js/format.js";
import { link, noTopicLink, quoted, screenHead } from "../../../../output/report/web/js/widgets.js";
import { textBox } from "./dialogs.js";
import { edit } from "./edits.js";
import { guarded } from "./messages.js";
import { ask, shownBasis } from "./server.js";
import { openNewTopic } from "./tools.js";

/** Finding them takes a while, and Back must not wait for that. @type {{ report: Report, subjects: [number, Subject][] } | undefined} */
let lastUncoded;

/** @param {number} subject The number that accepts it. @param {Subject} shown @param {Basis} basis */
function subjectCard(subject, { name, rows, quotes }, basis) {
  const box = textBox(name, { required: true, maxlength: 200, "aria-label": "Name of the code" });
  const button = h("button", { type: "submit" }, "Make it a code");
  const submit = guarded(async (/** @type {Event} */ event) => {
    event.preventDefault();
    const { topics } = report;
    // A name that is sent counts as the user's own, and would outlast a merge.
    const typed = box.value.trim() === name.trim() ? undefined : box.value;
    button.disabled = true;
    try {
      await edit({ accept: { subject, name: typed } }, basis);
    } finally {
      button.disabled = false;
    }
    openNewTopic(topics);
  });
  return h(
    "li",
    {},
    h("span", { class: "kind" }, `In ${counted(rows, "text")}`),
    h("form", { class: "subject", submit }, box, button),
    quotes.map((quote) => quoted(quote)),
  );
}

/** @returns {Promise<View>} */
export async function uncodedView() {
  // A lesson gives the subjects other numbers.
  const basis = { ...shownBasis(), isStrict: true };
  if (lastUncoded?.report !== report) lastUncoded = { report, subjects: await ask("uncoded") };
  const { subjects } = lastUncoded;
  const { mentioned = 0, share: reading = 0 } = unfilteredFigures().topics.get(null) ?? {};
  const share = `${counted(mentioned, noun().one)} (${percent(reading, 1)})`;
  const hint = [
    report.clauses && "These groups are of all clauses with no code, also in texts that have other codes. ",
    "With no code at all: ",
    link(noTopicLink(), "onward", share),
  ];
  const cards = subjects.map(([number, subject]) => subjectCard(number, subject, basis));
  const nothing = h("p", { class: "empty" }, "No subject is shared by several texts.");
  return {
    content: [
      screenHead("What is not coded", hint),
      cards.length ? h("ol", { class: "findings" }, cards) : nothing,
    ],
  };
}
