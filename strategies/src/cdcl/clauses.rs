//! Learned clauses, and their propagation by two watched literals.
//!
//! A clause watches its first two literals. When it implies one, that one is first.

use super::literal::Literal;
use super::matrix::Matrix;
use super::trail::{Reason, Trail};

/// The words before a clause's literals.
const LENGTH: usize = 0;
/// How many levels it spanned when it was learned.
const GLUE: usize = 1;
/// The conflict in which it last took part.
const USED: usize = 2;
/// Where the last search for a new watch ended.
const RESUME: usize = 3;
const HEADER: usize = 4;

/// The glue of a clause that must never be deleted.
pub const PERMANENT: u32 = 0;
/// Clauses that span no more levels than this are kept.
const CORE_GLUE: u32 = 2;
/// Added to a clause's idle conflicts, so that glue still ranks the clauses just used.
const GRACE: u64 = 100;

#[derive(Clone, Copy)]
struct Watch {
    /// Another literal of the clause. While it is true, the clause need not be read.
    blocker: Literal,
    address: u32,
}

pub struct Clauses {
    words: Vec<u32>,
    /// Those that were learned.
    pub count: usize,
    /// The words of the clauses that came with the problem, which are first and stay.
    rule_words: usize,
    /// For each literal, its place in `lists`; 0, an empty list, until it is first watched.
    list_of: Vec<u32>,
    lists: Vec<Vec<Watch>>,
    /// Watches and clauses read so far.
    pub visits: u64,
}

impl Clauses {
    pub fn new(options: usize) -> Clauses {
        Clauses {
            words: Vec::new(),
            count: 0,
            rule_words: 0,
            list_of: vec![0; 2 * options],
            lists: vec![Vec::new()],
            visits: 0,
        }
    }

    /// Stores a clause and returns its address.
    pub fn add(&mut self, literals: &[Literal], glue: u32, now: u32) -> u32 {
        let address = self.words.len() as u32;
        self.words.extend([literals.len() as u32, glue, now, 2]);
        self.words.extend(literals.iter().map(|literal| literal.0));
        self.count += 1;
        self.attach(address);
        address
    }

    fn attach(&mut self, address: u32) {
        if let [first, second, ..] = *self.literals(address) {
            for (watched, blocker) in [(first, second), (second, first)] {
                watch(
                    &mut self.list_of,
                    &mut self.lists,
                    Literal(watched),
                    Watch { blocker: Literal(blocker), address },
                );
            }
        }
    }

    #[inline]
    pub fn literals(&self, address: u32) -> &[u32] {
        let address = address as usize;
        &self.words[address + HEADER..][..self.words[address + LENGTH] as usize]
    }

    /// Makes the clauses so far, which must be permanent, a part of the problem.
    pub fn keep_as_rules(&mut self) {
        self.rule_words = self.words.len();
        self.count = 0;
    }

    /// The words that the learned clauses take.
    pub fn size(&self) -> usize {
        self.words.len() - self.rule_words
    }

    #[inline]
    pub fn touch(&mut self, address: u32, now: u32) {
        self.words[address as usize + USED] = now;
    }

    /// Visits the clauses that watch a literal which has become false. A false clause is the error.
    #[inline]
    pub fn propagate(
        &mut self,
        falsified: Literal,
        trail: &mut Trail<impl Matrix>,
    ) -> Result<(), u32> {
        let own = self.list_of[falsified.index()] as usize;
        if self.lists[own].is_empty() {
            return Ok(());
        }
        let mut list = std::mem::take(&mut self.lists[own]);
        let mut next = 0;
        let mut kept = 0;
        let mut result = Ok(());
        let mut read = 0;
        while let Some(&Watch { blocker, address }) = list.get(next) {
            list[kept] = list[next];
            next += 1;
            kept += 1;
            if trail.is_true(blocker) {
                continue;
            }
            read += 1;
            let (header, rest) = self.words[address as usize..].split_at_mut(HEADER);
            let literals = &mut rest[..header[LENGTH] as usize];
            let other = Literal(literals[0] ^ literals[1] ^ falsified.0);
            if trail.is_true(other) {
                list[kept - 1].blocker = other;
                continue;
            }
            let resume = header[RESUME] as usize;
            let find = |part: &[u32]| part.iter().position(|&l| !trail.is_false(Literal(l)));
            let found = find(&literals[resume..])
                .map(|offset| resume + offset)
                .or_else(|| find(&literals[2..resume]).map(|offset| 2 + offset));
            if let Some(position) = found {
                header[RESUME] = position as u32;
                let fresh = Literal(literals[position]);
                if trail.is_true(fresh) {
                    list[kept - 1].blocker = fresh;
                    continue;
                }
                literals[0] = other.0;
                literals[1] = fresh.0;
                literals[position] = falsified.0;
                watch(&mut self.list_of, &mut self.lists, fresh, Watch { blocker: other, address });
                kept -= 1;
            } else if trail.is_false(other) {
                result = Err(address);
                break;
            } else {
                literals[0] = other.0;
                literals[1] = falsified.0;
                trail.assign(other, Reason::Clause(address));
            }
        }
        self.visits += next as u64 / 4 + 2 * read;
        list.drain(kept..next);
        self.lists[own] = list;
        result
    }

    fn addresses(&self) -> impl Iterator<Item = usize> + '_ {
        let after = |&address: &usize| Some(address + HEADER + *self.words.get(address)? as usize);
        std::iter::successors(Some(self.rule_words), after)
            .take_while(|&address| address < self.words.len())
    }

    /// Deletes the less useful half of the clauses that are not reasons.
    pub fn reduce(&mut self, trail: &mut Trail<impl Matrix>, now: u32) {
        let badness = |header: &[u32]| match header[GLUE] {
            ..=CORE_GLUE => 0,
            glue => u64::from(glue) * (u64::from(now.wrapping_sub(header[USED])) + GRACE),
        };
        let mut scores: Vec<u64> = self.addresses().map(|a| badness(&self.words[a..])).collect();
        let middle = scores.len() / 2;
        let cutoff = *scores.select_nth_unstable(middle).1;
        self.lists.iter_mut().for_each(Vec::clear);
        let mut from = 0;
        let mut to = 0;
        self.count = 0;
        while from < self.words.len() {
            let end = from + HEADER + self.words[from + LENGTH] as usize;
            let first = Literal(self.words[from + HEADER]);
            let is_reason =
                trail.is_true(first) && trail.reason(first.option()) == Reason::Clause(from as u32);
            if is_reason || badness(&self.words[from..]) <= cutoff {
                self.words.copy_within(from..end, to);
                if is_reason {
                    trail.set_reason(first.option(), Reason::Clause(to as u32));
                }
                self.attach(to as u32);
                self.count += usize::from(to >= self.rule_words);
                to += end - from;
            }
            from = end;
        }
        self.words.truncate(to);
    }
}

#[inline]
fn watch(list_of: &mut [u32], lists: &mut Vec<Vec<Watch>>, literal: Literal, watch: Watch) {
    let list = &mut list_of[literal.index()];
    if *list == 0 {
        *list = lists.len() as u32;
        lists.push(Vec::new());
    }
    lists[*list as usize].push(watch);
}
