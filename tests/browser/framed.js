// Follows the report's links and search inside the sandboxed frame that a notebook shows it in.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";

import { launch } from "./page.js";

const browser = await launch();
try {
  const page = await browser.newPage({ offline: true });
  /** @type {string[]} */
  const trouble = [];
  page.on("console", (message) => trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(String(error.stack)));
  await page.goto(pathToFileURL(process.argv[2] ?? "").href);
  const frame = page.frameLocator("iframe");
  await frame.locator('a[href*="topic=1"]:visible').first().click();
  await frame.locator('a[href*="row="]:visible').first().click();
  await frame.getByText("margin").first().waitFor();
  await frame.locator("input[type=search]").fill("refund");
  await frame.locator("mark").first().waitFor();
  assert.match(page.frames()[1]?.url() ?? "", /^about:srcdoc#.*refund/);
  assert.deepEqual(trouble, []);
} finally {
  await browser.close();
}
