import assert from "node:assert/strict";
import { afterEach, test } from "node:test";
import lz from "lz-string";
import { classicId, launch } from "./player.js";

const open = await launch();

/** @type {import("./player.js").Player} */
let player;
afterEach(() => player.page.close());

test("a mistake is found, rewound and redone", async () => {
  player = await open();
  await player.enter("normal", 2, "4");
  assert.equal(await player.press("#control-dokulab"), "Nothing is wrong so far.");
  assert.ok(await player.page.isDisabled("#dokulab-rewind"));
  await player.page.click("#dokulab-close");

  await player.enter("normal", 3, "2");
  await player.enter("centre", 5, "68");
  await player.enter("normal", 6, "9");
  const answer = player.page.waitForResponse("**/v1/check");
  assert.equal(await player.press("#control-dokulab"), "The puzzle is broken.");
  assert.equal((await (await answer).json()).undos, 4);
  assert.match(await player.read("digits"), /Mistake/);
  assert.match(await player.read("centre"), /Sound/);

  assert.match(await player.press("#dokulab-rewind"), /^Rewound by 4 undos/);
  assert.equal(await player.firstRow(), "..4......");
  await player.page.click("#dokulab-close");
  await player.page.click("#control-redo");
  assert.equal(await player.firstRow(), "..42.....");
});

test("colours are checked and rewound by the chosen grouping", async () => {
  player = await open();
  await player.enter("colour", 2, "4");
  await player.enter("colour", 3, "4");
  await player.press("#control-dokulab");
  assert.match(await player.read("colours"), /no grouping was chosen/);
  await player.page.selectOption("#dokulab-grouping", "auto");
  assert.match(await player.read("colours"), /Fits parity, entropy$/);
  await player.page.selectOption("#dokulab-grouping", "clones");
  assert.match(await player.read("colours"), /Mistake/);
  assert.match(await player.press("#dokulab-rewind"), /^Rewound by 1 undo\./);
});

test("without the server, the dialog says how to start it", async () => {
  player = await open();
  await player.page.route("**/v1/check", (route) => route.abort("connectionrefused"));
  assert.match(await player.press("#control-dokulab"), /not running/);
  assert.match(await player.page.innerText("#dokulab code"), /^dokulab serve --port \d+$/);
  await player.page.unrouteAll();
  assert.equal(await player.press("#dokulab-again"), "Nothing is wrong so far.");
});

test("a variant is classic only if the player says so, and its rules stay text", async () => {
  const puzzle = JSON.parse(lz.decompressFromBase64(classicId().slice(3)));
  puzzle.metadata = { rules: "Mind the <i>knights</i>" };
  player = await open(`scl${lz.compressToBase64(JSON.stringify(puzzle))}`);
  assert.match(await player.press("#control-dokulab"), /variant.*<i>knights<\/i>/);
  assert.equal(await player.press("#dokulab-classic"), "Nothing is wrong so far.");
  assert.match(await player.page.innerText("#dokulab .note"), /assuming classic rules/);
});
