//! Reading the main file, and the files that it includes. No error here quotes one, since they hold secrets.

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow, bail, ensure};
use glob::{MatchOptions, Pattern};
use toml::{Table, Value};

pub(super) fn decode(path: &Path, bytes: &[u8]) -> anyhow::Result<String> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    ensure!(!malformed, "{path:?} is not UTF-8: save it with that encoding");
    Ok(text.into())
}

pub(super) fn parse(text: &str) -> anyhow::Result<Table> {
    text.parse().map_err(|error: toml::de::Error| {
        let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
        anyhow!("line {} is not valid TOML: {}", before.split(|byte| *byte == b'\n').count(), error.message().trim())
    })
}

/// Adds the files that `patterns` match to the table of the `main` one. No two files may set the same key.
pub(super) fn include(table: &mut Table, main: &Path, patterns: &[String]) -> anyhow::Result<()> {
    let mut paths = Vec::new();
    for pattern in patterns {
        paths.extend(matches(main.parent().unwrap_or(Path::new("")), pattern).context("include")?);
    }
    // Patterns may overlap, and one such as "*.toml" matches the main file too.
    let mut seen = HashSet::<_>::from_iter(main.canonicalize());
    for path in paths {
        let unreadable = || format!("include: cannot read {path:?}");
        if seen.insert(path.canonicalize().with_context(unreadable)?) {
            let text = decode(&path, &fs::read(&path).with_context(unreadable)?)?;
            parse(&text).and_then(|included| add(table, included, "")).with_context(|| format!("in {path:?}"))?;
        }
    }
    Ok(())
}

/// A pattern may match nothing, but a plain name must exist.
fn matches(folder: &Path, pattern: &str) -> anyhow::Result<Vec<PathBuf>> {
    if Pattern::escape(pattern) == pattern {
        return Ok(vec![folder.join(pattern)]);
    }
    let whole = Path::new(&Pattern::escape(&folder.to_string_lossy())).join(pattern);
    // Editors and Kubernetes keep hidden copies beside the files.
    let options = MatchOptions { require_literal_leading_dot: true, ..MatchOptions::new() };
    Ok(glob::glob_with(&whole.to_string_lossy(), options)?.collect::<Result<_, _>>()?)
}

fn add(table: &mut Table, included: Table, prefix: &str) -> anyhow::Result<()> {
    for (key, value) in included {
        match (table.get_mut(&key), value) {
            _ if prefix.is_empty() && key == "include" => bail!("include: only the main file may have it"),
            (Some(Value::Table(table)), Value::Table(included)) => add(table, included, &format!("{prefix}{key}."))?,
            (Some(_), _) => bail!("{prefix}{key}: another file sets it too"),
            (None, value) => _ = table.insert(key, value),
        }
    }
    Ok(())
}
