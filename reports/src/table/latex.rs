//! A table in LaTeX that needs no package, and fits the text of an article.

use super::Table;
use crate::html::printable;

/// The text width of the article class at 10 points is 345.
const TEXT_WIDTH: f64 = 335.0;
const GAP: f64 = 7.0;
/// Font sizes with the width of a digit at each, in points, from the largest on.
const SIZES: [(&str, f64); 3] = [("\\small", 4.7), ("\\footnotesize", 4.3), ("\\scriptsize", 4.0)];
/// A column of text is not made narrower than this many characters.
const NARROWEST: f64 = 9.0;
/// A `tabular` cannot break across pages, so a long table becomes several.
const MOST_ROWS: usize = 30;

impl Table {
    /// One `tabular`, or several for a long table. Text wraps where the table would be too wide,
    /// and letters that LaTeX's default fonts lack are spelt in Latin ones.
    pub fn to_latex(&self) -> String {
        let natural: Vec<f64> = (0..self.headings.len())
            .map(|column| {
                self.rows
                    .iter()
                    .chain([&self.headings])
                    .map(|row| width_of(&row[column]))
                    .fold(1.0, f64::max)
            })
            .collect();
        // Where the first column only names each group, it goes into a row above the group.
        let has_titles = self.text_columns > 1
            && self.groups().all(|rows| rows.iter().all(|row| row[0] == rows[0][0]));
        let first = usize::from(has_titles);
        let (size, digit, widths) = self.fit(&natural, first);
        let is_wrapped = |column: usize| widths[column] < natural[column];
        let column_type = |column: usize| match is_wrapped(column) {
            true => format!("p{{{:.0}pt}}", widths[column] * digit),
            false if column < self.text_columns => "l".to_owned(),
            false => "r".to_owned(),
        };
        let line = |row: &Vec<String>| {
            let cell = |column: usize| {
                if is_wrapped(column) { wrapping(&row[column]) } else { escaped(&row[column], "") }
            };
            let cells: Vec<String> = (first..row.len()).map(cell).collect();
            // The braces keep a leading `[` or `*` from being read as part of the `\\` before it.
            let guard =
                if cells.first().is_some_and(|cell| cell.trim_start().starts_with(['[', '*'])) {
                    "{}"
                } else {
                    ""
                };
            format!("{guard}{} \\\\\n", cells.join(" & "))
        };
        let title = |row: &Vec<String>| {
            let columns = row.len() - 1;
            let width = (widths[1..].iter().sum::<f64>() * digit + GAP * (columns - 1) as f64
                - 10.0)
                .max(20.0);
            format!(
                "\\multicolumn{{{columns}}}{{@{{}}p{{{width:.0}pt}}@{{}}}}{{\\itshape {}}} \\\\\n",
                wrapping(&row[0])
            )
        };
        let columns: String = (first..natural.len()).map(column_type).collect();
        let opening = format!(
            "\\noindent\\begin{{tabular}}{{@{{}}{columns}@{{}}}}\n\\hline\n{}",
            line(&self.headings)
        );
        let closing = "\\hline\n\\end{tabular}\\par\n";

        let mut text = format!("{{{size}\\setlength{{\\tabcolsep}}{{{}pt}}\n{opening}", GAP / 2.0);
        let mut rows_so_far = 0;
        for rows in self.groups().flat_map(|rows| rows.chunks(MOST_ROWS)) {
            if rows_so_far + rows.len() > MOST_ROWS {
                text += &format!("{closing}\\medskip\n{opening}");
                rows_so_far = 0;
            }
            text += "\\hline\n";
            text.extend(has_titles.then(|| title(&rows[0])));
            text.extend(rows.iter().map(line));
            rows_so_far += rows.len() + first;
        }
        text + closing + "}\n"
    }

    fn groups(&self) -> impl Iterator<Item = &[Vec<String>]> {
        let starts = [0].into_iter().chain(self.group_starts.iter().copied());
        let ends = self.group_starts.iter().copied().chain([self.rows.len()]);
        starts
            .zip(ends)
            .filter_map(|(start, end)| self.rows.get(start..end).filter(|rows| !rows.is_empty()))
    }

    /// The font size, its width of a digit, and each column's width in digits. The font shrinks
    /// first; then the widest columns of text are narrowed, and last those of numbers.
    fn fit(&self, natural: &[f64], first: usize) -> (&'static str, f64, Vec<f64>) {
        let mut widths = natural.to_vec();
        let fits = |widths: &[f64], digit: f64| {
            widths[first..].iter().map(|width| width * digit + GAP).sum::<f64>() - GAP <= TEXT_WIDTH
        };
        let (size, digit) =
            SIZES.into_iter().find(|(_, digit)| fits(&widths, *digit)).unwrap_or(SIZES[2]);
        for (columns, narrowest) in [(self.text_columns, NARROWEST), (widths.len(), 3.0)] {
            let mut cap = 80.0;
            while !fits(&widths, digit) && cap >= narrowest {
                widths[..columns].iter_mut().for_each(|width| *width = width.min(cap));
                cap -= 1.0;
            }
        }
        (size, digit, widths)
    }
}

/// About how many digits wide a text is set, and no less.
fn width_of(text: &str) -> f64 {
    let of_symbol = |symbol: char| match symbol {
        ' ' | '.' | ',' | ':' | '[' | ']' | 'i' | 'l' | 'f' | 'j' => 0.7,
        'm' | 'w' | '%' | '×' | '±' | '>' | '<' | '=' | '+' | '&' | '#' | '@' => 1.7,
        'M' | 'W' => 2.1,
        'A'..='Z' => 1.6,
        '0'..='9' | '/' => 1.0,
        _ => 1.12,
    };
    latin(text).chars().map(of_symbol).sum()
}

/// The text with only such letters as LaTeX can set without a package.
fn latin(text: &str) -> String {
    let mut spelt = String::new();
    for symbol in text.chars().map(printable) {
        let is_accented = ('À'..='ÿ').contains(&symbol) && !"ÐÞðþ÷".contains(symbol);
        match symbol.is_ascii() || is_accented || "–µ≥≤±".contains(symbol) {
            true => spelt.push(symbol),
            false => spelt += deunicode::deunicode_char(symbol).unwrap_or("?"),
        }
    }
    spelt
}

/// A cell of a column of fixed width. A long word may break anywhere.
fn wrapping(text: &str) -> String {
    let word = |word: &str| {
        escaped(word, if word.chars().count() > NARROWEST as usize { "\\penalty500{}" } else { "" })
    };
    let words: Vec<String> = text.split(' ').map(word).collect();
    format!("\\rightskip=0pt plus 1fil\\relax {}", words.join(" "))
}

/// Text that stays text, with `between` after each character.
fn escaped(text: &str, between: &str) -> String {
    let mut escaped = String::new();
    for symbol in latin(text).chars() {
        match symbol {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => escaped.extend(['\\', symbol]),
            '\\' => escaped.push_str("\\textbackslash{}"),
            '^' => escaped.push_str("\\textasciicircum{}"),
            '~' => escaped.push_str("\\textasciitilde{}"),
            '<' => escaped.push_str("\\textless{}"),
            '>' => escaped.push_str("\\textgreater{}"),
            '|' => escaped.push_str("\\textbar{}"),
            '-' if escaped.ends_with('-') => escaped.push_str("{}-"),
            '–' => escaped.push_str("--"),
            'µ' => escaped.push_str("$\\mu$"),
            '×' => escaped.push_str("$\\times$"),
            '≥' => escaped.push_str("$\\geq$"),
            '≤' => escaped.push_str("$\\leq$"),
            '±' => escaped.push_str("$\\pm$"),
            other => escaped.push(other),
        }
        escaped += between;
    }
    escaped
}
