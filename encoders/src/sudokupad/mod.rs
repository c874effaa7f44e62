//! SudokuPad and f-puzzles formats.
