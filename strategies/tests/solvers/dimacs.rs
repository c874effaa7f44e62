use crate::programs::{build, command, patient};
use dokulab_engine::{Answer, Budget, Grid, Puzzle, Request, Rng, Shape, Status, random_puzzle};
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
        for settings in ["cmd=cadical -q", "cmd=cadical /dev/stdin,propagate=on,amo=product"] {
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
        ("exit 3".to_owned(), Status::Error, "(exit status: 3) before it wrote an s line"),
        ("exit 10".to_owned(), Status::Error, "add its option for printing"),
        ("exit 0".to_owned(), Status::Stuck, "gave up"),
        ("echo INDETERMINATE".to_owned(), Status::Stuck, "gave up"),
        ("echo s SATISFIABLE; echo s UNSATISFIABLE".to_owned(), Status::Error, "no verdict"),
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

/// It takes a SAT solver some conflicts.
fn needing_search() -> Puzzle {
    random_puzzle(Shape::of_order(5).unwrap(), 0.47, &mut Rng::new(1))
}

#[test]
fn minisat_conforms() {
    if dokulab_testing::program("minisat").is_some() {
        conformance::check(&Registry::standard(), "dimacs:cmd=minisat").unwrap();
    }
}

#[test]
fn sat_and_dimacs_get_one_formula_and_report_their_effort() {
    let ours = build("sat").solve(&needing_search(), &patient(1)).counters;
    assert!(ours.get("conflicts") > Some(10), "{ours:?}");
    assert_eq!(
        build("sat")
            .solve(&"1234341221434.21".parse().unwrap(), &patient(1))
            .counters
            .get("conflicts"),
        Some(0)
    );
    for solver in
        ["minisat", "cadical"].into_iter().filter(|it| dokulab_testing::program(it).is_some())
    {
        let theirs =
            build(&format!("dimacs:cmd={solver}")).solve(&needing_search(), &patient(1)).counters;
        for name in ["variables", "clauses"] {
            assert_eq!(theirs.get(name), ours.get(name));
        }
        assert!(
            theirs.get("conflicts") > Some(10) && theirs.get("decisions") > Some(10),
            "{theirs:?}"
        );
    }
}

#[test]
fn a_real_solver_that_gives_up_is_stuck() {
    if dokulab_testing::program("cadical").is_some() {
        let answer = build("dimacs:cmd=cadical -q -c 1").solve(&needing_search(), &patient(1));
        assert_eq!(answer.status, Status::Stuck, "{answer:?}");
    }
}

#[test]
fn an_exit_code_or_a_result_file_is_a_verdict() {
    assert_eq!(solve_with("exit 20", &patient(1)).status, Status::Unsolvable);
    let answer =
        solve_with(r"printf 'SAT\n1 -2 -3 4 -5 6 7 -8 0\n' >{output}; exit 10", &patient(1));
    assert_eq!(answer.solution, "1234341221434321".parse().ok());
}

#[test]
fn glucose_is_asked_for_its_model() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    let glucose = folder.path().join("glucose");
    let script = "#!/bin/sh\necho 'c conflicts   : 3  (9 /sec)'; echo s SATISFIABLE\n\
                  [ \"$1\" != -model ] || echo v 1 -2 -3 4 -5 6 7 -8 0; exit 10\n";
    // Written by another process: a file that this one holds open may be too busy to run.
    let mut write = std::process::Command::new("sh");
    write.args(["-c", "printf %s \"$0\" >\"$1\"", script]).arg(&glucose).status().unwrap();
    std::fs::set_permissions(&glucose, PermissionsExt::from_mode(0o755)).unwrap();
    let spec = format!("dimacs:{}", command(&[glucose.to_str().unwrap()]));
    let answer = build(&spec).solve(&PUZZLE.parse().unwrap(), &patient(1));
    assert_eq!((answer.status, answer.counters.get("conflicts")), (Status::Solved, Some(3)));
}

#[test]
fn a_count_that_breaks_off_keeps_its_solutions() {
    // The formula grows by a clause after the first solution.
    let script = "grep -q '^-1 -4 -6 -7 0' && exit 3; echo s SATISFIABLE; echo v 1 4 6 7 0";
    let answer = solve_with(script, &patient(2));
    assert_eq!((answer.status, answer.solutions), (Status::Error, 1));
}
