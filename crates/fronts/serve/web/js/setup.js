// A new file: its first rows, and the parts that its columns play.

/** @import { Choices, Look } from "../types.js" */
/**
 * @typedef {object} Settings What the controls show and change.
 * @property {[string, string][]} columns As a menu's options.
 * @property {Choices} choices
 * @property {(changes: Choices, reread?: boolean) => void} set With `reread`, the file is looked at again.
 */
import { h, show } from "../../../../output/report/web/js/dom.js";
import { go, unfiltered } from "../../../../output/report/web/js/route.js";
import { menu, isolated } from "../../../../output/report/web/js/widgets.js";
import { action, field, textBox } from "./dialogs.js";
import { ask, enter, guarded, sentence } from "./server.js";

const ROLES = /** @type {const} */ ({
  text: "Text",
  date: "Date",
  rating: "Rating",
  groups: "Group",
  ignore: "Ignored",
  coded: "Codes",
});

/** The names of the parts that a column plays. @param {string} column @param {Choices} choices */
function rolesOf(column, choices) {
  const keys = /** @type {(keyof ROLES)[]} */ (Object.keys(ROLES));
  const played = keys.filter((key) => [choices[key]].flat().includes(column));
  return played.map((key) => ROLES[key]);
}

/** @param {Look} look @param {Choices} choices */
function firstRows({ columns, rows }, choices) {
  const shown = columns.map(([name, question], index) => {
    const roles = rolesOf(name, choices);
    const isText = roles.includes(ROLES.text);
    const isUsed = roles.length > 0;
    const kind = isText ? "used prose" : isUsed && "used";
    return { name, question, index, roles, isText, isUsed, kind };
  });
  // The texts come first, and then the other columns that are used.
  shown.sort((a, b) => Number(b.isText) - Number(a.isText) || Number(b.isUsed) - Number(a.isUsed));
  const head = shown.map(({ name, question, roles, kind }) =>
    h(
      "th",
      { scope: "col", class: kind, title: question ?? undefined },
      h("span", { class: "kind" }, roles.join(", ")),
      isolated(name || "(no name)"),
    ),
  );
  const body = rows.map((row) => {
    const cells = shown.map(({ index, kind }) =>
      h("td", { class: kind }, h("div", {}, isolated(row[index]))),
    );
    return h("tr", {}, cells);
  });
  const table = h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body));
  return (
    rows.length > 0 &&
    h("div", { class: "first-rows", tabindex: 0, role: "region", "aria-label": "The first rows" }, table)
  );
}

/** A menu for a part that one column plays. @param {Settings} settings @param {"date" | "rating" | "coded"} key */
function columnMenu({ columns, choices, set }, key) {
  const pick = (/** @type {string} */ name) => set({ [key]: name || undefined });
  return menu({ id: `choose-${key}` }, [["", "None"], ...columns], choices[key] ?? "", pick);
}

/**
 * For a part that several columns can play: a menu for each of them, and one to add another.
 * @param {Settings} settings @param {"text" | "groups" | "ignore"} key @param {string} name @param {string} hint
 */
function columnMenus({ columns, choices, set }, key, name, hint) {
  const picked = choices[key] ?? [];
  const menus = [...picked, ""].map((current, index) => {
    const pick = (/** @type {string} */ column) => {
      const distinct = new Set(picked.toSpliced(index, 1, column));
      set({ [key]: [...distinct].filter(Boolean) }, key === "text");
    };
    const isFurther = !current && index > 0;
    const props = {
      id: `choose-${key}-${index}`,
      "aria-label": `${name} ${index + 1}`,
      class: isFurther ? "further" : "",
    };
    return menu(props, [["", isFurther ? "Add another…" : "None"], ...columns], current, pick);
  });
  return h("div", { class: "field" }, h("span", {}, name), menus, h("small", {}, hint));
}

/**
 * A box for words or, given the least that it may be, for a whole number.
 * @param {Settings} settings @param {"sheet" | "encoding" | "date_format" | "header_row" | "k"} key
 * @param {string} placeholder @param {number} [least]
 */
function settingBox({ choices, set }, key, placeholder, least) {
  const ofNumber = least !== undefined && { type: "number", min: least };
  const box = textBox(String(choices[key] ?? ""), { id: `choose-${key}`, placeholder, ...ofNumber });
  const value = () => {
    if (!box.value.trim()) return undefined;
    return least === undefined ? box.value : Math.max(least, Math.round(box.valueAsNumber));
  };
  box.addEventListener("change", () => {
    // These two do not change how the file is read, so nothing is drawn again.
    if (key === "k" || key === "date_format") Object.assign(choices, { [key]: value() });
    else set({ [key]: value(), text: undefined }, true);
  });
  return box;
}

/** @param {Settings} settings */
function usualControls(settings) {
  const { choices, set } = settings;
  const stack = h("input", {
    type: "checkbox",
    id: "choose-stack",
    checked: choices.stack,
    change: () => set({ stack: stack.checked }),
  });
  const hasSeveralTexts = (choices.text?.length ?? 0) > 1;
  return [
    h(
      "div",
      {},
      columnMenus(settings, "text", "Text", "What people wrote."),
      hasSeveralTexts && h("label", { class: "check" }, stack, "Each column is an answer of its own"),
    ),
    field("Date", columnMenu(settings, "date"), "To see what has changed."),
    field("Rating", columnMenu(settings, "rating"), "To see what each topic costs."),
    columnMenus(settings, "groups", "Groups", "To see who differs."),
  ];
}

/** @param {Settings} settings */
function furtherControls(settings) {
  const units = menu(
    { id: "choose-unit" },
    [
      ["", "What suits the texts"],
      ["clause", "Several topics a text"],
      ["text", "One topic a text"],
    ],
    settings.choices.unit ?? "",
    (unit) => settings.set({ unit: unit || undefined }),
  );
  return [
    field("Number of topics", settingBox(settings, "k", "Chosen for you", 1)),
    field("Unit", units),
    columnMenus(settings, "ignore", "Ignore", "Such as a brand, which must not decide topics."),
    field("Codes", columnMenu(settings, "coded"), "A column in which some rows are coded."),
    field("Sheet", settingBox(settings, "sheet", "The one with texts")),
    field("Header row", settingBox(settings, "header_row", "Detected", 0)),
    field("Encoding", settingBox(settings, "encoding", "Detected")),
    field("Date format", settingBox(settings, "date_format", "Detected; or dmy, mdy, ymd")),
  ];
}

/** @param {Look} look @returns {[string, string][]} */
const columnOptions = ({ columns }) =>
  columns.map(([name, question]) => [name, question ? `${name}: ${question}` : name]);

/** A file's name, its first rows, and the notes on reading it. @param {Look} look @param {Choices} choices */
function filePreview(look, choices) {
  return [
    h("h2", {}, isolated(look.name)),
    h("p", { class: "hint" }, "These are its first rows. Check the guesses for its columns."),
    firstRows(look, choices),
    look.notes.map((note) => h("p", { class: "hint" }, note)),
  ];
}

/** Lets the user settle a file's columns, and fits it. @param {HTMLElement} place @param {number} file @param {() => void} back */
export async function setUp(place, file, back) {
  /** @type {Look} */
  let look = await ask({ look: { file, choices: {} } });
  /** @type {Choices} */
  let choices = { ...look.guesses };
  let failure = "";
  let isFitting = false;
  let isUnfolded = false;

  const set = guarded(async (/** @type {Choices} */ changes, reread = false) => {
    choices = { ...choices, ...changes };
    failure = "";
    const before = JSON.stringify(look.columns);
    if (reread) look = await ask({ look: { file, choices } });
    if (before !== JSON.stringify(look.columns) || !choices.text)
      choices = { ...choices, ignore: [], coded: undefined, ...look.guesses };
    draw();
  });

  async function fit() {
    isFitting = true;
    failure = "";
    draw();
    try {
      const state = await ask({ fit: { file, choices } });
      go(unfiltered());
      await enter(state);
    } catch (error) {
      isFitting = false;
      failure = /** @type {Error} */ (error).message;
      draw();
    }
  }

  function draw() {
    const settings = { columns: columnOptions(look), choices, set };
    const problem = failure || look.problem;
    const focused = document.activeElement?.id;
    const more = h(
      "details",
      { open: isUnfolded || !look.columns.length },
      h("summary", {}, "More settings"),
      h("div", { class: "fields" }, furtherControls(settings)),
    );
    more.addEventListener("toggle", () => {
      isUnfolded = more.open;
    });
    const verb = isFitting ? "Finding the topics…" : "Find the topics";
    const start = action(verb, fit, { id: "fit", class: "primary", disabled: Boolean(look.problem) });
    show(
      place,
      filePreview(look, choices),
      h(
        "fieldset",
        { disabled: isFitting },
        h("div", { class: "fields" }, usualControls(settings)),
        more,
        problem && h("p", { class: "notice warning", role: "alert" }, sentence(problem)),
        h("div", { class: "buttons" }, action("Another file", back), start),
      ),
    );
    document.getElementById(focused ?? "")?.focus();
  }
  draw();
}
