// The topic tree, from broad themes down to topics.

/** @import { Child, Theme, Topic, View } from "../types.js" */
/** @typedef {{ size: number, cost: number, topic?: Topic, parts: Branch[] }} Branch */
import { bySize, report, topicOf } from "./data.js";
import { h, svg } from "./dom.js";
import { counted, largest, number, percent, total } from "./format.js";
import { colour } from "./layout.js";
import { bar, link, own, screenHead, section, topicLink, topicName } from "./widgets.js";

const CLOSEST_PAIRS = 5;

/** The root, with the larger part of each branch first. */
function growTree() {
  /** @type {Map<number, Branch>} */
  const groups = new Map(
    report.topics.map((topic) => [topic.id, { size: topic.size, cost: 0, topic, parts: [] }]),
  );
  for (const { kept, joined, cost } of report.tree) {
    const parts = [kept, joined].flatMap((id) => groups.get(id) ?? []).sort((a, b) => b.size - a.size);
    groups.delete(joined);
    groups.set(kept, { size: total(parts.map((part) => part.size)), cost, parts });
  }
  return [...groups.values()][0];
}

/** @param {string | undefined} kind @param {Child} name @param {number} size @param {Element} [sizeBar] */
function treeRow(kind, name, size, sizeBar) {
  const figures = [h("span", {}, number(size)), h("strong", {}, percent(size, report.totals.texts))];
  return h(
    "li",
    {},
    h("div", { class: kind }, h("span", { class: "name" }, name), sizeBar ?? h("span"), figures),
  );
}

/** @param {Theme} theme */
const sizeOf = (theme) => total(theme.topics.map((id) => topicOf(id)?.size ?? 0));

/** @param {Map<Theme, HTMLElement>} themeRows Gets the heading of each theme. */
function dendrogram(themeRows) {
  const highest = largest(report.tree.map((step) => step.cost)) || 1;
  /** @type {HTMLElement[]} */
  const rows = [];
  /** The lines that cross each row. Each row draws its own, so that they survive a page break. @type {string[]} */
  const lines = [];
  /** @type {Theme | undefined} */
  let theme;

  /** Lays out a branch, and returns where it forks: across from 0 to 100, and down in rows. @param {Branch} branch @returns {number[]} */
  function walk({ topic, parts, cost }) {
    if (topic) {
      const next = report.themes.find(({ topics }) => topics.includes(topic.id));
      if (next && next !== theme) {
        const name = [own(next.name), h("small", {}, counted(next.topics.length, "topic"))];
        const row = treeRow("theme", name, sizeOf(next));
        themeRows.set(next, row);
        rows.push(row);
      }
      theme = next;
      const name = link({ topic: topic.id }, "topic-link", topicName(topic));
      return [
        100,
        rows.push(treeRow(undefined, name, topic.size, bar(topic.size / bySize[0].size, colour(topic.id)))) -
          0.5,
      ];
    }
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
  return h("ol", { class: "tree" }, rows);
}

function closestPairs() {
  const pairs = bySize.flatMap((topic) => {
    const other = topicOf(topic.nearest?.topic);
    const isRepeat = other?.nearest?.topic === topic.id && other.id < topic.id;
    return other && topic.nearest && !isRepeat ? [{ topic, other, cosine: topic.nearest.cosine }] : [];
  });
  pairs.sort((a, b) => b.cosine - a.cosine);
  const rows = pairs.slice(0, CLOSEST_PAIRS).map(({ topic, other, cosine }) => {
    const names = h("div", {}, topicLink(topic), topicLink(other));
    return h("li", {}, names, h("span", {}, cosine.toFixed(2)));
  });
  const hint = "The first to consider for a merge. A similarity of 1 would mean the same topic.";
  return section("Closest pairs", hint, h("ol", { class: "pairs" }, rows));
}

/** @param {Map<Theme, HTMLElement>} themeRows */
function themeList(themeRows) {
  const rows = report.themes.map((theme) => {
    const click = () => themeRows.get(theme)?.scrollIntoView();
    const name = h("button", { type: "button", click }, own(theme.name));
    return h("li", {}, name, h("span", {}, percent(sizeOf(theme), report.totals.texts)));
  });
  return rows.length > 0 && section("Themes", "Broad groups of topics.", h("ol", { class: "pairs" }, rows));
}

/** @returns {View} */
export function treeView() {
  const title = report.themes.length ? "From themes to topics" : "How the topics relate";
  const hint = "The further right two branches join, the more alike their topics are.";
  const themeRows = new Map();
  const tree = h("div", {}, screenHead(title, hint), dendrogram(themeRows));
  return {
    content: h(
      "div",
      { class: "with-aside" },
      tree,
      h("aside", {}, h("div", { class: "on-screen" }, themeList(themeRows)), closestPairs()),
    ),
  };
}
