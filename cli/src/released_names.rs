//! Holds every command, flag, listed value, strategy, setting and corpus against a snapshot.

use clap::{Command, CommandFactory};
use std::collections::BTreeSet;

const SNAPSHOT: &str = "tests/release/names.txt";

fn add_command(above: &str, command: &Command, names: &mut BTreeSet<String>) {
    let path = format!("{above}{}", command.get_name());
    names.insert(path.clone());
    for arg in command.get_arguments() {
        let longs = arg.get_long().into_iter().chain(arg.get_all_aliases().unwrap_or_default());
        let mut spellings: Vec<String> = longs.map(|long| format!("--{long}")).collect();
        spellings.extend(arg.get_short().map(|short| format!("-{short}")));
        spellings.extend(arg.get_index().map(|index| format!("argument {index}")));
        for value in arg.get_possible_values() {
            let words = value.get_name_and_aliases();
            names.extend(words.map(|word| format!("{path} {} {word}", spellings[0])));
        }
        names.extend(spellings.iter().map(|spelling| format!("{path} {spelling}")));
    }
    for inner in command.get_subcommands() {
        add_command(&format!("{path} "), inner, names);
    }
}

fn current_names() -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    let mut main = crate::Cli::command().disable_help_subcommand(true).disable_help_flag(true);
    main.build();
    add_command("", &main, &mut names);
    for entry in crate::Registry::standard().entries() {
        names.insert(format!("strategy {}", entry.name));
        names
            .extend(entry.settings.iter().map(|it| format!("strategy {}:{}", entry.name, it.name)));
    }
    names.extend(dokulab_corpora::all().iter().map(|corpus| format!("corpus {}", corpus.name)));
    names
}

/// `ADD_NAMES=1` adds new names to the snapshot. Nothing takes one out.
#[test]
fn no_name_is_gone_and_every_new_one_is_listed() {
    let snapshot = std::fs::read_to_string(SNAPSHOT).unwrap();
    let listed: BTreeSet<String> = snapshot.lines().map(str::to_owned).collect();
    let current = current_names();
    let gone: Vec<_> = listed.difference(&current).collect();
    assert!(gone.is_empty(), "users rely on these, so put them back: {gone:#?}");
    if std::env::var_os("ADD_NAMES").is_some() {
        let text: String = current.iter().map(|name| format!("{name}\n")).collect();
        return std::fs::write(SNAPSHOT, text).unwrap();
    }
    let new: Vec<_> = current.difference(&listed).collect();
    assert!(new.is_empty(), "run this test with ADD_NAMES=1 to list these: {new:#?}");
}
