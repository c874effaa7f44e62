//! `cargo-semver-checks` cannot follow a re-export into another crate, so those are named here.

use std::any::TypeId;

fn same<Old: 'static, New: 'static>() -> bool {
    TypeId::of::<Old>() == TypeId::of::<New>()
}

#[test]
fn moved_modules_are_still_at_their_released_paths() {
    assert!(same::<dokulab_encoders::text::Record, dokulab_formats::text::PuzzleRecord>());
    assert!(same::<dokulab_encoders::sudokupad::Replay, dokulab_formats::sudokupad::Replay>());
    assert!(same::<dokulab_strategies::human::Solver, dokulab_techniques::Solver>());
    assert!(same::<dokulab::engine::Puzzle, dokulab_engine::Puzzle>());
    assert!(same::<dokulab::strategies::Registry, dokulab::Registry>());
    assert!(same::<dokulab::api::engine::Puzzle, dokulab_engine::Puzzle>());
}
