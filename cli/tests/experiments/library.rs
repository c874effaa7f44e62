//! `dokulab_api::Compare`, from a program that is no worker itself.

use crate::common::Scratch;
use dokulab_api::Compare;
use dokulab_engine::Status;
use dokulab_lab::WorkerProgram;

fn job(worker: WorkerProgram) -> Compare {
    let mut job = Compare::new(["order-3"], ["propagate", "dlx"]);
    job.choices.sample = 3.try_into().ok();
    job.worker = worker;
    job
}

#[test]
fn a_caller_names_the_workers_program() {
    let scratch = Scratch::new();
    let through_env = WorkerProgram::new("env").arg(env!("CARGO_BIN_EXE_dokulab"));
    let run = job(through_env).run(scratch.path("run")).unwrap();
    assert_eq!(run.records.iter().map(|row| row.status).collect::<Vec<_>>(), [Status::Solved; 6]);
    assert!(scratch.read("run/report.html").contains("dlx"));
}

#[test]
fn a_program_that_is_no_worker_is_refused_by_name() {
    for (program, words) in [
        ("true", "true does not serve as a worker"),
        ("/no/such/program", "cannot start /no/such/program as a worker"),
    ] {
        let scratch = Scratch::new();
        let error = job(WorkerProgram::new(program)).run(scratch.path("run")).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}
