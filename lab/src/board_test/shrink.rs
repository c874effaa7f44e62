//! Makes a failing puzzle simpler by filling its holes from a solution, while it still fails.

use dokulab_engine::{Grid, Puzzle};

/// Each try is an exchange with the board, which may take seconds.
const MOST_TRIES: usize = 200;

/// The simplest failing puzzle found, with what `fails` gave for it. None if no simpler one fails.
///
/// It fills runs of holes, halving their length, and ends when no single hole can be filled.
pub(super) fn shrink<T>(
    puzzle: &Puzzle,
    solution: &Grid,
    mut fails: impl FnMut(&Puzzle) -> Option<T>,
) -> Option<(Puzzle, T)> {
    let givens = puzzle.givens().cells();
    let mut holes: Vec<usize> = (0..givens.len()).filter(|&cell| givens[cell] == 0).collect();
    let mut best = None;
    let mut length = holes.len();
    let mut start = 0;
    let mut gained = false;
    for _ in 0..MOST_TRIES {
        if start >= holes.len() {
            if holes.is_empty() || (length == 1 && !gained) {
                break;
            }
            length = length.min(holes.len()).div_ceil(2);
            start = 0;
            gained = false;
        }
        let kept = [&holes[..start], &holes[holes.len().min(start + length)..]].concat();
        let mut grid = solution.clone();
        kept.iter().for_each(|&cell| grid.set(cell, 0));
        let simpler = Puzzle::new(grid);
        match fails(&simpler) {
            Some(failure) => {
                best = Some((simpler, failure));
                holes = kept;
                gained = true;
            }
            None => start += length,
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;
    use dokulab_engine::{Rng, Shape, random_grid};

    #[test]
    fn only_the_holes_that_matter_are_left() {
        let solution = random_grid(Shape::CLASSIC, &mut Rng::new(1));
        let empty = Puzzle::new(Grid::empty(Shape::CLASSIC));
        let holes = |puzzle: &Puzzle| -> Vec<usize> {
            (0..81).filter(|&cell| puzzle.givens().cells()[cell] == 0).collect()
        };
        for needed in [&[][..], &[80], &[3, 40, 77]] {
            let fails =
                |p: &Puzzle| needed.iter().all(|cell| holes(p).contains(cell)).then_some(());
            assert_eq!(holes(&shrink(&empty, &solution, fails).unwrap().0), needed);
        }
        assert_eq!(shrink(&empty, &solution, |_| None::<()>), None);
        assert_eq!(shrink(&Puzzle::new(solution.clone()), &solution, |_| Some(())), None);
    }
}
