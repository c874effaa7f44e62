//! Which option to place next. Every decision is a placement: a strike alone implies too little.

use super::activity::Activity;
use super::matrix::Matrix;
use super::trail::Trail;
use dokulab_engine::Rng;
use smallvec::SmallVec;

const NO_PHASE: u32 = u32::MAX;
/// Items to look at for a small one, while conflicts have not shown where to go.
const WINDOW: usize = 1024;

pub struct Decider {
    pub activity: Activity,
    /// For each first item, the option that it held when the search was furthest.
    phases: Vec<u32>,
    /// How long the trail was then.
    record: usize,
    /// Whether the most active option gives way to a rival that is a phase.
    pub follows_phases: bool,
    last_open: u32,
    rng: Rng,
}

impl Decider {
    pub fn new(trail: &Trail<impl Matrix>, seed: u64) -> Decider {
        Decider {
            activity: Activity::new(trail.matrix.option_count()),
            phases: vec![NO_PHASE; trail.matrix.leading_count()],
            record: 0,
            follows_phases: false,
            last_open: 0,
            rng: Rng::new(seed),
        }
    }

    /// Takes phases from outside. They stand until the record is next forgotten.
    pub fn set_phases(&mut self, trail: &Trail<impl Matrix>, options: impl Iterator<Item = u32>) {
        options.for_each(|option| self.phases[trail.matrix.first_item(option)] = option);
        self.record = usize::MAX;
        self.follows_phases = true;
    }

    /// At a conflict, saves the levels below it as phases if they set a record. Returns the work.
    pub fn save_phases(&mut self, trail: &Trail<impl Matrix>) -> u64 {
        if trail.settled_len() <= self.record {
            return 0;
        }
        self.record = trail.settled_len();
        for option in trail.placements().filter(|&option| trail.level_of(option) < trail.level()) {
            self.phases[trail.matrix.first_item(option)] = option;
        }
        self.phases.len() as u64 / 8
    }

    /// Lets the phases move on from a record that leads nowhere.
    pub fn forget_record(&mut self) {
        self.record = 0;
    }

    /// An open option. There must be one, and propagation must be done.
    pub fn pick(&mut self, trail: &Trail<impl Matrix>) -> u32 {
        let option = self.most_active(trail).unwrap_or_else(|| self.most_likely(trail));
        if !self.follows_phases {
            return option;
        }
        let mut items = SmallVec::<[u32; 8]>::from_slice(trail.matrix.items(option).as_ref());
        items.sort_by_key(|&item| trail.size(item));
        let mut rivals = items.into_iter().flat_map(|item| trail.matrix.options(item)).copied();
        let is_phase = |rival: u32| self.phases[trail.matrix.first_item(rival)] == rival;
        rivals.find(|&rival| trail.is_open(rival) && is_phase(rival)).unwrap_or(option)
    }

    fn most_active(&mut self, trail: &Trail<impl Matrix>) -> Option<u32> {
        while !trail.is_open(self.activity.top()?) {
            self.activity.pop();
        }
        self.activity.top()
    }

    /// In an item with few options, the one with the fewest rivals.
    fn most_likely(&mut self, trail: &Trail<impl Matrix>) -> u32 {
        let count = trail.matrix.primary_count() as u32;
        let start = self.rng.below(count as usize) as u32;
        let mut fewest = u32::MAX;
        let mut smallest = None;
        for (looked, item) in (start..count).chain(0..start).enumerate() {
            if (2..fewest).contains(&trail.size(item)) {
                fewest = trail.size(item);
                smallest = Some(item);
            }
            if fewest == 2 || (looked > WINDOW && fewest < u32::MAX) {
                break;
            }
        }
        let Some(smallest) = smallest else { return self.next_open(trail) };
        let crowding = |&option: &u32| {
            trail
                .matrix
                .items(option)
                .as_ref()
                .iter()
                .map(|&item| trail.size(item))
                .fold(1, u32::saturating_mul)
        };
        let open = trail.matrix.options(smallest).iter().copied().filter(|&o| trail.is_open(o));
        open.min_by_key(crowding).expect("an item with two options left has open ones")
    }

    /// Any open option, for when no item needs one. It goes on from the last.
    fn next_open(&mut self, trail: &Trail<impl Matrix>) -> u32 {
        let mut all = (self.last_open..trail.matrix.option_count() as u32).chain(0..self.last_open);
        self.last_open = all.find(|&option| trail.is_open(option)).expect("an option is open");
        self.last_open
    }
}
