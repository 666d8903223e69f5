// The frame on one screen: every topic under its theme, to be renamed, merged, dropped and moved.

/** @import { Child, Theme, Topic, View } from "../../../../output/report/web/types.js" */
import { report, themeOf, topicOf } from "../../../../output/report/web/js/data.js";
import { byId, h } from "../../../../output/report/web/js/dom.js";
import { ranked, shareOf } from "../../../../output/report/web/js/figures.js";
import { counted, largest, number } from "../../../../output/report/web/js/format.js";
import { unfiltered } from "../../../../output/report/web/js/route.js";
import { shareInWords, topicBar } from "../../../../output/report/web/js/shares.js";
import { statementLink, statementWords } from "../../../../output/report/web/js/statements.js";
import { sizeOfTheme } from "../../../../output/report/web/js/tree.js";
import { isolated, link, screenHead } from "../../../../output/report/web/js/widgets.js";
import { action, nameBox, textBox } from "./dialogs.js";
import { edit } from "./edits.js";
import { guarded } from "./messages.js";
import { dropTopics, mergeTopics, putUnder, ticked, tickedTopics } from "./selection.js";
import { frameTools } from "./tools.js";

const SHOWN_STATEMENTS = 2;
const SHOWN_WORDS = 6;

/** The topic that was last ticked, from which Shift ticks a range. @type {number | undefined} */
let lastTicked;
/** The topics that are being dragged. @type {Topic[]} */
let dragged = [];
/** Whether an edit of the ticked topics is under way. */
let isEditing = false;

const tickBoxes = () => /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(".frame-tick")]);

/** @param {HTMLInputElement} box */
const idOfBox = (box) => Number(box.value);

/** Brings the boxes and the bar into line with what is ticked. */
function showTicks() {
  for (const box of tickBoxes()) box.checked = ticked.has(idOfBox(box));
  const { length } = tickedTopics();
  byId("frame-count").textContent = countOfTicked();
  byId("frame-merge").toggleAttribute("disabled", length < 2);
  for (const id of ["frame-drop", "frame-theme", "frame-move", "frame-clear"])
    byId(id).toggleAttribute("disabled", length === 0);
}

function countOfTicked() {
  const { length } = tickedTopics();
  return length ? `${counted(length, "topic")} ticked` : "Tick some topics";
}

/** Puts the keyboard on an element, if the user is still on this screen and has not begun to type. @param {string} id */
function focusOn(id) {
  const element = document.getElementById(id);
  if (isBeingTyped(document.activeElement)) return;
  element?.focus();
  if (element instanceof HTMLInputElement && element.type === "text") element.select();
}

/** @param {Element | null} element @returns {element is HTMLInputElement} */
const isBeingTyped = (element) =>
  element instanceof HTMLInputElement &&
  element.matches(".in-place") &&
  element.value !== element.defaultValue;

/**
 * Makes one edit of some topics, and then unticks them.
 * @param {Topic[]} topics @param {(topics: Topic[]) => Promise<unknown>} change It gives false if the user has declined.
 * @param {string} [nextId] Where the keyboard goes then.
 */
async function editTogether(topics, change, nextId = `tick-${topics[0]?.id}`) {
  if (isEditing || !topics.length) return;
  isEditing = true;
  try {
    if ((await change(topics)) === false) return;
  } finally {
    isEditing = false;
  }
  for (const { id } of topics) ticked.delete(id);
  if (document.getElementById("frame-count")) showTicks();
  focusOn(nextId);
}

function mergeTicked() {
  const topics = tickedTopics();
  if (topics.length > 1) return editTogether(topics, mergeTopics, `name-${topics[0].id}`);
}

function dropTicked() {
  const ids = tickBoxes().map(idOfBox);
  const place = ids.findIndex((id) => ticked.has(id));
  const neighbour = [...ids.slice(place), ...ids.toReversed()].find((id) => !ticked.has(id));
  return editTogether(tickedTopics(), dropTopics, `tick-${neighbour}`);
}

/** @param {Topic[]} topics @param {string} theme */
function moveTo(topics, theme) {
  const moving = topics.filter((topic) => themeOf(topic)?.name !== theme);
  return editTogether(topics, async () => moving.length > 0 && putUnder(moving, theme));
}

/** A ticked topic stands for all that are. @param {Topic} topic */
const withOthers = (topic) => (ticked.has(topic.id) ? tickedTopics() : [topic]);

/**
 * A name that is changed where it stands. Enter or leaving the box saves it, and Escape takes it back.
 * @param {string} id @param {string} name @param {string} label @param {(name: string) => Promise<unknown>} save
 * @param {string} [homeId] Where those two keys put the keyboard.
 */
function nameInPlace(id, name, label, save, homeId) {
  const box = nameBox(name, { id, class: "in-place", "aria-label": label });
  const earlier = document.activeElement;
  // The screen is drawn again after each edit, and the user may be typing the next name by then.
  if (isBeingTyped(earlier) && earlier.id === id) {
    box.value = earlier.value;
    box.setSelectionRange(earlier.selectionStart, earlier.selectionEnd);
    earlier.defaultValue = earlier.value;
  }
  const leave = guarded(async () => {
    const typed = box.value.trim();
    if (!typed) box.value = box.defaultValue;
    if (!typed || typed === box.defaultValue || !document.hasFocus()) return;
    box.defaultValue = box.value;
    await save(typed).catch((error) => {
      box.defaultValue = name;
      box.value = name;
      throw error;
    });
  });
  box.addEventListener("blur", leave);
  box.addEventListener("keydown", (event) => {
    if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    if (event.key === "Escape") box.value = box.defaultValue;
    (document.getElementById(homeId ?? "") ?? tickBoxes()[0]).focus();
  });
  return box;
}

/** @param {Topic} topic @param {boolean} isRange */
function tick({ id }, isRange) {
  const ids = tickBoxes().map(idOfBox);
  const ends = [id, isRange && ids.includes(lastTicked ?? -1) ? lastTicked : id].map((end) =>
    ids.indexOf(end ?? id),
  );
  const isOn = !ticked.has(id);
  for (const other of ids.slice(Math.min(...ends), Math.max(...ends) + 1)) {
    if (isOn) ticked.add(other);
    else ticked.delete(other);
  }
  lastTicked = id;
  showTicks();
}

/** What a key does on a topic's box. @param {Topic} topic @param {KeyboardEvent} event */
function keyAction(topic, { key, altKey, ctrlKey, metaKey, target }) {
  if (ctrlKey || metaKey) return undefined;
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  if (step && altKey) {
    const themes = themesInOrder();
    const theme = themes[themes.findIndex((other) => other === themeOf(topic)) + step];
    return () => theme && moveTo(withOthers(topic), theme.name);
  }
  const boxes = tickBoxes();
  if (step) return () => boxes[boxes.findIndex((box) => box === target) + step]?.focus();
  /** With nothing ticked, a key is meant for this topic. @param {() => unknown} work */
  const onTicked = (work) => () => {
    if (!tickedTopics().length) tick(topic, false);
    return work();
  };
  return {
    enter: () => focusOn(`name-${topic.id}`),
    m: mergeTicked,
    t: onTicked(() => focusOn("frame-theme")),
    delete: onTicked(dropTicked),
    backspace: onTicked(dropTicked),
    escape: clearTicks,
  }[key.toLowerCase()];
}

function clearTicks() {
  ticked.clear();
  showTicks();
}

/** Its largest statements or, if it has none, its words. @param {Topic} topic @returns {Child} */
function whatItHolds(topic) {
  const statements = (report.statements ?? []).filter((statement) => statement.topic === topic.id);
  const lines = statements.slice(0, SHOWN_STATEMENTS).map((statement) => {
    const to = { ...unfiltered(), ...statementLink(statement) };
    return link(to, "", statementWords(statement), h("small", {}, number(statement.texts)));
  });
  const words = topic.keywords.slice(0, SHOWN_WORDS).map(({ word }) => word);
  return lines.length ? lines : isolated(words.join(", "));
}

/** @param {Topic} topic @param {number} most The largest share. */
function frameRow(topic, most) {
  const { id, name } = topic;
  const keydown = guarded((/** @type {Event} */ event) => {
    const work = keyAction(topic, /** @type {KeyboardEvent} */ (event));
    if (work) event.preventDefault();
    return work?.();
  });
  const box = h("input", {
    type: "checkbox",
    id: `tick-${id}`,
    class: "frame-tick",
    value: id,
    checked: ticked.has(id),
    "aria-label": name,
    click: (event) => tick(topic, /** @type {MouseEvent} */ (event).shiftKey),
    keydown,
  });
  const dragstart = (/** @type {Event} */ event) => {
    dragged = withOthers(topic);
    const transfer = /** @type {DragEvent} */ (event).dataTransfer;
    transfer?.setData("application/x-topic", String(id));
    transfer?.setDragImage(row, 0, 0);
  };
  const dragend = () => {
    dragged = [];
  };
  const grip = h("span", { class: "grip", draggable: "true", title: "Drag to a theme", dragstart, dragend });
  const rename = (/** @type {string} */ typed) => edit({ rename: { topic: id, name: typed } });
  const share = [h("span", { class: "track" }, topicBar(id, shareOf(id) / most)), shareInWords(shareOf(id))];
  const row = h(
    "li",
    { class: (topic.general || topic.story) && "general" },
    grip,
    box,
    nameInPlace(`name-${id}`, name, `Name of ${name}`, rename, box.id),
    link({ ...unfiltered(), topic: id }, "frame-share", share),
    h("span", { class: "frame-holds" }, whatItHolds(topic)),
  );
  return row;
}

/** The listeners of a place where topics can be dropped. @param {(topics: Topic[]) => unknown} take */
function dropTarget(take) {
  const hover = (/** @type {Event} */ event) => {
    const isOver = event.type === "dragover" && dragged.length > 0;
    /** @type {Element} */ (event.currentTarget).classList.toggle("over", isOver);
  };
  const drop = guarded((/** @type {Event} */ event) => {
    hover(event);
    return take(dragged);
  });
  return { dragover: hover, dragleave: hover, drop };
}

/** Each theme stands where its first topic would. */
const themesInOrder = () => [...new Set(ranked().map(themeOf))];

/** @param {Theme | undefined} theme That of the topics that have none is `undefined`. @param {number} most */
function themeBlock(theme, most) {
  const topics = ranked().filter((topic) => themeOf(topic) === theme);
  const rows = h(
    "ul",
    {},
    topics.map((topic) => frameRow(topic, most)),
  );
  if (!theme) return h("div", { class: "frame-theme" }, rows);
  const { share, checked } = sizeOfTheme(theme);
  const first = Math.min(...theme.topics);
  const rename = (/** @type {string} */ typed) => putUnder(topics, typed);
  const head = h(
    "div",
    { class: "frame-theme-head" },
    nameInPlace(
      `theme-${first}`,
      theme.name,
      `Name of the theme ${theme.name}`,
      rename,
      `tick-${topics[0].id}`,
    ),
    h("span", {}, shareInWords(checked?.share ?? share ?? 0)),
  );
  const props = { class: "frame-theme", role: "group", "aria-label": theme.name };
  return h("div", { ...props, ...dropTarget((moving) => moveTo(moving, theme.name)) }, head, rows);
}

function tickedBar() {
  const { length } = tickedTopics();
  const disabled = length === 0;
  const theme = textBox("", {
    id: "frame-theme",
    list: "frame-themes",
    placeholder: "A theme, old or new",
    "aria-label": "Theme for the ticked topics",
    required: true,
    maxlength: 200,
    disabled,
  });
  const submit = guarded((/** @type {Event} */ event) => {
    event.preventDefault();
    return moveTo(tickedTopics(), theme.value.trim());
  });
  const known = report.themes.map(({ name }) => h("option", { value: name }));
  // Topics that are dropped on the bar are to have a new theme.
  const takeDragged = (/** @type {Topic[]} */ topics) => {
    for (const { id } of topics) ticked.add(id);
    showTicks();
    theme.focus();
  };
  return h(
    "form",
    {
      id: "frame-bar",
      class: "edit-bar",
      "aria-label": "The ticked topics",
      submit,
      ...dropTarget(takeDragged),
    },
    h("strong", { id: "frame-count", role: "status" }, countOfTicked()),
    action("Merge", mergeTicked, { id: "frame-merge", disabled: length < 2 }),
    action("Drop", dropTicked, { id: "frame-drop", disabled }),
    theme,
    h("datalist", { id: "frame-themes" }, known),
    h("button", { type: "submit", id: "frame-move", disabled }, "Move there"),
    action("Clear", clearTicks, { id: "frame-clear", disabled }),
  );
}

function frameKeys() {
  const keys = [
    ["↑ ↓", "go"],
    ["Space", "tick"],
    ["Enter", "rename"],
    ["M", "merge"],
    ["T", "theme"],
    ["Delete", "drop"],
    ["Alt ↑ ↓", "to the next theme"],
  ];
  const listed = keys.map(([key, does]) => h("span", {}, h("kbd", {}, key), ` ${does}`));
  return h("p", { class: "hint frame-keys" }, listed);
}

/** @returns {View} */
export function frameView() {
  for (const id of ticked) if (!topicOf(id)) ticked.delete(id);
  const most = largest(report.topics.map(({ id }) => shareOf(id)));
  const hint =
    "Type over a name, tick topics to merge or drop them, and drag them between themes. Undo takes any of it back.";
  return {
    content: h(
      "div",
      { id: "frame" },
      screenHead(`The frame: ${counted(report.topics.length, "topic")}`, hint, frameTools()),
      frameKeys(),
      tickedBar(),
      themesInOrder().map((theme) => themeBlock(theme, most)),
    ),
  };
}
