//! `report` on a finished run.

use crate::common::{Scratch, column};
use crate::{results, run};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

const LINE: &str = "compare order-3 order-4 -s propagate -s sat --sample 3 --repeat 2 --out a";

/// When each file and folder was last changed.
fn stamps(folder: &Path) -> BTreeMap<PathBuf, SystemTime> {
    let mut found =
        BTreeMap::from([(folder.to_owned(), folder.metadata().unwrap().modified().unwrap())]);
    for entry in folder.read_dir().into_iter().flatten() {
        found.extend(stamps(&entry.unwrap().path()));
    }
    found
}

#[test]
fn printing_writes_nothing_and_a_chosen_baseline_stays() {
    let scratch = Scratch::new();
    run(&scratch, LINE).exits(0);
    run(&scratch, "report a --baseline sat --no-plots").exits(0);
    assert!(scratch.path("a/plots/cactus.pdf").exists());
    let before = stamps(&scratch.path("a"));
    let chmod = |mode| {
        assert!(
            Command::new("chmod")
                .args(["-R", mode])
                .arg(scratch.path("a"))
                .status()
                .unwrap()
                .success()
        )
    };
    chmod("a-w");
    for (form, file) in
        [("latex", "summary.tex"), ("markdown", "summary.md"), ("csv", "summary.csv")]
    {
        let printed = run(&scratch, &format!("report a --to {form} --no-plots")).exits(0).stdout;
        assert_eq!(printed, scratch.read(&format!("a/{file}")));
    }
    assert_eq!(stamps(&scratch.path("a")), before);
    chmod("u+w");
    run(&scratch, "report a --no-plots").exits(0);
    assert_eq!(column(&scratch.read("a/summary.csv"), "speedup")[1], "1");
}

#[test]
fn summaries_are_grouped_by_order_and_fill() {
    let scratch = Scratch::new();
    scratch
        .write("p.txt", run(&scratch, "generate --order 4 --fill 50,70 --count 2").exits(0).stdout);
    run(&scratch, "compare p.txt -s dlx --out a").exits(0);
    let groups = run(&scratch, "report a --by order,fill --no-plots").exits(0);
    let sheet = scratch.read("a/groups.csv");
    assert_eq!(column(&sheet, "fill"), ["50", "70"], "{}", groups.stdout);
    assert_eq!(column(&sheet, "solved"), ["2", "2"]);
    run(&scratch, "report a --by colour").exits(2).says("order, fill, rank");
}

#[test]
fn one_puzzle_can_be_run_again_with_its_shuffle() {
    let scratch = Scratch::new();
    run(&scratch, "compare unique-3 -s backtrack --sample 4 --repeat 2 --no-plots --out a")
        .exits(0);
    let last = results(&scratch, "a").pop().unwrap();
    let id = last.split(' ').nth(1).unwrap();
    run(
        &scratch,
        &format!(
            "compare --experiment a --puzzle unique-3 {id} --seed 1 -s backtrack --no-plots --out b"
        ),
    )
    .exits(0);
    assert_eq!(results(&scratch, "b"), [last]);
}

#[test]
fn a_merge_that_exposes_a_wrong_answer_fails() {
    let scratch = Scratch::new();
    scratch.write("p.txt", "12..34..........\n");
    scratch.write(
        "deny.sh",
        "read hello; echo ready; while read word rest; do [ $word = solve ] || echo 0; done",
    );
    let line = ["compare", "p.txt", "--no-plots", "--no-warm-up", "--out"];
    scratch.run(&[&line[..], &["a", "-s", "exec:cmd=sh deny.sh"]].concat()).exits(0);
    scratch.run(&[&line[..], &["b", "-s", "dlx"]].concat()).exits(0);
    run(&scratch, "report a b --no-plots --out both").exits(1).says("was wrong");
}

#[test]
fn a_missing_shard_fails_on_request() {
    let scratch = Scratch::new();
    run(&scratch, &format!("{LINE} --shard 1/2 --no-plots")).exits(0);
    run(&scratch, "report a --to text").exits(0);
    run(&scratch, "report a --to text --require-complete").exits(1).says("Missing shards: 2/2");
}

#[test]
fn the_tables_compile_and_fit_an_article() {
    let Some(pdflatex) = dokulab_testing::program("pdflatex") else { return };
    let scratch = Scratch::new();
    let name = "Трудные_задачи_100%_&_数独_с_очень_длинным_именем_для_таблицы.txt";
    scratch.write(name, "12..34..........\n");
    let long = "sat:amo=product,label=длинное-имя-решателя";
    run(&scratch, &format!("{LINE} {name} -s {long} -s propagate:naked=off,hidden=off,locked=on --work 100000 --no-plots")).exits(0);
    scratch.write(
        "groups.tex",
        run(&scratch, "report a --by order,fill,rank --to latex").exits(0).stdout,
    );
    scratch.write("changes.tex", run(&scratch, "report a --against a --to latex").exits(0).stdout);
    let body = r"\input{a/summary.tex} \input{groups.tex} \input{changes.tex}";
    scratch.write(
        "paper.tex",
        format!(r"\documentclass{{article}}\begin{{document}}{body}\end{{document}}"),
    );
    let ended = Command::new(&pdflatex)
        .args(["-interaction=batchmode", "-no-shell-escape", "paper"])
        .current_dir(scratch.path(""))
        .output();
    let log =
        String::from_utf8_lossy(&std::fs::read(scratch.path("paper.log")).unwrap()).into_owned();
    assert!(
        ended.unwrap().status.success()
            && !log.contains("Overfull")
            && !log.contains("Missing character"),
        "{log}"
    );
}
