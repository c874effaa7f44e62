//! Results keep the input's order, and never wait for more input.

use super::*;
use std::io::{BufRead, BufReader, Read, Write};
use std::sync::mpsc;
use std::time::Duration;

/// Only there to turn a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

#[test]
fn a_program_that_writes_a_puzzle_and_waits_gets_its_answer() {
    let mut requests = vec![format!("{UNIQUE}\r\n"), format!("id,puzzle\n1,{UNIQUE}\n")];
    for form in ["line", "sdk", "ss", "grid", "numbers", "sukaku", "sudokupad"] {
        requests.push(output(&format!("convert --to {form}"), UNIQUE));
    }
    requests.push(output("convert --to line", of_side(16, 1).to_string()));
    for (request, threads) in requests.iter().flat_map(|request| [(request, "1"), (request, "3")]) {
        let scratch = Scratch::new();
        let command = ["solve", "--to", "line", "--threads", threads];
        let mut child = scratch.command(&command).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let stdout = child.stdout.take().unwrap();
        let (sender, answers) = mpsc::channel();
        std::thread::spawn(move || BufReader::new(stdout).lines().try_for_each(|l| sender.send(l)));
        for _ in 0..3 {
            stdin.write_all(request.as_bytes()).unwrap();
            let answer = answers.recv_timeout(PATIENCE).expect(request).unwrap();
            assert!(matches!(answer.len(), 81 | 256) && !answer.contains('.'), "{answer}");
        }
        drop(stdin);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn any_number_of_threads_keeps_the_order() {
    let mut rng = Rng::new(1);
    let kinds: Vec<String> = (0..200).map(|seed| of_side(9, seed).to_string()).collect();
    let puzzles: Vec<&str> = (0..20_000).map(|_| &*kinds[rng.below(kinds.len())]).collect();
    let scratch = Scratch::new();
    let text = puzzles.join("\n");
    scratch.write("many.txt", &text);
    for (threads, file) in [("1", "many.txt"), ("5", "many.txt"), ("5", "-")] {
        let solved = scratch.run_with_input(&["solve", "--threads", threads, file], &text).exits(0);
        assert_eq!(solved.stdout.lines().count(), puzzles.len());
        puzzles.iter().zip(solved.stdout.lines()).for_each(|(one, line)| assert_solves(one, line));
    }
}

#[test]
fn a_closed_pipe_ends_an_endless_input_quietly() {
    for threads in ["1", "3"] {
        let scratch = Scratch::new();
        let mut child = scratch.command(&["solve", "--threads", threads]).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let lines = format!("{UNIQUE}\n").repeat(100);
        std::thread::spawn(move || while stdin.write_all(lines.as_bytes()).is_ok() {});
        child.stdout.take().unwrap().read_exact(&mut [0; 82]).unwrap();
        let outcome = child.wait_with_output().unwrap();
        assert_eq!((outcome.status.code(), &outcome.stderr[..]), (Some(0), &b""[..]));
    }
}
