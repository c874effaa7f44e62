//! Options ranked by how recently and how often they took part in conflicts (VSIDS).
//!
//! Only options that have met a conflict are ranked, so a large puzzle needs no set-up.

/// Each conflict counts this much more than the one before.
const GROWTH: f32 = 1.0 / 0.97;
const RESCALE_AT: f32 = 1e30;

pub struct Activity {
    /// For each option: 0 until its first conflict, and positive from then on.
    scores: Vec<f32>,
    /// The options with a score.
    scored: Vec<u32>,
    increment: f32,
    /// A binary heap from index 1, holding at least the open options with a score.
    heap: Vec<(f32, u32)>,
    /// For each option its index in the heap, or 0.
    positions: Vec<u32>,
}

impl Activity {
    pub fn new(options: usize) -> Activity {
        Activity {
            scores: vec![0.0; options],
            scored: Vec::new(),
            increment: 1.0,
            heap: vec![(f32::INFINITY, 0)],
            positions: vec![0; options],
        }
    }

    /// Credits the options of one conflict. They are all assigned.
    pub fn bump(&mut self, options: &[u32]) {
        for &option in options {
            let score = &mut self.scores[option as usize];
            if *score == 0.0 {
                self.scored.push(option);
            }
            *score += self.increment;
            if let position @ 1.. = self.positions[option as usize] {
                let entry = (*score, option);
                self.sift_up(position as usize, entry);
            }
        }
        self.increment *= GROWTH;
        if self.increment > RESCALE_AT {
            let rescale = |score: &mut f32| *score = (*score / RESCALE_AT).max(1e-30);
            self.scored.iter().for_each(|&option| rescale(&mut self.scores[option as usize]));
            self.heap.iter_mut().for_each(|(score, _)| rescale(score));
            rescale(&mut self.increment);
        }
    }

    /// Ranks an option again that has become open.
    #[inline]
    pub fn restore(&mut self, option: u32) {
        let score = self.scores[option as usize];
        if (self.positions[option as usize] == 0) & (score > 0.0) {
            self.heap.push((score, option));
            self.sift_up(self.heap.len() - 1, (score, option));
        }
    }

    /// The most active option, open or not.
    #[inline]
    pub fn top(&self) -> Option<u32> {
        self.heap.get(1).map(|&(_, option)| option)
    }

    /// Drops [`Activity::top`].
    pub fn pop(&mut self) {
        let (_, top) = self.heap.swap_remove(1);
        self.positions[top as usize] = 0;
        let Some(&entry) = self.heap.get(1) else { return };
        let mut position = 1;
        while let Some(left) = self.heap.get(2 * position) {
            let right_wins = self.heap.get(2 * position + 1).is_some_and(|right| right.0 > left.0);
            let child = 2 * position + usize::from(right_wins);
            if self.heap[child].0 <= entry.0 {
                break;
            }
            self.put(position, self.heap[child]);
            position = child;
        }
        self.put(position, entry);
    }

    fn sift_up(&mut self, mut position: usize, entry: (f32, u32)) {
        while self.heap[position / 2].0 < entry.0 {
            self.put(position, self.heap[position / 2]);
            position /= 2;
        }
        self.put(position, entry);
    }

    #[inline]
    fn put(&mut self, position: usize, entry: (f32, u32)) {
        self.heap[position] = entry;
        self.positions[entry.1 as usize] = position as u32;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn recent_conflicts_rank_first_across_rescaling() {
        let mut activity = Activity::new(50);
        for conflict in 0..5000 {
            activity.bump(&[conflict % 40]);
            (0..50).for_each(|option| activity.restore(option));
        }
        let ranking = std::iter::from_fn(|| activity.top().inspect(|_| activity.pop()));
        assert!(ranking.eq((0..40).rev()));
    }
}
