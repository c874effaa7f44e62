//! Prints a replay whose first move is wrong, so that a rewind must undo all of it.
//!
//! `long_replay [ORDER] [ACTIONS] [CELLS]`: by default a 9x9 grid, 10,000 actions, and selections
//! of up to 3 cells.

use dokulab_engine::{Grid, Puzzle, Rng, Shape, random_grid};
use dokulab_formats::sudokupad::{self, Action, Layer, PadPuzzle, Replay, TimedAction};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let argument = |place, default| std::env::args().nth(place).map_or(Ok(default), |a| a.parse());
    let shape = Shape::of_order(argument(1, 3)?)?;
    let length = argument(2, 10_000)?;
    let most_cells = argument(3, 3)?;
    let mut rng = Rng::new(1);
    let solution = random_grid(shape, &mut rng);
    let last = shape.cell_count() - 1;
    let toggle = |layer, symbol: usize| Action::Toggle(layer, symbol.to_string());

    // The mistake is a colour, the dearest check that each step of a rewind has to repeat.
    let twin =
        (0..last).find(|&cell| solution.cells()[cell] == solution.cells()[last]).unwrap_or(0);
    let mut actions = vec![Action::Select(vec![twin]), toggle(Layer::Colour, 1)];
    actions.extend([
        Action::Deselect(vec![]),
        Action::Select(vec![last]),
        toggle(Layer::Colour, 2),
    ]);
    actions.push(Action::Deselect(vec![]));
    // Every cell gets every pencil mark and a colour, so each check has the most to read.
    for cell in (0..last).filter(|&cell| cell != twin) {
        let colour = toggle(Layer::Colour, 3 + usize::from(solution.cells()[cell]) % 7);
        actions.extend([Action::Select(vec![cell]), colour, Action::Deselect(vec![])]);
    }
    actions.push(Action::Select((0..=last).collect()));
    for symbol in (1..=shape.side() as u32).filter_map(|digit| char::from_digit(digit, 36)) {
        actions.extend(
            [Layer::Centre, Layer::Corner].map(|layer| Action::Toggle(layer, symbol.into())),
        );
    }
    while actions.len() < length {
        let cells = (0..=rng.below(most_cells)).map(|_| rng.below(last)).collect();
        actions.extend([Action::Deselect(vec![]), Action::Select(cells)]);
        actions.extend((0..=rng.below(4)).map(|_| toggle(Layer::Centre, 0)));
        if rng.below(10) == 0 {
            actions.extend([Action::Undo, Action::Redo]);
        }
    }
    actions.truncate(length);

    let link = sudokupad::link(&Puzzle::new(Grid::empty(shape)), Some(&solution), "A long solve");
    let mut replay = Replay::new(shape.side(), shape.side())?;
    replay.puzzle = Some(PadPuzzle::id_of(&link)?);
    replay.records = actions.into_iter().map(|action| TimedAction { action, delay: 7 }).collect();
    println!("{}", replay.to_file());
    Ok(())
}
