// A view's three regions: the header, the cards and the tabs.

import { classes, h } from "./dom.js";
import { pictureAddress } from "./link.js";
import { drawSymbols, plain, symbolIcon } from "./marks.js";
import { drawPart } from "./parts.js";

// More would crowd the name out of a narrow phone, so they are counted instead.
const MOST_POINTS = 6;

function destiny([light, dark]) {
  const points =
    light + dark > MOST_POINTS || light + dark === 0
      ? [symbolIcon("l"), `${light} `, symbolIcon("n"), `${dark}`]
      : drawSymbols("l".repeat(light) + "n".repeat(dark));
  return h(
    "p",
    { class: "destiny", role: "img", "aria-label": `Destiny: ${light} light, ${dark} dark` },
    points,
  );
}

export function drawHeader(view) {
  return [
    view.portrait
      ? h("img", { class: "portrait", src: pictureAddress(view.portrait), alt: "" })
      : h("span", { class: "portrait", "aria-hidden": true }, [...view.name][0]),
    h("h1", {}, view.name),
    view.destiny && destiny(view.destiny),
    h("p", { key: "vitals", class: "vitals quiet" }, view.vitals),
  ];
}

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** The rows that have every word, each with what has opened under it, and without the headings between. */
function narrowed(parts, sought) {
  const words = folded(sought).split(/\s+/).filter(Boolean);
  if (!words.length) return parts;
  let isFound = true;
  const left = parts.filter((part) => {
    const text = folded(`${plain(part.words)} ${plain(part.under)}`);
    if (part.kind === "row") isFound = words.every((word) => text.includes(word));
    return isFound && !["label", "heading"].includes(part.kind);
  });
  const none = { kind: "text", words: [{ text: `Nothing here matches “${sought.trim()}”.`, ink: "quiet" }] };
  return left.some((part) => part.kind === "row") ? left : [none, ...left];
}

function finder(words, at, page) {
  return h("input", {
    type: "search",
    placeholder: words,
    "aria-label": words,
    autocomplete: "off",
    autocorrect: "off",
    oninput: (event) => page.keep(page.sought, at, event.target.value),
    made: (element) => {
      element.value = page.sought.get(at) ?? "";
    },
  });
}

function drawCard(card, tab, page) {
  const at = `${tab} ${card.key}`;
  const parts = narrowed(card.parts, (card.finder && page.sought.get(at)) || "");
  // Dice that lead a card lie above it, where they were thrown.
  const above = parts[0]?.kind === "throw" ? 1 : 0;
  const drawn = parts.map((part) => drawPart(part, at, page));
  // Among a roll's parts a row is a choice, and looks like a button. Elsewhere it is a line of a list.
  const isList = card.finder || !(card.calling || card.parts.some((part) => part.kind === "title"));
  const isBare = !card.title && card.parts.every((part) => part.kind === "buttons");
  return h(
    "section",
    { key: at, class: classes(card.calling && "calling") },
    card.finder && finder(card.finder, at, page),
    drawn.slice(0, above),
    h(
      "div",
      { class: classes("card", isList && "list", isBare && "bare") },
      card.title && h("h2", { key: "name", class: "name" }, card.title),
      drawn.slice(above),
    ),
  );
}

export function drawCards(view, page) {
  const isFirst = view.tab === view.tabs[0][0];
  const empty = isFirst
    ? "Nothing waits for you. When the GM asks for a roll, it comes up here."
    : "Nothing here yet.";
  if (!view.cards.length) return h("p", { class: "waiting" }, empty);
  return view.cards.map((card) => drawCard(card, view.tab, page));
}

/** `wanted` is the tab that is on its way, if it is not yet the one shown. */
export function drawTabs(view, wanted, isCalled, turnTo) {
  return view.tabs.map(([key, label], at) => {
    const isMarked = at === 0 && isCalled;
    return h(
      "button",
      {
        key,
        type: "button",
        class: classes(isMarked && "marked", key === wanted && "wanted"),
        "aria-current": key === view.tab ? "page" : undefined,
        "aria-label": isMarked ? `${label}: something waits for you` : undefined,
        onclick: () => turnTo(key),
      },
      h("span", {}, label),
    );
  });
}

export function drawRevoked(words, tryAgain) {
  return h(
    "div",
    { class: "notice", role: "alert" },
    h("h1", {}, "No longer at the table"),
    h("p", {}, words || "This link no longer works. Ask the GM for a new one."),
    h("button", { type: "button", class: "button", onclick: tryAgain }, "Try again"),
  );
}
