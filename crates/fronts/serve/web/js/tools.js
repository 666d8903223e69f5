// The controls that the report's screens get in the workbench.

/** @import { Child, Found, Route, Statement, Text, Topic } from "../../../../output/report/web/types.js" */
/** @import { Basis } from "../types.js" */
import {
  NOT_CODED,
  TONES,
  bySize,
  hasParts,
  isStacked,
  report,
  themeOf,
} from "../../../../output/report/web/js/data.js";
import { h, show } from "../../../../output/report/web/js/dom.js";
import { counted } from "../../../../output/report/web/js/format.js";
import { drawScreen } from "../../../../output/report/web/js/main.js";
import { address, adjust, go, here } from "../../../../output/report/web/js/route.js";
import { termsOf } from "../../../../output/report/web/js/terms.js";
import { menu, isolated } from "../../../../output/report/web/js/widgets.js";
import { action, field, form, lastWarning, nameBox, textBox } from "./dialogs.js";
import { edit, propose } from "./edits.js";
import { editMenu } from "./menus.js";
import { noCodeWord } from "./round.js";
import { guarded, messages, toast } from "./messages.js";
import { change, desk, shownBasis } from "./server.js";

/** @param {Topic[]} topics @returns {[string, string][]} */
const topicOptions = (topics) => topics.map(({ id, name }) => [String(id), name]);

/** @param {Topic} topic @param {Basis} basis */
async function renameTopic({ id, name }, basis) {
  const box = nameBox(name);
  await form("Rename the topic", "Rename", field("Name", box), () =>
    edit({ rename: { topic: id, name: box.value } }, basis),
  );
}

/** The topic whose name stays when a merge is given none. Without one, a new name is generated. @param {Topic[]} topics */
function keeperOfName(topics) {
  const keeper = topics.find(({ chosen }) => chosen);
  return keeper ?? (topics.every(({ general }) => general) ? topics[0] : undefined);
}

/** The choices for a merged topic's name, the default first. A topic's name has its id as the value. @param {Topic[]} topics */
function mergedNameOptions(topics) {
  const keeper = keeperOfName(topics);
  const option = (/** @type {string} */ value, /** @type {string} */ words) => h("option", { value }, words);
  const keeping = (/** @type {Topic} */ { name }) => `Keep “\u2068${name}\u2069”`;
  return [
    option("default", keeper ? keeping(keeper) : "A new name, made from its words"),
    topics.filter((topic) => topic !== keeper).map((topic) => option(String(topic.id), keeping(topic))),
    option("typed", "Type a name…"),
  ];
}

/** @param {Topic} topic @param {Basis} basis */
async function mergeTopic(topic, basis) {
  const candidates = bySize.filter(({ id }) => id !== topic.id);
  const otherMenu = menu(
    { id: "merge-with" },
    topicOptions(candidates),
    String(topic.nearest?.topic),
    listNames,
  );
  const nameMenu = menu({ id: "merge-name" }, [], "", showNameBox);
  const box = nameBox();
  const boxField = field("New name", box);
  const pair = () => [topic, candidates[otherMenu.selectedIndex]];

  function showNameBox() {
    const isTyped = nameMenu.value === "typed";
    boxField.hidden = !isTyped;
    // A hidden box must not hold the form up for being empty.
    box.disabled = !isTyped;
  }

  function listNames() {
    const before = nameMenu.value;
    show(nameMenu, mergedNameOptions(pair()));
    const isStillOffered = [...nameMenu.options].some(({ value }) => value === before);
    nameMenu.value = isStillOffered ? before : "default";
    showNameBox();
  }

  function merge() {
    const topics = pair();
    const picked = topics.find(({ id }) => String(id) === nameMenu.value);
    const name = nameMenu.value === "typed" ? box.value : picked?.name;
    const staying = name ?? keeperOfName(topics)?.name;
    /** @type {Child} */
    let remark = "The merged topic gets a new name, made from its words.";
    if (staying !== undefined) remark = ["The merged topic is called “", isolated(staying), "”."];
    return propose({
      title: ["Merge “", isolated(topics[0].name), "” and “", isolated(topics[1].name), "”?"],
      verb: "Merge",
      remark,
      proposal: { request: { merge: { topics: topics.map(({ id }) => id), name } } },
      basis,
    });
  }

  listNames();
  const fields = [
    field("Topic", otherMenu, "The nearest one is chosen."),
    field("Name of the merged topic", nameMenu),
    boxField,
  ];
  await form(["Merge “", isolated(topic.name), "” with another topic"], "Preview", fields, merge);
}

/** @param {Topic} topic @param {Basis} basis */
async function splitTopic({ id, name, subtopics }, basis) {
  const parts = h("input", {
    type: "number",
    min: 2,
    max: 50,
    required: true,
    value: Math.max(2, subtopics.length),
  });
  await form(["Split “", isolated(name), "”"], "Preview", field("Number of parts", parts), () =>
    propose({
      title: ["Split “", isolated(name), "”?"],
      verb: "Split",
      proposal: { request: { split: { topic: id, k: parts.valueAsNumber } } },
      basis,
    }),
  );
}

/** @param {Topic} topic @param {Basis} basis */
async function dropTopic({ id, name }, basis) {
  const isDropped = await propose({
    title: ["Drop “", isolated(name), "”?"],
    verb: "Drop",
    proposal: { request: { drop: { topics: [id] } } },
    basis,
  });
  if (isDropped) go({});
}

/** @param {Topic} topic @param {Basis} basis */
async function changeTheme(topic, basis) {
  /** @type {[string, string][]} */
  const known = report.themes.map(({ name }) => [name, name]);
  const oldTheme = menu({}, known, themeOf(topic)?.name ?? "");
  const newTheme = textBox("", { required: !known.length });
  const fields = [
    known.length > 0 && field("Theme", oldTheme),
    field(known.length ? "Or a new theme" : "Theme", newTheme),
  ];
  await form("Move the topic to a theme", "Move", fields, () =>
    edit({ theme: { topics: [topic.id], theme: newTheme.value.trim() || oldTheme.value } }, basis),
  );
}

/** @param {Topic} topic */
export function topicTools(topic) {
  const basis = shownBasis();
  const tools = {
    Rename: renameTopic,
    Merge: mergeTopic,
    Split: splitTopic,
    Theme: changeTheme,
    Drop: dropTopic,
  };
  const buttons = Object.entries(tools).map(([name, tool]) =>
    action(name, () => tool(topic, basis), {
      id: `edit-${name.toLowerCase()}`,
      disabled: report.topics.length < 2 && ["Merge", "Drop"].includes(name),
    }),
  );
  return h("div", { class: "edit-bar", role: "group", "aria-label": "Correct this topic" }, buttons);
}

/** A button that teaches the model the corrections which it has not learnt from, if there are any. */
function learnButton() {
  const basis = shownBasis();
  const untaught = desk.state.run?.untaught ?? 0;
  const learn = () => edit({ learn: { rows: [] } }, basis);
  return (
    untaught > 0 && action(`Learn from ${counted(untaught, "corrected text")}`, learn, { id: "edit-learn" })
  );
}

/** Goes to the topic that an edit has made. @param {Topic[]} before The topics before that. */
export function openNewTopic(before) {
  go({ topic: report.topics.find(({ id }) => before.every((old) => old.id !== id))?.id });
}

/** @param {Text} text @param {number} index The mention's, among the text's. */
export function mentionTools({ row, mentions, topics }, index) {
  const { topic, tone } = mentions[index];
  // Without a mention, a correction is of the whole text.
  const mention = hasParts() ? index : null;
  const correct = guarded(async (/** @type {Record<string, unknown>} */ request) => {
    // The text's main mention may become another, and the screen must stay on this one.
    history.replaceState(history.state, "", address({ ...here(), mention: index }));
    try {
      await edit(request);
    } catch (error) {
      // The menu must not go on showing a choice that was refused.
      drawScreen();
      throw error;
    }
  });
  const move = (/** @type {string} */ id) =>
    correct({ move: { row, mention, topic: id ? Number(id) : noCodeWord() } });
  const retone = (/** @type {string} */ key) => correct({ tone: { row, mention, tone: key } });

  const destinations = topicOptions(bySize);
  destinations.push(["", NOT_CODED]);
  const current = topic !== null && topics.length > 0 ? String(topic) : "";
  /** @type {[string, string][]} */
  const tones = TONES.map(({ key, one }) => [key, one]);
  return h(
    "div",
    { class: "edit-bar", role: "group", "aria-label": "Correct this" },
    editMenu("Topic", "edit-topic", destinations, current, move),
    tone && editMenu("Tone", "edit-tone", tones, TONES[tone[0]].key, retone),
    action("Erase this row…", () => eraseRows([row]), { id: "erase-row" }),
    learnButton(),
  );
}

/** @param {string} name @param {{ words?: string[], like?: string[], rows?: number[] }} seeds */
async function makeTopic(name, { words = [], like = [], rows = [] }) {
  const basis = shownBasis();
  const { topics } = report;
  const box = nameBox(name);
  const further = textBox(words.join(", "));
  const must = textBox("", { id: "must" });
  const fields = [
    field("Name", box),
    field(
      "Words",
      further,
      "Between commas. The topic takes the mentions that suit its name, words and examples.",
    ),
    field(
      "Must have one of these words",
      must,
      "For a competitor or a product. With nothing under Words, it takes every mention that has one.",
    ),
  ];
  const make = () => {
    const add = { name: box.value, words: further.value.split(","), like, rows, must: must.value.split(",") };
    return propose({
      title: ["Make the topic “", isolated(box.value), "”?"],
      verb: "Make it",
      proposal: { request: { add } },
      basis,
    });
  };
  if (!(await form("Make a topic", "Preview", fields, make))) return;
  choose([]);
  openNewTopic(topics);
}

/** @param {Basis} basis */
const closeFrame = (basis) =>
  propose({
    title: "Close the frame?",
    verb: "Close it",
    remark: `These topics become the only codes, each with a rule of its own. What fits none is “${NOT_CODED}”.`,
    proposal: { request: "close" },
    basis,
  });

export function frameTools() {
  const basis = shownBasis();
  const buttons = [
    action("Make a topic", () => makeTopic("", {}), { id: "edit-add" }),
    !report.coding.closed && action("Close the frame", () => closeFrame(basis), { id: "edit-close" }),
    learnButton(),
  ];
  return (
    report.topics.length > 0 &&
    h("div", { class: "edit-bar", role: "group", "aria-label": "Change the frame" }, buttons)
  );
}

/** @param {number[]} rows */
async function eraseRows(rows) {
  const basis = shownBasis();
  const which = `${rows.length === 1 ? "row" : "rows"} ${rows.toSorted((a, b) => a - b).join(", ")}`;
  const warning = h(
    "p",
    {},
    h("strong", {}, "This cannot be undone."),
    isStacked() && " All answers of the same respondent go too.",
    " The text and all other cells leave every file of the run, its history and its store. Files that you have downloaded, and your input, stay as they are.",
  );
  if (!(await lastWarning(`Erase ${which} for good?`, "Erase", warning))) return;
  await change({ forget: { rows } }, basis);
  choose([]);
  go({ ...here(), row: undefined, mention: undefined });
  toast(`Erased ${which}`);
}

/** The rows that the user has ticked. @type {Set<number>} */
let chosen = new Set();
const chosenBar = h("div", { id: "chosen", role: "group", "aria-label": "Chosen texts", hidden: true });
messages.append(chosenBar);

/** @param {Iterable<number>} rows */
export function choose(rows) {
  chosen = new Set(rows);
  chosenBar.hidden = !chosen.size;
  const make = action("Make a topic of them", () => makeTopic("", { rows: [...chosen] }), {
    class: "primary",
  });
  const clear = action("Clear", () => {
    choose([]);
    return drawScreen();
  });
  const erase = action("Erase…", () => eraseRows([...chosen]), { id: "erase-chosen" });
  show(chosenBar, `${counted(chosen.size, "text")} chosen`, make, erase, clear);
}

/** @param {Text} text */
export function textTools({ row }) {
  const toggle = () => choose(tick.checked ? [...chosen, row] : [...chosen].filter((other) => other !== row));
  const tick = h("input", {
    type: "checkbox",
    class: "tick",
    checked: chosen.has(row),
    change: toggle,
    "aria-label": `Choose row ${row}`,
  });
  return tick;
}

/** Whether there are codes, and clauses that they may leave without a topic. */
export const hasUncodedScreen = () =>
  report.coding.closed || (report.coding.codes.length > 0 && report.totals.without_topic > 0);

/** A box that moves the end of the good matches. @param {Route} route @param {Found} matching */
function goodMatchesField(route, { good, distinct }) {
  const change = () => box.reportValidity() && adjust({ ...route, good: box.value });
  const box = h("input", { type: "number", id: "good", min: 1, max: distinct, value: good.length, change });
  return field("Good matches", box);
}

/** @param {Route} route @param {Found} matching */
export function listTools(route, matching) {
  const { q = "", topic } = route;
  const { rows, good } = matching;
  const name = q.replace(/["“”]/g, "").trim();
  const make = () =>
    makeTopic(
      name.charAt(0).toUpperCase() + name.slice(1),
      good.length ? { like: [q], rows: good } : { words: termsOf(q) },
    );
  const what = good.length ? "those" : "this search";
  const buttons = [
    good.length > 0 && goodMatchesField(route, matching),
    name && rows > 0 && action(`Make a topic of ${what}`, make, { id: "edit-search" }),
    topic === "none" &&
      hasUncodedScreen() &&
      action("See what they are about", () => go({ view: "uncoded" }), { id: "see-uncoded" }),
  ];
  return buttons.some(Boolean) && h("div", { class: "edit-bar" }, buttons);
}

/** @param {number} subject @param {string} suggested Its generated name. @param {Basis} basis */
async function acceptSubject(subject, suggested, basis) {
  const box = nameBox(suggested);
  const accept = () => {
    // A name that is sent counts as the user's own, and would outlast a merge.
    const name = box.value.trim() === suggested.trim() ? undefined : box.value;
    return propose({
      title: ["Make the topic “", isolated(box.value), "”?"],
      verb: "Make it",
      proposal: { request: { accept: { subject, name } } },
      basis,
    });
  };
  await form("Make a topic of this subject", "Preview", field("Name", box), accept);
}

/** @param {number} subject */
export function subjectTools(subject) {
  const basis = shownBasis();
  const suggested = report.changes?.subjects[subject].name ?? "";
  const button = action("Make it a topic", () => acceptSubject(subject, suggested, basis));
  return h("div", { class: "edit-bar" }, button);
}

/** @param {Statement} statement */
export function statementTools({ id, text }) {
  const basis = shownBasis();
  const { topics } = report;
  const box = nameBox(text.charAt(0).toUpperCase() + text.slice(1));
  const add = () => edit({ add: { name: box.value, words: [], like: [], rows: [], statement: id } }, basis);
  const name = field("Name", box, "The copy without texts shows a topic's name.");
  const make = async () => {
    await form("Make a topic of this statement", "Make it", name, () =>
      add().then(() => openNewTopic(topics)),
    );
  };
  return h("div", { class: "edit-bar" }, action("Make it a topic", make, { id: "edit-statement" }));
}
