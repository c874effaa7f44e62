//! `regions run` and the `regions` strategy.

use crate::common::Scratch;
use crate::mock::{Port, Reply, request};
use crate::{EASY, EASY_SOLVED, Running};
use dokulab::Registry;
use dokulab::engine::{Budget, Puzzle, Request, Rng, Shape, Status, Symmetry};
use std::io::Write;

const NEEDS_MORE_THAN_SINGLES: &str =
    "..6.79...1......3.....1.8...5.....1...9...5.6.2..6..9..6...5..33.2..4.....82..6..";
const NOTHING_FITS_R1C1: &str =
    ".9753.....1................2........4........6........8..........................";

fn shuffled_easy(seed: u64) -> Puzzle {
    let givens = EASY.parse().unwrap();
    Puzzle::new(Symmetry::random(Shape::CLASSIC, &mut Rng::new(seed)).grid(&givens))
}

#[test]
fn each_ending_is_told_apart() {
    let clash = format!("3{}", &EASY[1..]);
    let input = [EASY, NEEDS_MORE_THAN_SINGLES, NOTHING_FITS_R1C1, &clash, EASY].join("\n");
    for command in [&["regions", "run"][..], &["solve", "-s", "regions"]] {
        let outcome = Scratch::new().run_with_input(command, &input).exits(1);
        let lines: Vec<&str> = outcome.stdout.lines().collect();
        assert_eq!(lines, [EASY_SOLVED, "stuck", "unsolvable", "unsolvable", EASY_SOLVED]);
        outcome.says("line 2: stuck").says("became impossible").says("r1c1 and r1c3");
    }
}

#[test]
fn hidden_singles_are_a_setting() {
    let puzzle =
        "2...8.3...6..7..84.3.5..2.9...1.54.8.........4.27.6...3.1..7.4.72..4..6...4.1...3";
    let puzzle = puzzle.replacen('2', ".", 1).replacen('8', ".", 1);
    let open_cells = |command: &[&str]| {
        let outcome = Scratch::new().run_with_input(command, &puzzle);
        let grid = outcome.stderr.split_once("cells open: ").map_or("", |(_, grid)| grid);
        grid.matches('.').count()
    };
    let hidden = open_cells(&["solve", "-s", "regions:hidden=on"]);
    assert!(hidden < open_cells(&["solve", "-s", "regions"]));
    assert_eq!(hidden, open_cells(&["regions", "run", "--hidden"]));
}

#[test]
fn it_conforms_with_hidden_singles_too() {
    dokulab::strategies::conformance::check(&Registry::standard(), "regions:hidden=on").unwrap();
}

#[test]
fn no_message_of_a_stopped_puzzle_reaches_the_next() {
    let mut strategy = Registry::standard().build("regions").unwrap();
    for seed in 0..12 {
        let stopped = Request::new(1).with_budget(Budget::of_work(80 * seed));
        assert_eq!(strategy.solve(&shuffled_easy(100 + seed), &stopped).status, Status::Timeout);
        let puzzle = shuffled_easy(seed);
        let mut answer = strategy.solve(&puzzle, &Request::new(1));
        answer.verify(&puzzle);
        assert_eq!(answer.status, Status::Solved, "{answer:?}");
        // Each digit makes three hops in each of four directions.
        let counted = ["messages", "init_messages", "display_messages"];
        assert_eq!(counted.map(|name| answer.counters.get(name)), [972, 32, 81].map(Some));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn later_puzzles_use_the_sockets_of_the_first() {
    let mut run = Running::start(&Scratch::new(), "solve -s regions");
    let mut input = run.child.stdin.take().unwrap();
    let folder = format!("/proc/{}/fd", run.child.id());
    let mut sockets_after = |puzzles: u64| {
        (0..puzzles).for_each(|seed| writeln!(input, "{}", shuffled_easy(seed)).unwrap());
        (0..puzzles).for_each(|_| assert_eq!(run.output_line().len(), 81));
        let open =
            std::fs::read_dir(&folder).unwrap().map(|it| it.unwrap().path().read_link().unwrap());
        open.filter(|it| it.to_string_lossy().starts_with("socket:")).collect::<Vec<_>>()
    };
    let first = sockets_after(2);
    assert!(first.len() >= 10 + 2 * 45, "{first:?}");
    assert_eq!(sockets_after(10), first);
}

fn run_with_external(url: &str, flags: &str) -> Running {
    let words = format!("regions run --listen 0 --external C={url} {flags}");
    let mut run = Running::start(&Scratch::new(), &words);
    run.child.stdin.take().unwrap().write_all(EASY.as_bytes()).unwrap();
    run
}

/// Runs with a region C that starts late, behind `relay`, which is given its URL and each request.
fn run_through(
    flags: &str,
    mut relay: impl FnMut(&str, &str, &str, &str) -> Reply + Send + 'static,
) -> (Running, Running) {
    let port = Port::reserve();
    let mut run = run_with_external(&port.url, flags);
    let outputs = run.remark_after("region C must send to: ");
    let words = format!("regions serve --name C --listen 0 {outputs}");
    let mut region = Running::start(&Scratch::new(), &words);
    let url = region.output_line();
    port.open(move |method, route, body| relay(&url, method, route, body));
    (run, region)
}

#[test]
fn an_external_region_that_fails_briefly_is_counted_to_the_end() {
    let mut posts = 0;
    // Waiting out this quiet period would be a time-out.
    let flags = "--quiet-period 1h --timeout 2m --patience 1m";
    let (mut run, _region) = run_through(flags, move |url, method, route, body| {
        posts += u32::from(method == "POST");
        match (method, posts % 9) {
            ("POST", 3) => Some((503, String::new())),
            // The message arrives and its answer is lost, so it comes twice.
            ("POST", 6) => Some(request(url, method, route, body)).filter(|_| false),
            _ => Some(request(url, method, route, body)),
        }
    });
    assert_eq!(run.output_line(), EASY_SOLVED);
    assert_eq!(run.exit_code(), Some(0));
}

#[test]
fn without_a_status_route_the_run_ends_after_the_quiet_period() {
    let (mut run, _region) =
        run_through("--quiet-period 3s --patience 1m", |url, method, route, body| {
            Some(if method == "GET" {
                (501, String::new())
            } else {
                request(url, method, route, body)
            })
        });
    assert_eq!(run.remark_after("a quiet period of "), "3s.");
    assert_eq!(run.output_line(), EASY_SOLVED);
}

#[test]
fn a_faulty_external_region_proves_nothing() {
    let (mut run, _region) = run_through("--patience 1m", |url, method, route, body| {
        Some(request(url, method, &route.replace("north", "west"), body))
    });
    assert_eq!(run.output_line(), "wrong");
    assert!(run.remark_after("wrong: ").contains("yet the puzzle has a solution"));
}

#[test]
fn an_external_region_that_stays_away_or_refuses_is_an_error_with_its_name() {
    let away = Port::reserve();
    let refusing = Port::reserve();
    let cases = [
        (away.url.clone(), "--patience 2s", "has taken no message for 2s"),
        (refusing.url.clone(), "--patience 1m", "no thanks"),
    ];
    refusing.open(|_, _, _| Some((400, "no thanks".to_owned())));
    for (url, flags, cause) in cases {
        let mut run = run_with_external(&url, flags);
        assert_eq!(run.output_line(), "error");
        let remark = run.remark_after("error: region C");
        assert!(remark.contains(&url) && remark.contains(cause), "{remark}");
        assert_eq!(run.exit_code(), Some(1));
    }
}

#[test]
fn bad_usage_is_refused_before_anything_is_sent() {
    let port = Port::reserve();
    let c = format!("C={}", port.url);
    let j = format!("J={}", port.url);
    let run = |flags: &[&str], input: String| {
        let words = [&["regions", "run", "--listen", "0"], flags].concat();
        Scratch::new().run_with_input(&words, input).exits(2)
    };
    run(&["--external", &c], format!("{EASY}\n{EASY}")).says("exactly one puzzle");
    run(&["--external", &c, "--external", &c], EASY.to_owned()).says("twice");
    run(&["--external", &j], EASY.to_owned()).says("A to I");
}
