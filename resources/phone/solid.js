// One solid die on a canvas, shaded and printed as in the window.
// Space has x to the right, y away from the viewer and z up from the felt.

import { DICE, SOLIDS, SYMBOLS } from "./art.js";

// The viewer leans back a little from straight above, or a cube at rest would be a flat square.
const LEAN = (15 * Math.PI) / 180;
const LAMP = [-0.42, 0.36, 0.833];
const WHITE = [255, 255, 255];
const paths = new Map();

function path(text) {
  if (!paths.has(text)) paths.set(text, new Path2D(text));
  return paths.get(text);
}

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const mix = (one, other, share) => one.map((each, at) => each + (other[at] - each) * share);
const css = (colour) => `rgb(${colour.map(Math.round).join(",")})`;

function turned(vector, axis, angle) {
  const [[x, y, z], [a, b, c]] = [vector, axis];
  const across = [b * z - c * y, c * x - a * z, a * y - b * x];
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return vector.map((each, at) => each * cos + across[at] * sin + axis[at] * dot(axis, vector) * (1 - cos));
}

/** The plastic with so much light on it. Shade deepens the colour and does not grey it. */
function shade(colour, light) {
  const deep = colour.map((each, at) => each * [0.47, 0.4, 0.42][at]);
  return mix(mix(deep, colour, Math.min(1, light / 0.95)), WHITE, 0.24 * light ** 30);
}

function printNumber(pen, digits, solid) {
  const [size, widest] = solid.number;
  const isUnderlined = solid.facets.length > 6 && ["6", "9"].includes(digits);
  pen.font = "bold 100px system-ui, sans-serif";
  pen.textAlign = "center";
  const scale = Math.min(size / 100, widest / pen.measureText(digits).width);
  pen.scale(scale, scale);
  pen.fillText(digits, 0, isUnderlined ? 32 : 38);
  if (isUnderlined) pen.fillRect(-24, 39, 48, 9);
}

function printSymbols(pen, letters, solid) {
  [...letters].forEach((letter, at) => {
    const [size, x, y] = (letters.length === 2 ? solid.pair : solid.lone)[at];
    pen.save();
    pen.transform(size, 0, 0, size, x, y);
    pen.fill(path(SYMBOLS[letter].path), "evenodd");
    pen.restore();
  });
}

/**
 * Paints a die one unit in radius at the origin: first with `face` up, then turned by each of `turns`,
 * which are an axis and an angle. A die that is not `printed` tells nothing.
 */
export function paintSolid(pen, key, face, turns, printed) {
  const die = DICE[key];
  const solid = SOLIDS[die.faces.length];
  const colour = [1, 3, 5].map((at) => Number.parseInt(die.colour.slice(at, at + 2), 16));
  const [topRight, topDown, top] = solid.facets[face];
  const seen = (vector) =>
    [...turns, [[1, 0, 0], -LEAN]].reduce(
      (so, [axis, angle]) => turned(so, axis, angle),
      [dot(vector, topRight), -dot(vector, topDown), dot(vector, top)],
    );
  solid.facets.forEach((facet, index) => {
    const [right, down, normal, centre] = facet.map(seen);
    if (normal[2] < 0.02) return;
    const plastic = shade(colour, Math.min(1, Math.max(0, 0.2 + 0.8 * dot(normal, LAMP))));
    pen.save();
    pen.transform(right[0], -right[1], down[0], -down[1], centre[0], -centre[1]);
    pen.fillStyle = pen.strokeStyle = css(mix(mix(plastic, colour, 0.5), WHITE, 0.2));
    pen.lineWidth = 0.02;
    pen.lineJoin = "round";
    const edge = path(`M${solid.corners.join("L")}Z`);
    pen.fill(edge);
    pen.stroke(edge);
    pen.fillStyle = css(plastic);
    pen.fill(path(solid.plate));
    // Print is strongest on the face that is up, so that the result stands out from its neighbours.
    const level = normal[1] * Math.sin(LEAN) + normal[2] * Math.cos(LEAN);
    const onTop = Math.min(1, Math.max(0, (level - 0.76) * 5));
    pen.globalAlpha = Math.max(0, onTop + (1 - onTop) * Math.min(0.2, (normal[2] - 0.1) * 2));
    pen.fillStyle = die.ink;
    if (printed) (/\d/.test(die.faces[index]) ? printNumber : printSymbols)(pen, die.faces[index], solid);
    pen.restore();
  });
}
