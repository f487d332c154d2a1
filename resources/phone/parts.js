// The parts of a card, one function for each kind in rules/players/phone.py.
// A field at its default is not sent. `at` names the card, and `page` holds what the player has opened or typed.

import { classes, h } from "./dom.js";
import { drawForm } from "./forms.js";
import { pictureAddress } from "./link.js";
import { drawBits, plain } from "./marks.js";
import { stillTray } from "./tray.js";

const TAGS = { title: "h2", heading: "h3", label: "h3", passage: "blockquote" };
const BUBBLES = { f: "filled", o: "open", l: "locked" };

function say({ kind, words, right, indent }) {
  return h(
    TAGS[kind] ?? "p",
    { key: kind, class: `say ${kind}`, "data-indent": indent ? Math.min(indent, 4) : undefined },
    h("span", { class: "words" }, drawBits(words)),
    right && h("span", { class: "right" }, drawBits(right)),
  );
}

/** `aria-disabled`, since a button that became `disabled` would lose the focus. */
function pressing({ press, chosen }, page) {
  return {
    type: "button",
    "aria-pressed": chosen,
    "aria-disabled": !press,
    "aria-busy": page.isSending(press),
    onclick: press ? (event) => page.press(press, event.currentTarget) : undefined,
  };
}

function buttons(part, at, page) {
  const idOf = (button) => `${at} ${plain(button.words)} ${button.form?.label}`;
  const isOpen = (button) => page.drafts.has(idOf(button));
  const one = (button) => {
    const [key, id] = [plain(button.words), idOf(button)];
    if (isOpen(button)) return drawForm(button, id, page);
    const opening = button.form && button.press && { "data-form": id, onclick: () => page.openForm(id) };
    // An open form's Send is then the one to catch the eye.
    const look = classes("button", button.primary && (part.buttons.some(isOpen) ? "tall" : "tall primary"));
    return h(
      "button",
      { key, class: look, ...pressing(button, page), ...opening },
      h("span", {}, drawBits(button.words)),
    );
  };
  // By the first button, so that a group which comes or goes above does not take this one's place.
  return h("div", { key: plain(part.buttons[0]?.words), class: part.kind }, part.buttons.map(one));
}

function bubbles(letters) {
  const count = (letter) => letters.split(letter).length - 1;
  const label = `${count("f")} of ${letters.length} filled${count("l") ? `, ${count("l")} locked` : ""}`;
  const each = [...letters].map((letter) => h("i", { class: BUBBLES[letter] }));
  return h("span", { key: "bubbles", class: "bubbles", role: "img", "aria-label": label }, each);
}

function row(part, at, page) {
  const key = plain(part.words);
  const isTick = part.chosen !== undefined;
  const line = [
    isTick && h("i", { class: "tick" }),
    h(
      "span",
      { key: "words", class: "words" },
      h("span", { key: "first" }, drawBits(part.words)),
      part.under && h("span", { key: "under", class: "small" }, drawBits(part.under)),
      part.bubbles && bubbles(part.bubbles),
    ),
    part.right && h("span", { key: "right", class: "right" }, drawBits(part.right)),
  ];
  if (part.press || (isTick && !part.more)) {
    return h(
      "button",
      { key, class: classes("row", isTick ? "ticked" : "pressed"), ...pressing(part, page) },
      line,
    );
  }
  if (!part.more) return h("div", { key: key + plain(part.under) + plain(part.right), class: "row" }, line);
  const id = `${at} ${key} ${plain(part.more)}`;
  const isOpen = page.opened.has(id);
  const onclick = () => page.keep(page.opened, id, isOpen ? undefined : true);
  return h(
    "div",
    { key: id, class: classes("opens", part.chosen && "chosen") },
    h("button", { type: "button", class: "row", "aria-expanded": isOpen, onclick }, line),
    isOpen && h("p", { class: "more" }, drawBits(part.more)),
  );
}

function figures(part) {
  const one = ([figure, name]) =>
    h("p", {}, h("b", {}, figure), " ", h("span", { class: "small quiet" }, name));
  return h("div", { key: "figures", class: "figures" }, part.figures.map(one));
}

function gauge({ label, value, most, less, more }, _at, page) {
  const step = (press, sign, words) =>
    h(
      "button",
      {
        type: "button",
        class: "button step",
        "aria-label": `${label}: ${words}`,
        "aria-disabled": !press,
        "data-press": press,
        "data-counts": "",
        onclick: (event) => page.step(event.currentTarget),
      },
      sign,
    );
  const share = Math.max(0, Math.min(1, value / Math.max(1, most)));
  return h(
    "div",
    { key: `gauge ${label}`, class: classes("gauge", value > most && "over") },
    h(
      "div",
      { class: "words" },
      h("p", { class: "say" }, h("span", { class: "words" }, label), h("b", {}, `${value} / ${most}`)),
      h(
        "svg",
        { class: "bar", "aria-hidden": true },
        h("rect", { width: `${100 * share}%`, height: "100%" }),
      ),
    ),
    (less || more) && [step(less, "−", "one less"), step(more, "+", "one more")],
  );
}

/** A tap enlarges the picture, which then scrolls within its frame. */
function picture({ id, caption }, at, page) {
  const isLarge = page.opened.has(`${at} ${id}`);
  const onclick = () => page.keep(page.opened, `${at} ${id}`, isLarge ? undefined : true);
  return h(
    "figure",
    { key: id },
    h(
      "div",
      { class: "scrolls" },
      h(
        "button",
        {
          type: "button",
          "aria-label": `Enlarge ${caption || "the picture"}`,
          "aria-pressed": isLarge,
          onclick,
        },
        h("img", { src: pictureAddress(id), alt: caption ?? "" }),
      ),
    ),
    caption && h("figcaption", { class: "small quiet" }, caption),
  );
}

function grid({ rows: [headings = [], ...rows] }) {
  const line = (cells, tag) => h("tr", {}, ...cells.map((cell) => h(tag, {}, drawBits(cell))));
  return h(
    "div",
    { key: "grid", class: "scrolls", tabindex: 0, role: "group", "aria-label": "Table" },
    h(
      "table",
      {},
      h("thead", {}, line(headings, "th")),
      h("tbody", {}, ...rows.map((each) => line(each, "td"))),
    ),
  );
}

const DRAW = { buttons, wide: buttons, row, figures, gauge, throw: stillTray, picture, grid };

export function drawPart(part, at, page) {
  return (DRAW[part.kind] ?? say)(part, at, page);
}
