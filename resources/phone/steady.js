// Keeps the page still under the player's eyes and fingers while its content changes.

// A longer touch is no tap.
const TAP_MS = 600;
// The click comes a moment after the finger lifts.
const CLICK_MS = 80;
const JUST_USED_MS = 3000;
const TYPING_MS = 15000;
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 30;

let typedAt = 0;
let held = null;
let waiting = null;
let used = { element: null, at: 0 };

function release() {
  clearTimeout(held);
  held = null;
  const change = waiting;
  waiting = null;
  change?.();
}

function holdFor(time) {
  clearTimeout(held);
  held = setTimeout(release, time);
}

addEventListener("pointerdown", () => holdFor(TAP_MS), true);
addEventListener("pointerup", () => holdFor(CLICK_MS), true);
addEventListener("pointercancel", release, true);
addEventListener("click", clicked, true);
addEventListener("click", release);
for (const kind of ["focusin", "input"]) {
  addEventListener(kind, () => {
    typedAt = performance.now();
  });
}

/** Drops the second tap of a double tap, whatever is under it by then, unless its button counts taps. */
function clicked(event) {
  // A key's click has no place.
  const [x, y] = event.detail ? [event.clientX, event.clientY] : [];
  const tap = { element: event.target.closest("main button"), at: event.timeStamp, x, y };
  const isDouble = tap.at - used.at < DOUBLE_TAP_MS && Math.hypot(x - used.x, y - used.y) < DOUBLE_TAP_PX;
  const isCounted = tap.element === used.element && tap.element?.hasAttribute("data-counts");
  if (!isDouble || !used.element || isCounted) used = tap;
  else {
    event.preventDefault();
    event.stopPropagation();
  }
}

/** Whether a form is open or a finder in use. On Android a field keeps the focus once its keyboard has gone. */
export function isTyping() {
  const isRecent = performance.now() - typedAt < TYPING_MS;
  return Boolean(document.querySelector(isRecent ? ".form, input:focus" : ".form"));
}

/** Makes a change now, or once the tap in progress has landed. Only the latest to wait is made. */
export function betweenTaps(change) {
  if (held === null) change();
  else waiting = change;
}

/** What had best not move, in order: the button just tapped, the field in use, then whatever is in view. */
function anchors() {
  const isInView = (element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return bottom > document.querySelector("header").offsetHeight && top < innerHeight;
  };
  return [
    performance.now() - used.at < JUST_USED_MS && used.element,
    document.querySelector("main input:focus"),
    ...(scrollY > 0 ? document.querySelectorAll(".card > *") : document.querySelectorAll(".form")),
  ].filter((element) => element && isInView(element));
}

/** Makes a change, and scrolls by as much as it moved things. Safari has no scroll anchoring of its own. */
export function inPlace(change) {
  const before = anchors().map((element) => [element, element.getBoundingClientRect().top]);
  change();
  const [element, top] = before.find(([each]) => each.isConnected) ?? [];
  const moved = element ? element.getBoundingClientRect().top - top : 0;
  if (Math.abs(moved) >= 1) scrollBy(0, moved);
}
