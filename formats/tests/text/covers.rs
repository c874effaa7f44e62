//! Exact covers: how they are told from puzzles, read, refused and written.

use dokulab_engine::{Bounds, Cover};
use dokulab_formats::text::{
    ProblemRecord, ReadError, ReadOptions, Reader, cover_text, parse_cover,
};

const CLEAN: &str = "a 2|b 0:3|c | x y\na b x:: y\nb c x:|\nb\n";

fn first(name: &str, text: impl AsRef<[u8]>) -> Option<Result<ProblemRecord, ReadError>> {
    Reader::from_text(name, text, &ReadOptions::default()).next_problem()
}

#[track_caller]
fn cover(text: impl AsRef<[u8]>) -> Cover {
    match first("file", text) {
        Some(Ok(ProblemRecord::Cover(record))) => (*record.cover).clone(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_cover_is_written_as_it_was_read() {
    let read = cover(CLEAN);
    assert_eq!(cover_text(&read), CLEAN);
    assert_eq!(
        [1, 2, 3].map(|item| read.bounds(item)),
        [Some(Bounds { lower: 2, upper: 2 }), Some(Bounds { lower: 0, upper: 3 }), None]
    );
}

#[test]
fn the_ways_of_saving_it_give_the_same_cover() {
    let utf16: Vec<u8> =
        "\u{feff}".encode_utf16().chain(CLEAN.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    assert_eq!(cover(utf16), cover(CLEAN));
    for saved in [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(' ', "\t"),
        CLEAN.replace("| x", "|x"),
        CLEAN.replace('\n', " \n\n  | a b\n"),
        CLEAN.trim_end().to_owned(),
        format!("\u{feff}| 12..34..........\n{CLEAN}"),
    ] {
        assert_eq!(cover(&saved), cover(CLEAN), "{saved:?}");
    }
}

#[test]
fn covers_are_told_from_grids_that_look_like_them() {
    for text in
        ["1 2 3 4\n1 2\n3 4\n2 3\n1 4\n", "a\na\na\n", "a b |\na b\n", "00 01 02\n00 01\n02\n"]
    {
        assert_eq!(cover(text).option_count(), text.lines().count() - 1, "{text:?}");
    }
    for text in [
        "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n",
        "1 2 | 3 4\n3 4 | 1 2\n2 1 | 4 3\n4 3 | 2 1\n",
        "1\t2\t3\t4\n3\t\t\t2\n\t1\t\t\n4\t\t\t1\n",
        "+--+--+\n|12|..|\n|34|..|\n+--+--+\n|..|..|\n|..|..|\n+--+--+\n",
        "1 2 3 4\n1 2 3 4\n0 0 0 0\n0 0 0 0\n",
        "Easy puzzles\nEasy set\n12..34..........\n",
        "12..\n34..\n....\n....\n",
        "2\n1 2 0 0\n3 4 0 0\n0 0 0 0\n0 0 0 0\n",
    ] {
        assert!(matches!(first("file", text), Some(Ok(ProblemRecord::Puzzle(_)))), "{text:?}");
    }
}

#[test]
fn damage_gets_its_line_and_cause() {
    for (text, line, cause) in [
        ("| only a comment\n", 1, "no line of items"),
        ("a b a\na\n", 1, "declared twice"),
        ("| title\n\na ninebytes\na\n", 3, "1 to 8 bytes"),
        ("a | x | y\na\n", 1, "second bar"),
        ("a|x\na\n", 1, "no valid bounds"),
        ("3:2|a\na\n", 1, "impossible"),
        ("0|a\na\n", 1, "impossible"),
        ("99999999999|a\na\n", 1, "no valid bounds"),
        ("a | 2|x\na\n", 1, "has bounds"),
        ("a b\na\nb A\n", 3, "\"A\" is unknown"),
        ("a b\na b a\n", 2, "twice"),
        ("a b\na:1\n", 2, "has a colour"),
        ("a | x\na x:\n", 2, "no valid colour"),
        ("a | x\na x:red\n", 2, "no valid colour"),
        ("a | x\na | why\n", 2, "line of its own"),
    ] {
        let error = first("bad.dlx", text).unwrap().unwrap_err();
        assert!(error.line == Some(line) && error.cause.contains(cause), "{text:?}: {error}");
        assert_eq!(parse_cover("bad.dlx", text), Err(error));
    }
    // Without a telling name, it is still a damaged cover and no puzzle.
    let error = first("file", "r1 r2 c1 c2\nr1 c1\nr1 c3\nr2 c1\n").unwrap().unwrap_err();
    assert!(error.line == Some(3) && error.cause.contains("unknown"), "{error}");
}

#[test]
fn an_option_without_a_primary_item_keeps_its_number_and_gets_a_warning() {
    let mut reader = Reader::from_text("file", "a | x\nx\na x\n", &ReadOptions::default());
    let Some(Ok(ProblemRecord::Cover(record))) = reader.next_problem() else { panic!() };
    assert_eq!(Vec::from_iter(record.cover.choosable_options()), [1]);
    assert_eq!(reader.take_warnings()[0].line, Some(2));
}

#[test]
fn a_reader_of_puzzles_refuses_a_cover() {
    let read: Vec<_> = Reader::from_text("file", CLEAN, &ReadOptions::default()).collect();
    assert!(matches!(&read[..], [Err(error)] if error.cause.contains("exact cover")), "{read:?}");
}
