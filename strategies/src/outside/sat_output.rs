//! What a SAT solver prints: the SAT competition's lines, and those of MiniSat and Glucose.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Satisfiable,
    Unsatisfiable,
    Unknown,
}

impl Verdict {
    /// What the exit codes of both conventions mean.
    pub fn of_exit_code(code: i32) -> Option<Verdict> {
        match code {
            10 => Some(Verdict::Satisfiable),
            20 => Some(Verdict::Unsatisfiable),
            0 => Some(Verdict::Unknown),
            _ => None,
        }
    }

    fn of_word(word: &str) -> Option<Verdict> {
        match word {
            "SATISFIABLE" | "SAT" => Some(Verdict::Satisfiable),
            "UNSATISFIABLE" | "UNSAT" => Some(Verdict::Unsatisfiable),
            "UNKNOWN" | "INDETERMINATE" | "INDET" => Some(Verdict::Unknown),
            _ => None,
        }
    }
}

/// The statistics that are taken from a solver's output, where it prints them.
pub const STATISTICS: [&str; 2] = ["conflicts", "decisions"];

/// All that one run of a solver has said so far.
pub struct SatOutput {
    pub verdict: Option<Verdict>,
    /// For each variable from 0, whether it is true.
    pub model: Vec<bool>,
    pub model_has_ended: bool,
    pub statistics: [Option<u64>; STATISTICS.len()],
    /// Whether lines of bare numbers are the model, as they are after `SAT`.
    takes_bare_literals: bool,
}

impl SatOutput {
    pub fn new(variables: u64) -> SatOutput {
        SatOutput {
            verdict: None,
            model: vec![false; variables as usize + 1],
            model_has_ended: false,
            statistics: [None; STATISTICS.len()],
            takes_bare_literals: false,
        }
    }

    /// Whether there is a verdict, with its model if it needs one.
    pub fn is_complete(&self) -> bool {
        self.verdict.is_some_and(|verdict| verdict != Verdict::Satisfiable || self.model_has_ended)
    }

    /// Takes in a line. None if it is meant as a verdict or a model, and is none of this formula.
    pub fn read(&mut self, line: &str) -> Option<()> {
        let mut words = line.split_whitespace();
        match words.next().unwrap_or_default() {
            "s" => self.conclude(Verdict::of_word(words.next()?)?),
            "v" => self.read_literals(words),
            first if self.takes_bare_literals && first.parse::<i64>().is_ok() => {
                self.read_literals(line.split_whitespace())
            }
            _ => match Verdict::of_word(line.trim()) {
                Some(verdict) => {
                    self.takes_bare_literals = line.trim() == "SAT";
                    self.conclude(verdict)
                }
                None => {
                    self.read_statistic(line.strip_prefix("c ").unwrap_or(line));
                    Some(())
                }
            },
        }
    }

    /// None if the solver has said otherwise before.
    pub fn conclude(&mut self, verdict: Verdict) -> Option<()> {
        (*self.verdict.get_or_insert(verdict) == verdict).then_some(())
    }

    fn read_literals<'a>(&mut self, words: impl Iterator<Item = &'a str>) -> Option<()> {
        for word in words {
            let literal: i64 = word.parse().ok()?;
            *self.model.get_mut(literal.unsigned_abs() as usize)? = literal > 0;
            self.model_has_ended |= literal == 0;
            self.takes_bare_literals &= literal != 0;
        }
        Some(())
    }

    fn read_statistic(&mut self, line: &str) {
        let Some((name, rest)) = line.split_once(':') else { return };
        if let Some(place) = STATISTICS.iter().position(|known| *known == name.trim()) {
            let count = rest.split_whitespace().next().and_then(|word| word.parse().ok());
            self.statistics[place] = count.or(self.statistics[place]);
        }
    }
}
