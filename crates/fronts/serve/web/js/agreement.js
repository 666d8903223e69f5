// How well the model tells the user's codes, and how that has risen.

import { topicOf } from "../../../../output/report/web/js/data.js";
import { h, svg } from "../../../../output/report/web/js/dom.js";
import { counted, percent, total } from "../../../../output/report/web/js/format.js";
import { saved } from "../../../../output/report/web/js/save.js";
import { bar, section } from "../../../../output/report/web/js/widgets.js";
import { desk } from "./server.js";

const MOST_CURVE_POINTS = 20;

/** Evenly spaced ones of some values, ending with the last. @param {number[]} values */
function thinned(values) {
  const stride = Math.ceil(values.length / MOST_CURVE_POINTS);
  return values.filter((_, index) => (values.length - 1 - index) % stride === 0);
}

/** @param {number[]} shares The agreement from the first lesson to the last. */
function agreementCurve(shares) {
  const x = (/** @type {number} */ lesson) => 40 + (232 * lesson) / Math.max(4, shares.length - 1);
  const y = (/** @type {number} */ share) => 76 - 70 * share;
  const inWords = shares.map((share) => percent(share, 1, 0)).join(", ");
  const points = shares.map((share, lesson) => `${x(lesson)},${y(share)}`).join(" ");
  return svg(
    "svg",
    {
      viewBox: "0 0 280 82",
      class: "curve",
      role: "img",
      "aria-label": `From the first lesson to the last: ${inWords}`,
    },
    svg("path", { d: "M34 6H280M34 41H280M34 76H280" }),
    [0, 0.5, 1].map((share) => svg("text", { x: 28, y: y(share) + 3.5 }, percent(share, 1, 0))),
    svg("polyline", { points }),
    shares.map((share, lesson) => svg("circle", { cx: x(lesson), cy: y(share), r: 3 })),
  );
}

/** The agreement over the lessons, and now for each topic. */
export function agreement() {
  const { steps = [], agreement: topics = [], coded = 0 } = desk.state.run ?? {};
  const hint =
    "How well the model tells your codes, each judged as if it had not been taught. Code until it stops rising.";
  if (!topics.length) {
    return section("Agreement", hint, h("p", { class: "hint" }, "It shows once you have given a code."));
  }
  const shares = steps.flatMap((step) => (step.agreement ? [step.agreement[1]] : []));
  const rows = topics
    .toSorted((a, b) => b.coded - a.coded)
    .map(({ topic, coded, agreement }) =>
      h(
        "li",
        { class: "word" },
        h("bdi", {}, `${topicOf(topic)?.name} (${coded})`),
        bar(agreement, "var(--for)"),
        h("span", {}, percent(agreement, 1, 0)),
      ),
    );
  const weighted = total(topics.map((topic) => topic.agreement * topic.coded));
  const mean = weighted / total(topics.map((topic) => topic.coded));
  const chart = h(
    "div",
    {},
    h("p", { id: "agreement" }, h("strong", {}, percent(mean, 1, 0)), ` on ${counted(coded, "coded text")}`),
    shares.length > 0 && agreementCurve(thinned(shares)),
    h("ol", {}, rows),
  );
  const lines = () => [
    ["topic", "coded", "agreement"],
    ...topics.map(({ topic, coded, agreement }) => [topicOf(topic)?.name, coded, agreement]),
  ];
  return saved("Agreement", hint, chart, lines, { base: `Base: ${counted(coded, "coded text")}.` });
}
