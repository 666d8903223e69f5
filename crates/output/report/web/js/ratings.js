// What each topic costs: how often it comes up against the points that go with its complaints.

/** @import { Groups, Interval, Report, Topic, View } from "../types.js" */
/** @typedef {{ topic: Topic, share: number, mean: number | null, cost: Interval, gain: Interval }} Priced */
import { report } from "./data.js";
import { h, svg } from "./dom.js";
import { count, figures, figuresOf, ranked } from "./figures.js";
import { largest, number, percent, signed } from "./format.js";
import { colour } from "./layout.js";
import { address, filters, isFiltered } from "./route.js";
import { saved } from "./save.js";
import { heatTable, tableLines } from "./table.js";
import { own, plainTable, screenHead, tiles, topicLink } from "./widgets.js";

const PLOT = { least: 360, most: 760, height: 440, left: 56, right: 24, top: 28, bottom: 46 };
const LETTER = 6.4;
const LINE = 14;

/** Under a filter, a complaint weighs what it does among all rows, and is as common as it is here. @returns {Priced[]} */
function priced() {
  const all = isFiltered() && count([]).topics;
  return ranked().flatMap((topic) => {
    const { rows, meanRating, ratedShares } = figuresOf(topic.id);
    const scaled = (/** @type {Interval} */ points, /** @type {number} */ tone) =>
      /** @type {Interval} */ (
        points.map((value) =>
          all ? (value * ratedShares[tone]) / (all.get(topic.id)?.ratedShares[tone] || 1) : value,
        )
      );
    if (!topic.rating || !rows) return [];
    return {
      topic,
      share: rows / figures.texts,
      mean: meanRating,
      cost: scaled(topic.rating.cost, 1),
      gain: scaled(topic.rating.gain, 0),
    };
  });
}

/** Round values that span a range. @param {number} low @param {number} high */
function ticks(low, high) {
  const rough = (high - low || 1) / 5;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((factor) => factor * unit >= rough) ?? 10);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.max(2, Math.ceil(high / step) - first + 1) }, (_, at) =>
    Number(((first + at) * step).toPrecision(6)),
  );
}

/** @param {Priced[]} points */
function costChart(points) {
  const { least, most, height, left, right, top, bottom } = PLOT;
  // On a small screen it is drawn narrower, so that its words keep their size.
  const width = Math.max(least, Math.min(most, document.body.clientWidth));
  const across = ticks(0, largest(points.map(({ share }) => share)));
  const highest = largest(points.map(({ cost }) => cost[2]));
  const lowest = -largest(points.map(({ cost }) => -cost[1])) - highest / 20;
  const up = ticks(lowest, highest).filter((cost) => cost >= lowest);
  const x = (/** @type {number} */ share) =>
    left + (share / across[across.length - 1]) * (width - left - right);
  const y = (/** @type {number} */ cost) =>
    height - bottom - ((cost - lowest) / (up[up.length - 1] - lowest)) * (height - top - bottom);
  const taken = points.map(({ share, cost }) => [x(share) - 5, y(cost[0]) - 5, 10, 10]);
  const isFree = (/** @type {number[]} */ [a, b, wide, high]) =>
    a > left &&
    a + wide < width &&
    taken.every(([c, d, w, t]) => a > c + w || c > a + wide || b > d + t || d > b + high);
  const marks = points
    .toSorted((a, b) => b.cost[0] - a.cost[0])
    .map(({ topic, share, cost }) => {
      const [cx, cy, wide] = [x(share), y(cost[0]), LETTER * topic.name.length];
      const places = [0, -1, 1].flatMap((shift) =>
        [cx + 8, cx - 8 - wide].map((start) => [start, cy + (shift - 0.5) * LINE, wide, LINE - 2]),
      );
      const box = places.find(isFree);
      if (box) taken.push(box);
      const title = `${topic.name}: ${percent(share, 1, 0)} of texts, ${cost[0].toFixed(2)} points (${cost[1].toFixed(2)} to ${cost[2].toFixed(2)})`;
      return svg(
        "a",
        {
          href: address({ topic: topic.id }),
          tabindex: -1,
          "--colour": colour(topic.id),
          class: cost[1] > 0 ? "clear" : "unclear",
        },
        svg("title", {}, title),
        svg("line", { x1: cx, x2: cx, y1: y(cost[1]), y2: y(cost[2]) }),
        svg("circle", { cx, cy, r: 5 }),
        box &&
          svg(
            "text",
            { x: box[0] < cx ? cx - 8 : box[0], y: box[1] + 11, class: box[0] < cx && "end" },
            topic.name,
          ),
      );
    });
  const axes = svg(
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
      "Share of the texts that mention the topic",
    ),
    svg("text", { x: 0, y: 12 }, "Points off the mean rating that go with its complaints"),
  );
  return svg("svg", { viewBox: `0 0 ${width} ${height}`, class: "plot", "aria-hidden": "true" }, axes, marks);
}

/** @param {Priced[]} points */
function costTable(points) {
  const header = [
    "Topic",
    "Mentioned by",
    "Mean rating",
    "Cost of complaints",
    "95% interval",
    "Gain from praise",
  ];
  const sorted = points.toSorted((a, b) => b.cost[0] - a.cost[0]);
  const fixed = (/** @type {number} */ value) => signed(Number(value.toFixed(2))).replace("+", "");
  const rows = sorted.map(({ topic, share, mean, cost, gain }) => {
    const cells = [
      percent(share, 1, 0),
      mean?.toFixed(2),
      fixed(cost[0]),
      `${fixed(cost[1])} to ${fixed(cost[2])}`,
      fixed(gain[0]),
    ];
    return h(
      "tr",
      { class: cost[1] > 0 && "clear" },
      h("th", { scope: "row" }, topicLink(topic)),
      cells.map((cell) => h("td", {}, cell)),
    );
  });
  const table = plainTable(header, rows);
  const lines = () => [
    ["topic", "share", "mean rating", "cost", "cost low", "cost high", "gain", "gain low", "gain high"],
    ...sorted.map(({ topic, share, mean, cost, gain }) => [topic.name, share, mean, ...cost, ...gain]),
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

/** @param {NonNullable<Report["rating"]>} rating @param {Groups} bins @returns {View} */
export function ratingView({ column, scale, r2, nps }, bins) {
  const points = priced();
  const [{ table, lines }, subjects] = [costTable(points), points.filter(({ topic }) => !topic.general)];
  const hint =
    "Each topic's complaints and praise against the rating, with the other topics held fixed. This is association: it does not show that a topic causes a rating.";
  const filtered =
    isFiltered() &&
    " The weight of one complaint comes from all texts, and their number from the filtered ones.";
  const content = [
    screenHead(["What each topic costs in ", own(column)], [hint, filtered]),
    tiles([
      [
        "Mean rating",
        figures.meanRating?.toFixed(2) ?? "None",
        `${number(figures.rated)} ratings from ${scale[0]} to ${scale[1]}`,
      ],
      nps !== null &&
        !filters().bins.length && [
          "Net promoter score",
          signed(nps, 0),
          "The share of 9 and 10, less that of 0 to 6",
        ],
      r2 !== null && [
        "Explained by the topics",
        percent(Math.max(0, r2), 1, 0),
        `Cross-validated R² of ${signed(r2).replace("+", "")}, on all texts`,
      ],
    ]),
    h(
      "div",
      { class: "halves" },
      subjects.length > 0 &&
        saved(
          "How often against how costly",
          "The top right is what to mend first. Lines are 95% intervals; a hollow dot may cost nothing.",
          costChart(subjects),
          lines,
        ),
      saved("Costs and gains", "In points of the mean rating.", table, lines),
    ),
    saved(
      "Topics by rating",
      `The share of each rating's texts that ${report.clauses ? "mention" : "are in"} the topic.`,
      heatTable(bins, "column"),
      () => tableLines(bins, "column"),
    ),
  ];
  return { content };
}
