// What the page counts under some filters, for a Rust test to compare with its own: node counts.js INPUT.json
// It needs no browser and no packages, and prints a JSON list with an entry for each filter.

/** @import { Among, Report, Tone } from "../../crates/output/report/web/types.js" */
/** @typedef {{ bins: Among[], tone: Tone | null }} Filter */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { load } from "../../crates/output/report/web/js/data.js";
import { count } from "../../crates/output/report/web/js/figures.js";

/** The topics come in the report's order, and then those with none. @param {Filter} filter */
function figuresUnder(filter) {
  const figures = count(filter.bins, filter.tone ?? undefined);
  return { ...figures, topics: [...figures.topics.values()] };
}

const path = process.argv[2];
assert(path, "usage: node counts.js INPUT.json");
/** @type {{ report: Report, filters: Filter[] }} */
const input = JSON.parse(readFileSync(path, "utf8"));
load(input.report);
console.log(JSON.stringify(input.filters.map(figuresUnder)));
