// Opening a run's report in headless Chromium, and watching it for errors and requests.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

export const PHONE = { width: 390, height: 844 };

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found =
    process.env.CHROMIUM ?? names.flatMap((name) => folders.map((at) => join(at, name))).find(existsSync);
  assert(found, "Chromium is not on PATH; install it, or set CHROMIUM to its path");
  return found;
}

export function launch() {
  const options = { executablePath: findChromium(), chromiumSandbox: process.getuid?.() !== 0 };
  return chromium.launch({ ...options, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * Runs `check` on the report of each run, and fails on any console message, error, dialog or request.
 * @param {string[]} runs @param {(page: Page, run: string) => Promise<void>} check
 */
export async function visit(runs, check) {
  const browser = await launch();
  try {
    const context = await browser.newContext({ viewport: { width: 1366, height: 768 }, offline: true });
    for (const run of runs) {
      const [page, url] = [await context.newPage(), pathToFileURL(join(run, "report.html")).href];
      /** @type {string[]} */
      const trouble = [];
      page.on("console", (message) => trouble.push(message.text()));
      page.on("pageerror", (error) => trouble.push(String(error.stack)));
      page.on("dialog", (dialog) => trouble.push(`dialog: ${dialog.message()}`));
      page.on("request", (request) => request.url() === url || trouble.push(`request: ${request.url()}`));
      await page.goto(url);
      await drawn(page);
      await check(page, run).finally(() => assert.deepEqual(trouble, [], run));
      await page.close();
    }
  } finally {
    await browser.close();
  }
}

/** Waits until the page has dealt with all that has happened. @param {Page} page */
export async function drawn(page) {
  await page.evaluate(async () => {
    for (const wait of [setTimeout, requestAnimationFrame, requestAnimationFrame]) {
      await new Promise((done) => wait(done));
    }
  });
}

/** @param {Page} page @param {string} selector */
export async function click(page, selector) {
  await page.locator(selector).first().click();
  await drawn(page);
}

/** @param {Page} page @param {string} hash */
export async function open(page, hash) {
  await page.evaluate((hash) => (location.hash = hash), hash);
  await drawn(page);
}

/** @param {Page} page @param {string} selector */
export const textsOf = (page, selector) => page.locator(selector).allTextContents();

/** @param {Page} page @param {string} selector */
export const textOf = async (page, selector) => (await textsOf(page, selector))[0];

/** @param {string} shown */
export const figure = (shown) => parseFloat(shown.replace("−", "-").replaceAll(",", ""));

/**
 * @typedef {{ text: string, score: number }} Word
 * @typedef {{ row: number, text: string, topic: number | null, runner_up: number, margin: number, confidence: number,
 *   outlier: boolean, words: Word[], sentences?: { topic: number }[] }} Line
 * @typedef {{ id: number, name: string, size: number, words: { word: string, score: number }[] }} Topic
 */

/** What the run's other files say, for the page to agree with. @param {string} run */
export function results(run) {
  const read = (/** @type {string} */ name) => readFileSync(join(run, name), "utf8");
  /** @type {Line[]} */
  const lines = read("documents.jsonl")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  /** @type {Topic[]} */
  const topics = JSON.parse(read("topics.json")).topics;
  return { read, lines, topics, metrics: JSON.parse(read("metrics.json")) };
}

/** Checks the open text against its line: the text as typed, its words, and parts that add up. @param {Page} page @param {Line} line */
export async function assertExplains(page, line) {
  assert.equal(await textOf(page, ".shaded"), line.text);
  assert.deepEqual(
    await textsOf(page, ".shaded .scored"),
    line.words.map((word) => word.text),
  );
  const shades = await page.$$eval(".shaded .scored", (all) =>
    all.map((one) => one.getAttribute("title") ?? ""),
  );
  shades.forEach((shade, at) => assert(Math.abs(figure(shade) - line.words[at].score) <= 0.01));
  const parts = (await textsOf(page, ".sum td:last-child")).map(figure);
  const margin = parts.pop() ?? NaN;
  assert(Math.abs(parts.reduce((a, b) => a + b) - margin) < 1e-9, `${parts} do not make ${margin}`);
  assert(Math.abs(margin - line.margin) <= 0.00501);
}

/** @param {Page} page */
export async function assertLabelsApart(page) {
  const boxes = await page.$$eval("#labels .placed", (all) =>
    all.map((one) => one.getBoundingClientRect().toJSON()),
  );
  for (const [at, a] of boxes.entries()) {
    const overlaps = (/** @type {DOMRect} */ b) =>
      a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    assert(!boxes.slice(0, at).some(overlaps), "two labels overlap");
  }
  return boxes.length;
}
