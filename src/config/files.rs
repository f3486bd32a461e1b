//! Reading the main file, and the files that it includes. No error here quotes one, since they hold secrets.

use std::{
    collections::{BTreeSet, HashMap, hash_map::Entry},
    fs, io,
    path::{Path, PathBuf},
};

use albumd_platform::includes::{Includes, SHARED};
use anyhow::{Context, anyhow, bail, ensure};
use glob::{MatchOptions, Pattern};
use toml::{Table, Value};

use super::part::{Part, WORKSPACES};

pub(crate) fn decode(path: &Path, bytes: &[u8]) -> anyhow::Result<String> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    ensure!(!malformed, "{path:?} is not UTF-8: save it with that encoding");
    Ok(text.into())
}

pub(crate) fn parse(text: &str) -> anyhow::Result<Table> {
    text.parse().map_err(|error: toml::de::Error| {
        let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
        anyhow!("line {} is not valid TOML: {}", before.split(|byte| *byte == b'\n').count(), error.message().trim())
    })
}

/// What the `include` key led to.
#[derive(Clone, Default)]
pub(crate) struct Included {
    files: Vec<PathBuf>,
    /// The folders that patterns begin in, and that do not exist.
    pub missing_folders: Vec<PathBuf>,
    pub(super) by_pattern: Includes,
}

impl Included {
    /// Fails if files are gone from `new` only because their folder is, as when a volume is not mounted.
    pub(crate) fn allow_reload_to(&self, new: &Self) -> anyhow::Result<()> {
        match new.missing_folders.iter().find(|folder| self.files.iter().any(|file| is_within(file, folder))) {
            Some(folder) => bail!("include: the folder {folder:?} is missing; to remove what it held, leave it empty"),
            None => Ok(()),
        }
    }
}

/// A pattern's matches lose its leading `./`, so both paths are made absolute first.
fn is_within(file: &Path, folder: &Path) -> bool {
    matches!([file, folder].map(std::path::absolute), [Ok(file), Ok(folder)] if file.starts_with(&folder))
}

/// Adds `part` of the files that `patterns` match to the table of the `main` one. No two files may set the same key.
pub(super) fn include(table: &mut Table, main: &Path, patterns: &[String], part: Part) -> anyhow::Result<Included> {
    let (folder, mut included) = (main.parent().unwrap_or(Path::new("")), Included::default());
    // Patterns may overlap, and one such as "*.toml" matches the main file too.
    let mut seen = HashMap::<_, _>::from_iter(main.canonicalize().map(|main| (main, BTreeSet::new())));
    for pattern in patterns {
        let (missing, mut workspaces) = (missing_folder(folder, pattern).context("include")?, BTreeSet::new());
        for path in matches(folder, pattern, part).context("include")? {
            let in_file = match seen.entry(path.canonicalize().unwrap_or_else(|_| path.clone())) {
                Entry::Occupied(read) => read.into_mut(),
                Entry::Vacant(unread) => unread.insert(add_file(table, &path, part)?),
            };
            workspaces.extend(in_file.iter().cloned());
            included.files.push(path);
        }
        included.by_pattern.insert(pattern.clone(), missing.is_none().then_some(workspaces));
        included.missing_folders.extend(missing);
    }
    Ok(included)
}

/// Returns the workspaces that the file has settings for, with [`SHARED`] if it has any other key.
fn add_file(table: &mut Table, path: &Path, part: Part) -> anyhow::Result<BTreeSet<String>> {
    let bytes = fs::read(path).with_context(|| format!("include: cannot read {path:?}"));
    let text = bytes.and_then(|bytes| decode(path, &bytes));
    if part != Part::Whole && !text.as_ref().is_ok_and(|text| part.is_in(text)) {
        return Ok(BTreeSet::new());
    }
    let more = part.of_file(parse(&text?).with_context(|| format!("in {path:?}"))?);
    let named = more.get(WORKSPACES).and_then(Value::as_table).into_iter().flat_map(Table::keys).cloned();
    let workspaces = named.chain(more.keys().any(|key| key != WORKSPACES).then(|| SHARED.into())).collect();
    add(table, more, "").with_context(|| format!("in {path:?}"))?;
    Ok(workspaces)
}

/// The folder before a pattern's first wildcard, if it does not exist. One that cannot be listed is an error, since the
/// pattern would take it for empty.
fn missing_folder(folder: &Path, pattern: &str) -> anyhow::Result<Option<PathBuf>> {
    let is_plain = |path: &&Path| path.to_str().is_some_and(|path| Pattern::escape(path) == path);
    let Some(plain) = Path::new(pattern).ancestors().find(is_plain).filter(|plain| *plain != Path::new(pattern)) else {
        return Ok(None);
    };
    let folder = folder.join(plain);
    match fs::read_dir(Path::new(".").join(&folder)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Some(folder)),
        listed => listed.map(|_| None).with_context(|| format!("cannot read the folder {folder:?}")),
    }
}

/// A pattern may match nothing, but a plain name must exist.
fn matches(folder: &Path, pattern: &str, part: Part) -> anyhow::Result<Vec<PathBuf>> {
    if Pattern::escape(pattern) == pattern {
        return Ok(vec![folder.join(pattern)]);
    }
    let whole = Path::new(&Pattern::escape(&folder.to_string_lossy())).join(pattern);
    // Editors and Kubernetes keep hidden copies beside the files.
    let options = MatchOptions { require_literal_leading_dot: true, ..MatchOptions::new() };
    let found = glob::glob_with(&whole.to_string_lossy(), options)?;
    Ok(found.filter(|path| path.is_ok() || part == Part::Whole).collect::<Result<_, _>>()?)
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
