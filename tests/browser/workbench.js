// The workbench's browser tests. tests/workbench.rs prepares a folder and calls: node workbench.js CHECK PROGRAM FOLDER

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { cpSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

import {
  assertFitsEveryScreen,
  assertRefused,
  confirm,
  downloadLink,
  dropFile,
  fitted,
  folder,
  give,
  heading,
  history,
  lastMessage,
  mentioned,
  newTab,
  reload,
  rename,
  runCheck,
  startMerge,
  topicCount,
  type,
} from "./desk.js";
import { assertTestedAgain, filterTo, underFilters } from "./filtered.js";
import {
  assertAccessible,
  assertTidy,
  click,
  drawn,
  field,
  figure,
  found,
  open,
  pick,
  save,
  search,
  sumShown,
  textOf,
  textsOf,
} from "./page.js";

/** From a dropped file to a run, by way of a bad file, a bad column and a cancelled fit. @param {Page} page */
async function start(page) {
  await assertAccessible(page);
  await give(page, "#new-file", "empty.csv", "");
  assert.match(await textOf(page, "[role=alert]"), /^empty.csv is empty/);
  await click(page, "text=Another file");
  await give(page, "#new-file", "figures.csv", "a,b\n1,2\n");
  assert.match(await textOf(page, "[role=alert]"), /Choose one with “Text”/);
  assert(await page.isDisabled("#fit"));
  await click(page, "text=Another file");

  await give(page, "#new-file", "long.csv");
  await page.click("#fit");
  await page.locator("#working progress").waitFor({ timeout: 120_000 });
  await click(page, "#working button");
  assert.equal(await textOf(page, "[role=alert]"), "Cancelled.");
  assert(!readdirSync(folder).includes("long-topics"));
  await click(page, "text=Another file");

  const reviews = await dropFile(page, "reviews.csv");
  assert(reviews.split("\n")[1].includes(await textOf(page, ".first-rows td")));
  for (const [role, column] of Object.entries({
    "text-0": "review",
    date: "date",
    rating: "rating",
    "groups-0": "branch",
  }))
    assert.equal(await page.inputValue(`#choose-${role}`), column);
  await assertAccessible(page);
  await pick(page, "#choose-date", "branch");
  await click(page, "#fit");
  assert.match(await textOf(page, "[role=alert]"), /not a date.*with “Date format”/);
  await pick(page, "#choose-date", "");
  await click(page, "text=More settings");
  await page.fill("#choose-k", "12");
  await click(page, "#fit");
  assert.match(await textOf(page, "#summary"), /^12 topics in 420 texts/);
  assert.deepEqual((await textsOf(page, "#tabs a")).slice(3, 5), ["By branch", "Costs"]);

  await click(page, "#runs");
  assert.deepEqual(await textsOf(page, ".runs bdi"), ["reviews-topics", "run"]);
  await click(page, ".runs li:last-child button");
  assert.equal(await topicCount(page), fitted().topics.length);
}

/** Every edit of a topic or a mention, and the history. @param {Page} page */
async function edits(page) {
  const { lines, topics } = fitted();
  const markup = "<b>Ours</b> & ${all}";
  await rename(page, 0, topics[1].name);
  assert.match(await textOf(page, "dialog [role=alert]"), /has that name/);
  await assertAccessible(page);
  await type(page, `${markup}\n`);
  assert.equal(await heading(page), markup);

  await startMerge(page, 0, 1);
  await confirm(page);
  const joining = lines.filter((line) => line.topics.includes(1)).map(({ row }) => row);
  const listed = (await textsOf(page, ".moves li .meta")).map((words) => figure(words.slice(4)));
  assert.deepEqual(listed.sort(), joining.sort());
  await assertAccessible(page);
  await click(page, "dialog >> text=Cancel");
  assert.equal(await topicCount(page), topics.length);
  await startMerge(page, 0, 1);
  await confirm(page);
  await confirm(page);
  const either = lines.filter((line) => line.topics.some((id) => id < 2)).length;
  assert.deepEqual([await topicCount(page), await mentioned(page)], [topics.length - 1, either]);

  await click(page, "#edit-split");
  await type(page, "2\n");
  await confirm(page);
  assert((await topicCount(page)) === topics.length && (await mentioned(page)) < either);
  await click(page, "#edit-theme");
  await page.fill("dialog input", "People");
  await confirm(page);
  assert.equal((await textsOf(page, ".trail a"))[1], "People");
  await open(page, "topic=2");
  await click(page, "#edit-drop");
  await confirm(page);
  assert(!(await textsOf(page, ".topics .topic-name")).includes(topics[2].name));

  const line = lines.find((line) => line.topics.length > 2 && line.topics.every((id) => id > 3));
  await open(page, `row=${line?.row}`);
  const which = (await textOf(page, ".mention-head h3")).split(":")[0];
  await pick(page, "#edit-topic", "3");
  const tone = (await page.inputValue("#edit-tone")) === "positive" ? "negative" : "positive";
  await pick(page, "#edit-tone", tone);
  assert.equal(
    await textOf(page, ".mention-head h3"),
    `${which}: ${topics[3].name} ${tone === "positive" ? "Praise" : "Complaint"}`,
  );

  const steps = await history(page);
  assert.match(steps[4], /^Split “<b>.+” into “.+” and “.+”$/);
  assert.deepEqual(steps.toSpliced(4, 1), [
    `Set the tone of a mention in row ${line?.row} to ${tone}`,
    `Moved a mention in row ${line?.row} to “${topics[3].name}”`,
    `Dropped “${topics[2].name}”`,
    `Moved “${markup}” to the theme “People”`,
    `Merged “${markup}” and “${topics[1].name}” into “${markup}”`,
    `Renamed “${topics[0].name}” to “${markup}”`,
    "The topics as they were found",
  ]);
  await undoAndRedo(
    page,
    steps,
    topics.map(({ name }) => name),
  );
}

/** Back through the history and forward again. @param {Page} page @param {string[]} steps @param {string[]} names The topics' before any edit. */
async function undoAndRedo(page, steps, names) {
  // The second click comes before the first is answered.
  await page.$eval("#undo", (/** @type {HTMLElement} */ button) => {
    button.click();
    button.click();
  });
  await drawn(page);
  assert.deepEqual(await history(page), steps.slice(2));
  assert.equal(await textOf(page, ".undone bdi"), steps[1]);
  await click(page, "#redo");
  await page.keyboard.press("Control+Shift+Z");
  await drawn(page);
  assert.deepEqual(await history(page), steps);
  await click(page, ".steps li:last-child button");
  await open(page, "view=topics");
  assert.deepEqual((await textsOf(page, ".topics .topic-name")).slice(0, names.length), names);
  assert.equal(await page.locator("b").count(), 0);
}

/** Searching, paging, making topics of what is found, and explaining a typed text. @param {Page} page */
async function finding(page) {
  const { lines } = fitted();
  await open(page, "view=texts");
  while (await page.isVisible(".more")) await click(page, ".more");
  const rows = await page.$$eval("a.entry", (links) => links.map((link) => link.getAttribute("href")));
  assert.deepEqual(rows.sort(), lines.map(({ row }) => `#row=${row}`).sort());

  const typed = "keys that come while an answer is drawn stay in the box";
  for (const delay of [4, 12]) {
    await open(page, "view=topics");
    await page.locator("#search").pressSequentially(typed, { delay });
    await drawn(page);
    assert.equal(await page.inputValue("#search"), typed);
  }
  await search(page, "“Car park”?");
  assert.equal(await found(page), lines.filter(({ text }) => /car park/i.test(text)).length);
  await search(page, "broadband");
  assert.equal(await found(page), 0);
  await click(page, "#by-meaning");
  assert.match(await textOf(page, ".entry"), /wifi|internet/i);

  await open(page, "view=texts&q=coffee");
  await click(page, "#edit-search");
  await type(page, "Hot drinks\n");
  await confirm(page);
  assert.equal(await heading(page), "Hot drinks");
  await click(page, "text=Read them");
  assert.match(await textOf(page, ".entry"), /coffee/i);

  await open(page, "view=texts&q=pillows");
  const chosen = (await textsOf(page, ".entry .excerpt")).slice(0, 3);
  for (const index of chosen.keys()) await page.locator(".tick").nth(index).check();
  await click(page, "#chosen .primary");
  await type(page, "Soft pillows\n");
  await confirm(page);
  await open(page, `view=texts&topic=${field(page, "topic")}&q=pillows`);
  const taken = await textsOf(page, ".entry .excerpt");
  assert(chosen.every((text) => taken.includes(text)));

  await open(page, "view=try");
  await page.fill("#try-box", "The breakfast was wonderful, but the wifi never worked.");
  await page.locator("#clause-1").waitFor();
  await click(page, "#clause-1");
  const wifi = lines
    .flatMap((line) => line.mentions)
    .find(({ words }) => /^(the )?wifi kept/i.test(words.map(({ text }) => text).join(" ")));
  assert(wifi && (await sumShown(page)) > 0);
  assert.equal(
    await textOf(page, ".mention-head .topic-name"),
    fitted().topics.find(({ id }) => id === wifi.topic)?.name,
  );
  assert.equal(await textOf(page, ".mention-head .badge"), "Complaint");
}

/** Downloads, a changed frame, and a wave with a new subject. @param {Page} page */
async function files(page) {
  await rename(page, 0, "First name");
  await open(page, "view=files");
  const get = (/** @type {string} */ name) => save(page, downloadLink(name));
  for (const name of ["report.html", "report-no-texts.html", "documents.csv", "mentions.csv"])
    assert((await get(name)).includes("First name"), name);
  assert(!(await get("report-no-texts.html")).includes(fitted().lines[0].text));
  assert((await get("topics.xlsx")).includes("xl/workbook.xml"));
  await give(
    page,
    "#frame-file",
    "frame.csv",
    String(await get("frame.csv")).replace(",First name,", ",Second name,"),
  );
  await confirm(page);
  await give(page, "#codes-file", "codes.csv", "row,topic\n7,Second name\n");
  await confirm(page);
  await open(page, "row=7");
  assert.equal(await textOf(page, "p.meta"), "Its codes:Second name");

  await open(page, "view=files");
  await give(page, "#wave-file", "wave.csv");
  await click(page, "#add-wave");
  assert.equal(await heading(page), "What changed with wave.csv");
  assert.match(await textOf(page, ".findings .quote"), /pool/);
  await assertAccessible(page);
  await click(page, "text=Make it a topic");
  const previewed = page.waitForRequest((request) => request.postData()?.includes('"preview"') ?? false);
  await confirm(page);
  const { call } = (await previewed).postDataJSON();
  assert.deepEqual(call.preview.request, { accept: { subject: 0 } }, "an unchanged name is not sent");
  await click(page, "dialog >> text=Cancel");
  await click(page, "text=Make it a topic");
  await type(page, "Swimming\n");
  await confirm(page);
  assert.match(await page.locator("tr", { hasText: "Swimming" }).innerText(), /0\.0%.*▲/s);
  await open(page, "view=files");
  await give(page, "#wave-file", "wave.csv");
  assert.match(await textOf(page, "#wave-plan"), /nothing to add/);
  assert(await page.isDisabled("#add-wave"));
  await click(page, "text=Another file");
  assert.equal(await heading(page), "Files");
  assert.match(await textOf(page, "#summary"), / in 505 texts/);
  await click(page, "#undo");
  await click(page, "#undo");
  await confirm(page);
  assert.match(await textOf(page, "#summary"), / in 420 texts/);
}

/** The rows that a wave's screen says are new, updated and left out. @param {Page} page */
const planned = async (page) => (await textsOf(page, "#wave-plan .scores strong")).map(figure);

/** @param {Page} page @param {string} selector @param {string} words */
async function enter(page, selector, words) {
  await page.fill(selector, words);
  await type(page, "\n");
}

/** The wave is refused with these words, and cannot be added. @param {Page} page @param {RegExp} words */
async function assertHeldBack(page, words) {
  assert.match(await textOf(page, "fieldset [role=alert]"), words);
  assert(await page.isDisabled("#add-wave"));
  assert.deepEqual(await planned(page), []);
}

/** A wave with other columns and another scale is refused until the controls settle it. @param {Page} page */
async function waveSetUp(page) {
  await open(page, "view=files");
  await give(page, "#wave-file", "unrelated.csv", "sku,note\n17,The lid does not close properly\n");
  await assertHeldBack(page, /no column in common.*with “Text”/);
  await pick(page, "#choose-text-0", "note");
  assert.deepEqual(await planned(page), [1, 0, 0]);
  await click(page, "text=Another file");

  await give(page, "#wave-file", "renamed.csv");
  await assertHeldBack(page, /no column "branch".*with “Groups”.*“Not in the file”/);
  await click(page, "#choose-blank-2");
  await assertHeldBack(page, /Give “Scale” the worst and the best/);
  await enter(page, "#choose-scale", "ten");
  await assertHeldBack(page, /"ten" is no scale/);
  await enter(page, "#choose-scale", "2..10");
  assert.deepEqual(await planned(page), [40, 0, 0]);
  assert.match(await textOf(page, "#wave-columns"), /ratingStarsRating.*\(new\)Hotel/);
  await click(page, "#choose-blank-2");
  await pick(page, "#choose-part-2", "Hotel");
  assert.match(await textOf(page, "#wave-columns"), /branchHotelGroups/);
  assert.match(
    await textOf(page, "#wave-plan"),
    /from 1 Jan 2026.*2\.\.10 in the file, and 1\.\.5 in the run/,
  );
  assert.equal(await textOf(page, "#choose-part-0 option:checked"), "Detected: Submitted");
  await assertFitsEveryScreen(page);

  const added = page.waitForRequest((request) => request.postData()?.includes('"add"') ?? false);
  await click(page, "#add-wave");
  const { run, revision, call } = (await added).postDataJSON();
  assert(run === "run" && revision);
  assert.deepEqual(call.add.choices, { blank: [], scale: "2..10", groups: ["Hotel"] }, "no guess is sent");
  assert.equal(await heading(page), "What changed with renamed.csv");
  assert.match(await textOf(page, "#summary"), / in 460 texts/);
}

/** A wave that only updates rows is a step of the history, and no wave to compare. @param {Page} page */
async function updates(page) {
  const hasChanges = async () => (await textsOf(page, "#tabs a")).includes("Changes");
  await open(page, "view=files");
  await give(page, "#wave-file", "corrected.csv");
  assert.deepEqual(await planned(page), [0, 1, 419]);
  const other = await newTab(page);
  await rename(other, 0, "Meanwhile");
  await click(page, "#add-wave");
  await assertRefused(page);
  assert.equal(await heading(page), "Files");

  await give(page, "#wave-file", "corrected.csv");
  await click(page, "#add-wave");
  assert.equal(await lastMessage(page), "Updated 1 row.");
  assert.equal(await heading(page), "Files");
  assert(!(await hasChanges()));
  assert.equal((await history(page))[0], "Updated rows from corrected.csv");
  await click(page, "#undo");
  assert.match(await textOf(page, "dialog p"), /^The rows that it updated go back/);
  await confirm(page);

  await open(page, "view=files");
  await give(page, "#wave-file", "wave.csv");
  await click(page, "#add-wave");
  await open(page, "view=files");
  await give(page, "#wave-file", "corrected.csv");
  assert.deepEqual(await planned(page), [0, 1, 419]);
  await click(page, "#add-wave");
  await open(page, "view=changes");
  assert.equal(await heading(page), "What changed with wave.csv");
  assert.match(await textOf(page, ".findings .quote"), /pool/);
}

/** Ratings that seem to run against the tone stop a fit, and then a wave, at the control that settles it. @param {Page} page */
async function scales(page) {
  await click(page, "#runs");
  await give(page, "#new-file", "unclear.csv");
  await click(page, "#fit");
  assert.match(await textOf(page, "[role=alert]"), /unclear whether 1 or 5 is the best\. Set “Scale” to/);
  await click(page, "text=More settings");
  await pick(page, "#choose-id", "id");
  await page.fill("#choose-scale", "5..1");
  await click(page, "#choose-mask");
  await click(page, "#fit");
  assert.match(await textOf(page, "#summary"), / in 420 texts/);
  assert(JSON.parse(readFileSync(join(folder, "unclear-topics/state/run.json"), "utf8")).settings.mask);

  await click(page, "#runs");
  await click(page, ".runs li:last-child button");
  await open(page, "view=files");
  await give(page, "#wave-file", "turned.csv");
  await click(page, "#add-wave");
  await assertHeldBack(page, /against the tone.*Set “Scale” to/);
  await enter(page, "#choose-scale", "5..1");
  await click(page, "#add-wave");
  assert.equal(await heading(page), "What changed with turned.csv");
}

/** A tab that has missed an edit is refused, and catches up. @param {Page} page */
async function tabs(page) {
  const count = await topicCount(page);
  const other = await newTab(page);
  await open(other, "topic=0");
  await click(other, "#edit-rename");
  await rename(page, 0, "Newer");
  await type(other, "Older\n");
  await assertRefused(other);
  assert.equal(await heading(other), "Newer");
  assert.equal((await history(page)).length, 2);

  // The run changes between a preview and its confirmation.
  await startMerge(other, 1, 2);
  await confirm(other);
  await rename(page, 2, "No longer the same");
  await confirm(other);
  await assertRefused(other);
  assert.equal(await topicCount(other), count);

  await open(other, "view=files");
  await rename(page, 3, "Not seen yet");
  await click(other, downloadLink("frame.csv"));
  await assertRefused(other);
  assert.equal(await heading(other), "Files");
  assert((await save(other, downloadLink("frame.csv"))).includes("Not seen yet"));
}

/** Two tabs on two runs: each edits, downloads and reloads only its own. @param {Page} page */
async function twoRuns(page) {
  const count = await topicCount(page);
  cpSync(join(folder, "run"), join(folder, "a copy & more"), { recursive: true });
  await startMerge(page, 0, 1);

  const other = await newTab(page);
  await click(other, "#runs");
  await click(other, ".runs >> text=a copy & more");
  await confirm(page);
  await open(other, "view=texts");
  await confirm(page);
  assert.equal(await topicCount(page), count - 1);
  await reload(other);
  assert.equal(await topicCount(other), count);
  assert.deepEqual(await history(other), ["The topics as they were found"]);

  await open(page, "view=files");
  await rename(other, 2, "Only in the copy");
  assert(!(await save(page, downloadLink("frame.csv"))).includes("Only in the copy"));
  await open(other, "view=files");
  assert((await save(other, downloadLink("frame.csv"))).includes("Only in the copy"));

  await reload(page);
  assert.equal(await topicCount(page), count - 1);
  assert.equal((await history(page)).length, 2);
}

/** The dialog says which name a merged topic gets, and lets the user choose another. @param {Page} page */
async function mergeName(page) {
  const { topics } = fitted();
  const chosenName = async () =>
    (await textOf(page, "#merge-name option:checked")).replace(/[\u2068\u2069]/g, "");
  const mergeAndUndo = async (/** @type {string} */ name) => {
    await confirm(page);
    assert.equal(await textOf(page, "dialog p"), `The merged topic is called “${name}”.`);
    await confirm(page);
    assert.equal(await heading(page), name);
    await click(page, "#undo");
  };

  await startMerge(page, 0, 1);
  assert.equal(await chosenName(), "A new name, made from its words");
  await page.selectOption("#merge-name", "1");
  await mergeAndUndo(topics[1].name);

  await rename(page, 1, "Mine");
  await startMerge(page, 0, 1);
  assert.equal(await chosenName(), "Keep “Mine”");
  await mergeAndUndo("Mine");

  await startMerge(page, 0, 1);
  await page.selectOption("#merge-name", "0");
  await mergeAndUndo(topics[0].name);

  await startMerge(page, 0, 1);
  await page.selectOption("#merge-name", "typed");
  await page.fill("dialog input", "Both of them");
  await assertAccessible(page);
  await mergeAndUndo("Both of them");
}

/** Erasing the open text, and then ticked ones. An earlier edit can still be taken back. @param {Page} page */
async function erasing(page) {
  const { topics } = fitted();
  await rename(page, 0, "Before");
  await open(page, "row=7");
  await click(page, "#erase-row");
  assert.match(await textOf(page, "dialog"), /Erase row 7 for good\?.*cannot be undone/);
  await assertAccessible(page);
  await type(page, "\n");
  assert.equal(await page.locator("dialog").count(), 0);
  assert.equal(await page.locator(".toast", { hasText: "Erased" }).count(), 0);
  await click(page, "#erase-row");
  await confirm(page);
  assert.match(await lastMessage(page), /^Erased row 7/);
  assert.equal(field(page), null);
  await open(page, "row=7");
  assert.equal(await page.locator(".shaded").count(), 0);
  await assertTidy(page);

  await open(page, "view=texts&q=pillows");
  const count = await found(page);
  for (const index of [0, 1]) await page.locator(".tick").nth(index).check();
  await click(page, "#erase-chosen");
  await confirm(page);
  assert.equal(await found(page), count - 2);
  assert(await page.isHidden("#chosen"));

  await click(page, "#undo");
  await open(page, "topic=0");
  assert.equal(await heading(page), topics[0].name);
}

/** @param {Page} page */
async function screens(page) {
  const hashes = await page.$$eval("#tabs a", (links) => links.map((tab) => tab.getAttribute("href") ?? ""));
  assert.equal(hashes.length, 12);
  for (const hash of [...hashes, "topic=0", "row=0&why=tone", "view=home"])
    await assertFitsEveryScreen(page, hash);
}

/** Any filter is tested again, also after an edit, and a slow answer does not replace a later one. @param {Page} page */
async function slices(page) {
  await underFilters(page);
  await open(page, "view=topics");
  await page.route("**/call", async (route) => {
    if (route.request().postData()?.includes('"slice"')) await new Promise((done) => setTimeout(done, 200));
    await route.continue();
  });
  await page.selectOption('#filters [aria-label="date, from"]', { label: "Mar 2025" });
  await filterTo(page, "date, from", "Jul 2025");
  await assertTestedAgain(page);
  const largest = await textOf(page, ".of-size strong");
  await click(page, `.topics a:has(.topic-name bdi:text-is("${largest.slice(1, -1)}"))`);
  await click(page, "#edit-rename");
  await type(page, "Renamed\n");
  await click(page, "#tab-topics");
  assert.equal(await textOf(page, ".of-size strong"), "“Renamed”");
}

const checks = [
  slices,
  start,
  edits,
  finding,
  files,
  waveSetUp,
  updates,
  scales,
  tabs,
  twoRuns,
  mergeName,
  erasing,
  screens,
];
await runCheck(checks, [start]);
