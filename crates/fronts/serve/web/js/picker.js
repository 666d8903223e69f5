// The codes of the text in hand, and a box to change them with, which offers topics as the user types.

/** @import { Child, Text } from "../../../../output/report/web/types.js" */
/** @import { Code } from "./round.js" */
/**
 * @typedef {object} Cards The texts that are being coded.
 * @property {() => Text} inHand
 * @property {(text: Text) => { codes: Code[], typed: string, gone: string[] }} cardOf What a text's card starts with.
 * @property {(text: Text, codes: Code[], typed: string) => void} note
 * @property {(text: Text, codes: Code[]) => void} accept
 * @property {() => Code[]} unsavedCodes
 */
/** @typedef {Code | null} Offered `null` stands for no code at all. */
import { NOT_CODED, bySize, report, topicOf } from "../../../../output/report/web/js/data.js";
import { h, show } from "../../../../output/report/web/js/dom.js";
import { fold } from "../../../../output/report/web/js/terms.js";
import { isolated, topicName } from "../../../../output/report/web/js/widgets.js";
import { action, textBox } from "./dialogs.js";
import { NO_CODE_WORDS, codesNow, nameKey, topicNamed } from "./round.js";

const OFFERED = 12;
/** The position before the first offer, where Enter accepts the codes as they are. */
export const NO_OFFER = -1;

/** @param {Offered} code */
function codeName(code) {
  if (code === null) return NOT_CODED;
  return typeof code === "string" ? isolated(code) : topicName(topicOf(code));
}

/** A code's name as a search sees it. @param {Code} code */
export function foldedName(code) {
  const name = typeof code === "string" ? code : (topicOf(code)?.name ?? "");
  return fold(name).trim();
}

/** The codes whose names hold what has been typed, the best match first. @param {Code[]} known @param {string} typed */
export function matchingCodes(known, typed) {
  const wanted = fold(typed).trim();
  const isExact = (/** @type {Code} */ code) => foldedName(code) === wanted;
  const isBegun = (/** @type {Code} */ code) => foldedName(code).startsWith(wanted);
  const matching = known.filter((code) => foldedName(code).includes(wanted));
  return matching.sort(
    (a, b) => Number(isExact(b)) - Number(isExact(a)) || Number(isBegun(b)) - Number(isBegun(a)),
  );
}

export class CodePicker {
  /** @type {Offered[]} */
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

  /** @param {Cards} round @param {(step: number) => unknown} turn Goes to another text. */
  constructor(round, turn) {
    this.round = round;
    this.turn = turn;
    this.text = round.inHand();
    const { codes, typed, gone } = round.cardOf(this.text);
    this.codes = codes;
    /** The names of the topics that the user had picked, and that are no longer there. */
    this.gone = gone;
    this.box.value = typed;
    this.box.addEventListener("input", () => this.setCodes(this.codes));
    this.box.addEventListener("keydown", (event) => this.press(event));
    this.offer();
  }

  /** What has been typed and not yet taken counts too. */
  accept() {
    if (this.box.value.trim() && this.lit !== NO_OFFER) this.give(this.offers[this.lit]);
    this.round.accept(this.text, this.codes);
    return this.turn(1);
  }

  /** @param {Code[]} codes */
  setCodes(codes) {
    this.codes = codes;
    this.round.note(this.text, codes, this.box.value);
    this.offer();
    this.box.focus();
  }

  /** @param {Code | undefined} code */
  remove(code) {
    this.setCodes(this.codes.filter((other) => other !== code));
  }

  /** Whether a text has only one topic. */
  get isSingle() {
    return !report.clauses && !report.coding.closed;
  }

  /** Gives the text a code. One that it has stays. @param {Offered} code */
  give(code) {
    this.box.value = "";
    if (code === null) this.setCodes([]);
    else this.setCodes(this.isSingle ? [code] : codesNow([...this.codes, code]));
  }

  /** Takes an offer. Where a text has only one topic, that settles it. @param {Offered} code */
  pick(code) {
    this.give(code);
    if (this.isSingle) this.accept();
  }

  /** The topics near this text come first, then new names that are being saved, then the rest by size. */
  knownCodes() {
    const near = this.text.mentions.flatMap(({ topic, nearest, rival }) =>
      [topic ?? [], nearest ?? [], rival ?? []].flat(),
    );
    const used = [...this.round.unsavedCodes(), ...this.codes];
    const newNames = used.filter((code) => typeof code === "string");
    return codesNow([...near, ...newNames, ...bySize.map(({ id }) => id)]);
  }

  /** The first codes that suit what has been typed; last, that as a new name. @param {string} typed @returns {Offered[]} */
  offersFor(typed) {
    const wanted = fold(typed).trim();
    const offers = matchingCodes(this.knownCodes(), typed).slice(0, OFFERED);
    if (NO_CODE_WORDS.includes(nameKey(typed)) && !topicNamed(typed)) return [null, ...offers];
    if (wanted && !offers.some((code) => foldedName(code) === wanted)) return [...offers, typed.trim()];
    return wanted ? offers : [...offers, null];
  }

  /** Whether having no codes is what the user says of the text. */
  get saysNoCode() {
    return !this.codes.length;
  }

  /** @param {Offered} code @returns {Child} */
  offerName(code) {
    return codeName(code);
  }

  offer() {
    this.offers = this.offersFor(this.box.value);
    this.lit = this.offers.length && fold(this.box.value).trim() ? 0 : NO_OFFER;
    this.draw();
  }

  /** After a lesson the card stays as the user sees it, unless topics have come or gone. */
  follow() {
    const isCurrent = (/** @type {Offered} */ code) => code === null || codesNow([code])[0] === code;
    if ([...this.codes, ...this.offers].every(isCurrent)) return;
    this.codes = codesNow(this.codes);
    this.offer();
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
    else if (key === "Enter") this.pick(this.offers[this.lit]);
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
    show(
      this.chips,
      chips.length ? chips : h("span", { class: "hint" }, this.saysNoCode ? "No code" : "No answer yet"),
    );
    const options = this.offers.map((code, index) => {
      const props = {
        id: `offer-${index}`,
        role: "option",
        "aria-selected": String(index === this.lit),
        click: () => this.pick(code),
      };
      const isGiven = code === null ? this.saysNoCode : this.codes.includes(code);
      return h("li", props, typeof code === "string" && "New: ", this.offerName(code), isGiven && " ✓");
    });
    show(this.list, options);
    this.box.setAttribute("aria-activedescendant", this.lit === NO_OFFER ? "" : `offer-${this.lit}`);
  }
}
