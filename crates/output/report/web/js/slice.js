// The findings, marks and costs of the rows that the filters leave.

/** @import { Among, Breakdown, Measure, Slice, Topic } from "../types.js" */
import { report } from "./data.js";
import { filters } from "./route.js";

export const NOT_TESTED =
  "This file has findings and marks for all texts, and for one group at a time unless there are very many. “whyclust open” tests them under any filter.";

/** The slice of the screen that is shown; `undefined` if its rows are not tested. @type {Slice | undefined} */
export let tested;

/** @param {Slice | undefined} slice */
export function useSlice(slice) {
  tested = slice;
}

/** That of all rows. @returns {Slice} */
export const wholeSlice = () => ({
  bins: [],
  findings: report.findings,
  caveats: report.caveats,
  marks: report.breakdowns.map(({ differences }) => differences),
  rating: report.rating,
  outcome: report.outcome,
  ratings: report.topics.map(({ rating }) => rating),
  outcomes: report.topics.map(({ outcome }) => outcome),
  shifts: report.changes?.topics ?? null,
});

/** One of those that the page holds. @param {Among[]} bins */
export const localSlice = async (bins) => report.slices.find((slice) => String(slice.bins) === String(bins));

/** How a topic goes with the rating or the outcome, in the rows that are tested. @param {Topic} topic @param {Measure} measure */
export const testedEffect = (topic, measure) => tested?.[`${measure}s`][report.topics.indexOf(topic)];

/** A column's marks on the shares that are shown, the surest first. @param {Breakdown} breakdown */
export function marksOf(breakdown) {
  const marks = tested?.marks[report.breakdowns.indexOf(breakdown)] ?? [];
  const wanted = filters().tone ?? null;
  return marks.flatMap(([topic, first, last, isHigher, tone]) =>
    tone === wanted ? [{ topic, first, last, isHigher }] : [],
  );
}

/** @param {boolean} isHigher */
export const arrow = (isHigher) => (isHigher ? "▲" : "▼");

/** What the marks mean. @param {Breakdown} breakdown */
export function marksInWords(breakdown) {
  if (breakdown.role === "group")
    return "▲ and ▼ mark a group whose share differs from the rest's by more than chance, also within periods and among texts of like length.";
  return "▲ and ▼ mark a share that rose or fell by more than chance, also within groups, among texts of like length and beyond the general mood.";
}
