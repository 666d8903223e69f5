// The controls that the report's screens get in the workbench.

/** @import { Found, Route, Text, Topic } from "../../../../output/report/web/types.js" */
import { TONES, bySize, report, themeOf, topicOf } from "../../../../output/report/web/js/data.js";
import { h, show } from "../../../../output/report/web/js/dom.js";
import { counted } from "../../../../output/report/web/js/format.js";
import { drawScreen } from "../../../../output/report/web/js/main.js";
import { address, go, here } from "../../../../output/report/web/js/route.js";
import { termsOf } from "../../../../output/report/web/js/terms.js";
import { menu, own } from "../../../../output/report/web/js/widgets.js";
import { action, field, form, textBox } from "./dialogs.js";
import { edit, propose } from "./edits.js";
import { guarded } from "./server.js";

/** @param {Topic[]} topics @returns {[string, string][]} */
const topicOptions = (topics) => topics.map(({ id, name }) => [String(id), name]);

const nameBox = (value = "") => textBox(value, { required: true, maxlength: 200 });

/** @param {Topic} topic */
async function renameTopic({ id, name }) {
  const box = nameBox(name);
  await form("Rename the topic", "Rename", field("Name", box), () =>
    edit({ rename: { topic: id, name: box.value } }),
  );
}

/** @param {Topic} topic */
async function mergeTopic({ id, name, nearest }) {
  const others = menu({}, topicOptions(bySize.filter((other) => other.id !== id)), String(nearest?.topic));
  const merge = () => {
    const title = ["Merge “", own(name), "” and “", own(topicOf(Number(others.value))?.name ?? ""), "”?"];
    return propose(title, "Merge", { request: { merge: { topics: [id, Number(others.value)] } } });
  };
  await form(
    ["Merge “", own(name), "” with another topic"],
    "Preview",
    field("Topic", others, "The nearest one is chosen."),
    merge,
  );
}

/** @param {Topic} topic */
async function splitTopic({ id, name, subtopics }) {
  const parts = h("input", {
    type: "number",
    min: 2,
    max: 50,
    required: true,
    value: Math.max(2, subtopics.length),
  });
  await form(["Split “", own(name), "”"], "Preview", field("Number of parts", parts), () =>
    propose(["Split “", own(name), "”?"], "Split", {
      request: { split: { topic: id, k: parts.valueAsNumber } },
    }),
  );
}

/** @param {Topic} topic */
async function dropTopic({ id, name }) {
  if (await propose(["Drop “", own(name), "”?"], "Drop", { request: { drop: { topic: id } } })) go({});
}

/** @param {Topic} topic */
async function changeTheme(topic) {
  /** @type {[string, string][]} */
  const known = report.themes.map(({ name }) => [name, name]);
  const [old, fresh] = [
    menu({}, known, themeOf(topic)?.name ?? ""),
    textBox("", { required: !known.length }),
  ];
  const fields = [
    known.length > 0 && field("Theme", old),
    field(known.length ? "Or a new theme" : "Theme", fresh),
  ];
  await form("Move the topic to a theme", "Move", fields, () =>
    edit({ theme: { topic: topic.id, theme: fresh.value.trim() || old.value } }),
  );
}

/** @param {Topic} topic */
export function topicTools(topic) {
  const tools = {
    Rename: renameTopic,
    Merge: mergeTopic,
    Split: splitTopic,
    Theme: changeTheme,
    Drop: dropTopic,
  };
  const buttons = Object.entries(tools).map(([name, tool]) =>
    action(name, () => tool(topic), {
      id: `edit-${name.toLowerCase()}`,
      disabled: report.topics.length < 2 && ["Merge", "Drop"].includes(name),
    }),
  );
  return h("div", { class: "edit-bar", role: "group", "aria-label": "Correct this topic" }, buttons);
}

/** @param {Text} text @param {number} at */
export function mentionTools({ row, mentions, topics }, at) {
  const [{ topic, tone }, mention] = [mentions[at], report.clauses && topics.length ? at : null];
  const correct = guarded(async (/** @type {Record<string, unknown>} */ request) => {
    // The text's main mention may become another, and the screen must stay on this one.
    history.replaceState(history.state, "", address({ ...here(), mention: at }));
    await edit(request).catch((error) => (drawScreen(), Promise.reject(error)));
  });
  const move = (/** @type {string} */ id) => id && correct({ move: { row, mention, topic: Number(id) } });
  const retone = (/** @type {string} */ tone) => correct({ tone: { row, mention, tone } });
  /** @type {[string, string][][]} */
  const [tones, none] = [TONES.map(({ key, one }) => [key, one]), topics.length ? [] : [["", "No topic"]]];
  return h(
    "div",
    { class: "edit-bar", role: "group", "aria-label": "Correct this" },
    field(
      "Topic",
      menu(
        { id: "edit-topic" },
        [...none, ...topicOptions(bySize)],
        topics.length ? String(topic) : "",
        move,
      ),
    ),
    tone && field("Tone", menu({ id: "edit-tone" }, tones, TONES[tone[0]].key, retone)),
  );
}

/** @param {string} name @param {{ words?: string[], like?: string[], rows?: number[] }} seeds */
async function makeTopic(name, { words = [], like = [], rows = [] }) {
  const [box, further, before] = [nameBox(name), textBox(words.join(", ")), report.topics];
  const fields = [
    field("Name", box),
    field(
      "Words",
      further,
      "Between commas. The topic takes the mentions that suit its name, words and examples.",
    ),
  ];
  const make = () => {
    const add = { name: box.value, words: further.value.split(","), like, rows };
    return propose(["Make the topic “", own(box.value), "”?"], "Make it", { request: { add } });
  };
  if (!(await form("Make a topic", "Preview", fields, make))) return;
  choose([]);
  go({ topic: report.topics.find(({ id }) => before.every((old) => old.id !== id))?.id });
}

/** The rows that the user has ticked. @type {Set<number>} */
let chosen = new Set();
const chosenBar = h("div", { id: "chosen", role: "group", "aria-label": "Chosen texts", hidden: true });
document.getElementById("messages")?.append(chosenBar);

/** @param {Iterable<number>} rows */
export function choose(rows) {
  chosen = new Set(rows);
  chosenBar.hidden = !chosen.size;
  const make = action("Make a topic of them", () => makeTopic("", { rows: [...chosen] }), {
    class: "primary",
  });
  show(
    chosenBar,
    `${counted(chosen.size, "text")} chosen`,
    make,
    action("Clear", () => (choose([]), drawScreen())),
  );
}

/** @param {Text} text */
export function textTools({ row }) {
  const change = () => choose(tick.checked ? [...chosen, row] : [...chosen].filter((other) => other !== row));
  const tick = h("input", {
    type: "checkbox",
    class: "tick",
    checked: chosen.has(row),
    change,
    "aria-label": `Choose row ${row}`,
  });
  return tick;
}

/** @param {Route} route @param {Found} found */
export function listTools({ q = "", by }, { rows }) {
  const name = q.replace(/["“”]/g, "").trim();
  const make = () =>
    makeTopic(
      name.charAt(0).toUpperCase() + name.slice(1),
      by === "meaning" ? { like: [q] } : { words: termsOf(q) },
    );
  return (
    name &&
    rows > 0 &&
    h("div", { class: "edit-bar" }, action("Make a topic of this search", make, { id: "edit-search" }))
  );
}

/** @param {number} subject */
export function subjectTools(subject) {
  const accept = async () => {
    const box = nameBox(report.changes?.subjects[subject].name);
    await form("Make a topic of this subject", "Preview", field("Name", box), () =>
      propose(["Make the topic “", own(box.value), "”?"], "Make it", {
        request: { accept: { subject, name: box.value } },
      }),
    );
  };
  return h("div", { class: "edit-bar" }, action("Make it a topic", accept));
}
