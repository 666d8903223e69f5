// Files out and in: downloads, a further wave, and tables that were changed in a spreadsheet.

/** @import { View } from "../../../../output/report/web/types.js" */
/** @import { Basis } from "../types.js" */
import { hasTone, report } from "../../../../output/report/web/js/data.js";
import { h, show } from "../../../../output/report/web/js/dom.js";
import { download } from "../../../../output/report/web/js/save.js";
import { isolated, screenHead, section } from "../../../../output/report/web/js/widgets.js";
import { dropZone } from "./dialogs.js";
import { propose } from "./edits.js";
import { guarded } from "./messages.js";
import { downloadAddress, fetchFile, shownBasis, upload } from "./server.js";
import { setUpWave } from "./wave.js";

/** Holds the lists of files or, in their place, a wave's set-up screen. */
const filesPlace = h("div", { id: "files" });
/** The state of the run that a wave is being set up for. Its screen stays for as long as that state does. @type {Basis | null} */
let waveBasis = null;

/** @param {File} file @param {Basis} basis */
async function takeWave(file, basis) {
  await setUpWave(filesPlace, await upload(file), basis, drawFiles);
  waveBasis = basis;
}

/** The files that can be made of the run, each with its name in the list and what it holds. */
function downloads() {
  const hasMentions = report.clauses || hasTone();
  const files = [
    {
      file: "slides.pptx",
      name: "Slides",
      holds: "The findings, with charts that you can restyle in PowerPoint.",
    },
    {
      file: "slides-no-texts.pptx",
      name: "Slides without the texts",
      holds: "No quotes; pools small groups.",
    },
    {
      file: "topics.xlsx",
      name: "Workbook",
      holds: "Findings, topics, every row with its topics, and tables by group and period.",
    },
    { file: "report.html", name: "Report", holds: "These screens as one file that works offline." },
    { file: "report-no-texts.html", name: "Report without the texts", holds: "Pools small groups." },
    { file: "documents.csv", name: "Rows as CSV", holds: "The input's columns, with each row's topics." },
    {
      file: "mentions.csv",
      name: "Mentions as CSV",
      holds: "A line for each mention, with its topic and tone.",
    },
    {
      file: "frame.csv",
      name: "Code frame",
      holds: "Themes, names, descriptions, words and examples, to change or to take to other data.",
    },
  ];
  return files.filter(({ file }) => hasMentions || file !== "mentions.csv");
}

/** A link whose file is fetched by the page, so that a refusal can be told. @param {ReturnType<typeof downloads>[0]} entry @param {Basis} basis */
function downloadLink({ file, name, holds }, basis) {
  const click = guarded(async (/** @type {Event} */ event) => {
    event.preventDefault();
    download(file, await fetchFile(file, basis));
  });
  const props = { href: downloadAddress(file, basis), download: file, click };
  return h("a", props, h("strong", {}, name), h("span", {}, holds));
}

function drawFiles() {
  waveBasis = null;
  const basis = shownBasis();
  const files = downloads().map((entry) => h("li", {}, downloadLink(entry, basis)));
  const frame = async (/** @type {File} */ file) =>
    propose({
      title: ["Make ", isolated(file.name), " the code frame?"],
      verb: "Apply",
      proposal: { frame: await upload(file) },
      basis,
    });
  const codes = async (/** @type {File} */ file) =>
    propose({
      title: ["Learn from ", isolated(file.name), "?"],
      verb: "Learn",
      proposal: { codes: await upload(file) },
      basis,
    });
  const zones = [
    dropZone(
      "wave-file",
      "A new wave",
      "Next month's rows, under the same topics. You see what it would add before it does.",
      (file) => takeWave(file, basis),
    ),
    dropZone("frame-file", "A changed code frame", "It becomes the run's topics.", frame),
    dropZone(
      "codes-file",
      "Corrected rows",
      "The CSV or workbook with your corrections, to learn from.",
      codes,
    ),
  ];
  show(
    filesPlace,
    screenHead("Files", null),
    section("Download", null, h("ul", { class: "downloads" }, files)),
    section("Bring in", null, h("div", { class: "zones" }, zones)),
  );
}

/** @returns {View} */
export function filesView() {
  const { run, revision } = shownBasis();
  if (waveBasis?.run !== run || waveBasis.revision !== revision) drawFiles();
  return { content: filesPlace };
}
