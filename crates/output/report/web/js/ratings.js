// What each topic costs in the ratings.

/** @import { Groups, Report, View } from "../types.js" */
/** @import { Pricing } from "./costs.js" */
import { costSections, explainedTile } from "./costs.js";
import { hasTone, report } from "./data.js";
import { figures } from "./figures.js";
import { number, signed } from "./format.js";
import { host } from "./host.js";
import { filters } from "./route.js";
import { thoseOnTopic } from "./scope.js";
import { tested } from "./slice.js";
import { savedTable } from "./table.js";
import { isolated, screenHead, tiles } from "./widgets.js";

/** The page has the bins only of those who commented. So rows that are not tested have the mean of those alone. */
const isOfCommenters = () => Boolean(report.rating?.commenters) && !tested?.rating;

/** The mean that costs and gains are points of. */
function meanInWords() {
  if (!report.rating?.commenters) return "the mean rating";
  return isOfCommenters() ? "the commenters' mean" : "the mean of all who rated";
}

/** @param {NonNullable<Report["rating"]>} rating @returns {Pricing} */
function ratingPricing({ rated, commenters }) {
  const commented = report.weights?.commented ?? (commenters?.rated ?? rated) / rated;
  return {
    measure: "rating",
    byTone: hasTone(),
    unit: 1,
    commented,
    axis: `Points off ${meanInWords()} that go with its complaints`,
    headings: {
      mean: "Mean rating",
      cost: "Cost of complaints",
      each: "Lost by each who complains",
      gain: "Gain from praise",
    },
    meanInWords: (mean) => mean.toFixed(2),
  };
}

/** Each mean rating, with whose it is. @param {NonNullable<Report["rating"]>} rating @returns {[string, string, string][]} */
function meanTiles({ rated, mean, scale, commenters }) {
  const ratings = (/** @type {number} */ count) => `${number(count)} ratings from ${scale[0]} to ${scale[1]}`;
  const ofFigures = figures.rating.mean?.toFixed(2) ?? "None";
  const filtered = filters().bins.length ? ", under these filters" : "";
  if (!commenters) return [["Mean rating", ofFigures, `${ratings(figures.rating.known)}${filtered}`]];
  if (isOfCommenters())
    return [["Commenters' mean", ofFigures, `${ratings(figures.rating.known)}${filtered}`]];
  const others = `${commenters.others_mean.toFixed(2)} for the other ${number(rated - commenters.rated)}`;
  return [
    ["Mean rating", mean.toFixed(2), `${ratings(rated)}, with a comment or without${filtered}`],
    [
      "Commenters' mean",
      commenters.mean?.toFixed(2) ?? "None",
      `${number(commenters.rated)} ratings, against ${others}`,
    ],
  ];
}

/** @param {NonNullable<Report["rating"]>} ofAllRows @param {Groups} bins @returns {View} */
export function ratingView(ofAllRows, bins) {
  const rating = tested?.rating ?? ofAllRows;
  const { column, r2, nps, commenters } = rating;
  const hint =
    "Each topic's complaints and praise against the rating, with the other topics held fixed. This is association: it does not show that a topic causes a rating.";
  const content = [
    screenHead(
      ["What each topic costs in ", isolated(column)],
      [hint, commenters && " The topics describe only those who commented."],
    ),
    tiles([
      ...meanTiles(rating),
      nps !== null &&
        Boolean(tested?.rating) && [
          "Net promoter score",
          signed(nps, 0),
          "The share of 9 and 10, less that of 0 to 6",
        ],
      explainedTile(r2),
    ]),
    costSections(ratingPricing(rating), column, meanInWords()),
    savedTable("Topics by rating", `The share of each rating's ${thoseOnTopic()}.`, bins, "column"),
    host.groupTools(bins),
  ];
  return { content };
}
