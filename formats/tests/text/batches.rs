//! The fast path for 9x9 lines reads exactly what the general parsers read.

use super::*;
use dokulab_formats::text::Batch;

type Read = Vec<Result<(Puzzle, String, u64), ReadError>>;

/// Asserts that batches hold the puzzles, ids, lines and errors that single records do.
#[track_caller]
pub fn assert_batches_agree(text: &[u8], options: &ReadOptions) {
    let essence = |record: PuzzleRecord| (record.puzzle, record.id, record.line);
    let one_by_one: Read = read_with(text, options).into_iter().map(|r| r.map(essence)).collect();
    let mut reader = Reader::from_text("file", text, options);
    let mut batch = Batch::default();
    let mut batched = Read::new();
    loop {
        match reader.read_batch(&mut batch, |_| 300).map(|()| batch.puzzles().len()) {
            Ok(0) => break,
            Ok(count) => batched.extend((0..count).map(|at| Ok(essence(batch.record(at))))),
            Err(error) => batched.push(Err(error)),
        }
    }
    for (batched, single) in batched.iter().zip(&one_by_one) {
        assert_eq!(batched, single, "in\n{:.1000}", String::from_utf8_lossy(text));
    }
    assert_eq!(batched.len(), one_by_one.len());
}

#[test]
fn on_long_files_with_random_damage() {
    let puzzles: Vec<String> = (0..50).map(|seed| of_side(9, seed).to_string()).collect();
    let mut rng = Rng::new(1);
    for (header, pattern) in [
        ("", "P\n"),
        ("", "P\r\n"),
        ("", "P ED=1.2/1.2/1.2\n"),
        ("", "00015097c6c3 P  7.2\n"),
        ("quizzes,solutions\n", "P,P\n"),
        ("id;puzzle;note\n", "n7;P;x\r\n"),
    ] {
        let lines = puzzles.iter().cycle().take(3000).map(|puzzle| pattern.replace('P', puzzle));
        let mut text = (header.to_owned() + &lines.collect::<String>()).into_bytes();
        for _ in 0..600 {
            let at = 500 + rng.below(text.len() - 500);
            let stray = b"\n\r\t ,;:#\"'.09-xQ/|=\xff";
            match (rng.below(3), stray[rng.below(stray.len())]) {
                (0, _) => drop(text.remove(at)),
                (1, byte) => text.insert(at, byte),
                (_, byte) => text[at] = byte,
            }
        }
        assert_batches_agree(&text, &ReadOptions::default());
    }
}

#[test]
fn on_every_layout_joined() {
    for file in layouts::classic_files() {
        let joined = format!("{FIRST}\n{SECOND}\n{file}{FIRST}\n{SECOND}\n");
        assert_batches_agree(joined.as_bytes(), &ReadOptions::default());
    }
}

#[test]
fn a_batch_is_as_large_as_asked_for() {
    let text = format!("{FIRST}\n").repeat(5000);
    let mut reader = Reader::from_text("file", text, &ReadOptions::default());
    let mut batch = Batch::default();
    for expected in [4096, 904, 0] {
        reader.read_batch(&mut batch, |_| 4096).unwrap();
        assert_eq!(batch.puzzles().len(), expected);
    }
}
