use crate::programs::{build, command, patient};
use dokulab_engine::{Answer, Budget, Grid, Puzzle, Request, Shape, Status};
use dokulab_strategies::{Registry, conformance};
use std::time::Duration;

/// Two solutions, and eight variables: two for each cell of the open rectangle.
const PUZZLE: &str = ".2.4.4.221434321";

fn solve_with(script: &str, request: &Request) -> Answer {
    let spec = format!("dimacs:{}", command(&["sh", "-c", script]));
    build(&spec).solve(&PUZZLE.parse().unwrap(), request)
}

#[test]
fn cadical_conforms() {
    if dokulab_testing::program("cadical").is_some() {
        for settings in ["cmd=cadical -q", "cmd=cadical /dev/stdin,propagate=off,amo=product"] {
            conformance::check(&Registry::standard(), &format!("dimacs:{settings}")).unwrap();
        }
    }
}

#[test]
fn a_model_may_span_lines_among_comments() {
    let script = r"printf 'c hello\r\ns SATISFIABLE\r\nv 1 -2 -3 4\nbanner\nv -5 6 7 -8 0'";
    let answer = solve_with(script, &patient(1));
    assert_eq!(answer.solution, "1234341221434321".parse().ok());
    assert_eq!((answer.status, answer.counters.get("variables")), (Status::Solved, Some(8)));
    assert!(answer.encode_time.is_some());
}

#[test]
fn bad_output_never_passes_for_an_answer() {
    let model = |literals: &str| format!("echo s SATISFIABLE; echo v {literals}");
    for (script, status, cause) in [
        ("exit 20".to_owned(), Status::Error, "(exit status: 20) before it wrote an s line"),
        ("echo s MAYBE".to_owned(), Status::Error, "no verdict"),
        ("echo s UNKNOWN".to_owned(), Status::Stuck, "UNKNOWN"),
        (model("1 4"), Status::Error, "before its v lines reached 0"),
        (model("1 x 0"), Status::Error, "no verdict"),
        (model("9 0"), Status::Error, "no verdict"),
        (model("1 3 5 7 0"), Status::Wrong, "no solution"),
        (model("1 4 6 7 0"), Status::Wrong, "repeats"),
    ] {
        let answer = solve_with(&script, &patient(2));
        assert_eq!(answer.status, status, "{script}");
        assert!(answer.note.as_ref().unwrap().contains(cause), "{script}: {answer:?}");
    }
}

#[test]
fn a_solver_that_hangs_times_out() {
    let request = Request::new(1).with_budget(Budget::of_time(Duration::from_millis(30)));
    assert_eq!(solve_with("sleep 600", &request).status, Status::Timeout);
}

#[test]
fn a_formula_too_large_is_not_written() {
    let empty = Puzzle::new(Grid::empty(Shape::of_order(6).unwrap()));
    let mut request = patient(1);
    request.budget.memory = Some(10 << 20);
    assert_eq!(
        build("dimacs:cmd=true,amo=pairwise").solve(&empty, &request).status,
        Status::Memory
    );
}
