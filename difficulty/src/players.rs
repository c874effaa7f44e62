//! Simulated players, who measure how hard it is to find the next single.
//!
//! People are slowed less by the hardest technique than by how few moves are in view. Each player
//! fills the grid by singles in an order of its own. Singles stall at the same place in any order,
//! so at a stall the player takes the next steps of the rated solve.
//!
//! Counts are scaled to a 9x9 grid, so that one model serves every size.

use dokulab_engine::{Puzzle, Rng, Shape};
use dokulab_techniques::{Position, Single, Step};

/// Plays of each kind on a 9x9 grid. A larger grid averages itself, and gets fewer.
pub const PLAYS: usize = 24;

/// The same, for a rough estimate.
pub const FEW_PLAYS: usize = 3;

const CLASSIC_CELLS: usize = Shape::CLASSIC.cell_count();

/// Means over the plays.
#[derive(Default)]
pub struct Plays {
    /// Of a player who always takes the plainest single.
    pub careful: Effort,
    /// Of a player who takes any.
    pub careless: Effort,
    /// Empty cells looked at by a player who goes round the digits.
    pub sweeps: f64,
    /// Whether singles alone did not finish.
    pub stalled: bool,
}

/// Sums over the moves of one play.
#[derive(Default)]
pub struct Effort {
    /// Rises with the cells to search, and falls with the singles in view.
    pub search: f64,
    /// The same for naked singles only.
    pub naked_search: f64,
    /// Moves at which no box shows a single.
    pub droughts: f64,
}

/// Plays a puzzle that `steps` solve. The same puzzle always gives the same result.
pub fn play(puzzle: &Puzzle, steps: &[Step], plays: usize) -> Plays {
    let start = Position::new(puzzle);
    let shape = puzzle.shape();
    let count = (plays * CLASSIC_CELLS / shape.cell_count()).clamp(1, plays);
    let scale = CLASSIC_CELLS as f64 / shape.cell_count() as f64;
    let mut player = Player {
        side: shape.side(),
        scale,
        weight: scale / count as f64,
        stride: (shape.cell_count() / CLASSIC_CELLS).max(1),
        position: start.clone(),
        singles: Vec::new(),
        steps,
        steps_taken: 0,
        rng: Rng::new(0),
    };
    let mut plays = Plays::default();
    for _ in 0..count {
        player.restart(&start).choose_singles(true, &mut plays.careful);
        player.restart(&start).choose_singles(false, &mut plays.careless);
        plays.sweeps += player.restart(&start).sweep_digits();
    }
    Plays { stalled: player.steps_taken > 0, ..plays }
}

struct Player<'a> {
    side: usize,
    /// What one cell counts for.
    scale: f64,
    /// What one move of one play counts for.
    weight: f64,
    /// Moves between two looks at the grid.
    stride: usize,
    position: Position,
    singles: Vec<Single>,
    steps: &'a [Step],
    steps_taken: usize,
    rng: Rng,
}

/// How a single shows itself, plainest first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sight {
    InBox,
    InAlmostFullLine,
    InShortLine,
    InLongLine,
    Naked,
}

impl Sight {
    /// How readily each is noticed.
    const SALIENCE: [f64; 5] = [2.0, 1.5, 1.5, 0.3, 0.1];
    /// A careful player takes the lowest.
    const PREFERENCE: [u8; 5] = [0, 0, 1, 1, 2];

    fn of(single: &Single, side: usize) -> Sight {
        match single.house {
            None => Sight::Naked,
            Some(house) if house >= 2 * side => Sight::InBox,
            _ if single.open_cells <= 2 => Sight::InAlmostFullLine,
            _ if 9 * single.open_cells <= 5 * side => Sight::InShortLine,
            _ => Sight::InLongLine,
        }
    }
}

impl Player<'_> {
    fn restart(&mut self, start: &Position) -> &mut Self {
        self.position.clone_from(start);
        self.steps_taken = 0;
        self
    }

    fn open(&self) -> f64 {
        self.position.open_cells() as f64 * self.scale
    }

    fn choose_singles(&mut self, is_careful: bool, effort: &mut Effort) {
        let side = self.side;
        while self.position.open_cells() > 0 {
            self.position.list_singles(&mut self.singles);
            let mut seen = [0u32; 5];
            self.singles.iter().for_each(|single| seen[Sight::of(single, side) as usize] += 1);
            let salience: f64 =
                seen.iter().zip(Sight::SALIENCE).map(|(&n, s)| f64::from(n) * s).sum();
            let open = self.open();
            let before = self.position.open_cells();
            if let Some(plainest) = seen.iter().position(|&count| count > 0).filter(|_| is_careful)
            {
                let preference =
                    |single: &Single| Sight::PREFERENCE[Sight::of(single, side) as usize];
                self.singles.retain(|single| preference(single) == Sight::PREFERENCE[plainest]);
            }
            if !self.place_any() && !self.break_through() {
                return;
            }
            let weight = self.weight * (before - self.position.open_cells()).max(1) as f64;
            // Square roots, unlike powers, round alike on every platform.
            let ease = 1.0 + salience * self.scale;
            effort.search += weight * open * open.sqrt() / (ease * ease.sqrt().sqrt());
            effort.naked_search +=
                weight * open / (1.0 + f64::from(seen[Sight::Naked as usize]) * self.scale);
            effort.droughts += weight * f64::from(seen[Sight::InBox as usize] == 0);
        }
    }

    /// Takes each digit in turn, and places all its hidden singles. After a success it finishes
    /// the houses that are almost full; only after a barren round does it look for a naked single.
    fn sweep_digits(&mut self) -> f64 {
        let digits = self.rng.permutation(self.side);
        let mut looks = 0.0;
        let mut barren = 0;
        for &digit in digits.iter().cycle() {
            if self.position.open_cells() == 0 {
                break;
            }
            looks += self.open();
            barren += 1;
            if self.place_all(|single| usize::from(single.candidate.digit) == digit + 1) {
                self.place_all(|single| single.open_cells <= 2);
                barren = 0;
            } else if barren == self.side {
                self.position.list_singles(&mut self.singles);
                if !self.place_any() && !self.break_through() {
                    break;
                }
                barren = 0;
            }
        }
        looks * self.weight * self.side as f64 / 9.0
    }

    /// Places random ones of the listed singles, and says whether there were any.
    fn place_any(&mut self) -> bool {
        for _ in 0..self.stride.min(self.singles.len()) {
            let chosen = self.singles[self.rng.below(self.singles.len())].candidate;
            self.position.place(chosen.cell, chosen.digit);
        }
        !self.singles.is_empty()
    }

    /// Places the hidden singles that pass a test, until none does. Says whether there were any.
    fn place_all(&mut self, test: impl Fn(&Single) -> bool) -> bool {
        let at_start = self.position.open_cells();
        loop {
            let before = self.position.open_cells();
            self.position.list_singles(&mut self.singles);
            for single in self.singles.iter().filter(|it| it.house.is_some() && test(it)) {
                self.position.place(single.candidate.cell, single.candidate.digit);
            }
            if self.position.open_cells() == before {
                return before < at_start;
            }
        }
    }

    /// Takes steps of the solve until a digit is placed or a single appears. False if none is left.
    fn break_through(&mut self) -> bool {
        let before = self.position.open_cells();
        while let Some(step) = self.steps.get(self.steps_taken) {
            self.steps_taken += 1;
            if !step.technique.is_single() {
                self.position.apply(step);
                self.position.list_singles(&mut self.singles);
                if self.position.open_cells() < before || !self.singles.is_empty() {
                    return true;
                }
            }
        }
        false
    }
}
