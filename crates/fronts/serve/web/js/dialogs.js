// Questions in a dialog, and the controls that they and the other screens are made of.

/** @import { Child } from "../../../../output/report/web/types.js" */
import { h } from "../../../../output/report/web/js/dom.js";
import { guarded, sentence } from "./messages.js";
import { StaleError } from "./server.js";

/** A button, which does nothing while its last work is under way. @param {Child} label @param {() => unknown} work @param {Record<string, string | boolean | undefined>} props */
export function action(label, work, props = {}) {
  let isAtWork = false;
  const click = async () => {
    if (isAtWork) return;
    isAtWork = true;
    await guarded(work)();
    isAtWork = false;
  };
  return h("button", { type: "button", click, ...props }, label);
}

/** @param {Child} name @param {HTMLElement} control @param {Child} [hint] */
export const field = (name, control, hint) =>
  h("label", { class: "field" }, h("span", {}, name), control, hint && h("small", {}, hint));

/** @param {string} value @param {Record<string, string | number | boolean>} props */
export const textBox = (value = "", props = {}) =>
  h("input", { type: "text", dir: "auto", autocomplete: "off", value, ...props });

/** @param {string} value @param {Record<string, string>} props */
export const nameBox = (value = "", props = {}) =>
  textBox(value, { required: true, maxlength: 200, ...props });

/** Shows a form unless another is open, and tells whether it was confirmed. @param {Child} title @param {string} verb @param {Child[]} content @returns {Promise<boolean>} */
export function question(title, verb, ...content) {
  if (document.querySelector("dialog[open]")) return Promise.resolve(false);
  return new Promise((answer) => {
    const submit = (/** @type {Event} */ event) => {
      event.preventDefault();
      dialog.close("yes");
    };
    const confirm = h("button", { type: "submit", class: "primary" }, verb);
    const buttons = h(
      "div",
      { class: "buttons" },
      action("Cancel", () => dialog.close()),
      confirm,
    );
    const close = () => {
      dialog.remove();
      answer(dialog.returnValue === "yes");
    };
    /** @type {HTMLDialogElement} */
    const dialog = h(
      "dialog",
      { close, "aria-labelledby": "question" },
      h("form", { submit }, h("h2", { id: "question" }, title), content, buttons),
    );
    document.body.append(dialog);
    dialog.showModal();
    const first = dialog.querySelector("input, select");
    (first instanceof HTMLElement ? first : confirm).focus();
    if (first instanceof HTMLInputElement) first.select();
  });
}

/** A question on what cannot be undone, in which a stray Enter cancels. @type {typeof question} */
export function lastWarning(title, verb, ...content) {
  const answer = question(title, verb, ...content);
  const cancel = document.querySelector("dialog:last-of-type .buttons button");
  if (cancel instanceof HTMLElement) cancel.focus();
  return answer;
}

/**
 * Shows a form and does the work. If that is refused, the form comes back as it was filled in, with the reason.
 * It does not come back if the run has changed, since it was filled in for the run as it was.
 * @param {Child} title @param {string} verb @param {Child} fields @param {() => Promise<unknown>} work
 */
export async function form(title, verb, fields, work) {
  /** @type {Child} */
  let refusal = null;
  while (await question(title, verb, fields, refusal)) {
    try {
      return await work();
    } catch (error) {
      if (error instanceof StaleError) throw error;
      refusal = h(
        "p",
        { class: "notice warning", role: "alert" },
        sentence(/** @type {Error} */ (error).message),
      );
    }
  }
}

/** A place to drop or choose a file. @param {string} id @param {string} title @param {Child} hint @param {(file: File) => unknown} take */
export function dropZone(id, title, hint, take) {
  const takeFirst = guarded(async (/** @type {FileList | null | undefined} */ files) => {
    if (files?.length) await take(files[0]);
  });
  const change = async () => {
    await takeFirst(input.files);
    // Otherwise choosing the same file again would be no change.
    input.value = "";
  };
  const input = h("input", { type: "file", id, change });
  const hover = (/** @type {Event} */ event) => {
    event.preventDefault();
    zone.classList.toggle("over", event.type === "dragover");
  };
  const drop = (/** @type {Event} */ event) => {
    hover(event);
    takeFirst(/** @type {DragEvent} */ (event).dataTransfer?.files);
  };
  const zone = h(
    "label",
    { class: "drop", dragover: hover, dragleave: hover, drop },
    h("strong", {}, title),
    h("span", {}, hint),
    input,
  );
  return zone;
}
