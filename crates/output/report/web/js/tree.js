// The topics under their themes, and the tree of how alike they are.

/** @import { Child, Theme, Topic, View } from "../types.js" */
/** @typedef {{ size: number, cost: number, topic?: Topic, parts: Branch[] }} Branch */
import { hasSeveralTopics, hasTone, noun, report, topicOf } from "./data.js";
import { h, svg } from "./dom.js";
import { figures, figuresOf, marksWithin, ranked, readMark, talliedShare } from "./figures.js";
import { counted, largest, number, percent, total } from "./format.js";
import { colour } from "./layout.js";
import { filters } from "./route.js";
import { saved } from "./save.js";
import { bar, isolated, screenHead, section, toneBar, toneKey, topicLink } from "./widgets.js";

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
    h("strong", {}, percent(size, figures.respondents)),
  ];
  return h(
    "li",
    {},
    h("div", { class: kind }, h("span", { class: "name" }, name), sizeBar ?? h("span"), shown),
  );
}

/** @param {Topic} topic */
function leafRow(topic) {
  const { mentioned, tone } = figuresOf(topic.id);
  const share = mentioned / largest([...figures.topics.values()].map((other) => other.mentioned));
  return treeRow(
    undefined,
    topicLink(topic),
    mentioned,
    tone ? toneBar(tone, share) : bar(share, colour(topic.id)),
  );
}

/** Those who mention one of a theme's topics. A copy without the texts cannot tell that if they can have several. @param {Theme} theme */
function sizeOf({ topics }) {
  if (!hasSeveralTopics()) return total(topics.map((id) => figuresOf(id).mentioned));
  if (report.redacted) return undefined;
  const wanted = filters();
  const isOfTheme = (/** @type {number} */ mark) => {
    const { position, tone } = readMark(mark);
    return topics.includes(report.topics[position].id) && (wanted.tone === undefined || tone === wanted.tone);
  };
  let size = 0;
  for (const tally of report.tallies) {
    const [respondents] = tally;
    if (marksWithin(tally, wanted.bins)?.some(isOfTheme)) size += respondents;
  }
  return Math.round(size / talliedShare());
}

function themeList() {
  const themes = report.themes.map((theme) => ({
    theme,
    size: sizeOf(theme),
    topics: ranked().filter(({ id }) => theme.topics.includes(id)),
  }));
  const rows = themes.map(({ theme, size, topics }) => [
    treeRow("theme", [isolated(theme.name), h("small", {}, counted(topics.length, "topic"))], size),
    topics.map(leafRow),
  ]);
  const key = hasTone() && h("div", { class: "list-head" }, toneKey());
  const lines = () => [
    ["theme", `${noun().many} of the theme`, "topic", noun().many],
    ...themes.flatMap(({ theme, size, topics }) =>
      topics.map((topic) => [theme.name, size, topic.name, figuresOf(topic.id).mentioned]),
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

  /** Lays out a branch, and returns where it forks: across from 0 to 100, and down in rows. @param {Branch} branch @returns {{ x: number, y: number }} */
  function walk({ topic, parts, cost }) {
    if (topic) {
      rows.push(leafRow(topic));
      return { x: 100, y: rows.length - 0.5 };
    }
    const [upper, lower] = parts.map(walk);
    const x = 98 - 96 * Math.sqrt(Math.max(0, cost) / highest);
    const fork = `M${upper.x} ${upper.y}H${x}V${lower.y}H${lower.x}`;
    for (let row = Math.floor(upper.y); row <= lower.y; row++) lines[row] = (lines[row] ?? "") + fork;
    return { x, y: (upper.y + lower.y) / 2 };
  }
  walk(growTree());
  for (const [index, row] of rows.entries()) {
    const frame = { viewBox: `0 ${index} 100 1`, preserveAspectRatio: "none", "aria-hidden": "true" };
    row.prepend(svg("svg", frame, svg("path", { d: lines[index] })));
  }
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
