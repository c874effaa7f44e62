//! A child in a process group of its own, which ends with everything that it started.

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{OFlags, fcntl_setfl};
use rustix::process::{Pid, Signal, kill_process_group};
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::time::Duration;

pub struct Group {
    pub leader: Child,
    #[cfg(target_os = "linux")]
    _kill_on_close: Option<(io::PipeReader, io::PipeWriter)>,
}

impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<Group> {
        let leader = command.process_group(0).spawn()?;
        Ok(Group {
            // Without it the group still ends on every path but our own sudden death.
            #[cfg(target_os = "linux")]
            _kill_on_close: kill_on_close(Pid::from_child(&leader)).ok(),
            leader,
        })
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // A group's number is not reused while it has members.
        let _ = kill_process_group(Pid::from_child(&self.leader), Signal::KILL);
        // The leader may have left its group.
        let _ = self.leader.kill();
        let _ = self.leader.wait();
    }
}

/// A pipe that makes the kernel kill `group` when either end closes, as both do when this process
/// dies. Ctrl-C and a hard limit reach only our own group, and run no destructor.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn kill_on_close(group: Pid) -> io::Result<(io::PipeReader, io::PipeWriter)> {
    use std::os::fd::AsRawFd;
    /// From `<fcntl.h>`. rustix offers neither this command nor `F_SETOWN`.
    const F_SETSIG: libc::c_int = 10;
    let (reader, writer) = io::pipe()?;
    for end in [reader.as_fd(), writer.as_fd()] {
        let owner = -group.as_raw_nonzero().get();
        for (command, value) in [(libc::F_SETOWN, owner), (F_SETSIG, libc::SIGKILL)] {
            // SAFETY: the descriptor is open, and both commands take an integer.
            if unsafe { libc::fcntl(end.as_raw_fd(), command, value) } == -1 {
                return Err(io::Error::last_os_error());
            }
        }
        fcntl_setfl(end, OFlags::ASYNC)?;
    }
    Ok((reader, writer))
}

pub fn set_nonblocking(pipe: &impl AsFd) -> io::Result<()> {
    Ok(fcntl_setfl(pipe, OFlags::NONBLOCK)?)
}

/// Waits until one of two pipes can be read or a third can be written, and says which can.
pub fn wait_for_pipes(pipes: [Option<BorrowedFd>; 3], patience: Duration) -> [bool; 3] {
    let events = [PollFlags::IN, PollFlags::IN, PollFlags::OUT];
    let open = pipes.into_iter().zip(events);
    let mut polled: Vec<PollFd> =
        open.filter_map(|(pipe, event)| Some(PollFd::from_borrowed_fd(pipe?, event))).collect();
    // If the wait fails, as on a signal, no pipe is marked ready.
    let _ = poll(&mut polled, Timespec::try_from(patience).ok().as_ref());
    let mut ready = polled.iter().map(|pipe| !pipe.revents().is_empty());
    pipes.map(|pipe| pipe.is_some() && ready.next() == Some(true))
}
