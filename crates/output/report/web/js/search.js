// The texts, searched and filtered.

/** @import { Child, Found, Query, Route, Text, View } from "../types.js" */
import { KINDS, NO_TOPIC_ID, bySize, isStacked, noTopicName, report, topicOf } from "./data.js";
import { h } from "./dom.js";
import { figures } from "./figures.js";
import { counted, dateOfDay, dayOfDate, number, period } from "./format.js";
import { host, isSample } from "./host.js";
import { cellsIn } from "./local.js";
import { clausesOn, closeness, textEntry } from "./clause.js";
import { adjust, filters } from "./route.js";
import { saving } from "./save.js";
import { toneWords } from "./scope.js";
import { clausesThatSay, statementOf } from "./statements.js";
import { fold, matches, termsOf } from "./terms.js";
import { choice, firstPage, link, menu, missing, isolated, paged, screenHead, topicLink } from "./widgets.js";

const MOST_NAMED = 5;
const SAVED_PAGE = 3000;
/** So many of the kinds are offered even when no text is of that kind. */
const ALWAYS_OFFERED = 2;

/** @param {Route} route @param {Found} matching */
function topicMenu(route, { topics }) {
  const ids = bySize.map((topic) => topic.id);
  ids.sort((a, b) => (topics[b] ?? 0) - (topics[a] ?? 0));
  if (topics[NO_TOPIC_ID] || report.coding.closed || route.topic === "none") ids.push(NO_TOPIC_ID);
  /** @type {[string, string][]} */
  const options = ids.map((id) => [
    id === NO_TOPIC_ID ? "none" : String(id),
    `\u2068${topicOf(id)?.name ?? noTopicName()}\u2069 (${number(topics[id] ?? 0)})`,
  ]);
  const pick = (/** @type {string} */ topic) =>
    adjust({ ...route, topic, versus: undefined, also: undefined, statement: undefined });
  return menu(
    { id: "topic-menu", "aria-label": "Topic" },
    [["", "All topics"], ...options],
    route.topic ?? "",
    pick,
  );
}

/** The topics whose names match the search. @param {string[]} terms */
function topicsNamed(terms) {
  const named = bySize.filter(({ name }) => terms.length && terms.every((term) => fold(name).includes(term)));
  const links = named.slice(0, MOST_NAMED).map(topicLink);
  return links.length > 0 && h("p", { class: "meta named" }, "Topics with this in their name:", links);
}

/** A line for each text, and one more for its copies in other bins. @param {Query} query @param {number} count */
async function textLines(query, count) {
  /** @type {(string | number)[][]} */
  const lines = [["row", "text", "copies", "topics", ...report.breakdowns.map(({ column }) => column)]];
  for (let offset = 0; offset < count; offset += SAVED_PAGE) {
    const { texts } = await host.find({ ...query, offset, limit: SAVED_PAGE });
    for (const text of texts) {
      const words = text.cut ? `${text.text}…` : text.text;
      const topics = text.topics.map(([id]) => topicOf(id)?.name).join("; ");
      for (const [copies, row, bins, day] of cellsIn(text, query)) {
        const values = report.breakdowns.map(({ role, names }, column) =>
          role === "date" && day !== null ? dateOfDay(day) : names[bins[column]],
        );
        lines.push([row, words, copies, topics, ...values]);
      }
    }
  }
  return lines;
}

/** The first and last of the days in an address, as in `2024-03-01..2024-03-04`. @param {Route} route @returns {Query["days"]} */
function daysOf(route) {
  const [first, last = first] = route.days?.split("..").map(dayOfDate) ?? [];
  return Number.isFinite(first + last) ? [first, last] : undefined;
}

/** @param {number[]} days */
const daysInWords = (days) => [...new Set(days)].map((day) => period(dateOfDay(day))).join(" to ");

/** The search that an address asks for. @param {Route} route */
function searchOf(route) {
  const topicIn = (/** @type {string | undefined} */ id) => (id ? topicOf(Number(id)) : undefined);
  const topic = topicIn(route.topic);
  const rival = topicIn(route.versus);
  const other = topicIn(route.also);
  const statement = route.statement ? statementOf(Number(route.statement)) : undefined;
  const kind = KINDS.find(({ key }) => key === route.only);
  const words = route.q?.trim() ?? "";
  const terms = termsOf(words);
  const meaning = host.isWhole && route.by === "meaning" && words ? words : undefined;
  /** @type {Query} */
  const query = {
    ...filters(),
    terms: meaning ? [] : terms,
    meaning,
    good: Number(route.good) >= 1 ? Math.floor(Number(route.good)) : undefined,
    topic: route.topic === "none" ? NO_TOPIC_ID : topic?.id,
    statement: statement?.id,
    versus: rival?.id,
    also: other?.id,
    only: kind?.key,
    days: daysOf(route),
  };
  return { topic, statement, rival, other, kind, words, terms, query };
}

/** @typedef {ReturnType<typeof searchOf>} Search */

/** @param {Search} search @param {Found} matching */
function searchAdvice({ kind, words, query }, matching) {
  if (kind) return kind.meaning;
  if (matching.good.length < matching.distinct && query.meaning)
    return `The best come first, and the good matches end after ${number(matching.good.length)}.`;
  if (matching.rows && query.topic === NO_TOPIC_ID)
    return "These have none of the topics. Open one to see what came nearest.";
  if (matching.rows) return `Open a text to see why it has its ${report.clauses ? "topics" : "topic"}.`;
  const couldTryMeaning = host.isWhole && words && !query.meaning;
  return `Try fewer words or filters${couldTryMeaning ? ", or “This meaning”" : ""}.`;
}

/** What a list asks for besides the filters. @param {Search} search */
function searchConditions({ topic, statement, rival, other, kind, words, query }) {
  const conditions = {
    topic: query.topic === NO_TOPIC_ID ? noTopicName() : topic?.name,
    says: statement?.text,
    "runner-up": rival?.name,
    "also mentions": other?.name,
    only: kind?.many,
    search: words,
    days: query.days && daysInWords(query.days),
  };
  return Object.entries(conditions).flatMap(([name, value]) => (value ? [`${name}: ${value}`] : []));
}

/** The other screens count respondents, so a list that one of their figures opens names that figure too. @param {Search} search */
function writersOf(search) {
  const { topic } = search.query;
  const isOfFigure = searchConditions(search).length === Number(topic !== undefined);
  const ofTopic = figures.topics.get(topic === NO_TOPIC_ID ? null : (topic ?? NaN))?.mentioned;
  return isStacked() && isOfFigure && ` from ${counted(ofTopic ?? figures.listed, "respondent")}`;
}

/** @param {Search} search @param {Found} matching */
function searchHead(search, matching) {
  const { statement, words, terms, query } = search;
  const unquoted = words.replace(/^["“„]([^"“”]+)["“”]$/, "$1");
  const title = [
    matching.rows ? counted(matching.rows, "text") : "No texts",
    query.topic === NO_TOPIC_ID && ` under “${noTopicName()}”`,
    toneWords() && ` ${toneWords()?.withAny}`,
    isSample() ? " in the sample" : matching.rows > 0 && writersOf(search),
    statement && [" like “", isolated(statement.text), "”"],
    terms.length > 0 && [query.meaning ? " about “" : " with “", isolated(unquoted), "”"],
  ];
  const distinct = matching.distinct < matching.rows && `${number(matching.distinct)} distinct. `;
  return screenHead(
    h("span", { role: "status" }, title),
    [distinct, searchAdvice(search, matching)],
    matching.rows > 0 &&
      saving("Texts", undefined, () => textLines(query, matching.distinct), {
        conditions: searchConditions(search),
      }),
  );
}

/** @param {Route} route @param {Search} search @param {Found} matching */
function searchControls(route, { statement, rival, other, kind, words, query }, matching) {
  const tally = (/** @type {string} */ key) =>
    h("span", { class: "tally" }, number(matching.kinds[key] ?? 0));
  /** @type {[string, Child][]} */
  const kinds = [["", ["All", tally("")]]];
  for (const [index, { key, many }] of KINDS.entries()) {
    // A closed frame has no outliers.
    const isUsual = index < ALWAYS_OFFERED && !(key === "outliers" && report.coding.closed);
    if (isUsual || key === kind?.key || matching.kinds[key]) kinds.push([key, [many, tally(key)]]);
  }
  /** @type {[string, Child][]} */
  const ways = [
    ["", "These words"],
    ["meaning", "This meaning"],
  ];
  return h(
    "div",
    { class: "filters" },
    choice("only", kinds, kind?.key ?? ""),
    topicMenu(route, matching),
    host.isWhole && words && choice("by", ways, query.meaning ? "meaning" : ""),
    query.days && link({ ...route, days: undefined }, "chip", daysInWords(query.days)),
    statement && link({ ...route, statement: undefined }, "chip", "One statement"),
    rival && link({ ...route, versus: undefined }, "chip", "Runner-up: ", isolated(rival.name)),
    other && link({ ...route, also: undefined }, "chip", "Also mentions: ", isolated(other.name)),
  );
}

/** @param {Search} search @param {Found} matching */
function searchList({ topic, statement, rival, kind, terms, query }, matching) {
  const next = async (/** @type {number} */ offset, /** @type {number} */ limit) =>
    (await host.find({ ...query, offset, limit })).texts;
  const namesRunnerUp = Boolean(rival) || kind?.key === "close";
  const good = matching.good.length;
  let listed = 0;
  return paged(matching.texts, matching.distinct, next, (text) => {
    const isFirstWeaker = good > 0 && listed++ === good;
    const clauses = statement ? clausesThatSay(text, statement.id) : clausesOn(text, topic?.id, query.tone);
    const marks = query.terms?.length ? matches(text.text, terms) : clauses;
    const entry = textEntry(text, {
      marks,
      topic: topic?.id,
      named: true,
      remark: namesRunnerUp && closeness(text),
    });
    const line = h("p", { class: "weaker" }, "The good matches end here. These are weaker.");
    return isFirstWeaker ? [line, h("div", { class: "entry-place" }, entry)] : entry;
  });
}

/** @param {Route} route @returns {Promise<View>} */
export async function searchView(route) {
  const unknown = [route.topic, route.versus, route.also].find(
    (id) => id && id !== "none" && !topicOf(Number(id)),
  );
  if (unknown)
    return missing(["There is no topic ", isolated(unknown)], "It may have been merged or dropped.");
  const search = searchOf(route);
  if (route.statement && !search.statement)
    return missing("There is no such statement", "An edit may have changed its topic's statements.");
  const matching = await host.find({ ...search.query, limit: firstPage() });

  const { topic } = search;
  const rows = new Set(matching.lit);
  const topics = topic ? [topic.id] : Object.keys(matching.topics).map(Number);
  return {
    content: [
      searchHead(search, matching),
      topicsNamed(search.terms),
      searchControls(route, search, matching),
      search.statement ? host.statementTools(search.statement) : host.listTools(route, matching),
      searchList(search, matching),
    ],
    focus: { lit: (dot) => rows.has(dot.row ?? -1) && (!topic || dot.topic === topic.id), topics },
  };
}
