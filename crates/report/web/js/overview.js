// The first screen: every topic, largest first.

/** @import { Focus, Text, Topic, View } from "../types.js" */
import { bySize, noiseSize, report } from "./data.js";
import { h } from "./dom.js";
import { number, percent } from "./format.js";
import { colour } from "./layout.js";
import { focusMap } from "./map.js";
import { excerpt } from "./passage.js";
import { address } from "./route.js";
import { bar, own, topicName } from "./widgets.js";

const FURTHER_WORDS = 6;
/** The lengths of a text that says something and fits the list. */
const READABLE = [20, 160];
/** A list of so few topics has room for more of each typical text. */
const FEW_TOPICS = 6;
/** Below this stability, much of a topic changes from sample to sample. */
export const UNSTABLE = 0.5;

/** @param {number | null} id @returns {Focus} */
export const topicFocus = (id) => ({ lit: (text) => text.topic === id, topics: [id] });

/** Top words that are not in the name already. @param {Topic} topic */
function furtherWords(topic) {
  const named = topic.name.split(", ");
  const words = (topic.words.length ? topic.words : topic.keywords).map(({ word }) => word);
  return words.filter((word) => !named.includes(word)).slice(0, FURTHER_WORDS);
}

/** The most typical text that reads well in a line or two or, failing that, the nearest to that length. @param {Topic} topic */
function typicalText(topic) {
  const [least, most] = READABLE;
  const excess = (/** @type {Text} */ { text }) => Math.max(1, least / text.length, text.length / most);
  return topic.examples.map((place) => report.texts[place]).sort((a, b) => excess(a) - excess(b))[0];
}

/** @param {Topic | undefined} topic `undefined` stands for the texts that have none. */
function topicRow(topic) {
  const [id, size] = topic ? [topic.id, topic.size] : [null, noiseSize];
  const [light, unlight] = [() => focusMap(topicFocus(id)), () => row.isConnected && focusMap({})];
  const typical = topic && typicalText(topic);
  const to = topic ? { topic: topic.id } : report.redacted ? {} : { view: "texts", topic: "none" };
  const row = h(
    "a",
    { href: address(to), mouseenter: light, focus: light, mouseleave: unlight, blur: unlight },
    h(
      "span",
      { class: "about" },
      h(
        "span",
        { class: "headline" },
        topicName(topic),
        (topic?.stability ?? 1) < UNSTABLE && h("span", { class: "badge" }, "Unstable"),
        topic && h("span", { class: "further" }, own(furtherWords(topic).join(", "))),
      ),
      typical && excerpt(typical),
      !topic && h("span", { class: "excerpt" }, "Texts that lie in no dense group."),
    ),
    h(
      "span",
      { class: "size" },
      h("span", {}, number(size)),
      h("strong", {}, percent(size, report.totals.texts)),
      bar(size / Math.max(noiseSize, bySize[0]?.size ?? 0), colour(id)),
    ),
  );
  return h("li", {}, row);
}

/** @returns {View} */
export function overview() {
  const columns = [report.redacted ? "Topic and top words" : "Topic, top words and a typical text", "Texts"];
  const head = h(
    "div",
    { class: "list-head" },
    columns.map((name) => h("span", {}, name)),
  );
  const list = h(
    "ol",
    { class: bySize.length > FEW_TOPICS ? "topics" : "topics few" },
    bySize.map(topicRow),
    noiseSize > 0 && topicRow(undefined),
  );
  return { content: [head, list], focus: {} };
}
