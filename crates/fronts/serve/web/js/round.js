// The texts that are being coded, what has been typed for them, and saving each one's codes when it is accepted.
//
// A save is a lesson, which the next text does not wait for. Until the server has confirmed it, it is kept in the tab's
// storage, as are the drafts.

/** @import { Text } from "../../../../output/report/web/types.js" */
/** @typedef {number | string} Code A topic's id, or a new name. */
/**
 * @typedef {object} Draft What the user has done to a text, and has not accepted yet.
 * @property {Code[]} codes
 * @property {Code[]} base The codes that the text had then.
 * @property {Record<number, string>} names The names of the topics among its codes.
 * @property {string} typed What is in the box.
 */
import { isKind, report, topicOf } from "../../../../output/report/web/js/data.js";
import { tell } from "./messages.js";
import { ask, desk, recall, keep, shownBasis, teach } from "./server.js";

const ROUND = 10;
/** Either says that a text has no code, unless it is a topic's name. */
export const NO_CODE_WORDS = ["none", "not coded"];

/** @param {string} name */
export const nameKey = (name) => name.trim().toLowerCase().replace(/\s+/g, " ");

/** @param {string} name */
export const topicNamed = (name) => report.topics.find((topic) => nameKey(topic.name) === nameKey(name));

export const noCodeWord = () => NO_CODE_WORDS.find((word) => !topicNamed(word));

/** What a code stands for now: a name may have become a topic, and a topic may have been merged or dropped. @param {Code} code */
function codeNow(code) {
  if (typeof code === "string") return topicNamed(code)?.id ?? code;
  let id = code;
  for (const { merged } of desk.state.run?.steps ?? []) {
    if (merged.includes(id)) id = merged[0];
  }
  return topicOf(id)?.id;
}

/** @param {Code[]} codes */
export const codesNow = (codes) => [...new Set(codes.flatMap((code) => codeNow(code) ?? []))];

/** @param {Text} text */
const idsOf = ({ topics }) => topics.map(([id]) => id);

/** @param {Code[]} codes @param {Code[]} others */
const codesNotIn = (codes, others) => codes.filter((code) => !others.includes(code));

/** Whether a text has been coded just so already. @param {Text} text @param {Code[]} codes */
const isCodedAs = (text, codes) =>
  isKind(text, "coded") && text.topics.length === codes.length && !codesNotIn(codes, idsOf(text)).length;

/** One run's coding. */
export class Round {
  /** @type {number[]} */
  rows = [];
  /** The place in `rows` of the one in hand. */
  position = 0;
  /** The rows of earlier rounds, which are not offered again while there are others. @type {number[]} */
  seen = [];
  /** @type {Record<number, Draft>} */
  drafts = {};
  /** The accepted texts that the server has not confirmed, the first first. @type {{ row: number, draft: Draft }[]} */
  unsaved = [];
  /** The texts of `rows`. @type {Text[]} */
  texts = [];
  /** The revision that those are of. @type {string | null} */
  revision = null;
  /** @type {Promise<void> | null} */
  saving = null;
  /** @type {Promise<void> | null} */
  choosing = null;
  /** Is called when a text has been saved, or handed back. @type {() => void} */
  onSaved = () => {};

  /** @param {string | null} run */
  constructor(run) {
    this.run = run;
    Object.assign(this, JSON.parse(recall(`round of ${run}`) ?? "{}"));
  }

  store() {
    const { rows, position, seen, drafts, unsaved } = this;
    keep(`round of ${this.run}`, JSON.stringify({ rows, position, seen, drafts, unsaved }));
  }

  /** @param {Text[]} texts @param {string | null} revision @param {number} position */
  take(texts, revision, position) {
    this.texts = texts;
    this.rows = texts.map(({ row }) => row);
    this.revision = revision;
    this.moveTo(position);
  }

  /** @param {number} position */
  moveTo(position) {
    this.position = Math.max(0, Math.min(position, this.rows.length - 1));
    this.store();
  }

  /** Reads the texts again if the run has changed. One whose coding has been undone comes into hand. */
  async catchUp() {
    const { revision } = shownBasis();
    const { rows } = this;
    if (revision === this.revision || !rows.length) return;
    /** @type {Text[]} */
    const texts = await ask({ texts: { rows } });
    if (rows.join() !== this.rows.join()) return;
    // A drop can take a text's codes away too, and that is no reason to go back to it.
    const isAfterUndo = Boolean(desk.state.run?.redo);
    const wasCoded = this.texts.filter((text) => isAfterUndo && isKind(text, "coded")).map(({ row }) => row);
    const undone = texts.find((text) => wasCoded.includes(text.row) && !isKind(text, "coded"));
    const inHand = texts.findIndex(({ row }) => row === (undone?.row ?? rows[this.position]));
    this.take(texts, revision, inHand < 0 ? this.position : inHand);
  }

  /** Goes on to other texts. When all have been seen, those that were skipped come again. */
  chooseNext() {
    const choose = async () => {
      const { revision } = shownBasis();
      let seen = [...this.seen, ...this.rows];
      let texts = await ask({ ask: { count: ROUND, seen } });
      if (!texts.length) {
        seen = this.unsaved.map(({ row }) => row);
        texts = await ask({ ask: { count: ROUND, seen } });
      }
      this.seen = seen;
      this.take(texts, revision, 0);
    };
    this.choosing ??= choose().finally(() => {
      this.choosing = null;
    });
    return this.choosing;
  }

  inHand() {
    return this.texts[this.position];
  }

  unsavedCodes() {
    return this.unsaved.flatMap(({ draft }) => draft.codes);
  }

  /** A text's codes as far as the user has accepted them, or else its topics. @param {Text} text */
  settledCodes(text) {
    const accepted = this.unsaved.findLast(({ row }) => row === text.row);
    return codesNow(accepted?.draft.codes ?? idsOf(text));
  }

  /** What a text's card starts with. A correction that was made after the draft comes before it. @param {Text} text */
  cardOf(text) {
    const settled = this.settledCodes(text);
    const draft = this.drafts[text.row];
    if (!draft) return { codes: settled, typed: "", gone: [] };
    const base = codesNow(draft.base);
    let codes = codesNow(draft.codes);
    if (isKind(text, "moved") || isKind(text, "coded")) {
      codes = codesNow([...codesNotIn(codes, codesNotIn(base, settled)), ...codesNotIn(settled, base)]);
    }
    const gone = draft.codes.filter((code) => codeNow(code) === undefined);
    return { codes, typed: draft.typed, gone: gone.map((id) => draft.names[Number(id)]) };
  }

  /** Keeps what the user has done to a card's text. @param {Text} shown @param {Code[]} codes @param {string} typed */
  note(shown, codes, typed) {
    // A lesson may have ended since the card was drawn.
    const text = this.texts.find(({ row }) => row === shown.row) ?? shown;
    const topics = report.topics.filter(({ id }) => codes.includes(id));
    const names = Object.fromEntries(topics.map(({ id, name }) => [id, name]));
    this.drafts[text.row] = { codes, base: this.settledCodes(text), names, typed };
    this.store();
  }

  /** Makes these a text's codes. `saveAccepted` sends them. @param {Text} text @param {Code[]} codes */
  accept(text, codes) {
    const { row } = text;
    this.note(text, codes, "");
    this.unsaved.push({ row, draft: this.drafts[row] });
    delete this.drafts[row];
    this.store();
  }

  /** Starts to save the accepted texts, one after another. It stops if the tab turns to another run. */
  saveAccepted() {
    if (this.saving || !this.unsaved.length) return;
    const saveAll = async () => {
      while (this.unsaved.length && shownBasis().run === this.run) {
        const { row, draft } = this.unsaved[0];
        await this.save(row, draft).catch((error) => this.handBack(row, draft, error));
        this.unsaved.shift();
        this.store();
        this.onSaved();
      }
    };
    this.saving = saveAll().finally(() => {
      this.saving = null;
    });
  }

  /** @param {number} row @param {Draft} draft */
  async save(row, draft) {
    await this.catchUp();
    const codes = codesNow(draft.codes);
    if (draft.codes.length && !codes.length) throw new Error("its topics are no longer there");
    const text = this.texts.find((text) => text.row === row);
    if (text && isCodedAs(text, codes)) return;
    await teach([[row, codes.length ? codes : [noCodeWord()]]]);
    await this.catchUp().catch(() => {});
  }

  /** Puts a text that could not be saved back in hand, with its codes. @param {number} row @param {Draft} draft @param {Error} error */
  async handBack(row, draft, error) {
    tell(`Row ${row} was not saved: ${error.message}`, "failed");
    this.drafts[row] ??= draft;
    await this.choosing?.catch(() => {});
    // Without an answer from the server, the draft waits until its text is offered again.
    const [text] = await ask({ texts: { rows: [row] } }).catch(() => []);
    if (text && !this.rows.includes(row)) this.take([text, ...this.texts], null, 0);
    if (this.rows.includes(row)) this.moveTo(this.rows.indexOf(row));
  }
}

/** @type {Map<string | null, Round>} */
const rounds = new Map();

/** The coding of the run that is shown. */
export function shownRound() {
  const { run } = shownBasis();
  const round = rounds.get(run) ?? new Round(run);
  rounds.set(run, round);
  return round;
}

addEventListener("beforeunload", (event) => {
  if ([...rounds.values()].some(({ unsaved }) => unsaved.length)) event.preventDefault();
});
