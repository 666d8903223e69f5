// What stands out, in sentences that open the texts which they count.

/** @import { Account, Finding } from "../types.js" */
import { TONES, report, topicOf } from "./data.js";
import { h } from "./dom.js";
import { dateOfDay, largest, signed, total } from "./format.js";
import { colour } from "./layout.js";
import { filters, within } from "./route.js";
import { saving } from "./save.js";
import { costsApply } from "./scope.js";
import { NOT_TESTED, tested } from "./slice.js";
import { bar, link, quoted, topicLink } from "./widgets.js";

const HEADINGS = {
  overall: "Overall",
  spike: "Spike",
  size: "Often mentioned",
  rating: "Costs ratings",
  outcome: "Goes with the outcome",
  trend: "Has changed",
  statement: "People say",
  group: "Differs by group",
};

/** The link to the texts that a finding counts. @param {Finding} finding */
function findingLink({ topic, statement, tone, among, days }) {
  if (report.redacted) return topic === null ? undefined : { topic };
  return {
    view: "texts",
    topic: topic ?? undefined,
    statement,
    tone: tone === null ? undefined : TONES[tone].key,
    days: days?.map(dateOfDay).join(".."),
    ...(among && within(among)),
  };
}

/** The parts of a change as bars. As they are written, they add up to it. @param {Account} account */
function accountList({ change, parts, rest }) {
  const decimals = Math.abs(change) < 10 ? 2 : 1;
  const rounded = (/** @type {number} */ points) => Number(points.toFixed(decimals));
  const named = parts.map(([id, points]) => ({
    name: topicLink(topicOf(id)),
    points: rounded(points),
    fill: colour(id),
  }));
  const others = rounded(rounded(change) - rounded(rest) - total(named.map(({ points }) => points)));
  const lesser = [
    { name: "All other topics", points: others, fill: colour(null) },
    { name: "Unexplained", points: rounded(rest), fill: "var(--faint-dot)" },
  ];
  const lines = [...named, ...lesser.filter(({ points }) => points !== 0)];
  const left = largest(lines.map(({ points }) => -points));
  const width = left + largest(lines.map(({ points }) => points));
  const amount = (/** @type {number} */ points) => h("td", {}, signed(points, decimals));
  const rows = lines.map(({ name, points, fill }) => {
    const axis = { class: points < 0 ? "axis against" : "axis", "--zero": left / width || 0 };
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      h("td", axis, bar(Math.abs(points) / width, fill)),
      amount(points),
    );
  });
  const sum = h("tr", {}, h("th", { scope: "row", colspan: 2 }, "In all"), amount(rounded(change)));
  return h("table", { class: "sum account" }, h("tbody", {}, rows), h("tfoot", {}, sum));
}

/** @param {Finding} finding */
function findingCard(finding) {
  const { kind, text, quote, topic, account } = finding;
  // The first name in quotes is the topic's, or the statement.
  const sentence = text
    .split(/(“[^”]*”)/)
    .map((words, index) => (index === 1 && topic !== null ? h("strong", {}, h("bdi", {}, words)) : words));
  const parts = account && accountList(account);
  const save = parts && saving("What accounts for it", parts, undefined, { hint: text });
  const isInTone = filters().tone === undefined || filters().tone === quote?.tone;
  return h(
    "li",
    { class: `of-${kind}` },
    h("div", { class: "section-head" }, h("span", { class: "kind" }, HEADINGS[kind]), save),
    link(findingLink(finding), "finding", sentence),
    parts,
    quote && isInTone && quoted(quote, topic ?? account?.parts[0][0]),
  );
}

/** The findings of the filtered rows, but for those on another tone and costs that do not apply. */
function testedFindings() {
  const wanted = filters().tone;
  const isShown = (/** @type {Finding} */ { kind, tone }) =>
    (wanted === undefined || tone === null || tone === wanted) &&
    (costsApply() || !["rating", "outcome"].includes(kind));
  return tested?.findings.filter(isShown) ?? [];
}

/** The first of some findings, and the others on request. @param {Finding[]} listed @param {number} shown @param {string[]} caveats */
function findings(listed, shown, caveats) {
  if (!tested) return h("p", { class: "hint stands-out" }, NOT_TESTED);
  const list = (/** @type {Finding[]} */ some) =>
    some.length > 0 && h("ol", { class: "findings" }, some.map(findingCard));
  const lines = () => [
    ["finding", "quote", "row"],
    ...listed.map(({ text, quote }) => [text, quote?.text, quote?.row]),
  ];
  // A card with parts takes two places, and the last line of cards should be full.
  const first = shown + (listed.slice(0, shown).filter(({ account }) => account).length % 2);
  const { bins, tone } = filters();
  const scope = [
    bins.length > 0 && "Tested again on the filtered texts. ",
    tone !== undefined && "A finding counts all tones unless it names one.",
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
    scope.some(Boolean) && h("p", { class: "hint" }, scope),
    list(listed.slice(0, first)),
    listed.length > first &&
      h("details", {}, h("summary", {}, `${listed.length - first} more`), list(listed.slice(first))),
    caveats.length > 0 && h("p", { class: "hint" }, caveats.join(" ")),
  );
}

/** @param {number} shown How many are listed at once. */
export const allFindings = (shown) => findings(testedFindings(), shown, tested?.caveats ?? []);

/** The findings on one column. @param {number} column @param {string} nothing */
export function findingsOn(column, nothing) {
  const onColumn = testedFindings().filter(({ among }) => among?.[0] === column);
  return findings(onColumn, 6, onColumn.length ? [] : [nothing]);
}
