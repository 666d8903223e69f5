// Setting a new file up, and fitting it.

/** @import { Choices, Look } from "../types.js" */
/** @import { Settings } from "./controls.js" */
import { h } from "../../../../output/report/web/js/dom.js";
import { go, unfiltered } from "../../../../output/report/web/js/route.js";
import { menu } from "../../../../output/report/web/js/widgets.js";
import {
  changesColumns,
  columnMenu,
  columnMenus,
  columnOptions,
  outcomeValuesField,
  dateFormatField,
  fileFields,
  scaleField,
  settingBox,
  textControls,
} from "./controls.js";
import { action, field } from "./dialogs.js";
import { guarded } from "./messages.js";
import { ask, enter } from "./server.js";
import { setUpScreen } from "./setup.js";

/** @param {Choices} choices */
const hasFrame = ({ frame, coded }) => Boolean(frame ?? coded);

/** @param {Settings} settings */
function maskField({ choices, set }) {
  const box = h("input", {
    type: "checkbox",
    id: "choose-mask",
    checked: choices.mask,
    change: () => set({ mask: box.checked }),
  });
  return h(
    "div",
    { class: "field" },
    h("span", {}, "Personal data"),
    h("label", { class: "check" }, box, "Mask names and numbers"),
    h("small", {}, "The run keeps marks such as [NAME] instead. Some names are missed."),
  );
}

/** The topics that the user already has, and whether they are the only ones. @param {Settings} settings */
function frameControls({ choices, set }) {
  const closed = h("input", {
    type: "checkbox",
    id: "choose-closed",
    checked: choices.closed,
    disabled: !hasFrame(choices),
    change: () => set({ closed: closed.checked }),
  });
  const input = () => {
    const frame = names.value.trim() ? names.value : undefined;
    closed.disabled = !hasFrame({ ...choices, frame });
    set({ frame });
  };
  const props = {
    id: "choose-frame",
    dir: "auto",
    rows: 4,
    placeholder: "Delays\nBaggage: luggage, suitcase",
    input,
  };
  const names = h("textarea", props, choices.frame);
  return h(
    "div",
    { class: "typed-frame" },
    field("Code frame", names, "If you have one: a code a line, with any words after a colon."),
    h("label", { class: "check" }, closed, "Only these codes. What fits none is “Not coded”"),
  );
}

/** With no choice, a file that names its own weight is weighted by that. @param {Settings} settings */
function weightField({ look, choices, set }) {
  /** @type {[string, string][]} */
  const options = [
    ["own", "The file's own, if any"],
    ["none", "None"],
  ];
  for (const [name, words] of columnOptions(look)) options.push([`column ${name}`, words]);
  const unset = choices.no_weight ? "none" : "own";
  const pick = (/** @type {string} */ value) =>
    set({ weight: value.match(/^column (.*)/s)?.[1], no_weight: value === "none" });
  const current = choices.weight === undefined ? unset : `column ${choices.weight}`;
  return field("Weight", menu({ id: "choose-weight" }, options, current, pick), "For a weighted survey.");
}

/** @param {Settings} settings */
function usualControls(settings) {
  const { outcome } = settings.choices;
  return [
    textControls(settings),
    field("Date", columnMenu(settings, "date"), "To see what has changed."),
    field("Rating", columnMenu(settings, "rating"), "To see what each topic costs."),
    Boolean(settings.choices.rating) && scaleField(settings),
    columnMenus(settings, "groups", { name: "Groups", hint: "To see who differs." }),
    field(
      "Outcome",
      columnMenu(settings, "outcome"),
      "Yes or no, such as churned. To see what goes with it.",
    ),
    outcome && outcomeValuesField(settings, outcome, "A plain column of yes and no needs none."),
    weightField(settings),
    maskField(settings),
    frameControls(settings),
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
    columnMenus(settings, "ignore", {
      name: "Ignore",
      hint: "Such as a brand, which must not decide topics.",
    }),
    field(
      "Ignore words",
      settingBox(settings, "ignore_words", "Between commas"),
      "Such as your product's names.",
    ),
    field(
      "Question",
      settingBox(settings, "question", "The column's header"),
      "One that asks for complaints sets the tone.",
    ),
    field("Codes", columnMenu(settings, "coded"), "A column in which some rows are coded."),
    field("Id", columnMenu(settings, "id", "Detected"), "To know a row again in a later wave."),
    fileFields(settings, "The one with texts"),
    dateFormatField(settings),
  ];
}

/** Lets the user settle a file's columns, and fits it. @param {HTMLElement} place @param {number} file @param {() => void} back */
export async function setUpFit(place, file, back) {
  const drawScreen = setUpScreen(place, back);
  /** @type {Look} */
  let look = await ask({ look: { file, choices: {} } });
  /** @type {Choices} */
  let choices = { ...look.guesses };
  let failure = "";
  let isFitting = false;

  const set = guarded(async (/** @type {Choices} */ changes) => {
    // A scale belongs to the ratings that it was given for.
    choices = { ...choices, ...("rating" in changes && { scale: undefined }), ...changes };
    if ("outcome" in changes) choices.outcome_values = undefined;
    // These change nothing else on the screen, and drawing it again would lose the click that leaves their box.
    if (["k", "date_format", "scale", "frame", "closed", "outcome_values"].some((key) => key in changes))
      return;
    failure = "";
    const before = JSON.stringify(look.columns);
    if (changesColumns(changes)) choices.text = undefined;
    if (changesColumns(changes) || "text" in changes) look = await ask({ look: { file, choices } });
    if (before !== JSON.stringify(look.columns) || !choices.text)
      choices = {
        ...choices,
        ignore: [],
        coded: undefined,
        id: undefined,
        weight: undefined,
        outcome: undefined,
        outcome_values: undefined,
        ...look.guesses,
      };
    draw();
  });

  async function fit() {
    isFitting = true;
    failure = "";
    draw();
    try {
      const state = await ask({
        fit: { file, choices: { ...choices, closed: Boolean(choices.closed) && hasFrame(choices) } },
      });
      go(unfiltered());
      await enter(state);
    } catch (error) {
      isFitting = false;
      failure = /** @type {Error} */ (error).message;
      draw();
    }
  }

  function draw() {
    const settings = { look, choices, set };
    const verb = isFitting ? "Finding the topics…" : "Find the topics";
    drawScreen({
      look,
      roles: choices,
      usual: usualControls(settings),
      further: furtherControls(settings),
      problem: failure || look.problem,
      start: action(verb, fit, { id: "fit", class: "primary", disabled: Boolean(look.problem) }),
      isBusy: isFitting,
    });
  }
  draw();
}
