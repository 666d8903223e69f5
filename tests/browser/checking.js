// The browser tests of checked shares, weights, outcomes and pools. tests/workbench_frames.rs prepares their folders.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import {
  allSaved,
  assertFitsEveryScreen,
  confirm,
  folder,
  give,
  heading,
  history,
  holdLessons,
  runCheck,
} from "./desk.js";
import { WIDE, click, drawn, open, pick, textOf, textsOf } from "./page.js";

const CODES = ["Bed", "Breakfast", "Parking", "Staff", "Swimming", "Wifi"];

/** @param {Page} page */
const place = (page) => page.textContent("#check-place");
/** @param {Page} page */
const picked = (page) => page.locator(".codes bdi").allTextContents();
/** @param {string} text */
const codesOf = (text) => CODES.filter((code) => text.toLowerCase().includes(code.toLowerCase()));

/** @param {Page} page @param {number} count */
async function draw(page, count) {
  await open(page, "view=check");
  await page.fill("#draw-count", String(count));
  await click(page, "#draw");
}

/** Gives some cards the codes that their texts name, by keyboard and without waiting for a lesson. @param {Page} page @param {number} count */
async function answer(page, count) {
  const given = [];
  for (let card = 0; card < count; card++) {
    const codes = codesOf((await page.textContent(".card blockquote")) ?? "");
    assert.deepEqual(await picked(page), []);
    assert.deepEqual(await page.locator("#offers li").allTextContents(), ["No code", ...CODES]);
    assert.equal(await page.locator(".card .badge").count(), 0);
    if (!codes.length) await page.keyboard.press("ArrowDown");
    await page.keyboard.type(`${codes.map((code) => `${code}\n`).join("")}\n`);
    given.push(codes);
  }
  return given;
}

/** From an unchecked run to checked headlines, a newer code and a top-up. @param {Page} page */
async function blindCheck(page) {
  assert.match(await textOf(page, ".basis"), /model's reading, and have not been checked/);
  await click(page, ".basis a");
  await draw(page, 40);
  // Nothing passes a row that has no answer.
  for (const key of ["Enter", "ArrowRight", "z", "z", "Enter", "Backspace", "Backspace"])
    await page.keyboard.press(key);
  assert.equal(await place(page), "1 of 40");
  await assertFitsEveryScreen(page);
  await page.setViewportSize(WIDE);
  await page.focus("#code-box");
  await answer(page, 40);
  await allSaved(page);
  const [share, interval] = await textsOf(page, "#checked-shares tr:has-text('Breakfast') td");
  await page.fill("#wanted-margin", "4");
  await drawn(page);
  assert.equal(
    (await textOf(page, "#rows-needed")).match(/About (\d+) more/)?.[1],
    await page.inputValue("#draw-count"),
  );
  await assertFitsEveryScreen(page);

  await assertFitsEveryScreen(page, "view=topics");
  const size = ".topics li:has(.topic-name:has-text('Breakfast')) .size";
  assert.deepEqual(
    [await textOf(page, `${size} strong`), await textOf(page, `${size} .interval`)],
    [share, interval],
  );
  await click(page, size);
  assert(
    (await textOf(page, "#checked")).startsWith(
      `${share} of texts (95% interval ${interval}), checked on 40 rows`,
    ),
  );
  await assertFitsEveryScreen(page, "view=tree");
  await open(page, "view=topics&in0=1");
  assert.match(await textOf(page, ".basis"), /^Under a filter, shares are the model's reading/);
  assert.equal(await page.locator(".interval").count(), 0);

  await open(page, "view=topics");
  await click(page, "#edit-add");
  await page.fill("dialog input", "Noise");
  await confirm(page);
  await confirm(page);
  await open(page, "view=files");
  await give(page, "#wave-file", "wave.csv");
  await click(page, "#add-wave");
  await open(page, "view=check");
  assert.deepEqual(await textsOf(page, "#unchecked li"), ["Noise"]);
  await click(page, "#top-up");
  assert.match((await place(page)) ?? "", /^41 of /);
}

/** Answers outlast a reload and the tab itself while their lessons are held back, and one can be changed. @param {Page} page */
async function noAnswerLost(page) {
  await draw(page, 12);
  let release = await holdLessons(page);
  const given = await answer(page, 4);
  assert.equal(await page.textContent("#check-saved"), "Saving 4 answers…");
  await page.reload();
  release();
  await page.locator("#check-place").waitFor();
  await allSaved(page);
  assert.equal(await place(page), "5 of 12");

  await page.press("#code-box", "ArrowLeft");
  assert.deepEqual(await picked(page), given[3]);
  const row = (await textOf(page, ".card .facts")).match(/Row (\d+)/)?.[1];
  await page.keyboard.type(`Swimming\n\n`);
  await allSaved(page);
  assert.equal(await place(page), "5 of 12");

  release = await holdLessons(page);
  await answer(page, 3);
  const address = page.url();
  await page.goto("about:blank");
  release();
  // Another tab has none of this one's storage.
  const other = await page.context().newPage();
  await other.waitForTimeout(1000);
  await other.goto(address);
  await other.locator("#check-place").waitFor();
  assert.equal(await place(other), "8 of 12");
  await open(other, `row=${row}`);
  assert((await textsOf(other, "#panel > p.meta bdi")).includes("Swimming"));
}

/** @param {Page} page */
async function dialogWhileSaving(page) {
  await open(page, "view=code");
  const release = await holdLessons(page);
  await page.keyboard.press("Enter");
  await page.evaluate(() => location.assign("#view=topics"));
  await page.click("#edit-add");
  await page.fill("dialog input", "Noise");
  release();
  await drawn(page);
  await confirm(page);
  await confirm(page);
  assert.equal(await heading(page), "Noise");
  assert.equal((await history(page)).length, 3);
}

/** @param {Page} page */
async function weightedFit(page) {
  await give(page, "#new-file", "weighted.csv");
  await pick(page, "#choose-weight", { label: "w" });
  await pick(page, "#choose-outcome", "status");
  await page.check("input[value=churned]");
  await click(page, "#fit");
  const metrics = JSON.parse(readFileSync(join(folder, "weighted-topics/metrics.json"), "utf8"));
  assert.match(metrics.command, /--weight w --outcome '?status=churned/);
  assert.match(
    await textOf(page, ".basis"),
    /Weighted by w: these texts have an effective sample size of \d+/,
  );

  await click(page, "#tab-groups");
  assert.deepEqual(await textsOf(page, ".heat tfoot th"), ["Texts", "Weighted base", "Effective base"]);
  await click(page, "#edit-pool");
  await page.fill("#pool-name", "Coast");
  for (const index of [0, 1]) await page.locator(".values input").nth(index).check();
  await confirm(page);
  assert((await textsOf(page, ".heat thead th")).includes("Coast"));

  await click(page, "#tab-outcome");
  assert.equal(await heading(page), "What goes with “status is churned”");
  await assertFitsEveryScreen(page);
  await open(page, "view=files");
  await give(page, "#wave-file", "weighted.csv");
  assert.match(await textOf(page, "#wave-columns"), /wwWeight/);
}

await runCheck([blindCheck, noAnswerLost, dialogWhileSaving, weightedFit], [weightedFit]);
