// ==UserScript==
// @name         dokulab checks
// @namespace    dokulab
// @version      1
// @description  Checks digits, pencil marks, colours and lines, and rewinds. Needs `dokulab serve`.
// @license      MIT OR Apache-2.0
// @match        https://sudokupad.app/*
// @match        https://beta.sudokupad.app/*
// @match        https://sudokupad.svencodes.com/*
// @match        https://app.crackingthecryptic.com/*
// @grant        none
// @run-at       document-idle
// ==/UserScript==

(() => {
  "use strict";

  const DEFAULT_PORT = 7381;
  /** @type {number} The server writes its own port here. */
  const PORT = DEFAULT_PORT;
  const TIMEOUT_MS = 30_000;

  /** @type {Record<string, string>} */
  const CHECKS = {
    digits: "Digits",
    centre: "Centre marks",
    corner: "Corner marks",
    colours: "Colours",
    lines: "Lines",
  };

  /** @type {Record<string, string>} */
  const GROUPINGS = {
    "": "Not checked",
    auto: "Any that fits",
    clones: "Clones (same digit)",
    parity: "Parity (odd, even)",
    modularity: "Modularity (147, 258, 369)",
    entropy: "Entropy (123, 456, 789)",
    polarity: "Polarity (1234, 5, 6789)",
    custom: "Custom (the setter's groups)",
  };

  const ICON = `<svg viewBox="0 0 24 24" style="width: 70%; height: 70%; vertical-align: middle"
    fill="none" stroke="currentColor" stroke-width="2" stroke-linecap="round" stroke-linejoin="round">
    <path d="M3.5 12a8.5 8.5 0 1 0 2.6-6.1L3.5 8.5m0-5v5h5M8.5 12.5l2.5 2.5 5-5.5"/></svg>`;

  const STYLE = `
    #dokulab { width: 24rem; max-width: 85vw; margin: 0 1rem; text-align: left; line-height: 1.35; }
    #dokulab p { padding: 0; margin: 0.6rem 0; }
    #dokulab table { width: 100%; border-collapse: collapse; }
    #dokulab th, #dokulab td { padding: 0.25rem 0; border-bottom: 1px solid #8884; }
    #dokulab th { font-weight: normal; white-space: nowrap; padding-right: 1rem; }
    #dokulab td { text-align: right; }
    #dokulab .pass { color: #2e8b3d; font-weight: bold; }
    #dokulab .fail { color: #d93030; font-weight: bold; }
    #dokulab .skipped, #dokulab .note { opacity: 0.75; font-size: 0.85em; }
    #dokulab label { display: flex; justify-content: space-between; gap: 1rem; margin: 0.8rem 0; }
    #dokulab select { font: inherit; min-width: 0; }
    #dokulab .dialog-options { flex-direction: row; padding-top: 0; }`;

  /**
   * @typedef {object} Report
   * @property {{check: string, cells: string[]}[]} faults
   * @property {{check: string, reason: string}[]} skipped
   * @property {number | null} undos Null if the server cannot follow the history.
   * @property {string[]} notes
   * @property {string[]} [fits]
   */

  /** What the player has said of a puzzle. The app can load another into the same page. */
  let choices = { puzzle: {}, grouping: "", assumeClassic: false };

  /**
   * Strings among the children stay text.
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
   * @param {...(Node | string)} children
   * @returns {HTMLElementTagNameMap[Tag]}
   */
  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  class Unreachable extends Error {}
  class Variant extends Error {}

  /** @returns {Promise<Report>} The server's verdict on the grid as it stands. */
  async function askServer() {
    const { app } = Framework;
    const body = JSON.stringify({
      document: app.getReplay(),
      puzzle: app.sourcePuzzle,
      liveState: app.puzzle.serializeState(),
      colours: choices.grouping || undefined,
      assumeClassic: choices.assumeClassic,
      singleColour: Framework.getSetting("multicolour") === false,
    });
    const response = await fetch(`http://127.0.0.1:${PORT}/v1/check`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch((cause) => {
      throw cause.name === "TimeoutError" ? cause : new Unreachable();
    });
    const answer = await response.json();
    if (!response.ok) throw new (answer.variant ? Variant : Error)(answer.error);
    return answer;
  }

  /**
   * Undoes until the server finds nothing wrong, or the dialog is closed. Where the server cannot
   * count the undos, it is asked again after each one.
   * @param {HTMLElement} dialog
   * @returns {Promise<[Report, number]>} The last verdict, and the undos made.
   */
  async function rewind(dialog) {
    const { puzzle } = Framework.app;
    let report = await askServer();
    let undos = 0;
    while (report.faults.length > 0 && puzzle.undoStack.length > 0 && dialog.isConnected) {
      const presses = report.undos || 1;
      // The app's own undo() repeats until a button is released.
      for (let press = 0; press < presses; press++) puzzle.act({ type: "undo" });
      undos += presses;
      report = await askServer();
    }
    return [report, undos];
  }

  /**
   * @param {Report} report
   * @param {string} check
   * @returns {HTMLElement}
   */
  function resultRow(report, check) {
    const skipped = report.skipped.find((entry) => entry.check === check);
    const failed = report.faults.some((fault) => fault.check === check);
    let text = failed ? "✗ Mistake" : "✓ Sound";
    if (check === "colours" && choices.grouping === "auto") {
      text = failed ? "✗ Fits no grouping" : `✓ Fits ${report.fits?.join(", ")}`;
    }
    const result = skipped
      ? element("td", { className: "skipped" }, skipped.reason)
      : element("td", { className: failed ? "fail" : "pass" }, text);
    const name = element("th", { scope: "row" }, CHECKS[check]);
    return element("tr", { id: `dokulab-${check}` }, name, result);
  }

  /**
   * @param {Report} report
   * @param {number} undos Those just made.
   * @returns {HTMLElement[]}
   */
  function results(report, undos) {
    let summary = report.faults.length > 0 ? "The puzzle is broken." : "Nothing is wrong so far.";
    if (undos > 0 && report.faults.length === 0) {
      summary = `Rewound by ${undos} undo${undos > 1 ? "s" : ""}. Redo shows what went wrong.`;
    }
    return [
      element("p", { id: "dokulab-summary" }, summary),
      element("table", {}, ...Object.keys(CHECKS).map((check) => resultRow(report, check))),
      element("p", { className: "note" }, report.notes.join(" ")),
    ];
  }

  /**
   * @param {unknown} error
   * @returns {HTMLElement[]}
   */
  function problem(error) {
    const say = (/** @type {string} */ text) => element("p", { id: "dokulab-summary" }, text);
    if (!(error instanceof Unreachable)) {
      return [say(`No check was made: ${error instanceof Error ? error.message : error}.`)];
    }
    const command = PORT === DEFAULT_PORT ? "dokulab serve" : `dokulab serve --port ${PORT}`;
    const help = `If it is running, let this site reach your local network in the browser's
      settings. For a site other than SudokuPad's, add --allow-origin ${location.origin}`;
    return [
      say("dokulab is not running. Start it in a terminal, then check again:"),
      element("p", {}, element("code", {}, command)),
      element("p", { className: "note" }, help),
    ];
  }

  function openDialog() {
    const puzzle = Framework.app.sourcePuzzle;
    if (choices.puzzle !== puzzle) choices = { puzzle, grouping: "", assumeClassic: false };

    const output = element("div", { ariaLive: "polite" }, element("p", {}, "Checking…"));
    const options = Object.entries(GROUPINGS).map(([value, label]) =>
      element("option", { value, selected: value === choices.grouping }, label),
    );
    const choice = element("select", { id: "dokulab-grouping" }, ...options);
    const rewindButton = element("button", { id: "dokulab-rewind" }, "Rewind");
    const againButton = element("button", { id: "dokulab-again" }, "Check again");
    const classicButton = element("button", { id: "dokulab-classic" }, "Treat as classic");
    const closeButton = element("button", { id: "dokulab-close" }, "Close");
    const buttons = element("div", { className: "dialog-options" }, rewindButton, closeButton);
    const dialog = element(
      "div",
      { id: "dokulab" },
      output,
      element("label", {}, "Colours mean", choice),
      buttons,
    );

    /** @param {() => Promise<[Report, number]>} task */
    async function show(task) {
      choice.disabled = rewindButton.disabled = true;
      dialog.ariaBusy = "true";
      try {
        const [report, undos] = await task();
        output.replaceChildren(...results(report, undos));
        buttons.replaceChildren(rewindButton, closeButton);
        rewindButton.disabled = report.faults.length === 0;
      } catch (error) {
        output.replaceChildren(...problem(error));
        buttons.replaceChildren(error instanceof Variant ? classicButton : againButton, closeButton);
      }
      choice.disabled = false;
      dialog.ariaBusy = "false";
    }
    const check = () => show(async () => [await askServer(), 0]);

    choice.addEventListener("change", () => {
      choices.grouping = choice.value;
      check();
    });
    classicButton.addEventListener("click", () => {
      choices.assumeClassic = true;
      check();
    });
    againButton.addEventListener("click", check);
    rewindButton.addEventListener("click", () => show(() => rewind(dialog)));
    closeButton.addEventListener("click", () => Framework.closeDialog());
    Framework.showDialog({
      parts: [{ tag: "title", content: "Check your marks" }, { children: [dialog] }],
    });
    check();
  }

  /** The app loads late, and its globals are not properties of `window`. */
  async function install() {
    while (typeof Framework === "undefined" || !Framework.app?.puzzle?.currentPuzzle) {
      await new Promise((resolve) => setTimeout(resolve, 200));
    }
    document.head.append(element("style", {}, STYLE));
    const title = "Check marks and rewind";
    await Framework.addAuxButton({ name: "dokulab", title, content: ICON, onClick: openDialog });
    // Without this the button gets no clicks.
    Framework.app.refreshControls();
  }

  install();
})();
