// Any text that the user types, with its topics explained.

/** @import { Route, Text, View } from "../../../../output/report/web/types.js" */
import { h, show } from "../../../../output/report/web/js/dom.js";
import { explanation } from "../../../../output/report/web/js/text.js";
import { screenHead } from "../../../../output/report/web/js/widgets.js";
import { sentence } from "./messages.js";
import { ask } from "./server.js";

/** Milliseconds without a key before the text is sent. */
const PAUSE = 250;
const tryBox = h("textarea", {
  id: "try-box",
  dir: "auto",
  rows: 3,
  "aria-label": "A text to explain",
  placeholder: "Type or paste any text",
});

/** A text's explanation, or why it has none. @param {string} typed @param {Route} route */
async function explained(typed, route) {
  /** @type {Text} */
  let text;
  try {
    text = await ask({ explain: { text: typed } });
  } catch (error) {
    return h("p", { class: "notice" }, sentence(/** @type {Error} */ (error).message));
  }
  return explanation(text, route, false);
}

/** @param {Route} route @returns {Promise<View>} */
export async function tryView(route) {
  const answer = h("div", { id: "try-answer" });
  const explain = async (/** @type {Route} */ route) => {
    const typed = tryBox.value;
    const shown = typed.trim() && (await explained(typed, route));
    // The user may have typed on meanwhile.
    if (typed === tryBox.value) show(answer, shown);
  };
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  tryBox.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(() => explain({ why: route.why }), PAUSE);
  };
  await explain(route);
  return {
    content: h(
      "div",
      { class: "narrow" },
      screenHead("Try a text", "See which topics it gets, and why. It is not added to the run."),
      tryBox,
      answer,
    ),
  };
}
