use crate::programs::{PATIENCE, build, command, patient};
use dokulab_engine::{Answer, Budget, Clock, Puzzle, Request, Status, Strategy};
use dokulab_strategies::{Registry, conformance};
use std::path::Path;
use std::time::{Duration, Instant};

const PUZZLE: &str = "12..34..........";
const SOLUTION: &str = "1234341221434321";
/// The stand-ins treat this one specially.
const ODD_ONE: &str = "1...............";

fn script(text: &str, settings: &str) -> Box<dyn Strategy> {
    build(&format!("exec:{},startup=2m{settings}", command(&["sh", "-c", text])))
}

/// A solver that runs `action` for each puzzle, which is in `$grid`.
fn solver_doing(action: &str) -> String {
    format!(
        "read hello; echo ready; while read word grid; do [ $word = solve ] || {{ {action}; }}; done"
    )
}

fn solve(strategy: &mut dyn Strategy) -> Answer {
    strategy.solve(&PUZZLE.parse().unwrap(), &patient(2))
}

fn solve_all(strategy: &mut dyn Strategy, puzzles: &[&str], request: &Request) -> Vec<Answer> {
    let puzzles: Vec<Puzzle> = puzzles.iter().map(|text| text.parse().unwrap()).collect();
    let mut answers = Vec::new();
    strategy.solve_batch(&puzzles, request, &mut answers);
    answers
}

#[test]
fn the_example_in_the_docs_conforms_and_times_itself() {
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/example_solver.py");
    if !Path::new(example).exists() {
        return dokulab_testing::skip(example);
    }
    if dokulab_testing::program("python3").is_some() {
        let spec = format!("exec:{},startup=2m", command(&["python3", example]));
        conformance::check(&Registry::standard(), &spec).unwrap();
        let reported = solve(build(&spec).as_mut()).reported_time.unwrap();
        assert!(reported.clock == Clock::SelfReported && !reported.time.is_zero());
    }
}

#[test]
fn one_process_serves_every_call() {
    let mut solver =
        script(&solver_doing("n=$((n+1)); echo '# thinking'; echo; echo 0 guesses=$n"), "");
    let numbers = [(); 3].map(|()| solve(solver.as_mut()).counters.get("guesses"));
    assert_eq!(numbers, [Some(1), Some(2), Some(3)]);
}

#[test]
fn a_batch_larger_than_every_pipe_does_not_deadlock() {
    let action = format!("echo {SOLUTION}{SOLUTION} >&2; echo 1 {SOLUTION} padding=x{SOLUTION}");
    let answers =
        solve_all(script(&solver_doing(&action), "").as_mut(), &[PUZZLE; 9000], &patient(2));
    assert_eq!(answers, vec![Answer::counted(1, SOLUTION.parse().ok()); 9000]);
}

#[test]
fn faults_are_errors_that_say_what_happened() {
    for (text, cause) in [
        ("exit 3".to_owned(), "ended (exit status: 3) before it said ready"),
        ("echo hello; sleep 600".to_owned(), r#"with "hello", not "ready""#),
        (solver_doing("echo what"), r#"replied "what""#),
        (solver_doing(r"printf '\377\033\n'"), r#"\u{1b}""#),
        (solver_doing("echo 1 1234"), "expected 16 cells"),
        (solver_doing(r"printf '0\n0\n'"), "a line too many"),
        (solver_doing("echo no licence >&2; exit 0"), r#"its last message was "no licence""#),
        (solver_doing("kill -9 $$"), "SIGKILL"),
        (solver_doing("sleep 600 & exit 4"), "ended (exit status: 4) before it answered"),
        (solver_doing("cat /dev/zero"), "a line of over"),
    ] {
        let answer = solve(script(&text, "").as_mut());
        assert_eq!(answer.status, Status::Error, "{text}");
        assert!(answer.note.as_ref().unwrap().contains(cause), "{text}: {answer:?}");
    }
    let missing = solve(build("exec:cmd=no-such-solver").as_mut());
    assert!(missing.note.unwrap().contains("cannot run no-such-solver"));
    let silent = solve(build("exec:cmd=sleep 600,startup=20ms").as_mut());
    assert!(silent.note.unwrap().contains("did not say ready within 20ms"));
}

#[test]
fn a_false_solution_is_refuted() {
    let mut answer = solve(script(&solver_doing("echo 1 1234341221434312"), "").as_mut());
    answer.verify(&PUZZLE.parse().unwrap());
    assert_eq!(answer.status, Status::Wrong);
}

#[test]
fn a_crash_is_charged_to_its_own_puzzle_though_replies_were_held_back() {
    let text = format!(
        r#"read hello; echo ready
        while read word size rest; do
            replies=
            for each in $(seq $size); do
                read shape grid
                [ $grid = {ODD_ONE} ] && exit 1
                replies="${{replies}}1 {SOLUTION}\n"
            done
            printf "$replies"
        done"#
    );
    let puzzles = [PUZZLE, PUZZLE, ODD_ONE, PUZZLE, PUZZLE, ODD_ONE, ODD_ONE, PUZZLE];
    let answers = solve_all(script(&text, "").as_mut(), &puzzles, &patient(2));
    let expected = puzzles.map(|text| if text == ODD_ONE { Status::Error } else { Status::Solved });
    assert_eq!(answers.iter().map(|answer| answer.status).collect::<Vec<_>>(), expected);
}

#[test]
fn silence_and_endless_comments_time_out() {
    let request = Request::new(1).with_budget(Budget::of_time(Duration::from_millis(30)));
    for action in ["sleep 600", "yes '# still here'", "yes >&2"] {
        let answers = solve_all(script(&solver_doing(action), "").as_mut(), &[PUZZLE; 2], &request);
        assert_eq!(answers, vec![Answer::timed_out(0, None); 2], "{action}");
    }
}

#[test]
fn settings_limit_what_an_answer_claims() {
    let one = solve(script(&solver_doing(&format!("echo 1 {SOLUTION}")), ",counts=off").as_mut());
    assert_eq!((one.status, one.count(2)), (Status::Solved, None));
    let none = solve(script(&solver_doing("echo 0"), ",complete=off").as_mut());
    assert_eq!((none.status, none.count(2)), (Status::Stuck, None));
}

#[test]
fn no_shell_reads_the_command() {
    let answer = solve(build("exec:cmd=echo '$HOME  *' ; `true` | $0").as_mut());
    assert!(answer.note.unwrap().contains("$HOME  * ; `true` | $0"));
    for (spec, cause) in [("exec", "name the program"), ("exec:cmd=a 'b", "quote")] {
        assert!(Registry::standard().build(spec).err().unwrap().to_string().contains(cause));
    }
}

#[cfg(target_os = "linux")]
mod process_group {
    use super::*;
    use std::process::{Command, Stdio};

    /// Names the file for [`hold_a_solver`].
    const PID_FILE: &str = "DOKULAB_TEST_PID_FILE";

    /// A solver that starts a helper, writes its process number, and hangs.
    fn with_helper(pid_file: &str) -> Box<dyn Strategy> {
        script(&solver_doing(&format!("sleep 600 & echo $! > '{pid_file}'; wait")), "")
    }

    fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            if let Some(found) = look() {
                return found;
            }
            assert!(start.elapsed() < PATIENCE, "it never happened");
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    fn helper_in(pid_file: &Path) -> u32 {
        eventually(|| std::fs::read_to_string(pid_file).ok()?.trim().parse().ok())
    }

    fn await_death(pid: u32) {
        let state = || std::fs::read_to_string(format!("/proc/{pid}/stat"));
        eventually(|| (!state().is_ok_and(|stat| !stat.contains(") Z"))).then_some(()));
    }

    #[test]
    fn it_ends_with_the_budget() {
        let pid_file = tempfile::NamedTempFile::new().unwrap();
        let mut solver = with_helper(pid_file.path().to_str().unwrap());
        let request = patient(1);
        std::thread::scope(|scope| {
            let solve = scope.spawn(|| solver.solve(&PUZZLE.parse().unwrap(), &request));
            let helper = helper_in(pid_file.path());
            request.budget.cancel.cancel();
            assert_eq!(solve.join().unwrap().status, Status::Timeout);
            await_death(helper);
        });
    }

    #[test]
    fn it_ends_when_we_are_killed() {
        let pid_file = tempfile::NamedTempFile::new().unwrap();
        let mut holder = Command::new(std::env::current_exe().unwrap())
            .args(["--ignored", "hold_a_solver"])
            .env(PID_FILE, pid_file.path())
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        let helper = helper_in(pid_file.path());
        holder.kill().unwrap();
        holder.wait().unwrap();
        await_death(helper);
    }

    #[test]
    #[ignore = "the process that it_ends_when_we_are_killed kills"]
    fn hold_a_solver() {
        if let Ok(pid_file) = std::env::var(PID_FILE) {
            solve(with_helper(&pid_file).as_mut());
        }
    }
}
