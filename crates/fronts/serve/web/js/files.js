// Files out and in: downloads, a further wave, and tables that were changed in a spreadsheet.

/** @import { View } from "../../../../output/report/web/types.js" */
import { hasTone, report } from "../../../../output/report/web/js/data.js";
import { h } from "../../../../output/report/web/js/dom.js";
import { counted } from "../../../../output/report/web/js/format.js";
import { go, unfiltered } from "../../../../output/report/web/js/route.js";
import { own, screenHead, section } from "../../../../output/report/web/js/widgets.js";
import { dropZone } from "./dialogs.js";
import { propose } from "./edits.js";
import { change, refresh, tell, upload } from "./server.js";

/** @param {File} file */
async function addWave(file) {
  const rows = () => report.totals.texts + report.totals.blank;
  const before = rows();
  await change({ add: { file: await upload(file) } }).catch(async (error) =>
    Promise.reject((await refresh(), error)),
  );
  tell(
    rows() > before
      ? `Added ${counted(rows() - before, "row")}`
      : "Nothing was added: the run has all of these rows",
  );
  if (rows() > before) go({ view: "changes", ...unfiltered() });
}

/** @returns {View} */
export function filesView() {
  const files = [
    [
      "topics.xlsx",
      "Workbook",
      "Findings, topics, every row with its topics, and tables by group and period.",
    ],
    ["report.html", "Report", "These screens as one file that works offline."],
    ["report-no-texts.html", "Report without the texts", "For wider sharing."],
    ["documents.csv", "Rows as CSV", "The input's columns, with each row's topics."],
    ...(report.clauses || hasTone()
      ? [["mentions.csv", "Mentions as CSV", "A line for each mention, with its topic and tone."]]
      : []),
    [
      "frame.csv",
      "Code frame",
      "Themes, names, descriptions, words and examples, to change or to take to other data.",
    ],
  ].map(([file, name, holds]) =>
    h(
      "li",
      {},
      h("a", { href: `download/${file}`, download: true }, h("strong", {}, name), h("span", {}, holds)),
    ),
  );
  const frame = async (/** @type {File} */ file) =>
    propose(["Make ", own(file.name), " the code frame?"], "Apply", { frame: await upload(file) });
  const codes = async (/** @type {File} */ file) =>
    propose(["Learn from ", own(file.name), "?"], "Learn", { codes: await upload(file) });
  const zones = [
    dropZone(
      "wave-file",
      "A new wave",
      "Next month's rows, under the same topics. Rows that the run has are left out.",
      addWave,
    ),
    dropZone("frame-file", "A changed code frame", "It becomes the run's topics.", frame),
    dropZone(
      "codes-file",
      "Corrected rows",
      "The CSV or workbook with your corrections, to learn from.",
      codes,
    ),
  ];
  return {
    content: [
      screenHead("Files", null),
      section("Download", null, h("ul", { class: "downloads" }, files)),
      section("Bring in", null, h("div", { class: "zones" }, zones)),
    ],
  };
}
