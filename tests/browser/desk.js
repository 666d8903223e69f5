// What the workbench's browser tests share. Each is called as: node FILE CHECK PROGRAM FOLDER

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import {
  PHONE,
  WIDE,
  assertAccessible,
  assertTidy,
  click,
  drawn,
  figure,
  launch,
  open,
  results,
  textOf,
  textsOf,
  watch,
} from "./page.js";
import { serving } from "./server.js";

const [name, program] = process.argv.slice(2);
export const folder = process.argv[4];
export const fitted = () => results(join(folder, "run"));

/** @param {Page} page */
export const confirm = (page) => click(page, "dialog .primary");
/** @param {Page} page */
export const heading = (page) => textOf(page, "#panel h2");
/** @param {Page} page */
export const topicCount = async (page) => figure(await textOf(page, "#summary"));
/** The rows that mention the open topic. @param {Page} page */
export const mentioned = async (page) => Number((await textOf(page, ".facts")).match(/(\d+) text/)?.[1]);
/** @param {Page} page @param {string} selector @param {string} name @param {Buffer | string} content */
export async function give(page, selector, name, content = readFileSync(join(folder, name))) {
  await page.setInputFiles(selector, { name, mimeType: "text/csv", buffer: Buffer.from(content) });
  await drawn(page);
}
/** Drops a file on the start page, and returns its contents. @param {Page} page @param {string} name */
export async function dropFile(page, name) {
  const contents = readFileSync(join(folder, name), "utf8");
  const dataTransfer = await page.evaluateHandle(
    ([contents, name]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([contents], name));
      return transfer;
    },
    [contents, name],
  );
  await page.dispatchEvent(".drop", "drop", { dataTransfer });
  await drawn(page);
  return contents;
}
/** Waits until the answers of a check are learnt. @param {Page} page */
export async function allSaved(page) {
  await page.waitForFunction(() => !document.getElementById("check-saved")?.textContent);
  await drawn(page);
}
/** @param {Page} page @param {string} keys */
export async function type(page, keys) {
  await page.keyboard.type(keys);
  await drawn(page);
}
/** @param {Page} page @param {number} id @param {string} name */
export async function rename(page, id, name) {
  await open(page, `topic=${id}`);
  await click(page, "#edit-rename");
  await type(page, `${name}\n`);
}
/** @param {Page} page */
export async function history(page) {
  await open(page, "view=history");
  return textsOf(page, ".steps li:not(.undone) > bdi");
}

/** @param {string} name */
export const downloadLink = (name) => `a[download="${name}"]`;
/** @param {Page} page */
export const lastMessage = (page) => textOf(page, ".toast:last-child");

/** Another tab on the same server. @param {Page} page */
export async function newTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await drawn(tab);
  return tab;
}

/** @param {Page} page */
export async function reload(page) {
  await page.reload();
  await page.locator("#summary strong").waitFor();
  await drawn(page);
}

/** Holds the lessons back until the function that it returns is called. @param {Page} page */
export async function holdLessons(page) {
  let release = () => {};
  const released = new Promise((done) => {
    release = () => done(null);
  });
  await page.route("**/call", async (route) => {
    if (route.request().postData()?.includes('"learn"')) await released;
    // A reload has taken the request with it.
    await route.continue().catch(() => {});
  });
  return release;
}

/** Opens the dialog that merges two topics. @param {Page} page @param {number} id @param {number} otherId */
export async function startMerge(page, id, otherId) {
  await open(page, `topic=${id}`);
  await click(page, "#edit-merge");
  await page.selectOption("#merge-with", String(otherId));
}

/** The tab has said that it was out of date, and has no dialog left to confirm. @param {Page} page */
export async function assertRefused(page) {
  assert.match(await textOf(page, "#told .failed:last-child"), /changed/);
  assert.equal(await page.locator("dialog").count(), 0);
  await click(page, "#told :last-child > button");
}

/** The screen is tidy and accessible: light and wide, then dark and narrow. @param {Page} page @param {string} [hash] Its address, if it is not open. */
export async function assertFitsEveryScreen(page, hash) {
  for (const [colorScheme, size] of /** @type {const} */ ([
    ["light", WIDE],
    ["dark", PHONE],
  ])) {
    await Promise.all([page.emulateMedia({ colorScheme }), page.setViewportSize(size)]);
    await (hash === undefined ? drawn(page) : open(page, hash));
    await assertTidy(page);
    await assertAccessible(page);
  }
}

/** Runs the check that was asked for. @param {((page: Page) => Promise<void>)[]} checks @param {unknown[]} fromStart Those that begin with no run open. @param {string[]} flags Those of `open`. */
export async function runCheck(checks, fromStart = [], flags = []) {
  const check = checks.find((check) => check.name === name);
  assert(check && folder, "usage: node FILE CHECK PROGRAM FOLDER");
  const browser = await launch();
  try {
    await serving(program, folder, fromStart.includes(check) ? flags : ["run", ...flags], async (address) => {
      const page = await (await browser.newContext({ viewport: WIDE })).newPage();
      const trouble = watch(page, address);
      await page.goto(address);
      await drawn(page);
      await check(page).finally(() => assert.deepEqual(trouble, []));
    });
  } finally {
    await browser.close();
  }
}
