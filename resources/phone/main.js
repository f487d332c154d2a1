// The page: shows each view as it comes, turns to what calls the player, and sends what they press.

import { drawCards, drawHeader, drawRevoked, drawTabs } from "./cards.js";
import { h, patch } from "./dom.js";
import { Link } from "./link.js";
import { betweenTaps, inPlace, isTyping } from "./steady.js";
import { isCalm, tumblingTray } from "./tray.js";

const OUT_OF_TOUCH = {
  lost: "Out of touch with the table. Trying again…",
  off: "The GM has switched the phones off. This page will come back by itself.",
};
const [header, cards, tabs, air, touch, toast] = ["who", "cards", "tabs", "air", "touch", "toast"].map((id) =>
  document.getElementById(id),
);

/** The latest whole view, and the player's own dice while they are in the air. */
let view = null;
let flying = null;
/** What was on the page when it was last drawn. */
let shown = { tab: "", call: "" };
/** A call that came while the player was typing. */
let unheeded = null;
/** The press on its way, the card of the latest, and the taps of a gauge that wait their turn. */
let sending = "";
let pressedCard = null;
const steps = [];
const scrolls = new Map();
let toastTimer;

const link = new Link(location.hash.slice(1), viewCame, stateChanged);
const firstTab = () => view?.tabs[0][0] ?? "";

/** What the cards may ask of the page. The maps outlast every view. */
const page = {
  drafts: new Map(),
  opened: new Map(),
  sought: new Map(),
  refusals: new Map(),
  isSending: (key) => Boolean(key) && key === sending,

  keep(map, id, value) {
    if (value === undefined) map.delete(id);
    else map.set(id, value);
    draw();
  },

  openForm(id) {
    page.refusals.delete(id);
    page.keep(page.drafts, id, "");
    const form = formElement(id);
    form?.querySelector("input, button").focus({ preventScroll: true });
    form?.scrollIntoView({ block: "nearest" });
  },

  closeForm(id) {
    page.keep(page.drafts, id, undefined);
    formElement(id)?.focus({ preventScroll: true });
  },

  press(key, element, answer) {
    if (!sending) send(key, element, answer);
  },

  /** Three quick taps on a gauge mean three wounds, so each is sent, with the key that the button has by then. */
  step(button) {
    if (sending) steps.push(button);
    else if (button.isConnected && button.dataset.press) send(button.dataset.press, button);
    else steps.length = 0;
  },
};

function formElement(id) {
  return [...cards.querySelectorAll("[data-form]")].find((each) => each.dataset.form === id);
}

async function send(key, element, { text = "", form } = {}) {
  sending = key;
  pressedCard = element.closest("section");
  // Safari leaves the focus, and so the keyboard, with a field when a button is tapped.
  if (!form) cards.querySelector("input:focus")?.blur();
  tell("");
  page.refusals.delete(form);
  const tab = shown.tab;
  draw();
  const reply = await link.press(tab, key, text);
  if (reply.done) page.drafts.delete(form);
  else steps.length = 0;
  // A form tells its own refusal, since the keyboard may have pushed the top of the page out of sight.
  if (form && !reply.done) page.refusals.set(form, reply.message);
  else if (reply.message) tell(reply.message, !reply.done);
  if (reply.tab) scrolls.delete(reply.tab);
  draw();
  await link.turnTo(reply.tab || link.tab);
  sending = "";
  draw();
  if (page.refusals.has(form) && !formElement(form) && view) tell(reply.message, true);
  if (steps.length) page.step(steps.shift());
}

function tell(words, isRefusal = false) {
  clearTimeout(toastTimer);
  toast.textContent = words;
  toast.classList.toggle("refusal", isRefusal);
  if (words) toastTimer = setTimeout(() => tell(""), 3500 + 50 * words.length);
}

function turnTo(tab) {
  if (tab === shown.tab) scrollTo(0, 0);
  unheeded = null;
  link.turnTo(tab);
  draw();
}

function viewCame(next) {
  if (next.held) {
    const thrown = next.throw?.dice.length && !isTyping() ? next.throw : null;
    if (thrown) link.tab = firstTab();
    flying = thrown;
  } else {
    const isCalled = next.call && next.call !== view?.call;
    const isOwnDoing = Boolean(sending);
    [view, flying, link.tab] = [next, null, next.tab];
    if (isCalled && !isOwnDoing && navigator.userActivation?.hasBeenActive !== false) {
      navigator.vibrate?.([90, 60, 90]);
    }
    if (isCalled && isTyping()) unheeded = next.call;
    else if (isCalled) {
      scrolls.delete(firstTab());
      if (next.tab !== firstTab()) link.turnTo(firstTab());
    }
  }
  betweenTaps(draw);
}

function stateChanged(state, words) {
  touch.textContent = OUT_OF_TOUCH[state] ?? "";
  if (state === "live") fetchMissingPictures();
  if (state !== "revoked") return;
  [view, flying] = [null, null];
  document.title = "Rimward";
  tell("");
  announce(null);
  for (const each of [header, tabs, air]) patch(each);
  cards.inert = false;
  shown = { tab: "", call: "" };
  patch(
    cards,
    drawRevoked(words, () => link.connect()),
  );
}

function fetchMissingPictures() {
  for (const image of document.images) {
    if (image.complete && !image.naturalWidth) image.setAttribute("src", image.getAttribute("src"));
  }
}

function draw() {
  const thrownAt = air.querySelector("canvas")?.getBoundingClientRect().top;
  patch(air, flying && [tumblingTray(flying), h("p", { class: "quiet" }, "Rolling…")]);
  cards.inert = Boolean(flying);
  if (!view) return;
  document.title = `${view.name} · Rimward`;
  const before = shown;
  if (view.tab !== before.tab) scrolls.set(before.tab, scrollY);
  inPlace(() => {
    patch(header, drawHeader(view));
    patch(cards, drawCards(view, page));
  });
  const isMarked = view.call && (view.tab !== firstTab() || (view.call === unheeded && isTyping()));
  patch(tabs, drawTabs(view, link.tab, isMarked, turnTo));
  const tray = cards.querySelector(".tray");
  shown = { tab: view.tab, call: view.call ?? "" };
  if (view.tab !== before.tab) {
    history.replaceState(null, "", `#${view.tab}`);
    scrollTo(0, scrolls.get(view.tab) ?? 0);
  }
  const hasLanded = thrownAt !== undefined && !flying;
  if (!isTyping()) bringIntoView(before, hasLanded);
  if (hasLanded && tray) glide(tray, thrownAt);
  if (hasLanded) announce(tray?.closest("section"));
  else if (shown.call !== before.call || shown.tab !== before.tab) announce(cards.querySelector(".calling"));
}

/** Scrolls to the top for what has come of a roll or a press, or else to a card that newly calls them. */
function bringIntoView(before, hasLanded) {
  const isAnswered = pressedCard && !pressedCard.isConnected && shown.tab === before.tab;
  if (!pressedCard?.isConnected) pressedCard = null;
  if (hasLanded || isAnswered) scrollTo(0, 0);
  else if (shown.call && shown.call !== before.call) {
    const card = cards.querySelector(".calling");
    card?.scrollIntoView({ block: card.offsetHeight > innerHeight * 0.75 ? "start" : "nearest" });
  }
}

/** Has a screen reader say what a card is about. */
function announce(card) {
  const headings = [...(card?.querySelectorAll("h2") ?? [])];
  document.getElementById("spoken").textContent = headings.map((each) => each.textContent).join(". ");
}

/** The result is usually the first card, just where the dice landed. If it is not, they slide to it. */
function glide(tray, from) {
  const way = from - tray.getBoundingClientRect().top;
  if (Math.abs(way) < 1 || isCalm()) return;
  tray.animate({ transform: [`translateY(${way}px)`, "none"] }, { duration: 350, easing: "ease-in-out" });
}

link.connect();
