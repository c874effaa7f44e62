//! Shell completions and man pages.

use crate::common::Scratch;
use crate::run;
use dokulab_testing::program;
use std::process::Command;

#[test]
fn bash_completes_options_and_strategies() {
    let scratch = Scratch::new();
    for shell in ["zsh", "fish", "bash"] {
        let script = run(&scratch, &format!("completions {shell}")).exits(0).stdout;
        assert!(script.contains("no-shuffle"), "{shell}");
        scratch.write("script", script);
    }
    let Some(bash) = program("bash") else { return };
    for (before, typed, offered) in
        [("order-3", "--resu", "--resume"), ("-s", "backt", "backtrack")]
    {
        let line = format!(
            ". ./script; COMP_WORDS=(dokulab compare {before} {typed}); COMP_CWORD=3; \
             _dokulab dokulab {typed} {before}; echo \"${{COMPREPLY[@]}}\""
        );
        let output = Command::new(&bash).args(["-c", &line]).current_dir(scratch.path("")).output();
        assert_eq!(String::from_utf8_lossy(&output.unwrap().stdout).trim(), offered);
    }
}

#[test]
fn every_command_but_the_worker_has_a_page() {
    let scratch = Scratch::new();
    run(&scratch, "man --out man1").exits(0);
    assert_eq!(run(&scratch, "man").exits(0).stdout, scratch.read("man1/dokulab.1"));
    let page = run(&scratch, "man compare").exits(0).stdout;
    assert!(page.contains(".TH dokulab-compare 1") && page.contains(r"\-\-shard"), "{page}");
    assert_eq!(page, scratch.read("man1/dokulab-compare.1"));
    assert!(!scratch.path("man1/dokulab-worker.1").exists());
    run(&scratch, "man compair").exits(2).says("there is no command");
}
