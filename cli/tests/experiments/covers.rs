//! Comparisons on exact covers.

use crate::common::Scratch;
use crate::{results, rows, run};

fn version(scratch: &Scratch, folder: &str) -> serde_json::Value {
    serde_json::from_str::<serde_json::Value>(&scratch.read(&format!("{folder}/manifest.json")))
        .unwrap()["format_version"]
        .clone()
}

#[test]
fn the_usual_contenders_are_those_that_take_covers() {
    let scratch = Scratch::new();
    scratch.write("queens.dlx", run(&scratch, "generate --cover queens-6").exits(0).stdout);
    let printed = run(&scratch, "compare queens.dlx --limit all --repeat 3 --timeout 2m --out run")
        .exits(0)
        .stdout;
    assert!(printed.contains("\nExact covers: "), "{printed}");
    let mut found = rows(&scratch, "run", &["strategy", "kind", "solutions", "box", "fill"]);
    found.dedup();
    assert_eq!(
        found,
        ["auto", "backtrack", "bits", "cdcl", "cells", "dlx", "memo", "sat"]
            .map(|name| format!("{name} cover 4  "))
    );
    assert!(
        scratch.path("run/plots/cactus.svg").exists()
            && !scratch.path("run/plots/time-by-order.svg").exists()
    );
}

#[test]
fn covers_and_puzzles_share_a_folder_that_repeats_and_merges() {
    let scratch = Scratch::new();
    let names: Vec<String> = (0..70).map(|item| format!("=i{item}")).collect();
    scratch
        .write("in/pairs", format!("{}\n{}", names.join(" "), (names.join("\n") + "\n").repeat(2)));
    scratch.write("in/puzzles", "12..34..........\n1234............\n");
    run(&scratch, "compare in --sample 3 -s memo -s auto --limit all --timeout 2m --out first")
        .exits(0);
    assert!(
        rows(&scratch, "first", &["id", "solutions"]).contains(&format!("pairs:1 {}", 1u128 << 70))
    );
    run(&scratch, "compare first --out again").exits(0);
    assert_eq!(results(&scratch, "first"), results(&scratch, "again"));

    run(&scratch, "compare in/puzzles -s memo -s auto --limit all --timeout 2m --out classic")
        .exits(0);
    run(&scratch, "report classic first --by order,fill --out both").exits(0);
    assert_eq!(["classic", "first", "both"].map(|folder| version(&scratch, folder)), [1, 2, 2]);
    assert!(scratch.read("both/groups.csv").contains("\ncover,,memo,"));

    // Two large counts that differ in their last digit disagree.
    let text = scratch.read("first/runs.csv");
    scratch.write(
        "first/runs.csv",
        text.replacen(&(1u128 << 70).to_string(), &((1u128 << 70) + 1).to_string(), 1),
    );
    run(&scratch, "report first --no-plots").exits(1).says("The counts disagree");
}

#[test]
fn a_false_selection_or_count_is_wrong() {
    let scratch = Scratch::new();
    let replying = |reply: &str| {
        format!(
            "read -r _; echo ready protocol=2; while read -r _ lines _; do for _ in $(seq $lines); do read -r _; done; echo {reply}; done"
        )
    };
    for (name, reply) in [("selection", "1 1"), ("count", "0")] {
        scratch.write(name, replying(reply));
        let strategy = format!("exec:cmd=sh {name}");
        scratch
            .run(&[
                "compare",
                "queens",
                "--sample",
                "1",
                "--no-plots",
                "-s",
                &strategy,
                "--out",
                &format!("{name}-run"),
            ])
            .exits(1);
        assert_eq!(rows(&scratch, &format!("{name}-run"), &["status"]), ["wrong"]);
    }
}
