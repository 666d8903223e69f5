// The first screen: the findings, and every topic, largest first.

/** @import { Focus, Topic, View } from "../types.js" */
import { TONES, hasSeveralTopics, hasTone, noTopicName, noun, report, themeOf } from "./data.js";
import { h } from "./dom.js";
import { checkedOf, figures, figuresOf, rankedWithNone, shareOf } from "./figures.js";
import { allFindings } from "./findings.js";
import { largest, number } from "./format.js";
import { host } from "./host.js";
import { focusMap } from "./map.js";
import { leadingQuotes } from "./quotes.js";
import { address, filters, isFiltered } from "./route.js";
import { saving, unsaved } from "./save.js";
import { countedInFile, thoseOnTopic } from "./scope.js";
import {
  basisLine,
  listHead,
  topicBar,
  checkCells,
  checkHeader,
  intervalNote,
  shareInWords,
  weakBadge,
} from "./shares.js";
import { direction, isolated, noTopicLink, topicName } from "./widgets.js";

const FURTHER_WORDS = 6;
const FIRST_FINDINGS = 4;
/** A list of so few topics has room for more of each quote. */
const FEW_TOPICS = 6;
/** Below this stability, much of a topic changes from sample to sample. */
export const UNSTABLE = 0.5;

/** The dots of the texts that the filters leave. @returns {Promise<Focus>} */
export async function filterFocus() {
  const rows = isFiltered() && new Set((await host.find(filters())).lit);
  return rows ? { lit: ({ row }) => rows.has(row ?? -1) } : {};
}

/** @param {number | null} id @param {Focus} among @returns {Focus} */
export const topicFocus = (id, { lit }) => ({
  lit: (dot) => dot.topic === id && (lit?.(dot) ?? true),
  topics: [id],
});

/** Top words that are not in the name already. @param {Topic} topic */
function furtherWords(topic) {
  const named = topic.name.toLowerCase().split(/,? /);
  const words = (topic.words.length ? topic.words : topic.keywords).map(({ word }) => word);
  return words.filter((word) => !named.includes(word)).slice(0, FURTHER_WORDS);
}

/** @param {Topic | undefined} topic `undefined` stands for the texts that have none. @param {number} most @param {Focus} focus @param {string} [quote] */
function topicRow(topic, most, focus, quote) {
  const id = topic?.id ?? null;
  const { mentioned } = figuresOf(id);
  const share = shareOf(id);
  const light = () => focusMap(topicFocus(id, focus));
  const unlight = () => {
    if (row.isConnected) focusMap(focus);
  };
  const row = h(
    "a",
    {
      href: address(topic ? { topic: topic.id } : (noTopicLink() ?? {})),
      mouseenter: light,
      focus: light,
      mouseleave: unlight,
      blur: unlight,
      class: (topic?.general || topic?.story) && "general",
    },
    h(
      "span",
      { class: "about" },
      h(
        "span",
        { class: "headline" },
        topicName(topic),
        weakBadge(checkedOf(id)),
        !report.clauses && (topic?.stability ?? 1) < UNSTABLE && h("span", { class: "badge" }, "Unstable"),
        topic && h("span", { class: "further" }, isolated(furtherWords(topic).join(", "))),
      ),
      quote && h("span", { class: "excerpt", dir: direction(quote) }, `“${quote}”`),
      !topic &&
        h(
          "span",
          { class: "excerpt" },
          `${noun().heading} with none of the ${report.coding.closed ? "codes" : "topics"}.`,
        ),
    ),
    h(
      "span",
      { class: "size" },
      h("span", {}, number(mentioned)),
      h("strong", {}, shareInWords(share)),
      h("span", { class: "track" }, topicBar(id, share / most)),
      intervalNote(checkedOf(id)),
    ),
  );
  return h("li", {}, row);
}

function topicLines() {
  const hasTones = hasTone() && filters().tone === undefined;
  const line = (/** @type {Topic | undefined} */ topic) => {
    const id = topic?.id ?? null;
    const { mentioned, tone, rating, outcome } = figuresOf(id);
    return [
      topic?.id,
      topic?.name ?? noTopicName(),
      topic && themeOf(topic)?.name,
      mentioned,
      shareOf(id),
      ...checkCells(checkedOf(id)),
      ...(hasTones ? (tone ?? TONES.map(() => null)) : []),
      ...(report.rating ? [rating.mean] : []),
      ...(report.outcome ? [outcome.mean] : []),
    ];
  };
  const header = [
    "topic",
    "name",
    "theme",
    countedInFile(),
    report.weights ? "weighted share" : "share",
    ...checkHeader(),
    ...(hasTones ? ["praise", "complaints", "neutral"] : []),
    ...(report.rating ? ["mean rating"] : []),
    ...(report.outcome ? [report.outcome.name] : []),
  ];
  return [header, ...rankedWithNone().map(line)];
}

/** @returns {Promise<View>} */
export async function overview() {
  const focus = await filterFocus();
  const quotes = await leadingQuotes();
  const most = largest([...figures.topics.keys()].map(shareOf));
  const rows = rankedWithNone().map((topic) =>
    topicRow(topic, most, focus, quotes.get(topic?.id ?? null)?.text),
  );
  const chart = h(
    "div",
    {},
    basisLine(),
    listHead("Topic"),
    h("ol", { class: report.topics.length > FEW_TOPICS ? "topics" : "topics few" }, rows),
  );
  const hint = [
    `The ${thoseOnTopic()}, and their share of all ${number(figures.respondents)}.`,
    hasSeveralTopics() &&
      ` A ${noun().one} can mention several topics, so the shares can add up to over 100%.`,
    isFiltered() && unsaved(" The words beside a name are of all texts."),
  ];
  const content = [
    allFindings(FIRST_FINDINGS),
    h("div", { class: "section-head" }, h("h2", {}, "Topics"), saving("Topics", chart, topicLines, { hint })),
    host.frameTools(),
    h("p", { class: "hint" }, hint),
    chart,
  ];
  return { content, focus };
}
