//! From the lines of a `.dlx` file to a cover.

use super::is_skipped;
use crate::text::error::{Fault, excerpt};
use crate::text::lines::Lines;
use dokulab_engine::{Bounds, Cover, CoverBuilder, ItemUse};
use std::num::NonZeroU8;

/// Reads to the end. Gives the cover, and the line of its items.
pub fn read(lines: &mut Lines, warnings: &mut Vec<Fault>) -> Result<(Cover, u64), Fault> {
    let mut builder = Cover::builder();
    let mut item_line = None;
    let mut primaries = 0;
    let mut uses = Vec::new();
    // The first line of an option without a primary item, and how many there are.
    let mut unchoosable: Option<(u64, u64)> = None;
    while lines.prepare().map_err(|cause| Fault::new(lines.number + 1, cause))? {
        let line = lines.take_line();
        if is_skipped(line.text) {
            continue;
        }
        let fault = |cause: String| Fault::new(line.number, cause);
        let text = str::from_utf8(line.text)
            .map_err(|_| fault("the line is not UTF-8; save the file as that".to_owned()))?;
        if item_line.is_none() {
            item_line = Some(line.number);
            primaries = declare_items(text, &mut builder).map_err(fault)?;
            continue;
        }
        uses.clear();
        for word in text.split_ascii_whitespace() {
            uses.push(item_use(word, &builder).map_err(fault)?);
        }
        builder.option(uses.iter().copied()).map_err(|cause| fault(cause.to_string()))?;
        if uses.iter().all(|used| used.item >= primaries) {
            unchoosable.get_or_insert((line.number, 0)).1 += 1;
        }
    }
    if let Some((line, count)) = unchoosable {
        let others = if count > 1 {
            format!("; the same goes for {} more", count - 1)
        } else {
            String::new()
        };
        warnings.push(Fault::new(
            line,
            format!("the option has no primary item, so it is never chosen{others}"),
        ));
    }
    let no_items = || {
        Fault::new(
            lines.number.max(1),
            "the file has no line of items; an exact cover starts with one",
        )
    };
    Ok((builder.finish(), item_line.ok_or_else(no_items)?))
}

/// Returns the number of primary items.
fn declare_items(line: &str, builder: &mut CoverBuilder) -> Result<u32, String> {
    let mut primaries = 0;
    let mut is_past_bar = false;
    for mut word in line.split_ascii_whitespace() {
        if let Some(rest) = word.strip_prefix('|') {
            if std::mem::replace(&mut is_past_bar, true) {
                return Err(
                    "the items have a second bar; one bar parts the primary from the secondary"
                        .to_owned(),
                );
            } else if rest.is_empty() {
                continue;
            }
            word = rest;
        }
        let declared = match word.split_once('|') {
            Some(_) if is_past_bar => {
                return Err(format!("secondary item {} has bounds; only the items before the bar can", excerpt(word.as_bytes())));
            }
            Some((text, name)) => builder.primary(name, bounds(text).ok_or_else(|| {
                format!("{} has no valid bounds; write 2|a or 1:3|a, or put a space before a bar that starts the secondary items", excerpt(word.as_bytes()))
            })?),
            None if is_past_bar => builder.secondary(word),
            None => builder.primary(word, Bounds::ONCE),
        };
        declared.map_err(|cause| cause.to_string())?;
        primaries += u32::from(!is_past_bar);
    }
    Ok(primaries)
}

fn bounds(text: &str) -> Option<Bounds> {
    let (lower, upper) = text.split_once(':').unwrap_or((text, text));
    Some(Bounds { lower: lower.parse().ok()?, upper: upper.parse().ok()? })
}

fn item_use(word: &str, builder: &CoverBuilder) -> Result<ItemUse, String> {
    let (name, colour) = match word.split_once(':').map(|(name, colour)| (name, colour.as_bytes()))
    {
        None => (word, None),
        Some((name, &[colour @ (1..)])) => (name, NonZeroU8::new(colour)),
        Some(_) => {
            return Err(format!(
                "{} has no valid colour; write one ASCII character after the colon",
                excerpt(word.as_bytes())
            ));
        }
    };
    let item = builder.item(name).ok_or_else(|| match name.starts_with('|') {
        true => "an option holds a bar; put a comment on a line of its own".to_owned(),
        false => format!(
            "item {} is unknown; declare it on the line of items, or mend its spelling",
            excerpt(name.as_bytes())
        ),
    })?;
    Ok(ItemUse { item, colour })
}
