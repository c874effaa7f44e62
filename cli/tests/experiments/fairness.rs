//! What must not count against a contender, and what must.

use crate::common::{Outcome, Scratch, column, wait_until};
use crate::{rows, run};
use std::process::Command;

const SOLUTION: &str = "1234341221434321";

/// A folder with three puzzles, and a solver that does `action` before each answer.
fn with_solver(start_up: &str, action: &str, extra_words: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("p.txt", "12..34..........\n12..3...........\n1234341.........\n");
    scratch.write(
        "solver.sh",
        format!(
            "read hello; {start_up}; echo ready mock 1.2\n\
             while read word grid; do [ $word = solve ] && continue\n\
             echo $grid >>asked; {action}; echo 1 {SOLUTION} {extra_words}; done\n"
        ),
    );
    scratch
}

fn command_line(options: &str) -> Vec<&str> {
    let fixed = [
        "compare",
        "p.txt",
        "--out",
        "a",
        "--no-plots",
        "--no-shuffle",
        "--no-warm-up",
        "-s",
        "exec:cmd=sh solver.sh",
    ];
    fixed.into_iter().chain(options.split_whitespace()).collect()
}

fn compare(scratch: &Scratch, options: &str) -> Outcome {
    scratch.run(&command_line(options)).exits(0)
}

#[test]
fn start_up_is_not_timed() {
    for timing in ["latency", "batch"] {
        let scratch = with_solver("sleep 3", ":", "");
        compare(&scratch, &format!("--timeout 2s --timing {timing}"));
        assert_eq!(rows(&scratch, "a", &["status"]), ["solved"; 3]);
    }
}

#[test]
fn a_slow_solver_is_asked_each_puzzle_once() {
    // The three together take longer than the limit for one.
    let scratch = with_solver(":", "sleep 1", "");
    compare(&scratch, "--timeout 2500ms --timing batch");
    assert_eq!(rows(&scratch, "a", &["status"]), ["solved"; 3]);
    assert_eq!(scratch.read("asked").lines().count(), 3);
}

#[test]
fn a_suspended_run_is_measured_again() {
    let scratch = with_solver(":", "[ -e resumed ] || sleep 600", "");
    let mut child =
        scratch.command(&command_line("--timeout 2s --timing latency")).spawn().unwrap();
    let signal = |name: &str| {
        assert!(
            Command::new("kill").args([name, &child.id().to_string()]).status().unwrap().success()
        )
    };
    wait_until("the solver is at work", || scratch.path("asked").exists());
    signal("-STOP");
    std::thread::sleep(std::time::Duration::from_secs(3));
    scratch.write("resumed", "");
    signal("-CONT");
    assert!(child.wait().unwrap().success());
    assert_eq!(rows(&scratch, "a", &["status"]), ["solved"; 3]);
}

#[test]
fn a_cpu_limit_counts_work_and_not_waiting() {
    for (action, status) in [("sleep 0.5", "solved"), ("while :; do :; done", "timeout")] {
        let scratch = with_solver(":", action, "");
        compare(&scratch, "--cpu-time 200ms --timeout 10m --timing latency");
        assert_eq!(rows(&scratch, "a", &["status"]), [status; 3]);
    }
}

#[test]
fn only_a_possible_time_is_believed() {
    for (claim, clock) in [("ns=0", "wall"), ("ns=900000000000", "wall"), ("ns=5", "self-reported")]
    {
        for timing in ["latency", "batch"] {
            let scratch = with_solver(":", ":", claim);
            let outcome = compare(&scratch, &format!("--timing {timing}"));
            assert_eq!(
                rows(&scratch, "a", &["status", "clock"]),
                vec![format!("solved {clock}"); 3]
            );
            assert_eq!(outcome.stderr.contains("cannot be true"), clock == "wall");
        }
    }
}

#[test]
fn an_outside_solver_leaves_its_counters_version_and_hash() {
    let scratch = with_solver(":", ":", "conflicts=7 probes=2");
    compare(&scratch, "");
    assert_eq!(rows(&scratch, "a", &["counters"]), ["conflicts=7 probes=2"; 3]);
    let manifest: serde_json::Value =
        serde_json::from_str(&scratch.read("a/manifest.json")).unwrap();
    let program = &manifest["programs"][0];
    assert_eq!([&program["version"], &program["files"][1]["name"]], ["mock 1.2", "solver.sh"]);
    let expected =
        Command::new("sha256sum").arg(scratch.path("solver.sh")).output().unwrap().stdout;
    assert_eq!(program["files"][1]["sha256"].as_str().unwrap().as_bytes(), &expected[..64]);
}

#[test]
fn too_little_address_space_costs_one_answer() {
    let scratch = Scratch::new();
    let empty = vec!["0"; 225 * 225].join(" ");
    scratch.write("large.txt", format!("{empty}\n"));
    scratch.write("small.txt", "12..34..........\n");
    for strategy in ["sat", "dlx"] {
        let line = format!("count large.txt small.txt -s {strategy} --threads 1");
        let outcome = scratch.run_under("ulimit -v 400000", &line);
        assert_eq!(outcome.stdout, "memory\n2\n", "{}", outcome.stderr);
    }
}

#[test]
fn a_sample_of_a_file_is_the_one_that_the_whole_corpus_gives() {
    use dokulab_lab::{Case, Corpus};
    let scratch = Scratch::new();
    let puzzles = run(&scratch, "generate --order 2 --count 300").exits(0).stdout;
    let id = |number: usize| format!("p{}", number % 100);
    let lines =
        puzzles.lines().enumerate().map(|(number, text)| format!("{},{text}\n", id(number)));
    scratch.write("p.csv", format!("id,puzzle\n{}", String::from_iter(lines)));
    run(&scratch, "compare p.csv -s dlx --sample 20 --seed 4 --no-plots --out a").exits(0);

    let cases = puzzles
        .lines()
        .enumerate()
        .map(|(number, text)| Case::new(&id(number), text.parse().unwrap()));
    let expected = Corpus::new("p.csv", "", cases.collect()).sampled(Some(20), 4);
    let stored = scratch.read("a/puzzles.csv");
    assert_eq!(
        column(&stored, "id"),
        Vec::from_iter(expected.cases.iter().map(|case| case.id.to_string()))
    );
    assert!(stored.contains('#'));
    let manifest: serde_json::Value =
        serde_json::from_str(&scratch.read("a/manifest.json")).unwrap();
    assert_eq!(manifest["corpora"][0]["sha256"], expected.hash());
}

#[test]
fn a_strategy_that_failed_a_corpus_is_spared_the_harder_ones_openly() {
    let scratch = Scratch::new();
    scratch.write(
        "e.toml",
        "corpora = ['easy-6', 'unique-6']\nspare = true\nwork = 300000\nsample = 2",
    );
    let line = "compare --experiment e.toml -s auto -s backtrack --no-plots";
    let said = run(&scratch, &format!("{line} --out a")).exits(0).stdout;
    assert!(said.contains("spared"), "{said}");
    let skipped = "unique-6 backtrack skipped spared, since it solved none of easy-6";
    assert_eq!(rows(&scratch, "a", &["corpus", "strategy", "status", "note"])[6..], [skipped; 2]);
    run(&scratch, &format!("{line} --no-spare --out b")).exits(0);
    assert!(!scratch.read("b/runs.csv").contains("skipped"));
}

#[test]
fn rows_name_their_method_and_the_report_flags_patterned_grids() {
    let scratch = Scratch::new();
    for grids in ["patterned", "uniform"] {
        scratch.write(
            grids,
            run(&scratch, &format!("generate --order 5 --fill 25-30:5 --grids {grids}"))
                .exits(0)
                .stdout,
        );
    }
    let line =
        "compare patterned uniform -s auto -s auto:pattern=off,label=search --no-plots --out a";
    let said = run(&scratch, line).exits(0).stdout.replace('\n', " ");
    assert!(said.contains("patterned grids in patterned."), "{said}");
    let mut fed = rows(&scratch, "a", &["corpus", "strategy", "fill", "method"]);
    fed.retain(|row| row.ends_with(" pattern"));
    assert_eq!(fed, ["patterned auto 25 pattern", "patterned auto 30 pattern"]);
}
