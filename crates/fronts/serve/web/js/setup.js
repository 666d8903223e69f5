// A new file: its first rows, and the parts that its columns play.

/** @import { Choices, Look } from "../types.js" */
import { h, show } from "../../../../output/report/web/js/dom.js";
import { go, unfiltered } from "../../../../output/report/web/js/route.js";
import { menu, own } from "../../../../output/report/web/js/widgets.js";
import { action, field, textBox } from "./dialogs.js";
import { ask, enter, guarded, sentence } from "./server.js";

const ROLES = /** @type {const} */ ({
  text: "Text",
  date: "Date",
  rating: "Rating",
  groups: "Group",
  ignore: "Ignored",
  coded: "Codes",
});

/** @param {Look} look @param {Choices} choices */
function firstRows({ columns, rows }, choices) {
  const roles = columns.map(([name]) =>
    Object.entries(ROLES)
      .filter(([key]) => [choices[/** @type {keyof ROLES} */ (key)]].flat().includes(name))
      .map(([, role]) => role),
  );
  const order = [...columns.keys()].sort(
    (a, b) =>
      Number(roles[b][0] === "Text") - Number(roles[a][0] === "Text") ||
      Math.sign(roles[b].length) - Math.sign(roles[a].length),
  );
  const kind = (/** @type {number} */ at) =>
    roles[at][0] === "Text" ? "used prose" : roles[at].length > 0 && "used";
  const head = order.map((at) =>
    h(
      "th",
      { scope: "col", class: kind(at), title: columns[at][1] ?? undefined },
      h("span", { class: "kind" }, roles[at].join(", ")),
      own(columns[at][0] || "(no name)"),
    ),
  );
  const body = rows.map((row) =>
    h(
      "tr",
      {},
      order.map((at) => h("td", { class: kind(at) }, h("div", {}, own(row[at])))),
    ),
  );
  const table = h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body));
  return (
    rows.length > 0 &&
    h("div", { class: "first-rows", tabindex: 0, role: "region", "aria-label": "The first rows" }, table)
  );
}

/** @param {Look} look @param {Choices} choices @param {(changes: Choices, reread?: boolean) => void} set */
function controls({ columns }, choices, set) {
  /** @type {[string, string][]} */
  const options = columns.map(([name, question]) => [name, question ? `${name}: ${question}` : name]);
  const one = (/** @type {"date" | "rating" | "coded"} */ key) =>
    menu({ id: `choose-${key}` }, [["", "None"], ...options], choices[key] ?? "", (name) =>
      set({ [key]: name || undefined }),
    );
  const several = (
    /** @type {"text" | "groups" | "ignore"} */ key,
    /** @type {string} */ name,
    /** @type {string} */ hint,
  ) => {
    const all = choices[key] ?? [];
    const put = (/** @type {number} */ at, /** @type {string} */ value) =>
      set({ [key]: [...new Set(all.toSpliced(at, 1, value))].filter(Boolean) }, key === "text");
    const menus = [...all, ""].map((value, at) =>
      menu(
        {
          id: `choose-${key}-${at}`,
          "aria-label": `${name} ${at + 1}`,
          class: !value && at ? "further" : "",
        },
        [["", value ? "None" : at ? "Add another…" : "None"], ...options],
        value,
        (value) => put(at, value),
      ),
    );
    return h("div", { class: "field" }, h("span", {}, name), menus, h("small", {}, hint));
  };
  const typed = (
    /** @type {"sheet" | "encoding" | "date_format" | "header_row" | "k"} */ key,
    /** @type {string} */ placeholder,
    least = NaN,
  ) => {
    const box = textBox(String(choices[key] ?? ""), {
      id: `choose-${key}`,
      placeholder,
      ...(least >= 0 && { type: "number", min: least }),
    });
    const value = () =>
      !box.value.trim() ? undefined : least >= 0 ? Math.max(least, Math.round(box.valueAsNumber)) : box.value;
    box.addEventListener("change", () =>
      ["k", "date_format"].includes(key)
        ? Object.assign(choices, { [key]: value() })
        : set({ [key]: value(), text: undefined }, true),
    );
    return box;
  };
  const stack = h("input", {
    type: "checkbox",
    id: "choose-stack",
    checked: choices.stack,
    change: () => set({ stack: stack.checked }),
  });
  const units = menu(
    { id: "choose-unit" },
    [
      ["", "What suits the texts"],
      ["clause", "Several topics a text"],
      ["text", "One topic a text"],
    ],
    choices.unit ?? "",
    (unit) => set({ unit: unit || undefined }),
  );
  return {
    usual: [
      h(
        "div",
        {},
        several("text", "Text", "What people wrote."),
        (choices.text?.length ?? 0) > 1 &&
          h("label", { class: "check" }, stack, "Each column is an answer of its own"),
      ),
      field("Date", one("date"), "To see what has changed."),
      field("Rating", one("rating"), "To see what each topic costs."),
      several("groups", "Groups", "To see who differs."),
    ],
    further: [
      field("Number of topics", typed("k", "Chosen for you", 1)),
      field("Unit", units),
      several("ignore", "Ignore", "Such as a brand, which must not decide topics."),
      field("Codes", one("coded"), "A column in which some rows are coded."),
      field("Sheet", typed("sheet", "The one with texts")),
      field("Header row", typed("header_row", "Detected", 0)),
      field("Encoding", typed("encoding", "Detected")),
      field("Date format", typed("date_format", "Detected; or dmy, mdy, ymd")),
    ],
  };
}

/** Lets the user settle a file's columns, and fits it. @param {HTMLElement} place @param {number} file @param {() => void} back */
export async function setUp(place, file, back) {
  /** @type {Look} */
  let look = await ask({ look: { file, choices: {} } });
  /** @type {Choices} */
  let choices = { ...look.guesses };
  let [failure, isFitting, isUnfolded] = ["", false, false];

  const set = guarded(async (/** @type {Choices} */ changes, reread = false) => {
    [choices, failure] = [{ ...choices, ...changes }, ""];
    const before = JSON.stringify(look.columns);
    if (reread) look = await ask({ look: { file, choices } });
    if (before !== JSON.stringify(look.columns) || !choices.text)
      choices = { ...choices, ignore: [], coded: undefined, ...look.guesses };
    draw();
  });

  async function fit() {
    [isFitting, failure] = [true, ""];
    draw();
    try {
      const state = await ask({ fit: { file, choices } });
      go(unfiltered());
      await enter(state);
    } catch (error) {
      [isFitting, failure] = [false, /** @type {Error} */ (error).message];
      draw();
    }
  }

  function draw() {
    const [{ usual, further }, problem, focused] = [
      controls(look, choices, set),
      failure || look.problem,
      document.activeElement?.id,
    ];
    const more = h(
      "details",
      { open: isUnfolded || !look.columns.length, toggle: () => (isUnfolded = more.open) },
      h("summary", {}, "More settings"),
      h("div", { class: "fields" }, further),
    );
    const start = action(isFitting ? "Finding the topics…" : "Find the topics", fit, {
      id: "fit",
      class: "primary",
      disabled: Boolean(look.problem),
    });
    show(
      place,
      h("h2", {}, own(look.name)),
      h("p", { class: "hint" }, "These are its first rows. Check the guesses for its columns."),
      firstRows(look, choices),
      look.notes.map((note) => h("p", { class: "hint" }, note)),
      h(
        "fieldset",
        { disabled: isFitting },
        h("div", { class: "fields" }, usual),
        more,
        problem && h("p", { class: "notice warning", role: "alert" }, sentence(problem)),
        h("div", { class: "buttons" }, action("Another file", back), start),
      ),
    );
    document.getElementById(focused ?? "")?.focus();
  }
  draw();
}
