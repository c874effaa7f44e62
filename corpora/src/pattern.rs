//! Symmetries of the layout of givens.

/// How the givens mirror each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pattern {
    /// Not at all.
    #[default]
    None,
    /// Under a turn of 180°.
    HalfTurn,
    /// Under a turn of 90°.
    QuarterTurn,
    /// Left to right.
    Mirror,
    /// Top to bottom.
    Flip,
    /// Across the diagonal from the top left.
    Diagonal,
    /// Across the diagonal from the top right.
    Antidiagonal,
    /// Under every turn and reflection.
    Full,
}

impl Pattern {
    /// Each pattern with its name in options.
    pub const NAMES: &[(&str, Pattern)] = &[
        ("none", Pattern::None),
        ("rotate180", Pattern::HalfTurn),
        ("rotate90", Pattern::QuarterTurn),
        ("mirror", Pattern::Mirror),
        ("flip", Pattern::Flip),
        ("diagonal", Pattern::Diagonal),
        ("antidiagonal", Pattern::Antidiagonal),
        ("full", Pattern::Full),
    ];

    /// The groups of cells that are given or empty together.
    pub(crate) fn orbits(self, side: usize) -> Vec<Vec<usize>> {
        let orbit = |cell: usize| {
            let row = cell / side;
            let column = cell % side;
            let up = side - 1 - row;
            let left = side - 1 - column;
            let images = [
                (row, column),
                (up, left),
                (column, up),
                (left, row),
                (row, left),
                (up, column),
                (column, row),
                (left, up),
            ];
            let chosen: &[usize] = match self {
                Pattern::None => &[0],
                Pattern::HalfTurn => &[0, 1],
                Pattern::QuarterTurn => &[0, 1, 2, 3],
                Pattern::Mirror => &[0, 4],
                Pattern::Flip => &[0, 5],
                Pattern::Diagonal => &[0, 6],
                Pattern::Antidiagonal => &[0, 7],
                Pattern::Full => &[0, 1, 2, 3, 4, 5, 6, 7],
            };
            let mut cells: Vec<usize> =
                chosen.iter().map(|&at| images[at].0 * side + images[at].1).collect();
            cells.sort_unstable();
            cells.dedup();
            (cells[0] == cell).then_some(cells)
        };
        (0..side * side).filter_map(orbit).collect()
    }
}
