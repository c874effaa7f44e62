//! Reading a table of solving times.

use dokulab_engine::Puzzle;
use dokulab_formats::text::{ReadError, Row, Table};
use std::collections::HashMap;
use std::path::Path;

const PUZZLE: &[&str] = &["puzzle", "quizzes", "grid", "sudoku"];
const SECONDS: &[&str] = &[
    "seconds",
    "mean_seconds",
    "median_seconds",
    "time_seconds",
    "time_s",
    "solve_time",
    "time",
    "duration",
];
const PLAYERS: &[&str] = &["players", "plays"];

/// How long people took over one puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Timing {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Their mean time.
    pub seconds: f64,
    /// How many they were.
    pub players: f64,
    /// The line on which the puzzle first appears, or 0 if it came from no file.
    pub line: u64,
}

impl Timing {
    /// A mean time over some players, if both are finite and above zero.
    pub fn new(puzzle: Puzzle, seconds: f64, players: f64) -> Option<Timing> {
        let is_valid = [seconds, players].iter().all(|value| (1e-3..1e9).contains(value));
        is_valid.then_some(Timing { puzzle, seconds, players, line: 0 })
    }
}

/// Reads a table with the columns `puzzle` and `seconds` (or `mean_seconds`, or `time`), and
/// perhaps `players`. Rows of one puzzle are merged, so that no puzzle can be in two folds.
/// Also gives the lines that were left out because they have no time.
pub fn read_times(path: &Path) -> Result<(Vec<Timing>, Vec<u64>), ReadError> {
    let table = Table::open(path, PUZZLE)?;
    let mut timings = Vec::<Timing>::new();
    let mut untimed = Vec::new();
    let mut places: HashMap<Puzzle, usize> = HashMap::new();
    let puzzle_column = table.column(PUZZLE);
    let seconds_column = table.column(SECONDS);
    for row in table.rows() {
        let (Some(puzzle), Some(seconds)) = (puzzle_column, seconds_column) else {
            return Err(row.error("there is no column of times; name one seconds or mean_seconds"));
        };
        let (puzzle, Some(seconds)) = (row.puzzle(puzzle)?, seconds_in(row, seconds)?) else {
            untimed.push(row.line());
            continue;
        };
        let players = table.column(PLAYERS).map(|column| row.number(column)).transpose()?;
        let timing =
            Timing::new(puzzle, seconds, players.flatten().unwrap_or(1.0)).ok_or_else(|| {
                row.error("a time or a number of players must be above 0 and below 1e9")
            })?;
        let place = *places.entry(timing.puzzle.clone()).or_insert(timings.len());
        if let Some(known) = timings.get_mut(place) {
            known.players += timing.players;
            known.seconds += (timing.seconds - known.seconds) * timing.players / known.players;
        } else {
            timings.push(Timing { line: row.line(), ..timing });
        }
    }
    Ok((timings, untimed))
}

/// A number of seconds, or a clock's `m:ss` or `h:mm:ss`.
fn seconds_in(row: &Row, column: usize) -> Result<Option<f64>, ReadError> {
    let text = row.text(column);
    if !text.contains(':') {
        return row.number(column);
    }
    let seconds = text.split(':').enumerate().try_fold(0.0, |sum, (at, part)| {
        let value: f64 = part.replace(',', ".").parse().ok()?;
        (at < 3 && value >= 0.0 && (at == 0 || value < 60.0)).then_some(60.0 * sum + value)
    });
    seconds.map(Some).ok_or_else(|| row.error("expected seconds, m:ss or h:mm:ss as the time"))
}
