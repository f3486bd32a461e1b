//! Secrets in the configuration. They have no `Display`, and neither `Debug` nor a parse error shows them.

use std::{fs, path::PathBuf};

use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;
use subtle::ConstantTimeEq;

/// One secret, written as text or as `{ file = "path" }`.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Written")]
pub struct Secret(SecretString);

impl Secret {
    /// The secret itself, for the one place that must send or use it.
    pub fn expose(&self) -> &str {
        self.0.expose_secret()
    }

    /// Compares in constant time.
    pub fn matches(&self, given: &[u8]) -> bool {
        self.expose().as_bytes().ct_eq(given).into()
    }
}

impl PartialEq for Secret {
    fn eq(&self, other: &Self) -> bool {
        self.matches(other.expose().as_bytes())
    }
}

impl From<&str> for Secret {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

/// Secrets in rotation: the first is used, and any is accepted. A file holds one on each line.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "Written")]
pub struct Secrets(Vec<Secret>);

impl std::ops::Deref for Secrets {
    type Target = [Secret];

    fn deref(&self) -> &[Secret] {
        &self.0
    }
}

impl<const N: usize> From<[&str; N]> for Secrets {
    fn from(texts: [&str; N]) -> Self {
        Self(texts.map(Secret::from).into())
    }
}

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "expected text in quotes, a list of such, or { file = \"path\" }")]
enum Written {
    Text(String),
    List(Vec<Written>),
    File { file: PathBuf },
}

impl Written {
    fn read_into(self, secrets: &mut Vec<Secret>) -> Result<(), String> {
        match self {
            Self::Text(text) if text.trim().is_empty() => return Err("a secret must not be empty".into()),
            Self::Text(text) => secrets.push(text.trim_matches(['\r', '\n']).into()),
            Self::List(list) => list.into_iter().try_for_each(|item| item.read_into(secrets))?,
            Self::File { file } => {
                let text = fs::read_to_string(&file).map_err(|error| format!("cannot read {file:?}: {error}"))?;
                let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
                secrets.extend(lines.filter(|line| !line.is_empty()).map(Secret::from));
            }
        }
        Ok(())
    }
}

impl TryFrom<Written> for Secrets {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        let mut secrets = Vec::new();
        written.read_into(&mut secrets)?;
        Ok(Self(secrets))
    }
}

impl TryFrom<Written> for Secret {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        match <[Self; 1]>::try_from(Secrets::try_from(written)?.0) {
            Ok([secret]) => Ok(secret),
            Err(secrets) => Err(format!("expected one secret, found {}", secrets.len())),
        }
    }
}
