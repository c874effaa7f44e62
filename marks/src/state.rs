//! `dokulab-state`: a puzzle and a player's marks in plain JSON, for other apps.

use crate::marks::{Marks, Symbol};
use crate::{Error, setter};
use dokulab_engine::Shape;
use dokulab_formats::sudokupad::{Layer, PadPuzzle};
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;

const FORMAT: &str = "dokulab-state";
const VERSION: u64 = 1;

/// Lists of cell names.
type Lists = Vec<Vec<String>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct State {
    #[serde(rename = "format")]
    _format: String,
    #[serde(rename = "version")]
    _version: u64,
    rows: usize,
    cols: usize,
    #[serde(default)]
    classic: bool,
    boxes: Option<[usize; 2]>,
    regions: Option<Lists>,
    solution: Option<SolutionText>,
    colour_groups: Option<Lists>,
    line_solution: Option<Lists>,
    #[serde(default)]
    cells: BTreeMap<String, Cell>,
    #[serde(default)]
    lines: Lists,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a string, or a list of symbols")]
enum SolutionText {
    Letters(String),
    Symbols(Vec<Token>),
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Cell {
    given: Option<Token>,
    digit: Option<Token>,
    centre: Vec<Token>,
    corner: Vec<Token>,
    colours: Vec<Token>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a whole number or a string")]
enum Token {
    Number(u32),
    Text(String),
}

impl Token {
    fn text(&self) -> String {
        match self {
            Token::Number(number) => number.to_string(),
            Token::Text(text) => text.clone(),
        }
    }
}

pub(crate) fn read(text: &str) -> Result<(PadPuzzle, Vec<Marks>), Error> {
    let damaged = |cause| Error::invalid(format!("in the {FORMAT}: {cause}"));
    let head: Value = serde_json::from_str(text).map_err(damaged)?;
    match (head["format"].as_str(), head["version"].as_u64()) {
        (Some(FORMAT), Some(VERSION)) => {}
        (Some(FORMAT), Some(version @ 2..)) => {
            return Err(Error::invalid(format!(
                "this {FORMAT} has version {version}, and this dokulab reads up to {VERSION}"
            )));
        }
        _ => {
            let fields = format!("\"format\": \"{FORMAT}\" and \"version\": {VERSION}");
            return Err(Error::invalid(format!("a state must have the fields {fields}")));
        }
    }
    let state: State = serde_json::from_str(text).map_err(damaged)?;
    let mut puzzle = state.puzzle()?;
    let marks = state.marks(&mut puzzle)?;
    Ok((puzzle, marks))
}

fn in_field(field: &str) -> impl Fn(String) -> Error {
    move |cause| Error::invalid(format!("in \"{field}\": {cause}"))
}

/// The lists in the form of the setter's metadata.
fn joined(lists: &Lists) -> String {
    lists.iter().map(|names| names.join(" ")).collect::<Vec<_>>().join(";")
}

impl State {
    fn puzzle(&self) -> Result<PadPuzzle, Error> {
        let mut puzzle = PadPuzzle::new(self.rows, self.cols)?;
        self.add_regions(&mut puzzle)?;
        let solution = self.solution.as_ref().map(|solution| match solution {
            SolutionText::Letters(letters) => ("solution", letters.clone()),
            SolutionText::Symbols(symbols) => {
                ("dokulabsolution", symbols.iter().map(Token::text).collect::<Vec<_>>().join(" "))
            }
        });
        let groups = self.colour_groups.as_ref().map(|lists| (setter::GROUPS_KEY, joined(lists)));
        let lines = self.line_solution.as_ref().map(|lists| (setter::LINES_KEY, joined(lists)));
        let metadata = [solution, groups, lines].into_iter().flatten();
        puzzle.metadata.extend(metadata.map(|(name, text)| (name.to_owned(), text)));
        if !self.classic {
            puzzle.other_feature = Some("the state does not say \"classic\": true".to_owned());
        }
        Ok(puzzle)
    }

    fn add_regions(&self, puzzle: &mut PadPuzzle) -> Result<(), Error> {
        let shape = match (&self.regions, self.boxes) {
            (Some(_), Some(_)) => {
                return Err(Error::invalid("give \"regions\" or \"boxes\", not both"));
            }
            (Some(regions), None) => {
                let cells =
                    |names: &Vec<String>| names.iter().map(|n| setter::cell(puzzle, n)).collect();
                let regions = regions.iter().map(cells).collect::<Result<_, String>>();
                puzzle.regions = regions.map_err(in_field("regions"))?;
                return Ok(());
            }
            (None, Some([height, width])) => Shape::new(height, width),
            (None, None) if self.classic => Shape::of_side(self.rows),
            (None, None) => return Ok(()),
        };
        let shape = shape.map_err(|error| in_field("boxes")(error.to_string()))?;
        if [self.rows, self.cols] != [shape.side(); 2] {
            return Err(in_field("boxes")(format!("such boxes make a {shape} grid")));
        }
        puzzle.set_boxes(shape);
        Ok(())
    }

    /// The player's marks. The givens among the cells go into `puzzle`.
    fn marks(&self, puzzle: &mut PadPuzzle) -> Result<Vec<Marks>, Error> {
        let mut marks = vec![Marks::default(); puzzle.cells.len()];
        // Colours get numbers from 1, so any name will do and none is transparent.
        let mut colour_numbers: BTreeMap<String, usize> = BTreeMap::new();
        let mut number_of = |colour: &Token| {
            let next = colour_numbers.len() + 1;
            colour_numbers.entry(colour.text()).or_insert(next).to_string()
        };
        for (name, entry) in &self.cells {
            let cell = setter::cell(puzzle, name).map_err(in_field("cells"))?;
            puzzle.cells[cell].given = entry.given.as_ref().map(Token::text);
            let mut set = |layer, symbols: Vec<String>| {
                marks[cell].set(layer, symbols).map_err(|error| in_field(name)(error.to_string()))
            };
            set(Layer::Digit, entry.digit.iter().map(Token::text).collect())?;
            set(Layer::Centre, entry.centre.iter().map(Token::text).collect())?;
            set(Layer::Corner, entry.corner.iter().map(Token::text).collect())?;
            set(Layer::Colour, entry.colours.iter().map(&mut number_of).collect())?;
        }
        for segment in setter::segments(puzzle, &joined(&self.lines)).map_err(in_field("lines"))? {
            for (cell, (shape, _)) in
                segment.into_iter().flat_map(|c| setter::LINE_SHAPES.map(|s| (c, s)))
            {
                if setter::segment_of(puzzle, cell, shape) == Some(segment) {
                    marks[cell][Layer::Pen].push(Symbol::pen(shape, b'1'));
                }
            }
        }
        Ok(marks)
    }
}
