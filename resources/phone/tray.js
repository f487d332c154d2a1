// A throw in its tray, tumbling or at rest. Where the dice lie follows from the throw's id alone.

import { DICE, SYMBOLS } from "./art.js";
import { h } from "./dom.js";
import { counted } from "./marks.js";
import { paintSolid } from "./solid.js";

// A little less than the window's 1.4 s, since the phone hears of a throw a little later.
const TUMBLE_MS = 1330;
const WIDTH = 360;
const GLOWS = { x: "255,190,46", d: "255,68,56" };
const UP = [0, 0, 1];

export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Numbers from -1 to 1, always the same for one text. */
function seeded(text) {
  let state = 7;
  for (const letter of text) state = (Math.imul(state, 31) + letter.charCodeAt(0)) | 0;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return state / 2 ** 31;
  };
}

/** Resting places in reading order, loose enough to look thrown, and the way that each die comes in. */
function arrange({ id, dice }) {
  const random = seeded(id);
  const rows = dice.length <= 3 ? 1 : Math.max(2, Math.round(Math.sqrt(dice.length / 1.7)));
  const columns = Math.ceil(dice.length / rows);
  const radius = Math.min(rows > 1 ? 44 : 50, WIDTH / (columns * 2.25 + 0.5));
  const [across, along] = [Math.min(2.6 * radius, (WIDTH - radius / 2) / columns), 2.25 * radius];
  const height = Math.round(rows * along + 0.6 * radius);
  const places = [];
  for (let row = 0; row < rows; row++) {
    const length = Math.floor(dice.length / rows) + (row < dice.length % rows);
    for (let column = 0; column < length; column++) {
      places.push({
        x: WIDTH / 2 + (column - (length - 1) / 2) * across + random() * 0.1 * radius,
        y: height / 2 + (row - (rows - 1) / 2) * along + random() * 0.12 * radius,
        turn: random() * 0.4,
        heading: 0.45 + random() * 0.25,
        spin: random() * 5,
        time: 0.93 + random() * 0.07,
        hops: 3 + random() * 0.5,
      });
    }
  }
  return { radius, height, places };
}

/** Where a die is when so much of the throw has passed. It rolls in from the lower left, hopping. */
function pose(place, radius, passed) {
  const left = Math.max(0, 1 - passed / place.time);
  const way = left ** 2.6 * (WIDTH + radius);
  const [cos, sin] = [Math.cos(place.heading), Math.sin(place.heading)];
  return {
    x: place.x - way * cos,
    y: place.y + way * sin * left,
    lift: Math.abs(Math.sin(left * place.hops * Math.PI)) * left ** 1.5 * 1.6,
    turns: [
      [UP, place.turn + place.spin * left ** 2],
      [[-sin, cos, 0], -15 * left ** 1.7],
    ],
  };
}

function blot(pen, x, y, reach, colour, strength) {
  const fall = pen.createRadialGradient(x, y, 0.4 * reach, x, y, reach);
  fall.addColorStop(0, `rgba(${colour},${strength})`);
  fall.addColorStop(1, `rgba(${colour},0)`);
  pen.fillStyle = fall;
  pen.fillRect(x - reach, y - reach, 2 * reach, 2 * reach);
}

function paint(canvas, thrown, { passed = 1, printed = true, glowing = false }) {
  const { radius, height, places } = arrange(thrown);
  const density = Math.min(3, Math.max(2, Math.ceil(devicePixelRatio)));
  if (canvas.width !== WIDTH * density) [canvas.width, canvas.height] = [WIDTH * density, height * density];
  const pen = canvas.getContext("2d");
  pen.setTransform(density, 0, 0, density, 0, 0);
  pen.clearRect(0, 0, WIDTH, height);
  const poses = thrown.dice.map(([die, face], at) => ({ die, face, ...pose(places[at], radius, passed) }));
  for (const { die, face, x, y, lift } of poses) {
    const cast = (0.16 + 0.25 * lift) * radius;
    blot(pen, x + 0.7 * cast, y + cast, 1.02 * radius, "3,6,13", 0.42 / (1 + lift));
    const glow = GLOWS[DICE[die].faces[face]];
    if (glow && glowing) blot(pen, x, y, 1.45 * radius, glow, 0.6);
  }
  for (const { die, face, x, y, lift, turns } of poses.sort((one, other) => one.lift - other.lift)) {
    const size = radius * (1 + 0.14 * lift);
    pen.save();
    pen.transform(size, 0, 0, size, x, y - 0.3 * lift * radius);
    paintSolid(pen, die, face, turns, printed);
    pen.restore();
  }
}

function tumble(canvas, thrown) {
  // Dice that lay still with their faces showing would tell the result before the other screens do.
  if (isCalm()) {
    paint(canvas, thrown, { printed: false });
    return;
  }
  const start = performance.now();
  const frame = () => {
    const passed = Math.min(1, (performance.now() - start) / TUMBLE_MS);
    paint(canvas, thrown, { passed });
    if (passed < 1 && canvas.isConnected) requestAnimationFrame(frame);
  };
  frame();
}

function faceText([die, index]) {
  const face = DICE[die].faces[index];
  const shows = /\d/.test(face) ? face : counted([...face].map((letter) => SYMBOLS[letter].label));
  return `${DICE[die].label}: ${shows || "blank"}`;
}

function tray(thrown, label, made) {
  return h("canvas", { key: thrown.id, class: "tray", role: "img", "aria-label": label, made });
}

export function stillTray(thrown) {
  const label = thrown.dice.map(faceText).join("; ");
  return tray(thrown, label, (canvas) => paint(canvas, thrown, { glowing: true }));
}

export function tumblingTray(thrown) {
  return tray(thrown, "The dice are rolling", (canvas) => tumble(canvas, thrown));
}
