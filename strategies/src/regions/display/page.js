// The live page of the display: it asks for the state, and draws what is new.

/**
 * @typedef {"north" | "east" | "south" | "west"} Side
 * @typedef {{row: number, column: number, value: number, path: string[]}} Message
 * @typedef {{number: number, region: number, side: Side | null, message: Message}} Arrival
 * @typedef {{name: string | null, status: string, reason: string | null}} Ending
 * @typedef {{grid: string, givens: string, status: string | null, received: number[],
 *   shown: number, passed: number, events: Arrival[], name: string | null, results: Ending[],
 *   over: boolean}} State
 */

const NAMES = "ABCDEFGHI";
const CELL = 46;
const HALF_REGION = 1.5 * CELL;
const PITCH = 220;
/** Each wire has a lane for each direction, this far from its middle. */
const LANE = 11;
const POLL_MS = 100;
const FLIGHT_MS = 600;
const LOG_LINES = 26;
/** @type {Record<Side, [number, number]>} */
const TOWARD = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };

/** @param {string} id */
function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function draw(parent, tag, attributes, text = "") {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  shape.textContent = text;
  return parent.appendChild(shape);
}

/** @param {number} region */
function centreOf(region) {
  return [((region % 3) + 0.5) * PITCH, (Math.floor(region / 3) + 0.5) * PITCH];
}

const network = byId("network");
for (const line of [0.5, 1.5, 2.5]) {
  for (const at of [line * PITCH - LANE, line * PITCH + LANE]) {
    draw(network, "path", { class: "wire", d: `M${at} 0V${3 * PITCH}M0 ${at}H${3 * PITCH}` });
  }
}
// Messages fly under the regions, so that they seem to leave one and enter the next.
const sky = draw(network, "g", {});
const cells = Array.from({ length: 81 }, (_, cell) => {
  const [row, column] = [Math.floor(cell / 9), cell % 9];
  const [left, top] = centreOf(3 * Math.floor(row / 3) + Math.floor(column / 3));
  const [x, y] = [left + ((column % 3) - 1) * CELL, top + ((row % 3) - 1) * CELL];
  const square = { class: "cell", x: x - CELL / 2, y: y - CELL / 2, width: CELL, height: CELL };
  return { square: draw(network, "rect", square), digit: draw(network, "text", { class: "digit", x, y }) };
});
const counts = Array.from(NAMES, (name, region) => {
  const [x, y] = centreOf(region).map((middle) => middle - HALF_REGION);
  draw(network, "rect", { class: "frame", x, y, width: 3 * CELL, height: 3 * CELL });
  draw(network, "text", { class: "name", x, y: y - 12 }, name);
  return draw(network, "text", { class: "count", x: x + 3 * CELL, y: y - 12 });
});

/**
 * Sends a digit along the wire on one side of a region, toward the region or away from it.
 * @param {number} value
 * @param {number} region
 * @param {Side} side
 * @param {boolean} inward
 */
function fly(value, region, side, inward) {
  const [[x, y], [dx, dy]] = [centreOf(region), TOWARD[side]];
  const lane = inward ? LANE : -LANE;
  const ends = [HALF_REGION, PITCH - HALF_REGION].map((far) => ({
    transform: `translate(${x + dx * far + dy * lane}px, ${y + dy * far - dx * lane}px)`,
  }));
  const message = draw(sky, "g", { class: "message" });
  draw(message, "circle", { r: 10 });
  draw(message, "text", {}, String(value));
  message.animate(inward ? ends.reverse() : ends, { duration: FLIGHT_MS, fill: "both" });
  setTimeout(() => message.remove(), FLIGHT_MS);
}

/** @param {Arrival} arrival */
function logLine({ region, side, message }) {
  const line = document.createElement("li");
  const fact = `${message.value} in row ${message.row}, column ${message.column}`;
  line.className = side ? "passed" : "shown";
  line.textContent = side
    ? `${[...message.path, NAMES[region]].join(" → ")} from the ${side}: ${fact}`
    : `Region ${NAMES[region]} knows ${fact}`;
  return line;
}

/** @param {Ending} ending */
function resultLine({ name, status, reason }) {
  const line = document.createElement("li");
  line.textContent = [name, status, reason].filter(Boolean).join(": ");
  return line;
}

let lastDrawn = 0;

/** @param {State} state */
function show(state) {
  cells.forEach(({ square, digit }, cell) => {
    digit.textContent = state.grid[cell].replace(".", "");
    digit.classList.toggle("given", state.givens[cell] !== ".");
    square.classList.toggle("known", state.grid[cell] !== ".");
  });
  counts.forEach((count, region) => (count.textContent = String(state.received[region])));
  const known = `${state.grid.replaceAll(".", "").length} of 81 cells known`;
  const passed = state.passed ? `, ${state.passed} messages between regions` : "";
  const progress = state.status === "unsupported" ? null : known + passed;
  const ending = state.over ? ". The run is over." : "";
  byId("status").textContent = [state.name, state.status, progress].filter(Boolean).join(": ") + ending;
  byId("ended").hidden = state.results.length === 0;
  byId("results").replaceChildren(...state.results.map(resultLine));
  byId("untraced").hidden = state.passed > 0 || state.shown === 0;

  const newest = state.events.at(-1)?.number ?? 0;
  if (newest === lastDrawn) return;
  byId("log").replaceChildren(...state.events.slice(-LOG_LINES).reverse().map(logLine));
  for (const { number, region, side, message } of state.events) {
    if (number <= lastDrawn) continue;
    if (side) {
      fly(message.value, region, side, true);
    } else if (state.passed === 0) {
      for (const output of /** @type {Side[]} */ (Object.keys(TOWARD))) {
        fly(message.value, region, output, false);
      }
    }
  }
  lastDrawn = newest;
}

async function follow() {
  try {
    /** @type {State} */
    const state = await (await fetch("state", { cache: "no-store" })).json();
    show(state);
    if (state.over) return;
  } catch {
    byId("status").textContent = "The display does not answer. This is the last that it showed.";
  }
  setTimeout(follow, POLL_MS);
}

follow();
