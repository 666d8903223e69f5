// The topics' names on the map, placed so that none covers another and few dots are hidden.

/** @import { Dot, Focus } from "../types.js" */
/** @typedef {{ left: number, top: number, width: number, height: number }} Box */
import { bySize } from "./data.js";
import { byId, h, show } from "./dom.js";
import { anchors, dots } from "./layout.js";
import { address, go } from "./route.js";
import { topicName } from "./widgets.js";

/** Labels may take this much of the map, so that the dots stay in view. */
const MOST_COVER = 0.2;
const GAP = 3;
/** The side, in pixels, of the squares in which dots are looked for. */
const CELL = 8;
/** Places to try, in label widths and heights from the topic's densest dot. */
const OFFSETS = [0, -0.3, 0.3].flatMap((across) =>
  [0, -1, 1, -1.5, 1.5, -2, 2, -2.5, 2.5].map((down) => [across, down]),
);
/** What a label's height of distance from its topic costs, where lying wholly on its topic's dots costs 1. */
const DISTANCE_COST = 0.13;

/** @type {{ id: number, anchor: Dot, element: HTMLElement, width: number, height: number }[]} */
let labels = [];

export function makeLabels() {
  labels = [];
  for (const topic of bySize) {
    const anchor = anchors.get(topic.id);
    if (!anchor) continue;
    const click = (/** @type {Event} */ event) => {
      event.preventDefault();
      go({ topic: topic.id });
    };
    const element = h("a", { href: address({ topic: topic.id }), tabindex: -1, click }, topicName(topic));
    labels.push({ id: topic.id, anchor, element, width: 0, height: 0 });
  }
  show(
    byId("labels"),
    labels.map((label) => label.element),
  );
}

/** Reads the labels' sizes, which change with the width of the page. */
export function measureLabels() {
  for (const label of labels) {
    label.width = label.element.offsetWidth;
    label.height = label.element.offsetHeight;
  }
}

/** @param {Box} a @param {Box} b */
function touches(a, b) {
  const across = a.left < b.left + b.width + GAP && b.left < a.left + a.width + GAP;
  return across && a.top < b.top + b.height + GAP && b.top < a.top + a.height + GAP;
}

/**
 * A function that tells how much of a box lies on dots. Those of another topic than the given one count more.
 * @param {[number, number][]} places Where each dot is. @param {number} width @param {number} height
 */
function coverage(places, width, height) {
  const cell = (/** @type {number} */ x, /** @type {number} */ y) =>
    Math.floor(y / CELL) * Math.ceil(width / CELL) + Math.floor(x / CELL);
  /** @type {(number | null | undefined)[]} */
  const topics = Array(cell(width, height));
  for (const [index, [x, y]] of places.entries()) {
    if (x >= 0 && x < width && y >= 0 && y < height) topics[cell(x, y)] = dots[index].topic;
  }
  return (/** @type {Box} */ box, /** @type {number} */ topic) => {
    let sum = 0;
    let cells = 0;
    for (let y = box.top; y <= box.top + box.height; y += box.height / 3 || CELL) {
      for (let x = box.left; x <= box.left + box.width; x += CELL) {
        const under = topics[cell(x, y)];
        if (under !== undefined) sum += under === topic ? 1 : 1.5;
        cells++;
      }
    }
    return Math.sqrt(sum / cells);
  };
}

/**
 * Topics in focus come first, then the largest. A label with no room waits for a closer zoom.
 * Returns the labels in focus, each with the place that it stands for.
 * @param {(dot: Dot) => [number, number]} locate @param {number} width @param {number} height
 * @param {Focus} focus @param {Box[]} taken What labels must stay clear of.
 */
export function placeLabels(locate, width, height, focus, taken) {
  if (!labels[0]?.width) measureLabels();
  const inFocus = (/** @type {{ id: number }} */ label) => focus.topics?.includes(label.id) ?? true;
  const covered = coverage(dots.map(locate), width, height);
  const placed = [];
  let room = MOST_COVER * width * height;
  for (const label of [...labels.filter(inFocus), ...labels.filter((label) => !inFocus(label))]) {
    const [x, y] = locate(label.anchor);
    const wanted = room > 0 && x >= 0 && x <= width && y >= 0 && y <= height;
    const boxes = (wanted ? OFFSETS : []).map(([across, down]) => ({
      left: Math.round(Math.max(GAP, Math.min(width - label.width - GAP, x + (across - 0.5) * label.width))),
      top: Math.round(Math.max(GAP, Math.min(height - label.height - GAP, y + (down - 0.5) * label.height))),
      width: label.width,
      height: label.height,
      cost: DISTANCE_COST * Math.hypot(5 * across, down),
    }));
    const free = boxes.filter((box) => !taken.some((other) => touches(box, other)));
    for (const box of free) box.cost += covered(box, label.id);
    const [box] = free.sort((a, b) => a.cost - b.cost);
    if (!box) {
      label.element.className = "";
      continue;
    }
    label.element.className = inFocus(label) ? "placed" : "placed faint";
    label.element.style.translate = `${box.left}px ${box.top}px`;
    room -= box.width * box.height;
    taken.push(box);
    if (inFocus(label)) placed.push({ box, x, y });
  }
  return placed;
}
