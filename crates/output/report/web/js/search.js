// The texts, searched and filtered.

/** @import { Child, Found, Query, Route, Text, View } from "../types.js" */
import { KINDS, bySize, leadOf, report, topicOf } from "./data.js";
import { h } from "./dom.js";
import { counted, number } from "./format.js";
import { host, isSample } from "./host.js";
import { rowsIn } from "./local.js";
import { clausesOn, passage } from "./passage.js";
import { adjust, filters } from "./route.js";
import { saving } from "./save.js";
import { fold, matches, termsOf } from "./terms.js";
import {
  NO_TOPIC,
  choice,
  firstPage,
  link,
  menu,
  missing,
  own,
  paged,
  screenHead,
  topicLink,
  topicName,
} from "./widgets.js";

const MOST_NAMED = 5;
const SAVED_PAGE = 3000;

/** @param {Route} route @param {Found} found */
function topicMenu(route, { topics }) {
  const ids = [...bySize.map((topic) => topic.id), ...(topics[-1] || route.topic === "none" ? [-1] : [])];
  ids.sort((a, b) => (topics[b] ?? 0) - (topics[a] ?? 0));
  /** @type {[string, string][]} */
  const options = ids.map((id) => [
    id < 0 ? "none" : String(id),
    `\u2068${topicOf(id)?.name ?? NO_TOPIC}\u2069 (${number(topics[id] ?? 0)})`,
  ]);
  const pick = (/** @type {string} */ topic) =>
    adjust({ ...route, topic, versus: undefined, also: undefined });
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

/** @param {Query} query @param {number} count */
async function textLines(query, count) {
  /** @type {(string | number)[][]} */
  const lines = [["row", "text", "copies", "topics"]];
  for (let offset = 0; offset < count; offset += SAVED_PAGE) {
    const { texts } = await host.find({ ...query, offset, limit: SAVED_PAGE });
    const names = (/** @type {Text} */ text) => text.topics.map(([id]) => topicOf(id)?.name).join("; ");
    lines.push(
      ...texts.map((text) => [
        text.row,
        text.text + (text.cut ? "…" : ""),
        rowsIn(text, query.bins ?? []),
        names(text),
      ]),
    );
  }
  return lines;
}

/** @param {Route} route @returns {Promise<View>} */
export async function searchView(route) {
  const unknown = [route.topic, route.versus, route.also].find(
    (id) => id && id !== "none" && !topicOf(Number(id)),
  );
  if (unknown) return missing(["There is no topic ", own(unknown)], "It may have been merged or dropped.");
  const [topic, rival, other] = [route.topic, route.versus, route.also].map((id) =>
    topicOf(id ? Number(id) : undefined),
  );
  const [words, kind] = [route.q?.trim() ?? "", KINDS.find(({ key }) => key === route.only)];
  const [terms, meaning] = [
    termsOf(words),
    host.isWhole && route.by === "meaning" && words ? words : undefined,
  ];
  /** @type {Query} */
  const query = {
    ...filters(),
    terms: meaning ? [] : terms,
    meaning,
    topic: route.topic === "none" ? -1 : topic?.id,
    versus: rival?.id,
    also: other?.id,
    only: kind?.key,
  };
  const found = await host.find({ ...query, limit: firstPage() });

  const tally = (/** @type {string} */ key) => h("span", { class: "tally" }, number(found.kinds[key] ?? 0));
  /** @type {[string, Child][]} */
  const options = KINDS.filter((own, at) => at < 2 || own === kind || found.kinds[own.key]).map(
    ({ key, many }) => [key, [many, tally(key)]],
  );
  const title = [
    found.rows ? counted(found.rows, "text") : "No texts",
    isSample() && " in the sample",
    terms.length > 0 && [
      meaning ? " about “" : " with “",
      own(words.replace(/^["“„]([^"“”]+)["“”]$/, "$1")),
      "”",
    ],
  ];
  const hint = [
    found.distinct < found.rows && `${number(found.distinct)} distinct. `,
    kind?.meaning ??
      (found.rows
        ? `Open a text to see why it has its ${report.clauses ? "topics" : "topic"}.`
        : `Try fewer words or filters${host.isWhole && words && !meaning ? ", or “This meaning”" : ""}.`),
  ];
  const controls = h(
    "div",
    { class: "filters" },
    choice("only", [["", ["All", tally("")]], ...options], kind?.key ?? ""),
    topicMenu(route, found),
    host.isWhole &&
      words &&
      choice(
        "by",
        [
          ["", "These words"],
          ["meaning", "This meaning"],
        ],
        meaning ? "meaning" : "",
      ),
    rival && link({ ...route, versus: undefined }, "chip", "Runner-up: ", own(rival.name)),
    other && link({ ...route, also: undefined }, "chip", "Also mentions: ", own(other.name)),
  );
  const next = async (/** @type {number} */ offset, /** @type {number} */ limit) =>
    (await host.find({ ...query, offset, limit })).texts;
  const list = paged(found.texts, found.distinct, next, (text) => {
    const remark = (rival || kind?.key === "close") && [
      "Runner-up: ",
      topicName(topicOf(leadOf(text)?.rival)),
    ];
    return passage(text, {
      marks: query.terms?.length ? matches(text.text, terms) : clausesOn(text, topic?.id, query.tone),
      named: true,
      remark,
    });
  });
  const [rows, topics] = [new Set(found.lit), topic ? [topic.id] : Object.keys(found.topics).map(Number)];
  const head = screenHead(
    h("span", { role: "status" }, title),
    hint,
    found.rows > 0 && saving("Texts", undefined, () => textLines(query, found.distinct)),
  );
  return {
    content: [head, topicsNamed(terms), controls, host.listTools(route, found), list],
    focus: { lit: (dot) => rows.has(dot.row ?? -1) && (!topic || dot.topic === topic.id), topics },
  };
}
