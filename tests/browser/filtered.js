// What holds under a filter, in the report and in the workbench alike. The run is that of the reviews.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";

import { click, drawn, figure, found, open, pick, save, textOf, textsOf } from "./page.js";

/** @param {Page} page @param {string} name @param {string} label */
export const filterTo = (page, name, label) => pick(page, `#filters [aria-label="${name}"]`, { label });

/** @param {Page} page @param {string} name @param {string} kind */
const savedAs = async (page, name, kind) =>
  String(await save(page, `[aria-label="Save ${name} as ${kind}"]`)).replaceAll("\u00a0", " ");

/** A CSV file's lines, whose cells are split right unless they hold a comma. @param {string} file */
const linesOf = (file) =>
  file
    .trim()
    .split("\r\n")
    .map((line) => line.replaceAll('"', "").split(","));

/** How many texts a link opens. The page then goes back. @param {Page} page @param {string} selector */
async function opened(page, selector) {
  await page.locator(selector).first().dispatchEvent("click");
  await drawn(page);
  const count = await found(page);
  await page.goBack();
  await drawn(page);
  return count;
}

/** The findings are of the filtered texts, and so is each topic's quote. @param {Page} page */
export async function assertTestedAgain(page) {
  const base = figure(await textOf(page, "#filters .left"));
  const [, count, of] = (await textOf(page, ".of-size .finding")).match(/\((\d+) of (\d+)\)/) ?? [];
  assert.equal(Number(of), base);
  assert.equal(await opened(page, ".of-size .finding"), Number(count));
  const quotes = await textsOf(page, ".topics a[href*='topic=']:not([href*=none]) .excerpt");
  assert(quotes.length > 3);
  await click(page, "#tab-texts");
  const texts = await savedAs(page, "Texts", "CSV");
  for (const quote of quotes) assert(texts.includes(quote.slice(1, -1).replace(/…$/, "")), quote);
  await click(page, "#tab-topics");
}

/** @param {Page} page */
async function oneGroup(page) {
  await filterTo(page, "branch", "Airport");
  await assertTestedAgain(page);
  await click(page, ".topics a");
  assert((await textsOf(page, ".voices .quote")).length > 0);
  await click(page, "#tab-texts");
  const count = await found(page);
  const [header, ...lines] = linesOf(await savedAs(page, "Texts", "CSV"));
  assert.deepEqual(header.slice(4).sort(), ["branch", "date", "filter", "rating"]);
  assert(lines.length > 0 && lines.length <= count);
  for (const line of lines) assert(line.includes("Airport") && line.at(-1) === "branch: Airport");
}

/** Under a tone, each figure says so and equals its list. @param {Page} page */
async function oneTone(page) {
  await open(page, "topic=0");
  const inAllTones = await textsOf(page, ".voices .tally");
  await pick(page, "#tone", "negative");
  assert.deepEqual(await textsOf(page, ".voices .tally"), inAllTones);
  const [, count] = (await textOf(page, ".facts")).match(/complained of by (\d+) texts/) ?? [];
  assert.equal(await opened(page, ".facts .onward"), Number(count));

  await click(page, "#tab-time");
  assert.equal(await textOf(page, ".charts h3"), "Texts with a complaint");
  assert.equal(await opened(page, ".columns a"), figure(await textOf(page, ".columns .above")));
  await open(page, "view=groups&as=counts&tone=negative");
  assert.equal(await textOf(page, ".heat thead th:last-child"), "Complained of by");
  assert.equal(await opened(page, ".heat td a"), figure(await textOf(page, ".heat td a")));
}

/** @param {Page} page */
async function costsThatDoNotApply(page) {
  await click(page, "#tab-ratings");
  assert((await textsOf(page, ".costs thead th")).includes("Lost by each who complains"));
  assert.doesNotMatch(await textOf(page, ".costs"), /0\.00 to 0\.00\b/);
  for (const [name, label] of Object.entries({ Tone: "Praise", "rating, from": "5" })) {
    await filterTo(page, name, label);
    assert.match(await textOf(page, "#no-costs"), /^Costs do not apply/);
    assert.equal(await page.locator(".plot, .costs").count(), 0);
    await click(page, "#tab-topics");
    assert.equal(await page.locator(".of-rating").count(), 0);
    await click(page, ".topics a");
    assert.doesNotMatch(await textOf(page, "#panel"), /complaints go with/);
    assert.match(await textOf(page, ".pair .hint"), /Of all texts, whatever the filters/);
    await click(page, "#tab-ratings");
    await click(page, "#unfilter");
  }
}

/** A trend is marked on its periods together, and a saved table has just the periods of the filter. @param {Page} page */
async function periods(page) {
  await open(page, "view=time&as=column");
  await click(page, ".figures summary");
  const trends = (await textsOf(page, ".heat tbody .trend")).filter(Boolean);
  assert(trends.length > 0);
  for (const trend of trends) {
    const [now, before] = trend.match(/[\d.]+(?=%)/g)?.map(Number) ?? [];
    assert.equal(trend[0], now > before ? "▲" : "▼");
  }
  assert.doesNotMatch((await textsOf(page, ".heat td")).join(), /[▲▼]/);
  assert((await page.locator(".heat .span").count()) >= trends.length);

  await filterTo(page, "date, from", "Mar 2025");
  await filterTo(page, "date, to", "May 2025");
  const [header, first] = linesOf(await savedAs(page, "Topics over time", "CSV"));
  assert.deepEqual(header, ["topic", "2025-03", "2025-04", "2025-05", "filter"]);
  assert.equal(first.at(-1), "date: Mar 2025 to May 2025");
}

/** Every chart of every screen is a slide with its base, and with its filter or a word that it has none. @param {Page} page */
async function pictures(page) {
  await filterTo(page, "branch", "Airport");
  const titles = [];
  for (const step of [".topics a", "#tab-topics", "#tab-tree", "#tab-time", "#tab-groups", "#tab-ratings"]) {
    await click(page, step);
    for (const button of await page.locator("[aria-label$='as SVG']:visible").all()) {
      const name = (await button.getAttribute("aria-label"))?.slice("Save ".length, -" as SVG".length) ?? "";
      if (titles.length > 12 && name.endsWith("over time")) continue;
      await button.hover({ force: true });
      const drawing = await savedAs(page, name, "SVG");
      assert.match(drawing, /^<svg [^>]*width="1280" height="720"/, name);
      assert.match(drawing, /Base: \d+ texts\. Filter: branch: Airport\.|Base: all .* with no filter/, name);
      titles.push(name);
    }
  }
  for (const name of ["Topics", "Map", "Topics by branch", "Topics by rating", "Costs and gains"])
    assert(titles.includes(name), name);
  assert.equal(await page.locator(".plot circle").count(), await page.locator(".plot a text").count());
}

/** @param {Page} page */
export async function underFilters(page) {
  for (const step of [oneGroup, oneTone, costsThatDoNotApply, periods, pictures]) {
    await open(page, "view=topics");
    await step(page);
  }
}
