// What a random check has shown, and drawing rows for it.

/** @import { Checked } from "../../../../output/report/web/types.js" */
/** @import { Run } from "../types.js" */
/** @typedef {NonNullable<Run["check"]>} CheckState */
import { noTopicName, noun, report, topicOf } from "../../../../output/report/web/js/data.js";
import { h, show } from "../../../../output/report/web/js/dom.js";
import { counted, largest, number, percent } from "../../../../output/report/web/js/format.js";
import { saving } from "../../../../output/report/web/js/save.js";
import {
  checkCells,
  checkHeader,
  intervalInWords,
  shareInWords,
  weakBadge,
} from "../../../../output/report/web/js/shares.js";
import { isolated, lineLink, plainTable, section } from "../../../../output/report/web/js/widgets.js";
import { action, field } from "./dialogs.js";
import { edit } from "./edits.js";
import { guarded } from "./messages.js";
import { ask } from "./server.js";

const USUAL_ROWS = 200;

/** @param {number} count */
const drawRows = (count) => edit({ draw: { count, seed: null } });

/** A box for a number of rows, and a button that draws them. @param {string} label */
export function drawingForm(label) {
  const box = h("input", { type: "number", id: "draw-count", min: 1, required: true, value: USUAL_ROWS });
  const button = h("button", { type: "submit", id: "draw", class: "primary" }, label);
  const submit = guarded(async (/** @type {Event} */ event) => {
    event.preventDefault();
    button.disabled = true;
    await drawRows(box.valueAsNumber).finally(() => {
      button.disabled = false;
    });
  });
  return { box, form: h("form", { class: "drawing", submit }, field("Rows", box), button) };
}

/** An interval as a line, with a dot at the share. @param {Checked} checked @param {number} most The end of the axis. */
function whisker({ share, low, high }, most) {
  const props = { class: "whisker", "--low": low / most, "--share": share / most, "--high": high / most };
  return h("span", props, h("i"), h("b"));
}

/** @param {CheckState} check */
function checkedTable(check) {
  /** @type {{ id: number | null, checked: Checked & { precision?: number, recall?: number } }[]} */
  const lines = check.topics.map(([id, checked]) => ({ id, checked }));
  lines.sort((a, b) => b.checked.share - a.checked.share);
  if (report.check.not_coded) lines.push({ id: null, checked: report.check.not_coded });
  const most = largest(lines.map(({ checked }) => checked.high)) || 1;
  const rows = lines.map(({ id, checked }) => {
    const cells = [
      h("strong", {}, shareInWords(checked.share)),
      intervalInWords(checked),
      whisker(checked, most),
      ...[checked.precision, checked.recall].map((score) => score !== undefined && percent(score, 1, 0)),
      number(checked.rows),
    ];
    const name = h("th", { scope: "row" }, lineLink(topicOf(id)), weakBadge(checked));
    return h(
      "tr",
      {},
      name,
      cells.map((cell) => h("td", {}, cell)),
    );
  });
  const header = [
    "Code",
    "Share",
    "95% interval",
    `0 to ${percent(most, 1, 0)}`,
    "Precision",
    "Recall",
    "Rows",
  ];
  const props = {
    id: "checked-shares",
    class: "wide-chart",
    tabindex: 0,
    role: "region",
    "aria-label": "Checked shares",
  };
  const table = h("div", props, plainTable(header, rows));
  const inCells = () => [
    ["code", "share", ...checkHeader(), "precision", "recall"],
    ...lines.map(({ id, checked }) => [
      topicOf(id)?.name ?? noTopicName(),
      checked.share,
      ...checkCells(checked),
      checked.precision,
      checked.recall,
    ]),
  ];
  const hint = `Precision: of the ${noun().many} that the model gives a code, those that you gave it too. Recall: of yours, those that it finds.`;
  return h(
    "section",
    {},
    h(
      "div",
      { class: "section-head" },
      h("h3", {}, "Checked shares"),
      saving("Checked shares", table, inCells, { hint, base: report.check.sentences[0] }),
    ),
    h("p", { class: "hint" }, report.check.sentences[0], " ", hint),
    table,
  );
}

/** How many more rows a width of the user's would take, and drawing them. @param {CheckState} check */
function narrowing(check) {
  const points = 100 * check.margin;
  const { box, form } = drawingForm("Draw more");
  const width = h("input", { type: "number", id: "wanted-margin", min: 0.1, max: 50, step: "any" });
  const answer = h("p", { id: "rows-needed", role: "status" });
  const reckon = guarded(async () => {
    const wanted = width.valueAsNumber;
    const more = wanted > 0 ? await ask({ "rows-for": { margin: wanted / 100 } }) : null;
    if (!Object.is(wanted, width.valueAsNumber)) return;
    if (more) box.value = more;
    const words = more
      ? `About ${counted(more, "more row")} would bring every interval within ±${wanted} points.`
      : `Every interval is within ±${wanted} points already.`;
    show(answer, more !== null && words);
  });
  width.addEventListener("input", reckon);
  const hint = `The widest is ±${points.toFixed(1)} points.`;
  return section("Narrower intervals", hint, field("Wanted width, in ± points", width), answer, form);
}

/** @param {CheckState} check */
function topUp({ later, speaksFor, toTopUp }) {
  if (!later) return null;
  return section(
    "Since the last wave",
    `The check speaks for the first ${counted(speaksFor, noun().one)}, and not for the ${number(later)} added since.`,
    action(`Top it up with ${counted(toTopUp, "row")}`, () => drawRows(toTopUp), { id: "top-up" }),
  );
}

function uncheckedCodes() {
  const names = report.topics
    .filter(({ checked }) => !checked)
    .map(({ name }) => h("li", {}, isolated(name)));
  const hint =
    "These are newer than the sample, or you did not use them in it. A further draw can check them.";
  return names.length > 0 && section("Not checked", hint, h("ul", { id: "unchecked" }, names));
}

/** @param {CheckState} check */
export function checkResults(check) {
  if (!report.check.rows) {
    const why = check.progress ?? "No code has enough answers yet.";
    return [h("p", { class: "notice" }, why), drawingForm("Draw more").form];
  }
  const aside = h("aside", {}, topUp(check), narrowing(check), uncheckedCodes());
  return h("div", { class: "with-aside" }, checkedTable(check), aside);
}
