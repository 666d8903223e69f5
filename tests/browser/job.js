// The whole job in the workbench, from a dropped file to the slides. tests/workbench_job.rs prepares the folders.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import {
  allSaved,
  assertFitsEveryScreen,
  confirm,
  downloadLink,
  dropFile,
  fitted,
  folder,
  heading,
  history,
  rename,
  runCheck,
  startMerge,
  topicCount,
  type,
} from "./desk.js";
import { assertAccessible, click, drawn, field, open, save, textOf, textsOf } from "./page.js";

const CHECKED_ROWS = 30;

/** @param {Page} page */
const nextStep = (page) => textOf(page, "#way [aria-current]");
/** @param {Page} page */
const focusedId = (page) => page.evaluate(() => document.activeElement?.id);
/** The names in the boxes under a theme. @param {Page} page @param {string} theme */
const namesUnder = (page, theme) =>
  page
    .locator(`.frame-theme[aria-label="${theme}"] li .in-place`)
    .evaluateAll((boxes) => boxes.map((box) => /** @type {HTMLInputElement} */ (box).value));

/** @param {Page} page @param {string[]} keys */
async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await drawn(page);
  }
}

/** Presses Tab until the keyboard is on an element. @param {Page} page @param {string} selector */
async function tabTo(page, selector, key = "Tab") {
  for (let presses = 0; presses < 400; presses++) {
    if (await page.evaluate((selector) => document.activeElement?.matches(selector), selector)) return;
    await page.keyboard.press(key);
  }
  assert.fail(`Tab never reaches ${selector}`);
}

/** The check is done, and the slides are kept for the caller to compare. @param {Page} page @param {Buffer} slides */
async function finish(page, slides) {
  assert.equal(await nextStep(page), "Share");
  assert.match(await textOf(page, "#way-check"), new RegExp(`${CHECKED_ROWS} rows`));
  await assertAccessible(page, true);
  writeFileSync(join(folder, "downloaded.pptx"), slides);
}

/** @param {Page} page */
async function frameByMouse(page) {
  const count = await topicCount(page);
  for (const id of [4, 9]) await click(page, `#tick-${id}`);
  await click(page, "#frame-merge");
  assert.equal(await topicCount(page), count - 1);
  await type(page, "Extras");
  await click(page, "#tick-10");
  await page.click("#tick-11");
  await assertAccessible(page, true);
  await click(page, "#frame-drop");
  assert.equal(await topicCount(page), count - 3);

  await click(page, "#tick-0");
  await click(page, "#frame-theme");
  await type(page, "Ours");
  await click(page, "#frame-move");
  await page.setViewportSize({ width: 1366, height: 2200 });
  await page.dragAndDrop("li:has(#tick-4) .grip", '.frame-theme[aria-label="Ours"]');
  await drawn(page);
  assert.equal((await namesUnder(page, "Ours")).length, 2);
  assert((await namesUnder(page, "Ours")).includes("Extras"));

  // So many texts are not moved unasked.
  const boxes = page.locator(".frame-tick");
  await boxes.first().click();
  await boxes.nth(6).click({ modifiers: ["Shift"] });
  assert.equal(await textOf(page, "#frame-count"), "7 topics ticked");
  await click(page, "#frame-drop");
  assert.equal(await textOf(page, "dialog h2"), "Drop 7 topics?");
  await click(page, "dialog >> text=Cancel");
  await click(page, "#frame-clear");
  assert.equal(await topicCount(page), count - 3);
}

/** @param {Page} page */
async function byMouse(page) {
  await dropFile(page, "reviews.csv");
  await click(page, "#fit");
  assert.equal(await nextStep(page), "Frame");
  await click(page, "#way-next");
  await frameByMouse(page);

  assert.equal(await nextStep(page), "Code");
  await click(page, "#way-check");
  await page.fill("#draw-count", String(CHECKED_ROWS));
  await click(page, "#draw");
  assert.match(await textOf(page, "#way-next"), /30 drawn rows/);
  for (let card = 0; card < CHECKED_ROWS; card++) {
    await page
      .locator("#offers li")
      .nth(1 + (card % 3))
      .click();
    await page.click("#panel .primary");
  }
  await allSaved(page);
  await click(page, "#way-next");
  await finish(page, await save(page, downloadLink("slides.pptx")));
  const steps = (await history(page)).toReversed().map((words) => words.split(" ")[0]);
  assert.deepEqual(steps.slice(1, 7), ["Merged", "Renamed", "Dropped", "Moved", "Moved", "Drew"]);
}

/** @param {Page} page */
async function frameByKeyboard(page) {
  const count = await topicCount(page);
  await tabTo(page, ".frame-tick");
  await press(page, "ArrowDown", "ArrowDown", "Space", "ArrowDown", "Space", "m");
  assert.equal(await topicCount(page), count - 1);
  await type(page, "Extras\n");
  const merged = await focusedId(page);
  assert.equal(await page.getAttribute(`#${merged}`, "aria-label"), "Extras");

  await press(page, "t");
  await type(page, "Ours\n");
  assert.deepEqual(await namesUnder(page, "Ours"), ["Extras"]);
  await tabTo(page, '[aria-label="Name of the theme Ours"]', "Shift+Tab");
  await type(page, "Mine\n");
  assert.deepEqual(await namesUnder(page, "Mine"), ["Extras"]);
  await press(page, "Alt+ArrowDown");
  assert.deepEqual(await namesUnder(page, "Mine"), []);
  await press(page, "Control+z");
  assert.deepEqual(await namesUnder(page, "Mine"), ["Extras"]);

  await press(page, "Enter");
  await type(page, "Not this");
  await press(page, "Escape", "ArrowDown", "Delete");
  assert.deepEqual(await namesUnder(page, "Mine"), ["Extras"]);
  assert.equal(await topicCount(page), count - 2);
  assert.match((await focusedId(page)) ?? "", /^tick-/);
  await assertAccessible(page, true);
}

/** @param {Page} page */
async function byKeyboard(page) {
  const chooser = page.waitForEvent("filechooser");
  await tabTo(page, "#new-file");
  await drawn(page);
  await page.keyboard.press("Space");
  await (await chooser).setFiles(join(folder, "reviews.csv"));
  await page.locator("#fit").waitFor();
  await tabTo(page, "#fit");
  await press(page, "Enter");
  await tabTo(page, "#way-next", "Shift+Tab");
  await press(page, "Enter");
  await frameByKeyboard(page);

  await tabTo(page, "#way-next", "Shift+Tab");
  await press(page, "Enter");
  await tabTo(page, "#code-box");
  await press(page, "Enter");
  assert.equal(await nextStep(page), "Check");
  await tabTo(page, "#way-next", "Shift+Tab");
  await press(page, "Enter");
  await tabTo(page, "#draw-count");
  await type(page, `${CHECKED_ROWS}\n`);
  for (let card = 0; card < CHECKED_ROWS; card++) await page.keyboard.type("Extras\n\n");
  await allSaved(page);
  await tabTo(page, "#way-next", "Shift+Tab");
  await press(page, "Enter");
  await tabTo(page, downloadLink("slides.pptx"));
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Enter")]);
  await finish(page, readFileSync(await download.path()));
}

/** Clicks twice at one place, with the page's answer to the first click in between. @param {Page} page @param {string} selector */
async function doubleClick(page, selector) {
  await page.locator(selector).first().hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await drawn(page);
  }
}

/** @param {Page} page */
async function oneEditEach(page) {
  for (const name of ["One", "Two", "Three"]) await rename(page, 0, name);
  await open(page, "view=history");
  await doubleClick(page, "text=Go back to here");
  assert.equal((await history(page)).length, 3);

  await open(page, "topic=2");
  await page.dblclick("#edit-drop");
  await drawn(page);
  assert.equal(await page.locator("dialog").count(), 1);
  await press(page, "Escape");
  await startMerge(page, 2, 3);
  await confirm(page);
  await doubleClick(page, "dialog .primary");
  assert.equal(field(page, "topic"), "2");
  assert.equal((await history(page)).length, 4);

  await open(page, "row=0");
  await page.focus("#edit-topic");
  await press(page, "Home", "ArrowDown", "ArrowDown", "End", "ArrowUp");
  assert.match((await page.getAttribute("#undo", "title")) ?? "", /^Merged/);
  await press(page, "Enter");
  const steps = await history(page);
  assert.deepEqual([steps.length, steps[0].split(" ")[0]], [5, "Moved"]);
}

/** A refusal stays, and names the topic. A name that is being typed outlasts the edit before it. @param {Page} page */
async function namesInPlace(page) {
  const { topics } = fitted();
  await open(page, "view=frame");
  await page.fill("#name-0", topics[1].name);
  await press(page, "Enter");
  assert.match(
    await textOf(page, "#told .failed"),
    new RegExp(`^The topic “${topics[1].name}” has that name`),
  );
  assert.equal(await page.inputValue("#name-0"), topics[0].name);

  await page.route("**/call", async (route) => {
    await new Promise((done) => setTimeout(done, 300));
    await route.continue();
  });
  await page.fill("#name-0", "First");
  await page.fill("#name-1", "Sec");
  await drawn(page);
  await type(page, "ond\n");
  await assertFitsEveryScreen(page);
  assert.equal(await page.locator("#told .failed").count(), 1);
  assert.deepEqual((await history(page)).slice(0, -1), [
    `Renamed “${topics[1].name}” to “Second”`,
    `Renamed “${topics[0].name}” to “First”`,
  ]);
}

/** The texts that a list shows, once it is all open. @param {Page} page @param {string} selector */
async function rowsListed(page, selector) {
  while (await page.isVisible(".more")) await click(page, ".more");
  return page.$$eval(selector, (links) =>
    links.map((link) => link.getAttribute("href")?.match(/row=(\d+)/)?.[1]),
  );
}

/** A topic holds the good matches that it was made of, and so does one of a statement. @param {Page} page */
async function fromLists(page) {
  await open(page, "view=texts&by=meaning&q=loud neighbours");
  await page.fill("#good", "12");
  await press(page, "Enter");
  assert.match(await textOf(page, ".screen-head .hint"), /end after 12/);
  const good = await rowsListed(page, ".paged li:has(~ li .weaker) a.entry");
  assert.equal(good.length, 12);
  await assertAccessible(page, true);
  await click(page, "#edit-search");
  await type(page, "\n");
  await confirm(page);
  assert.equal(await heading(page), "Loud neighbours");
  await open(page, `view=texts&topic=${field(page, "topic")}`);
  const taken = await rowsListed(page, "a.entry");
  assert(good.every((row) => taken.includes(row)));

  await open(page, "topic=0");
  const count = Number(await textOf(page, ".statement > :last-child"));
  await click(page, ".statement");
  const saying = await rowsListed(page, "a.entry");
  assert.equal(saying.length, count);
  assert((await textsOf(page, ".entry mark")).length >= count);
  await click(page, "#edit-statement");
  await type(page, "Said\n");
  await open(page, `view=texts&topic=${field(page, "topic")}`);
  const held = await rowsListed(page, "a.entry");
  assert(saying.every((row) => held.includes(row)));
}

await runCheck([byMouse, byKeyboard, oneEditEach, namesInPlace, fromLists], [byMouse, byKeyboard]);
