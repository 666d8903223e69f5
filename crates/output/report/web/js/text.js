// One text: its mentions, and why each has its topic and its tone, word by word.

/** @import { Child, Link, Mention, Parts, Route, Span, Text, Tone, View } from "../types.js" */
import {
  NEUTRAL,
  NOT_CODED,
  TONES,
  binName,
  isCode,
  isKind,
  marginOf,
  noTopicName,
  report,
  spanOf,
  topicOf,
} from "./data.js";
import { h } from "./dom.js";
import { number, signed } from "./format.js";
import { host } from "./host.js";
import { colour } from "./layout.js";
import { badges, marked } from "./clause.js";
import { CLAUSE_FIELD, CODE_FIELD, adjust, here } from "./route.js";
import { SHORT_TEXT, shaded, side, sum } from "./sums.js";
import {
  choice,
  direction,
  isolated,
  noTopicLink,
  section,
  toneBadge,
  topicLink,
  topicName,
  trail,
} from "./widgets.js";

const LISTED_BINS = 4;

/** How a mention's topic compares with the runner-up. @param {Mention} mention @returns {Child} */
function contest(mention) {
  const rival = topicOf(mention.rival);
  if (!rival) return "There is no other topic to compare it with. ";
  const [, , decimals] = mention.parts;
  const margin = h("strong", {}, Math.abs(marginOf(mention)).toFixed(decimals));
  if (marginOf(mention) < 0) {
    return ["Its words would choose ", topicLink(rival), " instead, by a margin of ", margin, ". "];
  }
  return ["It beats the runner-up, ", topicLink(rival), ", by a margin of ", margin, ". "];
}

/** How a mention stands to the line of a code's own rule. @param {Mention} mention @returns {Child} */
function standing(mention) {
  const lead = marginOf(mention);
  const [, , decimals] = mention.parts;
  const distance = h("strong", {}, Math.abs(lead).toFixed(decimals));
  const condition = mention.must && ["It has “", isolated(mention.must), "”, which the code requires. "];
  if (mention.topic !== null && lead < 0) {
    return [condition, "The code's rule would not take it: it is ", distance, " short of the line. "];
  }
  if (mention.topic !== null || lead > 0)
    return [condition, "It is over the code's line by ", distance, ". "];
  const nearest = topicLink(topicOf(mention.nearest));
  return [
    "It fits no code. The nearest is ",
    nearest,
    ", whose line it misses by ",
    distance,
    ". ",
    condition,
  ];
}

/** Who has coded a text, if anyone has. @param {Text} text */
function coderOf(text) {
  if (isKind(text, "model")) return "A language model";
  return isKind(text, "coded") ? "The user" : null;
}

/** What the rules say of a mention. @param {Text} text @param {Mention} mention @returns {Child} */
function ruling(text, mention) {
  // A whole text with no topic has a mention of the nearest.
  const nearest = topicOf(mention.nearest ?? (text.topics.length ? null : mention.topic));
  const coder = mention.moved ? "The user" : coderOf(text);
  const hasMargin = Number.isFinite(marginOf(mention));
  const isWithheld = nearest && coder && marginOf(mention) > 0;
  const withheld = isWithheld && [coder, " did not give it ", topicLink(nearest), ". "];
  if (hasMargin && mention.rival === null) return [withheld, standing(mention)];
  if (nearest) {
    return [
      withheld || ["It fits none of the topics. The nearest is ", topicLink(nearest), ". "],
      contest(mention),
    ];
  }
  if (mention.topic === null) return "It has no word that a code requires. ";
  return isCode(mention.topic) ? "No rule gives it this code. " : contest(mention);
}

/** Why a text's topic is not to be relied on, if it is not. @param {Text} text */
function doubt(text) {
  if (isKind(text, "unreadable"))
    return "The model cannot read its language or words, so the topic is a guess.";
  if (isKind(text, "outliers") && text.topics.length > 0) {
    return "It fits no topic well, and this one is only the nearest.";
  }
  return null;
}

/** @param {Text} text @param {Mention} mention @returns {Child} */
function verdict(text, mention) {
  const topic = topicOf(mention.topic);
  return [
    mention.moved && (topic ? "The user moved it here. " : "The user took its code off. "),
    coderOf(text) && `${coderOf(text)} coded this text. `,
    ruling(text, mention),
    doubt(text),
  ];
}

/** @param {Text} text @param {Child} towards @param {Child} away There is none for a code's own rule. */
function legend(text, towards, away) {
  const key = (/** @type {number} */ sign, /** @type {string} */ verb, /** @type {Child} */ name) =>
    h("span", {}, h("span", { class: `scored ${side(sign)}`, "--strength": 0.7 }, verb), " ", name);
  const against = away ? key(-1, "speaks for", away) : key(-1, "speaks against", "it");
  const ignored =
    text.ignored &&
    h("span", {}, h("span", { class: "scored ignored" }, "ignored"), " was kept from the model");
  return h("p", { class: "legend" }, key(1, "speaks for", towards), against, ignored);
}

/** The part of a text that is shown with a mention's reasons. @param {Text} text @param {Mention} mention @returns {Span} */
const shownSpan = (text, mention) =>
  text.mentions.length > 1 ? spanOf(mention) : { start: 0, end: [...text.text].length };

/** Why a mention has its tone. @param {Text} text @param {Mention} mention @param {[Tone, Parts]} tone */
function toneReasons(text, mention, [kind, parts]) {
  const [scores, whole, decimals] = parts;
  const name = TONES[kind].one.toLowerCase();
  if (!scores.length) return h("p", { class: "verdict" }, `The user set its tone: ${name}.`);
  const value = h("strong", {}, signed((whole ?? 0) / 10 ** decimals, decimals));
  return h(
    "div",
    { class: "of-tone" },
    shaded(text, mention, parts, shownSpan(text, mention)),
    legend(text, "praise", "a complaint"),
    h("p", { class: "verdict" }, "Its tone is ", value, ` on a scale from −1 to +1: ${name}.`),
    sum(text, mention, parts, "Tone"),
  );
}

/** Why a mention has its topic. @param {Text} text @param {Mention} mention */
function topicReasons(text, mention) {
  const topic = topicOf(mention.topic ?? mention.nearest);
  const rival = topicOf(mention.rival);
  const hasMargin = Number.isFinite(marginOf(mention));
  const scored = topic && hasMargin && mention.spans.length > 0;
  return [
    shaded(text, mention, mention.parts, shownSpan(text, mention)),
    scored && legend(text, isolated(topic.name), rival && isolated(rival.name)),
    h("p", { class: "verdict" }, verdict(text, mention)),
    scored
      ? sum(text, mention, mention.parts, rival ? "Margin" : "Lead")
      : hasMargin && h("p", { class: "hint" }, "There are no word scores for this text."),
  ];
}

/** Scrolls a long text to where it was, or to the chosen clause if that would be out of sight. @param {HTMLElement} box @param {number} top */
function reveal(box, top) {
  box.scrollTop = top;
  const frame = box.getBoundingClientRect();
  const clause = (box.querySelector("[aria-current]") ?? box).getBoundingClientRect();
  if (clause.top < frame.top || clause.bottom > frame.bottom)
    box.scrollTop += clause.top - frame.top - frame.height / 4;
}

/** A text's clauses, each with the indexes of its mentions, and the ignored words that lie between them. @param {Text} text */
function clauseSpans(text) {
  /** @type {(Span & { indexes: number[] })[]} */
  const mentioned = [];
  for (const [index, mention] of text.mentions.entries()) {
    const span = spanOf(mention);
    const last = mentioned.at(-1);
    if (last?.start === span.start) last.indexes.push(index);
    else if (span.end > 0) mentioned.push({ ...span, indexes: [index] });
  }
  const spans = [...mentioned];
  for (const [start, end] of text.ignored ?? []) {
    const isBetween = mentioned.every((clause) => end <= clause.start || start >= clause.end);
    if (isBetween) spans.push({ start, end, indexes: [] });
  }
  return spans.sort((a, b) => a.start - b.start);
}

/**
 * A mention's topic and tone, which opens its reasons.
 * @param {string | false} words Those of its clause, unless an earlier mention has shown them.
 * @param {Mention} mention @param {number} index @param {boolean} isChosen
 */
function clauseLink(words, mention, index, isChosen) {
  const click = (/** @type {Event} */ event) => {
    event.preventDefault();
    adjust({ ...here(), [CLAUSE_FIELD]: undefined, [CODE_FIELD]: undefined, mention: index });
  };
  const topic = topicOf(mention.topic);
  // The tone of a clause with no code counts for nothing.
  const tone = (topic && mention.tone?.[0]) ?? NEUTRAL;
  const sign = tone !== NEUTRAL && h("span", { class: `sign ${TONES[tone].key}` }, "+−"[tone]);
  const tag = h("span", { class: "tag" }, h("bdi", {}, topic?.name ?? NOT_CODED), sign);
  const props = {
    href: "#",
    id: `clause-${index}`,
    class: topic ? "clause" : "clause uncoded",
    "--colour": colour(mention.topic),
    "aria-current": isChosen && "true",
    click,
  };
  return h("a", props, words && h("span", {}, words), tag);
}

/** The text with its clauses marked by topic. @param {Text} text @param {number} chosen */
function clauses(text, chosen) {
  const chars = [...text.text];
  const content = marked(chars, clauseSpans(text), (words, { indexes }) => {
    if (!indexes.length) return h("span", { class: "ignored", title: "Kept from the model" }, words);
    return indexes.map((index) =>
      clauseLink(index === indexes[0] && words, text.mentions[index], index, index === chosen),
    );
  });
  const top = document.querySelector(".clauses")?.scrollTop ?? 0;
  const box = h(
    "blockquote",
    { class: chars.length > SHORT_TEXT ? "clauses long" : "clauses", dir: direction(text.text) },
    content,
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
  return report.breakdowns.map((breakdown, column) => {
    const names = [...new Set((text.bins ?? []).map(([, , bins]) => binName(breakdown, bins[column])))];
    const listed = names.slice(0, LISTED_BINS).join(", ") + (names.length > LISTED_BINS ? ", …" : "");
    const week = breakdown.role === "date" && breakdown.unit === "week" ? "week of " : "";
    return [" · ", isolated(breakdown.column), `: ${week}`, isolated(listed)];
  });
}

/** The index of the mention that an address picks: by that index, by a place in the text and a code, or else the main one. @param {Text} text @param {Route} route */
function chosenMention({ mentions, lead = 0 }, route) {
  if (route.mention) return Math.max(0, Math.min(Number(route.mention), mentions.length - 1));
  const place = route[CLAUSE_FIELD];
  const first =
    place === undefined
      ? lead
      : Math.max(
          0,
          mentions.findIndex((mention) => spanOf(mention).end > Number(place)),
        );
  const ofCode = mentions.findIndex(
    (mention) =>
      String(mention.topic) === route[CODE_FIELD] && spanOf(mention).start === spanOf(mentions[first]).start,
  );
  return ofCode < 0 ? first : ofCode;
}

/** The codes that the user gave a text, and which of them no clause has. @param {Text} text */
function givenCodes(text) {
  const { topics, mentions, cut } = text;
  const ids = topics.map(([id]) => id);
  const names = ids.map((id) => topicName(topicOf(id)));
  const unplaced = cut ? [] : ids.filter((id) => mentions.every(({ topic }) => topic !== id));
  const remark = (/** @type {number} */ id) =>
    h(
      "p",
      { class: "hint unplaced" },
      "No clause fits “",
      isolated(topicOf(id)?.name ?? ""),
      "”. It counts for the text, and sets no tone.",
    );
  return [
    h("p", { class: "meta" }, names.length ? ["Its codes:", names] : `${coderOf(text)} gave it no code.`),
    unplaced.map(remark),
  ];
}

/** A text's mentions, and the reasons for the one that the address picks. @param {Text} text @param {Route} route @param {boolean} isRow */
export function explanation(text, route, isRow) {
  const index = chosenMention(text, route);
  const mention = text.mentions[index];
  const several = text.mentions.length > 1;
  const ofTone = route.why === "tone";
  if (!mention)
    return [
      h("blockquote", { class: "shaded", dir: direction(text.text) }, text.text),
      h(
        "p",
        { class: "verdict" },
        coderOf(text)
          ? `${coderOf(text)} coded this text.`
          : "It lies in no dense group, and the run found no topics.",
      ),
    ];
  const why =
    mention.tone &&
    choice(
      "why",
      [
        ["", mention.topic === null ? "Why no code" : "Why this topic"],
        ["tone", "Why this tone"],
      ],
      ofTone ? "tone" : "",
    );
  const name = mention.topic === null ? NOT_CODED : topicLink(topicOf(mention.topic));
  const title = several ? [`Mention ${index + 1} of ${text.mentions.length}: `, name] : !isRow && name;
  return [
    several && clauses(text, index),
    text.cut &&
      h("p", { class: "hint" }, `Only its start is shown; documents.jsonl has all of row ${text.row}.`),
    (title || why) &&
      h(
        "div",
        { class: "mention-head" },
        h(title ? "h3" : "div", {}, title, " ", toneBadge(mention.tone?.[0])),
        why,
      ),
    isRow && host.isWhole && host.mentionTools(text, index),
    ofTone && mention.tone ? toneReasons(text, mention, mention.tone) : topicReasons(text, mention),
    subjects(text),
    isRow && !host.isWhole && host.mentionTools(text, index),
  ];
}

/** @param {Text} text @param {Route} route @returns {View} */
export function textView(text, route) {
  const main = topicOf(text.topics[0]?.[0]);
  const row = Number(route.row);
  const copies = text.copies > 1 && ` · ${row === text.row ? "" : "one of "}${number(text.copies)} copies`;
  /** @type {Child} */
  let title = `Why this text ${isKind(text, "outliers") ? "has no topic" : "is not coded"}`;
  /** @type {[Link, string][]} */
  const steps = [[{}, "All topics"]];
  if (main) {
    title = text.topics.length > 1 ? "What this text mentions" : ["Why this text is in ", topicLink(main)];
    steps.push([{ topic: main.id }, main.name]);
  } else {
    steps.push([noTopicLink() ?? {}, noTopicName()]);
  }
  const content = [
    trail(...steps),
    h("h2", {}, title),
    h(
      "p",
      { class: "facts" },
      h("span", {}, `Row ${row}`, copies, cells(text)),
      h("span", { class: "meta" }, badges(text)),
    ),
    coderOf(text) && givenCodes(text),
    explanation(text, route, true),
  ];
  const topics = text.mentions.flatMap(({ topic, rival }) =>
    report.clauses ? (topic ?? []) : [topic, rival ?? topic],
  );
  return { content, focus: { lit: (dot) => topics.includes(dot.topic), ringed: text.row, topics } };
}
