//! Telling whether a source's settings have changed, whatever its kind.

use std::collections::BTreeMap;

use albumd_platform::identity::digest;
use config::{Map, Value, ValueKind};

/// It differs if any value does, or the content of a file that holds a secret.
pub(crate) fn of_table(table: &Map<String, Value>) -> [u8; 32] {
    let file = table.get("file").and_then(|path| std::fs::read(path.to_string()).ok()).unwrap_or_default();
    let sorted = BTreeMap::from_iter(table).into_iter();
    sorted.fold(digest(&[&file]), |so_far, (key, value)| digest(&[&so_far, key.as_bytes(), &of_value(value)]))
}

fn of_value(value: &Value) -> [u8; 32] {
    match &value.kind {
        ValueKind::Table(table) => of_table(table),
        ValueKind::Array(items) => items.iter().fold([0; 32], |so_far, item| digest(&[&so_far, &of_value(item)])),
        scalar => digest(&[scalar.to_string().as_bytes()]),
    }
}
