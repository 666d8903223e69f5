// What people say again and again, with the count of the texts that say it.

/** @import { Statement, Text, Topic } from "../types.js" */
import { TONES, report } from "./data.js";
import { h } from "./dom.js";
import { counted, largest, number } from "./format.js";
import { host, isSample } from "./host.js";
import { filters } from "./route.js";
import { saved, unsaved } from "./save.js";
import { bar, direction, link, toneDot } from "./widgets.js";

/** @param {number | undefined} id */
export const statementOf = (id) => report.statements?.find((statement) => statement.id === id);

/** The link to just the texts that make a statement. They all have its tone, whatever they say besides. @param {Statement} statement */
export const statementLink = ({ id, topic }) => ({ view: "texts", topic, statement: id, tone: undefined });

/** Where a text makes a statement. @param {Text} text @param {number} id */
export const clausesThatSay = (text, id) =>
  (text.statements ?? []).filter(([made]) => made === id).map(([, start, end]) => ({ start, end }));

/** A topic's statements under the filters, the one in most texts first. @param {number} topic @returns {Promise<Statement[]>} */
export async function statementsOn(topic) {
  const { bins, tone } = filters();
  const all = (report.statements ?? []).filter(
    (statement) => statement.topic === topic && (tone === undefined || statement.tone === tone),
  );
  if (!bins.length || !all.length) return all;
  const counts = (await host.find({ bins, topic })).statements;
  const filtered = all.map((statement) => ({ ...statement, texts: counts[statement.id] ?? 0 }));
  return filtered.filter(({ texts }) => texts > 0).sort((a, b) => b.texts - a.texts);
}

/** A statement's words, with its tone. @param {Statement} statement */
export function statementWords({ text, tone }) {
  const dot = tone !== null && h("span", { role: "img", "aria-label": TONES[tone].one }, toneDot(tone));
  return h("span", { class: "said" }, dot, h("span", { class: "saying", dir: direction(text) }, text));
}

/** @param {Topic} topic */
export async function statementList(topic) {
  const statements = await statementsOn(topic.id);
  if (!statements.length) return null;
  const most = largest(statements.map(({ texts }) => texts));
  const rows = statements.map((statement) => {
    const size = h(
      "span",
      { "aria-label": counted(statement.texts, "text"), role: "img" },
      number(statement.texts),
    );
    const content = [statementWords(statement), bar(statement.texts / most, "var(--faint-dot)"), size];
    return h("li", {}, link(statementLink(statement), "statement", content));
  });
  const lines = () => [
    ["statement", "tone", "texts"],
    ...statements.map(({ text, tone, texts }) => [text, tone === null ? "" : TONES[tone].key, texts]),
  ];
  const where = filters().bins.length > 0 && isSample() ? " in the sample" : "";
  const hint = [`The texts${where} that say it, or the like.`, unsaved(" Open one to read them.")];
  return saved("What people say", hint, h("ol", { class: "statements" }, rows), lines, {
    title: `${topic.name}: what people say`,
  });
}
