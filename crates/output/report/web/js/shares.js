// A share as a headline: checked, with its interval, or else the model's reading; and the line that says which.

/** @import { Checked } from "../types.js" */
import { TONES, hasTone, noun, report } from "./data.js";
import { h } from "./dom.js";
import { figures, figuresOf } from "./figures.js";
import { number, percent } from "./format.js";
import { host } from "./host.js";
import { colour } from "./layout.js";
import { filters, isFiltered } from "./route.js";
import { countedAs } from "./scope.js";
import { bar, toneBar, toneDot, toneKey } from "./widgets.js";

/** What each weakness is called, and what it means. */
export const WEAKNESSES = {
  share: { name: "Too rare to quote", meaning: "Its interval is too wide for its share." },
  rule: {
    name: "Quote only the share",
    meaning: "Its rule often picks the wrong texts, so its counts and its figures by group may be off.",
  },
};

/** The copy for sharing has weighted shares only as whole percentages. @param {number} share */
export const shareInWords = (share) => percent(share, 1, report.redacted && report.weights ? 0 : 1);

/** @param {Checked} checked */
export const intervalInWords = ({ low, high }) => `${shareInWords(low).slice(0, -1)}–${shareInWords(high)}`;

/** Whether any share on the screen can be a checked one. */
export const showsChecked = () => report.check.rows > 0 && !isFiltered();

/** Goes with a share on a screen that has checked ones. @param {Checked | null} checked */
export function intervalNote(checked) {
  if (!showsChecked()) return null;
  if (!checked) return h("small", { class: "interval" }, "not checked");
  const title = `95% interval, checked on ${number(checked.rows)} rows`;
  const rows = checked.rows < report.check.rows && ` (${number(checked.rows)} rows)`;
  return h("small", { class: "interval", title }, intervalInWords(checked), rows);
}

/** @param {Checked | null} checked */
export function weakBadge(checked) {
  if (!checked?.weak) return null;
  const { name, meaning } = WEAKNESSES[checked.weak];
  return h("span", { class: "badge weak", title: meaning }, name);
}

/** A topic's bar: in the parts of its tones, or in the one that is filtered to. @param {number | null} id @param {number} length */
export function topicBar(id, length) {
  const { toneShares } = figuresOf(id);
  const { tone } = filters();
  if (tone !== undefined) return h("span", { class: TONES[tone].key }, bar(length));
  return toneShares ? toneBar(toneShares, length) : bar(length, colour(id));
}

/** The key of those bars, and the heading of their counts. @param {string} [withoutTone] What stands in the place of the key. */
export function listHead(withoutTone = "") {
  const { tone } = filters();
  const key = tone === undefined ? toneKey() : h("span", {}, toneDot(tone), TONES[tone].many);
  return h(
    "div",
    { class: "list-head" },
    hasTone() ? key : h("span", {}, withoutTone),
    h("span", {}, countedAs()),
  );
}

function weightInWords() {
  if (!report.weights) return null;
  const effective = number(figures.effective);
  return ` Weighted by ${report.weights.column}: these ${noun().many} have an effective sample size of ${effective}.`;
}

/** What the shares of a screen are. It stands inside a chart, so that a saved picture says so too. */
export function basisLine() {
  const words = isFiltered()
    ? "Under a filter, shares are the model's reading, and are not checked."
    : report.check.sentences.join(" ");
  const isUnchecked = !report.check.rows && !isFiltered();
  const remedy = isUnchecked && h("span", { class: "unsaved" }, host.howToCheck());
  return h("p", { class: "hint basis" }, words, weightInWords(), remedy);
}

/** The same for figures by group or period, which no check speaks for. */
export const readingLine = () =>
  h("p", { class: "hint basis" }, "These figures are the model's reading.", weightInWords());

/** The columns that follow a share in a file, if the run is checked. */
export const checkHeader = () =>
  report.check.rows ? ["share is", "95% low", "95% high", "checked rows", "weakness"] : [];

/** @param {Checked | null} checked */
export function checkCells(checked) {
  if (!report.check.rows) return [];
  if (!checked) return ["model's reading", null, null, null, null];
  return ["checked", checked.low, checked.high, checked.rows, checked.weak && WEAKNESSES[checked.weak].name];
}
