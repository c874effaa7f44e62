//! The factor graph and its messages.
//!
//! A *variable* is a digit that a box lacks, and its *options* are the cells where that fits.
//! A *factor* says "exactly one" of a cell, or of a digit in a row or a column. A variable has one
//! edge to each factor that it touches, however many of its options share that row or column.
//! That removes the shortest loops, which are what breaks belief propagation on Sudoku.
//!
//! A message is the odds that a variable takes a factor, and a factor keeps their total. Variables
//! lie in one random order, in which they are swept: memory is read straight through, and
//! neighbours seldom share a factor.

use super::floats::{LANES, Stored};
use crate::propagate::candidates::Halt;
use dokulab_engine::{Digits, Grid, Meter, Puzzle, Rng, Shape};

/// The rows of a box, and its columns, must each fit two vectors.
pub const LONGEST_BOX_SIDE: usize = 2 * LANES;

/// Lanes without an option point at spare cells, whose huge totals give them no weight. There
/// are many, so that writing to one does not hold up the next variable.
const SPARE_CELLS: usize = 1024;
const SPARE_TOTAL: f32 = 1e15;

/// Up to eight options of one variable. It fills one cache line.
#[derive(Clone)]
#[repr(align(64))]
pub struct Options {
    /// The messages to the cells.
    pub odds: Stored,
    /// Places in [`Graph::cell_totals`].
    pub cells: [u16; LANES],
    /// Each option's row in its box, and its column.
    pub lines: [[u8; LANES]; 2],
}

#[derive(Clone, Copy)]
pub struct Variable {
    /// Where its rows, and its columns, start in [`Graph::line_totals`].
    pub lines: [u32; 2],
    /// How many [`Options`] it has.
    pub groups: u8,
    /// Its likeliest option, when last looked at.
    pub choice: u8,
    pub digit: u8,
}

pub struct Graph {
    givens: Grid,
    /// The vectors that the rows of a box take, and likewise its columns: 1 or 2.
    pub line_vectors: usize,
    pub variables: Vec<Variable>,
    /// For each variable in turn.
    pub options: Vec<Options>,
    /// For each variable in turn, its messages to its rows and then to its columns.
    pub line_odds: Vec<Stored>,
    /// By empty cell. The size is that of any `u16`, so that no look-up needs a check.
    pub cell_totals: Box<[f32; 1 << 16]>,
    /// By digit, and then by band or stack.
    pub line_totals: Vec<Stored>,
    empty_cells: Vec<u16>,
}

impl Graph {
    pub fn takes(shape: Shape) -> bool {
        shape.box_height().max(shape.box_width()) <= LONGEST_BOX_SIDE
    }

    /// About how much memory a graph takes.
    pub fn bytes_for(empty_cells: u64, options: u64) -> u64 {
        (1 << 20) + 256 * empty_cells + 16 * options
    }

    /// The graph of a puzzle whose givens do not clash. Its messages are yet to be set.
    pub fn new(puzzle: &Puzzle, rng: &mut Rng, meter: &Meter) -> Result<Graph, Halt> {
        let shape = puzzle.shape();
        let side = shape.side();
        let givens = puzzle.givens().cells();
        let marks = puzzle.pencil_marks();
        let line_vectors = shape.box_height().max(shape.box_width()).div_ceil(LANES);

        // For each box and digit, the places in the box where it fits.
        let mut places = vec![Digits::NONE; side * side];
        let mut cell_numbers = vec![0; side * side];
        let mut empty_cells = Vec::new();
        for block in 0..side {
            if meter.is_exhausted() {
                return Err(Halt::OutOfBudget);
            }
            for (place, cell) in shape.house_cells(2 * side + block).enumerate() {
                if givens[cell] == 0 {
                    cell_numbers[block * side + place] = empty_cells.len() as u16;
                    empty_cells.push(cell as u16);
                    for digit in marks[cell].iter() {
                        places[block * side + usize::from(digit) - 1].insert(place as u8 + 1);
                    }
                }
            }
        }
        let mut lacking: Vec<usize> =
            (0..side * side).filter(|&at| !places[at].is_empty()).collect();
        if lacking.len() != empty_cells.len() {
            return Err(Halt::Contradiction);
        }
        rng.shuffle(&mut lacking);
        // Loops of one length in a row are ones that the CPU can predict.
        lacking.sort_by_key(|&at| places[at].len().div_ceil(LANES));

        let bands = shape.box_width();
        let stacks = shape.box_height();
        let width = shape.box_width() as u8;
        let mut variables = Vec::with_capacity(lacking.len());
        let mut options: Vec<Options> = Vec::new();
        for (number, &at) in lacking.iter().enumerate() {
            if number % 1024 == 1023 && meter.is_exhausted() {
                return Err(Halt::OutOfBudget);
            }
            let block = at / side;
            let digit = at % side;
            for (index, place) in places[at].iter().map(|place| place - 1).enumerate() {
                let lane = index % LANES;
                if lane == 0 {
                    let spare = empty_cells.len() + options.len() * LANES % SPARE_CELLS;
                    let cells = std::array::from_fn(|lane| (spare + lane) as u16);
                    options.push(Options { odds: [0.0; LANES], cells, lines: [[0; LANES]; 2] });
                }
                let last = options.len() - 1;
                options[last].cells[lane] = cell_numbers[block * side + usize::from(place)];
                options[last].lines[0][lane] = place / width;
                options[last].lines[1][lane] = place % width;
            }
            let lines = [block / stacks, bands + block % stacks];
            variables.push(Variable {
                lines: lines.map(|line| ((digit * (bands + stacks) + line) * line_vectors) as u32),
                groups: places[at].len().div_ceil(LANES) as u8,
                choice: 0,
                digit: digit as u8 + 1,
            });
        }
        Ok(Graph {
            givens: puzzle.givens().clone(),
            line_vectors,
            line_odds: vec![[0.0; LANES]; 2 * line_vectors * variables.len()],
            variables,
            options,
            cell_totals: vec![0.0; 1 << 16].try_into().expect("it has that length"),
            line_totals: vec![[0.0; LANES]; side * (bands + stacks) * line_vectors],
            empty_cells,
        })
    }

    /// In units that take about as long as those of the other searches.
    pub fn sweep_work(&self) -> u64 {
        (self.options.len() + self.line_vectors * self.variables.len()) as u64 * 2 / 3 + 1
    }

    /// Gives every edge random odds of about 1.
    pub fn randomise(&mut self, rng: &mut Rng) {
        let mut groups = self.options.iter_mut();
        let all_line_odds = self.line_odds.chunks_mut(2 * self.line_vectors);
        for (variable, line_odds) in self.variables.iter().zip(all_line_odds) {
            let (rows, columns) =
                line_odds.as_flattened_mut().split_at_mut(self.line_vectors * LANES);
            for group in groups.by_ref().take(variable.groups.into()) {
                for (lane, random) in rng.next_u64().to_le_bytes().into_iter().enumerate() {
                    if usize::from(group.cells[lane]) < self.empty_cells.len() {
                        group.odds[lane] = 0.5 + f32::from(random) / 256.0;
                        rows[usize::from(group.lines[0][lane])] = group.odds[lane];
                        columns[usize::from(group.lines[1][lane])] = group.odds[lane];
                    }
                }
            }
        }
        self.add_up_totals();
    }

    /// Sweeps change the totals by differences, so rounding errors pile up unless this is done.
    pub fn add_up_totals(&mut self) {
        let (cells, spares) = self.cell_totals.split_at_mut(self.empty_cells.len());
        cells.fill(0.0);
        spares[..SPARE_CELLS].fill(SPARE_TOTAL);
        for group in &self.options {
            for (&cell, odds) in group.cells.iter().zip(group.odds) {
                self.cell_totals[usize::from(cell)] += odds;
            }
        }
        self.line_totals.fill([0.0; LANES]);
        let starts = self.variables.iter().flat_map(|variable| variable.lines);
        for (start, odds) in starts.zip(self.line_odds.chunks(self.line_vectors)) {
            for (totals, odds) in self.line_totals[start as usize..].iter_mut().zip(odds) {
                *totals = std::array::from_fn(|lane| totals[lane] + odds[lane]);
            }
        }
    }

    /// Each variable's likeliest option that shares no factor with an earlier one, as its place
    /// among the empty cells and its digit.
    fn compatible_choices(&self) -> impl Iterator<Item = (usize, u8)> {
        let mut cell_is_taken = vec![false; self.empty_cells.len()];
        let mut taken_lines = vec![0u16; self.line_totals.len()];
        let mut first_group = 0;
        self.variables.iter().filter_map(move |variable| {
            let group = &self.options[first_group + usize::from(variable.choice) / LANES];
            first_group += usize::from(variable.groups);
            let lane = usize::from(variable.choice) % LANES;
            let cell = usize::from(group.cells[lane]);
            let [rows, columns] = variable.lines.map(|start| start as usize);
            let [row, column] = group.lines.map(|lines| 1 << lines[lane]);
            if *cell_is_taken.get(cell)?
                || taken_lines[rows] & row | taken_lines[columns] & column != 0
            {
                return None;
            }
            cell_is_taken[cell] = true;
            taken_lines[rows] |= row;
            taken_lines[columns] |= column;
            Some((cell, variable.digit))
        })
    }

    /// The cells that [`Graph::grid`] leaves empty.
    pub fn holes(&self) -> usize {
        self.variables.len() - self.compatible_choices().count()
    }

    /// The givens and the likeliest options, less those that clash.
    pub fn grid(&self) -> Grid {
        let mut grid = self.givens.clone();
        for (cell, digit) in self.compatible_choices() {
            grid.set(self.empty_cells[cell].into(), digit);
        }
        grid
    }
}
