// Serves a player on loopback: our own page, or the copy of SudokuPad that SUDOKUPAD_DIR names.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { listen } from "../../../scripts/browser.js";

export const REAL_APP = process.env.SUDOKUPAD_DIR;

/** @type {Record<string, string>} */
const OWN_FILES = {
  "/": "./page.html",
  "/page.js": "./page.js",
  "/lz-string.js": "../../../node_modules/lz-string/libs/lz-string.js",
};

/** @type {Record<string, string>} */
const TYPES = {
  "": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/**
 * @param {string} pathname
 * @returns {Promise<string | Buffer>}
 */
async function content(pathname) {
  if (!REAL_APP) return readFile(fileURLToPath(new URL(OWN_FILES[pathname], import.meta.url)));
  if (pathname !== "/") return readFile(path.join(REAL_APP, pathname));
  // A saved page has dead copies of the buttons that the app makes.
  const page = await readFile(path.join(REAL_APP, "index.html"), "utf8");
  return page.replace(/<button[^>]* id="control-.*?<\/button>/gs, "");
}

/** @returns {Promise<string>} The origin of the site, which runs until the tests end. */
export function startSite() {
  const server = createServer(async ({ url = "" }, response) => {
    const { pathname } = new URL(url, "http://site");
    const type = TYPES[path.extname(pathname)] ?? "application/octet-stream";
    await content(pathname).then(
      (body) => response.writeHead(200, { "content-type": type }).end(body),
      () => response.writeHead(404).end(),
    );
  });
  return listen(server);
}
