//! From a conflict to a clause: resolution to the first unique implication point, then shortening.

use super::clauses::Clauses;
use super::literal::Literal;
use super::matrix::Matrix;
use super::trail::{Reason, Trail};

const UNSEEN: u8 = 0;
/// Met on the way back from the conflict.
const SEEN: u8 = 1;
/// A placement that struck one literal of the clause.
const STRIKER: u8 = 2;
/// A placement that the final clause denies.
const DENIED: u8 = 3;

pub struct Learner {
    marks: Vec<u8>,
    /// The options that are marked; first those that took part in the conflict.
    marked: Vec<u32>,
    involved: usize,
    /// For each level, whether the clause has a literal of it. All false between conflicts.
    has_level: Vec<bool>,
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
            has_level: Vec::new(),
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
    pub fn analyse(
        &mut self,
        conflict: Reason,
        trail: &Trail<impl Matrix>,
        clauses: &mut Clauses,
        now: u32,
    ) {
        self.marked.drain(..).for_each(|option| self.marks[option as usize] = UNSEEN);
        self.resolve(conflict, trail, clauses, now);
        self.involved = self.marked.len();

        let mut clause = std::mem::take(&mut self.clause);
        let implied = clause[0];
        clause.retain(|&literal| {
            literal == implied || !self.follows(literal.option(), trail, clauses)
        });
        self.merge_strikes(&mut clause, trail);

        self.has_level.resize(trail.level() as usize + 1, false);
        self.jump_level = 0;
        self.glue = 1;
        for index in 1..clause.len() {
            let level = trail.level_of(clause[index].option());
            self.glue += u32::from(!std::mem::replace(&mut self.has_level[level as usize], true));
            if level > self.jump_level {
                self.jump_level = level;
                clause.swap(1, index);
            }
        }
        clause.iter().for_each(|l| self.has_level[trail.level_of(l.option()) as usize] = false);
        self.clause = clause;
    }

    /// Where one placement struck several options of the clause, denies it in their stead. That
    /// halves the clause. Replacing lone ones too makes it so specific that the search suffers.
    fn merge_strikes<M: Matrix>(&mut self, clause: &mut Vec<Literal>, trail: &Trail<M>) {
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
        let is_denied = |&item: &u32| {
            trail.survivor(item).is_some_and(|option| self.marks[option as usize] == DENIED)
        };
        // A secondary item names no survivor, so there only the striker is known.
        let has_denied_striker = |option: u32| {
            !M::IS_GRID
                && matches!(trail.reason(option), Reason::Rival(placed) if self.marks[placed as usize] == DENIED)
        };
        let implied = clause[0];
        clause.retain(|&literal| {
            literal == implied
                || !literal.is_placement()
                || !(trail.matrix.items(literal.option()).as_ref().iter().any(is_denied)
                    || has_denied_striker(literal.option()))
        });
    }

    fn resolve(
        &mut self,
        conflict: Reason,
        trail: &Trail<impl Matrix>,
        clauses: &mut Clauses,
        now: u32,
    ) {
        self.clause.clear();
        self.clause.push(Literal::default());
        let mut reason = conflict;
        let mut position = trail.len();
        let mut open = 0;
        loop {
            match reason {
                Reason::Rival(option) => open += self.meet(Literal::struck(option), trail),
                Reason::Item(item) => {
                    for &option in trail.matrix.options(item) {
                        open += self.meet(Literal::placed(option), trail);
                    }
                }
                Reason::Locked(item) => {
                    for option in trail.matrix.compatible(item, trail.at(position).option()) {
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
    fn meet(&mut self, literal: Literal, trail: &Trail<impl Matrix>) -> u32 {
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
        self.clause.push(literal);
        0
    }

    /// Whether the reason for an option's value lies within the clause. Looking further back
    /// than that did not save conflicts.
    fn follows(&self, option: u32, trail: &Trail<impl Matrix>, clauses: &Clauses) -> bool {
        let known = |other: u32| self.marks[other as usize] == SEEN || trail.level_of(other) == 0;
        match trail.reason(option) {
            Reason::Decision => false,
            Reason::Rival(placed) => known(placed),
            Reason::Item(item) => trail.matrix.options(item).iter().copied().all(known),
            Reason::Locked(item) => trail.matrix.compatible(item, option).all(known),
            Reason::Clause(address) => {
                clauses.literals(address).iter().all(|&l| known(Literal(l).option()))
            }
        }
    }
}
