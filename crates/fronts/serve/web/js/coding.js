// The screen for coding the texts that teach most, one at a time and by keyboard.

/** @import { View } from "../../../../output/report/web/types.js" */
/** @import { Round } from "./round.js" */
import { badges } from "../../../../output/report/web/js/clause.js";
import { h, show } from "../../../../output/report/web/js/dom.js";
import { counted } from "../../../../output/report/web/js/format.js";
import { SHORT_TEXT } from "../../../../output/report/web/js/sums.js";
import { cells } from "../../../../output/report/web/js/text.js";
import { direction, isolated, screenHead } from "../../../../output/report/web/js/widgets.js";
import { agreement } from "./agreement.js";
import { action } from "./dialogs.js";
import { CodePicker } from "./picker.js";
import { shownRound } from "./round.js";
import { guarded } from "./messages.js";
import { desk } from "./server.js";

const KEY_HINTS = [
  ["Enter", "accept"],
  ["↑ ↓", "pick"],
  ["Backspace", "remove the last"],
  ["→", "skip"],
  ["←", "back"],
];
const CODING_HINT =
  "These are the texts that teach the model most. Each is saved when you accept it, and the model learns from it at once.";

const codeCard = h("div", { class: "card" });
const savedLine = h("p", { id: "code-saved", class: "hint", role: "status" });
const codingAside = h("aside");
/** The screen keeps its elements, so that a lesson which ends while the user types disturbs nothing. */
const codingScreen = h(
  "div",
  { class: "with-aside" },
  h("div", {}, screenHead("Code some texts", CODING_HINT), codeCard, savedLine),
  codingAside,
);
/** That of the card which is shown. @type {CodePicker | undefined} */
let shownPicker;

/** @param {Round} round */
function drawSaved({ unsaved }) {
  const last = desk.state.run?.steps.at(-1)?.words;
  if (unsaved.length) show(savedLine, `Saving ${counted(unsaved.length, "text")}…`);
  else show(savedLine, last && ["Last saved: ", isolated(last), "."]);
}

/** Goes forward or back, and after the last text on to others. @param {Round} round @param {number} step */
async function turnCard(round, step) {
  const isLast = round.position + step >= round.rows.length;
  // The next texts are asked for first, so that they do not wait for this one's lesson.
  const chosen = isLast && round.chooseNext();
  round.saveAccepted();
  if (chosen) {
    codeCard.inert = true;
    await chosen.finally(() => {
      codeCard.inert = false;
    });
  } else {
    round.moveTo(round.position + step);
  }
  drawCard(round);
}

/** @param {Round} round */
function drawCard(round) {
  drawSaved(round);
  if (!round.texts.length) {
    shownPicker = undefined;
    show(codeCard, h("p", { class: "empty" }, "Every text has been coded."));
    return;
  }
  const turn = guarded((/** @type {number} */ step) => turnCard(round, step));
  const picker = new CodePicker(round, turn);
  shownPicker = picker;
  const { text, gone } = picker;
  const progress = h("strong", { id: "code-place" }, `${round.position + 1} of ${round.texts.length}`);
  const kind = text.text.length > SHORT_TEXT ? "shaded long" : "shaded";
  const hints = KEY_HINTS.map(([key, does]) => h("span", {}, h("kbd", {}, key), ` ${does}`));
  const buttons = [
    action("Back", () => turn(-1), { disabled: round.position === 0 }),
    action("Skip", () => turn(1)),
    action("Accept", () => picker.accept(), { class: "primary" }),
  ];
  show(
    codeCard,
    h(
      "p",
      { class: "facts" },
      h("span", {}, progress, ` · Row ${text.row}`, cells(text)),
      h("span", { class: "meta" }, badges(text)),
    ),
    h("blockquote", { class: kind, dir: direction(text.text), tabindex: 0 }, text.text),
    gone.map((name) => h("p", { class: "notice warning" }, "“", isolated(name), "” is no longer a topic.")),
    picker.chips,
    picker.box,
    picker.list,
    h("p", { class: "meta" }, hints),
    h("div", { class: "buttons" }, buttons),
  );
  picker.box.focus({ preventScroll: true });
}

/** Shows what a save has changed, and leaves the card alone if its text is still in hand. @param {Round} round */
function followSave(round) {
  if (round !== shownRound() || round.choosing) return;
  drawSaved(round);
  if (shownPicker?.round === round && shownPicker.text.row === round.rows[round.position])
    shownPicker.follow();
  else drawCard(round);
}

/** @returns {Promise<View>} */
export async function codingView() {
  const round = shownRound();
  const isAfterSave = codingScreen.isConnected && round.saving;
  round.onSaved = () => codingScreen.isConnected && followSave(round);
  await round.catchUp();
  if (!round.rows.length) await round.chooseNext();
  show(codingAside, agreement());
  if (isAfterSave) {
    followSave(round);
  } else {
    drawCard(round);
    requestAnimationFrame(() => shownPicker?.box.focus({ preventScroll: true }));
  }
  return { content: codingScreen };
}
