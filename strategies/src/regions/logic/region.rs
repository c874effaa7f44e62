//! A named grid that turns each message it receives into the messages to send.

use super::grid::Grid;
use super::{Fact, Message, Name, Side};
use std::collections::HashSet;
use std::hash::BuildHasher;

/// A puzzle brings a region at most 72 messages from others. This bounds what strays can add.
const MOST_REMEMBERED: usize = 1 << 16;

/// Where a message goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    Neighbour(Side),
    Display,
}

pub type Outgoing = Vec<(Output, Message)>;

#[derive(Clone, Debug)]
pub struct Region {
    name: Name,
    grid: Grid,
    /// The `uuid` under which each cell's value is announced.
    uuids: [String; 9],
    received: u64,
    /// Hashes of the messages passed on. Without them, one that no region owns would circle for ever.
    passed_on: HashSet<u64>,
}

impl Region {
    pub fn new(name: Name, hidden_singles: bool, uuids: [String; 9]) -> Region {
        let grid = Grid::new(hidden_singles);
        Region { name, grid, uuids, received: 0, passed_on: HashSet::new() }
    }

    pub fn received(&self) -> u64 {
        self.received
    }

    /// The digits still possible in each cell, by rows.
    pub fn candidates(&self) -> [Vec<u8>; 9] {
        self.grid.cells().map(|cell| cell.digits())
    }

    /// Takes a given.
    pub fn init(&mut self, fact: Fact) -> Outgoing {
        self.received += 1;
        let news = self.grid.set(fact);
        self.announce(news)
    }

    /// Takes a candidate that the puzzle rules out.
    pub fn strike(&mut self, fact: Fact) -> Outgoing {
        self.received += 1;
        let news =
            self.grid.strike(fact.value, |row, column| (row, column) == (fact.row, fact.column));
        self.announce(news)
    }

    /// Takes a message on the input of one side.
    pub fn input(&mut self, side: Side, mut message: Message) -> Outgoing {
        self.received += 1;
        if self.uuids.contains(&message.uuid) || !self.is_new(side, &message) {
            return Vec::new();
        }
        let news = self.grid.strike(message.value, |row, column| match side {
            Side::North | Side::South => column == message.column,
            Side::East | Side::West => row == message.row,
        });
        message.received = self.received;
        message.path.push(self.name.to_string());
        let mut outgoing = vec![(Output::Neighbour(side.opposite()), message)];
        outgoing.extend(self.announce(news));
        outgoing
    }

    fn is_new(&mut self, side: Side, message: &Message) -> bool {
        if self.passed_on.len() >= MOST_REMEMBERED {
            self.passed_on.clear();
        }
        let hash = self.passed_on.hasher().hash_one((side, message.fact(), &message.uuid));
        self.passed_on.insert(hash)
    }

    fn announce(&self, news: Vec<Fact>) -> Outgoing {
        let mut outgoing = Vec::new();
        for fact @ Fact { row, column, value } in news {
            let uuid = self.uuids[fact.index()].clone();
            let path = vec![self.name.to_string()];
            let message = Message { row, column, value, uuid, received: self.received, path };
            outgoing.extend(Side::ALL.map(|side| (Output::Neighbour(side), message.clone())));
            outgoing.push((Output::Display, message));
        }
        outgoing
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn region_c() -> Region {
        Region::new("C".parse().unwrap(), false, std::array::from_fn(|cell| format!("c{cell}")))
    }

    fn seven_from_f() -> Message {
        let path = vec!["F".to_owned()];
        Message { row: 2, column: 1, value: 7, uuid: "f".to_owned(), received: 0, path }
    }

    fn cells_without_seven(region: &Region) -> Vec<usize> {
        (0..9).filter(|&cell| !region.candidates()[cell].contains(&7)).collect()
    }

    #[test]
    fn a_message_strikes_its_line_and_leaves_by_the_opposite_side() {
        for (side, onward, struck) in [
            (Side::South, Side::North, [0, 3, 6]),
            (Side::North, Side::South, [0, 3, 6]),
            (Side::East, Side::West, [3, 4, 5]),
            (Side::West, Side::East, [3, 4, 5]),
        ] {
            let mut region = region_c();
            let path = vec!["F".to_owned(), "C".to_owned()];
            let passed_on = Message { received: 1, path, ..seven_from_f() };
            assert_eq!(
                region.input(side, seven_from_f()),
                [(Output::Neighbour(onward), passed_on)]
            );
            assert_eq!(cells_without_seven(&region), struck);
        }
    }

    #[test]
    fn a_value_goes_to_all_five_outputs_and_ends_where_it_began() {
        let mut region = region_c();
        let outgoing = region.init(Fact { row: 1, column: 2, value: 7 });
        let outputs: HashSet<String> = outgoing.iter().map(|(to, _)| format!("{to:?}")).collect();
        assert_eq!((outgoing.len(), outputs.len()), (5, 5));
        assert!(outgoing.iter().all(|(_, sent)| sent.path == ["C"] && sent.received == 1));

        // The short form of a path does not say where the message began.
        let returned = Message { path: vec!["F".to_owned()], ..outgoing[0].1.clone() };
        assert_eq!(region.input(Side::South, returned), []);
        assert_eq!(region.candidates()[1], [7]);
    }

    #[test]
    fn a_duplicate_is_counted_and_has_no_other_effect() {
        let mut region = region_c();
        region.input(Side::South, seven_from_f());
        let before = region.candidates();
        assert_eq!(region.input(Side::South, seven_from_f()), []);
        assert_eq!((region.candidates(), region.received()), (before, 2));
    }

    #[test]
    fn one_uuid_on_two_facts_is_no_duplicate() {
        let mut region = region_c();
        region.input(Side::South, seven_from_f());
        region.input(Side::South, Message { column: 2, ..seven_from_f() });
        assert_eq!(cells_without_seven(&region), [0, 1, 3, 4, 6, 7]);
    }
}
