//! Lenient views of JSON values. Setters' tools disagree on types and leave junk in lists.

use serde_json::Value;

/// The items of an array, and none of anything else.
pub(super) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A number, or a string that is not empty.
pub(super) fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) if !text.is_empty() => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

/// The symbols of a list, or of one string with commas.
pub(super) fn symbols(value: &Value) -> Vec<String> {
    match text(value) {
        Some(list) => list.split(',').map(str::to_owned).collect(),
        None => items(value).iter().filter_map(text).collect(),
    }
}

/// Whether a value says anything: it is not null, false or empty.
pub(super) fn is_set(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(flag) => *flag,
        Value::Number(_) => true,
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(fields) => !fields.is_empty(),
    }
}

/// The first field that says something and is not among `harmless`.
pub(super) fn other_field<'a>(object: &'a Value, harmless: &[&str]) -> Option<&'a str> {
    let mut fields = object.as_object()?.iter();
    let found = fields.find(|(key, value)| is_set(value) && !harmless.contains(&key.as_str()));
    found.map(|(key, _)| key.as_str())
}
