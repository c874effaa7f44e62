mod cases;
mod reference;
mod soundness;

use dokulab_engine::Puzzle;

use super::Position;

fn shared_text(name: &str) -> Option<String> {
    Some(std::fs::read_to_string(dokulab_testing::shared_data(name)?).unwrap())
}

fn unique_position(puzzle: &Puzzle) -> Position {
    let mut position = Position::new(puzzle);
    position.assume_unique();
    position
}
