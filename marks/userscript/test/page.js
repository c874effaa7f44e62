// A 9x9 player with SudokuPad's page API: one cell is selected at a time, and one undo takes back
// one edit.

/** @typedef {{cell: number, tool: keyof typeof LETTERS, symbol: string}} Edit */

/** The letter of each tool's action in a replay. */
const LETTERS = { normal: "B", centre: "D", colour: "E" };

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/**
 * @param {typeof import("lz-string")} lz
 * @returns {PadFramework}
 */
export function start(lz) {
  const id = new URLSearchParams(location.search).get("puzzleid") ?? "";
  const sourcePuzzle = JSON.parse(lz.decompressFromBase64(id.replace(/^scl/, "")));
  /** @type {Edit[]} */
  const done = [];
  /** @type {Edit[]} */
  const undone = [];
  /** @type {(() => void)[]} */
  const unbound = [];
  /** @type {Edit["tool"]} */
  let tool = "normal";
  let selected = 0;
  let log = "";

  /** @param {number} cell */
  function marksOf(cell) {
    /** @type {Record<Edit["tool"], string[]>} */
    const marks = { normal: [], centre: [], colour: [] };
    for (const { tool, symbol } of done.filter((edit) => edit.cell === cell)) {
      const others = tool === "normal" ? [] : marks[tool].filter((mark) => mark !== symbol);
      marks[tool] = marks[tool].includes(symbol) ? others : [...others, symbol];
    }
    return marks;
  }

  const boxes = Array.from({ length: 81 }, (_, cell) => {
    const box = find("#grid").appendChild(document.createElement("div"));
    box.className = "cell";
    box.addEventListener("click", () => (selected = cell));
    return box;
  });

  /** @type {PadPuzzle} */
  const puzzle = {
    currentPuzzle: sourcePuzzle,
    undoStack: done,
    get cells() {
      return boxes.map((_, cell) => ({ value: marksOf(cell).normal[0] }));
    },
    serializeState() {
      const marks = boxes.map((_, cell) => marksOf(cell));
      return { cells: marks.map(({ normal, centre, colour }) => `${normal}/${centre}//${colour}`) };
    },
    act(action) {
      const isUndo = typeof action === "object" && action.type === "undo";
      const [from, to] = isUndo ? [done, undone] : [undone, done];
      to.push(...from.splice(-1));
      log += isUndo ? "G_0" : "H_0";
    },
  };

  for (const name of /** @type {Edit["tool"][]} */ (Object.keys(LETTERS))) {
    find(`#control-${name}`).addEventListener("click", () => (tool = name));
  }
  find("#control-redo").addEventListener("click", () => puzzle.act({ type: "redo" }));
  document.addEventListener("keydown", ({ key }) => {
    if (!/^\d$/.test(key)) return;
    done.push({ cell: selected, tool, symbol: key });
    undone.length = 0;
    log += `J_0I${selected.toString(16).padStart(2, "0")}_0${LETTERS[tool]}${key}_0`;
  });

  return {
    app: {
      puzzle,
      sourcePuzzle,
      getReplay: () =>
        JSON.stringify({ type: "clzw", rows: 9, cols: 9, data: lz.compressToBase64(log) }),
      refreshControls: () => unbound.splice(0).forEach((bind) => bind()),
    },
    getSetting: () => undefined,
    addAuxButton({ name, title, content, onClick }) {
      const button = find("#controls").appendChild(document.createElement("button"));
      Object.assign(button, { id: `control-${name}`, title, innerHTML: content });
      unbound.push(() => button.addEventListener("click", onClick));
    },
    showDialog({ parts }) {
      const dialog = document.body.appendChild(document.createElement("dialog"));
      dialog.append(...parts.flatMap((part) => [part.content ?? "", ...(part.children ?? [])]));
      dialog.showModal();
    },
    closeDialog: () => find("dialog").remove(),
  };
}
