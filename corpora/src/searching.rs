//! Puzzles that propagation cannot settle, and whose number of solutions is proved.
//!
//! Counts come from a complete search with no limit, and effort is counted in the guesses of
//! `propagate`. So a seed gives the same puzzle on any machine, however the fast strategies change.

use crate::Pattern;
use crate::digging::Draft;
use dokulab_engine::{Budget, Grid, Puzzle, Request, Rng, Shape, Symmetry, uniform_grid};
use dokulab_strategies::Registry;
use dokulab_strategies::extend::{SearchState, propagate_with};

/// Givens are first taken away in lots of one for so many cells.
const CELLS_PER_REMOVAL: usize = 500;

/// The guesses that it must take `propagate` to prove one solution. Few 9x9 puzzles need over ten.
fn least_effort(shape: Shape) -> u64 {
    if shape.side() <= 9 { 10 } else { 500 }
}

/// The number of solutions, up to `limit`.
fn count(puzzle: &Puzzle, limit: u64) -> Option<u64> {
    let mut solver = Registry::standard().build("cdcl").expect("cdcl is built in");
    solver.solve(puzzle, &Request::new(limit)).count(limit)
}

/// The guesses that `propagate` needs to reach `limit` solutions or the end, up to `most`.
fn effort(puzzle: &Puzzle, limit: u64, most: u64) -> u64 {
    let request = Request::new(limit);
    let stop = request.budget.cancel.clone();
    let mut guesses = 0;
    let mut solver = propagate_with(move |state: &SearchState, _: &mut Rng| {
        guesses += 1;
        if guesses > most {
            stop.cancel();
        }
        state.usual_guess()
    });
    solver.solve(puzzle, &request).counters.get("guesses").unwrap_or(0).min(most)
}

/// A puzzle that singles solve, with just enough givens for that, and its solution.
pub fn easy(shape: Shape, rng: &mut Rng) -> (Puzzle, Grid) {
    let solution = uniform_grid(shape, rng);
    let cells = Pattern::None.orbits(shape.side());
    let draft = Draft::build(solution.clone(), &cells, rng, &Budget::default());
    (draft.expect("the budget has no limit").puzzle(), solution)
}

/// A puzzle with one solution that needs real search, and that solution.
pub fn unique(shape: Shape, rng: &mut Rng) -> (Puzzle, Grid) {
    loop {
        let (puzzle, solution) = easy(shape, rng);
        if let Some(harder) = thinned(puzzle.givens().clone(), &solution, rng) {
            return (harder, solution);
        }
    }
}

/// Takes givens away, but none that a second solution would need, until the proof is long enough.
fn thinned(mut givens: Grid, solution: &Grid, rng: &mut Rng) -> Option<Puzzle> {
    let shape = solution.shape();
    let least = least_effort(shape);
    let mut untried = rng.permutation(shape.cell_count());
    untried.retain(|&cell| givens.cells()[cell] != 0);
    let largest_lot = shape.cell_count().div_ceil(CELLS_PER_REMOVAL);
    let mut lot = largest_lot;
    while !untried.is_empty() {
        let mut fewer = givens.clone();
        for cell in untried.drain(untried.len().saturating_sub(lot)..) {
            if !is_only_given_of_rectangle(cell, &fewer, solution) {
                fewer.set(cell, 0);
            }
        }
        let puzzle = Puzzle::new(fewer);
        if count(&puzzle, 2) != Some(1) {
            lot = lot.div_ceil(2);
        } else if effort(&puzzle, 2, least) == least {
            return Some(puzzle);
        } else {
            givens = puzzle.givens().clone();
            lot = largest_lot.min(2 * lot);
        }
    }
    None
}

/// A puzzle with no solution, though propagation finds no fault in it.
pub fn unsolvable(shape: Shape, rng: &mut Rng) -> Puzzle {
    let least = least_effort(shape) / 4;
    loop {
        // One wrong digit in a puzzle with one solution leaves none.
        let (puzzle, solution) = unique(shape, rng);
        let marks = puzzle.pencil_marks();
        let with_wrong_digit = |cell: usize| {
            let mut givens = puzzle.givens().clone();
            givens.set(cell, marks[cell].iter().find(|&digit| digit != solution.cells()[cell])?);
            Some(Puzzle::new(givens))
        };
        let mut spoilt =
            rng.permutation(shape.cell_count()).into_iter().filter_map(with_wrong_digit);
        let found = spoilt.find(|puzzle| effort(puzzle, 1, least) == least);
        let found = if shape.side() <= 9 { found.and_then(|it| deepened(it, rng)) } else { found };
        if let Some(puzzle) = found {
            return puzzle;
        }
    }
}

/// Changes the givens of a small unsolvable puzzle one at a time, and keeps each change that does
/// not shorten the refutation much, until that is long under two shuffles.
fn deepened(mut puzzle: Puzzle, rng: &mut Rng) -> Option<Puzzle> {
    const WANTED: u64 = 250;
    const STEPS: usize = 1500;
    let shape = puzzle.shape();
    let shuffles = [(); 2].map(|()| Symmetry::random(shape, rng));
    let mut reached = 0;
    for _ in 0..STEPS {
        let mut givens = puzzle.givens().clone();
        let filled: Vec<usize> =
            (0..shape.cell_count()).filter(|&cell| givens.cells()[cell] != 0).collect();
        givens.set(filled[rng.below(filled.len())], 0);
        let only_removes = rng.below(3) == 0;
        if !only_removes {
            let cell = rng.below(shape.cell_count());
            let fitting: Vec<u8> =
                Puzzle::new(givens.clone()).pencil_marks()[cell].iter().collect();
            givens.set(cell, fitting.get(rng.below(fitting.len())).copied().unwrap_or(0));
        }
        let changed = Puzzle::new(givens);
        if count(&changed, 1) != Some(0) {
            continue;
        }
        // Fewer givens leave more room for a long search, so a removal may cost more length.
        let least = if only_removes { reached / 2 } else { reached * 3 / 4 };
        let length = shuffles.iter().map(|it| effort(&it.puzzle(&changed), 1, WANTED)).min()?;
        if length == WANTED {
            return Some(changed);
        } else if length >= least.max(1) {
            reached = length;
            puzzle = changed;
        }
    }
    None
}

/// A puzzle with exactly two solutions, neither of which propagation finds.
pub fn with_two_solutions(shape: Shape, rng: &mut Rng) -> Puzzle {
    const TRIES: usize = 30;
    loop {
        let (puzzle, solution) = unique(shape, rng);
        let givens = puzzle.givens();
        let mut cells = rng.permutation(shape.cell_count());
        cells.retain(|&cell| givens.cells()[cell] != 0);
        // Taking away the only given of a swappable rectangle is sure to add a solution.
        cells.sort_by_cached_key(|&cell| !is_only_given_of_rectangle(cell, givens, &solution));
        for &cell in cells.iter().take(TRIES) {
            let mut fewer = givens.clone();
            fewer.set(cell, 0);
            let puzzle = Puzzle::new(fewer);
            if count(&puzzle, 3) == Some(2) {
                return puzzle;
            }
        }
    }
}

/// Whether a cell and three empty ones form a rectangle whose two digits can trade places.
fn is_only_given_of_rectangle(cell: usize, givens: &Grid, solution: &Grid) -> bool {
    let shape = solution.shape();
    let [row, column, block] = shape.houses_of(cell);
    let digit = |cell: usize| solution.cells()[cell];
    let is_empty = |cell: &usize| givens.cells()[*cell] == 0;
    let in_block = |cell: &usize| shape.houses_of(*cell)[2] == block;
    // One of the two neighbouring corners lies in the cell's own box.
    [(row, column), (column, row)].into_iter().any(|(near, far)| {
        shape.house_cells(near).filter(in_block).filter(is_empty).any(|beside| {
            let across = shape.house_cells(far).find(|&other| digit(other) == digit(beside));
            across.filter(is_empty).is_some_and(|across| {
                let opposite = beside + across - cell;
                is_empty(&opposite) && digit(opposite) == digit(cell)
            })
        })
    })
}
