// The topics that are ticked on the frame's screen, and the edits of them all.

/** @import { Topic } from "../../../../output/report/web/types.js" */
import { report } from "../../../../output/report/web/js/data.js";
import { counted, total } from "../../../../output/report/web/js/format.js";
import { isolated } from "../../../../output/report/web/js/widgets.js";
import { edit, propose } from "./edits.js";
import { shownBasis } from "./server.js";

/** An edit that moves more than this share of all mentions is shown first. Undo is enough for the others. */
const MANY_MENTIONS = 0.2;

/** Their ids. @type {Set<number>} */
export const ticked = new Set();

/** The ticked topics that the run has, the largest first. */
export const tickedTopics = () =>
  report.topics.filter(({ id }) => ticked.has(id)).sort((a, b) => b.mentioned - a.mentioned);

/** @param {Topic[]} topics */
const idsOfTopics = (topics) => topics.map(({ id }) => id);

/** @param {Topic[]} topics */
const mentionsOf = (topics) => total(topics.map(({ mentioned }) => mentioned));

/**
 * Makes an edit of some topics, and tells whether it was made.
 * @param {string} verb @param {Topic[]} topics @param {Topic[]} leaving Those whose texts move. @param {Record<string, unknown>} request
 */
async function editOrAsk(verb, topics, leaving, request) {
  if (mentionsOf(leaving) <= MANY_MENTIONS * mentionsOf(report.topics)) {
    await edit(request);
    return true;
  }
  const named = topics.length === 1 ? ["“", isolated(topics[0].name), "”"] : counted(topics.length, "topic");
  return propose({ title: [`${verb} `, named, "?"], verb, proposal: { request }, basis: shownBasis() });
}

/** The first keeps its id. @param {Topic[]} topics */
export const mergeTopics = (topics) =>
  editOrAsk("Merge", topics, topics.slice(1), { merge: { topics: idsOfTopics(topics) } });

/** @param {Topic[]} topics */
export const dropTopics = (topics) =>
  editOrAsk("Drop", topics, topics, { drop: { topics: idsOfTopics(topics) } });

/** @param {Topic[]} topics @param {string} theme */
export const putUnder = (topics, theme) => edit({ theme: { topics: idsOfTopics(topics), theme } });
