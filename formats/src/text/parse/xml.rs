//! OpenSudoku's XML: the `data` of each `game`, at any depth.

use super::findings::Findings;
use super::one_line;
use crate::text::error::Fault;
use crate::text::limits;
use crate::text::lines::Lines;
use quick_xml::events::{BytesStart, Event};
use std::io::Read;

#[derive(Default)]
pub struct XmlGames {
    depth: usize,
    is_opensudoku: bool,
    buffer: Vec<u8>,
}

impl XmlGames {
    /// Reads one tag or run of text. False at the end of the file.
    pub fn advance(&mut self, lines: &mut Lines, found: &mut Findings) -> Result<bool, Fault> {
        let first_line = lines.number + 1;
        let mut reader = quick_xml::Reader::from_reader(lines.take(limits::LINE_BYTES as u64));
        let config = reader.config_mut();
        config.check_end_names = false;
        config.allow_unmatched_ends = true;
        config.allow_dangling_amp = true;
        let mut line = first_line;
        loop {
            self.buffer.clear();
            let event = reader.read_event_into(&mut self.buffer);
            if reader.get_ref().limit() == 0 {
                let cause =
                    format!("a tag or text is longer than {} MiB", limits::LINE_BYTES >> 20);
                return Err(Fault::new(line, cause));
            }
            let event =
                event.map_err(|cause| Fault::new(line, format!("the XML is damaged: {cause}")))?;
            if holds_stray_data(&event) {
                found.add(Err(Fault::new(line, "the XML is damaged: data is outside a game tag")));
            }
            match &event {
                Event::Start(tag) | Event::Empty(tag) => {
                    self.depth += usize::from(matches!(event, Event::Start(_)));
                    self.is_opensudoku |= tag.name().as_ref().eq_ignore_ascii_case(b"opensudoku");
                    if self.depth > limits::NESTING {
                        let cause =
                            format!("elements are nested more than {} deep", limits::NESTING);
                        return Err(Fault::new(line, cause));
                    } else if is_game(tag) {
                        let data = givens_of(tag).map_err(|cause| Fault::new(line, cause));
                        found.add(
                            data.and_then(|data| one_line::parse_cell(&data, line, &found.options)),
                        );
                    }
                    return Ok(true);
                }
                Event::End(_) => self.depth = self.depth.saturating_sub(1),
                Event::Eof if !self.is_opensudoku && !found.has_any => {
                    return Err(Fault::new(
                        1,
                        "expected OpenSudoku's XML, with a game element for each puzzle",
                    ));
                }
                Event::Eof if self.depth > 0 => {
                    return Err(Fault::new(line, "the XML ends before its elements are closed"));
                }
                Event::Eof => return Ok(false),
                _ => {}
            }
            reader.get_mut().set_limit(limits::LINE_BYTES as u64);
            line = reader.get_ref().get_ref().number + 1;
        }
    }
}

fn is_game(tag: &BytesStart) -> bool {
    tag.name().as_ref().eq_ignore_ascii_case(b"game")
}

/// Whether a broken tag has left a puzzle where it would be passed over.
fn holds_stray_data(event: &Event) -> bool {
    let own = match event {
        Event::Start(tag) | Event::Empty(tag) => usize::from(is_game(tag)),
        Event::Text(_) | Event::End(_) | Event::Decl(_) | Event::PI(_) => 0,
        _ => return false,
    };
    memchr::memmem::find_iter(event, b" data=").nth(own).is_some()
}

/// `data` is a line of cells, or, in a saved game, `value|notes|editable|` for each cell.
fn givens_of(game: &BytesStart) -> Result<Vec<u8>, String> {
    let data =
        game.try_get_attribute("data").map_err(|cause| format!("the XML is damaged: {cause}"))?;
    let data = data.ok_or("expected a data attribute in the game element")?.value;
    if !data.starts_with(b"version:") {
        return Ok(data.into_owned());
    }
    let fields: Vec<&[u8]> = data.split(|&byte| byte == b'|').take(3 * limits::CELLS).collect();
    let given = |cell: &[&[u8]]| if cell[2] == b"0" { cell[0].last().copied() } else { Some(b'0') };
    Ok(fields.chunks_exact(3).filter_map(given).collect())
}
