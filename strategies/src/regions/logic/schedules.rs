//! Nine regions under seeded schedules, against a sequential model that shares no code with them.

use super::{Fact, Message, Name, Output, Region, Side};
use dokulab_engine::{Digits, Grid, Puzzle, Rng, Shape, random_puzzle};

const SHAPE: Shape = Shape::CLASSIC;

/// Every cell's candidates at the end; none if a cell became impossible.
type Ending = Option<Vec<Digits>>;

fn sequential_model(puzzle: &Puzzle, hidden_singles: bool) -> Ending {
    let mut marks: Vec<Digits> = (0..81).map(|cell| puzzle.allowed(cell)).collect();
    loop {
        let before = marks.clone();
        for cell in (0..81).filter(|&cell| before[cell].len() == 1) {
            let peers = SHAPE.houses_of(cell).into_iter().flat_map(|at| SHAPE.house_cells(at));
            for peer in peers.filter(|&peer| peer != cell) {
                marks[peer] = marks[peer] - before[cell];
            }
        }
        for house in (18..27).filter(|_| hidden_singles) {
            for digit in 1..=9 {
                let mut places = SHAPE.house_cells(house).filter(|&at| marks[at].contains(digit));
                if let (place, None) = (places.next()?, places.next()) {
                    marks[place] = Digits::only(digit);
                }
            }
        }
        if marks.iter().any(Digits::is_empty) {
            return None;
        } else if marks == before {
            return Some(marks);
        }
    }
}

#[derive(Clone)]
enum Delivery {
    Given(Fact),
    Input(Side, Message),
}

/// Delivers whatever is on its way in any order, givens included, and one in ten things again.
fn network(puzzle: &Puzzle, hidden_singles: bool, rng: &mut Rng) -> (Ending, Grid) {
    let uuids = |name: Name| std::array::from_fn(|cell| format!("{name}{cell}"));
    let mut regions: Vec<Region> =
        Name::all().map(|name| Region::new(name, hidden_singles, uuids(name))).collect();
    let places = || Name::all().flat_map(|name| (0..9).map(move |index| (name, index)));
    let mut on_the_way: Vec<(Name, Delivery)> = places()
        .map(|(name, index)| (name, Fact::at(index, puzzle.givens().cells()[name.cell(index)])))
        .filter(|(_, fact)| fact.value != 0)
        .map(|(name, fact)| (name, Delivery::Given(fact)))
        .collect();
    let mut shown = Grid::empty(SHAPE);
    while !on_the_way.is_empty() {
        let (name, delivery) = on_the_way.swap_remove(rng.below(on_the_way.len()));
        if rng.below(10) == 0 {
            on_the_way.push((name, delivery.clone()));
        }
        let outgoing = match delivery {
            Delivery::Given(fact) => regions[name.index()].init(fact),
            Delivery::Input(side, message) => regions[name.index()].input(side, message),
        };
        for (output, message) in outgoing {
            match output {
                Output::Neighbour(side) => on_the_way
                    .push((name.neighbour(side), Delivery::Input(side.opposite(), message))),
                Output::Display => shown.set(name.cell(message.fact().index()), message.value),
            }
        }
    }
    let mut marks = vec![Digits::NONE; 81];
    for (name, region) in Name::all().zip(&regions) {
        for (index, digits) in region.candidates().into_iter().enumerate() {
            marks[name.cell(index)] = digits.into_iter().collect();
        }
    }
    ((!marks.iter().any(Digits::is_empty)).then_some(marks), shown)
}

#[test]
fn every_schedule_ends_where_the_sequential_model_does() {
    let mut solved = 0;
    let mut stuck = 0;
    let mut unsolvable = 0;
    for seed in 0..200 {
        let mut rng = Rng::new(seed);
        let mut givens =
            random_puzzle(SHAPE, 0.35 + 0.3 * rng.fraction(), &mut rng).givens().clone();
        if seed % 4 == 0 {
            givens.set(rng.below(81), 1 + rng.below(9) as u8);
        }
        let puzzle = Puzzle::new(givens);
        for hidden_singles in [false, true] {
            let expected = sequential_model(&puzzle, hidden_singles);
            for _ in 0..5 {
                let (ending, shown) = network(&puzzle, hidden_singles, &mut rng);
                assert_eq!(ending, expected, "seed {seed}, hidden singles {hidden_singles}");
                let Some(marks) = ending else {
                    unsolvable += 1;
                    continue;
                };
                assert_eq!(Puzzle::from_candidates(SHAPE, marks).unwrap().givens(), &shown);
                *(if shown.filled() == 81 { &mut solved } else { &mut stuck }) += 1;
            }
        }
    }
    assert!(solved.min(stuck).min(unsolvable) >= 200, "{solved} {stuck} {unsolvable}");
}
