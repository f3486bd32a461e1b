//! Leaving out the sources whose credentials the user has yet to fill in.
//!
//! With made-up credentials a source would call its provider in vain, and would accept a signature that anyone can make.

use std::{collections::BTreeMap, fmt};

use albumd_platform::names::SourceName;
use config::{Config, Map, Value, ValueKind};

use super::part::WORKSPACES;

/// What the starting file has in place of a value that only the user knows.
pub(crate) const FILL_IN: &str = "<fill in>";

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct UnfilledSource {
    workspace: String,
    name: String,
    keys: Vec<String>,
}

impl fmt::Display for UnfilledSource {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { workspace, name, keys } = self;
        write!(formatter, "{WORKSPACES}.{workspace}.sources.{name}: it is off until you fill in {}", keys.join(" and "))
    }
}

/// Removes and returns those sources. An `intake.public_url` that is not filled in becomes unset.
pub(super) fn take_out_of(settings: &mut Config) -> Vec<UnfilledSource> {
    if let Some(intake) = table_in(&mut settings.cache, "intake") {
        intake.retain(|key, value| key != "public_url" || !is_unfilled(value));
    }
    let mut unfilled = Vec::new();
    for (workspace, keys) in table_in(&mut settings.cache, WORKSPACES).into_iter().flatten() {
        let Some(sources) = table_in(keys, "sources") else { continue };
        sources.retain(|name, source| {
            let entries = as_table(source).into_iter().flatten();
            let mut keys = Vec::from_iter(entries.filter(|(_, value)| is_unfilled(value)).map(|(key, _)| key.clone()));
            if keys.is_empty() {
                return true;
            }
            keys.sort();
            unfilled.push(UnfilledSource { workspace: workspace.clone(), name: name.clone(), keys });
            false
        });
    }
    unfilled.sort();
    unfilled
}

/// The keys to fill in, for each of these sources that is this workspace's.
pub(super) fn keys_by_source(unfilled: &[UnfilledSource], workspace: &str) -> BTreeMap<SourceName, Vec<String>> {
    let own = unfilled.iter().filter(|source| source.workspace == workspace);
    own.map(|source| (source.name.as_str().into(), source.keys.clone())).collect()
}

fn is_unfilled(value: &Value) -> bool {
    match &value.kind {
        ValueKind::String(text) => text == FILL_IN,
        ValueKind::Array(items) => items.iter().any(is_unfilled),
        _ => false,
    }
}

fn as_table(value: &mut Value) -> Option<&mut Map<String, Value>> {
    if let ValueKind::Table(table) = &mut value.kind { Some(table) } else { None }
}

fn table_in<'a>(value: &'a mut Value, key: &str) -> Option<&'a mut Map<String, Value>> {
    as_table(as_table(value)?.get_mut(key)?)
}
