//! The frame and the look that every page shares. A page is one file that needs no network.

/// Text that stays text in HTML and SVG, in an element or in a quoted attribute.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for symbol in text.chars() {
        match symbol {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&#39;"),
            '\n' => escaped.push('\n'),
            other => escaped.push(printable(other)),
        }
    }
    escaped
}

/// XML cannot hold these characters even when escaped, and a terminal would obey them.
pub(crate) fn printable(symbol: char) -> char {
    if symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}') { ' ' } else { symbol }
}

/// A whole page. `title` is text; `style` (rules beyond the shared ones) and `body` are markup.
pub fn page(title: &str, style: &str, body: &str) -> String {
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{shared}{style}</style>\n</head>\n\
         <body>\n<h1>{title}</h1>\n{body}</body>\n</html>\n",
        title = escape(title),
        shared = include_str!("page.css"),
    )
}

/// A paragraph of text.
pub fn paragraph(text: &str) -> String {
    format!("<p>{}</p>\n", escape(text))
}

/// A picture, given as SVG markup, over a caption, given as text.
pub fn figure(svg: &str, caption: &str) -> String {
    format!("<figure>\n{svg}<figcaption>{}</figcaption>\n</figure>\n", escape(caption))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_in_text_is_inert() {
        assert_eq!(escape("<a b='\"'>&\u{1b}"), "&lt;a b=&#39;&quot;&#39;&gt;&amp; ");
        assert!(!page("</title><script>", "", "").contains("<script>"));
    }
}
