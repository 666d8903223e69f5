// Small pieces that several screens use.

/** @import { Child, Link, Topic } from "../types.js" */
import { h } from "./dom.js";
import { number } from "./format.js";
import { colour } from "./layout.js";
import { address, adjust, here } from "./route.js";

const PAGE = 30;
export const NO_TOPIC = "No topic";

/** A link, or just its content if it has nowhere to go. @param {Link | undefined} to @param {string} kind @param {Child[]} content */
export function link(to, kind, ...content) {
  return h(to ? "a" : "span", { href: to && address(to), class: kind || undefined }, content);
}

/** The user's own words, kept apart from the direction of what surrounds them. @param {string} words */
export const own = (words) => h("bdi", {}, words);

/** A topic's colour and name. @param {Topic | undefined} topic */
export function topicName(topic) {
  return h("span", { class: "topic-name", "--colour": colour(topic?.id) }, own(topic?.name ?? NO_TOPIC));
}

/** @param {Topic | undefined} topic */
export const topicLink = (topic) => link(topic && { topic: topic.id }, "topic-link", topicName(topic));

/** @param {number} share From 0 to 1. @param {string} [fill] */
export function bar(share, fill) {
  return h("span", { class: "bar", "--share": Math.max(0, share) || 0, "--colour": fill });
}

/** @param {Child} title @param {Child} hint @param {Child[]} content */
export function section(title, hint, ...content) {
  return h("section", {}, h("h3", {}, title), hint && h("p", { class: "hint" }, hint), content);
}

/** The head of a screen. @param {Child} title @param {Child} hint @param {Child} [controls] */
export function screenHead(title, hint, controls) {
  const words = h("div", {}, h("h2", {}, title), hint && h("p", { class: "hint" }, hint));
  return h("div", { class: "screen-head" }, words, controls);
}

/** The way up to this screen. @param {[Link, string][]} steps */
export function trail(...steps) {
  const links = steps.map(([to, name]) => link(to, "", own(name)));
  return h("nav", { class: "trail", "aria-label": "You are here" }, links);
}

/**
 * Buttons of which one is pressed; each sets `field` of the address.
 * @param {string} field @param {[value: string, label: Child][]} options @param {string} current
 */
export function choice(field, options, current) {
  const buttons = options.map(([value, label]) => {
    const click = () => adjust({ ...here(), [field]: value });
    const props = {
      type: "button",
      id: `${field}-${value}`,
      "aria-pressed": String(value === current),
      click,
    };
    return h("button", props, label);
  });
  return h("div", { class: "choice", role: "group" }, buttons);
}

/** A list that grows a page at a time. @template T @param {T[]} items @param {(item: T) => Child} draw */
export function paged(items, draw) {
  const list = h("ul", { class: "passages" });
  const grow = () => {
    const page = items.slice(list.children.length).slice(0, PAGE);
    const added = page.map((item) => h("li", {}, draw(item)));
    list.append(...added);
    more.hidden = list.children.length === items.length;
    more.textContent = `Show more (${number(items.length - list.children.length)} left)`;
    return added[0];
  };
  const more = h("button", {
    type: "button",
    class: "more",
    click: () => grow().querySelector("a")?.focus(),
  });
  grow();
  return [list, more];
}

/** The commands that make a correction. @param {string} title @param {[purpose: string, edit: string][]} edits */
export function corrections(title, edits) {
  const lines = edits.map(([purpose, edit]) => [
    h("dt", {}, purpose),
    h("dd", {}, h("code", {}, `whyclust edit RUN ${edit}`)),
  ]);
  const hint =
    "RUN is the run's folder. An edit updates this report, and “whyclust edit RUN undo” takes it back.";
  const content = [h("dl", {}, lines), h("p", { class: "hint" }, hint)];
  return h("details", { class: "corrections" }, h("summary", {}, title), content);
}
