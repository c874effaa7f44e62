//! Shards, and reports on several runs.

use crate::common::Scratch;
use crate::{results, run};

const LINE: &str = "compare order-3 order-4 -s propagate -s dlx --sample 5 --repeat 2 --no-plots";

#[test]
fn shards_merge_into_the_whole_and_gaps_are_named() {
    let scratch = Scratch::new();
    run(&scratch, &format!("{LINE} --out whole")).exits(0);
    for shard in 1..=3 {
        run(&scratch, &format!("{LINE} --shard {shard}/3 --out s{shard}")).exits(0);
    }
    run(&scratch, "report s1 s3 --out all --no-plots").exits(0).says("Missing shards: 2/3.");
    let merged = run(&scratch, "report s1 s2 s3 --out all --no-plots").exits(0);
    assert!(
        ["Missing", "incomplete", "CPUs", "repeat"].iter().all(|it| !merged.stderr.contains(it))
    );
    assert_eq!(results(&scratch, "all"), results(&scratch, "whole"));
    run(&scratch, "report s1 s2 --out all").exits(2).says("already holds a run");

    run(&scratch, "compare --resume --out s2 --no-plots").exits(0);
    let manifest = scratch.read("s2/manifest.json");
    scratch.write("s2/manifest.json", manifest.replace("\"cpu\": \"", "\"cpu\": \"Another "));
    let mixed = run(&scratch, "report s1 s2 s3 s3 --out mixed --no-plots").exits(0);
    mixed.says("The CPUs differ").says("Another").says("rows repeat");
    assert_eq!(results(&scratch, "mixed"), results(&scratch, "whole"));
}

#[test]
fn runs_under_other_limits_are_not_merged_but_can_be_set_side_by_side() {
    let scratch = Scratch::new();
    run(&scratch, &format!("{LINE} --out old")).exits(0);
    run(&scratch, &format!("{LINE} --timeout 20s --out new")).exits(0);
    run(&scratch, "report old new --out both").exits(2).says("its timeout is 20s");
    run(&scratch, "report old new").exits(2).says("--out");
    run(&scratch, "report new --baseline sat").exits(2).says("choose from propagate, dlx");
    run(&scratch, "report new --against old --no-plots").exits(0);
    let shown = run(&scratch, "report new --against old --to markdown").exits(0);
    assert_eq!(shown.says("In the old run timeout was 10s").stdout, scratch.read("new/changes.md"));
    assert_eq!(scratch.read("new/changes.csv").lines().count(), 5);
}
