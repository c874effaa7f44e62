//! Measures one call, from inside the worker.

use super::os::{self, Pid};
use super::process_tree::{self, Memory, Stat};
use std::time::{Duration, Instant};

/// A worker that keeps more than this between calls would add it to the next puzzle's peak.
const MOST_KEPT_BYTES: u64 = 64 << 20;

/// Orphans are adopted and never waited for, since the strategy may be waiting for its own.
const MOST_ZOMBIES: usize = 64;

pub(super) struct Usage {
    pub wall: Duration,
    pub cpu: Duration,
    pub peak_bytes: Option<u64>,
    pub had_children: bool,
    /// The worker should be replaced before the next call.
    pub is_last: bool,
}

pub(super) struct UsageMeter {
    pid: Pid,
    faults: u64,
    resident: Option<u64>,
}

/// The worker's descendants at one moment.
struct Children {
    present: Vec<Pid>,
    zombies: usize,
    cpu: Duration,
    largest_ended_bytes: u64,
}

/// The CPU time of this process and all its descendants so far.
pub(super) fn tree_cpu_time() -> Duration {
    os::own_cpu_time() + UsageMeter::new().children().cpu
}

impl UsageMeter {
    pub fn new() -> UsageMeter {
        UsageMeter { pid: os::own_pid(), faults: 0, resident: None }
    }

    pub fn measure(&mut self, call: impl FnOnce()) -> Usage {
        let before = self.children();
        let cpu_before = os::own_cpu_time();
        // The first reading of the clock after a system call is slow.
        std::hint::black_box(Instant::now());
        let start = Instant::now();
        call();
        let wall = start.elapsed();
        let own_cpu = os::own_cpu_time().saturating_sub(cpu_before);
        let after = self.children();

        let living: u64 =
            after.present.iter().filter_map(|&pid| Memory::take(pid)).map(|it| it.peak).sum();
        let ended = Some(after.largest_ended_bytes).filter(|&now| now > before.largest_ended_bytes);
        Usage {
            wall,
            cpu: own_cpu + after.cpu.saturating_sub(before.cpu),
            peak_bytes: self.take_peak().map(|own| (own + living).max(ended.unwrap_or(0))),
            had_children: !before.present.is_empty(),
            is_last: self.resident > Some(MOST_KEPT_BYTES) || after.zombies > MOST_ZOMBIES,
        }
    }

    /// Reading `/proc` between short solves would evict the solver's data from the caches, so it is done only if needed.
    fn take_peak(&mut self) -> Option<u64> {
        if os::page_faults() == self.faults {
            return self.resident;
        }
        let memory = Memory::take(self.pid);
        self.resident = memory.map(|memory| memory.now);
        self.faults = os::page_faults();
        memory.map(|memory| memory.peak)
    }

    fn children(&self) -> Children {
        let present = if os::has_children() { process_tree::members(self.pid) } else { Vec::new() };
        let (mut cpu, largest_ended_bytes) = os::usage_of_ended_children();
        let mut zombies = 0;
        for (pid, stat) in present.iter().filter_map(|&pid| Some((pid, Stat::of(pid)?))) {
            cpu += os::cpu_time_of(pid) + stat.cpu_of_ended;
            zombies += usize::from(stat.is_zombie);
        }
        Children { present, zombies, cpu, largest_ended_bytes }
    }
}
