// Asking the server, with a progress bar when that takes a while.

/** @import { State } from "../types.js" */
import { h } from "../../../report/web/js/dom.js";

/** Milliseconds before a job shows its progress, between two looks at that, and for which a note stays. */
const PATIENCE = 500;
const POLL = 250;
const NOTE_LIFE = 9000;

export const desk = {
  /** @type {State} */
  state: { version: -1, runs: [], file: null, run: null },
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

/** @param {string} words */
export const sentence = (words) =>
  words.charAt(0).toUpperCase() + words.slice(1) + (/[.?]$/.test(words) ? "" : ".");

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

let pending = 0;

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

/** @param {string} path @param {BodyInit} body */
async function post(path, body) {
  let isPending = true;
  const timer = setTimeout(() => follow(() => isPending), PATIENCE);
  document.body.dataset.pending = String(++pending);
  try {
    const response = await fetch(path, { method: "POST", body }).catch(() => undefined);
    const answer = await response?.json().catch(() => undefined);
    if (response?.status === 409) await refresh();
    if (!answer)
      throw new Error(
        "whyclust no longer answers here. Start it again with “whyclust open”; your edits are saved",
      );
    if (answer.error) throw new Error(answer.error);
    for (const note of answer.notes) tell(note);
    return answer.result;
  } finally {
    isPending = false;
    clearTimeout(timer);
    document.body.dataset.pending = String(--pending);
    working.hidden ||= pending === 0;
  }
}

/** @param {string | Record<string, unknown>} call */
export const ask = (call) =>
  post("call", JSON.stringify({ version: desk.state.version < 0 ? null : desk.state.version, call }));

/** A call that changes the state. @param {string | Record<string, unknown>} call */
export const change = async (call) => desk.adopt(await ask(call));

export const refresh = () => change("state");

/** Sends a file, and returns the number by which calls name it. @param {File} file @returns {Promise<number>} */
export const upload = (file) => post(`upload?${new URLSearchParams({ name: file.name })}`, file);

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
