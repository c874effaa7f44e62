//! Keeping users' text from running as a spreadsheet formula.

use std::borrow::Cow;

/// The text for a CSV cell: behind an apostrophe if a spreadsheet would take it for a formula.
/// Quoting is left to the CSV writer.
pub fn csv_text(text: &str) -> Cow<'_, str> {
    if needs_guard(text) { Cow::Owned(format!("'{text}")) } else { Cow::Borrowed(text) }
}

/// Undoes [`csv_text`].
pub fn from_csv_text(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(cell)
}

/// Text that already looks guarded is guarded again, so that the guard can be undone.
fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches('\'').trim_start_matches(' ');
    text.starts_with(['=', '+', '-', '@', '\t', '\r', '\n', '＝', '＋', '－', '＠'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_become_text_and_come_back() {
        for formula in ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "  =1", "'=1"] {
            assert_eq!(csv_text(formula), format!("'{formula}"));
            assert_eq!(from_csv_text(&csv_text(formula)), formula);
        }
        for plain in ["", "a=b", "'tis", "12"] {
            assert_eq!((&*csv_text(plain), from_csv_text(plain)), (plain, plain));
        }
    }
}
