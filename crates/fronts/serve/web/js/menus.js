// A menu whose choice is an edit.

import { h } from "../../../../output/report/web/js/dom.js";
import { menu } from "../../../../output/report/web/js/widgets.js";
import { action, field } from "./dialogs.js";

/**
 * A choice from the open list is saved at once. Keys on the closed menu only browse, until Enter or "Save".
 * @param {string} name @param {string} id @param {[value: string, name: string][]} options @param {string} current
 * @param {(value: string) => Promise<void>} save
 */
export function editMenu(name, id, options, current, save) {
  let isKeyDown = false;

  async function saveChoice() {
    // The button goes with the choice, and the keyboard must not go with it.
    if (document.activeElement === button) select.focus();
    button.hidden = true;
    await save(select.value);
  }

  function pick() {
    if (isKeyDown) button.hidden = select.value === current;
    else saveChoice();
  }

  /** @param {KeyboardEvent} event */
  function noteKey(event) {
    if (event.key === "Enter" && !button.hidden) {
      event.preventDefault();
      saveChoice();
    } else if (event.key === "Escape") {
      select.value = current;
      button.hidden = true;
    }
    // A key that opens the list has no keyup here.
    isKeyDown = true;
    setTimeout(() => {
      isKeyDown = false;
    });
  }

  const select = menu({ id }, options, current, pick);
  select.addEventListener("keydown", noteKey);
  select.addEventListener("keypress", noteKey);
  const button = action("Save", saveChoice, { id: `${id}-save`, class: "primary", hidden: true });
  return h("span", { class: "edit-menu" }, field(name, select), button);
}
