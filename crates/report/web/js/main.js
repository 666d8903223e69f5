// Choosing the screen that the address asks for, and the page's keys, colour scheme and printing.

/** @import { Child, Route, View } from "../types.js" */
import { report, topicOf } from "./data.js";
import { byId, h, show } from "./dom.js";
import { drawFrame } from "./frame.js";
import { groupView, labelView } from "./groups.js";
import { drawMap, focusMap, startMap } from "./map.js";
import { overview } from "./overview.js";
import { address, adjust, go, here } from "./route.js";
import { searchView } from "./search.js";
import { textView } from "./text.js";
import { timeView } from "./time.js";
import { topicView, wordView } from "./topic.js";
import { treeView } from "./tree.js";
import { own } from "./widgets.js";

const root = document.documentElement;
const searchBox = /** @type {HTMLInputElement} */ (byId("search"));

/** @param {Route} route */
function topicsView(route) {
  const text = !report.redacted && report.texts.find(({ row }) => String(row) === route.row);
  const topic = topicOf(Number(route.topic));
  const word = !report.redacted && topic?.words.find(({ word }) => word === route.word);
  return text ? textView(text) : !topic ? overview() : word ? wordView(topic, word) : topicView(topic);
}

/** @type {{ key: string, name: Child, draw: (route: Route) => View }[]} */
const tabs = [{ key: "topics", name: "Topics", draw: topicsView }];
if (!report.redacted) tabs.push({ key: "texts", name: "Texts", draw: searchView });
if (report.topics.length > 2) tabs.push({ key: "tree", name: "Tree", draw: treeView });
for (const by of report.breakdowns) {
  if (by.role === "date") tabs.push({ key: "time", name: "Over time", draw: (route) => timeView(by, route) });
  if (by.role === "label") tabs.push({ key: "labels", name: "Labels", draw: () => labelView(by) });
  if (by.role === "group") {
    tabs.push({ key: "groups", name: ["By ", own(by.column)], draw: (route) => groupView(by, route) });
  }
}

/** Which screen is shown, whatever its filters. @type {string | undefined} */
let shownScreen;

function drawScreen() {
  const route = here();
  const tab = tabs.find(({ key }) => key === route.view) ?? tabs[0];
  const screen =
    tab === tabs[0] ? address({ row: route.row, topic: route.topic, word: route.word }) : tab.key;
  const [{ content, focus }, focused] = [tab.draw(route), document.activeElement];
  for (const [at, anchor] of [...byId("tabs").children].entries())
    anchor.ariaCurrent = tabs[at] === tab ? "page" : null;
  byId("main").className = !focus ? "wide" : screen === address({}) ? "first" : "";
  show(byId("panel"), content);
  if (focus) focusMap(focus);
  if (searchBox.value !== (route.q ?? "")) searchBox.value = route.q ?? "";

  // The keyboard stays on a control that was drawn again, and otherwise starts from the new content.
  if (shownScreen && !focused?.isConnected) {
    (document.getElementById(focused?.id ?? "") ?? byId("panel")).focus({ preventScroll: true });
  }
  if (screen !== shownScreen) scrollTo(0, history.state?.scroll ?? 0);
  shownScreen = screen;
}

function search() {
  const route = here();
  if (route.view === "texts") adjust({ ...route, q: searchBox.value });
  else go({ view: "texts", q: searchBox.value });
}

/** @param {KeyboardEvent} event */
function shortcut(event) {
  if (event.key !== "/" || event.target === searchBox || searchBox.hidden) return;
  event.preventDefault();
  searchBox.select();
  searchBox.focus();
}

/** @param {boolean} dark */
function setScheme(dark) {
  root.classList.toggle("dark", dark);
  drawMap();
}

/** A printout of the first screen also gets the tree, the charts and the tables. @param {boolean} printing */
function setPrinting(printing) {
  const further =
    printing && shownScreen === address({})
      ? tabs.filter(({ key }) => !["topics", "texts"].includes(key))
      : [];
  show(
    byId("appendix"),
    further.map((tab) => h("article", {}, tab.draw({}).content)),
  );
  root.classList.toggle("printing", printing);
  if (printing) byId("zoom-all").click();
  drawMap();
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
root.classList.toggle("dark", prefersDark.matches);
history.scrollRestoration = "manual";
show(
  byId("tabs"),
  tabs.map(({ key, name }) => h("a", { href: address({ view: key }) }, name)),
);
drawFrame();
startMap();
drawScreen();

addEventListener("hashchange", drawScreen);
addEventListener("click", () => history.replaceState({ scroll: scrollY }, ""), true);
addEventListener("keydown", shortcut);
addEventListener("beforeprint", () => setPrinting(true));
addEventListener("afterprint", () => setPrinting(false));
searchBox.addEventListener("input", search);
prefersDark.addEventListener(
  "change",
  () => root.classList.contains("printing") || setScheme(prefersDark.matches),
);
byId("scheme").addEventListener("click", () => setScheme(!root.classList.contains("dark")));
