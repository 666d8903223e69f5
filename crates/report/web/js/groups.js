// Topics by group, and against known labels.

/** @import { Groups, Labels, Route, View } from "../types.js" */
import { binLink, bySize, report, seriesOf } from "./data.js";
import { h } from "./dom.js";
import { percent, total } from "./format.js";
import { heatTable } from "./table.js";
import { choice, link, own, screenHead, section, topicName } from "./widgets.js";

const FINDINGS = 5;
/** A difference is pointed out if it is so many standard errors wide, and rests on so many texts. */
const LEAST_Z = 3.5;
const LEAST_TEXTS = 5;

/** The topics that are most clearly commoner in one group than in the others, by a two-proportion z-test. @param {Groups} groups */
function findings(groups) {
  const [sizes, all] = [groups.counts.map(total), report.totals.texts];
  const found = seriesOf(groups).flatMap(({ topic, counts }) => {
    const size = total(counts);
    return counts.map((count, bin) => {
      const [inside, outside] = [sizes[bin], all - sizes[bin]];
      const error = Math.sqrt((size / all) * (1 - size / all) * (1 / inside + 1 / outside));
      const z = count < LEAST_TEXTS ? 0 : (count / inside - (size - count) / outside) / error;
      return { topic, bin, z, count, inside, outside, size };
    });
  });
  const clear = found.filter(({ z }) => z >= LEAST_Z).sort((a, b) => b.z - a.z);
  const rows = clear.slice(0, FINDINGS).map(({ topic, bin, count, inside, outside, size }) => {
    const group = [own(groups.column), " ", own(groups.names[bin])];
    const shares = [
      h("strong", {}, percent(count, inside, 0)),
      " of ",
      group,
      `, against ${percent(size - count, outside, 0)} of the rest`,
    ];
    return h(
      "li",
      {},
      link(binLink(groups, bin, topic?.id ?? "none"), "", topicName(topic), h("span", {}, shares)),
    );
  });
  const hint = rows.length
    ? "Topics that are clearly more common in one group."
    : "No topic is clearly more common in one group.";
  return section("What stands out", hint, h("ol", { class: "findings" }, rows));
}

/** @param {Groups} groups @param {Route} route @returns {View} */
export function groupView(groups, route) {
  /** @type {[string, string, string][]} */
  const measures = [
    ["column", "Share of group", "Each column adds up to 100%."],
    ["topic", "Share of topic", "Each row adds up to 100%."],
    ["counts", "Counts", "Texts in each topic and group."],
  ];
  const [measure, , meaning] = measures.find(([key]) => key === route.as) ?? measures[0];
  const controls = choice(
    "as",
    measures.map(([key, name]) => [key, name]),
    measure,
  );
  const hint = [meaning, !report.redacted && " Open a cell to read its texts."];
  const table = h(
    "div",
    {},
    screenHead(["Topics by ", own(groups.column)], hint, controls),
    heatTable(groups, measure),
  );
  return { content: h("div", { class: "with-aside" }, table, h("aside", {}, findings(groups))) };
}

/** @param {Labels} labels @returns {View} */
export function labelView(labels) {
  const { accuracy, f1, nmi, ami, ari } = labels.scores;
  const scores = [
    ["Accuracy", percent(accuracy, 1), "Texts whose topic is matched to their label"],
    ["F1", f1.toFixed(3), "Mean over the labels"],
    ["NMI", nmi.toFixed(3), "Normalised mutual information"],
    ["AMI", ami.toFixed(3), "The same, adjusted for chance"],
    ["ARI", ari.toFixed(3), "Adjusted Rand index"],
  ].map(([name, value, meaning]) =>
    h("li", {}, h("span", {}, name), h("strong", {}, value), h("small", {}, meaning)),
  );
  const ranks = labels.matching.map((topic) =>
    topic === null ? bySize.length : bySize.findIndex(({ id }) => id === topic),
  );
  const bins = [...ranks.keys()].sort((a, b) => ranks[a] - ranks[b]);
  const table = heatTable(labels, "counts", bins, (topic, bin) => labels.matching[bin] === topic?.id);
  const content = [
    screenHead(
      ["Topics against the column “", own(labels.column), "”"],
      "The labels played no part in finding the topics.",
    ),
    h("ul", { class: "scores" }, scores),
    section("Confusion table", "Each label is matched to at most one topic. A frame marks the match.", table),
  ];
  return { content };
}
