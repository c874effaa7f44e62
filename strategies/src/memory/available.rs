//! How much more memory this process may use, under every limit that the system sets.

use std::fs;
use std::path::Path;

/// Assumed where the system does not say how much memory there is.
const FALLBACK_BYTES: u64 = 8 << 30;

pub fn bytes() -> u64 {
    let machine = kibibytes(&read("/proc/meminfo"), "MemAvailable:").unwrap_or(FALLBACK_BYTES);
    let groups = under_control_groups(&read("/proc/self/cgroup"), Path::new("/sys/fs/cgroup"));
    under_resource_limits().into_iter().chain(groups).fold(machine, u64::min)
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap_or_default()
}

/// The number on the line that starts with `key`.
fn number_after(text: &str, key: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?.parse().ok()
}

fn kibibytes(text: &str, key: &str) -> Option<u64> {
    number_after(text, key).map(|kibibytes| kibibytes << 10)
}

/// What `ulimit -v` and `ulimit -d` leave. They also count the spare room of growing vectors,
/// which can be as much again as is used.
#[cfg(unix)]
fn under_resource_limits() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    let left = |(resource, key)| {
        let limit = getrlimit(resource).current?;
        Some(limit.saturating_sub(kibibytes(&read("/proc/self/status"), key).unwrap_or(0)) / 2)
    };
    [(Resource::As, "VmSize:"), (Resource::Data, "VmData:")].into_iter().filter_map(left).min()
}

#[cfg(not(unix))]
fn under_resource_limits() -> Option<u64> {
    None
}

/// What the tightest of this process's control groups and their ancestors leaves.
/// `membership` is the text of `/proc/self/cgroup`.
fn under_control_groups(membership: &str, root: &Path) -> Option<u64> {
    let left_by_line = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (root, [limit, usage, cache]) = match controllers {
            "" => (root.to_owned(), ["memory.max", "memory.current", "inactive_file "]),
            _ if controllers.split(',').any(|name| name == "memory") => (
                root.join("memory"),
                ["memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file "],
            ),
            _ => return None,
        };
        let left_in = |group: &Path| {
            let number =
                |file: &str, key: &str| number_after(&read(root.join(group).join(file)), key);
            let limit = number(limit, "")?;
            // The kernel gives up idle page cache before it kills anything.
            let used = number(usage, "")?.saturating_sub(number("memory.stat", cache).unwrap_or(0));
            Some(limit.saturating_sub(used))
        };
        Path::new(group).ancestors().filter_map(left_in).min()
    };
    membership.lines().filter_map(left_by_line).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_control_group_counts() {
        let root = tempfile::tempdir().unwrap();
        for (file, text) in [
            ("job/memory.max", "1000\n"),
            ("job/memory.current", "700\n"),
            ("job/memory.stat", "anon 500\ninactive_file 200\n"),
            ("job/step/memory.max", "max\n"),
            ("job/step/memory.current", "100\n"),
            ("memory/memory.limit_in_bytes", "400\n"),
            ("memory/memory.usage_in_bytes", "150\n"),
        ] {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let left = |membership| under_control_groups(membership, root.path());
        assert_eq!(left("0::/job/step\n"), Some(500));
        assert_eq!(left("5:cpu:/job\n4:memory:/not/mounted/here\n"), Some(250));
        assert_eq!(left("0::/\n"), None);
    }
}
