//! SudokuPad's shortened JSON: bare keys, single quotes, empty slots and abbreviations.

use super::Error;
use serde_json::{Map, Value};

const MAX_DEPTH: usize = 64;

/// Parses strict JSON as it is, or else the shortened form with its keys spelled out.
pub(super) fn parse(text: &str) -> Result<Value, Error> {
    if let Ok(value) = serde_json::from_str(text) {
        return Ok(value);
    }
    let mut parser = Parser { text, rest: text };
    let value = parser.value(0)?;
    match parser.peek() {
        None => Ok(value),
        Some(_) => Err(parser.expected("the end")),
    }
}

fn full_key(key: &str) -> &str {
    match key {
        "a" => "arrows",
        "c" => "color",
        "c1" => "borderColor",
        "c2" => "backgroundColor",
        "ca" => "cages",
        "ce" => "cells",
        "cs" => "cellSize",
        "ct" => "center",
        "d" => "duration",
        "d2" => "d",
        "fs" => "fontSize",
        "h" => "height",
        "hl" => "headLength",
        "l" => "lines",
        "o" => "overlays",
        "r" => "rounded",
        "re" => "regions",
        "t" => "title",
        "te" => "text",
        "th" => "thickness",
        "u" => "underlays",
        "v" => "value",
        "vd" => "videos",
        "w" => "width",
        "wp" => "wayPoints",
        other => other,
    }
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn value(&mut self, depth: usize) -> Result<Value, Error> {
        if depth > MAX_DEPTH {
            return Err(Error::TooLarge(format!("the puzzle nests more than {MAX_DEPTH} deep")));
        }
        match self.peek() {
            Some('{') => self.object(depth),
            Some('[') => self.array(depth),
            Some(quote @ ('\'' | '"')) => self.string(quote).map(Value::String),
            _ => bare_value(self.word()).ok_or_else(|| self.expected("a value")),
        }
    }

    fn object(&mut self, depth: usize) -> Result<Value, Error> {
        let mut object = Map::new();
        self.eat('{');
        while !self.eat('}') {
            if !object.is_empty() && !self.eat(',') {
                return Err(self.expected("a comma or a closing brace"));
            }
            let key = match self.peek() {
                Some(quote @ ('\'' | '"')) => self.string(quote)?,
                _ => self.word().to_owned(),
            };
            if !self.eat(':') {
                return Err(self.expected("a key and a colon"));
            }
            object.insert(full_key(&key).to_owned(), self.value(depth + 1)?);
        }
        Ok(Value::Object(object))
    }

    fn array(&mut self, depth: usize) -> Result<Value, Error> {
        let mut items = Vec::new();
        self.eat('[');
        while !self.eat(']') {
            if !items.is_empty() && !self.eat(',') {
                return Err(self.expected("a comma or a closing bracket"));
            }
            items.push(match self.peek() {
                Some(',' | ']') => Value::Object(Map::new()),
                _ => self.value(depth + 1)?,
            });
        }
        Ok(Value::Array(items))
    }

    /// Requotes a string as JSON, which then deals with the escapes.
    fn string(&mut self, quote: char) -> Result<String, Error> {
        let mut json = String::from('"');
        let mut letters = self.rest[1..].chars();
        loop {
            match letters.next().ok_or_else(|| self.expected("a string that ends"))? {
                letter if letter == quote => break,
                '"' => json.push_str("\\\""),
                '\n' => json.push_str("\\n"),
                '\\' => match letters.next() {
                    Some('\'') => json.push('\''),
                    escaped => json.extend(['\\'].into_iter().chain(escaped)),
                },
                letter => json.push(letter),
            }
        }
        json.push('"');
        let string = serde_json::from_str(&json).map_err(|_| self.expected("a valid string"))?;
        self.rest = letters.as_str();
        Ok(string)
    }

    fn word(&mut self) -> &'a str {
        let is_part = |letter: char| letter.is_ascii_alphanumeric() || "#+-._".contains(letter);
        let (word, rest) =
            self.rest.split_at(self.rest.find(|c| !is_part(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        word
    }

    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        self.rest.chars().next()
    }

    fn eat(&mut self, letter: char) -> bool {
        let found = self.peek() == Some(letter);
        if found {
            self.rest = &self.rest[1..];
        }
        found
    }

    fn expected(&self, what: &str) -> Error {
        let at = self.text[..self.text.len() - self.rest.len()].chars().count() + 1;
        Error::invalid(format!("the puzzle's text is damaged: expected {what} at character {at}"))
    }
}

fn bare_value(word: &str) -> Option<Value> {
    let all = |test: fn(&u8) -> bool| word.as_bytes().iter().all(test);
    Some(match word {
        "t" => true.into(),
        "f" => false.into(),
        "#0" => "#000000".into(),
        "#F" => "#FFFFFF".into(),
        _ if word.len() == 6 && all(u8::is_ascii_hexdigit) => format!("#{word}").into(),
        // A long number is a solution, and would lose digits as a float.
        _ if word.len() > 15 && all(u8::is_ascii_digit) => word.into(),
        _ => serde_json::from_str(word).ok()?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn abbreviations_are_spelled_out() {
        let text = r"{ce:[[,,],[]],te:'it\'s\n',r:t,c:#F,c1:123456,w:-0.5,s:4619785429716539}";
        let expected = json!({"cells": [[{}, {}, {}], []], "text": "it's\n", "rounded": true,
            "color": "#FFFFFF", "borderColor": "#123456", "width": -0.5, "s": "4619785429716539"});
        assert_eq!(parse(text), Ok(expected));
    }

    #[test]
    fn strict_json_keeps_its_keys() {
        assert_eq!(parse(r#"{"d": 1}"#), Ok(json!({"d": 1})));
    }

    #[test]
    fn nesting_is_bounded() {
        assert!(matches!(parse(&"[".repeat(100_000)), Err(Error::TooLarge(_))));
    }

    #[test]
    fn damage_is_located() {
        assert!(parse("{a:[1 2]}").unwrap_err().to_string().ends_with("at character 7"));
    }
}
