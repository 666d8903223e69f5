// The screen on which a language model drafts a frame, or codes some texts. Nothing goes until the user has seen what and where.

/** @import { View } from "../../../../output/report/web/types.js" */
import { h, show } from "../../../../output/report/web/js/dom.js";
import { number } from "../../../../output/report/web/js/format.js";
import { csvFile, download } from "../../../../output/report/web/js/save.js";
import { isolated, plainTable, screenHead, section } from "../../../../output/report/web/js/widgets.js";
import { action, field, question, textBox } from "./dialogs.js";
import { propose } from "./edits.js";
import { guarded } from "./messages.js";
import { ask, desk, shownBasis, upload } from "./server.js";

const USUAL_LABELLED = 500;
const MOST_LABELLED = 10_000;
/** The screen lists so many lines of a table. Its file has all. */
const MOST_LISTED_LINES = 200;

/** What comes of each task: its file, the columns to show with their headings, and the edit that takes it. */
const FILLED_TABLES = {
  draft: {
    file: "draft.csv",
    columns: { theme: "Theme", name: "Code", description: "Description", examples: "Examples" },
    title: "Make the draft the code frame?",
    verb: "Apply",
    proposal: (/** @type {number} */ frame) => ({ frame }),
  },
  code: {
    file: "model-labelled.csv",
    columns: { row: "Row", text: "Text", topic: "Codes" },
    title: "Learn from the model's codes?",
    verb: "Learn",
    proposal: (/** @type {number} */ codes) => ({ codes }),
  },
};

/** @typedef {keyof typeof FILLED_TABLES} TaskName */
/** @typedef {{ contents: string, lines: string[][] }} Filled A table, with its header first. */

/** The last table of each task on each run, until it is taken. @type {Map<string, Filled>} */
const filledTables = new Map();
const filledKey = (/** @type {TaskName} */ name) => `${name} ${desk.state.run?.folder}`;
const filledPlaces = { draft: h("div", { id: "filled-draft" }), code: h("div", { id: "filled-code" }) };

/** Previews the edit that a table asks for, and makes it if the user agrees. @param {TaskName} name @param {Filled} filled */
async function takeFilled(name, { lines }) {
  const { file, title, verb, proposal } = FILLED_TABLES[name];
  const key = filledKey(name);
  const basis = shownBasis();
  const uploaded = await upload(new File([csvFile(lines)], file));
  if (await propose({ title, verb, proposal: proposal(uploaded), basis })) filledTables.delete(key);
  drawFilled(name);
}

/** @param {TaskName} name */
function drawFilled(name) {
  const filled = filledTables.get(filledKey(name));
  if (!filled) return show(filledPlaces[name]);
  const { file, columns, verb } = FILLED_TABLES[name];
  const [header, ...lines] = filled.lines;
  const cellsOf = (/** @type {string[]} */ line) =>
    Object.keys(columns).map((column) => h("td", {}, isolated(line[header.indexOf(column)])));
  const listed = lines.slice(0, MOST_LISTED_LINES).map((line) => h("tr", {}, cellsOf(line)));
  const region = { class: "moves filled", tabindex: 0, role: "region", "aria-label": filled.contents };
  return show(
    filledPlaces[name],
    h(
      "p",
      { role: "status" },
      h("strong", {}, `${filled.contents}.`),
      lines.length > listed.length && ` The first ${number(listed.length)} are listed.`,
      " To change any, download the table and bring it in under Files.",
    ),
    h("div", region, plainTable(Object.values(columns), listed)),
    h(
      "div",
      { class: "buttons" },
      action("Download", () => download(file, csvFile(filled.lines)), { id: `save-${name}` }),
      action(`${verb}…`, () => takeFilled(name, filled), { id: `take-${name}`, class: "primary" }),
    ),
  );
}

/** Says what a task would send, and sends it if the user agrees. @param {TaskName} name @param {object} settings */
async function sendTask(name, settings) {
  const task = { [name]: settings };
  const key = filledKey(name);
  // What is sent must be what was shown, so even this tab's own lessons outdate it.
  const basis = { ...shownBasis(), isStrict: true };
  const { notice, request } = await ask({ notice: task }, { basis });
  const region = { class: "moves", tabindex: 0, role: "region", "aria-label": "The first request" };
  const asSent = h("pre", region, JSON.stringify(request, null, 2));
  const details = request && h("details", {}, h("summary", {}, "The first request, as it is sent"), asSent);
  if (!(await question("Send to the language model?", "Send", h("p", {}, `This sends ${notice}`), details)))
    return;
  filledTables.set(key, await ask({ send: task }, { basis }));
  drawFilled(name);
}

/** @param {TaskName} name @param {HTMLElement} control @param {string} verb @param {() => object} settings */
function taskForm(name, control, verb, settings) {
  const button = h("button", { type: "submit", id: `send-${name}` }, `${verb}…`);
  const submit = guarded(async (/** @type {Event} */ event) => {
    event.preventDefault();
    // A second press would send it twice.
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    await sendTask(name, settings()).finally(() => {
      button.ariaDisabled = null;
    });
  });
  drawFilled(name);
  return [h("form", { class: "task", submit }, control, button), filledPlaces[name]];
}

/** @returns {View} */
export function assistView() {
  const { model = "", address = "" } = desk.state.llm ?? {};
  const purpose = textBox("", { id: "llm-question", maxlength: 500 });
  const limits = { min: 1, max: MOST_LABELLED, required: true };
  const count = h("input", { type: "number", id: "llm-count", value: USUAL_LABELLED, ...limits });
  const where = [isolated(model), " at ", isolated(address), ". You see what would be sent before it goes."];
  const content = [
    screenHead("Language model", where),
    section(
      "Draft a frame",
      "It reads each topic's statements and quotes, joins topics into codes, and names and describes them.",
      taskForm("draft", field("What do you want to find out? (optional)", purpose), "Draft", () => ({
        question: purpose.value,
      })),
    ),
    section(
      "Code a sample",
      "It codes some texts under the present frame, and the rules learn from them. Its codes weigh less than yours, and never count as a check.",
      taskForm("code", field("Texts", count), "Code", () => ({ count: count.valueAsNumber })),
    ),
  ];
  return { content };
}
