//! The two JSON bodies of the protocol. Values out of range do not get past parsing.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

/// A digit and a cell of one region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fact {
    #[serde(deserialize_with = "row")]
    pub row: u8,
    #[serde(deserialize_with = "column")]
    pub column: u8,
    #[serde(deserialize_with = "value")]
    pub value: u8,
}

impl Fact {
    /// `index` counts the region's cells by rows, from 0.
    pub fn at(index: usize, value: u8) -> Fact {
        Fact { row: index as u8 / 3 + 1, column: index as u8 % 3 + 1, value }
    }

    pub fn index(self) -> usize {
        usize::from((self.row - 1) * 3 + self.column - 1)
    }
}

/// A [`Fact`] on its way round the network.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Message {
    #[serde(deserialize_with = "row")]
    pub row: u8,
    #[serde(deserialize_with = "column")]
    pub column: u8,
    #[serde(deserialize_with = "value")]
    pub value: u8,
    pub uuid: String,
    /// The messages that the last region on the path had received.
    #[serde(rename = "nb-of-msg")]
    pub received: u64,
    pub path: Vec<String>,
}

impl Message {
    pub fn fact(&self) -> Fact {
        Fact { row: self.row, column: self.column, value: self.value }
    }
}

fn row<'de, D: Deserializer<'de>>(json: D) -> Result<u8, D::Error> {
    in_range(json, "row", 3)
}

fn column<'de, D: Deserializer<'de>>(json: D) -> Result<u8, D::Error> {
    in_range(json, "column", 3)
}

fn value<'de, D: Deserializer<'de>>(json: D) -> Result<u8, D::Error> {
    in_range(json, "value", 9)
}

fn in_range<'de, D: Deserializer<'de>>(json: D, field: &str, highest: u64) -> Result<u8, D::Error> {
    let found = serde_json::Value::deserialize(json)?;
    match found.as_u64() {
        Some(number) if (1..=highest).contains(&number) => Ok(number as u8),
        _ => Err(D::Error::custom(format!(
            "{field} must be a whole number from 1 to {highest}, not {found}"
        ))),
    }
}
