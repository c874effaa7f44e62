//! Which item to branch on.

/// A rule for choosing among the items. Each takes the one with the least branches per weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Branching {
    /// All weigh the same.
    Fewest,
    /// An item gains weight whenever it runs out of options.
    Weighted,
}

impl Branching {
    pub const NAMES: &[(&str, Branching)] =
        &[("fewest", Branching::Fewest), ("weighted", Branching::Weighted)];
}

#[derive(Clone)]
pub struct Weights {
    /// It may change between two nodes, or before a start.
    pub branching: Branching,
    /// For each primary item, one over its weight. They are learnt under either rule.
    factors: Vec<f32>,
}

impl Weights {
    pub fn new(primary_items: usize, branching: Branching) -> Weights {
        Weights { branching, factors: vec![1.0; primary_items] }
    }

    /// What the item's branches are multiplied by.
    #[inline(always)]
    pub fn factor(&self, item: u32) -> f32 {
        match self.branching {
            Branching::Fewest => 1.0,
            Branching::Weighted => self.factors[item as usize],
        }
    }

    /// Notes that an item has run out of options.
    #[inline(always)]
    pub fn blame(&mut self, item: u32) {
        let factor = &mut self.factors[item as usize];
        *factor /= 1.0 + *factor;
    }
}
