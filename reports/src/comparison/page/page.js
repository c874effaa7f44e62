// Sorts and filters the report's tables, switches curves off, and opens the puzzle behind a mark.

/**
 * @typedef {[height: number, width: number, cells: string]} Grid
 * @typedef {[corpus: string, id: string, grid: Grid | null]} Puzzle
 * @typedef {[puzzle: number, seed: string, first: string, second: string]} Point
 * @typedef {{strategies: string[], points: Point[]}} Plot
 */

/** How far a picture may shrink, and grow, from the size at which it was drawn. */
const SCALES = [0.78, 1.25];
/** @type {Record<string, number>} */
const UNITS = { ns: 1e-9, µs: 1e-6, ms: 1e-3, GiB: 1024 };

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * What a cell of numbers sorts by. One without a number comes last.
 * @param {string} text
 */
function quantity(text) {
  const [, number, whole, unit] = text.match(/(\d[\d.]*(?:e-?\d+)?)(?:\/(\d+))? ?(\S*)/) ?? [];
  return number ? (Number(number) / Number(whole ?? 1)) * (UNITS[unit] ?? 1) : NaN;
}

/**
 * @param {HTMLTableElement} table
 * @param {HTMLTableCellElement} heading
 */
function sortBy(table, heading) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  table.querySelectorAll("th").forEach((other) => other.removeAttribute("aria-sort"));
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const byName = new Intl.Collator("en", { numeric: true }).compare;
  const keyed = [...table.tBodies[0].rows].map((row) => {
    const text = row.cells[heading.cellIndex].textContent ?? "";
    return { row, text, value: quantity(text) };
  });
  keyed.sort((a, b) => {
    if (!heading.classList.contains("number")) return sign * byName(a.text, b.text);
    return Number(isNaN(a.value)) - Number(isNaN(b.value)) || sign * (a.value - b.value) || 0;
  });
  for (const { row } of keyed) {
    row.classList.remove("group");
    table.tBodies[0].append(row);
  }
}

for (const table of document.querySelectorAll("table")) {
  for (const heading of table.querySelectorAll("th")) {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    button.addEventListener("click", () => sortBy(table, heading));
    heading.append(button);
  }
}

element("filters").addEventListener("change", () => {
  const [corpus, order, strategy] = [...element("filters").querySelectorAll("select")].map((menu) => menu.value);
  for (const row of document.querySelectorAll("tr")) {
    const tags = row.dataset;
    if (tags.strategy === undefined) continue;
    // The totals hold every order, so they would answer to each.
    const hasOrder = tags.corpus !== "(all)" && tags.order?.split(" ").includes(order);
    const isWanted = (!corpus || tags.corpus === corpus) && (!strategy || tags.strategy === strategy);
    row.hidden = !(isWanted && (!order || hasOrder));
  }
});

for (const picture of document.querySelectorAll("svg")) {
  const [least, most] = SCALES.map((scale) => `${scale * picture.viewBox.baseVal.width}px`);
  picture.style.minWidth = least;
  picture.style.maxWidth = most;
  for (const key of picture.querySelectorAll("[data-key]")) {
    const toggle = () => {
      const isOn = key.getAttribute("aria-pressed") === "false";
      key.setAttribute("aria-pressed", String(isOn));
      const marks = picture.querySelectorAll(`[data-series="${key.getAttribute("data-key")}"]`);
      marks.forEach((mark) => mark.classList.toggle("off", !isOn));
    };
    key.setAttribute("role", "button");
    key.setAttribute("tabindex", "0");
    key.setAttribute("aria-pressed", "true");
    key.addEventListener("click", toggle);
    key.addEventListener("keydown", (event) => {
      if (event instanceof KeyboardEvent && event.key === "Enter") toggle();
    });
  }
}

/**
 * A word as a shell must be given it.
 * @param {string} word
 */
function quoted(word) {
  return /^[\w.,:=/+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** @param {Grid | null} grid */
function drawGrid(grid) {
  const table = /** @type {HTMLTableElement} */ (element("point-grid"));
  table.replaceChildren();
  table.hidden = !grid;
  element("point-place").textContent = grid ? "The puzzle before the shuffle:" : "The puzzle is in puzzles.csv.";
  if (!grid) return;
  const [height, width, text] = grid;
  const side = height * width;
  const cells = text.split(side > 9 ? " " : "");
  for (let row = 0; row < side; row++) {
    const line = table.insertRow();
    for (let column = 0; column < side; column++) {
      const cell = line.insertCell();
      cell.textContent = cells[row * side + column].replace(/^[.0]$/, "");
      cell.classList.toggle("box-top", row % height === 0);
      cell.classList.toggle("box-left", column % width === 0);
    }
  }
}

/** @type {{puzzles: Puzzle[], plots: Record<string, Plot>}} */
const { puzzles, plots } = JSON.parse(element("points").textContent ?? "");

/**
 * @param {Plot} plot
 * @param {Point} point
 */
function showPoint({ strategies }, [puzzle, seed, ...outcomes]) {
  const [corpus, id, grid] = puzzles[puzzle];
  element("point-name").textContent = `Puzzle ${id} of ${corpus}, seed ${seed}`;
  const lines = strategies.map((strategy, side) => {
    const line = document.createElement("li");
    line.textContent = `${strategy}: ${outcomes[side]}`;
    return line;
  });
  element("point-runs").replaceChildren(...lines);
  const words = ["dokulab", "compare", "--experiment", ".", "--puzzle", corpus, id, "--seed", seed];
  words.push(...strategies.flatMap((strategy) => ["-s", strategy]));
  element("point-command").textContent = words.map(quoted).join(" ");
  drawGrid(grid);
  /** @type {HTMLDialogElement} */ (element("point")).showModal();
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element) || !target.hasAttribute("data-point")) return;
  const plot = plots[target.closest("figure")?.dataset.plot ?? ""];
  showPoint(plot, plot.points[Number(target.getAttribute("data-point"))]);
});
