//! One service's part of a stored workspace, and the placeholders that stand for its secrets.

use std::collections::HashMap;

use anyhow::{Context, bail};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Table, keys::Keys};
use crate::identity::digest;

/// Says whether the key at this path inside a workspace's table holds secrets.
pub type IsSecret = fn(&[&str]) -> bool;

const PLACEHOLDER: &str = "<secret";

/// It is only ever stored encrypted.
#[derive(Default, Serialize, Deserialize)]
pub struct Part {
    /// A placeholder is a hash with this, so that it can be told from others and gives no way to guess its secret.
    salt: u64,
    /// The service's own keys.
    pub settings: Map<String, Value>,
    /// Whatever else the service keeps with them.
    #[serde(default)]
    pub notes: Value,
}

impl Part {
    /// Decrypts it. No bytes stand for a workspace that has no settings yet.
    pub fn open(keys: &Keys, workspace: &str, sealed: &[u8]) -> anyhow::Result<Self> {
        if sealed.is_empty() {
            return Ok(Self { salt: rand::random(), ..Self::default() });
        }
        serde_json::from_slice(&keys.open(workspace, sealed)?).ok().context("stored settings are unreadable")
    }

    /// Encrypts it.
    pub fn seal(&self, keys: &Keys, workspace: &str) -> anyhow::Result<Vec<u8>> {
        keys.seal(workspace, serde_json::to_vec(self)?)
    }

    /// Takes new settings, in which a placeholder stands for a secret that the same key has now.
    ///
    /// `store` gives the form in which a new secret is kept. An error begins with the path of its key.
    pub fn replace(
        &mut self,
        mut given: Map<String, Value>,
        is_secret: IsSecret,
        store: impl Fn(&[&str], &str) -> anyhow::Result<String>,
    ) -> anyhow::Result<()> {
        let (salt, mut earlier) = (self.salt, HashMap::new());
        visit_secrets(&mut self.settings.clone(), is_secret, &mut |path, secret| {
            earlier.insert(placeholder(salt, path, secret), secret.clone());
            Ok(())
        })?;
        visit_secrets(&mut given, is_secret, &mut |path, secret| {
            *secret = match earlier.get(secret) {
                // The files of this machine are not a customer's to read.
                _ if path.len() > 1 && path.ends_with(&["file"]) => bail!("give the secret itself, and not a file"),
                Some(kept) if placeholder(salt, path, kept) == *secret => kept.clone(),
                _ if secret.starts_with(PLACEHOLDER) => bail!("the placeholder stands for no secret that this key has"),
                _ => store(path, secret)?,
            };
            Ok(())
        })?;
        self.settings = given;
        Ok(())
    }

    /// Its settings, with a placeholder for each secret.
    pub fn shown(&self, is_secret: IsSecret) -> Map<String, Value> {
        replace_secrets(self.settings.clone(), is_secret, |path, secret| placeholder(self.salt, path, secret))
    }

    /// Its settings, as a file would give them.
    pub fn table(&self) -> anyhow::Result<Table> {
        Ok(Table::deserialize(&self.settings)?)
    }
}

/// A file's table for a workspace, as the API shows it.
pub fn without_secrets(table: Table, is_secret: IsSecret) -> anyhow::Result<Map<String, Value>> {
    Ok(replace_secrets(super::read("", table)?, is_secret, |_, _| format!("{PLACEHOLDER}>")))
}

fn placeholder(salt: u64, path: &[&str], secret: &str) -> String {
    let hash: [u8; 6] = digest(&[&salt.to_be_bytes(), path.join(".").as_bytes(), secret.as_bytes()]);
    format!("{PLACEHOLDER} {}>", hex::encode(hash))
}

fn replace_secrets(
    mut settings: Map<String, Value>,
    is_secret: IsSecret,
    replacement: impl Fn(&[&str], &str) -> String,
) -> Map<String, Value> {
    let _never_fails = visit_secrets(&mut settings, is_secret, &mut |path, secret| {
        *secret = replacement(path, secret);
        Ok(())
    });
    settings
}

/// A URL with a user or a password is a secret under any key.
fn is_or_stands_for_a_login(text: &str) -> bool {
    text.starts_with(PLACEHOLDER) || url::Url::parse(text).is_ok_and(|url| url.authority().contains('@'))
}

type Visit<'a> = &'a mut dyn FnMut(&[&str], &mut String) -> anyhow::Result<()>;

/// Visits each text under a key that holds secrets, however deep in lists and tables it is.
fn visit_secrets(settings: &mut Map<String, Value>, is_secret: IsSecret, visit: Visit<'_>) -> anyhow::Result<()> {
    fn walk<'a>(
        value: &'a mut Value,
        path: &mut Vec<&'a str>,
        is_secret: IsSecret,
        visit: Visit<'_>,
    ) -> anyhow::Result<()> {
        match value {
            Value::String(text)
                if is_or_stands_for_a_login(text) || (1..=path.len()).any(|length| is_secret(&path[..length])) =>
            {
                visit(path, text).map_err(|error| anyhow::anyhow!("{}: {error}", path.join(".")))
            }
            Value::Array(items) => items.iter_mut().try_for_each(|item| walk(item, path, is_secret, visit)),
            Value::Object(members) => members.iter_mut().try_for_each(|(name, member)| {
                path.push(name);
                walk(member, path, is_secret, visit).map(|()| _ = path.pop())
            }),
            _ => Ok(()),
        }
    }
    settings.iter_mut().try_for_each(|(name, value)| walk(value, &mut vec![name], is_secret, visit))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const IS_SECRET: IsSecret = |path| matches!(path, ["tokens" | "key"]);

    fn put(part: &mut Part, given: Value) -> Result<Value, String> {
        let stored = part.replace(given.as_object().unwrap().clone(), IS_SECRET, |_, secret| Ok(secret.into()));
        stored.map(|()| part.shown(IS_SECRET).into()).map_err(|error| error.to_string())
    }

    #[test]
    fn a_placeholder_keeps_its_secret_wherever_it_moves_in_its_list_and_however_often_it_is_put() {
        let mut part = Part::default();
        let shown = put(&mut part, json!({ "tokens": "old", "wait": "2s" })).unwrap();
        assert!(!shown.to_string().contains("old") && shown["wait"] == "2s");
        for _ in 0..2 {
            put(&mut part, json!({ "tokens": ["new", shown["tokens"]] })).unwrap();
            assert_eq!(part.settings["tokens"], json!(["new", "old"]));
        }
    }

    #[test]
    fn a_url_with_a_login_is_a_secret_under_any_key() {
        let (mut part, given) =
            (Part::default(), json!({ "a": "https://hidden@a.example", "b": "https://b.example/@b" }));
        let shown = put(&mut part, given.clone()).unwrap();
        assert!(!shown.to_string().contains("hidden") && shown["b"] == given["b"]);
        put(&mut part, shown).unwrap();
        assert_eq!(Value::from(part.settings), given);
    }

    #[test]
    fn a_placeholder_under_another_key_and_a_file_are_refused_and_change_nothing() {
        let mut part = Part::default();
        let shown = put(&mut part, json!({ "tokens": "old" })).unwrap();
        assert!(put(&mut part, json!({ "key": shown["tokens"] })).unwrap_err().starts_with("key: the placeholder"));
        for file in [json!({ "file": "token.txt" }), json!([[{ "file": "token.txt" }]])] {
            assert!(
                put(&mut part, json!({ "key": file })).unwrap_err().starts_with("key.file: give the secret itself")
            );
        }
        assert_eq!(part.settings["tokens"], "old");
    }
}
