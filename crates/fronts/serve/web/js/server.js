// Asking the server, with a progress bar when that takes a while.
//
// Several tabs can share one server, so every call names a run and a revision of it: its basis. The server refuses a
// call whose run has changed since, and the tab then catches up with its own run.

/** @import { Basis, State } from "../types.js" */
/** @typedef {string | Record<string, unknown>} Call */
import { h } from "../../../../output/report/web/js/dom.js";
import { messages, sentence, tell } from "./messages.js";

/** Milliseconds before a job shows its progress, and between two looks at that. */
const PATIENCE = 500;
const POLL = 250;

export const desk = {
  /** @type {State} */
  state: { runs: [], file: null, mostBytes: Infinity, llm: null, run: null },
  /** Shows a new state. @type {(state: State) => Promise<void>} */
  adopt: async () => {},
};

const stageLine = h("span");
const stageBar = h("progress", { "aria-label": "Progress" });
const stopButton = h(
  "button",
  { type: "button", click: () => fetch("cancel", { method: "POST" }) },
  "Cancel",
);
const working = h("div", { id: "working", hidden: true }, stageLine, stageBar, stopButton);
messages.append(working);

/** Shows the progress of the server's job for as long as it lasts. @param {() => boolean} isPending */
async function follow(isPending) {
  /** @type {{ stage: string, done: number, total: number | null } | null} */
  const now = await fetch("progress").then(
    (response) => response.json(),
    () => null,
  );
  if (!isPending()) return;
  stageLine.textContent = sentence(now?.stage ?? "working").slice(0, -1);
  if (now?.total) stageBar.value = now.done / now.total;
  else stageBar.removeAttribute("value");
  working.hidden = false;
  setTimeout(() => {
    if (isPending()) follow(isPending);
  }, POLL);
}

/** A request was refused because its run is no longer at the revision that it named. */
export class StaleError extends Error {}

/** A request was refused, and will be again until one of the controls that its message names is changed. */
export class ChoiceError extends Error {}

/** Each start of the server has an address of its own, and knows nothing of the runs that an earlier one showed. @param {string} name */
const storageKey = (name) => `${name} at ${location.pathname}`;

/** What this tab kept before it was reloaded. @param {string} name */
export function recall(name) {
  try {
    return sessionStorage.getItem(storageKey(name));
  } catch {
    // The browser is set to refuse storage.
    return null;
  }
}

/** @param {string} name @param {string} value */
export function keep(name, value) {
  try {
    sessionStorage.setItem(storageKey(name), value);
  } catch {
    // Without storage, a reload shows the run that the server last had open, and no drafts.
  }
}

/** @param {State} state @returns {Basis} */
const basisOf = ({ run }) => ({ run: run?.folder ?? null, revision: run?.revision ?? null });

/** What the tab shows now. Whatever collects choices keeps this, and sends them with it. */
export const shownBasis = () => basisOf(desk.state);

/**
 * The basis of calls that bring none. The tab's own edits move it on in place, so that of two quick clicks on Undo
 * the second follows the first. Any other state replaces it, and calls that are waiting keep the old one.
 * @type {Basis}
 */
let tabBasis = { run: recall("run"), revision: null };

/**
 * The revision that each of this tab's last lessons has made of the one before it. They are saved while the user goes on, so
 * what was chosen meanwhile holds for the state after them. Any other change empties this.
 * @type {Map<string | null, string | null>}
 */
const afterLesson = new Map();

/** @param {Basis} basis @returns {Basis} */
function pastLessons({ run, revision, isStrict }) {
  const later = run === tabBasis.run && !isStrict && afterLesson.get(revision);
  return later ? pastLessons({ run, revision: later }) : { run, revision };
}

let pending = 0;
/** Requests go one at a time, so that each can name the revision which the one before it made. @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @template T @param {() => Promise<T>} request */
async function withProgress(request) {
  let isPending = true;
  const timer = setTimeout(() => follow(() => isPending), PATIENCE);
  try {
    return await request();
  } finally {
    isPending = false;
    working.hidden = true;
    clearTimeout(timer);
  }
}

/** Makes a request after those before it. If it is stale, the tab catches up before that is thrown. @template T @param {() => Promise<T>} request */
async function inTurn(request) {
  document.body.dataset.pending = String(++pending);
  try {
    const answered = queue.then(() => withProgress(request));
    queue = answered.catch(() => {});
    return await answered;
  } catch (error) {
    if (error instanceof StaleError) await refresh();
    throw error;
  } finally {
    document.body.dataset.pending = String(--pending);
  }
}

/** @returns {never} */
function noAnswer() {
  throw new Error(
    "whyclust no longer answers here. Start it again with “whyclust open”; your edits are saved",
  );
}

/** The server's response. A refusal is thrown, with its reason. @param {string} path @param {RequestInit} [options] */
async function fetchOrThrow(path, options) {
  const response = await fetch(path, options).catch(noAnswer);
  if (response.ok) return response;
  const { error, needsChoice } = await response.json().catch(noAnswer);
  if (response.status === 409) throw new StaleError(error);
  throw needsChoice ? new ChoiceError(error) : new Error(error);
}

/** @param {string} path @param {BodyInit} body @param {(note: string) => unknown} onNote */
async function post(path, body, onNote = tell) {
  const response = await fetchOrThrow(path, { method: "POST", body });
  const { result, notes } = await response.json().catch(noAnswer);
  for (const note of notes) onNote(note);
  return result;
}

/** @param {Call} call @param {Basis} basis @param {(note: string) => unknown} [onNote] */
const postCall = (call, basis, onNote) =>
  post("call", JSON.stringify({ ...pastLessons(basis), call }), onNote);

/**
 * The result of a call that changes no run.
 * @param {Call} call
 * @param {{ basis?: Basis, isWanted?: () => boolean, onNote?: (note: string) => unknown }} options `isWanted` tells, when the call's turn comes, whether it is still worth sending.
 */
export function ask(call, { basis = tabBasis, isWanted = () => true, onNote } = {}) {
  return inTurn(() => {
    if (!isWanted()) throw new Error("The page has moved on.");
    return postCall(call, basis, onNote);
  });
}

/**
 * Makes a call that changes a run, and shows the outcome if the tab is still on that run.
 * @param {Call} call @param {Basis} basis @param {(note: string) => unknown} [onNote]
 */
export const change = (call, basis = tabBasis, onNote = undefined) =>
  changeRun(call, basis, () => afterLesson.clear(), onNote);

/** Teaches the codes of some rows, while the user goes on. @param {[row: number, codes: unknown[]][]} rows */
export const teach = (rows) =>
  changeRun({ edit: { request: { learn: { rows } } } }, tabBasis, (before, after) =>
    afterLesson.set(before, after),
  );

/** @param {Call} call @param {Basis} basis @param {(before: string | null, after: string | null) => unknown} noteRevision @param {(note: string) => unknown} [onNote] */
async function changeRun(call, basis, noteRevision, onNote) {
  const state = await inTurn(async () => {
    /** @type {State} */
    const changed = await postCall(call, basis, onNote);
    // This must be done before the next call in the queue is sent.
    if (basis.run === tabBasis.run) {
      const { revision } = basisOf(changed);
      if (revision !== tabBasis.revision) noteRevision(tabBasis.revision, revision);
      tabBasis.revision = revision;
    }
    return changed;
  });
  if (basis.run === tabBasis.run) await desk.adopt(state);
}

/** Makes a state's run the one of this tab, and shows it. @param {State} state */
export async function enter(state) {
  tabBasis = basisOf(state);
  afterLesson.clear();
  if (tabBasis.run !== null) keep("run", tabBasis.run);
  await desk.adopt(state);
}

/** Shows this tab's run as it is now. A tab that has none takes the one that the server last had open. */
export async function refresh() {
  const { run } = tabBasis;
  const state = await ask("state", { basis: { run, revision: null } });
  // The user may have opened another run meanwhile.
  if (run === tabBasis.run) await enter(state);
}

/** Shows the first state. If the run of before a reload cannot be opened, it says why and offers the others. */
export async function connect() {
  try {
    await refresh();
  } catch (error) {
    if (tabBasis.run === null) throw error;
    const state = await ask("state", { basis: { run: null, revision: null } });
    await enter({ ...state, run: null });
    throw error;
  }
}

/** The address of a file that is made from a run. @param {string} name @param {Basis} basis */
export function downloadAddress(name, { run, revision }) {
  return `download/${name}?run=${encodeURIComponent(run ?? "")}&revision=${encodeURIComponent(revision ?? "")}`;
}

/** The content of such a file. @param {string} name @param {Basis} basis */
export function fetchFile(name, basis) {
  return inTurn(async () => {
    const response = await fetchOrThrow(downloadAddress(name, pastLessons(basis)));
    return response.blob().catch(noAnswer);
  });
}

/** Sends a file, and returns the number by which calls name it. @param {File} file @returns {Promise<number>} */
export async function upload(file) {
  const most = desk.state.mostBytes;
  if (file.size > most)
    throw new Error(`${file.name} is too large: a file can have ${most / 2 ** 20} MB at most`);
  return inTurn(() => post(`upload?${new URLSearchParams({ name: file.name })}`, file));
}
