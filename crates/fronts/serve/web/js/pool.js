// Joining some values of a group, or some ratings, into one.

/** @import { Groups } from "../../../../output/report/web/types.js" */
/** @import { Basis } from "../types.js" */
import { h } from "../../../../output/report/web/js/dom.js";
import { go, here, unfiltered } from "../../../../output/report/web/js/route.js";
import { isolated } from "../../../../output/report/web/js/widgets.js";
import { action, field, form, textBox } from "./dialogs.js";
import { edit } from "./edits.js";
import { shownBasis } from "./server.js";

/** @param {Groups} groups @param {Basis} basis */
async function poolValues({ column, names, regular }, basis) {
  const box = textBox("", { id: "pool-name", required: true, maxlength: 200 });
  const ticks = names.slice(0, regular).map((value) => h("input", { type: "checkbox", value }));
  const labels = ticks.map((tick) => h("label", { class: "check" }, tick, isolated(tick.value)));
  const list = h("div", { class: "values", role: "group", "aria-label": "Values to pool" }, labels);
  const pool = async () => {
    const values = ticks.filter(({ checked }) => checked).map(({ value }) => value);
    if (!values.length) throw new Error("tick the values that belong together");
    await edit({ pool: { column, name: box.value, values } }, basis);
    // A filter names bins by their places, which have moved.
    go({ ...here(), ...unfiltered() });
  };
  await form(["Pool values of ", isolated(column)], "Pool", [field("Name of the pool", box), list], pool);
}

/** @param {Groups} groups */
export function groupTools(groups) {
  const basis = shownBasis();
  const button = action("Pool values…", () => poolValues(groups, basis), { id: "edit-pool" });
  return groups.regular > 1 && h("div", { class: "edit-bar" }, button);
}
