use super::*;
use dokulab_engine::{Digits, Grid, Puzzle, Rng, Shape, random_grid, random_puzzle};
use serde_json::{Value, json};

const PUZZLE: &str = "12..34..2......1";

fn classic(text: &str) -> Result<Puzzle, Error> {
    Ok(PadPuzzle::read(text)?.classic()?.puzzle)
}

fn native() -> Value {
    let link = link(&PUZZLE.parse().unwrap(), None, "Test");
    let id = PadPuzzle::id_of(&link).unwrap();
    serde_json::from_str(&lz::decompress(&id[3..]).unwrap()).unwrap()
}

fn fpuzzle() -> Value {
    let cell = |digit: &u8| match digit {
        b'.' => json!({}),
        digit => json!({"value": digit - b'0', "given": true}),
    };
    let grid: Vec<Vec<Value>> =
        PUZZLE.as_bytes().chunks(4).map(|row| row.iter().map(cell).collect()).collect();
    json!({"size": 4, "grid": grid})
}

fn with(mut document: Value, field: &str, value: Value) -> String {
    document[field] = value;
    document.to_string()
}

#[test]
fn links_round_trip_with_their_solutions() {
    for (height, width) in [(2, 2), (2, 3), (3, 2), (3, 3), (2, 5), (4, 4), (5, 5), (6, 6)] {
        let shape = Shape::new(height, width).unwrap();
        let solution = random_grid(shape, &mut Rng::new(3));
        let mut givens = solution.clone();
        (0..shape.cell_count()).step_by(2).for_each(|cell| givens.set(cell, 0));
        let puzzle = Puzzle::new(givens);
        let read = PadPuzzle::read(&link(&puzzle, Some(&solution), "<b>'\"")).unwrap();
        let classic = read.classic().unwrap();
        let symbols = read.solution().unwrap().unwrap();
        let digits: Vec<u8> = symbols.iter().map(|s| classic.digit(s).unwrap()).collect();
        assert_eq!((&classic.puzzle, read.title()), (&puzzle, Some("<b>'\"")));
        assert_eq!(Grid::new(shape, &digits), Ok(solution));
    }
}

#[test]
fn candidates_round_trip() {
    let mut candidates = vec![Digits::all(4); 16];
    candidates[3].remove(2);
    candidates[5] = Digits::NONE;
    let puzzle = Puzzle::from_candidates(Shape::of_side(4).unwrap(), candidates).unwrap();
    assert_eq!(classic(&link(&puzzle, None, "")), Ok(puzzle));
}

#[test]
fn every_wrapping_of_a_payload_is_read() {
    let own = lz::compress(&native().to_string());
    let foreign = lz::compress(&fpuzzle().to_string());
    let escaped = own.replace('+', "%2B").replace('/', "%2F");
    for text in [
        format!("https://sudokupad.app/scl{own}?setting-nogrid=1#top"),
        format!("https://app.crackingthecryptic.com/sudoku/ctc{own}"),
        format!("http://localhost:8000/?x=1&puzzleid=scl{escaped}"),
        format!("beta.sudokupad.app/fpuzzles{foreign}"),
        format!("https://www.f-puzzles.com/?load={foreign}"),
        format!(" fpuz{foreign}\r\n"),
        format!("scl{}", native()),
        foreign.clone(),
        format!("{:#}", fpuzzle()),
        json!({"format": "replay_v1.0", "puzzle": format!("scl{own}")}).to_string(),
    ] {
        assert!(is_puzzle(&text), "{text}");
        assert_eq!(classic(&text), Ok(PUZZLE.parse().unwrap()), "{text}");
        assert_eq!(classic(&PadPuzzle::id_of(&text).unwrap()), classic(&text));
    }
}

#[test]
fn grids_are_not_taken_for_links() {
    let letters = format!("scf{}", "a".repeat(622));
    for text in [PUZZLE, "# see sudokupad.app/abc", "sclab....", "id,puzzle", &letters] {
        assert!(!is_puzzle(text) && short_id(text).is_none(), "{text}");
    }
}

#[test]
fn merged_slashes_are_restored() {
    let with_double_slash = (0..).find_map(|seed| {
        let puzzle = random_puzzle(Shape::CLASSIC, 0.4, &mut Rng::new(seed));
        let link = link(&puzzle, None, "");
        link.contains("/%2F").then_some((puzzle, link))
    });
    let (puzzle, link) = with_double_slash.unwrap();
    assert_eq!(classic(&link.replacen("/%2F", "/", 1)), Ok(puzzle));
}

#[test]
fn short_ids_get_advice() {
    for text in ["https://sudokupad.app/abc123XYZ0", "sudokupad.app/sudoku/abc123XYZ0?a=1"] {
        assert_eq!(PadPuzzle::read(text), Err(Error::ShortId("abc123XYZ0".into())));
    }
    assert_eq!(short_id("abc123XYZ0\n"), Some(Error::ShortId("abc123XYZ0".into())));
    assert_eq!(PadPuzzle::read("sudokupad.app/ctc-1"), Err(Error::ShortId("ctc-1".into())));
    assert_eq!(PadPuzzle::read("https://f-puzzles.com/?id=y7xk"), Err(Error::NoPuzzleInLink));
}

#[test]
fn each_sign_of_a_variant_is_named() {
    for (text, sign) in [
        (with(native(), "lines", json!([{"wayPoints": [[0, 0], [4, 4]]}])), "lines"),
        (with(native(), "arrows", json!([{}])), "arrows"),
        (with(native(), "cages", json!([{"cells": [[0, 2]], "value": 3}])), "cages"),
        (with(native(), "foglight", json!([])), "fog"),
        (with(native(), "regions", json!([])), "no boxes"),
        (with(native(), "regions", json!([[[0, 0], [0, 1], [1, 0], [1, 1]]])), "regions"),
        (with(native(), "metadata", json!({"antiking": true})), "antiking"),
        (with(native(), "metadata", json!({"rules": ["Normal rules", "Thermo"]})), "Thermo"),
        (with(native(), "metadata", json!({"solution": "1234341221434311"})), "solution"),
        (with(native(), "metadata", json!({"solution": "1234341221434325"})), "digits"),
        (with(fpuzzle(), "foglight", json!(["R0C0"])), "it has fog"),
        (with(fpuzzle(), "diagonal+", json!(true)), "diagonal+"),
        (with(fpuzzle(), "some future constraint", json!([{}])), "future"),
    ] {
        let refusal = classic(&text).unwrap_err();
        assert!(matches!(&refusal, Error::Variant(cause) if cause.contains(sign)), "{refusal}");
    }
    assert!(classic(&with(fpuzzle(), "antiknight", json!(false))).is_ok());
}

#[test]
fn the_compact_form_has_flags() {
    let cells = format!("1{}K", "o".repeat(13).replacen('o', "e", 1));
    let read = PadPuzzle::read(&format!("scf{cells}*tA**B*aMe")).unwrap();
    assert_eq!((read.title(), read.metadata["author"].as_str()), (Some("A*B"), "Me"));
    assert_eq!(read.classic().unwrap().puzzle.givens().filled(), 1);
    assert!(matches!(classic(&format!("scf{cells}x")), Err(Error::Variant(_))));
    assert_eq!(classic(&format!("scf{}", "1".repeat(20))), Err(Error::Damaged));
}

#[test]
fn an_f_puzzles_solution_cage_comes_first() {
    let mut document = fpuzzle();
    document["solution"] = json!([1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 10]);
    let solution =
        |text: &str| PadPuzzle::read(text).unwrap().solution().map(|s| s.unwrap().concat());
    assert_eq!(solution(&document.to_string()).unwrap(), "123434122143432?");
    let cage =
        |value: &str| with(document.clone(), "cage", json!([{"cells": ["R1C1"], "value": value}]));
    assert_eq!(solution(&cage("solution: 1234341221434321")).unwrap(), "1234341221434321");
    assert!(solution(&cage("solution: 123")).is_err());
}

#[test]
fn sizes_are_bounded() {
    let wide = format!("{{ce:[[{}]]}}", ",".repeat(300));
    assert!(PadPuzzle::read(&wide).unwrap_err().to_string().contains("1x301"));
    assert!(Replay::new(usize::MAX, 2).is_err());
}

fn packed(version: &str, log: &str) -> Value {
    json!({"type": "clzw", "rows": 9, "cols": 9, "version": version, "data": lz::compress(log)})
}

#[test]
fn replays_round_trip() {
    let log = "O7_7I0050_1B5_2C1_0D2_0Ea_0F3_0G_0H_0J50_1J_0K11_0L2_0M_0N_0P_9";
    let progress = json!({"puzzleId": "name", "replay": packed("0.600.0", log).to_string()});
    let replay = Replay::read(&progress.to_string()).unwrap();
    assert_eq!(replay.records[1], TimedAction { action: Action::Select(vec![0, 80]), delay: 1 });
    let written: Value = serde_json::from_str(&replay.to_file()).unwrap();
    assert_eq!(lz::decompress(written["replay"]["data"].as_str().unwrap()).unwrap(), log);
    assert_eq!(Replay::read(&replay.to_file()), Ok(replay));
}

#[test]
fn old_versions_have_other_letters() {
    let first =
        |version| Replay::read(&packed(version, "H_0").to_string()).unwrap().records.remove(0);
    assert_eq!((first("0.80.1").action, first("0.81.3").action), (Action::Undo, Action::Redo));
}

#[test]
fn strange_replays_are_refused() {
    for (text, cause) in [
        (packed("1.0.0", "B1_0Z_0").to_string(), "action 2"),
        (packed("1.0.0", "I51_0").to_string(), "9x9"),
        (packed("1.0.0", "é_0").to_string(), "action 1"),
        (json!({"format": "replay_v2.0"}).to_string(), "replay_v2.0"),
    ] {
        assert!(Replay::read(&text).unwrap_err().to_string().contains(cause), "{cause}");
    }
}
