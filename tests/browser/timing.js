// The browser's part of `cargo xtask bench workbench`: node timing.js PROGRAM FOLDER REPEATS
// Prints the seconds from each click or key until the frame that shows its result has been drawn.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { join } from "node:path";

import { WIDE, click, drawn, found, launch, open, results, textOf } from "./page.js";
import { serving } from "./server.js";

const QUERIES = ["excel", "sort a list", "database", "image upload", "string", "login page", "date format"];
const [program, folder, repeats] = process.argv.slice(2);
/** @type {Record<string, number[]>} */
const times = {};

/** Gives a control a value, or else clicks it. @param {Page} page @param {string} name @param {string} selector @param {string} [value] */
async function time(page, name, selector, value) {
  const seconds = await page.$eval(
    selector,
    async (/** @type {HTMLInputElement} */ control, value) => {
      const shown = () =>
        document.querySelector("dialog:has(.moves)") ?? document.querySelector("#panel > *");
      const before = [shown(), document.querySelector("#panel > *")];
      const start = performance.now();
      if (value === undefined) control.click();
      else {
        control.value = value;
        for (const kind of ["input", "change"]) control.dispatchEvent(new Event(kind));
      }
      const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      const isBusy = () => Number(document.body.dataset.pending) || document.querySelector("[aria-busy]");
      do await frame();
      while (isBusy() || before.includes(shown()));
      await frame();
      return (performance.now() - start) / 1000;
    },
    value,
  );
  times[name] ??= [];
  times[name].push(seconds);
  await drawn(page);
}

const { lines, topics } = results(join(folder, "run"));
const browser = await launch();
try {
  await serving(program, folder, ["run"], async (address) => {
    const page = await browser.newPage({ viewport: WIDE });
    await page.goto(address);
    await drawn(page);
    for (let turn = 0; turn < Number(repeats); turn++) {
      await open(page, "topic=0");
      await click(page, "#edit-rename");
      await page.fill("dialog input", `Name ${turn}`);
      await time(page, "Rename", "dialog .primary");
      assert.equal(await textOf(page, "#panel h2"), `Name ${turn}`);

      await click(page, "#edit-merge");
      await time(page, "Merge: the preview", "dialog .primary");
      await time(page, "Merge", "dialog .primary");
      assert.equal(parseInt(await textOf(page, "#summary")), topics.length - 1);
      await time(page, "Undo of a merge", "#undo");

      await open(page, `row=${lines.filter(({ topic }) => topic === 0)[turn].row}`);
      await time(page, "Correction", "#edit-topic", "1");
      assert.match(await textOf(page, ".verdict"), /^The user moved it here/);

      const query = QUERIES[turn % QUERIES.length];
      await time(page, "Search by words", "#search", query);
      assert.match(await textOf(page, "[role=status]"), / with “/);
      await time(page, "Search by meaning", "#by-meaning");
      assert((await found(page)) > 0 && (await textOf(page, "[role=status]")).includes(" about “"));
    }
  });
} finally {
  await browser.close();
}
console.log(JSON.stringify(times));
