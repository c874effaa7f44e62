//! Decides which kernel takes which puzzle.

use super::Findings;
use super::lockstep::{Bounds, Lockstep};
use super::vectors::Isa;
use super::whole_board::layout::{Words, words_of_givens, words_where};
use super::whole_board::{End, WholeBoard};
use dokulab_engine::{
    Abilities, Answer, Budget, Counters, Grid, Meter, Puzzle, Request, Shape, Status, Strategy,
};

/// Fewer puzzles than this leave most lanes idle.
const SMALLEST_BATCH: usize = 64;
/// More puzzles than this are split, so that their findings stay in the cache.
const LARGEST_BATCH: usize = 4096;
/// Puzzles of a batch that are solved alone first, to see what kind they are.
const PROBES: usize = 4;
/// Past this, a puzzle leaves its batch and is solved alone, under its own budget.
const GUESSES_IN_A_BATCH: u64 = 2048;
/// Past this, a lone search is large enough to fill the lanes by itself.
const GUESSES_ON_ONE_BOARD: u64 = 4096;
/// With fewer solutions than this by then, it goes to the [`Rescue`] instead, if there is one.
const FEW_SOLUTIONS: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernel {
    Auto,
    Lockstep,
    WholeBoard,
}

/// Takes over a long search that finds few solutions. It is likely to be repeating one mistake.
pub type Rescue = fn(&Puzzle, &Request) -> Answer;

pub struct Solver<I: Isa> {
    isa: I,
    kernel: Kernel,
    rescue: Option<Rescue>,
    whole_board: WholeBoard<I>,
    /// Made on first use: one easy puzzle takes less time than clearing its memory.
    lockstep: Option<Box<Lockstep<I>>>,
    findings: Vec<Findings>,
}

impl<I: Isa> Solver<I> {
    pub fn new(isa: I, kernel: Kernel, rescue: Option<Rescue>) -> Self {
        Solver {
            isa,
            kernel,
            rescue,
            whole_board: WholeBoard::new(isa),
            lockstep: None,
            findings: Vec::new(),
        }
    }

    /// The answer, and how many branches the search left untried.
    fn solve_alone(&mut self, puzzle: &Puzzle, request: &Request) -> (Answer, usize) {
        if !self.supports(puzzle) {
            return (Answer::undecided(Status::Unsupported), 0);
        }
        let (mut findings, mut meter, limit) =
            (Findings::NONE, request.budget.start(), request.limit);
        let cells = plain_cells(puzzle);
        let on_board =
            |board: &mut WholeBoard<I>, findings: &mut Findings, max_guesses, meter: &mut Meter| {
                board.search(
                    #[inline(always)]
                    || words_of(puzzle),
                    findings,
                    limit,
                    max_guesses,
                    meter,
                )
            };
        let end = match self.kernel {
            Kernel::Auto => {
                on_board(&mut self.whole_board, &mut findings, GUESSES_ON_ONE_BOARD, &mut meter)
            }
            _ => End::GaveUp,
        };
        let end = match (end, self.rescue, cells) {
            (End::GaveUp, Some(rescue), _) if findings.solutions < FEW_SOLUTIONS => {
                let mut rest = request.clone();
                (rest.budget.timeout, rest.budget.deadline) = (None, meter.deadline());
                return (rescue(puzzle, &rest), 0);
            }
            (End::GaveUp, _, Some(cells)) if self.kernel != Kernel::WholeBoard => {
                return (self.spread_over_lanes(cells, findings, limit, &mut meter), 0);
            }
            (End::GaveUp, ..) => {
                findings.solutions = 0;
                on_board(&mut self.whole_board, &mut findings, u64::MAX, &mut meter)
            }
            (end, ..) => end,
        };
        match end {
            End::Finished { untried } => (answer(&findings, limit, true), untried),
            _ => (answer(&findings, limit, false), 0),
        }
    }

    /// Starts one puzzle again, with all lanes to itself.
    fn spread_over_lanes(
        &mut self,
        cells: &[u8; 81],
        earlier: Findings,
        limit: u64,
        meter: &mut Meter,
    ) -> Answer {
        let mut findings = [Findings { guesses: earlier.guesses, ..Findings::NONE }];
        let lockstep = self.lockstep.get_or_insert_with(|| Lockstep::new(self.isa));
        let finished = lockstep
            .run(&[cells], &mut findings, Bounds { solutions: limit, guesses: u64::MAX }, meter)
            .is_some();
        let [findings] = findings;
        answer(
            if finished || findings.solutions > earlier.solutions { &findings } else { &earlier },
            limit,
            finished,
        )
    }

    /// Solves the first puzzles alone, and says whether the rest look fit for lockstep.
    ///
    /// Lanes search breadth first. Where depth first stops with many branches untried, as on a
    /// puzzle with many solutions, they would try those branches too.
    fn probe(&mut self, puzzles: &[Puzzle], request: &Request, answers: &mut Vec<Answer>) -> bool {
        let (mut depth_first, mut breadth_first) = (0, 0);
        for puzzle in puzzles {
            let (answer, untried) = self.solve_alone(puzzle, request);
            depth_first += 2 + answer.counters.get("guesses").unwrap_or(0);
            breadth_first += 1 << untried.min(12);
            answers.push(answer);
        }
        breadth_first < 2 * depth_first
    }

    fn solve_in_lockstep(
        &mut self,
        puzzles: &[Puzzle],
        request: &Request,
        answers: &mut Vec<Answer>,
    ) {
        let plain: Vec<&[u8; 81]> = puzzles.iter().filter_map(plain_cells).collect();
        let mut all_findings = std::mem::take(&mut self.findings);
        all_findings.clear();
        all_findings.resize(plain.len(), Findings::NONE);
        // A puzzle's share of a batch is too short to time, so only the overall limits apply.
        let mut budget: Budget = request.budget.clone();
        budget.timeout = None;
        let (mut meter, limit) = (budget.start(), request.limit);
        let bounds = Bounds { solutions: limit, guesses: GUESSES_IN_A_BATCH };
        let lockstep = self.lockstep.get_or_insert_with(|| Lockstep::new(self.isa));
        let finished =
            lockstep.run(&plain, &mut all_findings, bounds, &mut meter).is_some_and(|stragglers| {
                stragglers.into_iter().all(|(owner, words)| {
                    self.whole_board.search(
                        || words,
                        &mut all_findings[owner],
                        limit,
                        bounds.guesses,
                        &mut meter,
                    ) != End::OutOfBudget
                })
            });
        let mut results = all_findings.iter();
        // Answers are large, so each is filled in where it will stay.
        let start = answers.len();
        answers.resize_with(start + puzzles.len(), || Answer::counted(1, None));
        for (puzzle, slot) in puzzles.iter().zip(&mut answers[start..]) {
            match plain_cells(puzzle).and_then(|_| results.next()) {
                Some(findings)
                    if findings.solutions >= limit
                        || finished && findings.guesses < bounds.guesses =>
                {
                    fill_in(slot, findings, limit)
                }
                _ => *slot = self.solve_alone(puzzle, request).0,
            }
        }
        self.findings = all_findings;
    }
}

impl<I: Isa> Strategy for Solver<I> {
    fn abilities(&self) -> Abilities {
        Abilities::COMPLETE.batching()
    }

    fn supports(&self, puzzle: &Puzzle) -> bool {
        puzzle.shape() == Shape::CLASSIC
    }

    fn solve(&mut self, puzzle: &Puzzle, request: &Request) -> Answer {
        self.solve_alone(puzzle, request).0
    }

    fn solve_batch(&mut self, puzzles: &[Puzzle], request: &Request, answers: &mut Vec<Answer>) {
        for mut batch in puzzles.chunks(LARGEST_BATCH) {
            // In a batch a puzzle's work depends on its neighbours, so a work limit rules one out.
            let in_lockstep = request.budget.work.is_none()
                && match self.kernel {
                    Kernel::Auto if batch.len() >= SMALLEST_BATCH => {
                        let probes;
                        (probes, batch) = batch.split_at(PROBES);
                        self.probe(probes, request, answers)
                    }
                    kernel => kernel == Kernel::Lockstep,
                };
            if in_lockstep {
                self.solve_in_lockstep(batch, request, answers);
            } else {
                answers.extend(batch.iter().map(|puzzle| self.solve_alone(puzzle, request).0));
            }
        }
    }
}

#[inline(always)]
fn words_of(puzzle: &Puzzle) -> Words {
    match plain_cells(puzzle) {
        Some(cells) => words_of_givens(cells),
        None => words_of_candidates(puzzle),
    }
}

#[inline(never)]
fn words_of_candidates(puzzle: &Puzzle) -> Words {
    words_where(|cell, digit| puzzle.allowed(cell).contains(digit as u8 + 1))
}

/// The cells of a 9x9 puzzle that is nothing but its givens.
#[inline]
fn plain_cells(puzzle: &Puzzle) -> Option<&[u8; 81]> {
    puzzle.givens().as_classic().filter(|_| !puzzle.has_candidates())
}

#[inline]
fn answer(findings: &Findings, limit: u64, finished: bool) -> Answer {
    let mut answer = Answer::counted(1, None);
    fill_in(&mut answer, findings, limit);
    if !finished && findings.solutions < limit {
        (answer.status, answer.exact) = (Status::Timeout, false);
    }
    answer
}

/// Makes the answer of a finished search out of one that says "solved".
#[inline(always)]
fn fill_in(answer: &mut Answer, findings: &Findings, limit: u64) {
    answer.solutions = findings.solutions.min(limit);
    answer.counters = Counters::new(&["guesses"], [findings.guesses]);
    if findings.solutions == 0 {
        answer.status = Status::Unsolvable;
    } else if let Ok(first) = Grid::new(Shape::CLASSIC, &findings.first) {
        answer.solution = Some(first);
    }
}
