//! The counts of states that have been met, in bounded memory.

use crate::cover::search::locked;
use smallvec::SmallVec;
use std::hint::black_box;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

/// A count as 64-bit digits, the lowest first. Zero has none.
pub type Count = SmallVec<[u64; 2]>;

#[inline]
pub fn add(sum: &mut Count, other: &[u64]) {
    let mut carry = false;
    for place in 0..sum.len().max(other.len()) {
        if place == sum.len() {
            sum.push(0);
        }
        let (partial, first_carry) =
            sum[place].overflowing_add(other.get(place).copied().unwrap_or(0));
        let (digit, second_carry) = partial.overflowing_add(carry.into());
        sum[place] = digit;
        carry = first_carry || second_carry;
    }
    sum.extend(carry.then_some(1));
}

/// Slots that are tried for one key. If all are taken and there is no room to grow, the first is replaced.
const PROBES: usize = 8;
const FIRST_SLOTS: usize = 8;
const WORDS_PER_PAGE: usize = 512;
/// A part this small may grow even when memory is full. It is likely to be near the top of the
/// search, where an entry saves most.
const SMALL_PART_BYTES: u64 = 1 << 12;
/// All parts are visited once in the time of one refusal for this many bytes of the table.
const BYTES_PER_REFUSAL: u64 = 512;

/// Each place in the plan has parts of its own, so that threads seldom meet at a lock.
pub struct Table {
    parts: Vec<Mutex<Part>>,
    parts_each: usize,
    bytes: AtomicU64,
    most_bytes: u64,
    /// How often a part could not grow.
    refusals: AtomicU64,
}

/// Open addressing. A slot is a key and then its count plus 1, so that an empty slot ends in zeros.
#[derive(Default)]
struct Part {
    words: Vec<u64>,
    slots: usize,
    digits: usize,
    filled: usize,
    /// Whether it was read since [`Table::free_unread_part`] last came by.
    was_read: bool,
}

#[inline]
fn hash(key: &[u64]) -> u64 {
    key.iter().fold(0, |hash: u64, word| {
        let product = u128::from(hash ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ product as u64
    })
}

impl Table {
    pub fn new(places: usize, threads: usize, most_bytes: u64) -> Table {
        let parts_each = if threads > 1 && places < 1 << 12 { 16 } else { 1 };
        let parts = (0..places * parts_each).map(|_| Mutex::default()).collect();
        Table {
            parts,
            parts_each,
            bytes: AtomicU64::new(0),
            most_bytes,
            refusals: AtomicU64::new(0),
        }
    }

    pub fn is_full(&self) -> bool {
        self.bytes.load(Ordering::Relaxed) > self.most_bytes / 4 * 3
    }

    #[inline]
    fn part(&self, place: usize, hash: u64) -> &Mutex<Part> {
        &self.parts[place * self.parts_each + ((hash >> 56) as usize & (self.parts_each - 1))]
    }

    #[inline]
    pub fn get<const WORDS: usize>(&self, place: usize, key: &[u64; WORDS]) -> Option<Count> {
        let hash = hash(key);
        let mut part = locked(self.part(place, hash));
        part.was_read = true;
        let stride = WORDS + part.digits;
        for probe in 0..PROBES.min(part.slots) {
            let slot = (hash as usize + probe) & (part.slots - 1);
            let (known, stored) = part.words[slot * stride..][..stride].split_at(WORDS);
            let lowest = stored.iter().position(|&digit| digit != 0)?;
            if known == key {
                let mut count = Count::from_slice(stored);
                count[..lowest].fill(u64::MAX);
                count[lowest] -= 1;
                while count.last() == Some(&0) {
                    count.pop();
                }
                return Some(count);
            }
        }
        None
    }

    pub fn put<const WORDS: usize>(&self, place: usize, key: &[u64; WORDS], count: &[u64]) {
        let mut stored = Count::from_slice(count);
        add(&mut stored, &[1]);
        let mut part = locked(self.part(place, hash(key)));
        if 2 * part.filled >= part.slots {
            let slots = FIRST_SLOTS.max(2 * part.slots);
            let digits = part.digits.max(stored.len());
            self.resize::<WORDS>(&mut part, slots, digits);
        }
        if stored.len() > part.digits {
            // Without room for longer counts, it keeps its size and has fewer slots.
            let mut slots = part.slots.max(FIRST_SLOTS);
            while !self.resize::<WORDS>(&mut part, slots, stored.len()) && slots > 1 {
                slots /= 2;
            }
        }
        if stored.len() <= part.digits {
            part.insert(key, &stored);
        }
    }

    /// Once all states of a place are known, those of later places are not asked for again. So a
    /// full table visits its parts in turn, and frees each that nobody has read since the last visit.
    fn free_unread_part(&self) {
        let parts = self.parts.len() as u64;
        let interval = (self.most_bytes / BYTES_PER_REFUSAL / parts).max(1);
        let refusals = self.refusals.fetch_add(1, Ordering::Relaxed);
        if refusals.is_multiple_of(interval)
            && let Ok(mut part) = self.parts[(refusals / interval % parts) as usize].try_lock()
            && !std::mem::take(&mut part.was_read)
        {
            let freed = std::mem::take(&mut *part);
            self.bytes.fetch_sub(8 * freed.words.len() as u64, Ordering::Relaxed);
        }
    }

    /// Says whether there was room. The old and the new words are both held for a moment.
    fn resize<const WORDS: usize>(&self, part: &mut Part, slots: usize, digits: usize) -> bool {
        let old_bytes = 8 * part.words.len() as u64;
        let bytes = 8 * (slots * (WORDS + digits)) as u64;
        let allowed = if bytes <= SMALL_PART_BYTES.max(old_bytes) {
            self.most_bytes
        } else {
            self.most_bytes / 8 * 7
        };
        if self.bytes.load(Ordering::Relaxed) + bytes > allowed {
            self.free_unread_part();
            return false;
        }
        self.bytes.fetch_add(bytes, Ordering::Relaxed);
        // A page that is read before it is written faults twice, and the second time stops all threads.
        let mut words = vec![0; slots * (WORDS + digits)];
        words.iter_mut().step_by(WORDS_PER_PAGE).for_each(|word| *word = black_box(0));
        let old = std::mem::replace(part, Part { words, slots, digits, filled: 0, was_read: true });
        for slot in old.words.chunks_exact(WORDS + old.digits) {
            let (key, stored) =
                slot.split_first_chunk::<WORDS>().expect("a slot starts with its key");
            if stored.iter().any(|&digit| digit != 0) {
                part.insert(key, stored);
            }
        }
        self.bytes.fetch_sub(old_bytes, Ordering::Relaxed);
        true
    }
}

impl Part {
    #[inline]
    fn insert<const WORDS: usize>(&mut self, key: &[u64; WORDS], stored: &[u64]) {
        let stride = WORDS + self.digits;
        let home = hash(key) as usize;
        let start_of = |probe: usize| ((home + probe) & (self.slots - 1)) * stride;
        let is_empty = |start: usize| {
            self.words[start + WORDS..start + stride].iter().all(|&digit| digit == 0)
        };
        let mut starts = (0..PROBES.min(self.slots)).map(start_of);
        let start = starts
            .find(|&start| is_empty(start) || self.words[start..start + WORDS] == *key)
            .unwrap_or(start_of(0));
        self.filled += usize::from(is_empty(start));
        let (own_key, digits) = self.words[start..start + stride].split_at_mut(WORDS);
        own_key.copy_from_slice(key);
        digits
            .iter_mut()
            .enumerate()
            .for_each(|(place, digit)| *digit = stored.get(place).copied().unwrap_or(0));
    }
}
