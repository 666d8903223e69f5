// Topics over time: a small chart for each.

/** @import { Child, Dates, Route, View } from "../types.js" */
import { binName, noTopicName, noun, report, thoseOnTopic } from "./data.js";
import { h, show } from "./dom.js";
import { difference, seriesOf } from "./figures.js";
import { findingsOn } from "./findings.js";
import { counted, largest, number, percent, total } from "./format.js";
import { colour } from "./layout.js";
import { address, binLink, filters } from "./route.js";
import { saving } from "./save.js";
import { readingLine } from "./shares.js";
import { heatTable, tableLines } from "./table.js";
import { choice, lineLink, screenHead } from "./widgets.js";

/** With so few periods, the wide chart of all texts has room to name each. */
const MOST_CAPTIONS = 16;
/** A period with fewer texts has no share worth calling a peak. */
const LEAST_FOR_PEAK = 10;

/** Whether the copy for sharing has joined several periods, as in “up to 2024-03”. @param {Dates} dates @param {number} bin */
const isPooled = (dates, bin) => dates.names[bin].includes(" ");

/**
 * @param {Dates} dates @param {number[]} bins
 * @param {{ name: string, title: Child, fill: string, topic?: string | number, counts: number[], shares?: number[] }} series
 * @param {number[]} [wholes] The texts of each period, to show shares of them.
 */
function timeChart(dates, bins, { name, title, fill, topic, counts, shares = [] }, wholes) {
  const value = (/** @type {number} */ bin) => (wholes ? shares[bin] : counts[bin]);
  const most = largest(bins.map(value));
  // Pooled periods can have the most texts merely by being several.
  const solid = bins.filter((bin) =>
    wholes ? wholes[bin] >= LEAST_FOR_PEAK : counts[bin] && !isPooled(dates, bin),
  );
  const [top] = (solid.length ? solid : bins).toSorted((a, b) => value(b) - value(a));
  const reading = (/** @type {number} */ bin) => {
    const amount = wholes
      ? `${percent(shares[bin], 1, 0)} of ${number(wholes[bin])}`
      : counted(counts[bin], noun().one);
    const isOneWeek = dates.unit === "week" && !isPooled(dates, bin);
    return `${amount}, ${isOneWeek ? "week of " : ""}${binName(dates, bin)}`;
  };
  const peak = most ? `Peak: ${reading(top)}` : "No dated texts";
  const readout = h("p", { class: "hint" }, peak);
  const captioned = topic === undefined && bins.length <= MOST_CAPTIONS;
  const columns = bins.map((bin) => {
    const to = counts[bin] ? binLink(dates, bin, topic) : undefined;
    const props = {
      href: to && address(to),
      tabindex: -1,
      "--share": value(bin) / most || 0,
      mouseenter: () => show(readout, reading(bin)),
    };
    const captions = captioned && [
      h("span", { class: "above" }, number(counts[bin])),
      h("span", { class: "below" }, binName(dates, bin)),
    ];
    return h(
      "a",
      props,
      h("i", { class: solid.length && !solid.includes(bin) ? "thin" : undefined }),
      captions,
    );
  });
  const trend = difference(dates, Number(topic), dates.regular - 1);
  const chart = h(
    "li",
    { "--colour": fill, class: captioned && "captioned" },
    h("h3", {}, title, trend && h("span", { class: "badge" }, trend === "higher" ? "Rose" : "Fell")),
    readout,
    h("div", { class: "columns", "aria-hidden": "true", mouseleave: () => show(readout, peak) }, columns),
    h(
      "p",
      { class: "ends" },
      [...new Set([bins[0], bins[bins.length - 1]])].map((bin) => h("span", {}, binName(dates, bin))),
    ),
  );
  chart.append(saving(`${name} over time`, chart));
  return chart;
}

/** The periods that the filters leave, without the bins of blank and stray dates. @param {Dates} dates @param {number} column */
function shownPeriods(dates, column) {
  const periods = [...Array(dates.regular).keys()];
  for (const [filtered, first, last] of filters().bins) {
    if (filtered === column && first < dates.regular) return periods.slice(first, Math.max(first, last) + 1);
  }
  return periods;
}

/** @param {Dates} dates @param {Route} route @returns {View} */
export function timeView(dates, route) {
  const shares = route.as === "column";
  const { sizes, series } = seriesOf(dates);
  const column = report.breakdowns.indexOf(dates);
  const bins = shownPeriods(dates, column);
  const undated = total(sizes.slice(dates.regular));
  const charts = series.map((line) => {
    const { topic } = line;
    const ofTopic = {
      name: topic?.name ?? noTopicName(),
      title: lineLink(topic),
      fill: colour(topic?.id),
      topic: topic?.id ?? "none",
      counts: line.counts,
      shares: line.shares,
    };
    return timeChart(dates, bins, ofTopic, shares ? sizes : undefined);
  });
  const hint = [
    shares ? `The share of each ${dates.unit}'s ${thoseOnTopic()}.` : `${noun().heading} per ${dates.unit}.`,
    " Each chart has its own scale.",
    bins.some((bin) => isPooled(dates, bin)) && ` Some bars pool several ${dates.unit}s.`,
    !report.redacted && " Open a bar to read its texts.",
    undated > 0 && ` Left out for want of a usable date: ${counted(undated, noun().one)}.`,
  ];
  const measure = shares ? "column" : "counts";
  // The table is made when it is first unfolded.
  const toggle = () => {
    if (figures.children.length === 1) figures.append(heatTable(dates, measure));
  };
  const figures = h("details", { class: "figures", toggle }, h("summary", {}, "The figures as a table"));
  const all = `All ${noun().many}`;
  const chartList = h(
    "ol",
    { class: "charts" },
    timeChart(dates, bins, { name: all, title: all, fill: colour(null), counts: sizes }),
    charts,
  );
  const controls = [
    choice(
      "as",
      [
        ["counts", "Counts"],
        ["column", "Shares"],
      ],
      measure,
    ),
    saving("Topics over time", chartList, () => tableLines(dates, measure)),
  ];
  const trends = findingsOn(column, "No topic rose or fell by more than chance would explain.");
  return {
    content: [trends, screenHead("Topics over time", hint, controls), readingLine(), chartList, figures],
  };
}
