//! Strategies that misbehave on one puzzle: the one with [`TRIGGER_GIVENS`] givens.

use dokulab::Registry;
use dokulab::engine::{Abilities, Answer, Clock, Puzzle, ReportedTime, Request, Status, Strategy};
use dokulab::strategies::{Entry, Setting};
use std::fs::File;
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

const TRIGGER_GIVENS: usize = 3;

const SETTINGS: &[Setting] = &[
    Setting::new("fault", "none", "What goes wrong"),
    Setting::new("batch", "off", "Whether it asks for batches"),
];

pub fn registry() -> Registry {
    Registry::standard().with(Entry::new("faulty", "Misbehaves", SETTINGS, |settings| {
        Ok(Box::new(Faulty {
            honest: Registry::standard().build("propagate")?,
            fault: settings.text("fault").to_owned(),
            batches: settings.switch("batch")?,
            port: None,
        }))
    }))
}

struct Faulty {
    honest: Box<dyn Strategy>,
    fault: String,
    batches: bool,
    port: Option<File>,
}

impl Strategy for Faulty {
    fn abilities(&self) -> Abilities {
        match &*self.fault {
            "port" => Abilities::COMPLETE.one_at_a_time(),
            _ if self.batches => Abilities::COMPLETE.batching(),
            _ => Abilities::COMPLETE,
        }
    }

    fn overhead(&self, _puzzle: &Puzzle) -> Duration {
        Duration::from_secs(if self.fault == "slow-link" { 60 } else { 0 })
    }

    fn solve(&mut self, puzzle: &Puzzle, request: &Request) -> Answer {
        let mut answer = self.honest.solve(puzzle, request);
        if self.fault == "port" && self.port.is_none() {
            let port = self.port.insert(File::create("port").unwrap());
            port.try_lock().expect("no other instance holds the port");
        }
        if puzzle.givens().filled() != TRIGGER_GIVENS {
            return answer;
        }
        match &*self.fault {
            "panic" => panic!("the puzzle was too ugly"),
            "abort" => std::process::abort(),
            "hang" => hang_with_a_child(),
            "hog" => {
                let _kept = std::hint::black_box(vec![1u8; 150 << 20]);
                sleep(Duration::MAX);
            }
            "huge" => _ = std::hint::black_box(vec![1u8; 1 << 40]),
            "budget" if request.budget.memory == Some(64 << 20) => {
                answer = Answer::undecided(Status::Memory).with_note("it saw the budget");
            }
            "noise" => (0..20_000).for_each(|line| println!("chatter, line {line}")),
            "lie" => answer.solution = Some(puzzle.givens().clone()),
            "deny" => answer = Answer::counted(0, None),
            "miscount" => answer.solutions = 1,
            "slow-link" => {
                sleep(request.budget.timeout.unwrap() + Duration::from_millis(300));
                let time = Duration::from_micros(7);
                let clock = Clock::Simulated;
                answer.reported_time = Some(ReportedTime { time, clock });
            }
            _ => {}
        }
        answer
    }
}

/// Ignores its budget, and names itself and its child in the file `pids`.
fn hang_with_a_child() {
    use std::os::unix::process::CommandExt;
    let mut child = Command::new("sleep").arg("600").process_group(0).spawn().unwrap();
    std::fs::write("pids.new", format!("{} {}", std::process::id(), child.id())).unwrap();
    std::fs::rename("pids.new", "pids").unwrap();
    child.wait().unwrap();
}
