// The workbench's browser test of a language model, which is a server in this process. tests/llm_coding.rs prepares its folder.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

import { assertFitsEveryScreen, confirm, history, runCheck } from "./desk.js";
import { click, open, textOf, textsOf } from "./page.js";

const MARKUP = "Nights <img src=x onerror=alert(1)>";
/** The body of each request so far. @type {unknown[]} */
const heard = [];

/** Pairs the topics for a draft, and gives every row the first code. @param {any} data */
function replyTo({ topics, rows, codes }) {
  if (rows) return { rows: rows.map((/** @type {any} */ { row }) => ({ row, codes: [codes[0].name] })) };
  const code = (/** @type {any} */ { id }, /** @type {number} */ place) => ({
    topics: [id],
    name: `Pair ${Math.floor(place / 2)}`,
    description: MARKUP,
    theme: "The stay",
    examples: [],
  });
  return { codes: topics.map(code) };
}

const model = createServer(async (request, response) => {
  const body = /** @type {any} */ (await json(request));
  heard.push(body);
  const content = JSON.stringify(replyTo(JSON.parse(body.messages.at(-1).content)));
  response.end(JSON.stringify({ choices: [{ message: { content }, finish_reason: "stop" }] }));
});
await once(model.listen(0, "127.0.0.1").unref(), "listening");
const endpoint = `http://127.0.0.1:${/** @type {any} */ (model.address()).port}/v1`;

/** Nothing goes before the user has agreed, and nothing changes before they take the table. @param {Page} page */
async function assisted(page) {
  await open(page, "view=llm");
  await page.fill("#llm-question", "Why do guests leave?");
  await click(page, "#send-draft");
  assert((await textOf(page, "dialog p")).includes(`to tiny at ${endpoint}/chat/completions: 1 request`));
  const shown = JSON.parse((await page.locator("dialog pre").textContent()) ?? "");
  await page.keyboard.press("Escape");
  assert.equal(heard.length, 0);

  await click(page, "#send-draft");
  await confirm(page);
  await page.locator("#filled-draft table").waitFor();
  assert.deepEqual(heard, [shown]);
  assert((await textsOf(page, "#filled-draft td")).includes(MARKUP));
  await assertFitsEveryScreen(page);
  await click(page, "#take-draft");
  await confirm(page);
  await page.locator("#filled-draft table").waitFor({ state: "detached" });

  await page.fill("#llm-count", "25");
  await click(page, "#send-code");
  assert.match(await textOf(page, "dialog p"), /^This sends 25 whole texts .* 3 requests, about/);
  await confirm(page);
  await page.locator("#filled-code table").waitFor();
  assert.equal(await page.locator("#filled-code tbody tr").count(), 25);
  const row = await textOf(page, "#filled-code td");
  await click(page, "#take-code");
  await confirm(page);
  assert.match(await textOf(page, "#way-code"), /model-labelled/);
  const steps = (await history(page)).join("\n");
  assert.match(steps, /Applied the code frame draft.csv/);
  assert.match(steps, /Learnt from 25 model-labelled rows \(tiny\)/);
  await open(page, `row=${row}`);
  assert.match(await textOf(page, "#panel .facts"), /Model-labelled/);
  assert.match(await textOf(page, "#panel"), /A language model coded this text/);
}

await runCheck([assisted], [], ["--endpoint", endpoint, "--llm", "tiny"]);
