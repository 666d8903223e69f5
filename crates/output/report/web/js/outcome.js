// How each topic goes with a yes-or-no outcome.

/** @import { Outcome, Outcomes, View } from "../types.js" */
/** @import { Pricing } from "./costs.js" */
import { costSections } from "./costs.js";
import { noun, thoseOnTopic } from "./data.js";
import { figures } from "./figures.js";
import { counted, percent, signed } from "./format.js";
import { filters, isFiltered } from "./route.js";
import { saved } from "./save.js";
import { shareInWords } from "./shares.js";
import { heatTable, tableLines } from "./table.js";
import { isolated, screenHead, tiles } from "./widgets.js";

/** @param {Outcome} outcome @returns {Pricing} */
function outcomePricing({ by_tone, commented }) {
  const cause = by_tone ? "complaints" : "mentions";
  return {
    measure: "outcome",
    byTone: by_tone,
    // The page has the bins only of those who commented, so a filter on bins leaves their share alone.
    scale: filters().bins.length ? 100 / commented : 100,
    axis: `Points more with the outcome that go with its ${cause}`,
    headings: { mean: "With the outcome", cost: `More with ${cause}`, gain: "Fewer with praise" },
    meanInWords: shareInWords,
  };
}

/** The share who have it, with whose share it is. @param {Outcome} outcome @returns {[string, string, string][]} */
function outcomeTiles({ known, share, commented }) {
  const { mean, known: commenters } = figures.outcome;
  const ofFigures = mean === null ? "None" : shareInWords(mean);
  const name = commented < 1 ? "Commenters with the outcome" : "With the outcome";
  const base = `Of ${counted(commenters, noun().one)}${filters().bins.length ? ", under these filters" : ""}`;
  if (commented >= 1 || filters().bins.length) return [[name, ofFigures, base]];
  return [
    [
      "With the outcome",
      shareInWords(share),
      `Of ${counted(known, "respondent")}, with a comment or without`,
    ],
    [name, ofFigures, base],
  ];
}

/** @param {Outcome} outcome @param {Outcomes} bins @returns {View} */
export function outcomeView(outcome, bins) {
  const { name, r2, commented } = outcome;
  const hint = [
    "Each topic against the outcome, with the other topics held fixed. This is association: it does not show that a topic causes it.",
    commented < 1 && " The topics describe only those who commented.",
    isFiltered() &&
      " The effect of one mention comes from all texts, and their number from the filtered ones.",
  ];
  const content = [
    screenHead(["What goes with “", isolated(name), "”"], hint),
    tiles([
      ...outcomeTiles(outcome),
      r2 !== null && [
        "Explained by the topics",
        percent(Math.max(0, r2), 1, 0),
        `Cross-validated R² of ${signed(r2).replace("+", "")}, on all texts`,
      ],
    ]),
    costSections(outcomePricing(outcome), "the percentage who have the outcome"),
    saved(
      "Topics by outcome",
      `The share of each group's ${thoseOnTopic()}.`,
      heatTable(bins, "column"),
      () => tableLines(bins, "column"),
    ),
  ];
  return { content };
}
