// The part of SudokuPad's page API that the userscript and its tests rely on.

interface PadPuzzle {
  /** Set once a puzzle has loaded. */
  currentPuzzle?: object;
  cells: { value?: string }[];
  undoStack: unknown[];
  act(action: { type: string } | string): void;
  serializeState(): object | string;
}

interface PadApp {
  puzzle: PadPuzzle;
  sourcePuzzle: object;
  getReplay(): string;
  refreshControls(): void;
}

interface PadButton {
  name: string;
  title: string;
  /** HTML. */
  content: string;
  onClick(): void;
}

interface PadDialogPart {
  tag?: string;
  content?: string;
  children?: Node[];
}

interface PadFramework {
  app: PadApp;
  getSetting(name: string): unknown;
  addAuxButton(button: PadButton): void | Promise<void>;
  showDialog(dialog: { parts: PadDialogPart[] }): void;
  closeDialog(): void;
}

declare const Framework: PadFramework;
