//! Everything that reaches a terminal goes through here, so that no sender's text arrives with its control characters.

use std::{
    fmt::Display,
    io::{self, Write},
};

use albumd_platform::time::Time;
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

/// The flag that chooses between people and scripts.
#[derive(Args)]
pub(crate) struct Format {
    /// Print JSON, one object on each line
    #[arg(long, global = true, display_order = 99)]
    pub json: bool,
}

/// Whether a character could move the cursor, begin an escape sequence or reorder the line.
pub(crate) fn is_unsafe(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn escape(text: &str, spell: impl Fn(char) -> String) -> String {
    text.chars().fold(String::new(), |mut safe, character| {
        if is_unsafe(character) {
            safe.push_str(&spell(character))
        } else {
            safe.push(character)
        }
        safe
    })
}

fn safe(text: &str) -> String {
    escape(text, |character| character.escape_default().to_string())
}

/// Prints one line.
pub(crate) fn line(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{}", safe(&text.to_string()))
}

/// Prints one line that is not the command's result.
pub(crate) fn note(text: impl Display) {
    let _nowhere_to_report = writeln!(io::stderr(), "{}", safe(&text.to_string()));
}

/// JSON that is safe to show, with no line break of any kind.
pub(crate) fn json_line(value: &serde_json::Value) -> String {
    escape(&value.to_string(), |character| format!("\\u{:04x}", u32::from(character)))
}

pub(crate) fn json(value: &serde_json::Value) -> io::Result<()> {
    writeln!(io::stdout(), "{}", json_line(value))
}

/// Prints a message of the API in protobuf's JSON mapping.
pub(crate) fn message(message: &impl prost::Name) -> anyhow::Result<()> {
    Ok(json(&albumd_proto::to_json(message).map_err(anyhow::Error::from_boxed)?)?)
}

/// Prints a table, or says `when_empty`.
pub(crate) fn table<const N: usize>(
    header: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
    when_empty: &str,
) -> io::Result<()> {
    let mut table = comfy_table::Table::new();
    table
        .load_style(comfy_table::presets::NOTHING)
        .set_header(header)
        .add_rows(rows.into_iter().map(|row| row.map(|cell| safe(&cell))));
    table.column_iter_mut().for_each(|column| _ = column.set_padding((0, 2)));
    if table.is_empty() {
        note(when_empty);
        return Ok(());
    }
    writeln!(io::stdout(), "{}", table.trim_fmt())
}

/// The start of a text, for a table's cell.
pub(crate) fn brief(text: &str) -> String {
    text.char_indices().nth(48).map_or_else(|| text.into(), |(end, _)| format!("{}…", &text[..end]))
}

/// A time in the machine's own zone.
pub(crate) fn when(time: impl Into<Time>) -> String {
    let time = jiff::Timestamp::from_microsecond(time.into().0).unwrap_or_default();
    time.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime("%F %T%.3f").to_string()
}

/// An enum's value in words: `QuietPeriod` as `quiet period`.
pub(crate) fn words(value: impl std::fmt::Debug) -> String {
    let spaced = format!("{value:?}")
        .chars()
        .flat_map(|character| character.is_uppercase().then_some(' ').into_iter().chain([character]))
        .collect::<String>();
    spaced.trim().to_lowercase()
}

/// `1 file`, `2 files`.
pub(crate) fn count<N: Display + PartialEq + From<u8>>(number: N, noun: &str) -> String {
    format!("{number} {noun}{}", if number == N::from(1) { "" } else { "s" })
}

/// A progress bar, which shows only on a terminal.
pub(crate) fn progress(length: u64, template: &str) -> anyhow::Result<ProgressBar> {
    Ok(ProgressBar::new(length)
        .with_style(ProgressStyle::with_template(template)?)
        .with_finish(indicatif::ProgressFinish::AndClear))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelt_out_and_other_text_is_left_alone() {
        assert_eq!(safe("a\x1b[2J\r\n\u{9b}\u{202e}"), r"a\u{1b}[2J\r\n\u{9b}\u{202e}");
        assert_eq!(safe("相簿 👨‍👩‍👧 \"q\""), "相簿 👨‍👩‍👧 \"q\"");
    }
}
