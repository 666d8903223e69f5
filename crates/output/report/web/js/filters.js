// The filters by group, period, rating and tone, which hold on every screen.

/** @import { Breakdown } from "../types.js" */
import { TONES, binName, hasTone, noun, report } from "./data.js";
import { h } from "./dom.js";
import { figures, talliedShare } from "./figures.js";
import { counted, number, percent } from "./format.js";
import { adjust, filters, here, isFiltered, unfiltered, within } from "./route.js";
import { toneWords } from "./scope.js";
import { menu, isolated } from "./widgets.js";

/** The first and last bin that a column is filtered to, if it is. @param {number} column */
function chosenBins(column) {
  for (const [filtered, first, last] of filters().bins) {
    if (filtered === column) return { first, last };
  }
  return undefined;
}

/** A menu of bins or, for periods and ratings, two for the ends of a range. @param {Breakdown} breakdown @param {number} column */
function binMenus(breakdown, column) {
  const chosen = chosenBins(column);
  if (breakdown.role === "label" && !chosen) return null;
  const { regular } = breakdown;
  const isRange = ["date", "rating"].includes(breakdown.role) && regular > 2;
  /** @type {[string, string][]} */
  const options = breakdown.names.map((_, bin) => [String(bin), binName(breakdown, bin)]);
  const filterTo = (/** @type {number} */ first, /** @type {number} */ last) =>
    adjust({ ...here(), ...within([column, first, last]) });

  /** A range keeps its end if it can, and otherwise runs to the last regular bin. @param {number} first */
  function endFor(first) {
    if (!isRange || first >= regular) return first;
    if (chosen && chosen.last >= first && chosen.last < regular) return chosen.last;
    return regular - 1;
  }

  /** @param {string} bin */
  function pickStart(bin) {
    if (bin) filterTo(Number(bin), endFor(Number(bin)));
    else adjust({ ...here(), [`in${column}`]: undefined });
  }

  const label = isRange ? `${breakdown.column}, from` : breakdown.column;
  const start = menu(
    { id: `in${column}`, "aria-label": label },
    [["", "All"], ...options],
    chosen ? String(chosen.first) : "",
    pickStart,
  );
  const hasEnd = chosen && chosen.first < regular && (isRange || chosen.last > chosen.first);
  const end =
    hasEnd &&
    menu(
      { id: `to${column}`, "aria-label": `${breakdown.column}, to` },
      options.slice(chosen.first, regular),
      String(chosen.last),
      (bin) => filterTo(chosen.first, Number(bin)),
    );
  return h(
    "span",
    { class: chosen ? "filter set" : "filter" },
    isolated(breakdown.column),
    start,
    end && ["to", end],
  );
}

function toneMenu() {
  const { tone } = filters();
  /** @type {[string, string][]} */
  const tones = TONES.map(({ key, many }) => [key, many]);
  const current = tone === undefined ? "" : TONES[tone].key;
  const pick = (/** @type {string} */ key) => adjust({ ...here(), tone: key });
  const select = menu({ id: "tone", "aria-label": "Tone" }, [["", "All"], ...tones], current, pick);
  return h("span", { class: current ? "filter set" : "filter" }, "tone", select);
}

/** How many respondents the filters leave, and a button that lifts them. */
function filterOutcome() {
  const share = talliedShare();
  const inBins = filters().bins.length > 0 ? `${number(figures.respondents)} of ` : "";
  const inTone = toneWords() && `, ${number(figures.listed)} of them ${toneWords()?.withAny}`;
  const left = [inBins, counted(report.totals.respondents, noun().one), inTone];
  const estimated = share < 1 && ` (estimated from ${percent(share, 1, 0)} of the rows)`;
  const click = () => adjust({ ...here(), ...unfiltered() });
  return [
    h("span", { class: "left" }, left, estimated),
    h("button", { type: "button", id: "unfilter", click }, "Clear filters"),
  ];
}

export function filterBar() {
  if (report.redacted) return null;
  return [report.breakdowns.map(binMenus), hasTone() && toneMenu(), isFiltered() && filterOutcome()];
}
