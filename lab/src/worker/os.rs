//! The system calls that the standard library lacks. Those that rustix lacks too go through libc.

#![allow(unsafe_code)]

use rustix::process::{self, Resource, WaitId, WaitIdOptions};
use rustix::time::{ClockId, clock_gettime};
use std::fs::File;
use std::io;
use std::mem::zeroed;
use std::time::Duration;

pub(super) use rustix::process::{Pid, Signal, getpid as own_pid};

/// Leads a new session, and adopts the orphans among this process's descendants.
pub(super) fn lead_process_tree() -> io::Result<()> {
    #[cfg(target_os = "linux")]
    let _ = process::set_child_subreaper(Some(own_pid()));
    process::setsid()?;
    Ok(())
}

/// Makes allocations beyond `bytes` fail, here and in children, and turns core dumps off.
pub(super) fn limit_data(bytes: Option<u64>) {
    for (resource, most) in [(Resource::Data, bytes), (Resource::Core, Some(0))] {
        let mut limit = process::getrlimit(resource);
        limit.current = limit.current.into_iter().chain(most).min();
        // Lowering a soft limit needs no privilege.
        let _ = process::setrlimit(resource, limit);
    }
}

/// Puts `/dev/null` in the place of standard input.
pub(super) fn close_standard_input() -> io::Result<()> {
    Ok(rustix::stdio::dup2_stdin(File::open("/dev/null")?)?)
}

/// Sends a signal to a process, which may have ended already.
pub(super) fn signal(pid: Pid, signal: Signal) {
    let _ = process::kill_process(pid, signal);
}

/// Kills the process group that `leader` leads, if any of it is left.
pub(super) fn kill_group(leader: Pid) {
    let _ = process::kill_process_group(leader, Signal::KILL);
}

/// Kernel threads are in session 0, which the `getsid` of rustix cannot return.
pub(super) fn is_in_session(pid: Pid, leader: Pid) -> bool {
    // SAFETY: the call takes no pointer.
    unsafe { libc::getsid(pid.as_raw_pid()) == leader.as_raw_pid() }
}

/// Whether this process has a child, running or not yet waited for.
pub(super) fn has_children() -> bool {
    let only_look = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    process::waitid(WaitId::All, only_look).is_ok()
}

/// The CPU time of all threads of this process.
pub(super) fn own_cpu_time() -> Duration {
    clock_gettime(ClockId::ProcessCPUTime).try_into().unwrap_or_default()
}

/// The CPU time of all threads of another process; zero if it is gone.
#[cfg(target_os = "linux")]
pub(super) fn cpu_time_of(pid: Pid) -> Duration {
    // SAFETY: all zeros is a valid `timespec`, and both pointers are to live values.
    let time = unsafe {
        let mut clock = 0;
        let mut time: libc::timespec = zeroed();
        if libc::clock_getcpuclockid(pid.as_raw_pid(), &mut clock) == 0 {
            libc::clock_gettime(clock, &mut time);
        }
        time
    };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

#[cfg(not(target_os = "linux"))]
pub(super) fn cpu_time_of(_pid: Pid) -> Duration {
    Duration::ZERO
}

fn usage(who: i32) -> libc::rusage {
    // SAFETY: all zeros is a valid `rusage`, and it outlives the call.
    unsafe {
        let mut usage = zeroed();
        libc::getrusage(who, &mut usage);
        usage
    }
}

/// The page faults of this process so far. Its memory cannot grow without one.
pub(super) fn page_faults() -> u64 {
    let own = usage(libc::RUSAGE_SELF);
    (own.ru_minflt + own.ru_majflt) as u64
}

/// The CPU time of the children that were waited for, and the peak bytes of the largest.
pub(super) fn usage_of_ended_children() -> (Duration, u64) {
    let ended = usage(libc::RUSAGE_CHILDREN);
    let time = |it: libc::timeval| Duration::new(it.tv_sec as u64, it.tv_usec as u32 * 1000);
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    (time(ended.ru_utime) + time(ended.ru_stime), ended.ru_maxrss as u64 * unit)
}
