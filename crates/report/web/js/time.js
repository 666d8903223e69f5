// Topics over time: a small chart for each.

/** @import { Child, Dates, Route, View } from "../types.js" */
import { binLink, report, seriesOf } from "./data.js";
import { h } from "./dom.js";
import { counted, isPeriod, largest, number, percent, period, total } from "./format.js";
import { colour } from "./layout.js";
import { address } from "./route.js";
import { heatTable } from "./table.js";
import { choice, screenHead, topicLink } from "./widgets.js";

/** With so few periods, the wide chart of all texts has room to name each. */
const MOST_CAPTIONS = 16;

/**
 * @param {Dates} dates @param {{ title: Child, fill: string, topic?: string | number, counts: number[] }} series
 * @param {number[]} [wholes] The texts of each period, to show shares of them.
 */
function timeChart(dates, { title, fill, topic, counts }, wholes) {
  const names = dates.names.filter(isPeriod).map(period);
  const values = names.map((_, bin) => (wholes ? counts[bin] / (wholes[bin] || 1) : counts[bin]));
  const most = largest(values);
  const when = (/** @type {number} */ bin) => (dates.unit === "week" ? `week of ${names[bin]}` : names[bin]);
  const reading = (/** @type {number} */ bin) =>
    wholes
      ? `${percent(counts[bin], wholes[bin], 0)} of ${number(wholes[bin])}`
      : counted(counts[bin], "text");
  const peak = most
    ? `Peak: ${reading(values.indexOf(most))}, ${when(values.indexOf(most))}`
    : "No dated texts";
  const readout = h("p", { class: "hint" }, peak);
  const columns = values.map((value, bin) => {
    const to = counts[bin] ? binLink(dates, bin, topic) : undefined;
    const mouseenter = () => (readout.textContent = `${reading(bin)}, ${when(bin)}`);
    const captions = { "data-name": names[bin], "data-count": number(counts[bin]) };
    return h("a", {
      href: to && address(to),
      tabindex: -1,
      "--share": value / most || 0,
      mouseenter,
      ...captions,
    });
  });
  const mouseleave = () => (readout.textContent = peak);
  return h(
    "li",
    { "--colour": fill, class: topic === undefined && names.length <= MOST_CAPTIONS && "captioned" },
    h("h3", {}, title),
    readout,
    h("div", { class: "columns", "aria-hidden": "true", mouseleave }, columns),
    h("p", { class: "ends" }, h("span", {}, names[0]), names.length > 1 && h("span", {}, names.at(-1))),
  );
}

/** @param {Dates} dates @param {Route} route @returns {View} */
export function timeView(dates, route) {
  const [shares, sizes] = [route.as === "column", dates.counts.map(total)];
  const undated = total(sizes.filter((_, bin) => !isPeriod(dates.names[bin])));
  const charts = seriesOf(dates).map(({ topic, counts }) => {
    const series = { title: topicLink(topic), fill: colour(topic?.id), topic: topic?.id ?? "none", counts };
    return timeChart(dates, series, shares ? sizes : undefined);
  });
  const hint = [
    shares ? `Each topic's share of the texts of each ${dates.unit}.` : `Texts per ${dates.unit}.`,
    " Each chart has its own scale.",
    !report.redacted && " Open a bar to read its texts.",
    undated > 0 && ` Left out for want of a date: ${counted(undated, "text")}.`,
  ];
  const measure = shares ? "column" : "counts";
  /** @type {[string, string][]} */
  const options = [
    ["counts", "Counts"],
    ["column", "Shares"],
  ];
  const toggle = () => figures.children.length === 1 && figures.append(heatTable(dates, measure));
  const figures = h("details", { class: "figures", toggle }, h("summary", {}, "The figures as a table"));
  const all = timeChart(dates, { title: "All texts", fill: colour(null), counts: sizes });
  const head = screenHead("Topics over time", hint, choice("as", options, measure));
  return { content: [head, h("ol", { class: "charts" }, all, charts), figures] };
}
