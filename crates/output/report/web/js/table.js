// Topics by the bins of a column, as a shaded table whose cells open their texts.

/** @import { Breakdown, Topic } from "../types.js" */
import { binName, hasOverlappingBins, noTopicName, noun, report } from "./data.js";
import { h } from "./dom.js";
import { difference, figures, figuresOf, fraction, seriesOf } from "./figures.js";
import { counted, largest, number, percent, total } from "./format.js";
import { binLink } from "./route.js";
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
  const counts = { name: noun().heading, ofBins: sizes, ofAll: figures.respondents };
  if (!report.weights) return [counts];
  return [
    counts,
    { name: "Weighted base", ofBins: bases.map(({ weight }) => weight), ofAll: figures.weight },
    { name: "Effective base", ofBins: bases.map(({ effective }) => effective), ofAll: figures.effective },
  ];
}

/** The same figures as lines of a file. @param {Breakdown} breakdown @param {string} measure */
export function tableLines(breakdown, measure) {
  return [
    ["topic", ...breakdown.names],
    ...valuedSeries(breakdown, measure).map(({ topic, values }) => [topic?.name ?? noTopicName(), ...values]),
    ...baseLines(breakdown).map(({ name, ofBins }) => [name, ...ofBins]),
  ];
}

/** Weights may add up to 1, so a small sum of them keeps its decimals. @param {number} base */
const baseInWords = (base) => number(base < 10 ? base : Math.round(base));

/** The columns in runs of about the same length, each of which fits on paper. @param {number[]} order */
function printedColumns(order) {
  const tables = Math.ceil(order.length / PRINTED_COLUMNS);
  const width = Math.ceil(order.length / tables);
  return Array.from({ length: tables }, (_, index) => order.slice(index * width, (index + 1) * width));
}

/**
 * @param {Breakdown} breakdown
 * @param {string} measure `counts`, or shares of each `column` or of each `topic`.
 * @param {number[]} order The columns.
 * @param {(topic: Topic | undefined, bin: number) => boolean} [isMatch]
 */
export function heatTable(breakdown, measure, order = [...breakdown.names.keys()], isMatch) {
  const series = valuedSeries(breakdown, measure);
  const most = largest(series.map(({ values }) => largest(values)));
  const cell = (/** @type {(typeof series)[0]} */ { topic, counts, values }, /** @type {number} */ bin) => {
    const count = counts[bin];
    const apart = difference(breakdown, topic?.id, bin);
    if (!count && !apart) return h("td");
    const remark = apart ? `, ${apart} than chance would explain` : "";
    const props = {
      "--heat": fraction(values[bin], most),
      title: `${binName(breakdown, bin)}: ${counted(count, noun().one)}${remark}`,
      class: isMatch?.(topic, bin) ? "match" : apart,
    };
    const shown = measure === "counts" ? number(count) : percent(values[bin], 1, 0);
    return h("td", props, link(binLink(breakdown, bin, topic?.id ?? "none"), "", shown));
  };
  const table = (/** @type {number[]} */ bins) => {
    const rows = series.map((line) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, lineLink(line.topic)),
        bins.map((bin) => cell(line, bin)),
        h("td", {}, number(line.mentioned)),
      ),
    );
    const names = bins.map((bin) =>
      h("th", { scope: "col", title: binName(breakdown, bin) }, isolated(binName(breakdown, bin))),
    );
    const bases = baseLines(breakdown).map(({ name, ofBins, ofAll }) => {
      const cells = [...bins.map((bin) => ofBins[bin]), ofAll].map((base) => h("td", {}, baseInWords(base)));
      return h("tr", {}, h("th", { scope: "row" }, name), cells);
    });
    return h(
      "table",
      { class: bins.length > MOST_FLAT_NAMES ? "heat dense" : "heat" },
      h("thead", {}, h("tr", {}, h("th", {}, "Topic"), names, h("th", {}, h("bdi", {}, noun().heading)))),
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
