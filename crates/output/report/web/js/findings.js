// What stands out, in sentences that open the texts which they count.

/** @import { Finding } from "../types.js" */
import { TONES, report } from "./data.js";
import { h } from "./dom.js";
import { isFiltered, within } from "./route.js";
import { saving } from "./save.js";
import { link, quoted } from "./widgets.js";

const HEADINGS = {
  size: "Often mentioned",
  rating: "Costs ratings",
  outcome: "Goes with the outcome",
  trend: "Has changed",
  group: "Differs by group",
};

/** The link to the texts that a finding counts. @param {Finding} finding */
function findingLink({ topic, tone, among }) {
  if (report.redacted) return { topic };
  const toneName = tone === null ? undefined : TONES[tone].key;
  return { view: "texts", topic, tone: toneName, ...(among && within(among)) };
}

/** @param {Finding} finding */
function findingCard(finding) {
  const { kind, text, quote, topic } = finding;
  // The first name in quotes is the topic's.
  const sentence = text
    .split(/(“[^”]*”)/)
    .map((words, index) => (index === 1 ? h("strong", {}, h("bdi", {}, words)) : words));
  return h(
    "li",
    { class: `of-${kind}` },
    h("span", { class: "kind" }, HEADINGS[kind]),
    link(findingLink(finding), "finding", sentence),
    quote && quoted(quote, topic),
  );
}

/** The first of some findings, and the others on request. @param {Finding[]} listed @param {number} shown @param {string[]} caveats */
export function findings(listed, shown, caveats) {
  if (isFiltered())
    return h("p", { class: "hint" }, "Findings are tested on all texts. Clear the filters to see them.");
  const list = (/** @type {Finding[]} */ some) =>
    some.length > 0 && h("ol", { class: "findings" }, some.map(findingCard));
  const lines = () => [
    ["finding", "quote", "row"],
    ...listed.map(({ text, quote }) => [text, quote?.text, quote?.row]),
  ];
  return h(
    "section",
    { class: "stands-out" },
    h(
      "div",
      { class: "section-head" },
      h("h2", {}, "What stands out"),
      listed.length > 0 && saving("Findings", undefined, lines),
    ),
    list(listed.slice(0, shown)),
    listed.length > shown &&
      h("details", {}, h("summary", {}, `${listed.length - shown} more`), list(listed.slice(shown))),
    caveats.length > 0 && h("p", { class: "hint" }, caveats.join(" ")),
  );
}

/** The findings on one column. @param {number} column @param {string} nothing */
export function findingsOn(column, nothing) {
  const onColumn = report.findings.filter(({ among }) => among?.[0] === column);
  return findings(onColumn, 6, onColumn.length ? [] : [nothing]);
}
