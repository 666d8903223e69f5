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
  trend: "Has changed",
  group: "Differs by group",
};

/** @param {Finding} finding */
function findingCard({ kind, text, topic, tone, among, quote }) {
  const to = report.redacted
    ? { topic }
    : {
        view: "texts",
        topic,
        tone: tone === null ? undefined : TONES[tone].key,
        ...(among && within(among)),
      };
  const sentence = text
    .split(/(“[^”]*”)/)
    .map((piece, at) => (at === 1 ? h("strong", {}, h("bdi", {}, piece)) : piece));
  return h(
    "li",
    { class: `of-${kind}` },
    h("span", { class: "kind" }, HEADINGS[kind]),
    link(to, "finding", sentence),
    quote && quoted(quote),
  );
}

/** The first of some findings, and the others on request. @param {Finding[]} all @param {number} shown @param {string[]} caveats */
export function findings(all, shown, caveats) {
  if (isFiltered())
    return h("p", { class: "hint" }, "Findings are tested on all texts. Clear the filters to see them.");
  const list = (/** @type {Finding[]} */ some) =>
    some.length > 0 && h("ol", { class: "findings" }, some.map(findingCard));
  const lines = () => [
    ["finding", "quote", "row"],
    ...all.map(({ text, quote }) => [text, quote?.text, quote?.row]),
  ];
  return h(
    "section",
    { class: "stands-out" },
    h(
      "div",
      { class: "section-head" },
      h("h2", {}, "What stands out"),
      all.length > 0 && saving("Findings", undefined, lines),
    ),
    list(all.slice(0, shown)),
    all.length > shown &&
      h("details", {}, h("summary", {}, `${all.length - shown} more`), list(all.slice(shown))),
    caveats.length > 0 && h("p", { class: "hint" }, caveats.join(" ")),
  );
}

/** The findings on one column. @param {number} column @param {string} nothing */
export function findingsOn(column, nothing) {
  const own = report.findings.filter(({ among }) => among?.[0] === column);
  return findings(own, 6, own.length ? [] : [nothing]);
}
