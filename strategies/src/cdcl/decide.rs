//! Which option to place next. Every decision is a placement: a strike alone implies too little.

use super::activity::Activity;
use super::trail::Trail;
use dokulab_engine::Rng;

const NO_PHASE: u32 = u32::MAX;
/// Items to look at for a small one, while conflicts have not shown where to go.
const WINDOW: usize = 1024;

pub struct Decider {
    pub activity: Activity,
    /// For each cell item, the option that it held when the search was furthest.
    phases: Vec<u32>,
    /// How long the trail was then.
    record: usize,
    /// Whether the most active option gives way to a rival that is a phase.
    pub follows_phases: bool,
    rng: Rng,
}

impl Decider {
    pub fn new(trail: &Trail, seed: u64) -> Decider {
        Decider {
            activity: Activity::new(trail.matrix.option_count()),
            phases: vec![NO_PHASE; trail.matrix.cell_count()],
            record: 0,
            follows_phases: false,
            rng: Rng::new(seed),
        }
    }

    /// Takes phases from outside. They stand until the record is next forgotten.
    pub fn set_phases(&mut self, trail: &Trail, options: impl Iterator<Item = u32>) {
        options.for_each(|option| self.phases[trail.matrix.items(option)[0] as usize] = option);
        self.record = usize::MAX;
        self.follows_phases = true;
    }

    /// At a conflict, saves the levels below it as phases if they set a record. Returns the work.
    pub fn save_phases(&mut self, trail: &Trail) -> u64 {
        if trail.settled_len() <= self.record {
            return 0;
        }
        self.record = trail.settled_len();
        for option in trail.placements().filter(|&option| trail.level_of(option) < trail.level()) {
            self.phases[trail.matrix.items(option)[0] as usize] = option;
        }
        self.phases.len() as u64 / 8
    }

    /// Lets the phases move on from a record that leads nowhere.
    pub fn forget_record(&mut self) {
        self.record = 0;
    }

    /// An open option. There must be one, and propagation must be done.
    pub fn pick(&mut self, trail: &Trail) -> u32 {
        let option = self.most_active(trail).unwrap_or_else(|| self.most_likely(trail));
        if !self.follows_phases {
            return option;
        }
        let mut items = trail.matrix.items(option);
        items.sort_by_key(|&item| trail.size(item));
        let mut rivals = items.into_iter().flat_map(|item| trail.matrix.options(item)).copied();
        let is_phase = |rival: u32| self.phases[trail.matrix.items(rival)[0] as usize] == rival;
        rivals.find(|&rival| trail.is_open(rival) && is_phase(rival)).unwrap_or(option)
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
        let mut fewest = u8::MAX;
        let mut smallest = 0;
        for (looked, item) in (start..count).chain(0..start).enumerate() {
            if (2..fewest).contains(&trail.size(item)) {
                fewest = trail.size(item);
                smallest = item;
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
