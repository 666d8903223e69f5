// Driving a page in headless Chromium, and watching it for errors and requests.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

export const WIDE = { width: 1366, height: 768 };
export const PHONE = { width: 390, height: 844 };

/** A browser's program. @param {string} variable @param {string[]} names */
export function findBrowser(variable, names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const program = process.env[variable] ?? candidates.find(existsSync);
  assert(program, `${names[0]} is not on PATH; install it, or set ${variable} to its path`);
  return program;
}

export function launch() {
  const options = {
    executablePath: findBrowser("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
    chromiumSandbox: process.getuid?.() !== 0,
  };
  return chromium.launch({ ...options, args: ["--disable-gpu", "--disable-quic"] });
}

/** Collects a page's errors, console messages, dialogs, and requests outside an address. @param {Page} page @param {string} url */
export function watch(page, url) {
  /** @type {string[]} */
  const trouble = [];
  // The workbench refuses an edit with one of these.
  page.on("console", (message) => {
    if (!/status of (409|422)/.test(message.text())) trouble.push(message.text());
  });
  page.on("pageerror", (error) => trouble.push(String(error.stack)));
  page.on("dialog", (dialog) => trouble.push(`dialog: ${dialog.message()}`));
  page.on("request", (request) => {
    if (!request.url().startsWith(url)) trouble.push(`request: ${request.url()}`);
  });
  return trouble;
}

/**
 * Runs `check` on the report of each run, offline, and fails on any trouble.
 * @param {string[]} runs @param {(page: Page, run: string) => Promise<void>} check
 */
export async function visit(runs, check) {
  const browser = await launch();
  try {
    const context = await browser.newContext({ viewport: WIDE, offline: true });
    for (const run of runs) {
      const page = await context.newPage();
      const url = pathToFileURL(join(run, "report.html")).href;
      const trouble = watch(page, url);
      await page.goto(url);
      await drawn(page);
      await check(page, run).finally(() => assert.deepEqual(trouble, [], run));
      await page.close();
    }
  } finally {
    await browser.close();
  }
}

/** Run in a page, this waits until it has dealt with all that has happened, and has the server's answers. */
export async function settled() {
  let calmFrames = 0;
  while (calmFrames < 2) {
    await new Promise((done) => setTimeout(done));
    await new Promise((done) => requestAnimationFrame(done));
    const isAsking = Number(document.body.dataset.pending) > 0;
    const isDrawing = document.querySelector("main:not([hidden]) [aria-busy]") !== null;
    calmFrames = isAsking || isDrawing ? 0 : calmFrames + 1;
  }
}

/** @param {Page} page */
export const drawn = (page) => page.evaluate(settled);

/** @param {Page} page @param {string} selector */
export async function click(page, selector) {
  await page.locator(selector).first().click();
  await drawn(page);
}

/** @param {Page} page @param {string} hash */
export async function open(page, hash) {
  await page.evaluate((hash) => {
    location.hash = hash;
  }, hash);
  await drawn(page);
}

/** @param {Page} page @param {string} selector */
export const textsOf = (page, selector) => page.locator(selector).allTextContents();

/** @param {Page} page @param {string} selector */
export const textOf = async (page, selector) => (await textsOf(page, selector))[0];

/** @param {string} shown */
export const figure = (shown) => parseFloat(shown.replace("−", "-").replaceAll(",", ""));

/** A field of the address. @param {Page} page */
export const field = (page, name = "row") => new URLSearchParams(new URL(page.url()).hash.slice(1)).get(name);

/** How many texts a list says that it has. @param {Page} page */
export const found = async (page) => figure(await textOf(page, "[role=status]")) || 0;

/** @param {Page} page @param {string} selector @param {string | { label: string }} option */
export async function pick(page, selector, option) {
  await page.selectOption(selector, option);
  await drawn(page);
}

/** @param {Page} page @param {string} query */
export async function search(page, query) {
  await page.fill("#search", query);
  await drawn(page);
}

/** The bytes of the file that a click saves. @param {Page} page @param {string} selector */
export async function save(page, selector) {
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, selector)]);
  return readFileSync(await download.path());
}

/** @param {Page} page @param {boolean} isStrict Whether lesser findings count too. */
export async function assertAccessible(page, isStrict = false) {
  const axe = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
  /** @type {import("axe-core").AxeResults} */
  const { violations } = await page.evaluate(
    `if (!window.axe) { ${axe}\n} axe.run({ resultTypes: ["violations"] })`,
  );
  const serious = violations.filter(
    ({ impact }) => isStrict || impact === "serious" || impact === "critical",
  );
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
    page.url(),
  );
}

/** No word of the script's own shows, and nothing is wider than the screen. @param {Page} page */
export async function assertTidy(page) {
  const words = await page.evaluate(() => document.body.innerText);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  assert.doesNotMatch(words, /undefined|NaN|Infinity|\bnull\b|\[object|could not be shown/, page.url());
  assert(overflow <= 0, `${page.url()} is wider than the screen`);
}

/**
 * @typedef {{ text: string, score: number }} Word
 * @typedef {{ topic: number, nearest?: number, start?: number, runner_up: number, margin: number, words: Word[] }} Reasons
 * @typedef {Reasons & { row: number, text: string, topics: number[], confidence: number, outlier: boolean,
 *   sentences?: { topic: number }[], mentions: (Reasons & { tone: number })[] }} Line
 * @typedef {{ id: number, name: string, size: number, mentioned: number, words: { word: string, score: number }[],
 *   tone: { negative: number }, rating: { cost: number } }} Topic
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

/** The total of the table of parts, after checking that they add up to it. @param {Page} page */
export async function sumShown(page) {
  const parts = (await textsOf(page, ".sum td:last-child")).map(figure);
  const total = parts.pop() ?? NaN;
  assert(Math.abs(parts.reduce((a, b) => a + b) - total) < 1e-9, `${parts} do not make ${total}`);
  return total;
}

/** Checks the open text or mention: the text as typed, its words, and parts that add up. @param {Page} page @param {Reasons | Line} line */
export async function assertExplains(page, line) {
  if ("text" in line) assert.equal(await textOf(page, ".shaded"), line.text);
  assert.deepEqual(
    await textsOf(page, ".shaded .scored"),
    line.words.map((word) => word.text),
  );
  const shades = await page.$$eval(".shaded .scored", (words) =>
    words.map((word) => word.getAttribute("title") ?? ""),
  );
  for (const [index, shade] of shades.entries()) {
    assert(Math.abs(figure(shade) - line.words[index].score) <= 0.01);
  }
  assert(Math.abs((await sumShown(page)) - line.margin) <= 0.00501);
}

/** @param {Page} page */
export async function assertLabelsApart(page) {
  const boxes = await page.$$eval("#labels .placed", (labels) =>
    labels.map((label) => label.getBoundingClientRect().toJSON()),
  );
  for (const [index, a] of boxes.entries()) {
    const overlaps = (/** @type {DOMRect} */ b) =>
      a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    assert(!boxes.slice(0, index).some(overlaps), "two labels overlap");
  }
  return boxes.length;
}
