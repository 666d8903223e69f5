// The filters by group, period, rating and tone, which hold on every screen.

/** @import { Breakdown } from "../types.js" */
import { TONES, binName, hasTone, report } from "./data.js";
import { h } from "./dom.js";
import { figures, talliedShare } from "./figures.js";
import { counted, number, percent } from "./format.js";
import { adjust, filters, here, isFiltered, unfiltered, within } from "./route.js";
import { menu, own } from "./widgets.js";

/** A menu of bins or, for periods and ratings, two for the ends of a range. @param {Breakdown} breakdown @param {number} at */
function binMenus(breakdown, at) {
  const [, first, last] = filters().bins.find(([column]) => column === at) ?? [at, -1, -1];
  const isRange = ["date", "rating"].includes(breakdown.role) && breakdown.regular > 2;
  /** @type {[string, string][]} */
  const options = breakdown.names.map((_, bin) => [String(bin), binName(breakdown, bin)]);
  const set = (/** @type {number} */ from, /** @type {number} */ to) =>
    adjust({ ...here(), ...within([at, from, to]) });
  const lift = () => adjust({ ...here(), [`in${at}`]: undefined });
  const from = (/** @type {number} */ bin) =>
    set(
      bin,
      !isRange || bin >= breakdown.regular
        ? bin
        : last >= bin && last < breakdown.regular
          ? last
          : breakdown.regular - 1,
    );
  const label = `${breakdown.column}${isRange ? ", from" : ""}`;
  const start = menu(
    { id: `in${at}`, "aria-label": label },
    [["", "All"], ...options],
    first < 0 ? "" : String(first),
    (bin) => (bin ? from(Number(bin)) : lift()),
  );
  const hasEnd = first >= 0 && first < breakdown.regular && (isRange || last > first);
  const end =
    hasEnd &&
    menu(
      { id: `to${at}`, "aria-label": `${breakdown.column}, to` },
      options.slice(first, breakdown.regular),
      String(last),
      (bin) => set(first, Number(bin)),
    );
  return (
    (breakdown.role !== "label" || first >= 0) &&
    h(
      "span",
      { class: first < 0 ? "filter" : "filter set" },
      own(breakdown.column),
      start,
      end && ["to", end],
    )
  );
}

export function filterBar() {
  const { tone } = filters();
  /** @type {[string, string][]} */
  const tones = [["", "All"], ...TONES.map(({ key, many }) => /** @type {[string, string]} */ ([key, many]))];
  const byTone = menu({ id: "tone", "aria-label": "Tone" }, tones, TONES[tone ?? -1]?.key ?? "", (tone) =>
    adjust({ ...here(), tone }),
  );
  const share = talliedShare();
  const left =
    filters().bins.length > 0 && `${number(figures.texts)} of ${counted(report.totals.texts, "text")}`;
  return (
    !report.redacted && [
      report.breakdowns.map(binMenus),
      hasTone() && h("span", { class: tone === undefined ? "filter" : "filter set" }, "tone", byTone),
      isFiltered() && [
        h(
          "span",
          { class: "left" },
          left,
          share < 1 && ` (estimated from ${percent(share, 1, 0)} of the rows)`,
        ),
        h(
          "button",
          { type: "button", id: "unfilter", click: () => adjust({ ...here(), ...unfiltered() }) },
          "Clear filters",
        ),
      ],
    ]
  );
}
