// The report's browser tests. tests/report.rs makes the runs and calls: node check.js CHECK RUN...

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";

import {
  PHONE,
  WIDE,
  assertAccessible,
  assertExplains,
  assertLabelsApart,
  assertTidy,
  click,
  drawn,
  field,
  figure,
  found,
  open,
  pick,
  results,
  save,
  search,
  sumShown,
  textOf,
  textsOf,
  visit,
} from "./page.js";
import { filterTo, underFilters } from "./filtered.js";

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
  const weights = (await textsOf(page, ".entry .meta > :first-child")).map((shown) =>
    figure(shown.replace("Adds", "")),
  );
  assert.equal(weights.length, using.length);
  assert(
    Math.abs(weights.reduce((a, b) => a + b) / topics[0].size - score) < 0.01,
    "the texts give the word its weight",
  );
  assert.deepEqual(new Set((await textsOf(page, "mark")).map((mark) => mark.toLowerCase())), new Set([word]));

  await click(page, ".entry");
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
async function keyboard(page, run) {
  const { lines } = results(run);
  await page.keyboard.type("/PASSWORD reset");
  await drawn(page);
  const expected = lines.filter(({ text }) => /password/i.test(text) && /reset/i.test(text));
  assert(expected.length > 0);
  assert.equal(await found(page), expected.length);
  for (let presses = 0; !(await page.isVisible(".entry:focus")); presses++) {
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
  await click(page, "#only-");
  await pick(page, "#topic-menu", "2");
  assert.equal(await found(page), lines.filter((line) => line.topic === 2).length);
}

/** @param {Page} page @param {string} run */
async function closeCalls(page, run) {
  const placed = results(run).lines.filter(({ topics }) => topics.length > 0);
  const close = (/** @type {number} */ limit) => placed.filter((line) => line.confidence < limit).length;
  await open(page, "view=texts&only=close");
  assert(close(0.698) > 0 && (await found(page)) >= close(0.698) && (await found(page)) <= close(0.702));
}

/** Back keeps the place in a list, and an address that names nothing says so. @param {Page} page */
async function places(page) {
  await open(page, "view=texts");
  await click(page, ".more");
  const far = page.locator(".entry").nth(50);
  await far.scrollIntoViewIfNeeded();
  const place = await far.boundingBox();
  await far.click();
  await drawn(page);
  await page.goBack();
  await drawn(page);
  assert.deepEqual(await far.boundingBox(), place);
  const absent = {
    "row=9999": "row 9999",
    "row=x": "row x",
    "topic=99": "topic 99",
    "topic=0&word=zebra": "list for “zebra”",
    "view=costs": "screen “costs”",
    "view=texts&topic=99": "topic 99",
  };
  for (const [hash, what] of Object.entries(absent)) {
    await open(page, hash);
    assert.equal(await textOf(page, "[role=alert] h2"), `There is no ${what}`);
  }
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
    const expected = topics.flatMap((_, topic) =>
      cells.filter((_, index) => index % topics.length === topic),
    );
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
  const picture = async () => {
    await drawn(page);
    return page.$eval("canvas", (canvas) => canvas.toDataURL());
  };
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
    for (let pixel = 0; pixel < pixels.length / 4; pixel++) {
      const x = left + ((pixel % canvas.width) * width) / canvas.width;
      const y = top + (Math.floor(pixel / canvas.width) * width) / canvas.width;
      if (pixels[4 * pixel + 3] > 150 && document.elementFromPoint(x, y) === canvas) return { x, y };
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
  const queue = ["#topic=9999", "#view=texts&in7=x&versus=y", "#view=topics"];
  const kinds = new Set();
  for (const hash of queue) {
    await open(page, hash);
    await assertTidy(page);
    const links = await page.evaluate(() => [...document.links].map((link) => link.hash));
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
  for (const [query, mark] of Object.entries({ "<iframe": "<iframe", CAFE: "café" })) {
    await search(page, query);
    assert.deepEqual(await textsOf(page, "mark"), [mark]);
  }
  await open(page, "view=groups");
  assert((await textsOf(page, ".heat thead th")).includes("<img src=x>"));
  assert.match(String(await save(page, '[aria-label^="Save Topics by"][aria-label$=CSV]')), /"'=1\+1"/);
  await open(page, "view=topics");
  const drawing = String(await save(page, '[aria-label="Save Topics as SVG"]'));
  assert(drawing.includes("&lt;img") && !drawing.includes("<img"));
  await crawl(page);
  assert.equal(await page.locator("img, b, iframe").count(), 0);
}

/** A moved row says so, and its parts add up to a margin against it. @param {Page} page @param {string} run */
async function moved(page, run) {
  await click(page, "#tabs >> text=Texts");
  await click(page, "#only-moved");
  await click(page, ".entry");
  assert.match(await textOf(page, ".verdict"), /^The user moved it here. Its words would choose/);
  await assertExplains(page, results(run).lines[Number(field(page))]);
  await crawl(page);
}

/** @param {Page} page @param {string} run */
async function explore(page, run) {
  for (const step of [drillDown, keyboard, places, tables, map, media, crawl]) {
    await open(page, "view=topics");
    await page.mouse.move(0, 0);
    await step(page, run);
  }
}

/** A text takes the direction of most of its letters, a search passes over punctuation, and a copy's row opens. @param {Page} page @param {string} run */
async function writing(page, run) {
  const { lines } = results(run);
  const direction = (/** @type {string} */ selector) =>
    page.$eval(selector, (text) => getComputedStyle(text).direction);
  await open(page, `row=${lines.findIndex(({ text }) => /^@\w+ \p{sc=Arabic}/u.test(text))}`);
  assert.equal(await direction(".shaded"), "rtl");
  await search(page, "@shop_ksa");
  assert.equal(await direction(".entry .excerpt"), "rtl");
  for (const [query, count] of Object.entries({
    "refund?": 3,
    "“my refund”": 2,
    '"refund my"': 0,
    "I’m": 2,
  })) {
    await search(page, query);
    assert.equal(await found(page), count, query);
  }
  await open(page, `row=${lines.length - 1}`);
  assert.equal(await textOf(page, ".shaded"), lines.at(-1)?.text);
  assert.match(await textOf(page, ".facts"), /one of 2 copies/);
}

/** Each finding opens as many texts as it counts. @param {Page} page @param {string} run */
async function findingLists(page, run) {
  const { read } = results(run);
  /** @type {{ text: string, kind: string, count: number }[]} */
  const findings = JSON.parse(read("findings.json")).findings;
  assert.deepEqual(
    await textsOf(page, ".finding"),
    findings.map(({ text }) => text),
  );
  for (const [index, { count, text }] of findings.entries()) {
    await page.locator(".finding").nth(index).dispatchEvent("click");
    await drawn(page);
    assert.equal(await found(page), count, text);
    await open(page, "view=topics");
  }
}

/** A text shows each mention's topic and tone. @param {Page} page @param {string} run */
async function mentions(page, run) {
  const { lines, topics } = results(run);
  const line = lines.find((line) => line.topics.length > 2);
  assert(line);
  await open(page, `row=${line.row}`);
  assert.deepEqual(
    await textsOf(page, ".clause .tag bdi"),
    line.mentions.map(({ topic }) => topics[topic].name),
  );
  for (const [index, mention] of line.mentions.entries()) {
    await click(page, `#clause-${index}`);
    await click(page, "#why-");
    await assertExplains(page, mention);
    await click(page, "#why-tone");
    assert(Math.abs((await sumShown(page)) - mention.tone) <= 0.00501);
  }
}

/** Filters give the counts that the rows do. @param {Page} page @param {string} run */
async function filters(page, run) {
  const { read, lines, topics } = results(run);
  const cells = read("documents.csv")
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.split(",", 4));
  const sizes = async () =>
    (await textsOf(page, ".size > span:first-child")).map(figure).filter(Boolean).sort();
  await pick(page, "#tone", "negative");
  assert.deepEqual(
    await sizes(),
    topics
      .map(({ tone }) => tone.negative)
      .filter(Boolean)
      .sort(),
  );
  await click(page, "#unfilter");
  for (const [name, label] of Object.entries({
    branch: "Airport",
    "date, from": "Jul 2025",
    "rating, from": "2",
    "rating, to": "4",
  }))
    await filterTo(page, name, label);
  const left = lines.filter(({ row }) => {
    const [, date, branch, rating] = cells[row];
    return date >= "2025-07" && branch === "Airport" && "234".includes(rating);
  });
  const counts = [
    ...topics.map(({ id }) => left.filter((line) => line.topics.includes(id)).length),
    left.filter((line) => !line.topics.length).length,
  ];
  assert.deepEqual(await sizes(), counts.filter(Boolean).sort());
  await click(page, "#tab-texts");
  assert.equal(await found(page), left.length);
  await click(page, "#tab-groups");
  assert.equal(figure(await textOf(page, ".heat tfoot td:last-child")), left.length);
  await click(page, "#unfilter");
}

/** The costs, and a chart saved in each form. @param {Page} page @param {string} run */
async function costs(page, run) {
  const [dearest] = results(run).topics.sort((a, b) => b.rating.cost - a.rating.cost);
  await open(page, "view=ratings");
  const chart = (/** @type {string} */ kind) =>
    save(page, `[aria-label="Save How often against how costly as ${kind}"]`);
  const [name, , , cost] = String(await chart("CSV"))
    .split("\r\n")[1]
    .split(",");
  assert(name === `"${dearest.name}"` && Math.abs(Number(cost) - dearest.rating.cost) < 1e-3);
  assert(String(await chart("SVG")).includes(`>${dearest.name}</text>`));
  const picture = await chart("PNG");
  assert(
    picture.toString("latin1", 1, 4) === "PNG" && picture.readUInt32BE(16) > 1000 && picture.length > 20_000,
  );
}

/** On paper, nothing of any screen lies outside the page or is scrolled out of its box. @param {Page} page */
async function paper(page) {
  await page.setViewportSize(WIDE);
  const tabs = await page.$$eval("#tabs a", (links) => links.map((tab) => tab.getAttribute("href") ?? ""));
  for (const hash of [...tabs, "topic=0", "row=0"]) {
    await open(page, hash);
    if (hash.includes("time")) await click(page, ".figures summary");
    const cut = await page.evaluate(() => {
      dispatchEvent(new Event("beforeprint"));
      const edge = document.body.getBoundingClientRect().right + 1;
      const boxes = document.querySelectorAll(
        "table, th, td, .plot, .charts li, .scroller, .wide-chart, blockquote, .tree .name",
      );
      const cut = [...boxes].filter(
        (box) =>
          box.getBoundingClientRect().right > edge ||
          box.scrollWidth > box.clientWidth + 1 ||
          (box.matches("div, blockquote") && box.scrollHeight > box.clientHeight + 1),
      );
      dispatchEvent(new Event("afterprint"));
      return cut.slice(0, 3).map((box) => box.outerHTML.slice(0, 200));
    });
    assert.deepEqual(cut, [], hash);
  }
}

/** @param {Page} page @param {string} run */
async function feedback(page, run) {
  await assertAccessible(page);
  for (const step of [findingLists, mentions, filters, costs, paper, crawl]) {
    await open(page, "view=topics");
    await step(page, run);
  }
}

/** A run with wide tables, and a wave that is unlike its texts. @param {Page} page @param {string} run */
async function mixedUp(page, run) {
  await closeCalls(page, run);
  await paper(page);
}

/** A clause with no code, and one with two, are explained by the codes' own rules. @param {Page} page @param {string} run */
async function codeRules(page, run) {
  const { lines, topics } = results(run);
  const nameOf = (/** @type {number | undefined} */ id) => topics.find((topic) => topic.id === id)?.name;
  const without = lines.find(({ topics, mentions }) => !topics.length && mentions.length > 1);
  const twice = lines.find(({ mentions }) => mentions.length > 2 && mentions[0].start === mentions[1].start);
  assert(without && twice);
  for (const line of [without, twice]) {
    await open(page, `row=${line.row}`);
    const shown = await page.$eval(".clauses", (box) => {
      const copy = /** @type {Element} */ (box.cloneNode(true));
      for (const tag of copy.querySelectorAll(".tag")) tag.remove();
      return copy.textContent;
    });
    assert.equal(shown, line.text);
    for (const [index, mention] of line.mentions.entries()) {
      await click(page, `#clause-${index} .tag`);
      assert.equal(await textOf(page, `#clause-${index} .tag bdi`), nameOf(mention.topic) ?? "Not coded");
      await assertExplains(page, mention);
      const distance = Math.abs(await sumShown(page)).toFixed(2);
      const missed = `It fits no code. The nearest is ${nameOf(mention.nearest)}, whose line it misses by ${distance}.`;
      const verdict = mention.topic === null ? missed : `It is over the code's line by ${distance}.`;
      assert((await textOf(page, ".verdict")).includes(verdict), verdict);
    }
    await assertAccessible(page);
  }
  // From a code's list, a clause opens at its mention of that code.
  const second = twice.mentions[1].topic;
  await open(page, `row=${twice.row}&at=0&code=${second}`);
  assert.equal(await textOf(page, ".mention-head .topic-name"), nameOf(second));
}

/** What is not coded comes last in every list, and opens its texts. @param {Page} page @param {string} run */
async function notCoded(page, run) {
  const count = results(run).lines.filter(({ topics }) => !topics.length).length;
  const lists = { topics: ".topics", time: ".charts", groups: ".heat", changes: ".plain" };
  for (const [view, list] of Object.entries(lists)) {
    await open(page, `view=${view}`);
    assert.equal((await textsOf(page, `${list} .topic-name`)).at(-1), "Not coded", view);
    await assertTidy(page);
  }
  await open(page, "view=topics");
  assert.equal(figure(await textOf(page, ".topics li:last-child .size > span")), count);
  assert.doesNotMatch(await textOf(page, "#summary"), /outlier/);
  if (await page.isHidden("#search")) return;
  assert(
    String(await save(page, ".section-head:has(h2:text-is('Topics')) >> text=CSV")).includes(
      `,"Not coded",,${count},`,
    ),
  );
  await click(page, ".topics li:last-child a");
  assert.equal(await found(page), count);
  assert.match((await textsOf(page, "#topic-menu option")).at(-1) ?? "", /Not coded/);
  assert.doesNotMatch(await textOf(page, "#panel"), /outlier/i);
}

/** A fall in the rating with its parts, a spike, and a first month of two texts. @param {Page} page @param {string} run */
async function story(page, run) {
  assert((await textsOf(page, ".of-spike")).length > 0);
  await findingLists(page, run);
  const [overall] = JSON.parse(results(run).read("findings.json")).findings;
  const parts = (await textsOf(page, ".findings li:first-child .account td:last-child")).map(figure);
  const whole = parts.pop() ?? NaN;
  assert(Math.abs(whole - overall.change) <= 0.005 && parts.length > 1);
  assert(Math.abs(parts.reduce((a, b) => a + b) - whole) < 1e-9);

  await open(page, "view=time&as=column");
  const charts = await page.$$eval(".charts li:not(:first-child)", (charts) =>
    charts.map((chart) => ({
      isFirstPale: chart.querySelector(".columns i")?.matches(".thin"),
      tallest: Math.max(...[...chart.querySelectorAll("i:not(.thin, .dot)")].map((bar) => bar.clientHeight)),
    })),
  );
  assert(charts.every(({ isFirstPale, tallest }) => isFirstPale && tallest > 68));
  assert.match(await textOf(page, ".screen-head .hint"), /Pale shares rest on fewer than/);

  await filterTo(page, "date, from", "Jul 2025");
  assert.match(await textOf(page, ".stands-out"), /“whyclust open” tests them under any filter/);
  assert.equal(await page.locator(".finding, .trend").count(), 0);
}

/** Where figures count respondents, the list that one opens names that figure too. @param {Page} page */
async function respondents(page) {
  for (const hash of ["view=topics", "tone=negative"]) {
    await open(page, hash);
    const count = await textOf(page, ".size > span");
    await click(page, ".topics a");
    await click(page, ".facts .onward");
    assert.match(await textOf(page, "[role=status]"), new RegExp(` from ${count} respondents$`));
  }
}

/** A list that is too long for a slide is cut, and says so. @param {Page} page */
async function manyTopics(page) {
  const drawing = String(await save(page, '[aria-label="Save Topics as SVG"]')).replaceAll("\u00a0", " ");
  assert.match(drawing, /height="720".*It shows the first \d\d of \d\d\d/s);
}

const [name, ...runs] = process.argv.slice(2);
const check = [
  explore,
  feedback,
  writing,
  mixedUp,
  crawl,
  asTyped,
  moved,
  codeRules,
  notCoded,
  underFilters,
  story,
  manyTopics,
  respondents,
].find((check) => check.name === name);
assert(check && runs.length > 0, "usage: node check.js CHECK RUN...");
await visit(runs, check);
