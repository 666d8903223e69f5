// What the page tells the user. That an edit is done passes by itself; a note or a failure stays until it is dismissed.

import { h } from "../../../../output/report/web/js/dom.js";

/** Milliseconds for which a toast stays. */
const TOAST_LIFE = 6000;

const toasts = h("div", { id: "toasts", role: "log" });
/** What floats at the foot of the window. */
export const messages = h("aside", { id: "messages", "aria-label": "Messages" }, toasts);
const lasting = h("section", { id: "told", "aria-label": "Notes", "aria-live": "polite" });
document.body.append(messages);
document.querySelector("header")?.after(lasting);

/** With a full stop, and a capital unless it starts with a file's name. @param {string} words */
export function sentence(words) {
  const capitalised = words.replace(/^(?!whyclust)[a-z](?=[a-z]*([ :,]|$))/, (first) => first.toUpperCase());
  return /[.?]$/.test(words) ? capitalised : `${capitalised}.`;
}

/** Says what has just been done. The screen or the history must show that too. @param {string} words */
export function toast(words) {
  const line = h("p", { class: "toast" }, sentence(words));
  toasts.replaceChildren(line);
  setTimeout(() => line.remove(), TOAST_LIFE);
}

/** Tells what the user must know. @param {string} words @param {"note" | "failed"} kind */
export function tell(words, kind = "note") {
  const dismiss = h("button", { type: "button", click: () => line.remove() }, "Dismiss");
  const props = { class: `notice ${kind}`, role: kind === "failed" ? "alert" : undefined };
  const line = h("p", props, h("span", {}, sentence(words)), dismiss);
  const others = [...lasting.children].filter(({ textContent }) => textContent !== line.textContent);
  lasting.replaceChildren(...others, line);
  lasting.scrollTop = lasting.scrollHeight;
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
