//! Laying the environment over the file. No error here quotes either, since both hold secrets.

use anyhow::{anyhow, bail};
use config::{Config, File, FileFormat};

pub(super) const PREFIX: &str = "ALBUMD__";

pub(super) fn merge(file: &toml::Table, environment: &[(String, String)]) -> anyhow::Result<Config> {
    let mut builder = Config::builder().add_source(File::from_str(&file.to_string(), FileFormat::Toml));
    for (name, value) in environment {
        // Deployment tools pass an unset variable on as an empty one.
        let Some(path) = name.strip_prefix(PREFIX).filter(|_| !value.is_empty()) else { continue };
        // A list or a table is written as in the file. Anything else is text, which becomes what its key needs.
        let value: config::Value = match (value.trim().parse(), value.trim().as_bytes()) {
            (Ok(structured @ (toml::Value::Array(_) | toml::Value::Table(_))), _) => structured.try_into()?,
            (_, [b'[', .., b']'] | [b'{', .., b'}']) => {
                bail!("{name}: write a list or a table as in the file, and keep its quotes from the shell")
            }
            _ => value.as_str().into(),
        };
        builder = builder.set_override(key(path, file), value).map_err(|_| anyhow!("{name} names no key"))?;
    }
    Ok(builder.build()?)
}

/// The key that a variable names. A shell allows no `-`, so `MY_SHOP` also stands for the file's `My-Shop`.
fn key(path: &str, file: &toml::Table) -> String {
    let mut table = Some(file);
    let parts = path.split("__").map(|part| {
        let exact = part.to_lowercase();
        let alike = table.and_then(|table| {
            let is_alike = |(key, _): &(&String, _)| key.replace('-', "_").eq_ignore_ascii_case(part);
            table.get_key_value(&exact).or_else(|| table.iter().find(is_alike))
        });
        table = alike.and_then(|(_, value)| value.as_table());
        alike.map_or(exact, |(key, _)| key.clone())
    });
    Vec::from_iter(parts).join(".")
}
