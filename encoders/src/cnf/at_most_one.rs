//! Ways to say in clauses that at most one of some variables is true.

/// An at-most-one encoding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AtMostOne {
    /// Pairwise for up to 16 variables, product above.
    #[default]
    Mixed,
    /// A clause for each pair.
    Pairwise,
    /// Sinz's sequential counter.
    Sequential,
    /// Klieber and Kwon's commanders, over groups of three.
    Commander,
    /// Chen's product of rows and columns.
    Product,
}

impl AtMostOne {
    /// Each encoding with its name in settings and options.
    pub const NAMES: &[(&str, AtMostOne)] = &[
        ("mixed", AtMostOne::Mixed),
        ("pairwise", AtMostOne::Pairwise),
        ("sequential", AtMostOne::Sequential),
        ("commander", AtMostOne::Commander),
        ("product", AtMostOne::Product),
    ];
}

/// Hands on clauses, and numbers the helper variables that they need.
pub(super) struct Clauses<'a> {
    pub variables: i32,
    pub sink: &'a mut dyn FnMut(&[i32]),
}

impl Clauses<'_> {
    pub fn add(&mut self, clause: &[i32]) {
        (self.sink)(clause);
    }

    fn fresh(&mut self, count: usize) -> Vec<i32> {
        let first = self.variables + 1;
        self.variables += count as i32;
        (first..=self.variables).collect()
    }

    pub fn at_most_one(&mut self, encoding: AtMostOne, variables: &[i32]) {
        match (encoding, variables.len()) {
            (AtMostOne::Sequential, 2..) => self.sequential(variables),
            (AtMostOne::Commander, 4..) => self.commander(variables),
            (AtMostOne::Product, 5..) | (AtMostOne::Mixed, 17..) => {
                self.product(encoding, variables)
            }
            _ => self.pairwise(variables),
        }
    }

    fn pairwise(&mut self, variables: &[i32]) {
        for (index, first) in variables.iter().enumerate() {
            variables[index + 1..].iter().for_each(|second| self.add(&[-first, -second]));
        }
    }

    fn sequential(&mut self, variables: &[i32]) {
        let seen = self.fresh(variables.len() - 1);
        for (index, &so_far) in seen.iter().enumerate() {
            self.add(&[-variables[index], so_far]);
            self.add(&[-so_far, -variables[index + 1]]);
            if let Some(&later) = seen.get(index + 1) {
                self.add(&[-so_far, later]);
            }
        }
    }

    fn commander(&mut self, variables: &[i32]) {
        let commanders = self.fresh(variables.len().div_ceil(3));
        for (group, &commander) in variables.chunks(3).zip(&commanders) {
            self.pairwise(group);
            group.iter().for_each(|member| self.add(&[-member, commander]));
            self.add(&[&[-commander], group].concat());
        }
        self.at_most_one(AtMostOne::Commander, &commanders);
    }

    fn product(&mut self, encoding: AtMostOne, variables: &[i32]) {
        let width = (variables.len() - 1).isqrt() + 1;
        let rows = self.fresh(variables.len().div_ceil(width));
        let columns = self.fresh(width);
        for (index, variable) in variables.iter().enumerate() {
            self.add(&[-variable, rows[index / width]]);
            self.add(&[-variable, columns[index % width]]);
        }
        self.at_most_one(encoding, &rows);
        self.at_most_one(encoding, &columns);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_encoding_allows_exactly_the_assignments_with_at_most_one_true() {
        for (_, encoding) in AtMostOne::NAMES {
            for size in 0..=7 {
                let mut formula: Vec<Vec<i32>> = Vec::new();
                let mut clauses =
                    Clauses { variables: size, sink: &mut |clause| formula.push(clause.to_vec()) };
                clauses.at_most_one(*encoding, &(1..=size).collect::<Vec<_>>());
                let helpers = clauses.variables - size;
                let holds = |bits: u32| {
                    formula
                        .iter()
                        .all(|c| c.iter().any(|&l| (bits >> (l.abs() - 1) & 1 == 1) == (l > 0)))
                };
                for inputs in 0..1u32 << size {
                    let allowed = (0..1 << helpers).any(|rest| holds(inputs | rest << size));
                    assert_eq!(allowed, inputs.count_ones() <= 1, "{encoding:?} {size} {inputs:b}");
                }
            }
        }
    }
}
