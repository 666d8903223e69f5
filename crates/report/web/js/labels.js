// The topics' names on the map, placed so that none covers another.

/** @import { Dot, Focus } from "../types.js" */
/** @typedef {{ left: number, top: number, width: number, height: number }} Box */
import { bySize } from "./data.js";
import { byId, h, show } from "./dom.js";
import { anchors } from "./layout.js";
import { address } from "./route.js";
import { topicName } from "./widgets.js";

/** Labels may take this much of the map, so that the dots stay in view. */
const MOST_COVER = 0.16;
const GAP = 3;
/** Places to try, in label widths and heights from the topic's densest dot. */
const OFFSETS = [
  [0, -1],
  [0, 1],
  [0, 0],
  [0.5, 0],
  [-0.5, 0],
  [0.4, -1],
  [-0.4, 1],
  [-0.4, -1],
  [0.4, 1],
];

const labels = bySize.flatMap((topic) => {
  const anchor = anchors.get(topic.id);
  const element = h("a", { href: address({ topic: topic.id }), tabindex: -1 }, topicName(topic));
  return anchor ? [{ id: topic.id, anchor, element, width: 0, height: 0 }] : [];
});
show(
  byId("labels"),
  labels.map((label) => label.element),
);

/** Reads the labels' sizes, which change with the width of the page. */
export function measureLabels() {
  for (const label of labels)
    [label.width, label.height] = [label.element.offsetWidth, label.element.offsetHeight];
}

/** @param {Box} a @param {Box} b */
function touches(a, b) {
  const across = a.left < b.left + b.width + GAP && b.left < a.left + a.width + GAP;
  return across && a.top < b.top + b.height + GAP && b.top < a.top + a.height + GAP;
}

/**
 * Topics in focus come first, then the largest. A label with no room waits for a closer zoom.
 * @param {(dot: Dot) => [number, number]} locate @param {number} width @param {number} height
 * @param {Focus} focus @param {Box[]} taken What labels must stay clear of.
 */
export function placeLabels(locate, width, height, focus, taken) {
  const inFocus = (/** @type {{ id: number }} */ label) => focus.topics?.includes(label.id) ?? true;
  let room = MOST_COVER * width * height;
  for (const label of [...labels.filter(inFocus), ...labels.filter((label) => !inFocus(label))]) {
    const [x, y] = locate(label.anchor);
    const boxes = OFFSETS.map(([across, down]) => ({
      left: Math.max(GAP, Math.min(width - label.width - GAP, x + (across - 0.5) * label.width)),
      top: Math.max(GAP, Math.min(height - label.height - GAP, y + (down - 0.5) * label.height)),
      width: label.width,
      height: label.height,
    }));
    const wanted = room > 0 && x >= 0 && x <= width && y >= 0 && y <= height;
    const box = wanted && boxes.find((box) => !taken.some((other) => touches(box, other)));
    label.element.className = box ? (inFocus(label) ? "placed" : "placed faint") : "";
    if (!box) continue;
    label.element.style.translate = `${Math.round(box.left)}px ${Math.round(box.top)}px`;
    room -= box.width * box.height;
    taken.push(box);
  }
}
