// Choosing the screen that the address asks for, and the page's keys, colour scheme and printing.

/** @import { Child, Report, Route, Tab, View } from "../types.js" */
import { changesView } from "./changes.js";
import { load, report, topicOf } from "./data.js";
import { byId, h, show } from "./dom.js";
import { refigure } from "./figures.js";
import { filterBar } from "./filters.js";
import { drawFrame } from "./frame.js";
import { groupView, labelView } from "./groups.js";
import { host, isSample } from "./host.js";
import { makeLabels } from "./labels.js";
import { layOut } from "./layout.js";
import { drawMap, focusMap, startMap } from "./map.js";
import { outcomeView } from "./outcome.js";
import { overview } from "./overview.js";
import { ratingView } from "./ratings.js";
import { address, adjust, filters, go, here } from "./route.js";
import { searchView } from "./search.js";
import { useSlice, wholeSlice } from "./slice.js";
import { textView } from "./text.js";
import { timeView } from "./time.js";
import { topicView, wordView } from "./topic.js";
import { treeView } from "./tree.js";
import { missing, isolated } from "./widgets.js";

const root = document.documentElement;
const searchBox = /** @type {HTMLInputElement} */ (byId("search"));

/** @param {string} row @param {Route} route */
async function rowView(row, route) {
  const { texts, blank } = report.totals;
  if (report.redacted)
    return missing("This copy leaves out the texts", "Ask for the full report to read a row.");
  if (!/^\d+$/.test(row) || Number(row) >= texts + blank)
    return missing(["There is no row ", isolated(row)], `The rows run from 0 to ${texts + blank - 1}.`);
  const [text] = await host.texts([Number(row)]);
  if (text) return textView(text, route);
  const mayBeLeftOut = isSample() || (!host.isWhole && texts > report.totals.distinct);
  const leftOut = `It has no text, or is not among those that this page has room for. “whyclust explain RUN --row ${row}” shows any row.`;
  return missing(`Row ${row} is not here`, mayBeLeftOut ? leftOut : "It has no text.");
}

/** @param {Route} route @returns {Promise<View>} */
async function topicsView(route) {
  if (route.row !== undefined) return rowView(route.row, route);
  if (route.topic === undefined) return overview();
  const topic = route.topic ? topicOf(Number(route.topic)) : undefined;
  if (!topic)
    return missing(["There is no topic ", isolated(route.topic)], "It may have been merged or dropped.");
  if (route.word === undefined) return topicView(topic);
  const place = report.redacted ? -1 : topic.words.findIndex(({ word }) => word === route.word);
  if (place >= 0) return wordView(topic, place);
  return missing(
    ["There is no list for “", isolated(route.word), "”"],
    ["It is not among the top words of ", isolated(topic.name), ". Try the search."],
  );
}

/** @returns {Tab[]} */
function allTabs() {
  /** @type {Tab[]} */
  const tabs = [{ key: "topics", name: "Topics", draw: topicsView }];
  const add = (
    /** @type {string} */ key,
    /** @type {Child} */ name,
    /** @type {(route: Route) => View} */ draw,
  ) => {
    const isTaken = tabs.some((tab) => tab.key === key);
    tabs.push({ key: isTaken ? `${key}${tabs.length}` : key, name, draw, print: () => draw({}).content });
  };
  const { rating, outcome, changes } = report;
  if (!report.redacted) tabs.push({ key: "texts", name: "Texts", draw: searchView });
  if (report.topics.length > 2) add("tree", "Themes", treeView);
  for (const breakdown of report.breakdowns) {
    if (breakdown.role === "date") add("time", "Over time", (route) => timeView(breakdown, route));
    if (breakdown.role === "group")
      add("groups", ["By ", isolated(breakdown.column)], (route) => groupView(breakdown, route));
    if (breakdown.role === "rating" && rating) add("ratings", "Costs", () => ratingView(rating, breakdown));
    if (breakdown.role === "outcome" && outcome)
      add("outcome", "Outcome", () => outcomeView(outcome, breakdown));
    if (breakdown.role === "wave" && changes) add("changes", "Changes", () => changesView(changes));
    if (breakdown.role === "label") add("labels", "Labels", () => labelView(breakdown));
  }
  return [...tabs, ...host.tabs()];
}

/** Which screen is shown, whatever its filters. @type {string | undefined} */
let shownScreen;
/** Counts the screens that have been asked for, so that a slow one does not replace a later one. */
let asked = 0;

/** What a screen has of findings, marks and costs. Lists and texts have none, and do not wait for them. @param {Tab} tab @param {Route} route */
function sliceFor(tab, route) {
  const { bins } = filters();
  if (!bins.length) return wholeSlice();
  const isOfTexts = tab.key === "texts" || route.row !== undefined;
  return tab.isUnfiltered || isOfTexts ? undefined : host.slice(bins);
}

/**
 * A tab's screen, or one that says why there is none.
 * @param {Tab | undefined} tab @param {Route} route @param {() => boolean} isWanted @returns {Promise<View>}
 */
async function viewOf(tab, route, isWanted) {
  if (!tab) {
    const title = ["There is no screen “", isolated(route.view ?? ""), "”"];
    return missing(title, "This run may lack the column that it needs.");
  }
  try {
    const slice = await sliceFor(tab, route);
    if (!isWanted()) return { content: null };
    useSlice(slice);
    return await tab.draw(route);
  } catch (error) {
    return missing("This screen could not be shown", /** @type {Error} */ (error).message);
  }
}

/** @param {Tab[]} tabs @param {Tab | undefined} current */
function drawTabs(tabs, current) {
  const links = tabs.map((tab) => {
    const props = {
      href: address({ view: tab.key }),
      id: `tab-${tab.key}`,
      "aria-current": tab === current && "page",
    };
    return h("a", props, tab.name);
  });
  show(byId("tabs"), links);
}

export async function drawScreen() {
  if (!report || byId("main").hidden) return;
  const turn = ++asked;
  const hash = location.hash;
  const route = here();
  const tabs = allTabs();
  const tab = tabs.find(({ key }) => key === (route.view ?? "topics"));
  // The first tab has many screens: the overview, and one for each row, topic and word.
  const subject = [route.row, route.topic, route.word];
  const screen = JSON.stringify(tab === tabs[0] ? subject : route.view);
  const isOverview = tab === tabs[0] && subject.every((field) => field === undefined);
  byId("panel").ariaBusy = "true";
  refigure();
  // The address changes before that is announced. Drawing then would take back the keys just typed.
  const isWanted = () => turn === asked && hash === location.hash;
  const { content, focus } = await viewOf(tab, route, isWanted);
  if (!isWanted()) return;
  const focused = document.activeElement;
  drawTabs(tabs, tab);
  show(byId("filters"), !tab?.isUnfiltered && filterBar());
  if (focus) byId("main").className = isOverview ? "first" : "";
  else byId("main").className = "wide";
  if (report.redacted) byId("main").classList.add("mapless");
  // A screen that keeps its element keeps the keyboard, and what is being typed.
  if (content !== byId("panel").firstChild) show(byId("panel"), content);
  byId("panel").ariaBusy = null;
  if (focus) focusMap(focus);
  if (searchBox.value !== (route.q ?? "")) searchBox.value = route.q ?? "";

  // The keyboard stays on a control that was drawn again, and otherwise starts from the new content.
  if (shownScreen && !focused?.isConnected) {
    (document.getElementById(focused?.id ?? "") ?? byId("panel")).focus({ preventScroll: true });
  }
  if (screen !== shownScreen) scrollTo(0, history.state?.scroll ?? 0);
  shownScreen = screen;
}

/** Shows a report, in place of the last. @param {Report} data */
export function present(data) {
  load(data);
  layOut();
  makeLabels();
  drawFrame();
  return drawScreen();
}

function search() {
  const route = here();
  if (route.view === "texts") adjust({ ...route, q: searchBox.value, good: undefined });
  else go({ view: "texts", q: searchBox.value });
}

/** @param {KeyboardEvent} event */
function shortcut(event) {
  const isTyping = /** @type {Element} */ (event.target).matches("input, textarea, select");
  if (event.key !== "/" || isTyping || searchBox.hidden) return;
  event.preventDefault();
  searchBox.select();
  searchBox.focus();
}

/** @param {boolean} dark */
function setScheme(dark) {
  root.classList.toggle("dark", dark);
  drawMap();
}

/** A printout of the first screen also gets the other screens' charts and tables. @param {boolean} printing */
function setPrinting(printing) {
  const further =
    printing && byId("main").classList.contains("first") ? allTabs().filter((tab) => tab.print) : [];
  show(
    byId("appendix"),
    further.map((tab) => h("article", {}, tab.print?.())),
  );
  root.classList.toggle("printing", printing);
  if (!printing) return drawScreen();
  for (const table of document.querySelectorAll(".scroller")) table.dispatchEvent(new Event("print"));
  for (const folded of document.querySelectorAll(".stands-out details")) folded.toggleAttribute("open", true);
  byId("zoom-all").click();
  drawMap();
}

/** Keeps the place on a screen for when Back returns to it. */
function remember() {
  history.replaceState({ scroll: scrollY, listed: document.querySelector(".paged")?.children.length }, "");
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
root.classList.toggle("dark", prefersDark.matches);
history.scrollRestoration = "manual";
startMap();

addEventListener("hashchange", drawScreen);
addEventListener("click", remember, true);
addEventListener("keydown", shortcut);
addEventListener("beforeprint", () => setPrinting(true));
addEventListener("afterprint", () => setPrinting(false));
searchBox.addEventListener("input", search);
prefersDark.addEventListener("change", () => {
  if (!root.classList.contains("printing")) setScheme(prefersDark.matches);
});
byId("scheme").addEventListener("click", () => setScheme(!root.classList.contains("dark")));
