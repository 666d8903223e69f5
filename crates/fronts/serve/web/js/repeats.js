// One action is one edit. The second half of a double click may land on whatever the first has brought there, and a key
// that is held would press one button after another.

/** These act only once, outside a box of text. */
const ONCE_A_PRESS = [" ", "Delete", "Backspace", "m"];

/** @param {Event} event @param {string} selector */
const isOn = ({ target }, selector) => target instanceof Element && target.closest(selector) !== null;

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** A double click means something on these, if it began there. */
const TAKE_DOUBLE_CLICKS = "input, textarea, summary, #map";
let takesSecondClick = false;

/** @param {MouseEvent} event */
function ignoreSecondClick(event) {
  if (event.detail <= 1) takesSecondClick = isOn(event, TAKE_DOUBLE_CLICKS);
  else if (!takesSecondClick || !isOn(event, TAKE_DOUBLE_CLICKS)) swallow(event);
}

/** @param {KeyboardEvent} event */
function ignoreHeldKey(event) {
  if (!event.repeat || isOn(event, "textarea")) return;
  const acts = ONCE_A_PRESS.includes(event.key) && isOn(event, "button, [type=checkbox]");
  if (acts || event.key === "Enter") swallow(event);
}

addEventListener("click", ignoreSecondClick, true);
addEventListener("keydown", ignoreHeldKey, true);
