// Coding the texts that teach most, one at a time and by keyboard.

/** @import { Text, View } from "../../../../output/report/web/types.js" */
/** @import { Basis } from "../types.js" */
/** @typedef {number | string} Code A topic's id, or a new name. */
import { bySize, report, topicOf } from "../../../../output/report/web/js/data.js";
import { h, show, svg } from "../../../../output/report/web/js/dom.js";
import { counted, percent } from "../../../../output/report/web/js/format.js";
import { drawScreen } from "../../../../output/report/web/js/main.js";
import { saved } from "../../../../output/report/web/js/save.js";
import { fold } from "../../../../output/report/web/js/terms.js";
import { cells } from "../../../../output/report/web/js/text.js";
import {
  bar,
  direction,
  own,
  screenHead,
  section,
  topicName,
} from "../../../../output/report/web/js/widgets.js";
import { action, textBox } from "./dialogs.js";
import { commit, confirmMoves } from "./edits.js";
import { ask, desk, guarded, shownBasis } from "./server.js";

const ROUND = 10;
const OFFERED = 8;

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
const codeName = (code) => (typeof code === "string" ? own(code) : topicName(topicOf(code)));

/** @param {HTMLElement} place @param {Round} round */
function drawCard(place, round) {
  const text = round.texts[round.position];
  /** @type {Code[]} */
  let codes = (
    round.drafts.get(text.row) ??
    round.codes.get(text.row) ??
    text.topics.map(([id]) => id)
  ).filter((code) => typeof code === "string" || topicOf(code));
  let [offers, lit] = [/** @type {Code[]} */ ([]), -1];
  const [chips, list] = [
    h("div", { class: "codes" }),
    h("ul", { id: "offers", role: "listbox", "aria-label": "Topics" }),
  ];
  const box = textBox("", {
    id: "code-box",
    role: "combobox",
    "aria-controls": "offers",
    "aria-expanded": "true",
    "aria-label": "Topic",
    placeholder: "Type a topic, old or new",
  });

  const turn = guarded(async (/** @type {number} */ step, keep = false) => {
    if (isTeaching) return;
    if (keep) round.drafts.delete(text.row);
    if (keep && codes.length) round.codes.set(text.row, codes);
    const isLast = round.position + step >= round.texts.length;
    if (!isLast) round.position = Math.max(0, round.position + step);
    drawCard(place, round);
    document.getElementById("code-box")?.focus();
    if (isLast && round.codes.size) await teach(round);
  });
  const setCodes = (/** @type {Code[]} */ changed) => {
    codes = changed;
    round.drafts.set(text.row, changed);
  };
  const toggle = (/** @type {Code} */ code) => {
    if (!report.clauses) setCodes([code]);
    else if (codes.includes(code)) setCodes(codes.filter((other) => other !== code));
    else setCodes([...codes, code]);
    box.value = "";
    return report.clauses ? (offer(), box.focus()) : turn(1, true);
  };
  function draw() {
    const chip = (/** @type {Code} */ code) =>
      action(
        [codeName(code), " ×"],
        () => (setCodes(codes.filter((other) => other !== code)), draw(), box.focus()),
        { title: "Take this code away" },
      );
    show(chips, codes.length ? codes.map(chip) : h("span", { class: "hint" }, "No code"));
    const option = (/** @type {Code} */ code, /** @type {number} */ at) =>
      h(
        "li",
        { id: `offer-${at}`, role: "option", "aria-selected": String(at === lit), click: () => toggle(code) },
        typeof code === "string" && "New: ",
        codeName(code),
        codes.includes(code) && " ✓",
      );
    show(list, offers.map(option));
    box.setAttribute("aria-activedescendant", lit < 0 ? "" : `offer-${lit}`);
  }
  function offer() {
    const [typed, fresh] = [
      fold(box.value).trim(),
      [...new Set([...round.codes.values(), codes].flat())].filter((code) => typeof code === "string"),
    ];
    const named = (/** @type {Code} */ code) =>
      fold(typeof code === "string" ? code : (topicOf(code)?.name ?? "")).trim();
    const near = text.mentions.flatMap(({ topic, rival }) => [topic, rival ?? topic]);
    const known = [...new Set([...near, ...fresh, ...bySize.map(({ id }) => id)])].filter((code) =>
      named(code).includes(typed),
    );
    known.sort(
      (a, b) =>
        Number(named(b) === typed) - Number(named(a) === typed) ||
        Number(named(b).startsWith(typed)) - Number(named(a).startsWith(typed)),
    );
    offers = [
      ...known.slice(0, OFFERED),
      ...(typed && known.every((code) => named(code) !== typed) ? [box.value.trim()] : []),
    ];
    lit = typed ? 0 : -1;
    draw();
  }
  const light = (/** @type {number} */ step) => () => (
    (lit = Math.max(-1, Math.min(offers.length - 1, lit + step))),
    draw()
  );
  /** @type {Record<string, () => unknown>[]} */
  const [always, whenEmpty] = [
    { Enter: () => (lit < 0 ? turn(1, true) : toggle(offers[lit])), ArrowDown: light(1), ArrowUp: light(-1) },
    {
      ArrowRight: () => turn(1),
      ArrowLeft: () => turn(-1),
      Backspace: () => (setCodes(codes.slice(0, -1)), draw()),
    },
  ];
  box.addEventListener("input", offer);
  box.addEventListener("keydown", (event) => {
    const key = !event.isComposing && (always[event.key] ?? (box.value ? undefined : whenEmpty[event.key]));
    if (!key) return;
    event.preventDefault();
    key();
  });
  offer();
  const keys = [
    ["Enter", "accept"],
    ["↑ ↓", "pick"],
    ["Backspace", "remove the last"],
    ["→", "skip"],
    ["←", "back"],
  ];
  show(
    place,
    h(
      "p",
      { class: "facts" },
      h(
        "span",
        {},
        h("strong", { id: "code-place" }, `${round.position + 1} of ${round.texts.length}`),
        ` · Row ${text.row}`,
        cells(text),
      ),
    ),
    h(
      "blockquote",
      { class: text.text.length > 400 ? "shaded long" : "shaded", dir: direction(text.text), tabindex: 0 },
      text.text,
    ),
    chips,
    box,
    list,
    h(
      "p",
      { class: "meta" },
      keys.map(([key, does]) => h("span", {}, h("kbd", {}, key), ` ${does}`)),
    ),
    h(
      "div",
      { class: "buttons" },
      action(round.codes.size ? `Learn from ${round.codes.size} now` : "Learn now", () => teach(round), {
        disabled: !round.codes.size,
      }),
      action("Skip", () => turn(1)),
      action("Accept", () => turn(1, true), { class: "primary" }),
    ),
  );
}

/** The agreement after each lesson, and now for each topic. */
function agreement() {
  const { steps = [], agreement: topics = [], coded = 0 } = desk.state.run ?? {};
  const points = steps.flatMap(({ agreement }) => (agreement ? [agreement[1]] : []));
  const hint =
    "How well the model tells your codes, each judged as if it had not been taught. Code until it stops rising.";
  if (!topics.length)
    return section("Agreement", hint, h("p", { class: "hint" }, "It shows after the first lesson."));
  const place = (/** @type {number} */ share, /** @type {number} */ at) => ({
    cx: 40 + (232 * at) / Math.max(4, points.length - 1),
    cy: 76 - 70 * share,
  });
  const line = svg("polyline", {
    points: points
      .map(place)
      .map(({ cx, cy }) => `${cx},${cy}`)
      .join(" "),
  });
  const curve = svg(
    "svg",
    {
      viewBox: "0 0 280 82",
      class: "curve",
      role: "img",
      "aria-label": `After each lesson: ${points.map((share) => percent(share, 1, 0)).join(", ")}`,
    },
    svg("path", { d: "M34 6H280M34 41H280M34 76H280" }),
    [0, 0.5, 1].map((share) => svg("text", { x: 28, y: place(share, 0).cy + 3.5 }, percent(share, 1, 0))),
    line,
    points.map((share, at) => svg("circle", { ...place(share, at), r: 3 })),
  );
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
  const mean =
    topics.reduce((sum, own) => sum + own.agreement * own.coded, 0) /
    topics.reduce((sum, own) => sum + own.coded, 0);
  const chart = h(
    "div",
    {},
    h("p", { id: "agreement" }, h("strong", {}, percent(mean, 1, 0)), ` on ${counted(coded, "coded text")}`),
    points.length > 0 && curve,
    h("ol", {}, rows),
  );
  return saved("Agreement", hint, chart, () => [
    ["topic", "coded", "agreement"],
    ...topics.map((own) => [topicOf(own.topic)?.name, own.coded, own.agreement]),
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
