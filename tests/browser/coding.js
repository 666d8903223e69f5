// The Code screen's browser tests. tests/workbench_frames.rs prepares their folders.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";

import {
  assertRefused,
  confirm,
  fitted,
  give,
  heading,
  history,
  holdLessons,
  newTab,
  reload,
  rename,
  runCheck,
  startMerge,
  type,
} from "./desk.js";
import { assertAccessible, assertTidy, click, drawn, open, pick, textOf, textsOf } from "./page.js";

/** @param {Page} page */
const chips = (page) => textsOf(page, ".codes bdi");
/** @param {Page} page */
const rowInHand = async (page) => Number((await textOf(page, ".card .facts")).match(/Row (\d+)/)?.[1]);

/** @param {Page} page @param {string} key */
async function press(page, key) {
  await page.keyboard.press(key);
  await drawn(page);
}

/** Leaves the text in hand with just these codes, and does not accept them. @param {Page} page @param {string[]} names */
async function setCodes(page, ...names) {
  while (await page.isVisible(".codes button")) await page.keyboard.press("Backspace");
  for (const name of names) await page.keyboard.type(`${name}\n`);
}

/** @param {Page} page @param {string[]} names */
async function codeAs(page, ...names) {
  await setCodes(page, ...names);
  await press(page, "Enter");
}

/** A row's codes, as its own screen has them. @param {Page} page @param {number} row */
async function savedCodes(page, row) {
  await open(page, `row=${row}`);
  assert((await textsOf(page, ".facts .badge")).includes("Coded by the user"), `row ${row} is not coded`);
  return (await textsOf(page, "#panel > p.meta bdi")).sort();
}

/** Two rounds by the keyboard alone, in an open frame. Undo takes back one text. @param {Page} page */
async function keyboard(page) {
  await open(page, "view=code");
  const first = await rowInHand(page);
  await codeAs(page, "Odd one out");
  let last = first;
  for (let text = 1; text < 20; text++) {
    assert.equal(await textOf(page, "#code-place"), `${(text % 10) + 1} of 10`);
    last = await rowInHand(page);
    if (text < 19) await press(page, "Enter");
  }
  assert.match(await textOf(page, "#agreement"), /^\d+% on 19 coded texts/);
  await assertAccessible(page);
  await press(page, "Control+z");
  assert.match(await textOf(page, "#agreement"), / on 18 coded texts/);
  assert.equal(await textOf(page, "#code-place"), "9 of 10");
  assert.notEqual(await rowInHand(page), last);
  assert.equal((await history(page)).at(-2), `Coded row ${first} as “Odd one out”`);
  assert.deepEqual(await savedCodes(page, first), ["Odd one out"]);
}

/** A text with no code is saved as such, whichever way its codes go, and is not offered again. @param {Page} page */
async function noCode(page) {
  await open(page, "view=code");
  const cleared = await rowInHand(page);
  await codeAs(page);
  const typed = await rowInHand(page);
  await type(page, "none\n");
  // Where a text has one topic, picking accepts it.
  if ((await rowInHand(page)) === typed) await press(page, "Enter");
  await press(page, "ArrowLeft");
  await press(page, "ArrowLeft");
  assert.deepEqual(await chips(page), []);
  assert.deepEqual((await history(page)).slice(0, 2), [
    `Gave row ${typed} no code`,
    `Gave row ${cleared} no code`,
  ]);
  for (const row of [cleared, typed]) {
    assert.deepEqual(await savedCodes(page, row), []);
    assert.equal(await heading(page), "Why this text is not coded");
    assert.doesNotMatch(await textOf(page, "#panel"), /outlier/i);
    assert.match(await textOf(page, ".verdict"), /The user did not give it|It fits no code/);
    await assertTidy(page);
  }
  await open(page, "view=topics");
  assert.equal((await textsOf(page, ".topics .topic-name")).at(-1), "Not coded");

  const other = await newTab(page);
  await open(other, "view=code");
  for (let text = 0; text < 10; text++) {
    assert(![cleared, typed].includes(await rowInHand(other)));
    await press(other, "ArrowRight");
  }
}

/** Accepted codes, codes in hand and typed letters last through arrows, screens, a reload and a wave. @param {Page} page */
async function nothingLost(page) {
  await open(page, "view=code");
  const accepted = await rowInHand(page);
  await codeAs(page, "Wifi");
  const drafted = await rowInHand(page);
  await setCodes(page, "Breakfast", "Pets");
  await type(page, "par");
  const assertKept = async () => {
    await open(page, "view=code");
    assert.equal(await rowInHand(page), drafted);
    assert.deepEqual(await chips(page), ["Breakfast", "Pets"]);
    assert.equal(await page.inputValue("#code-box"), "par");
  };
  await click(page, ".card >> text=Skip");
  await press(page, "ArrowLeft");
  await assertKept();
  await click(page, ".card .buttons >> text=Back");
  assert.deepEqual(await chips(page), ["Wifi"]);
  await press(page, "ArrowRight");
  await assertKept();
  await open(page, "view=topics");
  await assertKept();
  await reload(page);
  await assertKept();
  await open(page, "view=files");
  await give(page, "#wave-file", "wave.csv");
  await click(page, "#add-wave");
  await assertKept();
  await click(page, ".card .primary");
  assert.deepEqual(await savedCodes(page, drafted), ["Breakfast", "Parking", "Pets"]);
  assert.deepEqual(await savedCodes(page, accepted), ["Wifi"]);
}

/** The next text does not wait for a lesson, and the lesson's end disturbs nothing. @param {Page} page */
async function slowLessons(page) {
  await open(page, "view=code");
  const release = await holdLessons(page);
  const rows = [];
  for (const name of ["Pets", "Pets", "Wifi"]) {
    rows.push(await rowInHand(page));
    await setCodes(page, name);
    await page.keyboard.press("Enter");
  }
  assert.equal(await textOf(page, "#code-saved"), "Saving 3 texts…");
  const shown = await chips(page);
  await page.keyboard.type("Brea");
  release();
  await drawn(page);
  await type(page, "kf");
  assert.equal(await page.inputValue("#code-box"), "Breakf");
  assert.deepEqual(await chips(page), shown);
  assert.deepEqual(await history(page), [
    `Coded row ${rows[2]} as “Wifi”`,
    `Coded row ${rows[1]} as “Pets”`,
    `Coded row ${rows[0]} as “Pets”`,
    "The topics as they were found",
  ]);
}

/** Texts that were still being saved at a reload are saved after it. @param {Page} page */
async function reloadWhileSaving(page) {
  await open(page, "view=code");
  await holdLessons(page);
  const row = await rowInHand(page);
  await setCodes(page, "Wifi");
  await page.keyboard.press("Enter");
  page.removeAllListeners("dialog");
  const warned = page.waitForEvent("dialog");
  const reloaded = page.reload();
  const warning = await warned;
  await Promise.all([warning.accept(), page.unrouteAll({ behavior: "ignoreErrors" }), reloaded]);
  await page.locator("#code-saved", { hasText: "Last saved" }).waitFor();
  assert.deepEqual(await savedCodes(page, row), ["Wifi"]);
  assert.equal((await history(page)).length, 2);
}

/** Moves every mention of a topic in a row to another. @param {Page} page @param {number} row @param {string} from @param {string} to */
async function moveMentions(page, row, from, to) {
  await open(page, `row=${row}`);
  for (;;) {
    const index = (await textsOf(page, ".clause .tag bdi")).indexOf(from);
    if (index < 0) return;
    await click(page, `#clause-${index}`);
    await pick(page, "#edit-topic", { label: to });
  }
}

/** The card has a text's corrections, and accepting keeps them. Typing the old codes again gets those. @param {Page} page */
async function corrections(page) {
  await open(page, "view=code");
  while ((await chips(page)).length < 2 || (await chips(page)).includes("Swimming"))
    await press(page, "ArrowRight");
  const row = await rowInHand(page);
  const [wrong, ...others] = await chips(page);
  const corrected = [...others, "Swimming"].sort();
  // First with a draft from before the correction, and then as a text that has been coded.
  await type(page, `${others[0]}\n`);
  for (const isCoded of [false, true]) {
    await moveMentions(page, row, wrong, "Swimming");
    await open(page, "view=code");
    if (isCoded) await press(page, "ArrowLeft");
    assert.deepEqual((await chips(page)).sort(), corrected);
    await press(page, "Enter");
    assert.deepEqual(await savedCodes(page, row), corrected);
    assert((await textsOf(page, ".clause .tag bdi")).includes("Swimming"));

    await open(page, "view=code");
    await press(page, "ArrowLeft");
    await codeAs(page, wrong, ...others);
    assert.deepEqual(await savedCodes(page, row), [wrong, ...others].sort());
  }
}

/** A topic that is dropped or merged while it is on a card blocks nothing. @param {Page} page */
async function goneTopics(page) {
  const idOf = (/** @type {string} */ name) =>
    fitted().topics.find((topic) => topic.name === name)?.id ?? NaN;
  await open(page, "view=code");
  await codeAs(page, "Wifi");
  const row = await rowInHand(page);
  await setCodes(page, "Wifi", "Parking", "Breakfast");
  await open(page, `topic=${idOf("Wifi")}`);
  await click(page, "#edit-drop");
  await confirm(page);
  await startMerge(page, idOf("Staff"), idOf("Parking"));
  await confirm(page);
  await confirm(page);
  await open(page, "view=code");
  assert.deepEqual(await chips(page), ["Staff", "Breakfast"]);
  assert.equal(await textOf(page, ".card .notice"), "“Wifi” is no longer a topic.");
  await type(page, "\n\n\n");
  assert.equal(await page.locator("#told .failed").count(), 0);
  assert.deepEqual(await savedCodes(page, row), ["Breakfast", "Staff"]);
}

/** Skipping leads on to other texts, and when all have been seen, to the first again. The run has 25. @param {Page} page */
async function skipping(page) {
  await open(page, "view=code");
  const rows = [];
  for (let text = 0; text < 26; text++) {
    rows.push(await rowInHand(page));
    await press(page, "ArrowRight");
  }
  assert.equal(new Set(rows.slice(0, 25)).size, 25);
  assert.equal(rows[25], rows[0]);
  assert.equal((await history(page)).length, 1);
}

/** A code that the text has stays when it is typed or clicked. @param {Page} page */
async function retyping(page) {
  await open(page, "view=code");
  await setCodes(page, "Wifi", "Pets", "wifi", "PETS");
  await click(page, "#offers >> text=Wifi");
  assert.deepEqual(await chips(page), ["Wifi", "Pets"]);
}

/** Codes for an older state are refused, and their text comes back with them. @param {Page} page */
async function staleCodes(page) {
  const other = await newTab(page);
  await open(page, "view=code");
  const row = await rowInHand(page);
  await setCodes(page, "Wifi", "Pets");
  await rename(other, fitted().topics.find(({ name }) => name === "Wifi")?.id ?? NaN, "Internet");
  await press(page, "Enter");
  await assertRefused(page);
  assert.equal(await rowInHand(page), row);
  assert.deepEqual(await chips(page), ["Internet", "Pets"]);
  await click(page, ".card .primary");
  assert.deepEqual(await savedCodes(page, row), ["Internet", "Pets"]);
}

/** A code that no clause fits counts for its text, and lends no clause its tone. @param {Page} page */
async function unplacedCode(page) {
  const other = await newTab(page);
  await open(other, "view=files");
  await give(other, "#codes-file", "codes.csv", "row,topic\n9,Parking\n");
  await confirm(other);
  await reload(page);
  assert.deepEqual(await savedCodes(page, 9), ["Parking"]);
  assert.match(await textOf(page, ".unplaced"), /^No clause fits “Parking”/);
  assert.deepEqual(new Set(await textsOf(page, ".clause .tag")), new Set(["Not coded"]));
  assert.match(await textOf(page, ".verdict"), /The user did not give it Bed\. It is over the code's line/);
  await open(page, "view=texts&only=coded");
  assert.deepEqual(await textsOf(page, ".entry .meta > :first-child"), ["Parking"]);
}

await runCheck([
  keyboard,
  noCode,
  nothingLost,
  slowLessons,
  reloadWhileSaving,
  corrections,
  goneTopics,
  skipping,
  retyping,
  staleCodes,
  unplacedCode,
]);
