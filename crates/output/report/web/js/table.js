// Topics by the bins of a column, as a shaded table whose cells open their texts.

/** @import { Breakdown, Topic } from "../types.js" */
import { binName } from "./data.js";
import { h } from "./dom.js";
import { difference, figures, seriesOf } from "./figures.js";
import { counted, largest, number, percent, total } from "./format.js";
import { binLink } from "./route.js";
import { NO_TOPIC, link, own, topicLink } from "./widgets.js";

/** With more columns than this, their names stand upright. */
const MOST_FLAT_NAMES = 12;
/** On paper, a table is broken into pieces of so many columns. */
const PRINTED_COLUMNS = 14;

/** What a cell's count is a share of. @param {string} measure @param {number} column @param {number[]} counts */
const wholeOf = (measure, column, counts) =>
  (measure === "column" ? column : measure === "topic" ? total(counts) : 1) || 1;

/** The same figures as lines of a file. @param {Breakdown} breakdown @param {string} measure */
export function tableLines(breakdown, measure) {
  const { sizes, series } = seriesOf(breakdown);
  const lines = series.map(({ topic, counts }) => [
    topic?.name ?? NO_TOPIC,
    ...counts.map((count, bin) => count / wholeOf(measure, sizes[bin], counts)),
  ]);
  return [["topic", ...breakdown.names], ...lines, ["Texts", ...sizes]];
}

/**
 * @param {Breakdown} breakdown
 * @param {string} measure `counts`, or shares of each `column` or of each `topic`.
 * @param {number[]} order The columns.
 * @param {(topic: Topic | undefined, bin: number) => boolean} [isMatch]
 */
export function heatTable(breakdown, measure, order = [...breakdown.names.keys()], isMatch) {
  const { series, sizes } = seriesOf(breakdown);
  const most = largest(
    series.map(({ counts }) =>
      largest(counts.map((count, bin) => count / wholeOf(measure, sizes[bin], counts))),
    ),
  );
  const table = (/** @type {number[]} */ bins) => {
    const rows = series.map(({ topic, counts }) => {
      const cells = bins.map((bin) => {
        const [count, whole, apart] = [
          counts[bin],
          wholeOf(measure, sizes[bin], counts),
          difference(breakdown, topic?.id, bin),
        ];
        if (!count && !apart) return h("td");
        const title = `${binName(breakdown, bin)}: ${counted(count, "text")}${apart ? `, ${apart} than chance would explain` : ""}`;
        const shown = measure === "counts" ? number(count) : percent(count, whole, 0);
        const props = {
          "--heat": count / whole / most,
          title,
          class: isMatch?.(topic, bin) ? "match" : apart,
        };
        return h("td", props, link(binLink(breakdown, bin, topic?.id ?? "none"), "", shown));
      });
      return h(
        "tr",
        {},
        h("th", { scope: "row" }, topicLink(topic)),
        cells,
        h("td", {}, number(total(counts))),
      );
    });
    const names = bins.map((bin) =>
      h("th", { scope: "col", title: binName(breakdown, bin) }, own(binName(breakdown, bin))),
    );
    const sums = [...bins.map((bin) => sizes[bin]), figures.texts].map((size) => h("td", {}, number(size)));
    return h(
      "table",
      { class: bins.length > MOST_FLAT_NAMES ? "heat dense" : "heat" },
      h("thead", {}, h("tr", {}, h("th", {}, "Topic"), names, h("th", {}, h("bdi", {}, "Texts")))),
      h("tbody", {}, rows),
      h("tfoot", {}, h("tr", {}, h("th", { scope: "row" }, "Texts"), sums)),
    );
  };
  const scroller = h(
    "div",
    { class: "scroller", tabindex: 0, role: "region", "aria-label": `Topics by ${breakdown.column}` },
    table(order),
  );
  const pieces = Math.ceil(order.length / PRINTED_COLUMNS);
  const width = Math.ceil(order.length / pieces);
  const piece = (/** @type {unknown} */ _, /** @type {number} */ at) =>
    table(order.slice(at * width, (at + 1) * width));
  scroller.addEventListener("print", () =>
    scroller.replaceChildren(...Array.from({ length: pieces }, piece)),
  );
  return scroller;
}
