// Numbers and dates in words.

const WHOLE = new Intl.NumberFormat("en");
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

/** @param {number} value */
export const number = (value) => WHOLE.format(value);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} part @param {number} whole @param {number} decimals */
export function percent(part, whole, decimals = 1) {
  const share = whole ? (100 * part) / whole : 0;
  const least = 10 ** -decimals;
  return share > 0 && share < least / 2 ? `<${least}%` : `${share.toFixed(decimals)}%`;
}

/** @param {number} value @param {number} decimals */
export function signed(value, decimals = 2) {
  const digits = Math.abs(value).toFixed(decimals);
  if (value < 0) return `−${digits}`;
  return value > 0 ? `+${digits}` : digits;
}

/** Two decimals, or up to four if that is what two digits take. @param {number} size */
export const decimalsFor = (size) =>
  Math.min(4, Math.max(2, 1 - Math.floor(Math.log10(Math.abs(size) || 1))));

/** With a true minus, and none before a zero. @param {number} value @param {number} decimals */
export const fixed = (value, decimals) => signed(Number(value.toFixed(decimals)), decimals).replace("+", "");

const DAY = 24 * 60 * 60 * 1000;

/** The ISO date of a day that is counted from 1970, and back. @param {number} day */
export const dateOfDay = (day) => new Date(day * DAY).toISOString().slice(0, 10);
/** @param {string} date */
export const dayOfDate = (date) => Math.floor(Date.parse(date) / DAY);

/** @param {number[]} values */
export const total = (values) => values.reduce((sum, value) => sum + value, 0);

/** @param {number[]} values */
export const largest = (values) => values.reduce((most, value) => Math.max(most, value), 0);

/** The ISO dates, months, quarters or years in a period's name, for reading. @param {string} name */
export function period(name) {
  return name.replace(/\d{4}-\S+/g, (date) => {
    const [year, month, day] = date.split("-");
    // A quarter, such as Q1, stands in the month's place and stays as it is.
    const monthName = MONTHS[Number(month) - 1] ?? month;
    return [Number(day), monthName, year].filter(Boolean).join(" ");
  });
}
