// The last wave: its new subjects, and each topic before it and in it.

/** @import { Changes, Shift, View } from "../types.js" */
import { report } from "./data.js";
import { h } from "./dom.js";
import { count } from "./figures.js";
import { counted, largest, number, percent, signed } from "./format.js";
import { host } from "./host.js";
import { colour } from "./layout.js";
import { filters, isFiltered, within } from "./route.js";
import { saved } from "./save.js";
import { bar, link, own, plainTable, quoted, screenHead, section, topicLink } from "./widgets.js";

/** The same for the rows that the filters leave, without tests. @param {Changes} changes @param {number} column @param {number} last @returns {Changes} */
function filteredChanges(changes, column, last) {
  const { bins, tone } = filters();
  const [before, after] = [
    [0, last - 1],
    [last, last],
  ].map(([from, to]) => count([...bins, [column, from, to]], tone));
  const topics = report.topics.map(({ id }) => {
    const sides = [before, after].map(({ texts, topics }) => ({ texts, rows: 0, ...topics.get(id) }));
    const shift = (/** @type {(side: (typeof sides)[0]) => number} */ share) =>
      /** @type {Shift} */ ([share(sides[0]) || 0, share(sides[1]) || 0, false]);
    return /** @type {[Shift, Shift | null]} */ ([
      shift(({ rows, texts }) => rows / texts),
      sides[0].tone && shift(({ tone, rows }) => (tone?.[1] ?? 0) / rows),
    ]);
  });
  return { ...changes, texts: [before.texts, after.texts], topics };
}

/** @param {Changes} changes */
function newSubjects({ subjects }) {
  const cards = subjects.map(({ name, rows, quotes }, at) =>
    h(
      "li",
      {},
      h("span", { class: "kind" }, counted(rows, "text")),
      h("h4", {}, own(name)),
      quotes.map(quoted),
      host.subjectTools(at),
    ),
  );
  const hint = cards.length
    ? "Groups of new texts that are unlike the earlier ones."
    : "None is waiting for a topic.";
  return section("New subjects", hint, cards.length > 0 && h("ol", { class: "findings" }, cards));
}

/** @param {Changes} all @returns {View} */
export function changesView(all) {
  const column = report.breakdowns.findIndex(({ role }) => role === "wave");
  const last = report.breakdowns[column].names.length - 1;
  const changes = isFiltered() ? filteredChanges(all, column, last) : all;
  const lines = report.topics.map((topic, at) => ({
    topic,
    share: changes.topics[at][0],
    // A share of complaints needs mentions on both sides.
    complaints: changes.topics[at][0][0] && changes.topics[at][0][1] ? changes.topics[at][1] : null,
  }));
  const rank = (/** @type {(typeof lines)[0]} */ { share, complaints }) =>
    Number(share[2] || (complaints?.[2] ?? false)) + Math.abs(share[1] - share[0]);
  lines.sort((a, b) => rank(b) - rank(a));
  const [most, hasTone] = [
    largest(lines.flatMap(({ share }) => [share[0], share[1]])),
    lines.some(({ complaints }) => complaints),
  ];
  const shift = (/** @type {Shift | null} */ own) => {
    const change =
      own &&
      `${signed(Math.round(1000 * (own[1] - own[0])) / 10, 1)}${own[2] ? (own[1] > own[0] ? " ▲" : " ▼") : ""}`;
    return [own && percent(own[0], 1), own && percent(own[1], 1), change].map((cell, at) =>
      h("td", { class: at === 2 && own?.[2] && "apart" }, cell),
    );
  };
  const rows = lines.map(({ topic, share, complaints }) => {
    const to = report.redacted
      ? undefined
      : { view: "texts", topic: topic.id, ...within([column, last, last]) };
    const bars = link(
      to,
      "two-bars",
      bar(share[0] / most, "var(--faint-dot)"),
      bar(share[1] / most, colour(topic.id)),
    );
    bars.ariaLabel = to ? `New texts on ${topic.name}` : null;
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, topicLink(topic)),
      h("td", {}, bars),
      shift(share),
      hasTone && shift(complaints),
    );
  });
  const header = [
    "Topic",
    "Share of texts",
    "Before",
    "Now",
    "Points",
    ...(hasTone ? ["Complaints before", "Now", "Points"] : []),
  ];
  const table = plainTable(header, rows);
  const figures = () => [
    [
      "topic",
      "before",
      "after",
      "significant",
      ...(hasTone ? ["complaints before", "complaints after", "complaints significant"] : []),
    ],
    ...lines.map(({ topic, share, complaints }) => [
      topic.name,
      ...[...share, ...(complaints ?? [])].map((value) =>
        typeof value === "boolean" ? String(value) : value,
      ),
    ]),
  ];
  const hint = isFiltered()
    ? "Clear the filters to see which changes chance does not explain."
    : "▲ and ▼ mark what chance does not explain.";
  const content = [
    screenHead(
      ["What changed with ", own(changes.source)],
      `Its ${counted(changes.texts[1], "text")} against the ${number(changes.texts[0])} before.`,
    ),
    newSubjects(changes),
    saved(
      "Before and now",
      hint,
      h("div", { class: "wide-chart", tabindex: 0, role: "region", "aria-label": "Before and now" }, table),
      figures,
    ),
  ];
  return { content };
}
