// The texts, searched and filtered.

/** @import { Child, Route, Text, View } from "../types.js" */
import { KINDS, binName, bySize, isSample, marginOf, noiseSize, report, topicOf } from "./data.js";
import { h } from "./dom.js";
import { counted, number, total } from "./format.js";
import { passage } from "./passage.js";
import { adjust } from "./route.js";
import { NO_TOPIC, choice, link, own, paged, screenHead, topicLink, topicName } from "./widgets.js";

const MOST_NAMED = 5;

/** Without case, accents and curly apostrophes. @param {string} text */
function fold(text) {
  const plain = text.normalize("NFKD").replace(/[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u00ad]/g, "");
  return plain.toLowerCase().replaceAll("ς", "σ").replaceAll("’", "'");
}

/** The folded texts, made at the first search. @type {string[] | undefined} */
let folded;

/** The words of a query; quotes keep several together. @param {string} query */
function termsOf(query) {
  const terms = [...fold(query).matchAll(/"([^"]+)"|\S+/g)].map(([word, quoted]) => quoted ?? word);
  return terms.sort((a, b) => b.length - a.length);
}

/** Where the terms are in a text, in Unicode scalar values. @param {Text} text @param {string[]} terms */
function matches(text, terms) {
  if (!terms.length) return [];
  const pieces = [...text.text].map(fold);
  const [joined, charAt] = [pieces.join(""), pieces.flatMap((piece, at) => Array(piece.length).fill(at))];
  const spans = [];
  for (let at = 0; at < joined.length; at++) {
    const term = terms.find((term) => joined.startsWith(term, at));
    if (term && charAt[at] >= (spans.at(-1)?.end ?? 0)) {
      spans.push({ start: charAt[at], end: charAt[at + term.length - 1] + 1 });
    }
  }
  return spans;
}

/** @param {Route} route @param {Map<number | null, number>} rows The rows of each topic that the other filters leave. */
function topicMenu(route, rows) {
  const option = (/** @type {string} */ value, /** @type {string} */ name) =>
    h("option", { value, selected: value === (route.topic ?? "") }, name);
  const named = (/** @type {number | null} */ id) =>
    option(
      String(id ?? "none"),
      `\u2068${topicOf(id)?.name ?? NO_TOPIC}\u2069 (${number(rows.get(id) ?? 0)})`,
    );
  const ids = [...bySize.map((topic) => topic.id), ...(noiseSize > 0 ? [null] : [])];
  ids.sort((a, b) => (rows.get(b) ?? 0) - (rows.get(a) ?? 0));
  const change = () => adjust({ ...route, topic: menu.value, versus: undefined });
  const menu = h(
    "select",
    { id: "topic-menu", "aria-label": "Topic", change },
    option("", "All topics"),
    ids.map(named),
  );
  return menu;
}

/** The topics whose names match the search. @param {string[]} terms */
function topicsNamed(terms) {
  const named = bySize.filter(({ name }) => terms.length && terms.every((term) => fold(name).includes(term)));
  const links = named.slice(0, MOST_NAMED).map(topicLink);
  return links.length > 0 && h("p", { class: "meta named" }, "Topics with this in their name:", links);
}

/** @param {Route} route @returns {View} */
export function searchView(route) {
  const terms = termsOf(route.q ?? "");
  if (terms.length) folded ??= report.texts.map((text) => fold(text.text));
  const [column, bin] = [Number(route.column), Number(route.bin)];
  const breakdown =
    report.breakdowns[column]?.names[bin] === undefined ? undefined : report.breakdowns[column];
  const rowsOf = (/** @type {Text} */ text) =>
    breakdown ? (text.bins?.find((entry) => entry[0] === column && entry[1] === bin)?.[2] ?? 0) : text.copies;
  const count = (/** @type {Text[]} */ texts) => total(texts.map(rowsOf));
  const [kind, rival] = [KINDS.find(({ key }) => key === route.only), topicOf(Number(route.versus))];
  const isKind = (/** @type {Text} */ text) => !kind || kind.test(text);
  const inTopic = (/** @type {Text} */ text) =>
    (!route.topic || String(text.topic ?? "none") === route.topic) && (!rival || text.rival === rival.id);

  const matching = report.texts.filter(
    (text, at) => rowsOf(text) && terms.every((term) => folded?.[at].includes(term)),
  );
  const ofTopic = matching.filter(inTopic);
  const found = ofTopic.filter(isKind);
  const closestFirst = rival || kind?.key === "close";
  found.sort((a, b) => (closestFirst ? marginOf(a) - marginOf(b) : rowsOf(b) - rowsOf(a)));
  const byTopic = new Map();
  for (const text of matching.filter(isKind))
    byTopic.set(text.topic, (byTopic.get(text.topic) ?? 0) + rowsOf(text));

  const kinds = KINDS.filter(({ test }, at) => at < 2 || report.texts.some(test));
  const tally = (/** @type {Text[]} */ texts) => h("span", { class: "tally" }, number(count(texts)));
  /** @type {[string, Child][]} */
  const options = kinds.map(({ key, many, test }) => [key, [many, tally(ofTopic.filter(test))]]);
  const title = [
    count(found) ? counted(count(found), "text") : "No texts",
    isSample && " in the sample",
    terms.length > 0 && [" with “", own(route.q?.trim().replace(/^"([^"]+)"$/, "$1") ?? ""), "”"],
  ];
  const hint = [
    found.length < count(found) && `${number(found.length)} distinct. `,
    kind?.meaning ??
      (found.length ? "Open a text to see why it is in its topic." : "Try fewer words or filters."),
  ];
  const lifted = (/** @type {Route} */ changes) => ({ ...route, ...changes });
  const filters = h(
    "div",
    { class: "filters" },
    choice("only", [["", ["All", tally(ofTopic)]], ...options], kind?.key ?? ""),
    topicMenu(route, byTopic),
    breakdown &&
      link(
        lifted({ column: undefined, bin: undefined }),
        "chip",
        own(breakdown.column),
        ": ",
        own(binName(breakdown, bin)),
      ),
    rival && link(lifted({ versus: undefined }), "chip", "Runner-up: ", own(rival.name)),
  );
  const list = paged(found, (text) => {
    const remark = closestFirst && ["Runner-up: ", topicName(topicOf(text.rival))];
    return passage(text, { marks: matches(text, terms), named: true, remark });
  });
  const lit = new Set(found);
  const topics = [...new Set(found.map((text) => text.topic))];
  const head = screenHead(h("span", { role: "status" }, title), hint);
  return {
    content: [head, topicsNamed(terms), filters, list],
    focus: { lit: (text) => lit.has(text), topics },
  };
}
