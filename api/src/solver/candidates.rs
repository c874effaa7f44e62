//! What occurs in some solution. Each solution that is found vouches for all its parts, and each
//! part that none has vouched for gets a search of its own.

use super::inquiry::{Inquiry, Undecided};
use dokulab_engine::{Bounds, Cover, Digits, Grid, Puzzle};

pub fn of_puzzle(puzzle: &Puzzle, inquiry: &mut Inquiry) -> Result<Puzzle, Undecided> {
    let answer = inquiry.count(puzzle, 2)?;
    let is_unique = answer.count(2) == Some(1);
    let Some(first) = answer.solution.clone() else { return Err(Undecided::of(answer)) };
    if is_unique {
        return Ok(Puzzle::new(first));
    }
    let mut used = vec![Digits::NONE; first.cells().len()];
    let vouch = |used: &mut [Digits], solution: &Grid| {
        used.iter_mut().zip(solution.cells()).for_each(|(used, &digit)| used.insert(digit))
    };
    vouch(&mut used, &first);
    // Cells that are known to be fixed become givens, which shortens the later searches.
    let mut known = puzzle.clone();
    for (cell, marks) in puzzle.pencil_marks().into_iter().enumerate() {
        for digit in (marks - used[cell]).iter() {
            if let Some(solution) = inquiry.find(&with_given(&known, cell, digit))? {
                vouch(&mut used, &solution);
            }
        }
        if used[cell].len() == 1 && marks.len() > 1 {
            known = with_given(&known, cell, first.cells()[cell]);
        }
    }
    Ok(Puzzle::from_candidates(puzzle.shape(), used).expect("the digits are those of solutions"))
}

fn with_given(puzzle: &Puzzle, cell: usize, digit: u8) -> Puzzle {
    if puzzle.has_candidates() {
        return with_allowed(puzzle, cell, Digits::only(digit));
    }
    let mut givens = puzzle.givens().clone();
    givens.set(cell, digit);
    Puzzle::new(givens)
}

/// The puzzle with other candidates in one cell.
pub fn with_allowed(puzzle: &Puzzle, cell: usize, digits: Digits) -> Puzzle {
    let allowed = |other: usize| if other == cell { digits } else { puzzle.allowed(other) };
    let candidates = (0..puzzle.shape().cell_count()).map(allowed).collect();
    Puzzle::from_candidates(puzzle.shape(), candidates).expect("the digits are the puzzle's own")
}

pub fn of_cover(cover: &Cover, inquiry: &mut Inquiry) -> Result<Cover, Undecided> {
    let answer = inquiry.count(cover, 1)?;
    let Some(first) = answer.solution.clone() else { return Err(Undecided::of(answer)) };
    let mut is_used = vec![false; cover.option_count()];
    first.options().iter().for_each(|&option| is_used[option as usize] = true);
    // The options that are not known to be in no solution.
    let mut left: Vec<u32> = cover.choosable_options().collect();
    for (item, bounds) in (0..).map_while(|item| Some((item, cover.bounds(item)?))) {
        loop {
            let is_doubtful = |option: u32| {
                !is_used[option as usize]
                    && cover.option(option).iter().any(|used| used.item == item)
            };
            if !left.iter().any(|&option| is_doubtful(option)) {
                break;
            }
            let one_of_them = Bounds { lower: 1, ..bounds };
            let question = cover.with_options(left.iter().copied());
            let question =
                question.with_further_item(one_of_them, |place| is_doubtful(left[place as usize]));
            match inquiry.find(&question)? {
                Some(solution) => solution
                    .options()
                    .iter()
                    .for_each(|&place| is_used[left[place as usize] as usize] = true),
                None => left.retain(|&option| !is_doubtful(option)),
            }
        }
    }
    Ok(cover.with_options(left))
}
