// What surrounds every screen: the heading, notices, the map's caption and the footer.

import { isStacked, noTopicName, report } from "./data.js";
import { byId, h, show } from "./dom.js";
import { unfilteredFigures } from "./figures.js";
import { counted, number } from "./format.js";
import { isSample } from "./host.js";
import { dots } from "./layout.js";
import { unfiltered } from "./route.js";
import { saving } from "./save.js";
import { shareInWords } from "./shares.js";
import { link, isolated, noTopicLink } from "./widgets.js";

const FOR_SHARING =
  "This copy leaves out the texts, and every group, topic and word of fewer than five people.";

/** Its figures are of all texts, so its links lift the filters. */
function summary() {
  const { texts, respondents, distinct, blank, outliers, unreadable } = report.totals;
  const filtered = (/** @type {string} */ only, /** @type {string} */ words) =>
    link(report.redacted ? undefined : { view: "texts", only, ...unfiltered() }, "", words);
  const notCoded = report.check.not_coded?.share ?? unfilteredFigures().topics.get(null)?.share ?? 0;
  const uncoded = noTopicLink();
  const asides = [
    distinct < texts && `${number(distinct)} distinct`,
    report.coding.closed &&
      link(
        uncoded && { ...uncoded, ...unfiltered() },
        "",
        `${shareInWords(notCoded)} ${noTopicName().toLowerCase()}`,
      ),
    outliers > 0 && filtered("outliers", counted(outliers, "outlier")),
    unreadable > 0 && filtered("unreadable", `${number(unreadable)} unreadable`),
    blank > 0 && `${counted(blank, "more row")} without text`,
  ];
  const main = h("strong", {}, `${counted(report.topics.length, "topic")} in ${counted(texts, "text")}`);
  const writers = isStacked() && ` from ${counted(respondents, "respondent")}`;
  return [main, writers, asides.filter(Boolean).map((aside) => [" · ", aside])];
}

function notices() {
  const sample =
    `The map, the search and the lists show a sample of ${number(report.texts.length)} of the ` +
    `${number(report.totals.distinct)} distinct texts. Topic sizes, charts and tables count them all.`;
  return [
    report.warnings.map((warning) => h("p", { class: "notice warning" }, warning)),
    isSample() && !report.redacted && h("p", { class: "notice" }, sample),
    report.redacted && h("p", { class: "notice" }, [FOR_SHARING, ...report.notes].join(" ")),
  ];
}

function about() {
  const facts = report.facts.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value)));
  // The copy for sharing has its notes at the top.
  const notes = (report.redacted ? [] : report.notes).map((note) => h("li", {}, note));
  return [
    h("h2", {}, "How this was made"),
    h("dl", {}, facts),
    notes.length > 0 && h("ul", {}, notes),
    report.commands.length > 0 && [h("p", {}, "To repeat it:"), h("pre", {}, report.commands.join("\n"))],
  ];
}

export function drawFrame() {
  document.title = `${report.title} · whyclust`;
  show(byId("title"), isolated(report.title));
  const isWithheld = report.redacted && !report.totals.texts;
  byId("main").hidden ||= Boolean(isWithheld);
  show(byId("summary"), !isWithheld && summary());
  show(byId("notices"), notices());
  show(byId("about"), about());
  const larger = dots.some((dot) => dot.copies > 2) && " Larger dots have copies.";
  const zoom = h("span", { class: "on-screen" }, report.topics.length > 12 && " Zoom in for more names.");
  const some = report.clauses ? "a clause" : "a text";
  const sampled = dots.length < report.totals.distinct ? " of a sample" : "";
  const meaning = [`Each dot is ${some}${sampled}. Similar ones lie close together.`, larger];
  const key = "Colours are topics. Pale grey dots lie outside the filter, topic or search.";
  show(
    byId("caption"),
    h("span", {}, meaning, zoom),
    saving("Map", byId("map"), undefined, { title: "Map of the topics", hint: meaning, key }),
  );
  byId("search").hidden = Boolean(report.redacted);
}
