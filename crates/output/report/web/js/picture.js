// A part of the page as a drawing that stands alone: plain SVG shapes and text, where the browser has put them.

import { svg } from "./dom.js";

const PAINTS = ["fill", "stroke"];
const STROKES = [
  "stroke-width",
  "stroke-dasharray",
  "stroke-linejoin",
  "opacity",
  "font-size",
  "font-weight",
  "text-anchor",
  "vector-effect",
];
const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

/** A colour in the notation that office programs read, or `none`. @param {string} colour */
function plainColour(colour) {
  if (!pixel || colour === "none") return "none";
  pixel.clearRect(0, 0, 1, 1);
  pixel.fillStyle = colour;
  pixel.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = pixel.getImageData(0, 0, 1, 1).data;
  return alpha ? `rgb(${red},${green},${blue})` : "none";
}

/** A copy of a drawing with its styles written in. @param {Element} original @returns {Element} */
function styledCopy(original) {
  const copy = /** @type {Element} */ (original.cloneNode());
  const style = getComputedStyle(original);
  for (const name of ["class", "style", "href"]) copy.removeAttribute(name);
  for (const name of PAINTS) copy.setAttribute(name, plainColour(style.getPropertyValue(name)));
  for (const name of STROKES) copy.setAttribute(name, style.getPropertyValue(name).replaceAll("px", ""));
  for (const node of original.childNodes) {
    copy.append(node instanceof Element ? styledCopy(node) : node.cloneNode());
  }
  return copy;
}

/** The lines of a text node, as far as they lie inside a box. @param {Node} node @param {DOMRect} clip */
function linesOf(node, clip) {
  /** @type {{ words: string, box: DOMRect }[]} */
  const lines = [];
  const range = document.createRange();
  for (const { 0: char, index } of (node.textContent ?? "").matchAll(/[^]/gu)) {
    range.setStart(node, index);
    range.setEnd(node, index + char.length);
    const box = range.getBoundingClientRect();
    const isClipped =
      box.right > clip.right + 1 || box.left < clip.left - 1 || box.top + box.height / 2 > clip.bottom;
    if (!box.height || isClipped) continue;
    const last = lines.at(-1);
    if (last && Math.abs(last.box.top - box.top) < box.height / 2) {
      last.words += char;
      last.box.x = Math.min(last.box.x, box.x);
    } else {
      lines.push({ words: char, box });
    }
  }
  return lines;
}

/** @param {Element} element @param {DOMRect} clip @returns {Element[]} */
function shapesOf(element, clip) {
  const style = getComputedStyle(element);
  const box = element.getBoundingClientRect();
  if (style.display === "none" || style.visibility === "hidden" || element.matches(".unsaved")) return [];
  const place = { x: box.x, y: box.y, width: box.width, height: box.height };
  if (element instanceof HTMLCanvasElement) return [svg("image", { ...place, href: element.toDataURL() })];
  if (element instanceof SVGSVGElement) {
    const copy = styledCopy(element);
    for (const [name, value] of Object.entries(place)) copy.setAttribute(name, String(value));
    return [copy];
  }
  const fill = plainColour(style.backgroundColor);
  const rx = Math.min(box.height / 2, parseFloat(style.borderTopLeftRadius));
  const inner = style.overflowX === "hidden" ? box : clip;
  const font = {
    fill: plainColour(style.color),
    "font-size": parseFloat(style.fontSize),
    "font-weight": style.fontWeight,
  };
  /** @type {Element[]} */
  const shapes = fill === "none" ? [] : [svg("rect", { ...place, rx, fill })];
  if (style.writingMode !== "horizontal-tb") {
    // The upright names of a table's columns are read from below.
    const transform = `translate(${box.x + 0.75 * box.width} ${box.bottom}) rotate(-90)`;
    return [...shapes, svg("text", { ...font, transform }, element.textContent)];
  }
  for (const node of element.childNodes) {
    if (node instanceof Element) {
      for (const shape of shapesOf(node, inner)) shapes.push(shape);
      continue;
    }
    for (const line of linesOf(node, inner)) {
      const baseline = line.box.y + 0.8 * line.box.height;
      // SVG would run plain spaces together.
      const words = line.words.replace(/[\s\p{Cc}]/gu, "\u00a0");
      shapes.push(svg("text", { ...font, x: line.box.x, y: baseline }, words));
    }
  }
  return shapes;
}

/** The source of an SVG file of some size. @param {Element} element @param {{ width: number, height: number }} size */
export function picture(element, size) {
  const box = element.getBoundingClientRect();
  const place = { x: box.x, y: box.y, width: box.width, height: box.height };
  const paper = svg("rect", {
    ...place,
    fill: plainColour(getComputedStyle(document.documentElement).backgroundColor),
  });
  const frame = {
    ...size,
    viewBox: Object.values(place).join(" "),
    "font-family": getComputedStyle(element).fontFamily,
  };
  return new XMLSerializer().serializeToString(svg("svg", frame, paper, shapesOf(element, box)));
}
