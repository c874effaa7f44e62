// Headless Chromium with the userscript installed, beside a running `dokulab serve`.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { DOKULAB, startBrowser } from "../../../scripts/browser.js";
import { REAL_APP, startSite } from "./site.js";

/** Its first row is 534678912. */
const PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

/**
 * @param {string[]} args
 * @param {string} input
 * @returns {string} Standard output, if the command worked, be the news good or bad.
 */
export function dokulab(args, input) {
  try {
    return execFileSync(DOKULAB, args, { input, encoding: "utf8" });
  } catch (error) {
    const { status, stdout } = /** @type {{status: number, stdout: string}} */ (error);
    if (status !== 1) throw error;
    return stdout;
  }
}

/** @returns {string} The id with data of the link that dokulab makes for the puzzle. */
export function classicId() {
  const link = new URL(dokulab(["convert", "--to", "sudokupad"], PUZZLE));
  return decodeURIComponent(link.pathname.slice(1));
}

/**
 * Starts the site, the server and the browser, until the file's tests end.
 * @returns {Promise<(id?: string) => Promise<Player>>} What opens a puzzle in a fresh profile.
 */
export async function launch() {
  const site = await startSite();
  const server = spawn(DOKULAB, ["serve", "--port", "0", "--allow-origin", site]);
  after(() => server.kill());
  const [serverUrl] = await once(createInterface(server.stdout), "line");
  const userscript = await (await fetch(`${serverUrl}/dokulab.user.js`)).text();

  const browser = await startBrowser([site, serverUrl]);

  return async (id = classicId()) => {
    const page = await browser.newPage({ viewport: { width: 1100, height: 720 } });
    page.setDefaultTimeout(120_000);
    await page.goto(`${site}/?puzzleid=${encodeURIComponent(id)}&setting-toolpen=1`);
    await page.addScriptTag({ content: userscript });
    await page.waitForSelector("#control-dokulab");
    if (REAL_APP) await page.click(".dialog-options button:has-text('Start')");
    return new Player(page);
  };
}

/** What a person does with the mouse and the keyboard, and what they see. */
export class Player {
  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
  }

  /**
   * @param {"normal" | "centre" | "colour"} tool
   * @param {number} cell Counted by rows from 0.
   * @param {string} keys
   */
  async enter(tool, cell, keys) {
    await this.page.click(`#control-${tool}`);
    await this.page.locator(".cell").nth(cell).click({ force: true });
    await this.page.keyboard.type(keys);
  }

  /**
   * Clicks, and waits for the dialog to settle.
   * @param {string} selector
   * @returns {Promise<string>} The dialog's summary.
   */
  async press(selector) {
    await this.page.click(selector);
    return this.read("summary");
  }

  /** @param {string} part The summary, or the name of a check. */
  async read(part) {
    return this.page.innerText(`#dokulab[aria-busy=false] #dokulab-${part}`);
  }

  /** @returns {Promise<string>} The player's digits in the first row. */
  async firstRow() {
    const cells = await this.page.evaluate(() => Framework.app.puzzle.cells.map((c) => c.value));
    return cells.slice(0, 9).map((value) => value ?? ".").join("");
  }
}
