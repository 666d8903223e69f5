// The controls that a fit's and a wave's set-up screens share.

/** @import { Choices, Look } from "../types.js" */
/**
 * @typedef {object} Settings What the controls show and change.
 * @property {Look} look
 * @property {Choices} choices
 * @property {(changes: Choices) => void} set
 */
import { h } from "../../../../output/report/web/js/dom.js";
import { isolated, menu } from "../../../../output/report/web/js/widgets.js";
import { field, textBox } from "./dialogs.js";

/** A file's columns as a menu's options. @param {Look} look @returns {[string, string][]} */
export const columnOptions = ({ columns }) =>
  columns.map(([name, question]) => [name, question ? `${name}: ${question}` : name]);

/**
 * A menu for a part that one column plays.
 * @param {Settings} settings @param {"date" | "rating" | "outcome" | "coded" | "id"} key @param {string} unset The words for no choice.
 */
export function columnMenu({ look, choices, set }, key, unset = "None") {
  const pick = (/** @type {string} */ name) => set({ [key]: name || undefined });
  return menu({ id: `choose-${key}` }, [["", unset], ...columnOptions(look)], choices[key] ?? "", pick);
}

/**
 * For a part that several columns can play: a menu for each of them, and one to add another.
 * @param {Settings} settings @param {"text" | "groups" | "ignore"} key
 * @param {{ name: string, hint: string, unset?: string }} words
 */
export function columnMenus({ look, choices, set }, key, { name, hint, unset = "None" }) {
  const picked = choices[key] ?? [];
  const removal = picked.length > 1 ? "None" : unset;
  const menus = [...picked, ""].map((current, index) => {
    const pick = (/** @type {string} */ column) => {
      const distinct = new Set(picked.toSpliced(index, 1, column));
      set({ [key]: [...distinct].filter(Boolean) });
    };
    const isFurther = !current && index > 0;
    const props = {
      id: `choose-${key}-${index}`,
      "aria-label": `${name} ${index + 1}`,
      class: isFurther ? "further" : "",
    };
    const first = isFurther ? "Add another…" : removal;
    return menu(props, [["", first], ...columnOptions(look)], current, pick);
  });
  return h("div", { class: "field" }, h("span", {}, name), menus, h("small", {}, hint));
}

/**
 * A box for words or, given the least that it may be, for a whole number.
 * @param {Settings} settings @param {"sheet" | "encoding" | "date_format" | "scale" | "question" | "ignore_words" | "header_row" | "k"} key
 * @param {string} placeholder @param {number} [least]
 */
export function settingBox({ choices, set }, key, placeholder, least) {
  const ofNumber = least !== undefined && { type: "number", min: least };
  const box = textBox(String(choices[key] ?? ""), { id: `choose-${key}`, placeholder, ...ofNumber });
  const value = () => {
    if (!box.value.trim()) return undefined;
    return least === undefined ? box.value : Math.max(least, Math.round(box.valueAsNumber));
  };
  box.addEventListener("change", () => set({ [key]: value() }));
  return box;
}

/** The columns of texts, and whether they are stacked. @param {Settings} settings @param {string} [unset] */
export function textControls(settings, unset) {
  const { look, choices, set } = settings;
  const stack = h("input", {
    type: "checkbox",
    id: "choose-stack",
    checked: choices.stack ?? look.guesses.stack,
    change: () => set({ stack: stack.checked }),
  });
  const texts = choices.text?.length ? choices.text : (look.guesses.text ?? []);
  return h(
    "div",
    {},
    columnMenus(settings, "text", { name: "Text", hint: "What people wrote.", unset }),
    texts.length > 1 && h("label", { class: "check" }, stack, "Each column is an answer of its own"),
  );
}

/** @param {Settings} settings */
export const scaleField = (settings, placeholder = "Detected") =>
  field("Scale", settingBox(settings, "scale", placeholder), "Worst..best: 1..5, or 5..1 if 1 is best.");

/** The values of a column that mean yes: those of its first rows to tick, and a box for others. @param {Settings} settings @param {string} column @param {string} hint */
export function outcomeValuesField({ look, choices, set }, column, hint) {
  const listed = look.values?.[column] ?? [];
  const picked = choices.outcome_values ?? [];
  const ticks = listed.map((value, index) =>
    h("input", { type: "checkbox", id: `choose-value-${index}`, value, checked: picked.includes(value) }),
  );
  const others = textBox(picked.filter((value) => !listed.includes(value)).join(", "), {
    id: "choose-values",
    "aria-label": "Other values that mean yes",
    placeholder: listed.length ? "Others, between commas" : "Between commas",
  });
  const change = () => {
    const ticked = ticks.filter(({ checked }) => checked).map(({ value }) => value);
    const typed = others.value.split(",").map((value) => value.trim());
    set({ outcome_values: [...ticked, ...typed].filter(Boolean) });
  };
  return h(
    "div",
    { class: "field", change },
    h("span", {}, "Values that mean yes"),
    h(
      "div",
      {},
      ticks.map((tick) => h("label", { class: "check" }, tick, isolated(tick.value))),
    ),
    others,
    h("small", {}, hint),
  );
}

/** @param {Settings} settings */
export const dateFormatField = (settings) =>
  field("Date format", settingBox(settings, "date_format", "Detected; or dmy, mdy, ymd"));

/** Whether a change can give the file other columns. @param {Choices} changes */
export const changesColumns = (changes) => ["sheet", "header_row", "encoding"].some((key) => key in changes);

/** The controls that make such a change. @param {Settings} settings @param {string} usualSheet */
export const fileFields = (settings, usualSheet) => [
  field("Sheet", settingBox(settings, "sheet", usualSheet)),
  field("Header row", settingBox(settings, "header_row", "Detected", 0)),
  field("Encoding", settingBox(settings, "encoding", "Detected")),
];
