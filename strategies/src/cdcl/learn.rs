//! From a conflict to a clause: resolution to the first unique implication point, then shortening.

use super::clauses::Clauses;
use super::literal::Literal;
use super::trail::{Reason, Trail};

const UNSEEN: u8 = 0;
/// In the clause, or implied by what is.
const SEEN: u8 = 1;
/// Shown not to follow from the clause.
const NEEDED: u8 = 2;
/// A placement that struck one literal of the clause.
const STRIKER: u8 = 3;
/// A placement that the final clause denies.
const DENIED: u8 = 4;

/// How many reasons deep to look for a literal's redundancy.
const DEPTH: u32 = 30;

pub struct Learner {
    marks: Vec<u8>,
    /// The options that are marked; first those that took part in the conflict.
    marked: Vec<u32>,
    involved: usize,
    /// For each level, how many literals of the clause it has.
    level_sizes: Vec<u32>,
    levels: Vec<u32>,
    /// The implied literal, then one from the highest other level, then the rest.
    pub clause: Vec<Literal>,
    pub glue: u32,
    pub jump_level: u32,
}

impl Learner {
    pub fn new(options: usize) -> Learner {
        Learner {
            marks: vec![UNSEEN; options],
            marked: Vec::new(),
            involved: 0,
            level_sizes: Vec::new(),
            levels: Vec::new(),
            clause: Vec::new(),
            glue: 0,
            jump_level: 0,
        }
    }

    /// The options that took part in the last conflict.
    pub fn involved(&self) -> &[u32] {
        &self.marked[..self.involved]
    }

    /// Learns from a constraint that is false above level 0. `now` counts conflicts.
    pub fn analyse(&mut self, conflict: Reason, trail: &Trail, clauses: &mut Clauses, now: u32) {
        self.marked.drain(..).for_each(|option| self.marks[option as usize] = UNSEEN);
        self.forget_levels();
        self.level_sizes.resize(trail.level() as usize + 1, 0);
        self.resolve(conflict, trail, clauses, now);
        self.involved = self.marked.len();

        let mut clause = std::mem::take(&mut self.clause);
        let implied = clause[0];
        clause.retain(|&literal| {
            literal == implied || !self.follows(literal.option(), 0, trail, clauses)
        });
        self.merge_strikes(&mut clause, trail);

        self.forget_levels();
        self.jump_level = 0;
        for index in 1..clause.len() {
            let level = trail.level_of(clause[index].option());
            self.count_level(level);
            if level > self.jump_level {
                self.jump_level = level;
                clause.swap(1, index);
            }
        }
        self.glue = self.levels.len() as u32 + 1;
        self.clause = clause;
    }

    /// Where one placement struck several options of the clause, denies it in their stead. That
    /// halves the clause. Replacing lone ones too makes it so specific that the search suffers.
    fn merge_strikes(&mut self, clause: &mut Vec<Literal>, trail: &Trail) {
        for denial in clause.iter().filter(|literal| !literal.is_placement()) {
            self.marks[denial.option() as usize] = DENIED;
        }
        for index in 1..clause.len() {
            let Reason::Rival(placed) = trail.reason(clause[index].option()) else { continue };
            let mark = &mut self.marks[placed as usize];
            if *mark == STRIKER {
                *mark = DENIED;
                clause.push(Literal::struck(placed));
            } else if *mark != DENIED {
                *mark = STRIKER;
                self.marked.push(placed);
            }
        }
        // Any denied rival accounts for a struck option, not only the one that got there first.
        let is_denied =
            |item| trail.survivor(item).is_some_and(|option| self.marks[option as usize] == DENIED);
        let implied = clause[0];
        clause.retain(|&literal| {
            literal == implied
                || !literal.is_placement()
                || !trail.matrix.items(literal.option()).into_iter().any(is_denied)
        });
    }

    fn forget_levels(&mut self) {
        self.levels.drain(..).for_each(|level| self.level_sizes[level as usize] = 0);
    }

    #[inline]
    fn count_level(&mut self, level: u32) {
        if self.level_sizes[level as usize] == 0 {
            self.levels.push(level);
        }
        self.level_sizes[level as usize] += 1;
    }

    fn resolve(&mut self, conflict: Reason, trail: &Trail, clauses: &mut Clauses, now: u32) {
        self.clause.clear();
        self.clause.push(Literal::default());
        let (mut reason, mut position, mut open) = (conflict, trail.len(), 0);
        loop {
            match reason {
                Reason::Rival(option) => open += self.meet(Literal::struck(option), trail),
                Reason::Item(item) => {
                    for &option in trail.matrix.options(item) {
                        open += self.meet(Literal::placed(option), trail);
                    }
                }
                Reason::Clause(address) => {
                    clauses.touch(address, now);
                    for &literal in clauses.literals(address) {
                        open += self.meet(Literal(literal), trail);
                    }
                }
                Reason::Decision => {
                    unreachable!("a decision is the last open literal of its level")
                }
            }
            position -= 1;
            while self.marks[trail.at(position).option() as usize] == UNSEEN {
                position -= 1;
            }
            open -= 1;
            if open == 0 {
                self.clause[0] = !trail.at(position);
                return;
            }
            reason = trail.reason(trail.at(position).option());
        }
    }

    /// Takes in a false literal. Returns 1 if it is new and of the current level.
    #[inline]
    fn meet(&mut self, literal: Literal, trail: &Trail) -> u32 {
        let option = literal.option();
        let level = trail.level_of(option);
        if self.marks[option as usize] != UNSEEN || level == 0 {
            return 0;
        }
        self.marks[option as usize] = SEEN;
        self.marked.push(option);
        if level == trail.level() {
            return 1;
        }
        self.count_level(level);
        self.clause.push(literal);
        0
    }

    /// Whether the value of an option follows from the other literals of the clause.
    fn follows(&mut self, option: u32, depth: u32, trail: &Trail, clauses: &Clauses) -> bool {
        let level = trail.level_of(option);
        if depth > 0 {
            match self.marks[option as usize] {
                _ if level == 0 => return true,
                SEEN => return true,
                NEEDED => return false,
                _ => {}
            }
        }
        if depth > DEPTH || self.level_sizes[level as usize] <= u32::from(depth == 0) {
            return false;
        }
        let mut check =
            |other: u32| other == option || self.follows(other, depth + 1, trail, clauses);
        let follows = match trail.reason(option) {
            Reason::Decision => false,
            Reason::Rival(placed) => check(placed),
            Reason::Item(item) => trail.matrix.options(item).iter().all(|&other| check(other)),
            Reason::Clause(address) => {
                clauses.literals(address).iter().all(|&l| check(Literal(l).option()))
            }
        };
        if depth > 0 {
            self.marks[option as usize] = if follows { SEEN } else { NEEDED };
            self.marked.push(option);
        }
        follows
    }
}
