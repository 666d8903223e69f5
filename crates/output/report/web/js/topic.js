// A topic: its tone, words, texts and neighbours. And one of its words: the texts that gave it its weight.

/** @import { Child, Interval, Link, Measure, Text, Topic, View, Word } from "../types.js" */
import {
  COMPLAINT,
  NEUTRAL,
  PRAISE,
  TONES,
  hasSeveralTopics,
  isCode,
  noun,
  report,
  themeOf,
  topicOf,
} from "./data.js";
import { h } from "./dom.js";
import { checkedOf, figures, figuresOf, inAllTones } from "./figures.js";
import { counted, decimalsFor, largest, number, percent, signed, total } from "./format.js";
import { host, isSample } from "./host.js";
import { colour } from "./layout.js";
import { usesOf } from "./local.js";
import { UNSTABLE, filterFocus, topicFocus } from "./overview.js";
import { clausesOn, closeness, textEntry } from "./clause.js";
import { quotesOn } from "./quotes.js";
import { filters, isFiltered } from "./route.js";
import { saved, unsaved } from "./save.js";
import { costsApply, thoseOnTopic, toneWords } from "./scope.js";
import { WEAKNESSES, basisLine, intervalInWords, shareInWords, showsChecked, weakBadge } from "./shares.js";
import { tested, testedEffect } from "./slice.js";
import { statementList } from "./statements.js";
import {
  bar,
  firstPage,
  link,
  isolated,
  paged,
  quoted,
  section,
  toneBar,
  toneDot,
  topicLink,
  topicName,
  trail,
} from "./widgets.js";

const CONTRAST_WORDS = 6;
const FILTERED_TEXTS = 8;

/** @param {Word[]} words @param {string} fill @param {(word: string) => Link} to */
function wordBars(words, fill, to) {
  const most = largest(words.map(({ score }) => score));
  const rows = words.map(({ word, score }) => {
    const content = [
      isolated(word),
      bar(score / most, fill),
      h("span", {}, score.toFixed(most < 10 ? 3 : 1)),
    ];
    return h("li", {}, link(report.redacted ? undefined : to(word), "word", content));
  });
  return rows.length ? h("ol", { class: "words" }, rows) : h("p", { class: "hint" }, "None.");
}

/** @param {Topic} topic */
const searchIn = (topic) => (/** @type {string} */ word) => ({ view: "texts", topic: topic.id, q: word });

/** What a topic is made of does not follow the filters. */
const ofAllTexts = () => isFiltered() && " Of all texts, whatever the filters.";

/** @param {Topic} topic */
function wordColumns(topic) {
  const base = `Base: all ${counted(topic.mentioned, noun().one)} on this topic, with no filter.`;
  /** @param {string} title @param {Child} hint @param {Word[]} words @param {Element} bars */
  const column = (title, hint, words, bars) => {
    const lines = () => [["word", "score"], ...words.map(({ word, score }) => [word, score])];
    return saved(title, [hint, ofAllTexts()], bars, lines, {
      title: `${topic.name}: ${title.toLowerCase()}`,
      base,
    });
  };
  const hint = [
    "What each adds for this topic, on average.",
    !report.redacted && unsaved(" Open one to see where."),
  ];
  const carrying = wordBars(topic.words, colour(topic.id), (word) => ({ topic: topic.id, word }));
  const keywords = wordBars(topic.keywords, colour(null), searchIn(topic));
  return h(
    "div",
    { class: "pair" },
    topic.words.length > 0 && column("Words that decide", hint, topic.words, carrying),
    column(
      "Keywords",
      "By counting alone (c-TF-IDF): frequent here and rare elsewhere.",
      topic.keywords,
      keywords,
    ),
  );
}

/** @param {Topic} topic */
function neighbour(topic) {
  const other = topicOf(topic.nearest?.topic);
  if (!topic.nearest || !other) return null;
  const { words } = topic.nearest;
  const theirs = other.nearest?.topic === topic.id ? other.nearest.words : undefined;
  const column = (/** @type {string} */ title, /** @type {Topic} */ side, /** @type {Word[]} */ words) =>
    words.length > 0 &&
    h(
      "div",
      {},
      h("h4", {}, title),
      wordBars(words.slice(0, CONTRAST_WORDS), colour(side.id), searchIn(side)),
    );
  const sides = [
    column("Words that keep a text here", topic, words),
    column(theirs ? "Words that take it there" : "That topic's own words", other, theirs ?? other.words),
  ];
  return section(
    "What sets it apart",
    [
      "The nearest topic is ",
      topicLink(other),
      `, with a similarity of ${topic.nearest.cosine.toFixed(2)}.`,
      ofAllTexts(),
    ],
    h("div", { class: "pair" }, sides),
    !report.redacted &&
      !isCode(topic.id) &&
      !isCode(other.id) &&
      link({ view: "texts", topic: topic.id, versus: other.id }, "onward", "Texts between the two"),
  );
}

/** @param {Topic} topic */
function stability({ stability }) {
  if (stability === null) return null;
  const meaning = stability < UNSTABLE ? "it comes back only in part" : "it mostly comes back";
  return h(
    "p",
    { class: "hint" },
    `Stability ${stability.toFixed(2)}: ${meaning} when half of the texts are clustered alone.`,
  );
}

/** A topic's mentions in one tone: their count, and quotes. @param {Topic} topic @param {number} tone @param {number} count @param {number} share */
async function voice(topic, tone, count, share) {
  const to = report.redacted ? undefined : { view: "texts", topic: topic.id, tone: TONES[tone].key };
  const tally = `${number(count)} · ${percent(share, 1, 0)}`;
  const title = link(to, "", toneDot(tone), TONES[tone].many, h("span", { class: "tally" }, tally));
  const quotes = (filters().tone ?? tone) === tone ? await quotesOn(topic, tone) : [];
  return h(
    "li",
    {},
    h("h4", {}, title),
    quotes.map((quote) => quoted(quote, topic.id)),
  );
}

/** Its complaints, praise and neutral mentions, with quotes. @param {Topic} topic */
async function voices(topic) {
  const { mentioned, tone: counts, toneShares } = inAllTones(topic.id);
  if (!counts || !toneShares || !total(counts)) return null;
  const heard = [COMPLAINT, PRAISE, NEUTRAL].filter((tone) => counts[tone] > 0);
  const groups = await Promise.all(heard.map((tone) => voice(topic, tone, counts[tone], toneShares[tone])));
  const lines = () => [
    ["tone", noun().many, "share"],
    ...TONES.map(({ many }, tone) => [many, counts[tone], toneShares[tone]]),
  ];
  const hint = `Of the ${counted(mentioned, noun().one)} on this topic${toneWords() ? ", in all tones" : ""}.`;
  const chart = h("div", {}, toneBar(toneShares), h("ul", { class: "voices" }, groups));
  return saved("Tone", hint, chart, lines, { title: `${topic.name}: tone` });
}

/** Those whom a topic's mean is of. */
const itsWriters = () => (toneWords() ? `the ${thoseOnTopic()}` : `its ${noun().many}`);

/** Everyone that they are set against. @param {boolean} areCommenters */
const allWriters = (areCommenters) =>
  `all${areCommenters ? " who commented" : ""}${filters().bins.length ? " under these filters" : ""}`;

/** An effect in points, with its interval. @param {Interval} interval @param {number} factor */
function inPoints(interval, factor) {
  const [value, ...ends] = interval.map((end) => end * factor);
  const [low, high] = ends.sort((a, b) => a - b);
  const decimals = decimalsFor(Math.max(Math.abs(value), (high - low) / 2));
  return `${signed(value, decimals)} points (95% interval ${signed(low, decimals)} to ${signed(high, decimals)})`;
}

/** A topic's effect, if it has a cost under these filters. @param {Topic} topic @param {Measure} measure */
function shownEffect(topic, measure) {
  const effect = costsApply() ? testedEffect(topic, measure) : undefined;
  const { cost, each, gain } = effect ?? {};
  return cost && each && cost[1] < cost[2] ? { cost, each, gain } : undefined;
}

/** @param {Topic} topic */
function ratingLine(topic) {
  const meanRating = figuresOf(topic.id).rating.mean;
  if (!topic.rating || meanRating === null) return null;
  const { commenters } = report.rating ?? {};
  const effect = shownEffect(topic, "rating");
  return h(
    "p",
    { class: "verdict" },
    `The mean rating of ${itsWriters()} is `,
    h("strong", {}, meanRating.toFixed(2)),
    `, against ${figures.rating.mean?.toFixed(2)} for ${allWriters(Boolean(commenters))}.`,
    effect && [
      ` Its complaints go with ${inPoints(effect.cost, -1)} on the mean of all${commenters ? " who rated" : ""}`,
      `, or ${inPoints(effect.each, -1)} for each person who complains.`,
      effect.gain &&
        ` Its praise goes with ${signed(effect.gain[0], decimalsFor(effect.gain[0]))} on the mean.`,
    ],
  );
}

/** @param {Topic} topic */
function outcomeLine(topic) {
  const { mean } = figuresOf(topic.id).outcome;
  if (!report.outcome || !topic.outcome || mean === null) return null;
  const { name, by_tone, commented } = tested?.outcome ?? report.outcome;
  const effect = shownEffect(topic, "outcome");
  return h(
    "p",
    { class: "verdict" },
    ["“", isolated(name), "” holds for "],
    h("strong", {}, shareInWords(mean)),
    ` of ${itsWriters()}, against ${shareInWords(figures.outcome.mean ?? 0)} of ${allWriters(commented < 1)}.`,
    effect && [
      ` Its ${by_tone ? "complaints" : "mentions"} go with ${inPoints(effect.cost, 100)} on the share of all`,
      `, or ${inPoints(effect.each, 100)} for each of those people.`,
    ],
  );
}

/** Its checked share, or else a word on what its share is. @param {Topic} topic */
function checkLine({ id }) {
  if (!showsChecked()) return basisLine();
  const checked = checkedOf(id);
  if (!checked)
    return h("p", { class: "hint basis" }, "This share is the model's reading, and is not checked.");
  return h(
    "p",
    { class: "verdict", id: "checked" },
    h("strong", {}, shareInWords(checked.share)),
    ` of ${noun().many} (95% interval ${intervalInWords(checked)}), checked on ${counted(checked.rows, "row")}.`,
    " The counts and tones here are the model's reading.",
    checked.weak && ` ${WEAKNESSES[checked.weak].meaning}`,
  );
}

/** @param {Topic} topic */
function company({ id, together }) {
  const rows = together.map(([other, respondents, lift]) => {
    const both = link(
      report.redacted ? undefined : { view: "texts", topic: id, also: other },
      "onward",
      `${counted(respondents, noun().one)}, ${lift.toFixed(1)} times chance`,
    );
    return h("li", {}, topicLink(topicOf(other)), both);
  });
  return (
    rows.length > 0 &&
    !isFiltered() &&
    section("Goes with", `Topics that the same ${noun().many} mention.`, h("ol", { class: "pairs" }, rows))
  );
}

/** @param {Topic} topic */
function inside({ subtopics }) {
  const rows = subtopics.map(([words, share]) =>
    h("li", {}, isolated(words.join(", ")), h("span", {}, percent(share, 1, 0))),
  );
  return (
    rows.length > 0 &&
    section(
      "Finer topics",
      ["The groups inside it. A split makes topics of them.", ofAllTexts()],
      h("ol", { class: "pairs" }, rows),
    )
  );
}

/** @param {Topic} topic @returns {Promise<Child>} */
async function samples({ id, examples, borderline, tone }) {
  const list = (/** @type {Text[]} */ texts, /** @type {(text: Text) => Child} */ remark = () => null) =>
    h(
      "ul",
      { class: "entries" },
      texts.map((text) =>
        h(
          "li",
          {},
          textEntry(text, { marks: clausesOn(text, id, filters().tone), topic: id, remark: remark(text) }),
        ),
      ),
    );
  if (isFiltered()) {
    const { texts } = await host.find({ ...filters(), topic: id, limit: FILTERED_TEXTS });
    return texts.length > 0 && section("Some of these texts", null, list(texts));
  }
  const typicalRows = report.clauses && tone ? [] : examples;
  const closeRows = report.clauses ? [] : borderline;
  const [typical, close] = await Promise.all([host.texts(typicalRows), host.texts(closeRows)]);
  return [
    typical.length > 0 && section("Typical texts", "Open a text to see why it is here.", list(typical)),
    close.length > 0 &&
      section("Borderline texts", "The closest calls in this topic.", list(close, closeness)),
  ];
}

/** @param {Topic} topic @returns {Promise<View>} */
export async function topicView(topic) {
  const { id, description, author } = topic;
  const { mentioned, share } = figuresOf(id);
  const theme = themeOf(topic);
  /** @type {[Link, string][]} */
  const steps = [[{}, "All topics"]];
  if (theme) steps.push([{ view: "tree" }, theme.name]);
  const reading = checkedOf(id) ? "" : ` · ${shareInWords(share)}`;
  const verb = toneWords()?.heading.toLowerCase() ?? (hasSeveralTopics() ? "mentioned by" : "");
  const size = `${verb && `${verb} `}${counted(mentioned, noun().one)}${reading} of ${number(figures.respondents)}`;
  const content = [
    trail(...steps),
    h("h2", {}, topicName(topic)),
    description && h("p", { class: "description" }, isolated(description)),
    h(
      "p",
      { class: "facts" },
      `Topic ${id} · ${size}`,
      author === "model" && h("span", { class: "badge" }, "Model-written name"),
      description &&
        topic.described_by === "model" &&
        h("span", { class: "badge" }, "Model-written description"),
      isCode(id) && h("span", { class: "badge" }, "Has its own rule"),
      weakBadge(checkedOf(id)),
      topic.general && h("span", { class: "badge" }, "Names no subject"),
      topic.story && h("span", { class: "badge" }, "Tells the story"),
      !report.redacted && mentioned > 0 && link({ view: "texts", topic: id }, "onward", "Read them"),
    ),
    host.isWhole && host.topicTools(topic),
    checkLine(topic),
    ratingLine(topic),
    outcomeLine(topic),
    await statementList(topic),
    await voices(topic),
    topic.mentioned > 0 ? wordColumns(topic) : h("p", { class: "empty" }, "No text is in this topic."),
    await samples(topic),
    company(topic),
    inside(topic),
    neighbour(topic),
    stability(topic),
    !host.isWhole && host.topicTools(topic),
  ];
  return { content, focus: topicFocus(id, await filterFocus()) };
}

/** @param {Topic} topic @param {number} place The word's, among the topic's. @returns {Promise<View>} */
export async function wordView(topic, place) {
  const { word, score } = topic.words[place];
  const query = { ...filters(), topic: topic.id, word: place };
  const matching = await host.find({ ...query, limit: firstPage() });
  const next = async (/** @type {number} */ offset, /** @type {number} */ limit) =>
    (await host.find({ ...query, offset, limit })).texts;
  const list = paged(matching.texts, matching.distinct, next, (text) => {
    const uses = usesOf(text, topic.id, place);
    const added = total(uses.map(({ weight }) => weight));
    return textEntry(text, { marks: uses, topic: topic.id, remark: `Adds ${signed(added)}` });
  });
  const where = `${counted(matching.distinct, "distinct text")}${isSample() ? " of the sample" : ""}`;
  const content = [
    trail([{}, "All topics"], [{ topic: topic.id }, topic.name]),
    h("h2", {}, "“", isolated(word), "”"),
    h(
      "p",
      { class: "facts" },
      `In ${where} here · adds ${signed(score, 3)} on average over all texts of the topic`,
    ),
    section("Texts that gave it its weight", "What the word adds for this topic against all others.", list),
  ];
  const rows = new Set(matching.lit);
  return { content, focus: topicFocus(topic.id, { lit: ({ row }) => rows.has(row ?? -1) }) };
}
