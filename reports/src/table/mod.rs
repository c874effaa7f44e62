//! A table of text, shown on a terminal, in HTML, in Markdown or in LaTeX.

mod latex;

use crate::html::{escape, printable};

/// Rows of text under headings. Whatever a cell holds stays text in every form.
#[derive(Clone, Debug)]
pub struct Table {
    headings: Vec<String>,
    text_columns: usize,
    rows: Vec<Vec<String>>,
    /// The rows that have a rule above them.
    group_starts: Vec<usize>,
    /// For each row, the attributes by which a page's script filters it.
    attributes: Vec<String>,
}

impl Table {
    /// An empty table: first the columns of text, then those of numbers, set flush right.
    pub fn new(text: &[&str], numbers: &[&str]) -> Table {
        let headings = text.iter().chain(numbers).map(|heading| one_line(heading)).collect();
        Table {
            headings,
            text_columns: text.len(),
            rows: Vec::new(),
            group_starts: Vec::new(),
            attributes: Vec::new(),
        }
    }

    /// Adds a row. Missing cells are empty.
    pub fn row(&mut self, cells: impl IntoIterator<Item: AsRef<str>>) {
        let mut row: Vec<String> = cells.into_iter().map(|cell| one_line(cell.as_ref())).collect();
        row.resize(self.headings.len(), String::new());
        self.rows.push(row);
        self.attributes.push(String::new());
    }

    /// Gives the latest row a `data-` attribute in HTML.
    pub(crate) fn tag(&mut self, name: &str, value: &str) {
        if let Some(attributes) = self.attributes.last_mut() {
            *attributes += &format!(" data-{name}=\"{}\"", escape(value));
        }
    }

    /// Sets the rows that follow apart from those before.
    pub fn group(&mut self) {
        if !self.rows.is_empty() {
            self.group_starts.push(self.rows.len());
        }
    }

    /// Whether it has no row.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// A copy of bounded size, for a page. An ellipsis stands for what was left out.
    pub(crate) fn first_rows(&self, most: usize) -> Table {
        const LONGEST_CELL: usize = 300;
        let cut = |cell: &String| match cell.char_indices().nth(LONGEST_CELL) {
            Some((end, _)) => format!("{}…", &cell[..end]),
            None => cell.clone(),
        };
        let mut table = Table {
            headings: self.headings.clone(),
            text_columns: self.text_columns,
            rows: self.rows.iter().take(most).map(|row| row.iter().map(cut).collect()).collect(),
            group_starts: self.group_starts.clone(),
            attributes: self.attributes.iter().take(most).cloned().collect(),
        };
        if self.rows.len() > most {
            table.row([format!("… and {} more", self.rows.len() - most)]);
        }
        table
    }

    fn grouped_rows(&self) -> impl Iterator<Item = (bool, &Vec<String>)> {
        let starts_group = |index| self.group_starts.binary_search(&index).is_ok();
        self.rows.iter().enumerate().map(move |(index, row)| (starts_group(index), row))
    }

    fn per_column<T: Copy>(&self, text: T, number: T) -> impl Iterator<Item = T> {
        (0..self.headings.len()).map(move |at| if at < self.text_columns { text } else { number })
    }

    /// Aligned with spaces.
    pub fn to_text(&self) -> String {
        let mut widths = vec![0; self.headings.len()];
        for row in self.rows.iter().chain([&self.headings]) {
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = cell.chars().count().clamp(*width, 200);
            }
        }
        let line = |row: &Vec<String>| {
            let cells = row.iter().zip(&widths).zip(self.per_column(true, false));
            let padded = cells.map(|((cell, &width), is_text)| {
                if is_text { format!("{cell:<width$}  ") } else { format!("{cell:>width$}  ") }
            });
            padded.collect::<String>().trim_end().to_owned() + "\n"
        };
        let rows = self.grouped_rows().map(|(gap, row)| "\n".repeat(gap.into()) + &line(row));
        line(&self.headings) + &rows.collect::<String>()
    }

    /// For a page of [`crate::html::page`].
    pub fn to_html(&self) -> String {
        let cells = |tag: &str, row: &Vec<String>| -> String {
            let classed = row.iter().zip(self.per_column("", " class=\"number\""));
            classed.map(|(cell, class)| format!("<{tag}{class}>{}</{tag}>", escape(cell))).collect()
        };
        let rows = self.grouped_rows().zip(&self.attributes).map(|((ruled, row), attributes)| {
            format!(
                "<tr{}{attributes}>{}</tr>\n",
                if ruled { " class=\"group\"" } else { "" },
                cells("td", row)
            )
        });
        format!(
            "<div class=\"table\"><table>\n<thead><tr>{}</tr></thead>\n<tbody>\n{}</tbody>\n\
             </table></div>\n",
            cells("th", &self.headings),
            rows.collect::<String>()
        )
    }

    /// As GitHub and Pandoc read it.
    pub fn to_markdown(&self) -> String {
        let line = |row: &Vec<String>| {
            row.iter().map(|cell| format!("| {} ", markdown(cell))).collect::<String>() + "|\n"
        };
        let rule: String = self.per_column("|:--", "|--:").collect();
        format!(
            "{}{rule}|\n{}",
            line(&self.headings),
            self.rows.iter().map(line).collect::<String>()
        )
    }
}

fn one_line(text: &str) -> String {
    text.chars().map(printable).collect()
}

pub(crate) fn markdown(text: &str) -> String {
    let mut escaped = String::new();
    for (at, symbol) in text.char_indices() {
        match symbol {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '^' | '@' | '#' => {
                escaped.extend(['\\', symbol]);
            }
            ':' if text[at..].starts_with("://") => escaped.push_str("\\:"),
            other => escaped.push(printable(other)),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table_of(name: &str) -> Table {
        let mut table = Table::new(&["name"], &["time"]);
        table.row([name, "3 µs"]);
        table
    }

    #[test]
    fn text_is_aligned() {
        assert_eq!(table_of("a\nlong one").to_text(), "name        time\na long one  3 µs\n");
    }

    #[test]
    fn no_markup_gets_through() {
        let table = table_of(r"[x]|<b>&\input{a}_%");
        assert!(table.to_html().contains(r"<td>[x]|&lt;b&gt;&amp;\input{a}_%</td>"));
        assert!(table.to_markdown().contains(r"| \[x\]\|&lt;b&gt;&amp;\\input{a}\_% | 3 µs |"));
        let latex = table.to_latex();
        assert!(latex.contains(r"{}[x]\textbar{}\textless{}b\textgreater{}\&\textbackslash{}input\{a\}\_\% & 3 $\mu$s \\"));
    }
}
