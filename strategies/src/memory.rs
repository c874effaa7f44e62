//! Refusing an encoding that would not fit, before it is built.

use dokulab_engine::{Answer, Budget, Status};

/// Assumed where the system does not say how much memory there is.
const FALLBACK_BYTES: u64 = 8 << 30;
/// Anything smaller is not worth asking the system about.
const TRIVIAL_BYTES: u64 = 16 << 20;

/// The `memory` answer, if `bytes` is more than the budget or the machine has.
pub(crate) fn refusal(bytes: u64, budget: &Budget, remedy: &str) -> Option<Answer> {
    let limit = budget
        .memory
        .unwrap_or_else(|| if bytes < TRIVIAL_BYTES { u64::MAX } else { available_bytes() });
    (bytes > limit).then(|| {
        let note = format!(
            "the encoding needs about {} MiB, and there are {} MiB; {remedy}",
            bytes >> 20,
            limit >> 20
        );
        Answer::undecided(Status::Memory).with_note(note)
    })
}

fn available_bytes() -> u64 {
    let report = std::fs::read_to_string("/proc/meminfo").unwrap_or_default();
    let line = report.lines().find_map(|line| line.strip_prefix("MemAvailable:"));
    let kibibytes = line.and_then(|line| line.trim_end_matches("kB").trim().parse::<u64>().ok());
    kibibytes.map_or(FALLBACK_BYTES, |kibibytes| kibibytes << 10)
}
