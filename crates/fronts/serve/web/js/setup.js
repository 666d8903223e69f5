// The screen on which a dropped file is set up, for a fit or as a wave: its first rows, controls, and a button to go on.

/** @import { Child } from "../../../../output/report/web/types.js" */
/** @import { Choices, Look } from "../types.js" */
/**
 * @typedef {object} SetUp What the screen shows at one time.
 * @property {Look} look
 * @property {Choices} roles The parts that the columns play.
 * @property {Child} usual The controls that are always shown.
 * @property {Child} further Those under “More settings”.
 * @property {Child} [outcome] What going on would do.
 * @property {string | null} problem
 * @property {HTMLElement} start The button that goes on.
 * @property {boolean} isBusy
 */
import { h, show } from "../../../../output/report/web/js/dom.js";
import { isolated } from "../../../../output/report/web/js/widgets.js";
import { action } from "./dialogs.js";
import { sentence } from "./messages.js";

const ROLES = /** @type {const} */ ({
  text: "Text",
  date: "Date",
  rating: "Rating",
  outcome: "Outcome",
  weight: "Weight",
  groups: "Group",
  id: "Id",
  label: "Classes",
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

/** Gives the function that draws the screen in a place. @param {HTMLElement} place @param {() => void} back */
export function setUpScreen(place, back) {
  let isUnfolded = false;
  return (/** @type {SetUp} */ { look, roles, usual, further, outcome, problem, start, isBusy }) => {
    const focused = document.activeElement?.id;
    const more = h(
      "details",
      { open: isUnfolded || !look.columns.length },
      h("summary", {}, "More settings"),
      h("div", { class: "fields" }, further),
    );
    more.addEventListener("toggle", () => {
      isUnfolded = more.open;
    });
    show(
      place,
      h("h2", {}, isolated(look.name)),
      h("p", { class: "hint" }, "These are its first rows. Check the guesses for its columns."),
      firstRows(look, roles),
      look.notes.map((note) => h("p", { class: "hint" }, note)),
      h(
        "fieldset",
        { disabled: isBusy },
        h("div", { class: "fields" }, usual),
        more,
        outcome,
        problem && h("p", { class: "notice warning", role: "alert" }, sentence(problem)),
        h("div", { class: "buttons" }, action("Another file", back), start),
      ),
    );
    if (focused) document.getElementById(focused)?.focus();
  };
}
