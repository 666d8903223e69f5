// Topics over time: a small chart for each.

/** @import { Child, Dates, Route, View } from "../types.js" */
import { binName, noTopicName, noun, report } from "./data.js";
import { h, show } from "./dom.js";
import { seriesOf, thinBins } from "./figures.js";
import { findingsOn } from "./findings.js";
import { counted, largest, number, percent, total } from "./format.js";
import { colour } from "./layout.js";
import { address, binLink } from "./route.js";
import { saving } from "./save.js";
import { shownBins, thoseOnTopic, toneWords } from "./scope.js";
import { readingLine } from "./shares.js";
import { savedTable, tableKey, tableLines, trendOf } from "./table.js";
import { choice, lineLink, screenHead } from "./widgets.js";

/** With so few periods, the wide chart of all texts has room to name each. */
const MOST_CAPTIONS = 16;

/** Whether the copy for sharing has joined several periods, as in “up to 2024-03”. @param {Dates} dates @param {number} bin */
const isPooled = (dates, bin) => dates.names[bin].includes(" ");

/**
 * @param {Dates} dates @param {number[]} bins
 * @param {{ name: string, title: Child, hint: Child, fill: string, topic?: string | number, counts: number[], shares?: number[] }} series
 * @param {number[]} [wholes] The texts of each period, to show shares of them.
 */
function timeChart(dates, bins, { name, title, hint, fill, topic, counts, shares = [] }, wholes) {
  const value = (/** @type {number} */ bin) => (wholes ? shares[bin] : counts[bin]);
  const { thin } = thinBins(wholes ? bins : [], wholes ?? []);
  const most = largest(bins.filter((bin) => !thin.has(bin)).map(value));
  // Pooled periods can have the most texts merely by being several.
  const solid = bins.filter((bin) => counts[bin] && (wholes ? !thin.has(bin) : !isPooled(dates, bin)));
  const [top] = (solid.length ? solid : bins).toSorted((a, b) => value(b) - value(a));
  const reading = (/** @type {number} */ bin) => {
    const amount = wholes
      ? `${percent(shares[bin], 1, 0)} of ${number(wholes[bin])}`
      : counted(counts[bin], noun().one);
    const isOneWeek = dates.unit === "week" && !isPooled(dates, bin);
    return `${amount}, ${isOneWeek ? "week of " : ""}${binName(dates, bin)}`;
  };
  const peak = counts[top] ? `Peak: ${reading(top)}` : "None";
  const readout = h("p", { class: "hint" }, peak);
  const isFew = bins.length <= MOST_CAPTIONS;
  const trend = trendOf(dates, Number(topic));
  const columns = bins.map((bin) => {
    const to = counts[bin] ? binLink(dates, bin, topic) : undefined;
    const props = {
      href: to && address(to),
      tabindex: -1,
      "--share": Math.min(1, value(bin) / most) || 0,
      mouseenter: () => show(readout, reading(bin)),
    };
    const captions = isFew && [
      h(
        "span",
        { class: "above" },
        wholes ? wholes[bin] > 0 && percent(shares[bin], 1, 0) : number(counts[bin]),
      ),
      h("span", { class: "below" }, binName(dates, bin)),
    ];
    return h(
      "a",
      props,
      h("i", { class: solid.length && !solid.includes(bin) ? "thin" : undefined }),
      trend && bin >= trend.first && bin <= trend.last && h("b", { class: "span" }),
      captions,
    );
  });
  const chart = h(
    "li",
    { "--colour": fill, class: isFew && (topic === undefined ? "captioned" : "few") },
    h("h3", {}, title),
    readout,
    h("div", { class: "columns", "aria-hidden": "true", mouseleave: () => show(readout, peak) }, columns),
    h(
      "p",
      { class: "ends" },
      [...new Set([bins[0], bins[bins.length - 1]])].map((bin) => h("span", {}, binName(dates, bin))),
    ),
    trend && h("p", { class: "trend" }, trend.words),
  );
  chart.append(saving(`${name} over time`, chart, undefined, { hint }));
  return chart;
}

/** The periods that the filters leave, without the bins of blank and stray dates. @param {Dates} dates */
function shownPeriods(dates) {
  const periods = shownBins(dates).filter((bin) => bin < dates.regular);
  return periods.length ? periods : [...Array(dates.regular).keys()];
}

/** The chart of all texts, or of those with a tone on any topic. @param {Dates} dates @param {number[]} bins */
function volumeChart(dates, bins) {
  const inTone = toneWords()?.withAny;
  const name = inTone ? `${noun().heading} ${inTone}` : `All ${noun().many}`;
  const series = { name, title: name, fill: colour(null), counts: seriesOf(dates).listed };
  return timeChart(dates, bins, { ...series, hint: `${name} per ${dates.unit}.` });
}

/** @param {Dates} dates @param {Route} route @returns {View} */
export function timeView(dates, route) {
  const shares = route.as === "column";
  const { sizes, series } = seriesOf(dates);
  const column = report.breakdowns.indexOf(dates);
  const bins = shownPeriods(dates);
  const undated = total(sizes.slice(dates.regular));
  const measure = shares ? "column" : "counts";
  const meaning = `${shares ? "The share of each" : "Each"} ${dates.unit}'s ${thoseOnTopic()}.`;
  const key = tableKey(dates, measure);
  const charts = series.map((line) => {
    const { topic } = line;
    const ofTopic = {
      name: topic?.name ?? noTopicName(),
      title: lineLink(topic),
      hint: [meaning, key],
      fill: colour(topic?.id),
      topic: topic?.id ?? "none",
      counts: line.counts,
      shares: line.shares,
    };
    return timeChart(dates, bins, ofTopic, shares ? sizes : undefined);
  });
  const hint = [
    meaning,
    " Each chart has its own scale.",
    bins.some((bin) => isPooled(dates, bin)) && ` Some bars pool several ${dates.unit}s.`,
    undated > 0 && ` Left out for want of a usable date: ${counted(undated, noun().one)}.`,
    key,
  ];
  // The table is made when it is first unfolded.
  const toggle = () => {
    if (figures.children.length === 1)
      figures.append(savedTable(`Topics by ${dates.unit}`, meaning, dates, measure));
  };
  const figures = h("details", { class: "figures", toggle }, h("summary", {}, "The figures as a table"));
  const chartList = h("ol", { class: "charts" }, volumeChart(dates, bins), charts);
  const controls = [
    choice(
      "as",
      [
        ["counts", "Counts"],
        ["column", "Shares"],
      ],
      measure,
    ),
    saving("Topics over time", chartList, () => tableLines(dates, measure), { hint }),
  ];
  const trends = findingsOn(column, "No subject clearly rose or fell, like for like.");
  return {
    content: [
      trends,
      screenHead("Topics over time", [hint, !report.redacted && " Open a bar to read its texts."], controls),
      readingLine(),
      chartList,
      figures,
    ],
  };
}
