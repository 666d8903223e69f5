// How each topic goes with a yes-or-no outcome.

/** @import { Outcome, Outcomes, View } from "../types.js" */
/** @import { Pricing } from "./costs.js" */
import { costSections, explainedTile } from "./costs.js";
import { noun } from "./data.js";
import { figures } from "./figures.js";
import { counted } from "./format.js";
import { filters } from "./route.js";
import { thoseOnTopic } from "./scope.js";
import { shareInWords } from "./shares.js";
import { tested } from "./slice.js";
import { savedTable } from "./table.js";
import { isolated, screenHead, tiles } from "./widgets.js";

/** @param {Outcome} outcome @returns {Pricing} */
function outcomePricing({ by_tone, commented }) {
  const cause = by_tone ? "complaints" : "mentions";
  return {
    measure: "outcome",
    byTone: by_tone,
    unit: 100,
    commented,
    axis: `Points more with the outcome that go with its ${cause}`,
    headings: {
      mean: "With the outcome",
      cost: `More with ${cause}`,
      each: "More for each of those people",
      gain: "Fewer with praise",
    },
    meanInWords: shareInWords,
  };
}

/** The share who have it, with whose share it is. @param {Outcome} outcome @returns {[string, string, string][]} */
function outcomeTiles({ known, share, commented }) {
  const { mean, known: commenters } = figures.outcome;
  const ofFigures = mean === null ? "None" : shareInWords(mean);
  const name = commented < 1 ? "Commenters with the outcome" : "With the outcome";
  const base = `Of ${counted(commenters, noun().one)}${filters().bins.length ? ", under these filters" : ""}`;
  if (commented >= 1 || !tested?.outcome) return [[name, ofFigures, base]];
  return [
    [
      "With the outcome",
      shareInWords(share),
      `Of ${counted(known, "respondent")}, with a comment or without`,
    ],
    [name, ofFigures, base],
  ];
}

/** @param {Outcome} ofAllRows @param {Outcomes} bins @returns {View} */
export function outcomeView(ofAllRows, bins) {
  const outcome = tested?.outcome ?? ofAllRows;
  const { name, r2, commented } = outcome;
  const hint = [
    "Each topic against the outcome, with the other topics held fixed. This is association: it does not show that a topic causes it.",
    commented < 1 && " The topics describe only those who commented.",
  ];
  const content = [
    screenHead(["What goes with “", isolated(name), "”"], hint),
    tiles([...outcomeTiles(outcome), explainedTile(r2)]),
    costSections(outcomePricing(outcome), name, "the percentage who have the outcome"),
    savedTable("Topics by outcome", `The share of each group's ${thoseOnTopic()}.`, bins, "column"),
  ];
  return { content };
}
