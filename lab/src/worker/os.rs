//! The system calls that the standard library lacks.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::mem::zeroed;
use std::os::fd::AsRawFd;
use std::time::Duration;

pub(super) use libc::{SIGHUP, SIGINT, SIGKILL, SIGSTOP, SIGTERM, pid_t as Pid};

/// Leads a new session, and adopts the orphans among this process's descendants.
pub(super) fn head_a_family() -> io::Result<()> {
    // SAFETY: neither call takes a pointer.
    unsafe {
        #[cfg(target_os = "linux")]
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0);
        if libc::setsid() < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
    }
}

/// Makes allocations beyond `bytes` fail, here and in children, and turns core dumps off.
pub(super) fn limit_data(bytes: Option<u64>) {
    for (resource, most) in [(libc::RLIMIT_DATA, bytes), (libc::RLIMIT_CORE, Some(0))] {
        let Some(most) = most.and_then(|most| libc::rlim_t::try_from(most).ok()) else { continue };
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: both calls get a pointer to a live `rlimit`.
        unsafe {
            if libc::getrlimit(resource, &mut limit) == 0 {
                limit.rlim_cur = limit.rlim_cur.min(most);
                libc::setrlimit(resource, &limit);
            }
        }
    }
}

/// Puts `/dev/null` in the place of standard input.
pub(super) fn close_standard_input() -> io::Result<()> {
    let null = File::open("/dev/null")?;
    // SAFETY: both descriptors are open, and descriptor 0 stays so.
    if unsafe { libc::dup2(null.as_raw_fd(), 0) } < 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(())
    }
}

/// Sends a signal to a process or, for a negative `pid`, to a process group.
pub(super) fn signal(pid: Pid, signal: i32) {
    // SAFETY: the call takes no pointer.
    unsafe { libc::kill(pid, signal) };
}

pub(super) fn session_of(pid: Pid) -> Pid {
    // SAFETY: the call takes no pointer.
    unsafe { libc::getsid(pid) }
}

/// Whether this process has a child, running or not yet waited for.
pub(super) fn has_children() -> bool {
    let leave_them_be = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
    // SAFETY: all zeros is a valid `siginfo_t`, and it outlives the call.
    unsafe { libc::waitid(libc::P_ALL, 0, &mut zeroed(), leave_them_be) == 0 }
}

fn read_clock(clock: libc::clockid_t) -> Duration {
    // SAFETY: all zeros is a valid `timespec`, and it outlives the call.
    let time = unsafe {
        let mut time: libc::timespec = zeroed();
        libc::clock_gettime(clock, &mut time);
        time
    };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// The CPU time of all threads of this process.
pub(super) fn own_cpu_time() -> Duration {
    read_clock(libc::CLOCK_PROCESS_CPUTIME_ID)
}

/// The CPU time of all threads of another process; zero if it is gone.
#[cfg(target_os = "linux")]
pub(super) fn cpu_time_of(pid: Pid) -> Duration {
    let mut clock = 0;
    // SAFETY: the pointer is to a live `clockid_t`.
    let found = unsafe { libc::clock_getcpuclockid(pid, &mut clock) } == 0;
    if found { read_clock(clock) } else { Duration::ZERO }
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
