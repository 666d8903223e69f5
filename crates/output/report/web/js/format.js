// Numbers and dates in words.

const WHOLE = new Intl.NumberFormat("en");

/** @param {number} value */
export const number = (value) => WHOLE.format(value);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} part @param {number} whole @param {number} decimals */
export function percent(part, whole, decimals = 1) {
  const [share, least] = [whole ? (100 * part) / whole : 0, 10 ** -decimals];
  return share > 0 && share < least / 2 ? `<${least}%` : `${share.toFixed(decimals)}%`;
}

/** @param {number} value @param {number} decimals */
export function signed(value, decimals = 2) {
  return `${value < 0 ? "−" : value > 0 ? "+" : ""}${Math.abs(value).toFixed(decimals)}`;
}

/** @param {number[]} values */
export const total = (values) => values.reduce((sum, value) => sum + value, 0);

/** @param {number[]} values */
export const largest = (values) => values.reduce((most, value) => Math.max(most, value), 0);

/** An ISO date, month, quarter or year for reading. @param {string} name */
export function period(name) {
  const [year, month, day] = name.split("-");
  const months = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
  return /^\d{4}/.test(name)
    ? [Number(day), months[Number(month) - 1] ?? month, year].filter(Boolean).join(" ")
    : name;
}
