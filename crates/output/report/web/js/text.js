// One text: its mentions, and why each has its topic and its tone, word by word.

/** @import { Child, Link, Mention, Route, Span, Text, View } from "../types.js" */
import { TONES, binName, isKind, marginOf, report, spanOf, topicOf } from "./data.js";
import { h } from "./dom.js";
import { number, signed } from "./format.js";
import { host } from "./host.js";
import { colour } from "./layout.js";
import { badges, marked } from "./passage.js";
import { adjust, here } from "./route.js";
import { SHORT_TEXT, shaded, side, sum } from "./sums.js";
import { choice, direction, own, section, toneBadge, topicLink, topicName, trail } from "./widgets.js";

const LISTED_BINS = 4;

/** @param {Text} text @param {Mention} mention @returns {Child} */
function verdict(text, mention) {
  const [topic, rival] = [topicOf(mention.topic), topicOf(mention.rival)];
  const margin = h("strong", {}, Math.abs(marginOf(mention)).toFixed(mention.parts[2]));
  const wins = ["It beats the runner-up, ", topicLink(rival), ", by a margin of ", margin, ". "];
  const loses = ["Its words would choose ", topicLink(rival), " instead, by a margin of ", margin, ". "];
  return [
    mention.moved && "The user moved it here. ",
    isKind(text, "coded") && "The user coded this text. ",
    !text.topics.length && ["It fits none of the topics. The nearest is ", topicLink(topic), ". "],
    !rival ? "There is no other topic to compare it with. " : marginOf(mention) < 0 ? loses : wins,
    isKind(text, "unreadable")
      ? "The model cannot read its language or words, so the topic is a guess."
      : isKind(text, "outliers") &&
        text.topics.length > 0 &&
        "It fits no topic well, and this one is only the nearest.",
  ];
}

/** @param {Text} text @param {Child} towards @param {Child} away */
function legend(text, towards, away) {
  const key = (/** @type {number} */ sign, /** @type {Child} */ name) =>
    h("span", {}, h("span", { class: `scored ${side(sign)}`, "--strength": 0.7 }, "speaks for"), " ", name);
  const ignored =
    text.ignored &&
    h("span", {}, h("span", { class: "scored ignored" }, "ignored"), " was kept from the model");
  return h("p", { class: "legend" }, key(1, towards), key(-1, away), ignored);
}

/** Why a mention has its topic or its tone. @param {Text} text @param {number} at @param {boolean} ofTone */
function reasons(text, at, ofTone) {
  const mention = text.mentions[at];
  const [topic, rival] = [topicOf(mention.topic), topicOf(mention.rival)];
  const span = text.mentions.length > 1 ? spanOf(mention) : { start: 0, end: [...text.text].length };
  if (ofTone && mention.tone) {
    const [kind, parts] = mention.tone;
    const [name, value] = [TONES[kind].one.toLowerCase(), signed((parts[1] ?? 0) / 10 ** parts[2], parts[2])];
    if (!parts[0].length) return h("p", { class: "verdict" }, `The user set its tone: ${name}.`);
    const words = h(
      "p",
      { class: "verdict" },
      "Its tone is ",
      h("strong", {}, value),
      ` on a scale from −1 to +1: ${name}.`,
    );
    return h(
      "div",
      { class: "of-tone" },
      shaded(text, mention, parts, span),
      legend(text, "praise", "a complaint"),
      words,
      sum(text, mention, parts, "Tone"),
    );
  }
  const scored = topic && rival && mention.spans.length > 0;
  return [
    shaded(text, mention, mention.parts, span),
    scored && legend(text, own(topic.name), own(rival.name)),
    h("p", { class: "verdict" }, verdict(text, mention)),
    scored
      ? sum(text, mention, mention.parts, "Margin")
      : rival && h("p", { class: "hint" }, "There are no word scores for this text."),
  ];
}

/** Scrolls a long text to where it was, or to the chosen clause if that would be out of sight. @param {HTMLElement} box @param {number} top */
function reveal(box, top) {
  box.scrollTop = top;
  const [frame, clause] = [box, box.querySelector("[aria-current]") ?? box].map((one) =>
    one.getBoundingClientRect(),
  );
  if (clause.top < frame.top || clause.bottom > frame.bottom)
    box.scrollTop += clause.top - frame.top - frame.height / 4;
}

/** The text with its clauses marked by topic. Each opens its reasons. @param {Text} text @param {number} chosen */
function clauses(text, chosen) {
  const [chars, own] = [[...text.text], text.mentions.map((mention, at) => ({ ...spanOf(mention), at }))];
  const hidden = (text.ignored ?? []).map(([start, end]) => ({ start, end, at: -1 }));
  const apart = hidden.filter((run) =>
    own.every((/** @type {Span} */ { start, end }) => run.end <= start || run.start >= end),
  );
  const spans = [...own.filter(({ end }) => end > 0), ...apart].sort((a, b) => a.start - b.start);
  const pieces = marked(chars, spans, (piece, { at, start }) => {
    if (at < 0) return h("span", { class: "ignored", title: "Kept from the model" }, piece);
    const { topic, tone } = text.mentions[at];
    const click = (/** @type {Event} */ event) => (
      event.preventDefault(),
      adjust({ ...here(), at: start, mention: undefined })
    );
    const sign = tone && tone[0] < 2 && h("span", { class: `sign ${TONES[tone[0]].key}` }, "+−"[tone[0]]);
    const tag = h("span", { class: "tag" }, h("bdi", {}, topicOf(topic)?.name), sign);
    return h(
      "a",
      {
        href: "#",
        id: `clause-${at}`,
        class: "clause",
        "--colour": colour(topic),
        "aria-current": at === chosen && "true",
        click,
      },
      h("span", {}, piece),
      tag,
    );
  });
  const top = document.querySelector(".clauses")?.scrollTop ?? 0;
  const box = h(
    "blockquote",
    { class: chars.length > SHORT_TEXT ? "clauses long" : "clauses", dir: direction(text.text) },
    pieces,
    text.cut && "…",
  );
  requestAnimationFrame(() => reveal(box, top));
  return box;
}

/** @param {Text} text */
function subjects(text) {
  const chars = [...text.text];
  const runs = (text.sentences ?? []).map(([start, end, topic]) => {
    const words = chars.slice(start, end).join("") + (end > chars.length ? "…" : "");
    return h(
      "li",
      { "--colour": colour(topic) },
      topicLink(topicOf(topic)),
      h("p", { dir: direction(words) }, words),
    );
  });
  const hint = `Where each sentence${text.cut ? " of the part shown" : ""} would go if it stood alone.`;
  return runs.length > 0 && section("It covers several subjects", hint, h("ol", { class: "subjects" }, runs));
}

/** The dates, groups and ratings of the text's rows. @param {Text} text */
export function cells(text) {
  return report.breakdowns.map((breakdown, at) => {
    const names = [...new Set((text.bins ?? []).map((bins) => binName(breakdown, bins[at + 1])))];
    const listed = names.slice(0, LISTED_BINS).join(", ") + (names.length > LISTED_BINS ? ", …" : "");
    const week = breakdown.role === "date" && breakdown.unit === "week" ? "week of " : "";
    return [" · ", own(breakdown.column), `: ${week}`, own(listed)];
  });
}

/** A text's mentions, and the reasons for the one that the address picks. @param {Text} text @param {Route} route @param {boolean} isRow */
export function explanation(text, route, isRow) {
  const [place, ofTone] = [Number(route.at), route.why === "tone"];
  const found = route.mention
    ? Number(route.mention)
    : text.mentions.findIndex((mention) => spanOf(mention).end > place);
  const at =
    route.at === undefined && !route.mention
      ? (text.lead ?? 0)
      : Math.max(0, Math.min(found, text.mentions.length - 1));
  const [mention, several] = [text.mentions[at], text.mentions.length > 1];
  if (!mention)
    return [
      h("blockquote", { class: "shaded", dir: direction(text.text) }, text.text),
      h("p", { class: "verdict" }, "It lies in no dense group, and the run found no topics."),
    ];
  const why =
    mention.tone &&
    choice(
      "why",
      [
        ["", "Why this topic"],
        ["tone", "Why this tone"],
      ],
      ofTone ? "tone" : "",
    );
  const title = several
    ? [`Mention ${at + 1} of ${text.mentions.length}: `, topicLink(topicOf(mention.topic))]
    : !isRow && topicLink(topicOf(mention.topic));
  return [
    several && clauses(text, at),
    text.cut &&
      h("p", { class: "hint" }, `Only its start is shown; documents.jsonl has all of row ${text.row}.`),
    (title || why) &&
      h(
        "div",
        { class: "mention-head" },
        h(title ? "h3" : "div", {}, title, " ", toneBadge(mention.tone?.[0])),
        why,
      ),
    isRow && host.isWhole && host.mentionTools(text, at),
    reasons(text, at, ofTone),
    subjects(text),
    isRow && !host.isWhole && host.mentionTools(text, at),
  ];
}

/** @param {Text} text @param {Route} route @returns {View} */
export function textView(text, route) {
  const [main, row] = [topicOf(text.topics[0]?.[0]), Number(route.row)];
  const copies = text.copies > 1 && ` · ${row === text.row ? "" : "one of "}${number(text.copies)} copies`;
  const title = !main
    ? "Why this text has no topic"
    : text.topics.length > 1
      ? "What this text mentions"
      : ["Why this text is in ", topicLink(main)];
  const content = [
    trail(
      [{}, "All topics"],
      ...(main ? [/** @type {[Link, string]} */ ([{ topic: main.id }, main.name])] : []),
    ),
    h("h2", {}, title),
    h(
      "p",
      { class: "facts" },
      h("span", {}, `Row ${row}`, copies, cells(text)),
      h("span", { class: "meta" }, badges(text)),
    ),
    isKind(text, "coded") &&
      h(
        "p",
        { class: "meta" },
        "Its codes:",
        text.topics.map(([id]) => topicName(topicOf(id))),
      ),
    explanation(text, route, true),
  ];
  const topics = text.mentions.flatMap(({ topic, rival }) => (report.clauses ? topic : [topic, rival]));
  return { content, focus: { lit: (dot) => topics.includes(dot.topic), ringed: text.row, topics } };
}
