// The topics' quotes, from the texts that the filters leave.

/** @import { Mention, Quote, Text, Topic } from "../types.js" */
import { marginOf, report, spanOf } from "./data.js";
import { figuresOf } from "./figures.js";
import { host } from "./host.js";
import { filters, isFiltered } from "./route.js";
import { fold } from "./terms.js";

/** A quote of so many characters says something, and fits a line. */
const READABLE = { least: 30, most: 150 };
/** So many texts are looked at for all topics together, and so many for one. */
const POOL = 150;
const POOL_OF_TOPIC = 30;
const QUOTES_EACH = 3;

/** A mention as a quote, with its merit: it is readable, stands by itself, has its topic's name, and is clear. @param {Text} text @param {Mention} mention @param {Topic} topic */
function quoteOf({ row, text }, mention, topic) {
  const { start, end } = spanOf(mention);
  const chars = [...text].slice(start, end);
  const isLong = chars.length > READABLE.most;
  const words = chars.slice(0, READABLE.most).join("");
  const virtues = [
    chars.length >= READABLE.least,
    !isLong,
    /^\p{Lu}/u.test(words),
    fold(words).includes(fold(topic.name).split(" ")[0]),
  ];
  /** @type {Quote} */
  const quote = {
    row,
    start,
    text: isLong ? `${words.replace(/\s+\S*$/, "")}…` : words,
    tone: mention.tone?.[0] ?? null,
  };
  return { quote, merit: virtues.filter(Boolean).length + Math.tanh(marginOf(mention) / 10) };
}

/** The best quotes on a topic in some texts, in a tone if one is given. @param {Text[]} texts @param {Topic} topic @param {number | undefined} tone */
function bestQuotes(texts, topic, tone) {
  const isWanted = (/** @type {number | null} */ id, /** @type {number | null | undefined} */ itsTone) =>
    id === topic.id && (tone === undefined || itsTone === tone);
  const candidates = [];
  for (const text of texts.filter(({ topics }) => topics.some(([id, itsTone]) => isWanted(id, itsTone)))) {
    const mentions = text.mentions.filter((mention) => isWanted(mention.topic, mention.tone?.[0]));
    candidates.push(...mentions.map((mention) => quoteOf(text, mention, topic)));
  }
  const quotes = candidates.sort((a, b) => b.merit - a.merit).map(({ quote }) => quote);
  /** @type {Quote[]} */
  const best = [];
  for (const quote of quotes) {
    const isRepeat = best.some(({ row, text }) => row === quote.row || text === quote.text);
    if (quote.text && !isRepeat && best.length < QUOTES_EACH) best.push(quote);
  }
  return best;
}

/**
 * A topic's quotes, in a tone if one is given.
 * @param {Topic} topic @param {number | undefined} tone @param {Text[]} [pool] Filtered texts to try first.
 */
export async function quotesOn(topic, tone, pool = []) {
  const { bins } = filters();
  const typical = topic.quotes.filter((quote) => tone === undefined || quote.tone === tone);
  if (!isFiltered() || (!bins.length && typical.length)) return typical;
  const pooled = bestQuotes(pool, topic, tone);
  if (pooled.length) return pooled;
  const { texts } = await host.find({ bins, tone, topic: topic.id, limit: POOL_OF_TOPIC });
  return bestQuotes(texts, topic, tone);
}

/** The first quote of each topic that is mentioned, by its id. */
export async function leadingQuotes() {
  const { bins, tone } = filters();
  const pool = bins.length ? (await host.find({ bins, tone, limit: POOL })).texts : [];
  /** @type {Map<number | null, Quote | undefined>} */
  const quotes = new Map();
  for (const topic of report.topics.filter(({ id }) => figuresOf(id).mentioned > 0)) {
    quotes.set(topic.id, (await quotesOn(topic, tone, pool))[0]);
  }
  return quotes;
}
