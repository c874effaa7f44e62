// What only SudokuPad itself can confirm.

import assert from "node:assert/strict";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { classicId, dokulab, launch } from "./player.js";
import { REAL_APP } from "./site.js";

assert.ok(REAL_APP, "set SUDOKUPAD_DIR to a copy of the app");
const open = await launch();

test("the app opens a rewound replay with redo intact", async (context) => {
  const folder = await mkdtemp(path.join(tmpdir(), "dokulab-"));
  context.after(() => rm(folder, { recursive: true }));
  const out = path.join(folder, "rewound.replay");
  const first = await open();
  await first.enter("normal", 2, "4");
  await first.enter("normal", 3, "2");
  await first.enter("normal", 5, "8");
  const progress = await first.page.evaluate(() => Framework.app.getReplay());
  dokulab(["check", "--puzzle", classicId(), "--rewind", "--out", out], progress);

  const second = await open();
  const file = JSON.stringify(await readFile(out, "utf8"));
  await second.page.evaluate(`Framework.features.replaysave.loadPayload(${file})`);
  await second.page.evaluate(() => Framework.closeDialog());
  assert.equal(await second.firstRow(), "..4......");
  await second.page.click("#control-redo");
  assert.equal(await second.firstRow(), "..42.....");
});

/**
 * A seeded run of actions in the app's in-page form, long enough to pass its checkpoints.
 * @param {number} seed
 */
function randomGame(seed) {
  const below = (/** @type {number} */ bound) => (seed = (seed * 48271) % 2147483647) % bound;
  const cell = () => `r${1 + below(2)}c${1 + below(9)}`;
  const edit = () => `${["vl", "cd", "pm", "co", "cl"][below(5)]}:${1 + below(4)}`;
  const kinds = [
    () => ["ds", `sl:${cell()}`, edit()],
    () => [`sl:${cell()}`],
    () => [edit()],
    () => ["gs", "ds", `sl:${cell()}`, `pe:${1 + below(2)}`, "ds", "ge"],
    () => Array(1 + below(3)).fill("ud"),
    () => Array(1 + below(2)).fill("rd"),
  ];
  return Array.from({ length: 300 }, () => kinds[below(kinds.length)]()).flat();
}

test("long random games need the undos that the server counts", async () => {
  for (let seed = 1; seed <= 5; seed++) {
    const player = await open();
    await player.page.evaluate(
      (actions) => actions.forEach((action) => Framework.app.puzzle.act(action)),
      randomGame(seed),
    );
    const answer = player.page.waitForResponse("**/v1/check");
    assert.equal(await player.press("#control-dokulab"), "The puzzle is broken.");
    const { undos } = await (await answer).json();
    assert.match(await player.press("#dokulab-rewind"), new RegExp(`^Rewound by ${undos} undo`));
    await player.page.evaluate(() => Framework.app.puzzle.act({ type: "redo" }));
    await player.page.click("#dokulab-close");
    assert.equal(await player.press("#control-dokulab"), "The puzzle is broken.");
    await player.page.close();
  }
});
