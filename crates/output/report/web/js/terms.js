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
  const pieces = [...query.matchAll(/["“”„«»「『‘]([^"“”«»」』]+)["“”«»」』’]|\S+/g)].map(
    ([word, quoted]) => quoted ?? word,
  );
  return pieces
    .map((piece) => fold(piece).trim())
    .filter(Boolean)
    .sort((a, b) => b.length - a.length);
}

/** Where the terms are in a text, in Unicode scalar values. @param {string} text @param {string[]} terms */
export function matches(text, terms) {
  /** @type {[Span[], number[]]} */
  const [spans, charAt] = [[], []];
  let joined = "";
  for (const [at, char] of terms.length ? [...text].entries() : []) {
    const piece = fold(char);
    if (piece === " " && joined.endsWith(" ")) continue;
    joined += piece;
    charAt.push(...Array(piece.length).fill(at));
  }
  for (let at = 0; at < joined.length; at++) {
    const term = terms.find((term) => joined.startsWith(term, at));
    if (term && charAt[at] >= (spans.at(-1)?.end ?? 0)) {
      spans.push({ start: charAt[at], end: charAt[at + term.length - 1] + 1 });
    }
  }
  return spans;
}
