// A smoke test in Firefox, from a dropped file to an edit and the saved report: node firefox.js PROGRAM FOLDER

import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

// Playwright drives only its own builds of Firefox.
import { launch } from "puppeteer-core";

import { WIDE, findBrowser, settled } from "./page.js";
import { serving } from "./server.js";

const [program, folder] = process.argv.slice(2);
const executablePath = findBrowser("FIREFOX", ["firefox", "firefox-esr"]);
const browser = await launch({ browser: "firefox", executablePath, defaultViewport: WIDE, timeout: 120_000 });
try {
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  /** @type {string[]} */
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(String(error)));
  const click = async (/** @type {string} */ selector) => {
    await page.locator(selector).click();
    await page.evaluate(settled);
  };
  const textOf = (/** @type {string} */ selector) =>
    page.$eval(selector, (element) => element.textContent ?? "");

  await serving(program, folder, [], async (address) => {
    await page.goto(address);
    await (await page.waitForSelector("input#new-file"))?.uploadFile(join(folder, "reviews.csv"));
    await click("#fit");
    assert.match(await textOf("#summary"), /topics in 420 texts/);
    await click(".topics a");
    await click("#edit-rename");
    await page.keyboard.type("Our people\n");
    await page.evaluate(settled);
    assert.equal(await textOf("#panel h2"), "Our people");
    for (const tab of await page.$$eval("#tabs a", (links) => links.map(({ id }) => id))) {
      await click(`#${tab}`);
      assert.equal(await page.$("#panel [role=alert]"), null, tab);
    }
    assert.match(await textOf(".steps"), /Renamed .* to “Our people”/);
  });
  await page.goto(pathToFileURL(join(folder, "reviews-topics/report.html")).href);
  await page.evaluate(settled);
  assert.equal(await textOf(".topics .topic-name"), "Our people");
  await page.type("#search", "wifi");
  await page.evaluate(settled);
  assert.match(await textOf("mark"), /^wifi$/i);
  assert.deepEqual(trouble, []);
} finally {
  await browser.close();
}
