//! serde's errors in the words of the file, and without the value, which may be a secret under the wrong key.

use anyhow::anyhow;
use config::ConfigError;

/// An error as `the.whole.key: what is wrong`. `table` is the key of what was being read.
pub fn describe(table: &str, error: ConfigError) -> anyhow::Error {
    let (key, problem) = match error {
        ConfigError::Type { key, expected, .. } => (key, expectation(expected)),
        ConfigError::At { key, error, .. } => (key, error.to_string()),
        ConfigError::NotFound(key) => (Some(key), "it is missing".into()),
        other => (None, other.to_string()),
    };
    let unknown = problem.strip_prefix("unknown field `").and_then(|rest| rest.split_once("`, "));
    let path = [Some(table), key.as_deref(), unknown.map(|(name, _)| name)].into_iter().flatten();
    let path = Vec::from_iter(path.filter(|part| !part.is_empty())).join(".");
    match unknown {
        Some((_, known)) => anyhow!("{path}: unknown key; {known}"),
        None => anyhow!("{path}: {}", without_value(&problem)),
    }
}

fn without_value(problem: &str) -> String {
    // A key that takes one value or a list fails once as each.
    let problem = match problem.split_once("\n  One: ").and_then(|(_, both)| both.split_once("\n  Many: ")) {
        Some((one, many)) if one.starts_with("invalid type: sequence") || one.starts_with("invalid length") => many,
        Some((one, _)) => one,
        None => problem,
    };
    let quotes = ["invalid type", "invalid value", "unknown variant"].iter().any(|start| problem.starts_with(start));
    match (problem.rsplit_once(", expected ").filter(|_| quotes), problem.split_once(": \"")) {
        (Some((_, expected)), _) => expectation(expected),
        (None, Some((cause, _url))) => format!("expected a URL such as \"https://host:port\" ({cause})"),
        (None, None) => problem.into(),
    }
}

fn expectation(expected: &str) -> String {
    let plainly = match expected {
        "a duration" => "a duration such as \"30s\" or \"2m\"",
        "parsable string" => "a size such as \"2 GiB\"",
        "a map" => "a table",
        other if other.starts_with("struct ") => "a table",
        other => other,
    };
    format!("expected {plainly}")
}
