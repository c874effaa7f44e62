//! The check of a selection against its cover.

use super::Violation;
use crate::{Cover, ItemUse, Selection};

/// Checks that the options exist and are chosen once each, that every primary item is used within
/// its bounds, and that no secondary item is shared except in one colour.
pub fn verify_cover(cover: &Cover, selection: &Selection) -> Result<(), Violation> {
    let options = selection.options();
    let is_unfit =
        |&&option: &&u32| option as usize >= cover.option_count() || !cover.can_choose(option);
    let repeated = options.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| &pair[0]);
    if let Some(&option) = options.iter().find(is_unfit).or(repeated) {
        return Err(Violation::BadOption(u64::from(option) + 1));
    }
    let mut uses: Vec<ItemUse> =
        options.iter().flat_map(|&option| cover.option(option)).copied().collect();
    uses.sort_unstable();
    let mut of_items = uses.chunk_by(|first, second| first.item == second.item).peekable();
    for (item, bounds) in (0..).map_while(|item| Some((item, cover.bounds(item)?))) {
        let times = of_items.next_if(|uses| uses[0].item == item).map_or(0, <[_]>::len);
        if !(bounds.lower as usize..=bounds.upper as usize).contains(&times) {
            return Err(Violation::OutOfBounds { item: cover.name(item).to_owned(), times });
        }
    }
    let is_shared_fairly =
        |uses: &[ItemUse]| uses.iter().all(|used| used.colour.is_some() && *used == uses[0]);
    match of_items.find(|uses| uses.len() > 1 && !is_shared_fairly(uses)) {
        Some(uses) => Err(Violation::SharedItem(cover.name(uses[0].item).to_owned())),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Bounds;
    use std::num::NonZeroU8;

    #[test]
    fn each_broken_rule_is_named() {
        let mut builder = Cover::builder();
        let p = ItemUse::plain(builder.primary("p", Bounds { lower: 1, upper: 2 }).unwrap());
        let x = builder.secondary("x").unwrap();
        let [bare, red, blue] =
            [0, b'r', b'b'].map(|it| ItemUse { item: x, colour: NonZeroU8::new(it) });
        for option in [&[p, red][..], &[p, red], &[p, blue], &[p, bare], &[p, bare], &[p], &[red]] {
            builder.option(option.iter().copied()).unwrap();
        }
        let cover = builder.finish();
        let check = |options: &[u32]| verify_cover(&cover, &Selection::new(options.to_vec()));
        for good in [&[0][..], &[0, 1], &[3, 5]] {
            assert_eq!(check(good), Ok(()));
        }
        for shared in [[0, 2], [0, 3], [3, 4]] {
            assert_eq!(check(&shared), Err(Violation::SharedItem("x".into())));
        }
        assert_eq!(check(&[]), Err(Violation::OutOfBounds { item: "p".into(), times: 0 }));
        assert_eq!(check(&[0, 1, 5]), Err(Violation::OutOfBounds { item: "p".into(), times: 3 }));
        assert_eq!(check(&[5, 5]), Err(Violation::BadOption(6)));
        assert_eq!(check(&[0, 6]), Err(Violation::BadOption(7)));
        assert_eq!(check(&[7]), Err(Violation::BadOption(8)));
    }
}
