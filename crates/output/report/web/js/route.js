// Every screen has an address, so that Back works and a colleague can be pointed at a topic or a text.

/** @import { Among, Breakdown, Link, Route } from "../types.js" */
import { TONES, hasTone, report } from "./data.js";

/** In a notebook's frame, a bare fragment would be an address of the notebook. */
const thisPage = () => (location.protocol === "about:" ? "about:srcdoc" : "");

/** @returns {Route} */
export const here = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** Whether a field of the address is a filter: the tone, or the bins of a column. @param {string} name */
const isFilter = (name) => /^(tone|in\d+)$/.test(name);

/** A link's fields that lift every filter. @returns {Link} */
export const unfiltered = () =>
  Object.fromEntries(
    Object.keys(here())
      .filter(isFilter)
      .map((name) => [name, undefined]),
  );

/** The filters in force. */
export function filters() {
  const route = report.redacted ? {} : here();
  const bins = report.breakdowns.flatMap(({ names }, at) => {
    const [first, last = first] = route[`in${at}`]?.split("-").map(Number) ?? [];
    return first in names && last in names ? [/** @type {Among} */ ([at, first, last])] : [];
  });
  const found = hasTone() ? TONES.findIndex(({ key }) => key === route.tone) : -1;
  return { bins, tone: found < 0 ? undefined : found };
}

export const isFiltered = () => filters().bins.length > 0 || filters().tone !== undefined;

/** The field that keeps some bins of a column. @param {Among} among @returns {Link} */
export const within = ([column, first, last]) => ({
  [`in${column}`]: first === last ? first : `${first}-${last}`,
});

/** The link to the texts of one bin and topic. @param {Breakdown} breakdown @param {number} bin @param {string | number | undefined} topic */
export function binLink(breakdown, bin, topic) {
  return report.redacted
    ? undefined
    : { view: "texts", topic, ...within([report.breakdowns.indexOf(breakdown), bin, bin]) };
}

/** The filters go along, unless the link sets them. @param {Link} link */
export function address(link) {
  const kept = Object.entries(here()).filter(([name]) => isFilter(name) && !(name in link));
  const fields = [...Object.entries(link), ...kept].filter(
    ([, value]) => value !== undefined && value !== "",
  );
  return `${thisPage()}#${new URLSearchParams(fields.map(([name, value]) => [name, String(value)])).toString() || "view=topics"}`;
}

/** @param {Link} link */
export function go(link) {
  location.assign(address(link));
}

/** Goes to another state of the same screen, which Back passes over. @param {Link} link */
export function adjust(link) {
  location.replace(address(link));
}
