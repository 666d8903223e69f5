// Topics by the bins of a column, as a shaded table whose cells open their texts.

/** @import { Base, Breakdown, Topic } from "../types.js" */
import { binName, hasOverlappingBins, noTopicName, noun, report } from "./data.js";
import { h } from "./dom.js";
import { figures, figuresOf, fraction, seriesOf, thinBins } from "./figures.js";
import { counted, largest, number, percent, total } from "./format.js";
import { binLink } from "./route.js";
import { saved } from "./save.js";
import { countedAs, shownBins, thoseOnTopic, toneWords } from "./scope.js";
import { shareInWords } from "./shares.js";
import { arrow, marksInWords, marksOf } from "./slice.js";
import { lineLink, link, isolated } from "./widgets.js";

/** With more columns than this, their names stand upright. */
const MOST_FLAT_NAMES = 12;
/** On paper, a table is broken into tables of so many columns. */
const PRINTED_COLUMNS = 14;

/** Each topic's line, with its cells' values: counts, or shares of each `column` or of the `topic`. @param {Breakdown} breakdown @param {string} measure */
function valuedSeries(breakdown, measure) {
  const { series, bases } = seriesOf(breakdown);
  return series.map((line) => {
    if (measure === "counts") return { ...line, values: line.counts };
    if (measure === "column") return { ...line, values: line.shares };
    const weights = line.shares.map((share, bin) => share * bases[bin].weight);
    const whole = hasOverlappingBins(breakdown)
      ? figuresOf(line.topic?.id ?? null).share * figures.weight
      : total(weights);
    return { ...line, values: weights.map((weight) => fraction(weight, whole)) };
  });
}

/** The bases of the bins and of all. A weighted table has three. @param {Breakdown} breakdown */
function baseLines(breakdown) {
  const { sizes, bases } = seriesOf(breakdown);
  const name = toneWords() ? `${noun().heading} in any tone` : noun().heading;
  const counts = { name, ofBins: sizes, ofAll: figures.respondents };
  if (!report.weights) return [counts];
  return [
    counts,
    { name: "Weighted base", ofBins: bases.map(({ weight }) => weight), ofAll: figures.weight },
    { name: "Effective base", ofBins: bases.map(({ effective }) => effective), ofAll: figures.effective },
  ];
}

/** The same figures as lines of a file. A bin with no text has no share. @param {Breakdown} breakdown @param {string} measure */
export function tableLines(breakdown, measure) {
  const bins = shownBins(breakdown);
  const { sizes } = seriesOf(breakdown);
  const valuesIn = (/** @type {number[]} */ values) =>
    bins.map((bin) => (sizes[bin] || measure !== "column" ? values[bin] : null));
  return [
    ["topic", ...bins.map((bin) => breakdown.names[bin])],
    ...valuedSeries(breakdown, measure).map(({ topic, values }) => [
      topic?.name ?? noTopicName(),
      ...valuesIn(values),
    ]),
    ...baseLines(breakdown).map(({ name, ofBins }) => [name, ...bins.map((bin) => ofBins[bin])]),
  ];
}

/** The bins that are too thin for a measure. @param {Breakdown} breakdown @param {string} measure */
function thinFor(breakdown, measure) {
  return thinBins(measure === "column" ? shownBins(breakdown) : [], seriesOf(breakdown).sizes);
}

/** What the marks and the pale shares mean, if there are any. @param {Breakdown} breakdown @param {string} measure */
export function tableKey(breakdown, measure) {
  const { thin, least } = thinFor(breakdown, measure);
  return [
    marksOf(breakdown).length > 0 && ` ${marksInWords(breakdown)}`,
    thin.size > 0 &&
      ` Pale shares rest on fewer than ${counted(least, noun().one)}. They set no scale, and may exceed it.`,
  ];
}

/** A topic's surest rise or fall: its periods, and their share together against that before. @param {Breakdown} breakdown @param {number | undefined} topic */
export function trendOf(breakdown, topic) {
  const mark = breakdown.role !== "group" && marksOf(breakdown).find((mark) => mark.topic === topic);
  if (!mark) return undefined;
  const { bases } = figures.breakdowns[report.breakdowns.indexOf(breakdown)];
  const position = report.topics.findIndex(({ id }) => id === topic);
  const shareIn = (/** @type {Base[]} */ span) => {
    const mentioning = total(span.map(({ weight, shares }) => weight * shares[position]));
    return shareInWords(fraction(mentioning, total(span.map(({ weight }) => weight))));
  };
  const { first, last, isHigher } = mark;
  const when = first === last ? `in ${binName(breakdown, first)}` : `from ${binName(breakdown, first)} on`;
  const words = `${arrow(isHigher)} ${shareIn(bases.slice(first, last + 1))} ${when}, ${shareIn(bases.slice(0, first))} before`;
  return { first, last, words };
}

/** Weights may add up to 1, so a small sum of them keeps its decimals. @param {number} base */
const baseInWords = (base) => number(base < 10 ? base : Math.round(base));

/** The columns in runs of about the same length, each of which fits on paper. @param {number[]} order */
function printedColumns(order) {
  const tables = Math.ceil(order.length / PRINTED_COLUMNS);
  const width = Math.ceil(order.length / tables);
  return Array.from({ length: tables }, (_, index) => order.slice(index * width, (index + 1) * width));
}

/** @typedef {(topic: Topic | undefined, bin: number) => boolean} IsMatch */

/**
 * What makes a line's cells. A group's mark is of its one cell. A trend is of its periods together, and is drawn under them.
 * @param {Breakdown} breakdown @param {string} measure @param {IsMatch} [isMatch]
 */
function cellMaker(breakdown, measure, isMatch) {
  const series = valuedSeries(breakdown, measure);
  const { thin } = thinFor(breakdown, measure);
  const most = largest(series.map(({ values }) => largest(values.filter((_, bin) => !thin.has(bin)))));
  const groupMarks = breakdown.role === "group" ? marksOf(breakdown) : [];
  return (/** @type {(typeof series)[0]} */ { topic, counts, values }, /** @type {number[]} */ bins) => {
    const trend = trendOf(breakdown, topic?.id);
    return bins.map((bin) => {
      const count = counts[bin];
      const mark = groupMarks.find((mark) => mark.topic === topic?.id && mark.first === bin);
      const span = trend && bin >= trend.first && bin <= trend.last && h("i", { class: "span" });
      if (!count && !mark) return h("td", { class: "of-bin" }, span);
      const remark = mark ? `, ${mark.isHigher ? "higher" : "lower"} than chance would explain` : "";
      const kinds = ["of-bin", isMatch?.(topic, bin) && "match", mark && "apart", thin.has(bin) && "thin"];
      const props = {
        "--heat": thin.has(bin) ? 0 : fraction(values[bin], most),
        title: `${binName(breakdown, bin)}: ${number(count)} ${thoseOnTopic()}${remark}`,
        class: kinds.filter(Boolean).join(" "),
      };
      const shown = measure === "counts" ? number(count) : percent(values[bin], 1, 0);
      const sign = mark && h("small", {}, ` ${arrow(mark.isHigher)}`);
      return h("td", props, link(binLink(breakdown, bin, topic?.id ?? "none"), "", shown, sign), span);
    });
  };
}

/**
 * @param {Breakdown} breakdown
 * @param {string} measure `counts`, or shares of each `column` or of each `topic`.
 * @param {number[]} order The columns.
 * @param {IsMatch} [isMatch]
 */
export function heatTable(breakdown, measure, order = shownBins(breakdown), isMatch) {
  const series = valuedSeries(breakdown, measure);
  const cellsOf = cellMaker(breakdown, measure, isMatch);
  const hasTrends = breakdown.role !== "group" && marksOf(breakdown).length > 0;
  const trendCell = (/** @type {string | undefined} */ words) =>
    hasTrends && h("th", { class: "trend" }, words);
  const table = (/** @type {number[]} */ bins) => {
    const rows = series.map((line) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, lineLink(line.topic)),
        trendCell(trendOf(breakdown, line.topic?.id)?.words),
        cellsOf(line, bins),
        h("td", {}, number(line.mentioned)),
      ),
    );
    const names = bins.map((bin) =>
      h(
        "th",
        { scope: "col", class: "of-bin", title: binName(breakdown, bin) },
        isolated(binName(breakdown, bin)),
      ),
    );
    const bases = baseLines(breakdown).map(({ name, ofBins, ofAll }) => {
      const cells = bins.map((bin) => h("td", { class: "of-bin" }, baseInWords(ofBins[bin])));
      return h(
        "tr",
        {},
        h("th", { scope: "row" }, name),
        trendCell(""),
        cells,
        h("td", {}, baseInWords(ofAll)),
      );
    });
    const head = [
      h("th", {}, "Topic"),
      trendCell("Share in the underlined periods"),
      names,
      h("th", {}, h("bdi", {}, countedAs())),
    ];
    const kinds = ["heat", bins.length > MOST_FLAT_NAMES && "dense", breakdown.role === "date" && "of-time"];
    return h(
      "table",
      { class: kinds.filter(Boolean).join(" ") },
      h("thead", {}, h("tr", {}, head)),
      h("tbody", {}, rows),
      h("tfoot", {}, bases),
    );
  };
  const scroller = h(
    "div",
    { class: "scroller", tabindex: 0, role: "region", "aria-label": `Topics by ${breakdown.column}` },
    table(order),
  );
  scroller.addEventListener("print", () => scroller.replaceChildren(...printedColumns(order).map(table)));
  return scroller;
}

/** A table under a heading, with its key and the buttons that save it. @param {string} title @param {string} meaning @param {Breakdown} breakdown @param {string} measure */
export function savedTable(title, meaning, breakdown, measure) {
  const hint = [meaning, tableKey(breakdown, measure)];
  return saved(title, hint, heatTable(breakdown, measure), () => tableLines(breakdown, measure));
}
