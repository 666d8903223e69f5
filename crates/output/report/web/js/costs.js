// How often each topic comes up, against the points of a rating or an outcome that go with it.

/** @import { Interval, Measure, Topic } from "../types.js" */
/** @import { Lines } from "./save.js" */
/** @typedef {{ value: number, low: number, high: number }} Estimate With its 95% interval. */
/** @typedef {{ topic: Topic, share: number, mean: number | null, cost: Estimate, each: Estimate, gain: Estimate | null }} Priced */
/** @typedef {{ x: number, y: number, width: number, height: number }} Area */
/**
 * @typedef {object} Pricing What the topics are set against, and how that is worded.
 * @property {Measure} measure
 * @property {boolean} byTone Whether a cost is that of complaints, and not of all mentions.
 * @property {number} unit What an effect is multiplied by, to be in the points that are shown.
 * @property {number} commented Of all who have the measure, the share who have a text.
 * @property {string} axis
 * @property {{ mean: string, cost: string, each: string, gain: string }} headings
 * @property {(mean: number) => string} meanInWords
 */
import { COMPLAINT, PRAISE, noun, report } from "./data.js";
import { h, svg } from "./dom.js";
import { checkedOf, count, figuresOf, fraction, ranked, shareOf } from "./figures.js";
import { decimalsFor, fixed, largest, percent, total } from "./format.js";
import { colour } from "./layout.js";
import { address } from "./route.js";
import { saved } from "./save.js";
import { costsApply } from "./scope.js";
import { basisLine, checkCells, checkHeader, intervalNote, weakBadge } from "./shares.js";
import { tested, testedEffect } from "./slice.js";
import { plainTable, topicLink } from "./widgets.js";

const PLOT = { least: 360, most: 760, height: 440, left: 56, right: 24, top: 28, bottom: 46 };
/** About the width of a letter, and the height of a line, in a name on the chart. */
const LETTER = 6.4;
const LINE = 14;
const LONGEST_NAME = 28;
/** The chart has the dearest so many subjects. */
const MOST_DOTS = 40;
/** Where a name may stand, in pixels across and down from its dot, the nearest first. */
const NAME_GAPS = [8, 30, 60, 100];
const NAME_PLACES = NAME_GAPS.flatMap((gap) => [gap, -gap])
  .flatMap((across) => Array.from({ length: 25 }, (_, line) => [across, (line - 12) * LINE]))
  .sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
/** An interval that is no wider is only rounding. */
const NO_WIDTH = 1e-9;

/**
 * The topics that have a cost. In rows that are not tested, a complaint weighs what it does among all rows, and is as common
 * as it is here.
 * @param {Pricing} pricing @returns {Priced[]}
 */
function priced({ measure, byTone, unit, commented }) {
  const ofAllRows = tested ? undefined : count([]).topics;
  const points = [];
  for (const topic of ranked()) {
    const here = figuresOf(topic.id)[measure];
    const effect = tested ? testedEffect(topic, measure) : topic[measure];
    if (!effect?.cost || !effect.each || here.mean === null) continue;
    const usual = ofAllRows?.get(topic.id)?.[measure];
    const estimate = (/** @type {Interval} */ interval, /** @type {number} */ times) => {
      const [value, low, high] = interval.map((end) => end * times * unit);
      return { value, low, high };
    };
    const timesUsual = (/** @type {number} */ tone) => {
      const common = (/** @type {number[]} */ shares) => (byTone ? shares[tone] : total(shares));
      // The page has the bins only of those who commented, and the same complaints move the mean of fewer people further.
      return usual ? fraction(common(here.byTone), common(usual.byTone)) / commented : 1;
    };
    points.push({
      topic,
      share: shareOf(topic.id),
      mean: here.mean,
      cost: estimate(effect.cost, timesUsual(COMPLAINT)),
      each: estimate(effect.each, 1),
      gain: byTone && effect.gain ? estimate(effect.gain, timesUsual(PRAISE)) : null,
    });
  }
  return points;
}

/** Where nobody complains, there is nothing to estimate. @param {Priced} point */
const hasCost = ({ cost }) => cost.high - cost.low > NO_WIDTH;

/** An estimate and its interval, with enough decimals to say something. @param {Estimate} estimate */
function estimateInWords({ value, low, high }) {
  const decimals = decimalsFor(Math.max(Math.abs(value), (high - low) / 2));
  return [fixed(value, decimals), `${fixed(low, decimals)} to ${fixed(high, decimals)}`];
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
 * A name as near its dot as there is room, with a line to it if that is not beside it. Its area is added to those that are taken.
 * @param {string} name @param {{ cx: number, cy: number }} dot @param {Area[]} taken @param {number} chartWidth
 */
function nameBeside(name, { cx, cy }, taken, chartWidth) {
  const width = LETTER * name.length;
  for (const [across, down] of NAME_PLACES) {
    const isOnLeft = across < 0;
    const x = cx + across;
    const area = { x: isOnLeft ? x - width : x, y: cy + down - LINE / 2, width, height: LINE - 2 };
    const isInside =
      area.x > PLOT.left &&
      area.x + width < chartWidth &&
      area.y > PLOT.top - LINE &&
      area.y + LINE < PLOT.height - PLOT.bottom;
    if (!isInside || !taken.every((other) => areApart(area, other))) continue;
    taken.push(area);
    const isBeside = !down && Math.abs(across) === NAME_GAPS[0];
    return [
      !isBeside && svg("path", { d: `M${cx} ${cy}L${x} ${cy + down}` }),
      svg("text", { x, y: area.y + 11, class: isOnLeft && "end" }, name),
    ];
  }
  return null;
}

/** The dot, interval and name of each topic whose name finds room. The dearest choose first. @param {Priced[]} points @param {Scales} scales */
function costMarks(points, { width, x, y }) {
  const taken = points.map(({ share, cost }) => ({
    x: x(share) - 5,
    y: y(cost.value) - 5,
    width: 10,
    height: 10,
  }));
  return points.flatMap(({ topic, share, cost }) => {
    const cx = x(share);
    const cy = y(cost.value);
    const short =
      topic.name.length > LONGEST_NAME ? `${[...topic.name].slice(0, LONGEST_NAME).join("")}…` : topic.name;
    const name = nameBeside(short, { cx, cy }, taken, width);
    if (!name) return [];
    const [value, interval] = estimateInWords(cost);
    const props = {
      href: address({ topic: topic.id }),
      tabindex: -1,
      "--colour": colour(topic.id),
      class: cost.low > 0 ? "clear" : "unclear",
    };
    return svg(
      "a",
      props,
      svg(
        "title",
        {},
        `${topic.name}: ${percent(share, 1, 0)} of ${noun().many}, ${value} points (${interval})`,
      ),
      svg("line", { x1: cx, x2: cx, y1: y(cost.low), y2: y(cost.high) }),
      name,
      svg("circle", { cx, cy, r: 5 }),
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

/** @param {Priced[]} subjects The dearest first. @param {string} axis @param {() => Lines} lines @param {string} column */
function costChart(subjects, axis, lines, column) {
  const points = subjects.slice(0, MOST_DOTS);
  const scales = costScales(points);
  const marks = costMarks(points, scales);
  const frame = { viewBox: `0 0 ${scales.width} ${PLOT.height}`, class: "plot", "aria-hidden": "true" };
  const hint = [
    "The top right is what to mend first. Upright lines are 95% intervals; a hollow dot may cost nothing.",
    marks.length < subjects.length && ` It has room for ${marks.length} of the ${subjects.length} subjects.`,
  ];
  const chart = svg("svg", frame, costAxes(scales, axis), marks);
  return saved("How often against how costly", hint, chart, lines, {
    title: `How often against how costly: ${column}`,
  });
}

/** @param {Priced[]} points @param {Pricing} pricing */
function costTable(points, { byTone, headings, meanInWords }) {
  const header = ["Topic", "Mentioned by", headings.mean, headings.cost, headings.each];
  if (byTone) header.push(headings.gain);
  const withInterval = (/** @type {Estimate} */ estimate) => {
    const [value, interval] = estimateInWords(estimate);
    return [value, " ", h("small", { class: "interval" }, interval)];
  };
  const rows = points.map((point) => {
    const { topic, share, mean, cost, each, gain } = point;
    const cells = [
      [percent(share, 1, 0), intervalNote(checkedOf(topic.id))],
      mean !== null && meanInWords(mean),
      ...(hasCost(point) ? [withInterval(cost), withInterval(each)] : ["None", null]),
      ...(byTone ? [gain && gain.low < gain.high && estimateInWords(gain)[0]] : []),
    ];
    return h(
      "tr",
      { class: cost.low > 0 && "clear" },
      h("th", { scope: "row" }, topicLink(topic), weakBadge(checkedOf(topic.id))),
      cells.map((cell) => h("td", {}, cell)),
    );
  });
  const props = { class: "scroller costs", tabindex: 0, role: "region", "aria-label": "Costs and gains" };
  return h("div", props, plainTable(header, rows));
}

/** @param {Priced[]} points @param {Measure} measure @returns {Lines} */
function costLines(points, measure) {
  const withEnds = (/** @type {string} */ name) => [name, `${name} low`, `${name} high`];
  const inCells = (/** @type {Estimate | null} */ estimate) => [
    estimate?.value,
    estimate?.low,
    estimate?.high,
  ];
  return [
    [
      "topic",
      "share",
      ...checkHeader(),
      `mean ${measure}`,
      ...["cost", "gain", "cost per person"].flatMap(withEnds),
    ],
    ...points.map((point) => [
      point.topic.name,
      point.share,
      ...checkCells(checkedOf(point.topic.id)),
      point.mean,
      ...[point.cost, point.gain, hasCost(point) ? point.each : null].flatMap(inCells),
    ]),
  ];
}

/** @param {string} why */
const withoutCosts = (why) => h("p", { class: "notice", id: "no-costs" }, why);

/** The chart beside the table. @param {Pricing} pricing @param {string} column @param {string} unit What the points are of. */
export function costSections(pricing, column, unit) {
  if (!costsApply())
    return withoutCosts(
      "Costs do not apply under a filter on tone, rating or outcome: they compare the very people that it keeps apart. Lift that filter to see them.",
    );
  const points = dearestFirst(priced(pricing));
  if (!points.some(hasCost))
    return withoutCosts("These texts are too few or too alike to work out any cost.");
  const lines = () => costLines(points, pricing.measure);
  const subjects = points.filter((point) => hasCost(point) && !point.topic.general && !point.topic.story);
  const borrowed =
    !tested && " What one complaint weighs comes from all texts, and their number from the filtered ones.";
  const hint = [
    `In points of ${unit}, with 95% intervals.`,
    borrowed,
    report.redacted && " Those that rest on fewer than five people are left out.",
  ];
  const halves = h(
    "div",
    { class: "halves" },
    subjects.length > 0 && costChart(subjects, pricing.axis, lines, column),
    saved("Costs and gains", hint, costTable(points, pricing), lines, {
      title: `Costs and gains: ${column}`,
    }),
  );
  return [basisLine(), halves];
}

/** The tile on how much the topics explain, where costs apply. @param {number | null} r2 @returns {[string, string, string] | false} */
export function explainedTile(r2) {
  if (r2 === null || !costsApply()) return false;
  const texts = tested?.bins.length ? "these" : "all";
  return [
    "Explained by the topics",
    percent(Math.max(0, r2), 1, 0),
    `Cross-validated R² of ${fixed(r2, 2)}, on ${texts} texts`,
  ];
}
