//! A child in a process group of its own, which ends with everything that it started.
#![allow(unsafe_code)]

use std::io;
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::time::Duration;

pub struct Group {
    pub leader: Child,
    #[cfg(target_os = "linux")]
    _lifeline: Option<(io::PipeReader, io::PipeWriter)>,
}

impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<Group> {
        let leader = command.process_group(0).spawn()?;
        Ok(Group {
            // Without it the group still ends on every path but our own sudden death.
            #[cfg(target_os = "linux")]
            _lifeline: lifeline(leader.id() as libc::pid_t).ok(),
            leader,
        })
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // SAFETY: the call takes no pointers. A group's number is not reused while it has members.
        unsafe { libc::killpg(self.leader.id() as libc::pid_t, libc::SIGKILL) };
        // The leader may have left its group.
        let _ = self.leader.kill();
        let _ = self.leader.wait();
    }
}

/// A pipe that makes the kernel kill `group` when either end closes, as both do when this process
/// dies. Ctrl-C and a hard limit reach only our own group, and run no destructor.
#[cfg(target_os = "linux")]
fn lifeline(group: libc::pid_t) -> io::Result<(io::PipeReader, io::PipeWriter)> {
    /// From `<fcntl.h>`; the libc crate lacks it.
    const F_SETSIG: libc::c_int = 10;
    let (reader, writer) = io::pipe()?;
    for end in [reader.as_raw_fd(), writer.as_raw_fd()] {
        control(end, libc::F_SETOWN, -group)?;
        control(end, F_SETSIG, libc::SIGKILL)?;
        control(end, libc::F_SETFL, libc::O_ASYNC)?;
    }
    Ok((reader, writer))
}

pub fn set_nonblocking(pipe: &impl AsRawFd) -> io::Result<()> {
    control(pipe.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK)
}

fn control(descriptor: RawFd, command: libc::c_int, value: libc::c_int) -> io::Result<()> {
    // SAFETY: every command used in this file takes an integer, not a pointer.
    match unsafe { libc::fcntl(descriptor, command, value) } {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// Waits until one of two pipes can be read or a third can be written, and says which can.
pub fn wait_for_pipes(pipes: [Option<RawFd>; 3], patience: Duration) -> [bool; 3] {
    let events = [libc::POLLIN, libc::POLLIN, libc::POLLOUT];
    let mut polled: [libc::pollfd; 3] = std::array::from_fn(|index| libc::pollfd {
        fd: pipes[index].unwrap_or(-1),
        events: events[index],
        revents: 0,
    });
    // SAFETY: the pointer is to three entries, which outlive the call. If it fails, as on a
    // signal, no pipe is marked ready.
    unsafe { libc::poll(polled.as_mut_ptr(), 3, patience.as_millis() as libc::c_int) };
    polled.map(|pipe| pipe.revents != 0)
}
