// Saving a chart as SVG or PNG, and a table as CSV.

/** @import { Caption, Child } from "../types.js" */
/** @typedef {(string | number | null | undefined)[][]} Lines */
import { h } from "./dom.js";
import { defuse } from "./formulas.js";
import { filtersInWords } from "./scope.js";
import { slideOf } from "./slide.js";

/** A PNG has so many pixels for each of a slide's. */
const DENSITY = 2;

/** @param {string} name @param {Blob} content */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name.replace(/[^\p{L}\p{N}.]+/gu, "-") }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Lines[0][0]} value */
function csvCell(value) {
  if (typeof value !== "string")
    return Number.isFinite(value) ? String(Math.round(Number(value) * 1e4) / 1e4) : "";
  return `"${defuse(value).replaceAll('"', '""')}"`;
}

/** The byte order mark tells Excel that it is UTF-8. @param {Lines} lines */
export function csvFile(lines) {
  const written = lines.map((line) => `${line.map(csvCell).join(",")}\r\n`);
  return new Blob(["\ufeff", ...written], { type: "text/csv" });
}

/** A filtered table says so in a last column, which leaves it a plain table. @param {Lines} lines @param {string[]} conditions */
function withFilter([header, ...body], conditions) {
  if (!conditions.length) return [header, ...body];
  const stated = conditions.join(", ");
  return [[...header, "filter"], ...body.map((line) => [...header.map((_, index) => line[index]), stated])];
}

/** @param {ReturnType<typeof slideOf>} slide */
async function png({ source, width, height }) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(source)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(width * DENSITY, height * DENSITY);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/**
 * Buttons that save a chart, its figures, or both.
 * @param {string} name @param {Element | undefined} chart @param {() => Lines | Promise<Lines>} [lines] @param {Caption} [caption]
 */
export function saving(name, chart, lines, caption = {}) {
  const button = (/** @type {string} */ kind, /** @type {() => Promise<Blob>} */ make) => {
    const click = async () => download(`${name}.${kind.toLowerCase()}`, await make());
    return h("button", { type: "button", click, "aria-label": `Save ${name} as ${kind}` }, kind);
  };
  const slide = (/** @type {Element} */ chart) => slideOf(chart, { title: name, ...caption });
  const table = async (/** @type {() => Lines | Promise<Lines>} */ lines) => {
    const conditions = caption.base ? [] : [...filtersInWords(), ...(caption.conditions ?? [])];
    return csvFile(withFilter(await lines(), conditions));
  };
  return h(
    "span",
    { class: "saving unsaved" },
    chart && button("SVG", async () => new Blob([slide(chart).source], { type: "image/svg+xml" })),
    chart && button("PNG", () => png(slide(chart))),
    lines && button("CSV", () => table(lines)),
  );
}

/**
 * A chart or a table under a heading, with those buttons.
 * @param {string} title @param {Child} hint @param {Element} chart @param {() => Lines} [lines] @param {Caption} [caption]
 */
export function saved(title, hint, chart, lines, caption) {
  const buttons = saving(title, chart, lines, { hint, ...caption });
  const head = h("div", { class: "section-head" }, h("h3", {}, title), buttons);
  return h("section", {}, head, hint && h("p", { class: "hint" }, hint), chart);
}

/** Words that only make sense on the screen. @param {string} words */
export const unsaved = (words) => h("span", { class: "unsaved" }, words);
