//! SudokuPad links among the other layouts.

use super::*;
use dokulab_engine::random_grid;
use dokulab_formats::sudokupad::link;

#[test]
fn links_are_read_alone_in_lists_and_in_tables() {
    let [first, second] = both().map(|puzzle| link(&puzzle, None, "Sudoku"));
    for file in [
        format!("{first}\n{second}"),
        format!("# saved\r\n  {first}  \r\n\r\n{SECOND}\r\n"),
        format!("https://example.com/where-they-are-from\n{FIRST}\n{second}\n"),
        format!("id,puzzle\n1,{first}\n2,\"{second}\"\n"),
    ] {
        let read = records(&file).into_iter().map(|record| (record.id, record.puzzle));
        assert!(read.eq(["1", "2"].map(String::from).into_iter().zip(both())), "{file}");
    }
}

#[test]
fn a_link_brings_its_title_and_solution() {
    let solution = random_grid(Shape::of_order(4).unwrap(), &mut Rng::new(1));
    let mut givens = solution.clone();
    givens.set(7, 0);
    let record = records(link(&Puzzle::new(givens.clone()), Some(&solution), "Big")).remove(0);
    assert_eq!((record.puzzle.givens(), &*record.id), (&givens, "Big"));
    assert_eq!(record.solution, Some(solution));
}

#[test]
fn json_may_span_lines() {
    let row = "[{\"value\": 1}, {}, {}, {}],\n[{}, {}, {\"value\": 1}, {}]";
    let regions = (0..4).map(|at| {
        let r = at / 2 * 2;
        let c = at % 2 * 2;
        format!("[[{r},{c}],[{r},{}],[{},{c}],[{},{}]]", c + 1, r + 1, r + 1, c + 1)
    });
    let regions = regions.collect::<Vec<_>>().join(",\n");
    let json =
        format!("{{\n\"id\": \"}}\",\n\"cells\": [{row},\n{row}],\n\"regions\": [{regions}]\n}}\n");
    let expected = ["1.....1.1.....1.", FIRST].map(|text| text.parse::<Puzzle>().unwrap());
    assert_eq!(puzzles(format!("{json}{FIRST}\n")), expected);
    assert_holds(&first_error(&json[..json.len() - 2]), "line 1: ");
}

#[test]
fn what_needs_the_network_or_is_cut_short_says_so() {
    let whole = link(&both()[0], None, "Sudoku");
    for (file, message) in [
        ("RL7qR4H6QF\n".to_owned(), "line 1: \"RL7qR4H6QF\" is a SudokuPad short id"),
        ("https://sudokupad.app/RL7qR4H6QF\n".to_owned(), "short id"),
        ("https://example.com/abc\n".to_owned(), "line 1: the link holds no puzzle"),
        (format!("{whole}\nRL7qR4H6QF\n"), "line 2: \"RL7qR4H6QF\" is a SudokuPad short id"),
        (format!("{whole}\n{}\n", &whole[..200]), "line 2: the compressed data is damaged"),
    ] {
        assert_holds(&first_error(file), message);
    }
}

#[test]
fn a_row_of_letters_is_no_link() {
    let puzzle = [Puzzle::new(random_grid(Shape::of_order(5).unwrap(), &mut Rng::new(1)))];
    let mut text = spell(&puzzle[0], "", from(".abcdefghijklmnopqrstuvwxy"));
    text.replace_range(..3, "scf");
    assert_eq!(puzzles(text)[0].givens().cells()[3..], puzzle[0].givens().cells()[3..]);
}
