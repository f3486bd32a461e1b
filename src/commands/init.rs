//! `albumd init`.

use std::path::Path;

use anyhow::ensure;
use clap::{
    Args,
    builder::{PossibleValue, PossibleValuesParser},
};

use crate::{
    config::{DEFAULT_FILE, FILL_IN, starter},
    output::line,
};

#[derive(Args)]
pub(crate) struct Init {
    /// The kinds of source to set up. Messenger, Instagram and WhatsApp's Cloud API are `meta`
    #[arg(value_name = "KIND", ignore_case = true, value_parser = PossibleValuesParser::new(starter::kinds().map(with_aliases)))]
    kinds: Vec<String>,
}

/// People know Meta's three platforms by their own names.
fn with_aliases(kind: &'static str) -> PossibleValue {
    PossibleValue::new(kind).aliases(if kind == "meta" { &["whatsapp", "messenger", "instagram"][..] } else { &[] })
}

impl Init {
    pub(crate) fn run(self, file: Option<&Path>) -> anyhow::Result<()> {
        let is_named = |kind: &&'static str| self.kinds.iter().any(|named| with_aliases(kind).matches(named, true));
        let (path, kinds) =
            (file.unwrap_or(Path::new(DEFAULT_FILE)), Vec::from_iter(starter::kinds().filter(is_named)));
        ensure!(
            starter::write(path, &kinds)?,
            "{path:?} exists, and is left as it is: add a source to it as docs/sources describes, or use another folder"
        );
        let name = path.to_string_lossy();
        let albumd = if file.is_some() { format!("albumd -c {}", shlex::try_quote(&name)?) } else { "albumd".into() };
        Ok(next_steps(&albumd, &name, &kinds).lines().try_for_each(line)?)
    }
}

fn next_steps(albumd: &str, file: &str, kinds: &[&str]) -> String {
    let mut text = format!(
        "Wrote {file}, with fresh secrets. Only you can read it.

Try your bot now, with no provider. Run each of these in a terminal of its own, in this folder:

  {albumd} serve
  {albumd} run python bot.py    # or whatever starts your bot. It gets ALBUMD_URL and ALBUMD_TOKEN
  {albumd} chat

"
    );
    if kinds.is_empty() {
        return text + &format!("To connect a provider, uncomment its source in {file} and fill it in.");
    }
    text += &format!("To connect your provider, replace each {FILL_IN} in {file}. Until then its source is off.\n\n");
    for kind in kinds {
        text.extend(starter::directions(kind).map(|line| format!("  {line}\n")));
        text += "\n";
    }
    text + &format!(
        "YOUR_HOST is an address of yours that serves HTTPS and passes requests on to 127.0.0.1:8080.
Then start `{albumd} serve` again. While it runs, `{albumd} check` looks for mistakes."
    )
}
