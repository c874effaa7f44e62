//! A worker and every process that it started, as `/proc` shows them.

use super::os::{self, Pid, Signal};
use std::collections::HashSet;
use std::fs;
use std::time::Duration;

fn all_processes() -> impl Iterator<Item = Pid> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
}

/// The other processes in the session that `root` leads.
pub(super) fn members(root: Pid) -> Vec<Pid> {
    all_processes().filter(|&pid| pid != root && os::is_in_session(pid, root)).collect()
}

/// Kills every process of the tree but its root, even members that left the session.
pub(super) fn kill_members(root: Pid) {
    let mut stopped = HashSet::from([root]);
    // A stopped process starts no other, and keeps its children where the next pass finds them.
    loop {
        let belongs = |pid| {
            os::is_in_session(pid, root)
                || Stat::of(pid).is_some_and(|it| it.parent.is_some_and(|up| stopped.contains(&up)))
        };
        let found: Vec<Pid> =
            all_processes().filter(|&pid| !stopped.contains(&pid) && belongs(pid)).collect();
        if found.is_empty() {
            break;
        }
        found.iter().for_each(|&pid| os::signal(pid, Signal::STOP));
        stopped.extend(found);
    }
    stopped.into_iter().filter(|&pid| pid != root).for_each(|pid| os::signal(pid, Signal::KILL));
}

pub(super) struct Stat {
    parent: Option<Pid>,
    pub is_zombie: bool,
    pub is_stopped: bool,
    /// The CPU time of the children that it has waited for.
    pub cpu_of_ended: Duration,
}

impl Stat {
    pub fn of(pid: Pid) -> Option<Stat> {
        const TICK_MILLIS: u64 = 10;
        let bytes = fs::read(format!("/proc/{pid}/stat")).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        // The fields from the third on follow the name, which may hold anything.
        let fields: Vec<&str> = text.rsplit_once(") ")?.1.split(' ').collect();
        let ticks = |at: usize| fields.get(at)?.parse::<u64>().ok();
        Some(Stat {
            parent: Pid::from_raw(fields.get(1)?.parse().ok()?),
            is_zombie: fields[0] == "Z",
            is_stopped: fields[0] == "T",
            cpu_of_ended: Duration::from_millis((ticks(13)? + ticks(14)?) * TICK_MILLIS),
        })
    }
}

/// Resident bytes.
#[derive(Clone, Copy)]
pub(super) struct Memory {
    pub now: u64,
    pub peak: u64,
}

impl Memory {
    pub fn of(pid: Pid) -> Option<Memory> {
        let bytes = fs::read(format!("/proc/{pid}/status")).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        let field = |name| {
            let value = text.lines().find_map(|line| line.strip_prefix(name))?;
            Some(value.trim().strip_suffix(" kB")?.parse::<u64>().ok()? * 1024)
        };
        Some(Memory { now: field("VmRSS:")?, peak: field("VmHWM:")? })
    }

    /// Reads a process's memory, and starts its peak anew.
    pub fn take(pid: Pid) -> Option<Memory> {
        let memory = Memory::of(pid);
        // Where this is not allowed, the peak is that of the process's whole life.
        let _ = fs::write(format!("/proc/{pid}/clear_refs"), "5");
        memory
    }
}
