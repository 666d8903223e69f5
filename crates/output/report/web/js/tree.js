// The topics under their themes, and the tree of how alike they are.

/** @import { Child, Theme, Topic, View } from "../types.js" */
/** @typedef {{ size: number, cost: number, topic?: Topic, parts: Branch[] }} Branch */
import { hasTone, report, topicOf } from "./data.js";
import { h, svg } from "./dom.js";
import { figures, figuresOf, isWithin, ranked, talliedShare } from "./figures.js";
import { counted, largest, number, percent, total } from "./format.js";
import { colour } from "./layout.js";
import { filters } from "./route.js";
import { saved } from "./save.js";
import { bar, own, screenHead, section, toneBar, toneKey, topicLink } from "./widgets.js";

const CLOSEST_PAIRS = 5;

/** The root, with the larger part of each branch first. */
function growTree() {
  /** @type {Map<number, Branch>} */
  const groups = new Map(
    report.topics.map((topic) => [topic.id, { size: topic.mentioned, cost: 0, topic, parts: [] }]),
  );
  for (const { kept, joined, cost } of report.tree) {
    const parts = [kept, joined].flatMap((id) => groups.get(id) ?? []).sort((a, b) => b.size - a.size);
    groups.delete(joined);
    groups.set(kept, { size: total(parts.map((part) => part.size)), cost, parts });
  }
  return [...groups.values()][0];
}

/** @param {string | undefined} kind @param {Child} name @param {number | undefined} size @param {Element} [sizeBar] */
function treeRow(kind, name, size, sizeBar) {
  const shown = size !== undefined && [
    h("span", {}, number(size)),
    h("strong", {}, percent(size, figures.texts)),
  ];
  return h(
    "li",
    {},
    h("div", { class: kind }, h("span", { class: "name" }, name), sizeBar ?? h("span"), shown),
  );
}

/** @param {Topic} topic */
function leafRow(topic) {
  const { rows, tone } = figuresOf(topic.id);
  const share = rows / largest([...figures.topics.values()].map((own) => own.rows));
  return treeRow(
    undefined,
    topicLink(topic),
    rows,
    tone ? toneBar(tone, share) : bar(share, colour(topic.id)),
  );
}

/** The rows that mention one of a theme's topics. A copy without the texts cannot tell that for clauses. @param {Theme} theme */
function sizeOf({ topics }) {
  if (!report.clauses) return total(topics.map((id) => figuresOf(id).rows));
  const { bins, tone } = filters();
  const isOwn = (/** @type {number} */ mark) =>
    topics.includes(report.topics[Math.floor(mark / 3)].id) && (tone === undefined || mark % 3 === tone);
  const rows = total(
    report.tallies.map((tally) => (isWithin(bins, tally[2]) && tally[3].some(isOwn) ? tally[0] : 0)),
  );
  return report.redacted ? undefined : Math.round(rows / talliedShare());
}

function themeList() {
  const themes = report.themes.map((theme) => ({
    theme,
    size: sizeOf(theme),
    topics: ranked().filter(({ id }) => theme.topics.includes(id)),
  }));
  const rows = themes.map(({ theme, size, topics }) => [
    treeRow("theme", [own(theme.name), h("small", {}, counted(topics.length, "topic"))], size),
    topics.map(leafRow),
  ]);
  const key = hasTone() && h("div", { class: "list-head" }, toneKey());
  const lines = () => [
    ["theme", "texts of the theme", "topic", "texts"],
    ...themes.flatMap(({ theme, size, topics }) =>
      topics.map((topic) => [theme.name, size, topic.name, figuresOf(topic.id).rows]),
    ),
  ];
  return (
    rows.length > 0 &&
    saved(
      "Themes",
      "Broad groups of topics.",
      h("div", {}, key, h("ol", { class: "tree themes" }, rows)),
      lines,
    )
  );
}

function dendrogram() {
  const highest = largest(report.tree.map((step) => step.cost)) || 1;
  /** @type {HTMLElement[]} */
  const rows = [];
  /** The lines that cross each row. Each row draws its own, so that they survive a page break. @type {string[]} */
  const lines = [];

  /** Lays out a branch, and returns where it forks: across from 0 to 100, and down in rows. @param {Branch} branch @returns {number[]} */
  function walk({ topic, parts, cost }) {
    if (topic) return [100, rows.push(leafRow(topic)) - 0.5];
    const [[x1, y1], [x2, y2]] = parts.map(walk);
    const x = 98 - 96 * Math.sqrt(Math.max(0, cost) / highest);
    for (let row = Math.floor(y1); row <= y2; row++)
      lines[row] = `${lines[row] ?? ""}M${x1} ${y1}H${x}V${y2}H${x2}`;
    return [x, (y1 + y2) / 2];
  }
  walk(growTree());
  rows.forEach((row, at) => {
    const frame = { viewBox: `0 ${at} 100 1`, preserveAspectRatio: "none", "aria-hidden": "true" };
    row.prepend(svg("svg", frame, svg("path", { d: lines[at] })));
  });
  return saved(
    "Tree",
    "The further right two branches join, the more alike their topics are.",
    h("ol", { class: "tree" }, rows),
  );
}

function closestPairs() {
  const pairs = report.topics.flatMap((topic) => {
    const other = topicOf(topic.nearest?.topic);
    const isRepeat = other?.nearest?.topic === topic.id && other.id < topic.id;
    return other && topic.nearest && !isRepeat ? [{ topic, other, cosine: topic.nearest.cosine }] : [];
  });
  pairs.sort((a, b) => b.cosine - a.cosine);
  const rows = pairs
    .slice(0, CLOSEST_PAIRS)
    .map(({ topic, other, cosine }) =>
      h("li", {}, h("div", {}, topicLink(topic), topicLink(other)), h("span", {}, cosine.toFixed(2))),
    );
  const hint = "The first to consider for a merge. A similarity of 1 would mean the same topic.";
  return section("Closest pairs", hint, h("ol", { class: "pairs" }, rows));
}

/** @returns {View} */
export function treeView() {
  const lists = h("div", {}, screenHead("How the topics relate", null), themeList(), dendrogram());
  return { content: h("div", { class: "with-aside" }, lists, h("aside", {}, closestPairs())) };
}
