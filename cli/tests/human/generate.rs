use crate::column;
use crate::common::Scratch;

#[test]
fn rate_confirms_the_rank_that_was_asked_for() {
    let scratch = Scratch::new();
    for rank in ["1", "2", "3", "4", "5"] {
        let puzzles = scratch.run(&["generate", "--rank", rank, "--count", "3"]).exits(0).stdout;
        let table = scratch.run_with_input(&["rate", "--to", "csv"], puzzles).exits(0).stdout;
        assert_eq!(column(&table, "rank"), [rank; 3]);
    }
}

#[test]
fn used_puzzles_are_passed_over() {
    let scratch = Scratch::new();
    let five = scratch.run(&["generate", "--count", "5", "--seed", "4"]).exits(0).stdout;
    let lines: Vec<&str> = five.lines().collect();
    scratch.write("used.txt", [lines[0], lines[2]].join("\n").replace('.', "0"));
    let rest = scratch.run(&["generate", "--count", "3", "--seed", "4", "--exclude", "used.txt"]);
    assert!(rest.exits(0).stdout.lines().eq([lines[1], lines[3], lines[4]]));
    scratch.run(&["generate", "--exclude", "absent.txt"]).exits(2).says("absent.txt");
}

#[test]
fn a_fill_keeps_that_share_of_the_cells() {
    let args = ["generate", "--order", "5", "--fill", "40", "--count", "2", "--to", "csv"];
    let table = Scratch::new().run(&args).exits(0).stdout;
    let givens = |puzzle: &str| puzzle.split(' ').filter(|&cell| cell != "0").count();
    assert_eq!(column(&table, "puzzle").into_iter().map(givens).collect::<Vec<_>>(), [250, 250]);
}

#[test]
fn a_hopeless_request_ends_with_a_message() {
    let args = ["generate", "--order", "2", "--rank", "5", "--timeout", "200ms"];
    let outcome = Scratch::new().run(&args).exits(1).says("made 0 of 1").says("--timeout");
    assert_eq!(outcome.stdout, "");
}

#[test]
fn bad_requests_are_usage_errors() {
    for (args, words) in [
        ("--rank 6", "from 1"),
        ("--er 5-4", "lower rating first"),
        ("--fill 101", "percentage"),
        ("--fill 40 --rank 1", "cannot be used with"),
        ("--order 16", "2 to 15"),
        ("--technique xwing", "x-wing"),
        ("--rank 1 --er 7.0-", "exclude each other"),
    ] {
        let args: Vec<&str> = ["generate"].into_iter().chain(args.split(' ')).collect();
        Scratch::new().run(&args).exits(2).says(words);
    }
}
