// The display's live page, in a real browser.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { DOKULAB, startBrowser } from "../../../scripts/browser.js";

const EASY = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
const SOLVED = "483921657967345821251876493548132976729564138136798245372689514814253769695417382";

/**
 * Starts a server, and reads its URL from the first line of one stream.
 * @param {string} words
 * @param {"stdout" | "stderr"} stream
 */
async function start(words, stream) {
  const child = spawn(DOKULAB, ["regions", ...words.split(" "), "--listen", "0"]);
  after(() => child.kill());
  const [line] = await once(createInterface(child[stream]), "line");
  return { child, url: String(line).replace("live page: ", "") };
}

const network = await start("run --delay 40ms --hold", "stderr");
const display = await start("display", "stdout");
const brief = await start("run", "stderr");
const browser = await startBrowser([network.url, display.url, brief.url]);

/** @param {string} url */
async function open(url) {
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.goto(url);
  await page.getByText("0 of 81 cells known").waitFor();
  // Messages are on the page for a moment only, so they are noted as they appear.
  const flown = await page.evaluateHandle(() => {
    /** @type {string[]} */
    const digits = [];
    new MutationObserver((changes) => {
      for (const node of changes.flatMap((change) => [...change.addedNodes])) {
        if (node instanceof SVGGElement) digits.push(node.textContent ?? "");
      }
    }).observe(document.body, { childList: true, subtree: true });
    return digits;
  });
  const grid = async () => (await page.locator(".digit").allTextContents()).map((it) => it || ".").join("");
  return { page, flown, grid };
}

test("the grid fills in while messages pass between regions", async () => {
  const { page, flown, grid } = await open(network.url);
  network.child.stdin.end(`${EASY}\n`);
  await page.getByText("solved: 81 of 81 cells known, 972 messages between regions").waitFor();
  assert.equal(await grid(), SOLVED);
  assert.equal(await page.locator(".digit.given").count(), 32);
  assert.ok((await flown.jsonValue()).length >= 100);
  assert.match(await page.locator("#log").innerText(), /([A-I]) → [A-I] → [A-I] → \1 from the/);
  await page.close();
});

test("a run that ends names each puzzle, and why it was not solved", async () => {
  const { page, grid } = await open(brief.url);
  brief.child.stdin.end(`12..34..........\n${"11".padEnd(81, ".")}\n${EASY}\n`);
  await once(brief.child, "exit");
  await page.getByText("Puzzle 3 (standard input, line 3): solved: 81 of 81 cells known. The run is over.").waitFor();
  assert.equal(await grid(), SOLVED);
  assert.deepEqual(await page.locator("#results li").allTextContents(), [
    "Puzzle 3 (standard input, line 3): solved",
    "Puzzle 2 (standard input, line 2): unsolvable: the givens clash: r1c1 and r1c2 both hold 1 in row 1",
    "Puzzle 1 (standard input, line 1): unsupported: regions solve 9x9 grids only",
  ]);
  await page.close();
});

test("a lone display follows /show, keeps text as text, and says when it is gone", async () => {
  const { page, flown, grid } = await open(display.url);
  const message = { row: 1, column: 2, value: 7, uuid: "u", "nb-of-msg": 3, path: ["C"] };
  await fetch(`${display.url}/show`, { method: "POST", body: JSON.stringify(message) });
  await page.getByText("C knows 7 in row 1, column 2").waitFor();
  assert.equal(await grid(), ".......7".padEnd(81, "."));
  assert.deepEqual(await flown.jsonValue(), ["7", "7", "7", "7"]);
  assert.ok(await page.isVisible("#untraced"));

  const passage = { region: "I", side: "south", message: { ...message, path: ["<b>C</b>"] } };
  await fetch(`${display.url}/passed`, { method: "POST", body: JSON.stringify(passage) });
  await page.getByText("<b>C</b> → I from the south").waitFor();

  display.child.kill();
  await page.getByText("The display does not answer").waitFor();
  assert.equal((await grid())[7], "7");
});
