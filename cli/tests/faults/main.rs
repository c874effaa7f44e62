//! What `compare` makes of strategies that crash, hang and lie.
//!
//! Such strategies are not in the product, so this test program is also a `dokulab` that has them.

#[path = "../common/mod.rs"]
mod common;
mod strategies;

use common::{Outcome, Scratch, column, wait_until};
use libtest_mimic::{Arguments, Trial};
use std::process::{Command, ExitCode};

/// The second puzzle sets off each fault. It has several solutions.
const PUZZLES: &str = "12..34..........\n12..3...........\n1234341.........\n";

fn main() -> ExitCode {
    if std::env::args().nth(1).is_some_and(|word| word == "compare" || word == "worker") {
        return dokulab::run(&strategies::registry());
    }
    macro_rules! trials {
        ($($test:ident),*) => {
            vec![$(Trial::test(stringify!($test), || {
                $test();
                Ok(())
            })),*]
        };
    }
    let trials = trials![
        a_crash_or_exhausted_memory_costs_one_row,
        a_hang_is_killed_with_its_children,
        false_answers_are_wrong,
        counts_that_disagree_are_flagged,
        a_reported_time_is_labelled_and_its_overhead_allowed,
        an_exclusive_strategy_has_one_instance_at_a_time,
        a_signal_leaves_a_report_and_no_process,
        a_wide_sweep_needs_few_file_descriptors,
        an_added_strategy_joins_the_usual_ones
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn scratch() -> Scratch {
    let scratch = Scratch::for_program(std::env::current_exe().unwrap());
    scratch.write("p.txt", PUZZLES);
    scratch
}

fn command_line(options: &str) -> Vec<&str> {
    "compare p.txt --out run --no-plots".split(' ').chain(options.split_whitespace()).collect()
}

fn compare(options: &str) -> (Scratch, Outcome) {
    let scratch = scratch();
    let outcome = scratch.run(&command_line(options));
    (scratch, outcome)
}

fn runs(scratch: &Scratch, name: &str) -> Vec<String> {
    column(&scratch.read("run/runs.csv"), name)
}

fn has_ended(pid: &str) -> bool {
    let stat = std::fs::read_to_string(format!("/proc/{pid}/stat"));
    stat.map_or(true, |stat| stat.contains(") Z "))
}

fn a_crash_or_exhausted_memory_costs_one_row() {
    for (fault, status, note) in [
        ("panic", "error", "the puzzle was too ugly"),
        ("panic,batch=on", "error", "the puzzle was too ugly"),
        ("abort", "error", "SIGABRT"),
        ("hog", "memory", "killed at the memory limit"),
        ("huge,batch=on", "memory", "memory allocation of"),
        ("budget", "memory", "it saw the budget"),
        ("noise", "solved", ""),
    ] {
        let (scratch, outcome) =
            compare(&format!("-s faulty:fault={fault} --memory 64MiB --timeout 1m"));
        outcome.exits(0);
        assert_eq!(runs(&scratch, "status"), ["solved", status, "solved"], "{fault}");
        assert!(runs(&scratch, "note")[1].contains(note), "{:?}", runs(&scratch, "note"));
    }
}

fn a_hang_is_killed_with_its_children() {
    let (scratch, outcome) = compare("-s faulty:fault=hang --timeout 2s");
    outcome.exits(0);
    assert_eq!(runs(&scratch, "status"), ["solved", "timeout", "solved"]);
    assert_eq!(runs(&scratch, "note")[1], "killed at the time limit");
    wait_until("the family ends", || scratch.read("pids").split(' ').all(has_ended));
}

fn false_answers_are_wrong() {
    for (fault, cause) in
        [("lie", "is empty"), ("lie,batch=on", "is empty"), ("deny", "dlx found one")]
    {
        let (scratch, outcome) = compare(&format!("-s faulty:fault={fault} -s dlx"));
        outcome.exits(1).says("was wrong in 1 of 3 runs; first on puzzle 2").says(cause);
        assert_eq!(runs(&scratch, "status").iter().filter(|it| *it == "wrong").count(), 1);
        assert_eq!(column(&scratch.read("run/summary.csv"), "wrong"), ["1", "0", "0"]);
    }
}

fn counts_that_disagree_are_flagged() {
    let (scratch, outcome) = compare("-s faulty:fault=miscount -s dlx --limit 2");
    let words = "disagree on puzzle 2 of p.txt: faulty:fault=miscount counted 1, and dlx found 2";
    outcome.exits(1).says(words);
    assert!(scratch.read("run/report.html").contains(words));
}

fn a_reported_time_is_labelled_and_its_overhead_allowed() {
    let (scratch, outcome) = compare("-s faulty:fault=slow-link --timeout 200ms");
    assert!(outcome.exits(0).stdout.contains("simulated"));
    let second = ["status", "clock", "seconds"].map(|name| runs(&scratch, name).remove(1));
    assert_eq!(second, ["solved", "simulated", "0.000007"]);
}

fn an_exclusive_strategy_has_one_instance_at_a_time() {
    let (scratch, outcome) =
        compare("-s faulty:fault=port -s faulty:batch=off,fault=port --jobs 3 --repeat 2");
    outcome.exits(0);
    assert_eq!(runs(&scratch, "status"), ["solved"; 12]);
}

fn a_signal_leaves_a_report_and_no_process() {
    for (signal, code) in [("INT", Some(130)), ("TERM", Some(143)), ("KILL", None)] {
        let scratch = scratch();
        let options = command_line("-s faulty:fault=hang --timeout 10m");
        let mut child = scratch.command(&options).spawn().unwrap();
        wait_until("the strategy hangs", || scratch.path("pids").exists());
        let kill = format!("kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(child.wait().unwrap().code(), code);
        wait_until("the family ends", || scratch.read("pids").split(' ').all(has_ended));
        assert_eq!(runs(&scratch, "status"), ["solved"]);
        if code.is_some() {
            assert!(scratch.read("run/report.html").contains("it has 1 of 3 rows"));
        }
    }
}

fn a_wide_sweep_needs_few_file_descriptors() {
    let scratch = scratch();
    let values = Vec::from_iter(0..130);
    scratch
        .write("e.toml", format!("sample = 1\n[[sweep]]\nstrategy = 'faulty'\nfault = {values:?}"));
    scratch.run_under("ulimit -n 64", &command_line("--experiment e.toml").join(" ")).exits(0);
    assert_eq!(runs(&scratch, "status"), ["solved"; 130]);
}

fn an_added_strategy_joins_the_usual_ones() {
    let (scratch, outcome) = compare("--sample 1");
    outcome.exits(0);
    let strategies = runs(&scratch, "strategy");
    assert_eq!([&strategies[0], strategies.last().unwrap()], ["propagate", "faulty"]);
}
