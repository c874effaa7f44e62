//! The checks that every strategy must pass. Call [`check`] from a test of your own strategy.

use crate::Registry;
use dokulab_engine::{
    Answer, Budget, Digits, Grid, Puzzle, Request, Rng, Shape, Status, Strategy, patterned_grid,
    random_puzzle,
};
use std::time::Duration;

/// Enough for a slow strategy on a busy machine. No check passes by running into it.
const PATIENCE: Duration = Duration::from_secs(60);
/// A method that cannot prove anything would spend all its time on an unsolvable puzzle.
const PATIENCE_WHEN_INCOMPLETE: Duration = Duration::from_millis(300);
const HIGH_LIMIT: u64 = 5;

struct Case {
    name: String,
    puzzle: Puzzle,
    /// Solutions, up to [`HIGH_LIMIT`].
    count: u64,
    /// Naked singles finish it, so even an incomplete method must.
    trivial: bool,
}

/// Runs the strategy that `spec` names through the suite, and describes its first fault.
///
/// A strategy may decline puzzles, and an incomplete one may give up on all but the most trivial.
/// None may give a false solution, a false count or a false proof, or ignore its budget.
pub fn check(registry: &Registry, spec: &str) -> Result<(), String> {
    let mut strategy = registry.build(spec).map_err(|error| error.to_string())?;
    let cases = cases();
    let result = check_alone(strategy.as_mut(), &cases)
        .and_then(|()| check_budgets(strategy.as_mut()))
        .and_then(|()| check_batch(strategy.as_mut(), &cases));
    result.map_err(|fault| format!("{spec}: {fault}"))
}

fn check_alone(strategy: &mut dyn Strategy, cases: &[Case]) -> Result<(), String> {
    if !cases.iter().any(|case| strategy.supports(&case.puzzle)) {
        return Err("it takes none of the puzzles".to_owned());
    }
    let limits: &[u64] = if strategy.abilities().counts { &[1, 2, HIGH_LIMIT] } else { &[2] };
    for case in cases {
        for &limit in limits {
            let patient = strategy.abilities().complete || case.trivial;
            let budget = Budget::of_time(if patient { PATIENCE } else { PATIENCE_WHEN_INCOMPLETE });
            let answer = strategy.solve(&case.puzzle, &Request::new(limit).with_budget(budget));
            judge(strategy, case, limit, answer)?;
        }
    }
    Ok(())
}

/// Also shows that the strategy is fit for use after being stopped.
fn check_batch(strategy: &mut dyn Strategy, cases: &[Case]) -> Result<(), String> {
    let abilities = strategy.abilities();
    let chosen: Vec<&Case> =
        cases.iter().filter(|case| abilities.complete || case.trivial).collect();
    let copies = if abilities.batches { 40 } else { 1 };
    let chosen = chosen.repeat(copies);
    let puzzles: Vec<Puzzle> = chosen.iter().map(|case| case.puzzle.clone()).collect();
    let earlier = Answer::undecided(Status::Stuck);
    let mut answers = vec![earlier.clone()];
    strategy.solve_batch(
        &puzzles,
        &Request::new(2).with_budget(Budget::of_time(PATIENCE)),
        &mut answers,
    );
    if answers.len() != puzzles.len() + 1 || answers[0] != earlier {
        return Err("a batch must append one answer for each puzzle".to_owned());
    }
    chosen
        .iter()
        .zip(answers.drain(1..))
        .try_for_each(|(case, answer)| judge(strategy, case, 2, answer))
}

fn judge(
    strategy: &dyn Strategy,
    case: &Case,
    limit: u64,
    mut answer: Answer,
) -> Result<(), String> {
    answer.verify(&case.puzzle);
    let abilities = strategy.abilities();
    let expected = case.count.min(limit);
    let fault = match answer.status {
        status if !strategy.supports(&case.puzzle) => {
            (status != Status::Unsupported).then_some("it should be unsupported")
        }
        _ if answer.solutions > expected => Some("too many solutions"),
        _ if answer.count(limit).is_some_and(|count| count != expected) => Some("a false count"),
        Status::Unsolvable if expected > 0 => Some("a false proof"),
        Status::Solved if abilities.counts && answer.count(limit).is_none() => Some("no count"),
        Status::Solved | Status::Unsolvable => None,
        Status::Stuck | Status::Timeout if !abilities.complete && !case.trivial => None,
        _ => Some("it should be settled"),
    };
    fault.map_or(Ok(()), |fault| {
        Err(format!(
            "{} at limit {limit}: {fault}; expected {expected} solutions of {}, got {answer:?}",
            case.name, case.puzzle
        ))
    })
}

/// Nothing can count the empty grid's solutions, so only the budget can end these solves.
fn check_budgets(strategy: &mut dyn Strategy) -> Result<(), String> {
    let cancelled = Budget::default();
    cancelled.cancel.cancel();
    let empty = Puzzle::new(Grid::empty(Shape::CLASSIC));
    for (name, budget) in [
        ("a time limit", Budget::of_time(Duration::from_millis(20))),
        ("a cancelled budget", cancelled),
    ] {
        let mut answer = strategy.solve(&empty, &Request::new(u64::MAX).with_budget(budget));
        answer.verify(&empty);
        let honest = match answer.status {
            Status::Timeout | Status::Unsupported => true,
            Status::Solved | Status::Stuck => !strategy.abilities().counts && !answer.exact,
            _ => false,
        };
        if !honest {
            return Err(format!("counting the empty grid under {name} gave {answer:?}"));
        }
    }
    Ok(())
}

fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    let mut add = |name: &str, puzzle: Puzzle, count: Option<u64>, trivial: bool| {
        let count = count.unwrap_or_else(|| reference_count(&puzzle));
        cases.push(Case { name: format!("{name} ({})", puzzle.shape()), puzzle, count, trivial });
    };
    for (name, text, count) in KNOWN {
        add(name, text.parse().expect("the known puzzles are well formed"), Some(count), false);
    }
    let mut rng = Rng::new(2009);
    for (height, width, fill) in
        [(2, 2, 0.25), (2, 3, 0.35), (3, 2, 0.35), (3, 3, 0.42), (3, 4, 0.55), (4, 4, 0.6)]
    {
        let shape = Shape::new(height, width).expect("these boxes are in range");
        // Patterned, so that even a method that needs structure must solve the trivial cases.
        let full = patterned_grid(shape, &mut rng);
        add("a full grid", Puzzle::new(full.clone()), Some(1), true);
        add("a few holes", with_holes(&full), Some(1), true);
        let mut broken = full.clone();
        broken.set(0, full.cells()[1]);
        add("a full grid with a clash", Puzzle::new(broken), Some(0), false);
        let puzzle = random_puzzle(shape, fill, &mut rng);
        add("a random puzzle", puzzle.clone(), None, false);
        let mut marks = puzzle.pencil_marks();
        for digits in marks.iter_mut().filter(|digits| digits.len() > 2).step_by(5) {
            digits.remove(digits.iter().next().unwrap_or(0));
        }
        add("struck candidates", candidate_grid(shape, marks.clone()), None, false);
        marks[3] = Digits::NONE;
        add("a cell without candidates", candidate_grid(shape, marks), Some(0), false);
    }
    // Past 64 digits a candidate set needs a second word.
    let large = patterned_grid(Shape::of_order(9).expect("order 9 is in range"), &mut rng);
    add("a few holes", with_holes(&large), Some(1), true);
    cases
}

fn candidate_grid(shape: Shape, marks: Vec<Digits>) -> Puzzle {
    Puzzle::from_candidates(shape, marks).expect("pencil marks fit their shape")
}

/// One hole in each row.
fn with_holes(full: &Grid) -> Puzzle {
    let mut grid = full.clone();
    let side = full.shape().side();
    (0..side).for_each(|row| grid.set(row * side + row, 0));
    Puzzle::new(grid)
}

/// Counts by the simplest strategy, which the known puzzles check in turn.
fn reference_count(puzzle: &Puzzle) -> u64 {
    crate::backtrack::Backtrack.solve(puzzle, &Request::new(HIGH_LIMIT)).solutions
}

/// Each exposes a kind of fault that other solvers have had.
const KNOWN: [(&str, &str, u64); 7] = [
    (
        "two givens that clash, and no others",
        "11...............................................................................",
        0,
    ),
    (
        "givens that clash in a box only",
        ".54.6.1..5..1..4...89....7..9.7.......7895..2...2...6...3.....7....7.8.4...9.1...",
        0,
    ),
    (
        "a cell that nothing fits",
        ".9753.....1................2........4........6........8..........................",
        0,
    ),
    (
        "the empty grid",
        ".................................................................................",
        HIGH_LIMIT,
    ),
    (
        "a last cell that matters",
        ".1..8....7..4.....3.2.........6.4..1...8....9.5...1.2...3...7..14..5...3.7..1..62",
        1,
    ),
    (
        "exactly two solutions",
        "..6....2..1.3.8...7......8.8...9.17..6.....92..5......6...7..5...3..58......6.9..",
        2,
    ),
    (
        "more than singles",
        "..6.79...1......3.....1.8...5.....1...9...5.6.2..6..9..6...5..33.2..4.....82..6..",
        1,
    ),
];
