//! How many puzzles to take at once: enough to make taking them cheap, and few enough that the
//! threads finish together and results keep coming.

use dokulab_engine::Shape;
use dokulab_formats::text::Batch;
use std::time::Duration;

const CLASSIC_CELLS: usize = Shape::CLASSIC.cell_count();

pub struct Pace {
    least_classic: usize,
    /// The size of the latest puzzles, and how many of them to take.
    cells: usize,
    puzzles: usize,
}

impl Pace {
    const BATCH_TIME: Duration = Duration::from_millis(10);
    const MOST_CELLS: usize = 4096 * CLASSIC_CELLS;

    pub fn new(least_classic: usize) -> Pace {
        Pace { least_classic, cells: 0, puzzles: 1 }
    }

    pub fn puzzles(&self, cells: usize) -> usize {
        let learnt = if cells == self.cells { self.puzzles } else { 1 };
        if cells == CLASSIC_CELLS { learnt.max(self.least_classic) } else { learnt }
    }

    pub fn learn(&mut self, batch: &Batch, time: Duration) {
        let Some(first) = batch.puzzles().first() else { return };
        let count = batch.puzzles().len();
        let fitting = (count as f64 * Self::BATCH_TIME.div_duration_f64(time)) as usize;
        self.cells = first.shape().cell_count();
        self.puzzles = fitting.min(2 * count).min(Self::MOST_CELLS / self.cells).max(1);
    }
}
