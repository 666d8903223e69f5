// Setting a further wave up, and adding it.
//
// What the server has matched by itself stands in each control as its empty value. Only what the user picks is sent,
// since a column that is named is believed without the checks that a guess gets.

/** @import { Basis, Choices, WaveLook, WaveSummary } from "../types.js" */
/** @import { Settings } from "./controls.js" */
/** @typedef {Settings & { look: WaveLook }} WaveSettings */
import { h } from "../../../../output/report/web/js/dom.js";
import { counted, number, period } from "../../../../output/report/web/js/format.js";
import { go, unfiltered } from "../../../../output/report/web/js/route.js";
import { isolated, menu, plainTable, section, tiles } from "../../../../output/report/web/js/widgets.js";
import {
  changesColumns,
  columnMenu,
  columnOptions,
  dateFormatField,
  fileFields,
  outcomeValuesField,
  scaleField,
  textControls,
} from "./controls.js";
import { action, field } from "./dialogs.js";
import { guarded, tell, toast } from "./messages.js";
import { ChoiceError, StaleError, ask, change, refresh } from "./server.js";
import { setUpScreen } from "./setup.js";

/** @type {Record<string, string>} */
const PART_LABELS = {
  text: "Text",
  date: "Date",
  rating: "Rating",
  outcome: "Outcome",
  weight: "Weight",
  group: "Groups",
  label: "Classes",
  id: "Id",
};

/** The file's columns that are taken for a part, as far as that is known. @param {WaveLook} look @param {string} wanted */
const takenFor = ({ summary }, wanted) =>
  summary?.columns.flatMap(({ part, wave }) => (part === wanted && wave !== null ? [wave] : [])) ?? [];

/** The words for a menu's empty value, where it is not known what would be detected. */
const NOT_CHOSEN = "Not chosen";

/** The same where that is known. @param {(string | null | undefined)[]} columns */
const detected = (columns) => (columns.some(Boolean) ? `Detected: ${columns.join(", ")}` : "Detected: none");

/** The parts that the file's columns play. @param {WaveLook} look @returns {Choices} */
const waveRoles = (look) => ({
  text: look.guesses.text,
  date: takenFor(look, "date")[0],
  rating: takenFor(look, "rating")[0],
  outcome: takenFor(look, "outcome")[0],
  weight: takenFor(look, "weight")[0],
  groups: takenFor(look, "group"),
  label: takenFor(look, "label")[0],
  id: takenFor(look, "id")[0],
});

/** The choices as the server takes them, with each pick under its part. @param {WaveLook} look @param {Choices} choices */
function sentChoices({ parts }, { picks = {}, ...others }) {
  const picked = (/** @type {string} */ wanted) =>
    parts.flatMap(([part, column], index) => {
      const isWanted = part === wanted && !others.blank?.includes(column);
      return isWanted && picks[index] ? [picks[index]] : [];
    });
  return {
    ...others,
    date: picked("date")[0],
    rating: picked("rating")[0],
    outcome: picked("outcome")[0],
    weight: picked("weight")[0],
    label: picked("label")[0],
    groups: picked("group"),
  };
}

/** The controls that say which of the file's columns, if any, is one of the run's. @param {WaveSettings} settings @param {number} index */
function partControls({ look, choices, set }, index) {
  const [part, column] = look.parts[index];
  const { picks = {}, blank = [] } = choices;
  const isBlank = blank.includes(column);
  const matched = look.summary?.columns.find(({ run }) => run === column);
  const unset = picks[index] || !matched ? NOT_CHOSEN : detected([matched.wave]);
  const columns = menu(
    { id: `choose-part-${index}` },
    [["", isBlank ? "None" : unset], ...columnOptions(look)],
    isBlank ? "" : (picks[index] ?? ""),
    (name) => set({ picks: { ...picks, [index]: name } }),
  );
  columns.disabled = isBlank;
  const lacking = h("input", {
    type: "checkbox",
    id: `choose-blank-${index}`,
    checked: isBlank,
    change: () => set({ blank: isBlank ? blank.filter((name) => name !== column) : [...blank, column] }),
  });
  return h(
    "div",
    {},
    field(PART_LABELS[part], columns, ["For the run's “", isolated(column), "”."]),
    h("label", { class: "check" }, lacking, "Not in the file"),
  );
}

/** @param {WaveSettings} settings */
function waveControls(settings) {
  const { look, choices } = settings;
  const scale = look.summary?.scale;
  const unsetId = choices.id || !look.summary ? NOT_CHOSEN : detected(takenFor(look, "id"));
  return [
    textControls(settings, choices.text?.length ? NOT_CHOSEN : detected(look.guesses.text ?? [])),
    field(
      "Id",
      columnMenu(settings, "id", unsetId),
      "If you choose one, a row with a known id always updates that row.",
    ),
    look.parts.map(([part, column], index) => [
      partControls(settings, index),
      part === "outcome" &&
        outcomeValuesField(
          settings,
          choices.picks?.[index] || (takenFor(look, part)[0] ?? column),
          "Only if they are not the run's.",
        ),
      part === "date" && dateFormatField(settings),
      part === "rating" && scaleField(settings, scale ? detected([scale.wave.join("..")]) : undefined),
    ]),
  ];
}

/** @param {WaveSummary} summary */
function matchedColumns({ columns, new_columns }) {
  const row = (/** @type {string[]} */ cells) =>
    h(
      "tr",
      {},
      cells.map((cell) => h("td", {}, isolated(cell))),
    );
  const rows = [
    columns.map(({ run, wave, part }) => row([run, wave ?? "(none)", part ? PART_LABELS[part] : ""])),
    new_columns.map((name) => row(["(new)", name, ""])),
  ];
  return h("div", { id: "wave-columns" }, plainTable(["In the run", "In the file", "Used as"], rows));
}

/** What the dry run has found. @param {WaveSummary} summary @param {string[]} doubts */
function waveFigures(summary, doubts) {
  const { scale, dates, dates_before } = summary;
  const span = (/** @type {string[]} */ days) => days.map(period).join(" to ");
  const lines = [];
  if (dates && dates_before)
    lines.push(`The new rows are from ${span(dates)}. The run has ${span(dates_before)}.`);
  if (scale) {
    const ends = `The scale is ${scale.wave.join("..")} in the file, and ${scale.run.join("..")} in the run.`;
    const { mean, mean_before } = scale;
    const hasMeans = mean !== null && mean_before !== null;
    lines.push(
      hasMeans
        ? `${ends} The new rows' mean is ${mean.toFixed(2)}, against ${mean_before.toFixed(2)} so far.`
        : ends,
    );
  }
  if (summary.new + summary.updated === 0)
    lines.push("There is nothing to add: the run has all of these rows.");
  const figures = section(
    "What adding it does",
    null,
    tiles([
      ["New", number(summary.new), "rows are added"],
      ["Updated", number(summary.updated), "rows of the run change"],
      ["Left out", number(summary.left_out), "rows are there already"],
    ]),
    lines.map((line) => h("p", {}, line)),
    doubts.map((doubt) => h("p", { class: "notice warning" }, doubt)),
    matchedColumns(summary),
  );
  figures.id = "wave-plan";
  return figures;
}

/** Says what a wave has done, and shows what has changed if it brought rows. @param {WaveSummary} summary */
function announceWave(summary) {
  if (summary.updated > 0) toast(`Updated ${counted(summary.updated, "row")}`);
  if (summary.new === 0) return;
  toast(`Added ${counted(summary.new, "row")}`);
  go({ view: "changes", ...unfiltered() });
}

/** Choices of columns do not outlast a change that gives the file others. @param {Choices} choices @param {Choices} changes */
function withChanges(choices, changes) {
  const dropped = changesColumns(changes) && {
    text: undefined,
    id: undefined,
    picks: undefined,
    blank: undefined,
    outcome_values: undefined,
  };
  return { ...choices, ...dropped, ...changes };
}

/**
 * Lets the user settle a wave's columns while it shows what adding would do, and adds it.
 * @param {HTMLElement} place @param {number} file @param {Basis} basis @param {() => void} back
 */
export async function setUpWave(place, file, basis, back) {
  const drawScreen = setUpScreen(place, back);
  /** @type {WaveLook} */
  let look = await ask({ plan: { file, choices: {} } }, { basis });
  /** @type {Choices} */
  let choices = {};
  let isAdding = false;

  /** Shows a refusal in place of figures that no longer hold. @param {unknown} error */
  function refuse(error) {
    if (error instanceof StaleError) throw error;
    look = { ...look, summary: null, problem: /** @type {Error} */ (error).message };
  }

  const set = guarded(async (/** @type {Choices} */ changes) => {
    const asked = withChanges(choices, changes);
    choices = asked;
    // Nothing is added before its figures have been shown.
    place.querySelector("#add-wave")?.setAttribute("disabled", "");
    try {
      look = await ask({ plan: { file, choices: sentChoices(look, asked) } }, { basis });
    } catch (error) {
      refuse(error);
    }
    if (choices === asked) draw();
  });

  async function add(/** @type {WaveSummary} */ summary) {
    isAdding = true;
    draw();
    try {
      await change({ add: { file, choices: sentChoices(look, choices) } }, basis);
      announceWave(summary);
    } catch (error) {
      isAdding = false;
      if (error instanceof StaleError) throw error;
      if (error instanceof ChoiceError) refuse(error);
      else tell(/** @type {Error} */ (error).message, "failed");
      draw();
      // After a failed wave the server opens the run again.
      await refresh();
    }
  }

  function draw() {
    const settings = { look, choices, set };
    const { summary } = look;
    const props = {
      id: "add-wave",
      class: "primary",
      disabled: !summary || summary.new + summary.updated === 0,
    };
    drawScreen({
      look,
      roles: waveRoles(look),
      usual: waveControls(settings),
      further: fileFields(settings, "The run's"),
      outcome: summary && waveFigures(summary, look.doubts),
      problem: look.problem,
      start: action(isAdding ? "Adding…" : "Add", () => summary && add(summary), props),
      isBusy: isAdding,
    });
  }
  draw();
}
