// Words with dice and symbols among them, drawn as in the window and named for a screen reader.

import { DICE, SYMBOLS } from "./art.js";
import { classes, h } from "./dom.js";

// Drawn a hundred times as large, since browsers round or refuse very small fonts.
const BOX = "-52 -52 104 104";

export function symbolIcon(letter) {
  const { ink, path } = SYMBOLS[letter];
  return h(
    "svg",
    { class: `symbol ${ink}`, viewBox: BOX, "aria-hidden": true },
    h("path", { d: path, transform: "scale(100)" }),
  );
}

function dieIcon(key) {
  const { mark, colour, ink, rimmed, outline, faces } = DICE[key];
  const size = Math.min([4, 8].includes(faces.length) ? 50 : 58, 96 / mark.length);
  const drop = { 4: 14, 12: 5 }[faces.length] ?? 0;
  return h(
    "svg",
    { class: classes("die", ...rimmed.map((each) => `rim-${each}`)), viewBox: BOX, "aria-hidden": true },
    h("path", { d: outline, fill: colour, transform: "scale(96)" }),
    h("text", { y: drop + 0.36 * size, fill: ink, "font-size": size }, mark),
  );
}

/** Such as "2 Success, 1 Advantage". */
export function counted(names) {
  const counts = new Map();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].map(([name, count]) => `${count} ${name}`).join(", ");
}

function marks(run) {
  const names = run.map((bit) => (bit.die ? `${DICE[bit.die].label} die` : SYMBOLS[bit.symbol].label));
  const label = counted(names).replace(/\b((?:[2-9]|\d\d+) [^,]+) die\b/g, "$1 dice");
  const icons = run.map((bit) => (bit.die ? dieIcon(bit.die) : symbolIcon(bit.symbol)));
  return h("span", { key: "marks", class: "marks", role: "img", "aria-label": label }, icons);
}

function words({ text, ink, bold, italic }) {
  const look = classes(ink, bold && "bold", italic && "italic");
  return look ? h("span", { class: look }, text) : text;
}

/** A line of bits. Dice and symbols that follow each other are one picture with one name. */
export function drawBits(bits = []) {
  const runs = [];
  for (const bit of bits) {
    const last = runs[runs.length - 1];
    if (!(bit.die || bit.symbol)) runs.push(bit);
    else if (Array.isArray(last)) last.push(bit);
    else runs.push([bit]);
  }
  return runs.map((run) => (Array.isArray(run) ? marks(run) : words(run)));
}

export function drawSymbols(letters) {
  return drawBits([...letters].map((symbol) => ({ symbol })));
}

/** Only the words of some bits. */
export function plain(bits = []) {
  return bits.map((bit) => bit.text ?? "").join("");
}
