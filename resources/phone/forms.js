// What a button asks for before it is pressed: the symbols of real dice, a number or some words.

import { SYMBOLS } from "./art.js";
import { h } from "./dom.js";
import { drawSymbols, symbolIcon } from "./marks.js";

const BLANK = "-";

/** The keys come first and the tally has one height, so that nothing moves while they are tapped. */
function symbolPad({ label, symbols }, text, write) {
  const letters = text.replace(BLANK, "");
  const count = (letter) => letters.split(letter).length - 1;
  const key = (letter) =>
    h(
      "button",
      {
        key: letter,
        type: "button",
        class: "button key",
        "data-counts": "",
        "aria-label": `Add ${SYMBOLS[letter].label}`,
        onclick: () => write(letters + letter),
      },
      symbolIcon(letter),
      h("span", {}, SYMBOLS[letter].label),
      count(letter) && h("b", {}, String(count(letter))),
    );
  const none = h("span", { class: "quiet" }, text ? "Every die is blank" : "Nothing yet");
  return [
    h("p", { class: "small quiet" }, label),
    h("div", { key: "pad", class: "pad", role: "group", "aria-label": label }, [...symbols].map(key)),
    h(
      "div",
      { key: "tally", class: "tally" },
      h("output", {}, letters ? drawSymbols(letters) : none),
      h(
        "button",
        {
          type: "button",
          class: "button",
          "data-counts": letters.length > 1 ? "" : undefined,
          onclick: () => write(text ? text.slice(0, -1) : BLANK),
        },
        text ? "Take back" : "All blank",
      ),
    ),
  ];
}

function field({ label, takes }, text, write) {
  const input = h("input", {
    type: "text",
    inputmode: takes === "number" ? "numeric" : "text",
    enterkeyhint: "send",
    autocomplete: "off",
    oninput: (event) => write(event.target.value),
    made: (element) => {
      element.value = text;
    },
  });
  return h("label", {}, h("span", { class: "small quiet" }, label), input);
}

/** The open form of a button. What is entered is kept under `id` until it is sent or given up. */
export function drawForm({ form, press }, id, page) {
  const text = page.drafts.get(id);
  const write = (changed) => page.keep(page.drafts, id, changed);
  const isReady = Boolean(press && text.trim());
  const onsubmit = (event) => {
    event.preventDefault();
    if (isReady) page.press(press, event.target, { text, form: id });
  };
  const onkeydown = (event) => {
    if (event.key === "Escape") page.closeForm(id);
  };
  const send = { class: "button primary", "aria-disabled": !isReady, "aria-busy": page.isSending(press) };
  return h(
    "form",
    { key: id, class: "form", "data-form": id, onsubmit, onkeydown },
    (form.takes === "symbols" ? symbolPad : field)(form, text, write),
    page.refusals.has(id) && h("p", { key: "refusal", class: "bad", role: "alert" }, page.refusals.get(id)),
    h(
      "div",
      { key: "end", class: "buttons" },
      h("button", { type: "button", class: "button", onclick: () => page.closeForm(id) }, "Back"),
      h("button", send, "Send"),
    ),
  );
}
