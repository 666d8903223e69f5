// The way through the job: where the run stands, and the next step.

/** @import { Run } from "../types.js" */
import { byId, h, show } from "../../../../output/report/web/js/dom.js";
import { counted, number } from "../../../../output/report/web/js/format.js";

const way = h("nav", { id: "way", "aria-label": "The job" });
byId("tabs").before(way);

/** What the check still needs, if anything. @param {Run} run */
function checkToDo({ check, report }) {
  if (check?.waiting.length) return `Code the ${counted(check.waiting.length, "drawn row")} still waiting`;
  if (!check || !report.check.rows) return "Code a random sample, so that you can quote the shares";
  if (check.toTopUp > 0) return "Top the sample up for the new rows";
  return undefined;
}

/** Each step, with its screen, how it stands if it is done, and what there is to do. @param {Run} run */
function stepsOfJob(run) {
  const { topics, coding, check } = run.report;
  const isFramed = coding.codes.length > 0 || run.steps.some(({ isOfFrame }) => isOfFrame);
  const toCheck = checkToDo(run);
  const unchecked = topics.filter(({ checked }) => !checked).length;
  const exception = unchecked ? `, but not ${counted(unchecked, "topic")}` : "";
  const taught = [
    run.coded > 0 && counted(run.coded, "text"),
    run.modelLabelled > 0 && `${number(run.modelLabelled)} model-labelled`,
  ];
  return [
    { name: "Draft", view: "topics", done: counted(run.report.totals.texts, "text"), toDo: "" },
    {
      name: "Frame",
      view: "frame",
      done: isFramed && counted(topics.length, coding.closed ? "code" : "topic"),
      toDo: "Merge, drop and name the topics",
    },
    {
      name: "Code",
      view: "code",
      done: taught.filter(Boolean).join(", "),
      toDo: "Code a few texts to teach your frame, or go straight to Check",
    },
    {
      name: "Check",
      view: "check",
      done: !toCheck && `${number(check.rows)} rows${exception}`,
      toDo: toCheck,
    },
    { name: "Share", view: "files", done: false, toDo: "Download the slides, the workbook or the report" },
  ];
}

/** @param {Run} run */
export function drawWay(run) {
  const steps = stepsOfJob(run);
  // A step may be left out, so the next is the one after the last that is done. A check that is begun is finished first.
  const next = run.check
    ? steps.slice(-2).find(({ done }) => !done)
    : steps[steps.findLastIndex(({ done }) => done) + 1];
  const items = steps.map((step) => {
    const props = {
      href: `#view=${step.view}`,
      id: `way-${step.view}`,
      "aria-current": step === next && "step",
    };
    return h(
      "li",
      { class: step.done && "done" },
      h("a", props, step.name, step.done && h("small", {}, ` (${step.done})`)),
    );
  });
  show(
    way,
    h("ol", {}, items),
    h("a", { id: "way-next", href: `#view=${next?.view}` }, `Next: ${next?.toDo}`),
  );
}
