// How often each topic comes up, against the points of a rating or an outcome that go with it.

/** @import { Interval, Measure, Topic } from "../types.js" */
/** @typedef {{ value: number, low: number, high: number }} Estimate With its 95% interval. */
/** @typedef {{ topic: Topic, share: number, mean: number | null, cost: Estimate, gain: Estimate | null }} Priced */
/** @typedef {{ x: number, y: number, width: number, height: number }} Area */
/**
 * @typedef {object} Pricing What the topics are set against, and how that is worded.
 * @property {Measure} measure
 * @property {boolean} byTone Whether a cost is that of complaints, and not of all mentions.
 * @property {number} scale What an effect is multiplied by, to be in the points that are shown.
 * @property {string} axis
 * @property {{ mean: string, cost: string, gain: string }} headings
 * @property {(mean: number) => string} meanInWords
 */
import { COMPLAINT, PRAISE, noun, report } from "./data.js";
import { h, svg } from "./dom.js";
import { checkedOf, count, figuresOf, fraction, ranked, shareOf } from "./figures.js";
import { largest, percent, signed, total } from "./format.js";
import { colour } from "./layout.js";
import { address, isFiltered } from "./route.js";
import { saved } from "./save.js";
import { basisLine, checkCells, checkHeader, intervalNote, weakBadge } from "./shares.js";
import { plainTable, topicLink } from "./widgets.js";

const PLOT = { least: 360, most: 760, height: 440, left: 56, right: 24, top: 28, bottom: 46 };
/** About the width of a letter, and the height of a line, in a name on the chart. */
const LETTER = 6.4;
const LINE = 14;

/** Under a filter, a complaint weighs what it does among all rows, and is as common as it is here. @param {Pricing} pricing @returns {Priced[]} */
function priced({ measure, byTone, scale }) {
  const ofAllRows = isFiltered() ? count([]).topics : undefined;
  const points = [];
  for (const topic of ranked()) {
    const { mentioned, [measure]: here } = figuresOf(topic.id);
    const effect = topic[measure];
    if (!effect?.cost || !mentioned) continue;
    const usual = ofAllRows?.get(topic.id)?.[measure];
    const estimate = (/** @type {Interval} */ interval, /** @type {number} */ tone) => {
      const common = (/** @type {number[]} */ shares) => (byTone ? shares[tone] : total(shares));
      const timesUsual = usual ? fraction(common(here.byTone), common(usual.byTone)) : 1;
      const [value, low, high] = interval.map((end) => end * timesUsual * scale);
      return { value, low, high };
    };
    points.push({
      topic,
      share: shareOf(topic.id),
      mean: here.mean,
      cost: estimate(effect.cost, COMPLAINT),
      gain: byTone && effect.gain ? estimate(effect.gain, PRAISE) : null,
    });
  }
  return points;
}

/** @param {Priced[]} points */
const dearestFirst = (points) => points.toSorted((a, b) => b.cost.value - a.cost.value);

/** Round values that span a range. @param {number} low @param {number} high */
function ticks(low, high) {
  const rough = (high - low || 1) / 5;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((factor) => factor * unit >= rough) ?? 10);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.max(2, Math.ceil(high / step) - first + 1) }, (_, index) =>
    Number(((first + index) * step).toPrecision(6)),
  );
}

/** The chart's width, the ticks of its axes, and where a share and a cost lie on it. @param {Priced[]} points */
function costScales(points) {
  const { least, most, height, left, right, top, bottom } = PLOT;
  // On a small screen it is drawn narrower, so that its words keep their size.
  const width = Math.max(least, Math.min(most, document.body.clientWidth));
  const across = ticks(0, largest(points.map(({ share }) => share)));
  const highest = largest(points.map(({ cost }) => cost.high));
  const lowest = -largest(points.map(({ cost }) => -cost.low)) - highest / 20;
  const up = ticks(lowest, highest).filter((cost) => cost >= lowest);
  const x = (/** @type {number} */ share) =>
    left + (share / across[across.length - 1]) * (width - left - right);
  const y = (/** @type {number} */ cost) =>
    height - bottom - ((cost - lowest) / (up[up.length - 1] - lowest)) * (height - top - bottom);
  return { width, across, up, x, y };
}

/** @typedef {ReturnType<typeof costScales>} Scales */

/** @param {Area} a @param {Area} b */
const areApart = (a, b) =>
  a.x > b.x + b.width || b.x > a.x + a.width || a.y > b.y + b.height || b.y > a.y + a.height;

/**
 * A name beside its dot, or nothing if there is no room. Its area is added to those that are taken.
 * @param {string} name @param {{ cx: number, cy: number }} dot @param {Area[]} taken @param {number} chartWidth
 */
function nameBeside(name, { cx, cy }, taken, chartWidth) {
  const width = LETTER * name.length;
  for (const linesDown of [0, -1, 1]) {
    for (const x of [cx + 8, cx - 8 - width]) {
      const area = { x, y: cy + (linesDown - 0.5) * LINE, width, height: LINE - 2 };
      const isInside = x > PLOT.left && x + width < chartWidth;
      if (!isInside || !taken.every((other) => areApart(area, other))) continue;
      taken.push(area);
      const isOnLeft = x < cx;
      return svg("text", { x: isOnLeft ? cx - 8 : x, y: area.y + 11, class: isOnLeft && "end" }, name);
    }
  }
  return null;
}

/** Each topic's dot, interval and name. The dearest have the first choice of room. @param {Priced[]} points @param {Scales} scales */
function costMarks(points, { width, x, y }) {
  const taken = points.map(({ share, cost }) => ({
    x: x(share) - 5,
    y: y(cost.value) - 5,
    width: 10,
    height: 10,
  }));
  return dearestFirst(points).map(({ topic, share, cost }) => {
    const cx = x(share);
    const cy = y(cost.value);
    const interval = `${cost.low.toFixed(2)} to ${cost.high.toFixed(2)}`;
    const title = `${topic.name}: ${percent(share, 1, 0)} of ${noun().many}, ${cost.value.toFixed(2)} points (${interval})`;
    const props = {
      href: address({ topic: topic.id }),
      tabindex: -1,
      "--colour": colour(topic.id),
      class: cost.low > 0 ? "clear" : "unclear",
    };
    return svg(
      "a",
      props,
      svg("title", {}, title),
      svg("line", { x1: cx, x2: cx, y1: y(cost.low), y2: y(cost.high) }),
      svg("circle", { cx, cy, r: 5 }),
      nameBeside(topic.name, { cx, cy }, taken, width),
    );
  });
}

/** @param {Scales} scales @param {string} axis */
function costAxes({ width, across, up, x, y }, axis) {
  const { height, left, right, bottom } = PLOT;
  return svg(
    "g",
    { class: "axes" },
    up.map((cost) => [
      svg("line", { x1: left, x2: width - right, y1: y(cost), y2: y(cost), class: !cost && "zero" }),
      svg("text", { x: left - 8, y: y(cost) + 4, class: "end" }, String(cost).replace("-", "−")),
    ]),
    across.map((share) =>
      svg(
        "text",
        { x: x(share), y: height - bottom + 18, class: "middle" },
        `${Number((100 * share).toPrecision(4))}%`,
      ),
    ),
    svg(
      "text",
      { x: (left + width) / 2, y: height - 6, class: "middle" },
      `Share of the ${noun().many} that mention the topic`,
    ),
    svg("text", { x: 0, y: 12 }, axis),
  );
}

/** @param {Priced[]} points @param {string} axis */
function costChart(points, axis) {
  const scales = costScales(points);
  const frame = { viewBox: `0 0 ${scales.width} ${PLOT.height}`, class: "plot", "aria-hidden": "true" };
  return svg("svg", frame, costAxes(scales, axis), costMarks(points, scales));
}

/** @param {Priced[]} points @param {Pricing} pricing */
function costTable(points, { measure, byTone, headings, meanInWords }) {
  const header = ["Topic", "Mentioned by", headings.mean, headings.cost, "95% interval"];
  if (byTone) header.push(headings.gain);
  const sorted = dearestFirst(points);
  const fixed = (/** @type {number} */ value) => signed(Number(value.toFixed(2))).replace("+", "");
  const rows = sorted.map(({ topic, share, mean, cost, gain }) => {
    const cells = [
      [percent(share, 1, 0), intervalNote(checkedOf(topic.id))],
      mean !== null && meanInWords(mean),
      fixed(cost.value),
      `${fixed(cost.low)} to ${fixed(cost.high)}`,
      ...(byTone ? [gain && fixed(gain.value)] : []),
    ];
    return h(
      "tr",
      { class: cost.low > 0 && "clear" },
      h("th", { scope: "row" }, topicLink(topic), weakBadge(checkedOf(topic.id))),
      cells.map((cell) => h("td", {}, cell)),
    );
  });
  const table = plainTable(header, rows);
  const inCells = (/** @type {Estimate} */ { value, low, high }) => [value, low, high];
  const lines = () => [
    [
      "topic",
      "share",
      ...checkHeader(),
      `mean ${measure}`,
      "cost",
      "cost low",
      "cost high",
      "gain",
      "gain low",
      "gain high",
    ],
    ...sorted.map(({ topic, share, mean, cost, gain }) => [
      topic.name,
      share,
      ...checkCells(checkedOf(topic.id)),
      mean,
      ...inCells(cost),
      ...(gain ? inCells(gain) : []),
    ]),
  ];
  return {
    table: h(
      "div",
      { class: "scroller", tabindex: 0, role: "region", "aria-label": "Costs and gains" },
      table,
    ),
    lines,
  };
}

/** The chart beside the table. @param {Pricing} pricing @param {string} unit What the points are of. */
export function costSections(pricing, unit) {
  const points = priced(pricing);
  const { table, lines } = costTable(points, pricing);
  const subjects = points.filter(({ topic }) => !topic.general);
  const halves = h(
    "div",
    { class: "halves" },
    subjects.length > 0 &&
      saved(
        "How often against how costly",
        "The top right is what to mend first. Lines are 95% intervals; a hollow dot may cost nothing.",
        costChart(subjects, pricing.axis),
        lines,
      ),
    saved(
      "Costs and gains",
      [
        `In points of ${unit}.`,
        report.redacted && " Those that rest on fewer than five people are left out.",
      ],
      table,
      lines,
    ),
  );
  return [basisLine(), halves];
}
