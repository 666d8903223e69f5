// Asking the server, with a progress bar when that takes a while.

/** @import { State } from "../types.js" */
import { h } from "../../../../output/report/web/js/dom.js";

/** Milliseconds before a job shows its progress, between two looks at that, and for which a note stays. */
const PATIENCE = 500;
const POLL = 250;
const NOTE_LIFE = 9000;

export const desk = {
  /** @type {State} */
  state: { version: -1, runs: [], file: null, mostBytes: Infinity, run: null },
  /** Shows a new state. @type {(state: State) => Promise<void>} */
  adopt: async () => {},
};

const toasts = h("div", { id: "toasts", role: "log" });
const [stageLine, stageBar] = [h("span", {}), h("progress", { "aria-label": "Progress" })];
const stopButton = h(
  "button",
  { type: "button", click: () => fetch("cancel", { method: "POST" }) },
  "Cancel",
);
const working = h("div", { id: "working", hidden: true }, stageLine, stageBar, stopButton);
document.body.append(h("aside", { id: "messages", "aria-label": "Messages" }, toasts, working));

/** With a full stop, and a capital unless it starts with a file's name. @param {string} words */
export const sentence = (words) =>
  words.replace(/^(?!whyclust)[a-z](?=[a-z]*([ :,]|$))/, (first) => first.toUpperCase()) +
  (/[.?]$/.test(words) ? "" : ".");

/** @param {string} words @param {string} [kind] */
export function tell(words, kind = "") {
  const toast = h(
    "p",
    { class: `toast ${kind}`, role: kind ? "alert" : undefined, click: () => toast.remove() },
    sentence(words),
  );
  toasts.replaceChildren(...[...toasts.children].slice(-2), toast);
  setTimeout(() => toast.remove(), NOTE_LIFE * (kind ? 3 : 1));
}

/** @param {() => boolean} isPending */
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
  setTimeout(() => isPending() && follow(isPending), POLL);
}

let pending = 0;
/** Requests go one at a time, so that each names the version which the one before it made. @type {Promise<unknown>} */
let queue = Promise.resolve();
/** The version that this tab has seen or made. Only its own calls move it on, until the tab is told that it is stale. */
let seen = { version: /** @type {number | null} */ (null) };

/** @param {string} path @param {() => BodyInit} body @param {typeof seen} own */
async function send(path, body, own) {
  const content = body();
  let isPending = true;
  const timer = setTimeout(() => follow(() => isPending), PATIENCE);
  const response = await fetch(path, { method: "POST", body: content }).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  [isPending, working.hidden] = [false, true];
  clearTimeout(timer);
  own.version = answer?.result?.version ?? own.version;
  return { answer, isStale: response?.status === 409 };
}

/** @param {string} path @param {() => BodyInit} body Asked for when its turn comes. */
async function post(path, body, own = seen) {
  document.body.dataset.pending = String(++pending);
  try {
    const sent = queue.then(() => send(path, body, own));
    queue = sent.catch(() => {});
    const { answer, isStale } = await sent;
    if (isStale) await refresh();
    if (!answer)
      throw new Error(
        "whyclust no longer answers here. Start it again with “whyclust open”; your edits are saved",
      );
    if (answer.error) throw new Error(answer.error);
    for (const note of answer.notes) tell(note);
    return answer.result;
  } finally {
    document.body.dataset.pending = String(--pending);
  }
}

/** @param {string | Record<string, unknown>} call @param {() => boolean} isWanted Whether it is still worth sending. */
export function ask(call, isWanted = () => true, own = seen) {
  const body = () => {
    if (!isWanted()) throw new Error("The page has moved on.");
    return JSON.stringify({ version: own.version, call });
  };
  return post("call", body, own);
}

/** A call that changes the state. @param {string | Record<string, unknown>} call */
export const change = async (call) => desk.adopt(await ask(call));

/** Shows the run as it is now. Calls that were made before it is shown keep the version that their tab showed. */
export async function refresh() {
  const fresh = { version: null };
  const state = await ask("state", undefined, fresh);
  seen = fresh;
  await desk.adopt(state);
}

/** Sends a file, and returns the number by which calls name it. @param {File} file @returns {Promise<number>} */
export async function upload(file) {
  const most = desk.state.mostBytes;
  if (file.size > most)
    throw new Error(`${file.name} is too large: a file can have ${most / 2 ** 20} MB at most`);
  return post(`upload?${new URLSearchParams({ name: file.name })}`, () => file);
}

/** A listener whose failure is told to the user. @template {unknown[]} A @param {(...given: A) => unknown} work */
export function guarded(work) {
  return async (/** @type {A} */ ...given) => {
    try {
      await work(...given);
    } catch (error) {
      tell(/** @type {Error} */ (error).message, "failed");
    }
  };
}
