//! The lines of the `exec` protocol, which `docs/outside-solvers.md` defines.

use crate::tally::capped_answer;
use dokulab_encoders::text::cover_text;
use dokulab_engine::{
    Answer, BigUint, Clock, Counters, Cover, Grid, Puzzle, PuzzleText, ReportedTime, Request,
    Selection, Shape, Status,
};
use std::fmt::Write;
use std::time::Duration;

/// The first line sent, with the protocol's version.
pub const GREETING: &str = "dokulab 1";
pub const READY: &str = "ready";
/// After `ready`, this word offers version 2, which adds exact covers.
pub const OFFERS_COVERS: &str = "protocol=2";

const MOST_COUNTERS: usize = 16;
const LONGEST_NAME: usize = 40;

pub fn batch(puzzles: &[Puzzle], request: &Request) -> String {
    let Request { limit, seed, threads, .. } = request;
    let mut text = format!("solve {} {limit} {seed} {threads}\n", puzzles.len());
    for puzzle in puzzles {
        let PuzzleText { boxes, givens, .. } = PuzzleText::of(puzzle);
        writeln!(text, "{boxes} {givens}").expect("writing to memory cannot fail");
    }
    text
}

pub fn cover(cover: &Cover, request: &Request) -> String {
    let Request { limit, seed, threads, .. } = request;
    let limit = if *limit == Request::ALL { "all".to_owned() } else { limit.to_string() };
    format!("cover {} {limit} {seed} {threads}\n{}", cover.option_count() + 1, cover_text(cover))
}

pub fn is_comment(line: &str) -> bool {
    line.is_empty() || line.starts_with('#')
}

/// The answer in a reply, or what is wrong with the reply.
pub fn reply(line: &str, shape: Shape, limit: u64) -> Result<Answer, String> {
    any_reply(line, limit, |words| grid(words, shape))
}

/// The same for a cover, whose solution is the numbers of its options.
pub fn cover_reply(line: &str, limit: u64) -> Result<Answer<Selection>, String> {
    any_reply(line, limit, |words| {
        let options: Option<Vec<u32>> =
            words.iter().map(|word| word.parse::<u32>().ok()?.checked_sub(1)).collect();
        options
            .map(Selection::new)
            .ok_or_else(|| "a solution is the numbers of its options, from 1".to_owned())
    })
}

fn any_reply<S>(
    line: &str,
    limit: u64,
    solution: impl Fn(&[&str]) -> Result<S, String>,
) -> Result<Answer<S>, String> {
    let mut words = line.split_whitespace();
    let verdict = words.next().unwrap_or_default();
    let (fields, parts): (Vec<&str>, Vec<&str>) = words.partition(|word| word.contains('='));
    let mut answer = match (verdict, verdict.parse::<BigUint>()) {
        ("unsupported", _) => Answer::without_verdict(Status::Unsupported),
        ("stuck", _) => Answer::without_verdict(Status::Stuck),
        (_, Ok(count)) if count > BigUint::ZERO => {
            capped_answer(count, Some(solution(&parts)?), true, limit)
        }
        (_, Ok(_)) if parts.is_empty() => Answer::of_search(0, None, true),
        (_, Ok(_)) => return Err("no solution may follow a count of 0".to_owned()),
        _ => return Err("a reply starts with a count, stuck or unsupported".to_owned()),
    };
    let mut counters = Vec::new();
    for (key, value) in fields.iter().filter_map(|field| field.split_once('=')) {
        match (key, value.parse::<u64>()) {
            ("ns" | "guesses", Err(_)) => return Err(format!("{key} must be a whole number")),
            ("ns", Ok(nanoseconds)) => {
                let time = Duration::from_nanos(nanoseconds);
                answer.reported_time = Some(ReportedTime { time, clock: Clock::SelfReported });
            }
            (_, Ok(count)) if (1..=LONGEST_NAME).contains(&key.len()) => {
                counters.push((key, count))
            }
            _ => {}
        }
    }
    if !counters.is_empty() {
        answer.counters = Counters::from_pairs(counters.into_iter().take(MOST_COUNTERS));
    }
    Ok(answer)
}

fn grid(words: &[&str], shape: Shape) -> Result<Grid, String> {
    let cells: Option<Vec<u8>> = match words {
        [] => return Err("a solution must follow a count above 0".to_owned()),
        [word] => word.chars().map(|symbol| Some(symbol.to_digit(10)? as u8)).collect(),
        _ => words.iter().map(|word| word.parse().ok()).collect(),
    };
    let cells = cells.ok_or("the solution holds something other than digits")?;
    Grid::new(shape, &cells).map_err(|cause| format!("in the solution, {cause}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOLUTION: &str = "1234341221434321";

    fn read(line: &str) -> Result<Answer, String> {
        reply(&line.replace('S', SOLUTION), Shape::of_order(2).unwrap(), 2)
    }

    #[test]
    fn a_batch_names_the_request_and_each_shape() {
        let puzzles = [
            "12..34..........".parse().unwrap(),
            Puzzle::new(Grid::empty(Shape::new(2, 5).unwrap())),
        ];
        assert_eq!(
            batch(&puzzles, &Request::new(2).with_seed(7)),
            format!("solve 2 2 7 1\n2x2 12..34..........\n2x5{}\n", " 0".repeat(100))
        );
    }

    #[test]
    fn replies_carry_counts_and_optional_fields() {
        let solved = |count| Ok(Answer::counted(count, SOLUTION.parse().ok()));
        assert_eq!(read("1 S"), solved(1));
        assert_eq!(read("9\tS  later=maybe"), solved(2));
        assert_eq!(read("1 1 2 3 4 3 4 1 2 2 1 4 3 4 3 2 1"), solved(1));
        assert_eq!(read("0"), Ok(Answer::counted(0, None)));
        assert_eq!(read("stuck").unwrap().status, Status::Stuck);
        assert_eq!(read("unsupported").unwrap().status, Status::Unsupported);
        let answer = read("1 S ns=1500 guesses=3 conflicts=7 mode=fast").unwrap();
        let time = Duration::from_nanos(1500);
        assert_eq!(answer.reported_time, Some(ReportedTime { time, clock: Clock::SelfReported }));
        assert_eq!(answer.counters, Counters::new(&["guesses", "conflicts"], [3, 7]));
    }

    #[test]
    fn bad_replies_say_what_is_wrong() {
        for (line, cause) in [
            ("hello", "starts with a count"),
            ("-1 S", "starts with a count"),
            ("1", "must follow"),
            ("0 S", "no solution may follow"),
            ("1 1234", "expected 16 cells, found 4"),
            ("1 123434122143432é", "other than digits"),
            ("1 1234341221434329", "9 is no digit"),
            ("1 S ns=1.5", "whole number"),
        ] {
            assert!(read(line).unwrap_err().contains(cause), "{line}");
        }
    }
}
