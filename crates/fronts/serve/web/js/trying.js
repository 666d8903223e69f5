// Any text that the user types, with its topics explained.

/** @import { Route, Text, View } from "../../../../output/report/web/types.js" */
import { h, show } from "../../../../output/report/web/js/dom.js";
import { explanation } from "../../../../output/report/web/js/text.js";
import { screenHead } from "../../../../output/report/web/js/widgets.js";
import { ask, sentence } from "./server.js";

/** Milliseconds without a key before the text is sent. */
const PAUSE = 250;
const tryBox = h("textarea", {
  id: "try-box",
  dir: "auto",
  rows: 3,
  "aria-label": "A text to explain",
  placeholder: "Type or paste any text",
});

/** @param {Route} route @returns {Promise<View>} */
export async function tryView(route) {
  const answer = h("div", { id: "try-answer" });
  const explain = async (/** @type {Route} */ route) => {
    const typed = tryBox.value;
    const shown =
      typed.trim() &&
      (await ask({ explain: { text: typed } }).then(
        (/** @type {Text} */ text) => explanation(text, route, false),
        (/** @type {Error} */ error) => h("p", { class: "notice" }, sentence(error.message)),
      ));
    if (typed === tryBox.value) show(answer, shown);
  };
  let timer = setTimeout(() => {});
  tryBox.oninput = () => (
    clearTimeout(timer),
    (timer = setTimeout(() => explain({ why: route.why }), PAUSE))
  );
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
