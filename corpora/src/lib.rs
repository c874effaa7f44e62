//! The named corpora, and the seeded generators that make them.
//!
//! ```
//! let corpus = dokulab_corpora::find("order-4").expect("it is built in");
//! assert_eq!(corpus.sample(0, 1).puzzle.shape().side(), 16);
//! ```

mod catalogue;

pub use catalogue::{Corpus, Sample, all, find};
