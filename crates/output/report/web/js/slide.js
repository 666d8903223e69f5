// A chart as a slide that can be read alone: under its title and key, and above its base and filters.

/** @import { Caption, Child } from "../types.js" */
import { noun, report } from "./data.js";
import { h, nodes } from "./dom.js";
import { figures } from "./figures.js";
import { counted, number } from "./format.js";
import { picture } from "./picture.js";
import { filtersInWords } from "./scope.js";

const SLIDE = { width: 1280, height: 720 };
/** The chart is laid out on so many times a slide's width, the first that it fits. More would be too small to read. */
const ZOOMS = [0.65, 0.8, 1, 1.2, 1.5];

/** @param {Child} child */
const copies = (child) =>
  nodes(child).map((node) => (typeof node === "string" ? node : node.cloneNode(true)));

/** A copy with what its canvas shows, if it has one. @param {Element} chart */
function copyOfChart(chart) {
  const copy = /** @type {HTMLElement} */ (chart.cloneNode(true));
  const drawn = chart.querySelector("canvas");
  if (drawn) {
    copy.querySelector("canvas")?.getContext("2d")?.drawImage(drawn, 0, 0);
    Object.assign(copy.style, { width: `${chart.clientWidth}px`, height: `${chart.clientHeight}px` });
  }
  return copy;
}

function baseAndFilters() {
  const weighted = report.weights ? `, weighted by ${report.weights.column}` : "";
  return `Base: ${counted(figures.respondents, noun().one)}${weighted}. Filter: ${filtersInWords().join("; ") || "none"}.`;
}

/** @param {Element} body */
const isTooWide = (body) => body.scrollWidth > body.clientWidth + 1;
/** @param {Element} body */
const isTooTall = (body) => body.scrollHeight > body.clientHeight + 1;

/** Takes a chart's last lines off until it fits, and says so. @param {Element} body */
function cutLines(body) {
  const lines = [...body.querySelectorAll("ol > li, tbody > tr")];
  const all = lines.length;
  while (lines.length > 1 && isTooTall(body)) lines.pop()?.remove();
  return lines.length < all ? ` It shows the first ${number(lines.length)} of ${number(all)}.` : "";
}

/** The same for a table's columns. Of periods, the earliest go. @param {Element} body */
function cutColumns(body) {
  const rows = [...body.querySelectorAll("tr")].map((row) => [...row.querySelectorAll(".of-bin")]);
  const all = rows[0]?.length ?? 0;
  const isTime = Boolean(body.querySelector(".of-time"));
  while (rows[0]?.length > 1 && isTooWide(body)) {
    for (const cells of rows) (isTime ? cells.shift() : cells.pop())?.remove();
  }
  const kept = rows[0]?.length ?? 0;
  return kept < all ? ` It shows the ${isTime ? "last" : "first"} ${kept} of ${all} columns.` : "";
}

/** @param {Element} chart @param {Caption} caption */
export function slideOf(chart, { title, hint, key, base }) {
  const body = h("div", { class: "slide-body" }, copyOfChart(chart));
  const foot = h(
    "p",
    { class: "slide-foot" },
    base ?? baseAndFilters(),
    !report.redacted && ` Source: ${report.title}.`,
  );
  const head = h(
    "div",
    { class: "slide-head" },
    h("h2", {}, title),
    h("p", {}, copies(hint), " ", copies(key)),
  );
  const slide = h("div", { class: "slide" }, head, body, foot);
  // It is taken away again before the browser paints.
  document.body.append(slide);
  for (const zoom of ZOOMS) {
    slide.style.setProperty("--zoom", String(zoom));
    if (!isTooWide(body) && !isTooTall(body)) break;
  }
  foot.append(cutColumns(body));
  foot.append(cutLines(body));
  const source = picture(slide, SLIDE);
  slide.remove();
  return { source, ...SLIDE };
}
