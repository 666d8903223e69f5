// Every screen has an address, so that Back works and a colleague can be pointed at a topic or a text.

/** @import { Link, Route } from "../types.js" */

// In a notebook's frame, a bare fragment would be an address of the notebook.
const OWN_PAGE = location.protocol === "about:" ? "about:srcdoc" : "";

/** @returns {Route} */
export const here = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** @param {Link} link */
export function address(link) {
  const fields = Object.entries(link).filter(([, value]) => value !== undefined && value !== "");
  return `${OWN_PAGE}#${new URLSearchParams(fields.map(([name, value]) => [name, String(value)])).toString() || "view=topics"}`;
}

/** @param {Link} link */
export function go(link) {
  location.assign(address(link));
}

/** Goes to another state of the same screen, which Back passes over. @param {Link} link */
export function adjust(link) {
  location.replace(address(link));
}
