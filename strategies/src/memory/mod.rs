//! Refusing an encoding that would not fit, before it is built.

mod available;

use dokulab_engine::{Answer, Budget, Meter, Status};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Anything smaller is not worth asking the system about.
const TRIVIAL_BYTES: u64 = 16 << 20;

/// What the searches of this process have claimed. Each may not have allocated its share yet.
static CLAIMED_BYTES: Mutex<u64> = Mutex::new(0);

/// Room for a search, until this is dropped.
pub(crate) struct Claim(u64);

impl Claim {
    pub fn bytes(&self) -> u64 {
        self.0
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        if self.0 > 0 {
            *claimed_bytes() -= self.0;
        }
    }
}

fn claimed_bytes() -> MutexGuard<'static, u64> {
    CLAIMED_BYTES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Claims `bytes`, or gives the `memory` answer if the budget or the system lacks them. If only
/// the searches of other threads are in the way, it waits for those to end.
pub(crate) fn claim<S>(
    bytes: u64,
    budget: &Budget,
    meter: &Meter,
    remedy: &str,
) -> Result<Claim, Box<Answer<S>>> {
    loop {
        match try_claim(bytes, budget, remedy) {
            Err(_) if budget.memory.is_none_or(|most| bytes <= most) && *claimed_bytes() > 0 => {
                if meter.is_exhausted() {
                    return Err(Box::new(Answer::without_verdict(Status::Timeout)));
                }
                std::thread::sleep(Duration::from_millis(5));
            }
            settled => return settled,
        }
    }
}

/// The same without waiting, for a caller that holds another claim or has other things to try.
pub(crate) fn try_claim<S>(
    bytes: u64,
    budget: &Budget,
    remedy: &str,
) -> Result<Claim, Box<Answer<S>>> {
    let refusal = |limit: u64| {
        let note = format!(
            "the encoding needs about {} MiB, and there are {} MiB; {remedy}",
            bytes >> 20,
            limit >> 20
        );
        Box::new(Answer::without_verdict(Status::Memory).with_note(note))
    };
    if let Some(most) = budget.memory.filter(|&most| bytes > most) {
        return Err(refusal(most));
    } else if bytes < TRIVIAL_BYTES {
        return Ok(Claim(0));
    }
    let mut claimed = claimed_bytes();
    let free = available::bytes().saturating_sub(*claimed);
    if bytes > free {
        return Err(refusal(free));
    }
    *claimed += bytes;
    Ok(Claim(bytes))
}

/// As much of `bytes` as can be spared, for a table that works at any size.
pub(crate) fn claim_up_to(bytes: u64) -> Claim {
    let mut claimed = claimed_bytes();
    let bytes = bytes.min(available::bytes().saturating_sub(*claimed) / 2);
    *claimed += bytes;
    Claim(bytes)
}

/// Whether a search that holds about `bytes` and keeps growing must stop, before an allocation fails.
pub(crate) fn is_nearly_gone(bytes: u64) -> bool {
    available::bytes() < TRIVIAL_BYTES + bytes / 8
}
