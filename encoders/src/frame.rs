//! The frames of the board link, as the FPT 2009 design competition defined them.
//!
//! A request is [`SYNC`], the side, the cells by rows and the checksum. A reply is [`SYNC`], the
//! checksum, the side and the cells. Nothing is escaped, so both readers count cells rather than
//! look for the next sync.
//!
//! ```
//! use dokulab_encoders::frame::{self, RequestReader};
//! use dokulab_engine::{Grid, Shape};
//!
//! let grid = Grid::empty(Shape::CLASSIC);
//! let mut reader = RequestReader::default();
//! assert_eq!(frame::request(&grid).into_iter().find_map(|byte| reader.push(byte)), Some(grid));
//! ```

use dokulab_engine::{Grid, Shape};
use std::ops::RangeInclusive;
use std::time::Duration;

/// The bytes that open every frame.
pub const SYNC: [u8; 4] = [0xA5, 0x3C, 0x5A, 0xC3];

/// The orders that the link carries.
pub const ORDERS: RangeInclusive<usize> = 3..=15;

/// The order of a shape, if the link carries it.
pub fn order_of(shape: Shape) -> Option<usize> {
    shape.order().filter(|order| ORDERS.contains(order))
}

/// The competition's limit for one puzzle, t_max: 300 µs times the sixth power of the order.
pub fn time_limit(order: usize) -> Duration {
    Duration::from_micros((order as u64).saturating_pow(6).saturating_mul(300))
}

/// The low 8 bits of the sum of the cells, each subtracted where row + column is odd.
pub fn checksum(side: usize, cells: &[u8]) -> u8 {
    let rows = cells.chunks(side.max(1)).enumerate();
    let terms = rows.flat_map(|(row, digits)| digits.iter().zip(row..));
    terms.fold(0, |sum: u8, (&digit, diagonal)| match diagonal % 2 {
        0 => sum.wrapping_add(digit),
        _ => sum.wrapping_sub(digit),
    })
}

/// The frame that sends a puzzle to a board.
pub fn request(grid: &Grid) -> Vec<u8> {
    let side = grid.shape().side();
    let cells = grid.cells();
    [&SYNC[..], &[side as u8], cells, &[checksum(side, cells)]].concat()
}

/// The frame in which a board sends a grid back.
pub fn reply(grid: &Grid) -> Vec<u8> {
    let side = grid.shape().side();
    let cells = grid.cells();
    [&SYNC[..], &[checksum(side, cells), side as u8], cells].concat()
}

/// The last eight bytes of a stream.
#[derive(Clone, Copy, Debug, Default)]
struct Recent(u64);

impl Recent {
    fn push(&mut self, byte: u8) {
        self.0 = self.0 << 8 | u64::from(byte);
    }

    /// Whether exactly `bytes` bytes have followed a sync.
    fn follows_sync(self, bytes: u32) -> bool {
        (self.0 >> (8 * bytes)) as u32 == u32::from_be_bytes(SYNC)
    }
}

/// Finds requests in a stream of bytes, as a board does. Damaged ones are passed over.
#[derive(Clone, Debug, Default)]
pub struct RequestReader {
    recent: Recent,
    shape: Option<Shape>,
    cells: Vec<u8>,
}

impl RequestReader {
    /// Takes the next byte, and gives the puzzle if that byte ends a sound request.
    pub fn push(&mut self, byte: u8) -> Option<Grid> {
        self.recent.push(byte);
        match self.shape {
            None if self.recent.follows_sync(1) => {
                self.shape = Shape::of_side(byte.into()).ok().filter(|&s| order_of(s).is_some());
                self.cells.clear();
            }
            None => {}
            Some(shape) if self.cells.len() == shape.cell_count() => {
                self.shape = None;
                if byte == checksum(shape.side(), &self.cells) {
                    self.recent = Recent::default();
                    return Grid::new(shape, &self.cells).ok();
                }
            }
            Some(shape) if usize::from(byte) > shape.side() => self.shape = None,
            Some(_) => self.cells.push(byte),
        }
        None
    }
}

/// What a byte meant to a [`ReplyReader`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReplyByte {
    /// Noise, or part of a sync.
    Other,
    /// The checksum, which stops the clock.
    Checksum,
    /// A side other than the expected one. The reader goes on looking for a header.
    WrongSide,
    /// The side or a cell, with more to come.
    Body,
    /// The last cell.
    Last,
}

/// Finds the reply to one request in a stream of bytes. It does not judge the cells.
#[derive(Clone, Debug)]
pub struct ReplyReader {
    side: usize,
    recent: Recent,
    checksum: Option<u8>,
    cells: Vec<u8>,
}

impl ReplyReader {
    /// A reader that expects a grid of this shape.
    pub fn new(shape: Shape) -> ReplyReader {
        let cells = Vec::with_capacity(shape.cell_count());
        ReplyReader { side: shape.side(), recent: Recent::default(), checksum: None, cells }
    }

    /// Takes the next byte. Those after the last cell are ignored.
    pub fn push(&mut self, byte: u8) -> ReplyByte {
        if self.checksum.is_some() {
            let missing = self.side * self.side - self.cells.len();
            self.cells.extend((missing > 0).then_some(byte));
            return match missing {
                0 => ReplyByte::Other,
                1 => ReplyByte::Last,
                _ => ReplyByte::Body,
            };
        }
        let previous = self.recent.0 as u8;
        self.recent.push(byte);
        if self.recent.follows_sync(1) {
            ReplyByte::Checksum
        } else if !self.recent.follows_sync(2) {
            ReplyByte::Other
        } else if usize::from(byte) == self.side {
            self.checksum = Some(previous);
            ReplyByte::Body
        } else {
            ReplyByte::WrongSide
        }
    }

    /// The checksum that the reply claims, once its header is whole.
    pub fn checksum(&self) -> Option<u8> {
        self.checksum
    }

    /// The cells so far.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use dokulab_engine::{Rng, random_puzzle};

    const EXAMPLE: &str =
        "014520009300090451508000067000003700006205100003400000430000602827040005100052840";

    fn requests_in(bytes: &[u8]) -> Vec<Grid> {
        let mut reader = RequestReader::default();
        bytes.iter().filter_map(|&byte| reader.push(byte)).collect()
    }

    #[test]
    fn the_published_example_has_its_layout() {
        let grid: Grid = EXAMPLE.parse().unwrap();
        assert_eq!(request(&grid), [&[0xA5, 0x3C, 0x5A, 0xC3, 9], grid.cells(), &[3]].concat());
        assert_eq!(reply(&grid), [&[0xA5, 0x3C, 0x5A, 0xC3, 3, 9], grid.cells()].concat());
        assert_eq!(time_limit(3), Duration::from_micros(218_700));
        assert_eq!(time_limit(15).as_secs(), 3417);
    }

    #[test]
    fn the_sign_follows_row_and_column_at_an_even_side() {
        let mut cells = [0; 256];
        cells[16] = 1;
        assert_eq!(checksum(16, &cells), 255);
    }

    #[test]
    fn frames_are_found_after_noise_and_may_hold_the_sync() {
        for order in ORDERS {
            let shape = Shape::of_order(order).unwrap();
            let mut grid = random_puzzle(shape, 0.6, &mut Rng::new(1)).givens().clone();
            if order >= 14 {
                let header = SYNC.into_iter().chain([9, shape.side() as u8]);
                header.enumerate().for_each(|(cell, byte)| grid.set(cell, byte));
            }
            let noise = [0, 0xA5, 0x3C, 0x5A, 0xC3, 0xA5, 0x3C, 0xA5];
            assert_eq!(requests_in(&[&noise[..], &request(&grid)].concat()), [grid.clone()]);

            let mut reader = ReplyReader::new(shape);
            let stream = [&noise[..], &reply(&grid), &SYNC].concat();
            let meanings: Vec<_> = stream.iter().map(|&byte| reader.push(byte)).collect();
            assert_eq!(meanings[5..7], [ReplyByte::Checksum, ReplyByte::WrongSide]);
            assert_eq!(meanings[noise.len() + 4], ReplyByte::Checksum);
            assert_eq!(meanings[stream.len() - 5], ReplyByte::Last);
            assert_eq!(reader.cells(), grid.cells());
            assert_eq!(reader.checksum(), Some(checksum(shape.side(), grid.cells())));
        }
    }

    #[test]
    fn a_damaged_request_costs_only_itself() {
        let grid: Grid = EXAMPLE.parse().unwrap();
        let sound = request(&grid);
        for at in 0..sound.len() {
            let mut flipped = sound.clone();
            flipped[at] ^= 1;
            for damaged in [&flipped[..], &sound[..at]] {
                assert_eq!(
                    requests_in(&[damaged, &sound].concat()),
                    std::slice::from_ref(&grid),
                    "byte {at}"
                );
            }
        }
    }
}
