//! Classic exact covers, made on request, and the corpora of those whose counts are published.

mod packing;

use dokulab_engine::{Bounds, Cover, CoverError, ItemUse};
use packing::{DOMINO, PENTOMINOES, SOMA_PIECES};

/// The largest size in a name.
const LARGEST: usize = 500;

/// Some covers of one kind.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CoverCorpus {
    /// The name that commands take.
    pub name: &'static str,
    /// What is in it, in one line.
    pub summary: &'static str,
    /// Each cover's name for [`make_cover`], and its published number of solutions. Rotations and
    /// reflections count as different.
    pub members: &'static [(&'static str, u64)],
}

impl CoverCorpus {
    /// Every built-in corpus of covers.
    pub const ALL: &[CoverCorpus] = &[
        CoverCorpus {
            name: "queens",
            summary: "N queens on an N by N board, for N from 8 to 14",
            // OEIS A000170.
            members: &[
                ("queens-8", 92),
                ("queens-9", 352),
                ("queens-10", 724),
                ("queens-11", 2680),
                ("queens-12", 14_200),
                ("queens-13", 73_712),
                ("queens-14", 365_596),
            ],
        },
        CoverCorpus {
            name: "langford",
            summary: "Langford pairings of 1 to N, for N from 7 to 12",
            // Twice OEIS A014552.
            members: &[
                ("langford-7", 52),
                ("langford-8", 300),
                ("langford-9", 0),
                ("langford-10", 0),
                ("langford-11", 35_584),
                ("langford-12", 216_288),
            ],
        },
        CoverCorpus {
            name: "dominoes",
            summary: "Domino tilings of squares, from 4x4 to 12x12",
            // OEIS A004003.
            members: &[
                ("dominoes-4x4", 36),
                ("dominoes-6x6", 6728),
                ("dominoes-8x8", 12_988_816),
                ("dominoes-10x10", 258_584_046_368),
                ("dominoes-12x12", 53_060_477_521_960_000),
            ],
        },
        CoverCorpus {
            name: "polyominoes",
            summary: "The twelve pentominoes in each rectangle that they fill",
            members: &[
                ("pentominoes-3x20", 4 * 2),
                ("pentominoes-4x15", 4 * 368),
                ("pentominoes-5x12", 4 * 1010),
                ("pentominoes-6x10", 4 * 2339),
            ],
        },
        CoverCorpus {
            name: "polycubes",
            summary: "The Soma cube, and the solid pentominoes in each box that they fill",
            members: &[
                ("soma", 48 * 240),
                ("pentominoes-2x3x10", 8 * 12),
                ("pentominoes-2x5x6", 8 * 264),
                ("pentominoes-3x4x5", 8 * 3940),
            ],
        },
    ];

    /// The corpus of this name.
    pub fn find(name: &str) -> Option<CoverCorpus> {
        CoverCorpus::ALL.iter().find(|corpus| corpus.name == name).copied()
    }
}

/// The cover of a name: `queens-N`, `langford-N`, `dominoes-RxC`, `pentominoes-RxC`,
/// `pentominoes-AxBxC` or `soma`. The error says what names there are.
pub fn make_cover(name: &str) -> Result<Cover, String> {
    let (family, sizes) = name.split_once('-').unwrap_or((name, ""));
    let size = |text: &str| text.parse().ok().filter(|size| (1..=LARGEST).contains(size));
    let sizes: Option<Vec<usize>> = sizes.split_terminator(['x', 'X']).map(size).collect();
    let made = match (family, sizes.as_deref()) {
        ("queens", Some(&[size])) => queens(size),
        ("langford", Some(&[pairs])) => langford(pairs),
        ("dominoes", Some(&[rows, columns])) => {
            packing::cover([1, rows, columns], &[DOMINO], false)
        }
        ("pentominoes", Some(&[rows, columns])) if rows * columns == 60 => {
            packing::cover([1, rows, columns], &PENTOMINOES, true)
        }
        ("pentominoes", Some(&[a, b, c])) if a * b * c == 60 => {
            packing::cover([a, b, c], &PENTOMINOES, true)
        }
        ("soma", Some([])) => packing::cover([3; 3], &SOMA_PIECES, true),
        _ => {
            return Err(format!(
                "give queens-N, langford-N or dominoes-RxC with sizes up to {LARGEST}, \
                 pentominoes-RxC or pentominoes-AxBxC with 60 cells, or soma"
            ));
        }
    };
    made.map_err(|cause| cause.to_string())
}

/// Rows and columns are primary, and diagonals secondary.
fn queens(size: usize) -> Result<Cover, CoverError> {
    let mut builder = Cover::builder();
    for kind in ['r', 'c'] {
        (1..=size).try_for_each(|line| {
            builder.primary(&format!("{kind}{line}"), Bounds::ONCE).map(drop)
        })?;
    }
    for kind in ['a', 'b'] {
        (1..2 * size).try_for_each(|line| builder.secondary(&format!("{kind}{line}")).map(drop))?;
    }
    for (row, column) in (0..size * size).map(|cell| (cell / size, cell % size)) {
        let items = [row, size + column, 2 * size + row + column, 5 * size - 2 + row - column];
        builder.option(items.map(|item| ItemUse::plain(item as u32)))?;
    }
    Ok(builder.finish())
}

/// The two copies of each number `k` take two slots with `k` others between them.
fn langford(pairs: usize) -> Result<Cover, CoverError> {
    let mut builder = Cover::builder();
    let names = (1..=pairs)
        .map(|number| format!("d{number}"))
        .chain((1..=2 * pairs).map(|slot| format!("s{slot}")));
    for name in names {
        builder.primary(&name, Bounds::ONCE)?;
    }
    for number in 1..=pairs {
        for slot in pairs..3 * pairs - number - 1 {
            builder.option(
                [number - 1, slot, slot + number + 1].map(|item| ItemUse::plain(item as u32)),
            )?;
        }
    }
    Ok(builder.finish())
}
