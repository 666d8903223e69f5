// What a search looks for, and where a text has it.

/** @import { Span } from "../types.js" */

/** Without case, accents and apostrophes, and with one space for each run of spaces and punctuation. @param {string} text */
export function fold(text) {
  const plain = text.normalize("NFKD").replace(/['’ʼ]|[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u00ad]/g, "");
  return plain
    .toLowerCase()
    .replaceAll("ς", "σ")
    .replace(/[\s\p{P}]+/gu, " ");
}

/** The words of a query; quotes of any kind keep several together. @param {string} query */
export function termsOf(query) {
  const terms = [];
  for (const [word, quoted] of query.matchAll(/["“”„«»「『‘]([^"“”«»」』]+)["“”«»」』’]|\S+/g)) {
    const term = fold(quoted ?? word).trim();
    if (term) terms.push(term);
  }
  return terms.sort((a, b) => b.length - a.length);
}

/** A folded text, and for each of its UTF-16 units, the character of the text that it comes from. @param {string} text */
function foldWithOrigins(text) {
  let foldedText = "";
  /** @type {number[]} */
  const origins = [];
  for (const [index, char] of [...text].entries()) {
    const foldedChar = fold(char);
    if (foldedChar === " " && foldedText.endsWith(" ")) continue;
    foldedText += foldedChar;
    origins.push(...Array(foldedChar.length).fill(index));
  }
  return { foldedText, origins };
}

/** Where the terms are in a text, in Unicode scalar values. @param {string} text @param {string[]} terms */
export function matches(text, terms) {
  if (!terms.length) return [];
  const { foldedText, origins } = foldWithOrigins(text);
  /** @type {Span[]} */
  const spans = [];
  for (let offset = 0; offset < foldedText.length; offset++) {
    const term = terms.find((term) => foldedText.startsWith(term, offset));
    if (term && origins[offset] >= (spans.at(-1)?.end ?? 0)) {
      spans.push({ start: origins[offset], end: origins[offset + term.length - 1] + 1 });
    }
  }
  return spans;
}
