// The report's browser tests. tests/report.rs makes the runs and calls: node check.js CHECK RUN...

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";

import {
  PHONE,
  assertExplains,
  assertLabelsApart,
  click,
  drawn,
  figure,
  open,
  results,
  textOf,
  textsOf,
  visit,
} from "./page.js";

/** @param {Page} page */
const field = (page, name = "row") => new URLSearchParams(new URL(page.url()).hash.slice(1)).get(name);

/** @param {Page} page */
const found = async (page) => figure(await textOf(page, "[role=status]")) || 0;

/** From a topic to a word to a text, and back. @param {Page} page @param {string} run */
async function drillDown(page, run) {
  const { lines, topics } = results(run);
  assert.deepEqual(
    await textsOf(page, ".topics .topic-name"),
    topics.map((topic) => topic.name),
  );
  assert.deepEqual(
    (await textsOf(page, ".size > span:first-child")).map(figure),
    topics.map((topic) => topic.size),
  );

  await click(page, ".topics a");
  assert.equal(await textOf(page, "#panel h2"), topics[0].name);
  await click(page, "a.word");
  const { word, score } = topics[0].words[0];
  while (await page.isVisible(".more")) await click(page, ".more");
  const using = lines.filter(
    (line) => line.topic === 0 && line.words.some(({ text }) => text.toLowerCase() === word),
  );
  const weights = (await textsOf(page, ".passage .meta > :first-child")).map((shown) =>
    figure(shown.replace("Adds", "")),
  );
  assert.equal(weights.length, using.length);
  assert(
    Math.abs(weights.reduce((a, b) => a + b) / topics[0].size - score) < 0.01,
    "the texts give the word its weight",
  );
  assert.deepEqual(new Set((await textsOf(page, "mark")).map((mark) => mark.toLowerCase())), new Set([word]));

  await click(page, ".passage");
  const line = lines[Number(field(page))];
  await assertExplains(page, line);
  assert.equal(await textOf(page, ".verdict .topic-name"), topics[line.runner_up].name);
  await page.goBack();
  await drawn(page);
  assert.equal(await textOf(page, "#panel h2"), `“${word}”`);

  const mixed = lines.find((line) => line.sentences);
  assert(mixed?.sentences);
  await open(page, `row=${mixed.row}`);
  await assertExplains(page, mixed);
  assert.deepEqual(
    await textsOf(page, ".subjects .topic-name"),
    mixed.sentences.map(({ topic }) => topics[topic].name),
  );
}

/** Searching and filtering, by the keyboard alone. @param {Page} page @param {string} run */
async function search(page, run) {
  const { lines } = results(run);
  await page.keyboard.type("/PASSWORD reset");
  await drawn(page);
  const expected = lines.filter(({ text }) => /password/i.test(text) && /reset/i.test(text));
  assert(expected.length > 0);
  assert.equal(await found(page), expected.length);
  for (let presses = 0; !(await page.isVisible(".passage:focus")); presses++) {
    assert(presses < 30, "Tab does not reach the results");
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("Enter");
  await drawn(page);
  assert(expected.some(({ row }) => String(row) === field(page)));

  await click(page, "#tabs >> text=Texts");
  assert.equal(await found(page), lines.length);
  await click(page, "#only-outliers");
  assert.equal(await found(page), lines.filter((line) => line.outlier).length);
  await click(page, "#only-close");
  const close = (/** @type {number} */ limit) => lines.filter((line) => line.confidence < limit).length;
  assert(close(0.698) > 0 && (await found(page)) >= close(0.698) && (await found(page)) <= close(0.702));
  await click(page, "#only-");
  await page.selectOption("#topic-menu", "2");
  await drawn(page);
  assert.equal(await found(page), lines.filter((line) => line.topic === 2).length);
}

/** The tables agree with the run's files, and a cell opens as many texts as it counts. @param {Page} page @param {string} run */
async function tables(page, run) {
  const { read, topics, metrics } = results(run);
  for (const [view, file] of Object.entries({
    time: "topics_over_time.csv",
    groups: "topics_by_group.csv",
  })) {
    await open(page, `view=${view}&as=counts`);
    if (view === "time") await click(page, ".figures summary");
    const cells = read(file)
      .trim()
      .split(/\r?\n/)
      .slice(1)
      .map((line) => Number(line.split(",").at(-2)));
    const expected = topics.flatMap((_, topic) => cells.filter((_, at) => at % topics.length === topic));
    const shown = await textsOf(page, ".heat tbody td:not(:last-child)");
    assert.deepEqual(
      shown.map((cell) => figure(cell) || 0),
      expected,
    );
    await click(page, ".heat td a");
    assert.equal(await found(page), expected.find(Boolean));
  }
  await open(page, "view=labels");
  assert.equal(await textOf(page, ".scores strong"), `${(100 * metrics.accuracy).toFixed(1)}%`);
  const matched = (await textsOf(page, ".match")).map(figure).reduce((a, b) => a + b);
  assert.equal(matched, Math.round(metrics.accuracy * metrics.rows));
}

/** Hover, click, zoom and pan. @param {Page} page @param {string} run */
async function map(page, run) {
  const { lines, topics } = results(run);
  assert.equal(await assertLabelsApart(page), topics.length);
  const picture = async () => (await drawn(page), page.$eval("canvas", (canvas) => canvas.toDataURL()));
  const whole = await picture();
  const area = await page.locator("#dots").boundingBox();
  assert(area);
  await page.mouse.move(area.x + area.width / 2, area.y + area.height / 2);
  await page.mouse.wheel(0, -200);
  const zoomed = await picture();
  await page.focus("#dots");
  await page.keyboard.press("ArrowLeft");
  assert.equal(new Set([whole, zoomed, await picture()]).size, 3);
  await assertLabelsApart(page);
  await click(page, "#zoom-all");
  assert.equal(await picture(), whole);

  const dot = await page.$eval("canvas", (canvas) => {
    const { left, top, width } = canvas.getBoundingClientRect();
    const pixels = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
    for (let at = 0; at < pixels.length / 4; at++) {
      const x = left + ((at % canvas.width) * width) / canvas.width;
      const y = top + (Math.floor(at / canvas.width) * width) / canvas.width;
      if (pixels[4 * at + 3] > 150 && document.elementFromPoint(x, y) === canvas) return { x, y };
    }
  });
  assert(dot);
  await page.mouse.move(dot.x, dot.y);
  const hovered = await textOf(page, "#tip .excerpt");
  await page.mouse.click(dot.x, dot.y);
  await drawn(page);
  assert(lines[Number(field(page))].text.startsWith(hovered.replace(/…$/, "")));
  await click(page, "#labels .placed");
  assert.equal(await textOf(page, "#panel h2"), topics[0].name);
}

/** Dark, and on paper. @param {Page} page */
async function media(page) {
  const paper = () => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
  const light = await paper();
  await page.emulateMedia({ colorScheme: "dark" });
  await drawn(page);
  assert.notEqual(await paper(), light);
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  assert.equal(await paper(), light);
  assert.equal(await page.locator("#appendix article").count(), 4);
  assert((await assertLabelsApart(page)) > 0);
  await page.evaluate(() => dispatchEvent(new Event("afterprint")));
  await click(page, "#scheme");
  assert.equal(await paper(), light);
}

/** Every kind of screen that the report links to, on a phone. @param {Page} page */
async function crawl(page) {
  await assertLabelsApart(page);
  await page.setViewportSize(PHONE);
  const [queue, kinds] = [["#topic=9999", "#view=texts&column=7&bin=x&versus=y", "#view=topics"], new Set()];
  for (const hash of queue) {
    await open(page, hash);
    const { words, overflow, links } = await page.evaluate(() => ({
      words: document.body.innerText,
      overflow: document.documentElement.scrollWidth - innerWidth,
      links: [...document.links].map((link) => link.hash),
    }));
    assert.doesNotMatch(words, /undefined|NaN|Infinity|\bnull\b|\[object/, hash);
    assert(overflow <= 0, `${hash} is wider than a phone`);
    for (const link of links.filter((link) => !queue.includes(link))) {
      const kind = link.replace(/(word|q)=[^&]*|\d+/g, "$1");
      if (!kinds.has(kind)) queue.push(link);
      kinds.add(kind);
    }
  }
  await open(page, "view=topics");
  await assertLabelsApart(page);
}

/** Markup in a text, a name, a group and the title stays text. @param {Page} page @param {string} run */
async function asTyped(page, run) {
  const { lines, topics } = results(run);
  assert.equal(await textOf(page, "h1"), "a&amp;{{b}}.jsonl");
  assert((await textsOf(page, ".topics .topic-name")).includes(topics[0].name));
  for (const line of lines.slice(0, 6)) {
    await open(page, `row=${line.row}`);
    await assertExplains(page, line);
    const direction = await page.$eval(".shaded", (text) => getComputedStyle(text).direction);
    assert.equal(direction, /^\p{Script=Hebrew}/u.test(line.text) ? "rtl" : "ltr");
  }
  for (const [query, mark] of Object.entries({ "</script>": "</script>", CAFE: "café", "(.*": "(.*" })) {
    await page.fill("#search", query);
    await drawn(page);
    assert.deepEqual(await textsOf(page, "mark"), [mark]);
  }
  await open(page, "view=groups");
  assert((await textsOf(page, ".heat thead th")).includes("<img src=x>"));
  await crawl(page);
  assert.equal(await page.locator("img, b, iframe").count(), 0);
}

/** A moved row says so, and its parts add up to a margin against it. @param {Page} page @param {string} run */
async function moved(page, run) {
  await click(page, "#tabs >> text=Texts");
  await click(page, "#only-moved");
  await click(page, ".passage");
  assert.match(await textOf(page, ".verdict"), /^The user moved it here. Its words would choose/);
  await assertExplains(page, results(run).lines[Number(field(page))]);
  await crawl(page);
}

/** @param {Page} page @param {string} run */
async function explore(page, run) {
  for (const step of [drillDown, search, tables, map, media, crawl]) {
    await open(page, "view=topics");
    await page.mouse.move(0, 0);
    await step(page, run);
  }
}

const [name, ...runs] = process.argv.slice(2);
const check = [explore, crawl, asTyped, moved].find((check) => check.name === name);
assert(check && runs.length > 0, "usage: node check.js CHECK RUN...");
await visit(runs, check);
