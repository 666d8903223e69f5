// Coding the texts that teach most, one at a time and by keyboard.

/** @import { Text, View } from "../../../../output/report/web/types.js" */
/** @import { Basis } from "../types.js" */
/** @typedef {number | string} Code A topic's id, or a new name. */
import { bySize, report, topicOf } from "../../../../output/report/web/js/data.js";
import { h, show, svg } from "../../../../output/report/web/js/dom.js";
import { counted, percent, total } from "../../../../output/report/web/js/format.js";
import { drawScreen } from "../../../../output/report/web/js/main.js";
import { saved } from "../../../../output/report/web/js/save.js";
import { SHORT_TEXT } from "../../../../output/report/web/js/sums.js";
import { fold } from "../../../../output/report/web/js/terms.js";
import { cells } from "../../../../output/report/web/js/text.js";
import {
  bar,
  direction,
  isolated,
  screenHead,
  section,
  topicName,
} from "../../../../output/report/web/js/widgets.js";
import { action, textBox } from "./dialogs.js";
import { commit, confirmMoves } from "./edits.js";
import { ask, desk, guarded, shownBasis } from "./server.js";

const ROUND = 10;
const OFFERED = 8;
/** The position before the first offer, where Enter accepts the codes as they are. */
const NO_OFFER = -1;
const KEY_HINTS = [
  ["Enter", "accept"],
  ["↑ ↓", "pick"],
  ["Backspace", "remove the last"],
  ["→", "skip"],
  ["←", "back"],
];

/**
 * @typedef {object} Round Some texts that are coded, and then taught together.
 * @property {Basis} basis The state whose topics the codes stand for.
 * @property {Map<number, string>} names The names that those topics had, by id.
 * @property {Text[]} texts
 * @property {number} position The place in `texts` of the one in hand.
 * @property {Map<number, Code[]>} codes The codes that the user has accepted, by row.
 * @property {Map<number, Code[]>} drafts The codes that are still to be accepted, by row.
 * @property {boolean} needsReview Whether an edit has turned accepted codes back into drafts.
 */

/** Each run's round, which lasts until it is taught. @type {Map<string | null, Round>} */
const rounds = new Map();

/** Keys that are pressed while a lesson is being worked out must not start another. */
let isTeaching = false;

/** @param {Round} round */
const hasUntaught = (round) => round.codes.size > 0 || round.drafts.size > 0;

addEventListener("beforeunload", (event) => {
  if ([...rounds.values()].some(hasUntaught)) event.preventDefault();
});

/** A round on the state that is shown, with the texts that a call gives. @param {Record<string, unknown>} call @returns {Promise<Round>} */
async function newRound(call) {
  const basis = shownBasis();
  const names = new Map(report.topics.map(({ id, name }) => [id, name]));
  const texts = await ask(call);
  return { basis, names, texts, position: 0, codes: new Map(), drafts: new Map(), needsReview: false };
}

/**
 * A round's texts and codes on the state that is shown. A code whose topic has gone becomes that topic's name.
 * If one of a text's topics has gone or has another name, the user must accept its codes again.
 * @param {Round} old
 */
async function carriedOver(old) {
  const round = await newRound({ texts: { rows: old.texts.map(({ row }) => row) } });
  // When a wave has been taken back, a row may be gone or hold another text.
  round.texts = round.texts.filter(({ row, text }) =>
    old.texts.some((was) => was.row === row && was.text === text),
  );
  const isUnchanged = (/** @type {Code} */ code) =>
    typeof code === "string" || round.names.get(code) === old.names.get(code);
  const carried = (/** @type {Code} */ code) =>
    typeof code === "string" || round.names.has(code) ? code : (old.names.get(code) ?? code);

  let rowInHand = old.texts[old.position].row;
  for (const { row } of round.texts) {
    const accepted = old.codes.get(row);
    if (accepted?.every(isUnchanged)) {
      round.codes.set(row, accepted);
    } else if (accepted) {
      round.drafts.set(row, accepted.map(carried));
      if (!round.needsReview) rowInHand = row;
      round.needsReview = true;
    }
    const draft = old.drafts.get(row);
    if (draft) round.drafts.set(row, draft.map(carried));
  }
  round.position = Math.max(
    0,
    round.texts.findIndex(({ row }) => row === rowInHand),
  );
  round.needsReview ||= old.needsReview;
  return round;
}

/** The round of the run that is shown. Codes that have not been taught yet last through other edits. */
async function currentRound() {
  const { run, revision } = shownBasis();
  let round = rounds.get(run);
  if (round && hasUntaught(round) && round.basis.revision !== revision) round = await carriedOver(round);
  if (!round || !hasUntaught(round)) round = await newRound({ ask: { count: ROUND } });
  rounds.set(run, round);
  return round;
}

/** @param {Round} round */
async function commitRound(round) {
  // The edit draws the screen again, which must then start the next round.
  rounds.delete(round.basis.run);
  try {
    await commit(lessonOf(round), round.basis);
  } catch (error) {
    rounds.set(round.basis.run, round);
    await drawScreen();
    throw error;
  }
}

/** @param {Round} round */
const lessonOf = (round) => ({ request: { learn: { rows: [...round.codes] } } });

/** @param {Round} round */
async function teach(round) {
  if (isTeaching) return;
  isTeaching = true;
  try {
    const title = `Learn from ${counted(round.codes.size, "coded text")}?`;
    const agreed = await confirmMoves({
      title,
      verb: "Learn",
      proposal: lessonOf(round),
      basis: round.basis,
    });
    if (agreed) await commitRound(round);
  } finally {
    isTeaching = false;
  }
}

/** @param {Code} code */
const codeName = (code) => (typeof code === "string" ? isolated(code) : topicName(topicOf(code)));

/** A code's name as a search sees it. @param {Code} code */
function foldedName(code) {
  const name = typeof code === "string" ? code : (topicOf(code)?.name ?? "");
  return fold(name).trim();
}

/** The codes whose names hold what has been typed, the best match first; last, that as a new name. @param {Code[]} known @param {string} typed */
function offersFor(known, typed) {
  const wanted = fold(typed).trim();
  const isExact = (/** @type {Code} */ code) => foldedName(code) === wanted;
  const isBegun = (/** @type {Code} */ code) => foldedName(code).startsWith(wanted);
  const matching = [...new Set(known)].filter((code) => foldedName(code).includes(wanted));
  matching.sort((a, b) => Number(isExact(b)) - Number(isExact(a)) || Number(isBegun(b)) - Number(isBegun(a)));
  const offers = matching.slice(0, OFFERED);
  if (wanted && !matching.some(isExact)) offers.push(typed.trim());
  return offers;
}

/** The codes of the text in hand, and a box to change them with, which offers topics as the user types. */
class CodePicker {
  /** @type {Code[]} */
  offers = [];
  /** The position of the offer that Enter takes. */
  lit = NO_OFFER;
  chips = h("div", { class: "codes" });
  list = h("ul", { id: "offers", role: "listbox", "aria-label": "Topics" });
  box = textBox("", {
    id: "code-box",
    role: "combobox",
    "aria-controls": "offers",
    "aria-expanded": "true",
    "aria-label": "Topic",
    placeholder: "Type a topic, old or new",
  });

  /** @param {Round} round @param {(step: number, accepted?: Code[]) => unknown} turn Goes to another text. */
  constructor(round, turn) {
    this.round = round;
    this.turn = turn;
    this.text = round.texts[round.position];
    const { row, topics } = this.text;
    /** @type {Code[]} */
    const given = round.drafts.get(row) ?? round.codes.get(row) ?? topics.map(([id]) => id);
    this.codes = given.filter((code) => typeof code === "string" || topicOf(code));
    this.box.addEventListener("input", () => this.offer());
    this.box.addEventListener("keydown", (event) => this.press(event));
    this.offer();
  }

  accept() {
    return this.turn(1, this.codes);
  }

  /** @param {Code[]} codes */
  setCodes(codes) {
    this.codes = codes;
    this.round.drafts.set(this.text.row, codes);
  }

  /** @param {Code | undefined} code */
  remove(code) {
    this.setCodes(this.codes.filter((other) => other !== code));
    this.draw();
    this.box.focus();
  }

  /** Gives the text a code, or takes it away. Where a text has only one topic, that settles it. @param {Code} code */
  toggle(code) {
    this.box.value = "";
    if (!report.clauses) {
      this.setCodes([code]);
      this.accept();
      return;
    }
    if (this.codes.includes(code)) this.remove(code);
    else this.setCodes([...this.codes, code]);
    this.offer();
    this.box.focus();
  }

  /** The topics near this text come first, then this round's new names, then the rest by size. */
  offer() {
    const near = this.text.mentions.flatMap(({ topic, rival }) => [topic, rival ?? topic]);
    const used = [...this.round.codes.values(), this.codes].flat();
    const newNames = used.filter((code) => typeof code === "string");
    this.offers = offersFor([...near, ...newNames, ...bySize.map(({ id }) => id)], this.box.value);
    this.lit = fold(this.box.value).trim() ? 0 : NO_OFFER;
    this.draw();
  }

  /** @param {number} step */
  light(step) {
    this.lit = Math.max(NO_OFFER, Math.min(this.offers.length - 1, this.lit + step));
    this.draw();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.isComposing) return;
    const { key } = event;
    // While there is something in the box, the keys that edit it must go on doing so.
    const isEmpty = !this.box.value;
    if (key === "Enter" && this.lit === NO_OFFER) this.accept();
    else if (key === "Enter") this.toggle(this.offers[this.lit]);
    else if (key === "ArrowDown") this.light(1);
    else if (key === "ArrowUp") this.light(-1);
    else if (key === "ArrowRight" && isEmpty) this.turn(1);
    else if (key === "ArrowLeft" && isEmpty) this.turn(-1);
    else if (key === "Backspace" && isEmpty) this.remove(this.codes.at(-1));
    else return;
    event.preventDefault();
  }

  draw() {
    const chips = this.codes.map((code) =>
      action([codeName(code), " ×"], () => this.remove(code), { title: "Take this code away" }),
    );
    show(this.chips, chips.length ? chips : h("span", { class: "hint" }, "No code"));
    const options = this.offers.map((code, index) => {
      const props = {
        id: `offer-${index}`,
        role: "option",
        "aria-selected": String(index === this.lit),
        click: () => this.toggle(code),
      };
      return h(
        "li",
        props,
        typeof code === "string" && "New: ",
        codeName(code),
        this.codes.includes(code) && " ✓",
      );
    });
    show(this.list, options);
    this.box.setAttribute("aria-activedescendant", this.lit === NO_OFFER ? "" : `offer-${this.lit}`);
  }
}

/** @param {HTMLElement} place @param {Round} round */
function drawCard(place, round) {
  const text = round.texts[round.position];

  /** Goes forward or back, and after the last text offers the lesson. @param {number} step @param {Code[]} [accepted] */
  async function turn(step, accepted) {
    if (isTeaching) return;
    if (accepted) round.drafts.delete(text.row);
    if (accepted?.length) round.codes.set(text.row, accepted);
    const isLast = round.position + step >= round.texts.length;
    if (!isLast) round.position = Math.max(0, round.position + step);
    drawCard(place, round);
    document.getElementById("code-box")?.focus();
    if (isLast && round.codes.size) await teach(round);
  }

  const picker = new CodePicker(round, guarded(turn));
  const progress = h("strong", { id: "code-place" }, `${round.position + 1} of ${round.texts.length}`);
  const kind = text.text.length > SHORT_TEXT ? "shaded long" : "shaded";
  const hints = KEY_HINTS.map(([key, does]) => h("span", {}, h("kbd", {}, key), ` ${does}`));
  const learnNow = round.codes.size ? `Learn from ${round.codes.size} now` : "Learn now";
  const buttons = [
    action(learnNow, () => teach(round), { disabled: !round.codes.size }),
    action("Skip", () => turn(1)),
    action("Accept", () => picker.accept(), { class: "primary" }),
  ];
  show(
    place,
    h("p", { class: "facts" }, h("span", {}, progress, ` · Row ${text.row}`, cells(text))),
    h("blockquote", { class: kind, dir: direction(text.text), tabindex: 0 }, text.text),
    picker.chips,
    picker.box,
    picker.list,
    h("p", { class: "meta" }, hints),
    h("div", { class: "buttons" }, buttons),
  );
}

/** @param {number[]} shares The agreement after each lesson. */
function agreementCurve(shares) {
  const x = (/** @type {number} */ lesson) => 40 + (232 * lesson) / Math.max(4, shares.length - 1);
  const y = (/** @type {number} */ share) => 76 - 70 * share;
  const inWords = shares.map((share) => percent(share, 1, 0)).join(", ");
  const points = shares.map((share, lesson) => `${x(lesson)},${y(share)}`).join(" ");
  return svg(
    "svg",
    { viewBox: "0 0 280 82", class: "curve", role: "img", "aria-label": `After each lesson: ${inWords}` },
    svg("path", { d: "M34 6H280M34 41H280M34 76H280" }),
    [0, 0.5, 1].map((share) => svg("text", { x: 28, y: y(share) + 3.5 }, percent(share, 1, 0))),
    svg("polyline", { points }),
    shares.map((share, lesson) => svg("circle", { cx: x(lesson), cy: y(share), r: 3 })),
  );
}

/** The agreement after each lesson, and now for each topic. */
function agreement() {
  const { steps = [], agreement: topics = [], coded = 0 } = desk.state.run ?? {};
  const hint =
    "How well the model tells your codes, each judged as if it had not been taught. Code until it stops rising.";
  if (!topics.length) {
    return section("Agreement", hint, h("p", { class: "hint" }, "It shows after the first lesson."));
  }
  const shares = steps.flatMap((step) => (step.agreement ? [step.agreement[1]] : []));
  const rows = topics
    .toSorted((a, b) => b.coded - a.coded)
    .map(({ topic, coded, agreement }) =>
      h(
        "li",
        { class: "word" },
        h("bdi", {}, `${topicOf(topic)?.name} (${coded})`),
        bar(agreement, "var(--for)"),
        h("span", {}, percent(agreement, 1, 0)),
      ),
    );
  const weighted = total(topics.map((topic) => topic.agreement * topic.coded));
  const mean = weighted / total(topics.map((topic) => topic.coded));
  const chart = h(
    "div",
    {},
    h("p", { id: "agreement" }, h("strong", {}, percent(mean, 1, 0)), ` on ${counted(coded, "coded text")}`),
    shares.length > 0 && agreementCurve(shares),
    h("ol", {}, rows),
  );
  return saved("Agreement", hint, chart, () => [
    ["topic", "coded", "agreement"],
    ...topics.map(({ topic, coded, agreement }) => [topicOf(topic)?.name, coded, agreement]),
  ]);
}

/** @returns {Promise<View>} */
export async function codingView() {
  const round = await currentRound();
  const card = h("div", { class: "card" }, h("p", { class: "empty" }, "Every text has been coded."));
  if (round.texts.length) drawCard(card, round);
  requestAnimationFrame(() => document.getElementById("code-box")?.focus({ preventScroll: true }));
  const hint = `These are the texts that teach the model most. It learns after every ${ROUND}, and shows you first which other texts would move.`;
  const review = "Topics that you had used as codes have changed. Check those texts, and accept them again.";
  const notice = round.needsReview && h("p", { class: "notice warning" }, review);
  return {
    content: h(
      "div",
      { class: "with-aside" },
      h("div", {}, screenHead("Code some texts", hint), notice, card),
      h("aside", {}, agreement()),
    ),
  };
}
