// The comparison report in real browsers, at a laptop's width and at a phone's.
// Each browser opens a page that holds the report in a frame, uses it, and sends back what it saw.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";
import { after, test } from "node:test";
import { DOKULAB, listen, startBrowser } from "../../../scripts/browser.js";

const WIDTHS = [1366, 390];
const folder = mkdtempSync(path.join(tmpdir(), "dokulab-"));
after(() => rmSync(folder, { recursive: true, maxRetries: 5 }));
const run = path.join(folder, "run");
const comparison = "compare order-3 order-4 order-5 -s propagate -s dlx -s sat --sample 4 --out";
execFileSync(DOKULAB, [...comparison.split(" "), run], { stdio: "pipe" });

/**
 * Runs in the browser.
 * @param {number} width
 */
async function useReport(width) {
  const frame = Object.assign(document.createElement("iframe"), { src: "/report", width, height: 800 });
  await new Promise((loaded) => document.body.appendChild(frame).addEventListener("load", loaded));
  const page = /** @type {Document} */ (frame.contentDocument);
  /** @type {(selector: string) => any[]} */
  const all = (selector) => [...page.querySelectorAll(selector)];
  /** @type {(target: Element) => void} */
  const click = (target) => void target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  all("details").forEach((part) => (part.open = true));

  const overflow = page.documentElement.scrollWidth - page.documentElement.clientWidth;
  /** @type {(label: SVGTextElement) => number} */
  const pixels = (label) => {
    const { a, b } = /** @type {DOMMatrix} */ (label.getScreenCTM());
    return parseFloat(getComputedStyle(label).fontSize) * Math.hypot(a, b);
  };
  const smallestText = Math.min(...all("svg text").map(pixels));

  const table = all("table").find((it) => it.querySelector("tr[data-strategy]"));
  const shown = () => [...table.tBodies[0].rows].filter((row) => row.offsetHeight > 0).map((row) => row.dataset);
  const [, order, strategy] = all("#filters select");
  order.value = "4";
  order.dispatchEvent(new Event("change", { bubbles: true }));
  const heading = [...table.querySelectorAll("th button")].find((it) => /^strategy$/i.test(it.textContent));
  [heading, heading].forEach(click);
  const sorted = shown().map((row) => `${row.corpus} ${row.strategy}`);
  strategy.value = "dlx";
  strategy.dispatchEvent(new Event("change", { bubbles: true }));
  const filtered = shown().length;

  const [key] = all('[data-plot="cactus"] [data-key]');
  const [curve] = all(`[data-plot="cactus"] [data-series="${key.dataset.key}"]`);
  const curveShown = [0, 1].map(() => (click(key), getComputedStyle(curve).display !== "none"));

  click(all("[data-point]")[0]);
  const dialog = all("dialog[open]")[0];
  const point = {
    fits: dialog.getBoundingClientRect().right <= width,
    cells: all("#point-grid td").length,
    command: all("#point-command")[0].textContent,
  };
  return { start: all("h2")[0].textContent, overflow, smallestText, sorted, filtered, curveShown, point };
}

const DRIVER = `<!doctype html><meta charset="utf-8"><body><script>
Promise.all(${JSON.stringify(WIDTHS)}.map(${useReport}))
  .catch((error) => String(error))
  .then((seen) => fetch("/seen", { method: "POST", body: JSON.stringify(seen) }));
</script>`;

/** @param {(origin: string) => unknown} open Shows an address in a browser. */
async function check(open) {
  const server = createServer(async (request, response) => {
    if (request.url === "/seen") server.emit("seen", JSON.parse(await text(request)));
    const body = request.url === "/report" ? readFileSync(path.join(run, "report.html")) : DRIVER;
    response.writeHead(200, { "content-type": "text/html" }).end(body);
  });
  /** @type {Promise<Awaited<ReturnType<typeof useReport>>[]>} */
  const answer = new Promise((resolve) => server.on("seen", resolve));
  await open(await listen(server));
  const seenAtEachWidth = await answer;
  assert.equal(seenAtEachWidth.length, WIDTHS.length, String(seenAtEachWidth));
  for (const { smallestText, point, ...seen } of seenAtEachWidth) {
    assert.deepEqual(seen, {
      start: "Findings",
      overflow: 0,
      sorted: ["sat", "propagate", "dlx", "(virtual best)"].map((name) => `order-4 ${name}`),
      filtered: 1,
      curveShown: [false, true],
    });
    assert.ok(smallestText >= 9, `text of ${smallestText} px`);
    assert.ok(point.fits && [81, 256, 625].includes(point.cells));
    const again = point.command.replace(/^dokulab/, '"$0"') + ' --no-plots --out "$1"';
    const out = path.join(mkdtempSync(path.join(folder, "again-")), "run");
    execFileSync("sh", ["-c", again, DOKULAB, out], { cwd: run, stdio: "pipe" });
    assert.equal(readFileSync(path.join(out, "runs.csv"), "utf8").match(/,solved,/g)?.length, 2);
  }
}

/**
 * Starts a browser with a home of its own. It ends with the tests.
 * @param {string[]} words
 */
function start([program, ...words]) {
  const env = { ...process.env, HOME: mkdtempSync(path.join(folder, "home-")) };
  const child = spawn(program, words, { env, detached: true, stdio: "ignore" });
  after(() => process.kill(-Number(child.pid)));
}

const patiently = { timeout: 180_000 };

test("in Chromium", patiently, () =>
  check(async (origin) => (await (await startBrowser([origin])).newPage()).goto(origin)),
);

test("in Firefox", patiently, () =>
  check((origin) => {
    const profile = mkdtempSync(path.join(folder, "profile-"));
    // Firefox's own traffic goes to our server, as a proxy, and so no further.
    const proxy = { type: 1, http: "127.0.0.1", ssl: "127.0.0.1", failover_direct: false, allow_bypass: false };
    const port = Number(new URL(origin).port);
    const settings = Object.entries({ ...proxy, http_port: port, ssl_port: port });
    const lines = settings.map(([name, value]) => `user_pref("network.proxy.${name}", ${JSON.stringify(value)});`);
    writeFileSync(path.join(profile, "user.js"), lines.join("\n"));
    start(["firefox-esr", "--headless", "--profile", profile, origin]);
  }),
);

test("in WebKit", patiently, () =>
  check((origin) => {
    const files = execFileSync("dpkg", ["--listfiles", "libwebkit2gtk-4.1-0"], { encoding: "utf8" }).split("\n");
    start(["xvfb-run", "--auto-servernum", String(files.find((it) => it.endsWith("/MiniBrowser"))), origin]);
  }),
);
