// Topics by the bins of a column, as a shaded table whose cells open their texts.

/** @import { Breakdown, Topic } from "../types.js" */
import { binLink, binName, report, seriesOf } from "./data.js";
import { h } from "./dom.js";
import { counted, largest, number, percent, total } from "./format.js";
import { link, own, topicLink } from "./widgets.js";

/** With more columns than this, their names stand upright. */
const MOST_FLAT_NAMES = 12;

/**
 * @param {Breakdown} breakdown
 * @param {string} measure `counts`, or shares of each `column` or of each `topic`.
 * @param {number[]} bins The columns, in order.
 * @param {(topic: Topic | undefined, bin: number) => boolean} [isMatch]
 */
export function heatTable(breakdown, measure, bins = [...breakdown.names.keys()], isMatch) {
  const [series, sizes] = [seriesOf(breakdown), breakdown.counts.map(total)];
  const wholes = series.map(({ counts }) => {
    const size = total(counts);
    return sizes.map((column) => (measure === "column" ? column : measure === "topic" ? size : 1) || 1);
  });
  const most = largest(
    series.map(({ counts }, at) => largest(counts.map((count, bin) => count / wholes[at][bin]))),
  );
  const rows = series.map(({ topic, counts }, at) => {
    const cells = bins.map((bin) => {
      const [count, whole] = [counts[bin], wholes[at][bin]];
      if (!count) return h("td");
      const title = `${binName(breakdown, bin)}: ${counted(count, "text")}`;
      const shown = measure === "counts" ? number(count) : percent(count, whole, 0);
      const props = { "--heat": count / whole / most, title, class: isMatch?.(topic, bin) && "match" };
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
  const sums = [...bins.map((bin) => sizes[bin]), report.totals.texts].map((size) =>
    h("td", {}, number(size)),
  );
  const table = h(
    "table",
    { class: bins.length > MOST_FLAT_NAMES ? "heat dense" : "heat", "--columns": bins.length },
    h("thead", {}, h("tr", {}, h("th", {}, "Topic"), names, h("th", {}, h("bdi", {}, "Texts")))),
    h("tbody", {}, rows),
    h("tfoot", {}, h("tr", {}, h("th", { scope: "row" }, "Texts"), sums)),
  );
  return h("div", { class: "scroller", tabindex: 0 }, table);
}
