// Topics by group, and against known labels.

/** @import { Groups, Labels, Route, View } from "../types.js" */
import { hasOverlappingBins, report } from "./data.js";
import { h } from "./dom.js";
import { ranked } from "./figures.js";
import { findingsOn } from "./findings.js";
import { percent } from "./format.js";
import { host } from "./host.js";
import { saved, saving } from "./save.js";
import { shownBins, thoseOnTopic } from "./scope.js";
import { readingLine } from "./shares.js";
import { heatTable, tableKey, tableLines } from "./table.js";
import { choice, isolated, screenHead, tiles } from "./widgets.js";

/** Why a column of groups has no finding. @param {Groups} groups */
function withoutFindings(groups) {
  if (shownBins(groups).length === 1) return "The filter leaves one group, so there is nothing to compare.";
  if (hasOverlappingBins(groups))
    return "These groups share respondents, so their differences are not tested.";
  return "No subject clearly differs between these groups, like for like.";
}

/** @param {Groups} groups @param {Route} route @returns {View} */
export function groupView(groups, route) {
  const overlaps = hasOverlappingBins(groups);
  const spread = overlaps
    ? "A respondent can be in several groups, so a row can add up to over 100%."
    : "Each row adds up to 100%.";
  /** @type {[string, string, string][]} */
  const measures = [
    ["column", "Share of group", `The share of each group's ${thoseOnTopic()}.`],
    ["topic", "Share of topic", `The groups of the ${thoseOnTopic()}. ${spread}`],
    ["counts", "Counts", `Each group's ${thoseOnTopic()}.`],
  ];
  const [measure, , meaning] = measures.find(([key]) => key === route.as) ?? measures[0];
  const controls = choice(
    "as",
    measures.map(([key, name]) => [key, name]),
    measure,
  );
  const key = tableKey(groups, measure);
  const hint = [meaning, key, !report.redacted && " Open a cell to read its texts."];
  const chart = h("div", {}, readingLine(), heatTable(groups, measure));
  const save = saving(`Topics by ${groups.column}`, chart, () => tableLines(groups, measure), {
    hint: meaning,
    key,
  });
  const table = h(
    "div",
    {},
    screenHead(["Topics by ", isolated(groups.column)], hint, controls, save),
    host.groupTools(groups),
    chart,
  );
  const differences = findingsOn(report.breakdowns.indexOf(groups), withoutFindings(groups));
  return { content: h("div", { class: "with-aside" }, table, h("aside", {}, differences)) };
}

/** @param {Labels} labels @returns {View} */
export function labelView(labels) {
  const { accuracy, f1, nmi, ami, ari } = labels.scores;
  const topics = ranked();
  const ranks = labels.matching.map((topic) =>
    topic === null ? topics.length : topics.findIndex(({ id }) => id === topic),
  );
  const bins = shownBins(labels).sort((a, b) => ranks[a] - ranks[b]);
  const table = heatTable(labels, "counts", bins, (topic, bin) => labels.matching[bin] === topic?.id);
  const content = [
    screenHead(
      ["Topics against the column “", isolated(labels.column), "”"],
      "The labels played no part in finding the topics. The scores are of all texts' main topics.",
    ),
    tiles([
      ["Accuracy", percent(accuracy, 1), "Texts whose topic is matched to their label"],
      ["F1", f1.toFixed(3), "Mean over the labels"],
      ["NMI", nmi.toFixed(3), "Normalised mutual information"],
      ["AMI", ami.toFixed(3), "The same, adjusted for chance"],
      ["ARI", ari.toFixed(3), "Adjusted Rand index"],
    ]),
    saved(
      "Confusion table",
      `Each label's ${thoseOnTopic()}. A label is matched to at most one topic, and the match is in bold.`,
      table,
      () => tableLines(labels, "counts"),
    ),
  ];
  return { content };
}
