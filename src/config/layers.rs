//! Laying the environment over the file. No error here quotes either, since both hold secrets.

use anyhow::{anyhow, bail};
use config::{Config, ConfigError, File, FileFormat};

pub(super) const PREFIX: &str = "ALBUMD__";

pub(super) fn merge(text: &str, environment: impl IntoIterator<Item = (String, String)>) -> anyhow::Result<Config> {
    if let Err(error) = text.parse::<toml::Table>() {
        let line =
            error.span().map_or(1, |span| 1 + text.bytes().take(span.start).filter(|byte| *byte == b'\n').count());
        bail!("line {line} is not valid TOML: {}", error.message().trim());
    }
    let mut builder = Config::builder().add_source(File::from_str(text, FileFormat::Toml));
    for (name, value) in environment {
        // Deployment tools pass an unset variable on as an empty one.
        let Some(key) = name.strip_prefix(PREFIX).filter(|_| !value.is_empty()) else { continue };
        // A list or a table is written as in the file. Anything else is text, which becomes what its key needs.
        let value: config::Value = match value.trim().parse() {
            Ok(structured @ (toml::Value::Array(_) | toml::Value::Table(_))) => structured.try_into()?,
            _ => value.into(),
        };
        builder = builder
            .set_override(key.to_lowercase().replace("__", "."), value)
            .map_err(|_| anyhow!("{name} names no key"))?;
    }
    Ok(builder.build()?)
}

/// An error as `the.whole.key: what is wrong`. `table` is the key of what was being read.
pub(super) fn describe(table: &str, error: ConfigError) -> anyhow::Error {
    let (key, problem) = match error {
        ConfigError::Type { key, expected, .. } => (key, format!("expected {expected}")),
        ConfigError::At { key, error, .. } => (key, error.to_string()),
        ConfigError::NotFound(key) => (Some(key), "it is missing".into()),
        other => (None, other.to_string()),
    };
    // serde quotes a value of the wrong type, which may be a secret under the wrong key.
    let problem = match problem.strip_prefix("invalid type").and_then(|rest| rest.rsplit_once(", expected ")) {
        Some((_, expected)) => format!("expected {expected}"),
        None => problem,
    };
    let unknown = problem.strip_prefix("unknown field `").and_then(|rest| rest.split_once("`, "));
    let path = [Some(table), key.as_deref(), unknown.map(|(name, _)| name)].into_iter().flatten();
    let path = Vec::from_iter(path.filter(|part| !part.is_empty())).join(".");
    match unknown {
        Some((_, known)) => anyhow!("{path}: unknown key; {known}"),
        None => anyhow!("{path}: {problem}"),
    }
}
