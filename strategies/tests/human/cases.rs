//! Faults that users have reported of other programs, and what a step says about itself.

use super::unique_position;
use dokulab_engine::{Answer, Budget, Puzzle, Request, Status};
use dokulab_strategies::Registry;
use dokulab_techniques::{Candidate, Grade, Position, Solver, Technique, Techniques};

const NEEDS_MORE_THAN_SINGLES: &str =
    "..6.79...1......3.....1.8...5.....1...9...5.6.2..6..9..6...5..33.2..4.....82..6..";

fn solve(spec: &str, puzzle: &str) -> Answer {
    let puzzle: Puzzle = puzzle.parse().unwrap();
    let mut answer = Registry::standard().build(spec).unwrap().solve(&puzzle, &Request::new(2));
    answer.verify(&puzzle);
    answer
}

fn after_singles(puzzle: &str) -> Position {
    let mut position = unique_position(&puzzle.parse().unwrap());
    Solver::new(Techniques::singles()).solve(&mut position, &Budget::default());
    position
}

#[test]
fn running_out_of_techniques_is_stuck() {
    let answer = solve("human:techniques=singles", NEEDS_MORE_THAN_SINGLES);
    assert_eq!((answer.status, answer.note.as_deref()), (Status::Stuck, Some("47 cells open")));
    assert_eq!(solve("human", NEEDS_MORE_THAN_SINGLES).status, Status::Solved);
}

#[test]
fn a_third_candidate_breaks_a_strong_link() {
    let position = after_singles(
        "..4.3....15..9....8.2...5.14....7...3.9.6.....6....819....1.39...1..6..4..6......",
    );
    let techniques = Techniques::modern().filter(|it| it < Technique::AlsXyWing);
    let steps = Solver::new(techniques).all_steps(&position, &Budget::default());
    let true_digit = Candidate { cell: 6 * 9 + 5, digit: 5 };
    assert!(position.candidates(true_digit.cell).contains(5) && !steps.is_empty());
    assert!(steps.iter().all(|step| !step.struck.contains(&true_digit)));
}

#[test]
fn two_solutions_are_never_settled_by_uniqueness() {
    let two = "..6....2..1.3.8...7......8.8...9.17..6.....92..5......6...7..5...3..58......6.9..";
    for spec in ["human", "human:techniques=modern"] {
        assert_eq!(solve(spec, two).status, Status::Stuck);
        assert_eq!(solve(spec, &".".repeat(81)).status, Status::Stuck);
    }
}

#[test]
fn contradictions_are_unsolvable() {
    for puzzle in [
        ".54.6.1..5..1..4...89....7..9.7.......7895..2...2...6...3.....7....7.8.4...9.1...",
        ".9753.....1................2........4........6........8..........................",
    ] {
        assert_eq!(solve("human", puzzle).status, Status::Unsolvable);
    }
}

#[test]
fn a_struck_candidate_stays_struck() {
    let plain: Puzzle =
        "..1..74.6486....9...........4..5.....326.8...8..4...2..5...43.81...........9...5."
            .parse()
            .unwrap();
    let mut marks = plain.pencil_marks();
    marks[3].remove(8);
    let marked = Puzzle::from_candidates(plain.shape(), marks).unwrap();
    let mut human = Registry::standard().build("human").unwrap();
    let statuses = [plain, marked].map(|puzzle| human.solve(&puzzle, &Request::new(2)).status);
    assert_eq!(statuses, [Status::Stuck, Status::Solved]);
}

#[test]
fn a_hint_keeps_the_move_for_last() {
    let puzzle: Puzzle = NEEDS_MORE_THAN_SINGLES.parse().unwrap();
    let mut solver = Solver::new(Techniques::se());
    let step = solver.next_step(&Position::new(&puzzle), &Budget::default()).unwrap();
    let [place, technique, answer] =
        [Grade::Where, Grade::Technique, Grade::Move].map(|it| step.hint(puzzle.shape(), it));
    let cell = puzzle.shape().cell_name(step.placed.unwrap().cell);
    assert!(place.starts_with("Look at box"), "{place}");
    assert_eq!(technique, "Technique: Hidden single.");
    assert!(answer.contains(&cell) && !place.contains(&cell));
}

#[test]
fn a_plain_chain_is_a_path_and_exports_as_dot() {
    let position = after_singles(NEEDS_MORE_THAN_SINGLES);
    let mut solver = Solver::new(Techniques::default().with(Technique::ForcingChain));
    let chain = solver.next_step(&position, &Budget::default()).unwrap().chain.unwrap();
    let nodes = chain.inferences().count();
    assert!(chain.links().map(|(from, to, _)| (from, to)).eq((1..nodes).map(|to| (to - 1, to))));
    let dot = chain.to_dot(position.shape());
    assert!(dot.starts_with("digraph {") && dot.contains("dashed") && dot.contains("solid"));
    assert_eq!(dot.matches(" -> ").count(), nodes - 1);
}

#[test]
fn a_spent_budget_is_a_timeout_and_not_stuck() {
    let mut position = after_singles(NEEDS_MORE_THAN_SINGLES);
    let trace = Solver::new(Techniques::se()).solve(&mut position, &Budget::of_work(3));
    assert_eq!(trace.status, Status::Timeout);
}
