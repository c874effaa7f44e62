//! Runs that were cut short, and go on.

use crate::common::{Scratch, wait_until};
use crate::{results, run};
use dokulab_engine::Rng;
use std::fs::File;
use std::time::Duration;

const SMALL: &str = "compare order-3 -s propagate -s dlx --sample 100 --timeout 1m --no-plots";

#[test]
fn a_hundred_kills_lose_no_row_and_double_none() {
    let scratch = Scratch::new();
    let line =
        "compare order-3 -s propagate -s dlx --sample 40 --repeat 25 --timeout 1m --no-plots";
    run(&scratch, &format!("{line} --out whole")).exits(0);
    let whole = results(&scratch, "whole");
    let mut rng = Rng::new(1);
    let mut kills = 0;
    for out in (0..).map(|number| format!("killed-{number}")) {
        let resume = format!("{line} --resume --out {out}");
        let stored = || std::fs::read(scratch.path(&format!("{out}/runs.csv"))).unwrap_or_default();
        let mut kept = Vec::new();
        while kills < 100 {
            let mut child =
                scratch.command(&resume.split(' ').collect::<Vec<_>>()).spawn().unwrap();
            // Half of the kills come while it starts, and half while rows arrive.
            if kills % 2 == 1 {
                wait_until("a row", || {
                    stored().len() > kept.len() || child.try_wait().unwrap().is_some()
                });
            }
            std::thread::sleep(Duration::from_micros(rng.below(10_000) as u64));
            child.kill().unwrap();
            let ended = child.wait_with_output().unwrap();
            if let Some(code) = ended.status.code() {
                assert_eq!(code, 0, "{}", String::from_utf8_lossy(&ended.stderr));
                break;
            }
            kills += 1;
            let mut now = stored();
            assert!(now.starts_with(&kept), "kill {kills} lost or changed a row");
            now.truncate(now.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1));
            kept = now;
        }
        run(&scratch, &resume).exits(0);
        assert!(stored().starts_with(&kept) && results(&scratch, &out) == whole);
        if kills == 100 {
            break;
        }
    }
}

#[test]
fn a_row_torn_anywhere_is_run_again() {
    let scratch = Scratch::new();
    run(&scratch, &format!("{SMALL} --out a")).exits(0);
    let whole = results(&scratch, "a");
    let text = scratch.read("a/runs.csv");
    for length in [0, 10, text.len() / 2, text.len() - 3, text.len() - 1] {
        scratch.write("a/runs.csv", &text[..length]);
        run(&scratch, "report a --no-plots").exits(0).says("The run is incomplete");
        run(&scratch, "compare --resume --out a --no-plots").exits(0);
        assert_eq!(results(&scratch, "a"), whole, "cut at {length}");
    }
}

#[test]
fn rows_that_a_spreadsheet_saved_again_are_kept() {
    let scratch = Scratch::new();
    run(&scratch, &format!("{SMALL} --out a")).exits(0);
    let text = scratch.read("a/runs.csv");
    for line_end in ["\r\n", "\r"] {
        let saved = format!("\u{feff}{text}{}\n", ",".repeat(23)).replace("true", "TRUE");
        scratch.write("a/runs.csv", saved.replace('\n', line_end));
        run(&scratch, "compare --resume a --no-plots").exits(0);
        assert_eq!(scratch.read("a/runs.csv"), text);
    }
}

#[test]
fn a_write_that_finds_no_room_stops_the_run_and_loses_nothing() {
    let scratch = Scratch::new();
    run(&scratch, &format!("{SMALL} --out whole")).exits(0);
    // A limit on file size, between those of puzzles.csv and runs.csv, stands in for a full disk.
    let limits = "trap '' XFSZ; ulimit -f 16";
    scratch.run_under(limits, &format!("{SMALL} --out a")).exits(2).says("--resume --out a");
    run(&scratch, "compare --resume a --no-plots").exits(0);
    assert_eq!(results(&scratch, "a"), results(&scratch, "whole"));
}

#[test]
fn other_settings_are_refused_by_name() {
    let scratch = Scratch::new();
    scratch.write("p.txt", "12..34..........\n");
    let line = "compare p.txt -s dlx --resume --out a --no-plots";
    run(&scratch, line).exits(0);
    let before = scratch.read("a/runs.csv");
    for (more, words) in [
        ("--timeout 2s", "timeout was 10s, and is now 2s"),
        ("-s sat", "strategies was"),
        ("--repeat 2", "seeds was [0], and is now [0,1]"),
        ("--shard 1/2", "shard was not set, and is now 1/2"),
        ("order-3", "corpora was p.txt, and is now p.txt order-3"),
    ] {
        run(&scratch, &format!("{line} {more}")).exits(2).says(words);
    }
    run(&scratch, "compare --resume --out a --limit 2").exits(2).says("limit was 1, and is now 2");
    scratch.write("p.txt", "21..34..........\n");
    run(&scratch, line).exits(2).says("corpus p.txt holds other puzzles now");
    assert_eq!(scratch.read("a/runs.csv"), before);
}

#[test]
fn a_running_experiment_keeps_others_out() {
    let scratch = Scratch::new();
    let line = "compare order-8 -s backtrack --sample 9 --timeout 1h --resume --out a";
    let mut first = scratch.command(&line.split(' ').collect::<Vec<_>>()).spawn().unwrap();
    wait_until("the first run starts", || File::open(scratch.path("a/runs.csv")).is_ok());
    let second = run(&scratch, line);
    first.kill().unwrap();
    first.wait().unwrap();
    second.exits(2).says("locked by another run");
}

#[test]
fn a_damaged_or_newer_folder_is_refused() {
    let scratch = Scratch::new();
    run(&scratch, &format!("{SMALL} --out a")).exits(0);
    let rows = scratch.read("a/runs.csv");
    let manifest = scratch.read("a/manifest.json");
    let damaged = rows.replacen(",solved,", ",slved,", 1);
    scratch.write("a/runs.csv", &damaged);
    for line in ["report a", "compare --resume a"] {
        run(&scratch, line)
            .exits(2)
            .says("runs.csv: line 2: \"slved\" is no value for column status");
    }
    assert_eq!(scratch.read("a/runs.csv"), damaged);
    scratch.write(
        "a/manifest.json",
        manifest.replace("\"format_version\": 1", "\"format_version\": 3"),
    );
    run(&scratch, "report a").exits(2).says("install a newer one");
}
