// What the browser tests share. All that is started here stops when the file's tests end.

import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** The binary under test. */
export const DOKULAB =
  process.env.DOKULAB ?? fileURLToPath(new URL("../target/debug/dokulab", import.meta.url));

/**
 * @param {import("node:http").Server} server
 * @returns {Promise<string>} Its origin, on a free loopback port.
 */
export async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  after(() => server.close().closeAllConnections());
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return `http://127.0.0.1:${port}`;
}

/**
 * Starts a headless Chromium that reaches only these servers, and files.
 * @param {string[]} urls Each on 127.0.0.1.
 */
export async function startBrowser(urls) {
  // Everything else goes to a proxy that refuses it. Playwright's own filter would answer CORS
  // preflights in the servers' place.
  const deadEnd = await listen(createServer((_, response) => response.writeHead(403).end()));
  const direct = ["<-loopback>", ...urls.map((url) => new URL(url).host)];
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? findChromium(),
    args: [
      `--proxy-server=${deadEnd}`,
      `--proxy-bypass-list=${direct.join(";")}`,
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      "--disable-quic",
    ],
  });
  after(() => browser.close());
  return browser;
}

function findChromium() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const found = folders.map((folder) => path.join(folder, "chromium")).find(existsSync);
  if (!found) throw new Error("put chromium on the PATH, or set CHROMIUM");
  return found;
}
