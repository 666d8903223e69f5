// The rows of a random check, and the user's answers to them.
//
// No card waits for a lesson. Answers are kept in the tab's storage until the server has confirmed them, and all that have
// gathered during one lesson make the next.

/** @import { Text } from "../../../../output/report/web/types.js" */
/** @import { Code } from "./round.js" */
/** @typedef {{ row: number, codes: Code[], isFirst: boolean }} Answer One that is not the first changes an earlier one. */
import { codesNow, noCodeWord } from "./round.js";
import { StaleError, ask, desk, keep, recall, shownBasis, teach } from "./server.js";

/** The texts of so many rows are read at once. */
const READ_AHEAD = 500;

/** The last answer to each row, as a lesson has it. @param {Answer[]} answers @returns {[number, unknown[]][]} */
function lessonOf(answers) {
  const byRow = new Map(answers.map(({ row, codes }) => [row, codesNow(codes)]));
  return [...byRow].map(([row, codes]) => [row, codes.length ? codes : [noCodeWord()]]);
}

/** One run's check. */
export class Answers {
  /** The rows that this tab has answered, and then those that wait, in the order to code them in. @type {number[]} */
  rows = [];
  /** The place in `rows` of the one in hand. It is past the last when all are answered. */
  position = 0;
  /** @type {Record<number, Code[]>} */
  given = {};
  /** What has been picked and typed for a row, and not accepted. @type {Record<number, { codes: Code[], typed: string }>} */
  drafts = {};
  /** Those that the server has not confirmed, the first first. @type {Answer[]} */
  unsaved = [];
  /** @type {Map<number, Text>} */
  texts = new Map();
  /** @type {Promise<void> | null} */
  saving = null;
  /** Why the last lesson failed, if it did. */
  failure = "";
  /** Is called when a lesson has ended. @type {() => void} */
  onSaved = () => {};

  /** @param {string | null} run */
  constructor(run) {
    this.run = run;
    Object.assign(this, JSON.parse(recall(`check of ${run}`) ?? "{}"));
  }

  store() {
    const { rows, position, given, drafts, unsaved } = this;
    keep(`check of ${this.run}`, JSON.stringify({ rows, position, given, drafts, unsaved }));
  }

  /** How many rows have an answer. They are the first, since none can be skipped. */
  get answered() {
    return this.rows.filter((row) => row in this.given).length;
  }

  get isDone() {
    return this.position >= this.rows.length;
  }

  /** A first answer to a row that no longer waits has arrived, as before a reload, or its draw has been undone. */
  dropSettled() {
    const waiting = new Set(desk.state.run?.check?.waiting);
    this.unsaved = this.unsaved.filter(({ row, isFirst }) => !isFirst || waiting.has(row));
  }

  /** Follows the run. A row that waits again, as after an undo, starts with its earlier answer. */
  catchUp() {
    const check = desk.state.run?.check;
    const waiting = new Set(check?.waiting);
    const inHand = this.rows[this.position];
    if (!this.saving) this.dropSettled();
    const unsaved = new Set(this.unsaved.map(({ row }) => row));
    for (const row of this.rows) {
      if (!(row in this.given) || unsaved.has(row) || (check && !waiting.has(row))) continue;
      this.drafts[row] ??= { codes: this.given[row], typed: "" };
      delete this.given[row];
    }
    this.rows = [...new Set([...this.rows.filter((row) => row in this.given), ...waiting])];
    this.moveTo(this.rows.includes(inHand) ? this.rows.indexOf(inHand) : Infinity);
  }

  /** Goes no further than the first row without an answer. @param {number} position */
  moveTo(position) {
    this.position = Math.max(0, Math.min(position, this.answered));
    this.store();
  }

  /** Reads the text in hand and those around it, unless that has been done. */
  async read() {
    if (this.isDone || this.texts.has(this.rows[this.position])) return;
    const start = Math.max(0, this.position - READ_AHEAD / 10);
    const rows = this.rows.slice(start, start + READ_AHEAD);
    /** @type {Text[]} */
    const texts = await ask({ texts: { rows } });
    if (texts.length < rows.length) {
      // A row that this tab has answered has been erased since, so it keeps only those that wait.
      this.rows = this.unsaved.map(({ row }) => row);
      this.given = Object.fromEntries(this.unsaved.map(({ row, codes }) => [row, codes]));
      this.catchUp();
      throw new Error("A row of the check has been erased. Open this screen again.");
    }
    // The server names a text with copies by the first of them.
    for (const [index, row] of rows.entries()) this.texts.set(row, { ...texts[index], row });
  }

  inHand() {
    return /** @type {Text} */ (this.texts.get(this.rows[this.position]));
  }

  /** A card starts with the user's own codes, and never with the model's. @param {Text} text */
  cardOf({ row }) {
    const { codes = this.given[row] ?? [], typed = "" } = this.drafts[row] ?? {};
    return { codes: codesNow(codes), typed, gone: [] };
  }

  /** @param {Text} text @param {Code[]} codes @param {string} typed */
  note({ row }, codes, typed) {
    this.drafts[row] = { codes, typed };
    this.store();
  }

  /** @param {Text} text @param {Code[]} codes */
  accept({ row }, codes) {
    const earlier = this.given[row];
    if (earlier?.join() !== codes.join()) this.unsaved.push({ row, codes, isFirst: !earlier });
    this.given[row] = codes;
    delete this.drafts[row];
    this.store();
  }

  unsavedCodes() {
    return [];
  }

  /** Starts to save the answers. It stops if the tab turns to another run, and keeps what it could not save. */
  save() {
    if (this.saving || !this.unsaved.length) return;
    const saveAll = async () => {
      while (this.unsaved.length && shownBasis().run === this.run) {
        const sent = [...this.unsaved];
        try {
          await teach(lessonOf(sent));
          this.unsaved.splice(0, sent.length);
          this.store();
        } catch (error) {
          // An answer is of a text, whatever else has changed. The tab has caught up by now.
          if (!(error instanceof StaleError)) throw error;
          this.dropSettled();
        }
      }
    };
    this.failure = "";
    this.saving = saveAll()
      .catch((error) => {
        this.failure = error.message;
      })
      .finally(() => {
        this.saving = null;
        this.onSaved();
      });
  }

  /** Sends what is unsaved in a request that outlives the page. */
  leave() {
    if (!this.unsaved.length) return;
    const call = { leave: { rows: lessonOf(this.unsaved) } };
    fetch("call", { method: "POST", keepalive: true, body: JSON.stringify({ run: this.run, call }) }).catch(
      () => {},
    );
  }
}

/** @type {Map<string | null, Answers>} */
const answersByRun = new Map();

/** The check of the run that is shown. */
export function shownAnswers() {
  const { run } = shownBasis();
  const answers = answersByRun.get(run) ?? new Answers(run);
  answersByRun.set(run, answers);
  return answers;
}

addEventListener("pagehide", () => shownAnswers().leave());
// The answers of another run cannot be sent from here, nor any while the server refuses them.
addEventListener("beforeunload", (event) => {
  const isStuck = (/** @type {Answers} */ answers) =>
    answers.unsaved.length > 0 && (answers.failure || answers !== shownAnswers());
  if ([...answersByRun.values()].some(isStuck)) event.preventDefault();
});
