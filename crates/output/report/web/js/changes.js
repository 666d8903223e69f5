// The last wave: its new subjects, and each topic before it and in it.

/** @import { Among, Breakdown, Changes, Figures, Shift, Topic, View } from "../types.js" */
/** @typedef {{ before: number, after: number, significant: boolean }} Movement A share before the wave, and in it. */
/** @typedef {{ topic: Topic | undefined, share: Movement, complaints: Movement | null }} TopicChange */
import { COMPLAINT, noTopicName, noun, report } from "./data.js";
import { h } from "./dom.js";
import { count, fraction, seriesOf } from "./figures.js";
import { counted, largest, number, signed, total } from "./format.js";
import { host } from "./host.js";
import { colour } from "./layout.js";
import { filters, isFiltered, within } from "./route.js";
import { saved } from "./save.js";
import { thoseOnTopic } from "./scope.js";
import { readingLine, shareInWords } from "./shares.js";
import { statementLink, statementOf, statementWords } from "./statements.js";
import { marksInWords, tested } from "./slice.js";
import { bar, lineLink, link, isolated, plainTable, quoted, screenHead, section } from "./widgets.js";

/** A topic's share of some respondents, and the share of its mentions that complain. @param {Figures} figures @param {number} id */
function sharesIn({ topics }, id) {
  const topic = topics.get(id);
  return { share: topic?.share ?? 0, complaints: topic?.toneShares?.[COMPLAINT] ?? 0 };
}

/**
 * The changes in the rows that the filters leave. In one tone, the share of complaints would be all or nothing.
 * @param {Changes} changes @param {number} column @param {number} last @returns {Changes}
 */
function filteredChanges(changes, column, last) {
  const { bins, tone } = filters();
  const before = count([...bins, [column, 0, last - 1]], tone);
  const after = count([...bins, [column, last, last]], tone);
  /** @type {Changes["topics"]} */
  const topics = report.topics.map((topic, position) => {
    const earlier = sharesIn(before, topic.id);
    const later = sharesIn(after, topic.id);
    if (tone !== undefined) return [[earlier.share, later.share, false], null];
    const [share, complaints] = tested?.shifts?.[position] ?? [];
    return [
      [earlier.share, later.share, share?.[2] ?? false],
      topic.tone && [earlier.complaints, later.complaints, complaints?.[2] ?? false],
    ];
  });
  return { ...changes, respondents: [before.respondents, after.respondents], topics };
}

/** @param {Changes} changes */
function newSubjects({ subjects }) {
  const cards = subjects.map(({ name, rows, quotes }, subject) =>
    h(
      "li",
      {},
      h("span", { class: "kind" }, counted(rows, "text")),
      h("h4", {}, isolated(name)),
      quotes.map((quote) => quoted(quote)),
      host.subjectTools(subject),
    ),
  );
  const hint = cards.length
    ? "Groups of texts that were unlike those before them, in this wave or an earlier one."
    : "None is waiting for a topic.";
  return section(
    "New subjects",
    [hint, isFiltered() && " The filters do not apply to them."],
    cards.length > 0 && h("ol", { class: "findings" }, cards),
  );
}

/** @param {Changes} changes */
function movedStatements({ statements = [] }) {
  const rows = statements.map(([id, [before, after]]) => {
    const statement = statementOf(id);
    const shares = h("span", {}, `${shareInWords(before)} to ${shareInWords(after)}`);
    return statement && h("li", {}, link(statementLink(statement), "", statementWords(statement)), shares);
  });
  const hint = [
    `Their share of the ${noun().many}, before the wave and in it. Each moved by more than chance would explain.`,
    isFiltered() && " The filters do not apply to them.",
  ];
  return rows.length > 0 && section("Statements that rose or fell", hint, h("ol", { class: "pairs" }, rows));
}

/** @param {Shift} shift @returns {Movement} */
const movementOf = ([before, after, significant]) => ({ before, after, significant });

/** The significant changes first, and then by size. @param {Changes} changes @returns {TopicChange[]} */
function topicChanges(changes) {
  const lines = report.topics.map((topic, position) => {
    const [shareShift, complaintsShift] = changes.topics[position];
    const share = movementOf(shareShift);
    // A share of complaints needs mentions on both sides.
    const complaints = complaintsShift && share.before && share.after ? movementOf(complaintsShift) : null;
    return { topic, share, complaints };
  });
  const rank = (/** @type {TopicChange} */ { share, complaints }) => {
    const isSignificant = share.significant || Boolean(complaints?.significant);
    return Number(isSignificant) + Math.abs(share.after - share.before);
  };
  return lines.sort((a, b) => rank(b) - rank(a));
}

/** The line of those with no topic, if they are listed. It is not tested. @param {Breakdown} waves @returns {TopicChange[]} */
function noTopicChange(waves) {
  const { bases, series } = seriesOf(waves);
  const shares = series.find(({ topic }) => !topic)?.shares;
  if (!shares) return [];
  const earlier = bases.slice(0, -1).map(({ weight }) => weight);
  const before = fraction(total(earlier.map((weight, wave) => weight * shares[wave])), total(earlier));
  const after = shares[earlier.length];
  return [{ topic: undefined, share: { before, after, significant: false }, complaints: null }];
}

/** The cells for before, now, and the change in points. @param {Movement | null} movement */
function movementCells(movement) {
  if (!movement) return [h("td"), h("td"), h("td")];
  const { before, after, significant } = movement;
  let change = signed(Math.round(1000 * (after - before)) / 10, 1);
  if (significant) change += after > before ? " ▲" : " ▼";
  return [
    h("td", {}, shareInWords(before)),
    h("td", {}, shareInWords(after)),
    h("td", { class: significant && "apart" }, change),
  ];
}

/** @param {TopicChange[]} lines @param {Among} wave The bin of the last wave's rows. */
function changeTable(lines, wave) {
  const most = largest(lines.flatMap(({ share }) => [share.before, share.after]));
  const hasComplaints = lines.some(({ complaints }) => complaints);
  const rows = lines.map(({ topic, share, complaints }) => {
    const to =
      report.redacted || !share.after
        ? undefined
        : { view: "texts", topic: topic?.id ?? "none", ...within(wave) };
    const bars = link(
      to,
      "two-bars",
      bar(share.before / most, "var(--faint-dot)"),
      bar(share.after / most, colour(topic?.id)),
    );
    bars.ariaLabel = to ? `New texts on ${topic?.name ?? noTopicName()}` : null;
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, lineLink(topic)),
      h("td", {}, bars),
      movementCells(share),
      hasComplaints && movementCells(complaints),
    );
  });
  const header = ["Topic", `Share of ${noun().many}`, "Before", "Now", "Points"];
  if (hasComplaints) header.push("Complaints before", "Now", "Points");
  const props = { class: "wide-chart", tabindex: 0, role: "region", "aria-label": "Before and now" };
  return h("div", props, plainTable(header, rows));
}

/** The same figures as lines of a file. @param {TopicChange[]} lines */
function changeLines(lines) {
  const header = ["topic", "before", "after", "significant"];
  if (lines.some(({ complaints }) => complaints)) {
    header.push("complaints before", "complaints after", "complaints significant");
  }
  const inCells = (/** @type {Movement | null} */ movement) =>
    movement ? [movement.before, movement.after, String(movement.significant)] : [];
  const body = lines.map(({ topic, share, complaints }) => [
    topic?.name ?? noTopicName(),
    ...inCells(share),
    ...inCells(complaints),
  ]);
  return [header, ...body];
}

/** @param {Changes} ofAllRows @returns {View} */
export function changesView(ofAllRows) {
  const column = report.breakdowns.findIndex(({ role }) => role === "wave");
  const last = report.breakdowns[column].names.length - 1;
  const changes = isFiltered() ? filteredChanges(ofAllRows, column, last) : ofAllRows;
  const lines = [...topicChanges(changes), ...noTopicChange(report.breakdowns[column])];
  const [before, now] = changes.respondents;
  const isTested = tested && filters().tone === undefined;
  const hint = [
    `The share of the ${thoseOnTopic()}: the upper bar before the wave, and the lower in it. `,
    isTested ? marksInWords(report.breakdowns[column]) : "Under these filters, the changes are not tested.",
  ];
  const content = [
    screenHead(
      ["What changed with ", isolated(changes.source)],
      `Its ${counted(now, noun().one)} against the ${number(before)} before.`,
    ),
    readingLine(),
    newSubjects(changes),
    movedStatements(changes),
    saved("Before and now", hint, changeTable(lines, [column, last, last]), () => changeLines(lines), {
      title: `Before and with ${changes.source}`,
    }),
  ];
  return { content };
}
