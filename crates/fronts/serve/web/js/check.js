// The screen for checking the shares: rows drawn at random are coded one at a time, with no sight of the model's guesses.

/** @import { View } from "../../../../output/report/web/types.js" */
/** @import { Answers } from "./answers.js" */
/** @import { Offered } from "./picker.js" */
import { isStacked, report } from "../../../../output/report/web/js/data.js";
import { h, show } from "../../../../output/report/web/js/dom.js";
import { counted, number } from "../../../../output/report/web/js/format.js";
import { SHORT_TEXT } from "../../../../output/report/web/js/sums.js";
import { fold } from "../../../../output/report/web/js/terms.js";
import { cells } from "../../../../output/report/web/js/text.js";
import { direction, screenHead } from "../../../../output/report/web/js/widgets.js";
import { shownAnswers } from "./answers.js";
import { checkResults, drawingForm } from "./checked.js";
import { action } from "./dialogs.js";
import { CodePicker, NO_OFFER, matchingCodes } from "./picker.js";
import { NO_CODE_WORDS } from "./round.js";
import { guarded, sentence } from "./messages.js";
import { desk } from "./server.js";

const CHECK_KEYS = [
  ["↑ ↓", "pick"],
  ["Enter", "take it, or accept"],
  ["↓ Enter", "no code"],
  ["Backspace", "remove the last"],
  ["←", "back"],
];
const WHY_CHECK =
  "Code some rows that are drawn at random, and each code's share is corrected for the model's errors and gets a 95% interval. " +
  "Settle your codes first. With 200 rows, a share is good to a few points. The model learns from them too.";
const HOW_TO_CODE =
  "The model's guesses are hidden, so that they cannot sway you. There is no skipping: leaving out the hard rows would bias the shares.";

/** Offers all codes by the alphabet, and takes nothing for an answer that the user has not given. */
class BlindPicker extends CodePicker {
  /** @param {string} typed */
  offersFor(typed) {
    const byName = report.topics.toSorted((a, b) => a.name.localeCompare(b.name)).map(({ id }) => id);
    const offers = matchingCodes(byName, typed);
    const wanted = fold(typed).trim();
    if (!wanted) return [null, ...offers];
    return ["no code", ...NO_CODE_WORDS].some((word) => word.startsWith(wanted)) ? [...offers, null] : offers;
  }

  /** @param {Offered} code */
  offerName(code) {
    return code === null ? "No code" : super.offerName(code);
  }

  get saysNoCode() {
    return !this.codes.length && shownAnswers().given[this.text.row]?.length === 0;
  }

  /** @param {Offered} code */
  pick(code) {
    this.give(code);
    if (code === null || this.isSingle) this.answer();
  }

  /** What has been typed counts too, and holds the card up if it is no code. */
  accept() {
    if (this.box.value.trim()) {
      if (this.lit === NO_OFFER) return;
      if (this.offers[this.lit] === null) return this.pick(null);
      this.give(this.offers[this.lit]);
    }
    if (this.codes.length || this.saysNoCode) this.answer();
  }

  answer() {
    this.round.accept(this.text, this.codes);
    this.turn(1);
  }

  /** The right arrow passes only rows that have an answer, and keeps a change to it. @param {KeyboardEvent} event */
  press(event) {
    if (event.key !== "ArrowRight" || this.box.value) super.press(event);
    else if (this.text.row in shownAnswers().given) this.accept();
  }
}

const checkBody = h("div");
const checkStatus = h("p", { id: "check-saved", class: "hint", role: "status" });
/** The screen keeps its elements, so that a lesson which ends while the user types disturbs nothing. */
const checkScreen = h("div", {}, screenHead("Check the shares", null), checkBody, checkStatus);
/** That of the card which is shown. @type {BlindPicker | undefined} */
let blindPicker;

/** @param {Answers} answers */
function drawCheckStatus(answers) {
  const waiting = counted(answers.unsaved.length, "answer");
  const retry = () => {
    answers.save();
    drawCheckStatus(answers);
  };
  if (answers.failure) {
    const words = `Not saved yet: ${waiting}. ${sentence(answers.failure)} `;
    show(checkStatus, h("span", { class: "notice warning" }, words, action("Try again", retry)));
  } else {
    show(checkStatus, answers.unsaved.length > 0 && `Saving ${waiting}…`);
  }
}

/** @param {Answers} answers @param {number} step */
function turnCheckCard(answers, step) {
  answers.moveTo(answers.position + step);
  // The next card is asked for first, so that it does not wait for this one's lesson.
  const drawn = drawCheck(answers);
  answers.save();
  drawCheckStatus(answers);
  return drawn;
}

/** The row's number in the check, and how many there are. Those coded in another tab or in a file count too. @param {Answers} answers */
function checkProgress({ rows, position, answered }) {
  const all = Math.max(desk.state.run?.check?.drawn ?? 0, rows.length);
  const earlier = all - rows.length;
  return [
    h("strong", { id: "check-place" }, `${number(earlier + position + 1)} of ${number(all)}`),
    h("progress", { max: all, value: earlier + answered, "aria-label": "Rows coded" }),
  ];
}

/** @param {Answers} answers */
function drawCheckCard(answers) {
  const turn = guarded((/** @type {number} */ step) => turnCheckCard(answers, step));
  const picker = new BlindPicker(answers, turn);
  blindPicker = picker;
  const { text } = picker;
  const kind = text.text.length > SHORT_TEXT ? "shaded long" : "shaded";
  const hints = CHECK_KEYS.map(([key, does]) => h("span", {}, h("kbd", {}, key), ` ${does}`));
  const buttons = [
    action("Back", () => turn(-1), { disabled: answers.position === 0 }),
    action("No code", () => picker.pick(null), { id: "no-code" }),
    action("Accept", () => picker.accept(), { class: "primary" }),
  ];
  // The other cells tell which question an answer is to. Otherwise a rating or an outcome could only sway the coder.
  const origin = h("span", {}, `Row ${text.row}`, isStacked() && cells(text));
  picker.box.placeholder = "Type a code";
  const card = h(
    "div",
    { class: "card" },
    h("p", { class: "facts" }, checkProgress(answers), origin),
    h("blockquote", { class: kind, dir: direction(text.text), tabindex: 0 }, text.text),
    picker.chips,
    picker.box,
    picker.list,
    h("p", { class: "meta" }, hints),
    h("div", { class: "buttons" }, buttons),
  );
  show(checkBody, h("div", { class: "narrow" }, h("p", { class: "hint" }, HOW_TO_CODE), card));
  picker.box.focus({ preventScroll: true });
}

/** The first draw, the results, or a wait for them. @param {Answers} answers */
function drawWithoutCard(answers) {
  blindPicker = undefined;
  const check = desk.state.run?.check;
  if (!check) {
    show(checkBody, h("p", { class: "lead" }, WHY_CHECK), drawingForm("Draw at random").form);
    return;
  }
  const back = action("Back to the last row", () => turnCheckCard(answers, -1), { id: "check-back" });
  show(
    checkBody,
    answers.unsaved.length ? h("p", { class: "empty" }, "Every row is coded.") : checkResults(check),
    answers.rows.length > 0 && h("div", { class: "edit-bar" }, back),
  );
}

/** Shows the row in hand, and leaves its card alone if that is shown already. @param {Answers} answers */
async function drawCheck(answers) {
  if (!answers.isDone && !answers.inHand()) {
    // Keys must not reach the last card meanwhile.
    show(checkBody);
    blindPicker = undefined;
    await answers.read();
  }
  if (answers.isDone) drawWithoutCard(answers);
  else if (blindPicker?.round === answers && blindPicker.text === answers.inHand()) blindPicker.follow();
  else drawCheckCard(answers);
  drawCheckStatus(answers);
}

/** @returns {Promise<View>} */
export async function checkView() {
  const answers = shownAnswers();
  if (!checkScreen.isConnected) {
    // A wave may have changed texts, and an edit the codes.
    answers.texts.clear();
    blindPicker = undefined;
  }
  answers.onSaved = guarded(() => {
    if (!checkScreen.isConnected || answers !== shownAnswers()) return;
    answers.catchUp();
    return drawCheck(answers);
  });
  answers.catchUp();
  await drawCheck(answers);
  if (!checkScreen.isConnected) requestAnimationFrame(() => blindPicker?.box.focus({ preventScroll: true }));
  return { content: checkScreen };
}
