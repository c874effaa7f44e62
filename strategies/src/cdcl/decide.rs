//! Which option to place next. Every decision is a placement: a strike alone implies too little.

use super::activity::Activity;
use super::literal::Literal;
use super::trail::Trail;
use dokulab_engine::Rng;

const NO_PHASE: u32 = u32::MAX;
/// Items to look at for a small one, while conflicts have not shown where to go.
const WINDOW: usize = 1024;

pub struct Decider {
    pub activity: Activity,
    /// For each cell item, the option that it last held.
    phases: Vec<u32>,
    /// Whether a cell gets its phase back, in place of the option that is most active.
    pub follows_phases: bool,
    rng: Rng,
}

impl Decider {
    pub fn new(trail: &Trail, seed: u64) -> Decider {
        Decider {
            activity: Activity::new(trail.matrix.option_count()),
            phases: vec![NO_PHASE; trail.matrix.cell_count()],
            follows_phases: false,
            rng: Rng::new(seed),
        }
    }

    pub fn set_phase(&mut self, cell: u32, option: u32) {
        self.phases[cell as usize] = option;
    }

    /// Notes that a literal about this cell item was taken back.
    #[inline]
    pub fn undo(&mut self, literal: Literal, cell: u32) {
        let phase = &mut self.phases[cell as usize];
        *phase = if literal.is_placement() { literal.option() } else { *phase };
        self.activity.restore(literal.option());
    }

    /// An open option. There must be one, and propagation must be done.
    pub fn pick(&mut self, trail: &Trail) -> u32 {
        let option = self.most_active(trail).unwrap_or_else(|| self.most_likely(trail));
        match self.phases[trail.matrix.items(option)[0] as usize] {
            phase if self.follows_phases && phase != NO_PHASE && trail.is_open(phase) => phase,
            _ => option,
        }
    }

    fn most_active(&mut self, trail: &Trail) -> Option<u32> {
        while !trail.is_open(self.activity.top()?) {
            self.activity.pop();
        }
        self.activity.top()
    }

    /// In an item with few options, the one with the fewest rivals.
    fn most_likely(&mut self, trail: &Trail) -> u32 {
        let count = trail.matrix.item_count() as u32;
        let start = self.rng.below(count as usize) as u32;
        let (mut fewest, mut smallest) = (u8::MAX, 0);
        for (looked, item) in (start..count).chain(0..start).enumerate() {
            if (2..fewest).contains(&trail.size(item)) {
                (fewest, smallest) = (trail.size(item), item);
            }
            if fewest == 2 || (looked > WINDOW && fewest < u8::MAX) {
                break;
            }
        }
        let crowding = |&option: &u32| {
            trail
                .matrix
                .items(option)
                .map(|item| u32::from(trail.size(item)))
                .iter()
                .product::<u32>()
        };
        let open = trail.matrix.options(smallest).iter().copied().filter(|&o| trail.is_open(o));
        open.min_by_key(crowding).expect("an item with two options left has open ones")
    }
}
