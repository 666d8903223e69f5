// The topics under their themes, and the tree of how alike they are.

/** @import { Checked, Child, Theme, Topic, View } from "../types.js" */
/** @typedef {{ mentioned?: number, share?: number, checked: Checked | null }} Size The share is the model's reading. */
/** @typedef {{ size: number, cost: number, topic?: Topic, parts: Branch[] }} Branch */
import { hasSeveralTopics, report, topicOf } from "./data.js";
import { h, svg } from "./dom.js";
import {
  checkedOf,
  figures,
  figuresOf,
  fraction,
  marksWithin,
  ranked,
  readMark,
  shareOf,
  talliedShare,
} from "./figures.js";
import { counted, largest, number, total } from "./format.js";
import { filters, isFiltered } from "./route.js";
import { saved } from "./save.js";
import { countedInFile, thoseOnTopic } from "./scope.js";
import {
  basisLine,
  listHead,
  topicBar,
  checkCells,
  checkHeader,
  intervalNote,
  shareInWords,
  showsChecked,
  weakBadge,
} from "./shares.js";
import { isolated, screenHead, section, topicLink } from "./widgets.js";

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

/** @param {string | undefined} kind @param {Child} name @param {Size} size @param {Element} [sizeBar] */
function treeRow(kind, name, { mentioned, share, checked }, sizeBar) {
  const quoted = checked?.share ?? share;
  return h(
    "li",
    { class: showsChecked() && "checked" },
    h(
      "div",
      { class: kind },
      h("span", { class: "name" }, name, weakBadge(checked)),
      sizeBar ?? h("span"),
      h("span", {}, mentioned !== undefined && number(mentioned)),
      quoted !== undefined && [h("strong", {}, shareInWords(quoted)), intervalNote(checked)],
    ),
  );
}

/** @param {Topic} topic */
function leafRow(topic) {
  const { mentioned, share } = figuresOf(topic.id);
  const length = shareOf(topic.id) / largest([...figures.topics.keys()].map(shareOf));
  return treeRow(
    undefined,
    topicLink(topic),
    { mentioned, share, checked: checkedOf(topic.id) },
    topicBar(topic.id, length),
  );
}

/** Those who mention one of a theme's topics. A copy without the texts cannot count them if they can have several. @param {Theme} theme @returns {Size} */
export function sizeOfTheme(theme) {
  const checked = isFiltered() ? null : theme.checked;
  if (!hasSeveralTopics()) {
    const parts = theme.topics.map(figuresOf);
    const mentioned = total(parts.map((part) => part.mentioned));
    return { mentioned, share: total(parts.map((part) => part.share)), checked };
  }
  if (report.redacted) return { checked };
  const wanted = filters();
  const isOfTheme = (/** @type {number} */ mark) => {
    const { position, tone } = readMark(mark);
    return (
      theme.topics.includes(report.topics[position].id) && (wanted.tone === undefined || tone === wanted.tone)
    );
  };
  let size = 0;
  let weightOfTheme = 0;
  let weightOfAll = 0;
  for (const tally of report.tallies) {
    const [respondents, , , , , weight = respondents] = tally;
    const marks = marksWithin(tally, wanted.bins);
    if (marks) weightOfAll += weight;
    if (!marks?.some(isOfTheme)) continue;
    size += respondents;
    weightOfTheme += weight;
  }
  return {
    mentioned: Math.round(size / talliedShare()),
    share: fraction(weightOfTheme, weightOfAll),
    checked,
  };
}

function themeList() {
  const themes = report.themes.map((theme) => ({
    theme,
    size: sizeOfTheme(theme),
    topics: ranked().filter(({ id }) => theme.topics.includes(id)),
  }));
  const rows = themes.map(({ theme, size, topics }) => [
    treeRow("theme", [isolated(theme.name), h("small", {}, counted(topics.length, "topic"))], size),
    topics.map(leafRow),
  ]);
  const ofTheme = [countedInFile(), "share", ...checkHeader()].map((name) => `${name} of the theme`);
  const inCells = (/** @type {Size} */ { mentioned, share, checked }) => [
    mentioned,
    checked?.share ?? share,
    ...checkCells(checked),
  ];
  const lines = () => [
    ["theme", ...ofTheme, "topic", countedInFile(), "share", ...checkHeader()],
    ...themes.flatMap(({ theme, size, topics }) =>
      topics.map(({ id, name }) => [
        theme.name,
        ...inCells(size),
        name,
        ...inCells({ ...figuresOf(id), checked: checkedOf(id) }),
      ]),
    ),
  ];
  const chart = h("div", {}, basisLine(), listHead(), h("ol", { class: "tree themes" }, rows));
  return (
    rows.length > 0 && saved("Themes", `Broad groups of topics, with the ${thoseOnTopic()}.`, chart, lines)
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
    "The further right two branches join, the more alike their topics are in all texts.",
    h("div", {}, basisLine(), listHead(), h("ol", { class: "tree" }, rows)),
    undefined,
    { title: "Tree of the topics" },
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
  const hint =
    "The first to consider for a merge. A similarity of 1 would mean the same topic. It is that of all texts.";
  return section("Closest pairs", hint, h("ol", { class: "pairs" }, rows));
}

/** @returns {View} */
export function treeView() {
  const lists = h("div", {}, screenHead("How the topics relate", null), themeList(), dendrogram());
  return { content: h("div", { class: "with-aside" }, lists, h("aside", {}, closestPairs())) };
}
