//! The manual's tables of what each kind passes on and can send must say what the examples show.

use serde_json::json;

use super::{
    all,
    examples::{Examples, Row},
};
use crate::{
    message::Piece,
    providers::{
        Unfit,
        test_sender::{Sender, file, text_part},
    },
};

const PAGE: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/sources/README.md"));

fn cells(line: &str) -> Vec<&str> {
    line.trim_matches('|').split('|').map(str::trim).collect()
}

/// The header of the table under a heading, and its line for a kind.
fn line_of(heading: &str, kind: &str, examples: &Examples) -> (Vec<&'static str>, Vec<&'static str>) {
    let section = PAGE.lines().skip_while(|line| *line != heading);
    let mut table =
        section.skip_while(|line| !line.starts_with('|')).take_while(|line| line.starts_with('|')).map(cells);
    let (header, lines) = (table.next().unwrap(), Vec::from_iter(table.skip(1)));
    assert_eq!(lines.len(), all().count());
    let name = format!("[`{kind}`]({kind}.md){}", examples.format.map(|it| format!(": {it}")).unwrap_or_default());
    let line = lines.into_iter().find(|line| line[0] == name).unwrap_or_else(|| panic!("no line begins with {name}"));
    (header, line)
}

/// A cell is `No` exactly if the kind has no example. Any other cell may say more than `Yes`.
#[test]
fn the_table_of_kinds_agrees_with_the_examples() {
    for (kind, examples) in all() {
        let (header, line) = line_of("## What each kind passes on", kind, &examples);
        let columns: [(&str, &[&Row]); 11] = [
            ("Choices", &[&examples.choice]),
            ("Places", &[&examples.place]),
            ("Contacts", &[&examples.contact]),
            ("Quotes", &[&examples.quote]),
            ("Threads", &[&examples.thread]),
            ("Edits", &[&examples.edit]),
            ("Deletions", &[&examples.deletion]),
            ("History", &[&examples.history]),
            ("Your own messages", &[&examples.echo, &examples.bot_echo, &examples.staff_echo]),
            ("Tells staff from bot", &[&examples.staff_echo]),
            ("Sender's aliases", &[&examples.alias]),
        ];
        assert_eq!((header.len(), line.len()), (1 + columns.len(), 1 + columns.len()));
        for ((title, cell), (expected_title, rows)) in header.iter().zip(line).skip(1).zip(columns) {
            assert_eq!(*title, expected_title);
            assert_eq!(cell == "No", rows.iter().all(|row| row.0.is_empty()), "{kind}: {title} says {cell}");
        }
    }
}

/// The text limit, as the manual words it.
fn text_limit(sender: &Sender) -> String {
    const LENGTH: usize = 10_000;
    let fit = |character: &str| {
        let pieces = sender.plan(&character.repeat(LENGTH), &[], json!({})).unwrap().concat();
        if let Piece::Text(first) = &pieces[0] { first.chars().count() } else { 0 }
    };
    let unit = match fit("a") / fit("😀") {
        1 => "code points",
        2 => "UTF-16 units",
        _ => "bytes",
    };
    if fit("a") == LENGTH { "None".into() } else { format!("{} {unit}", fit("a")) }
}

/// A cell begins with what the kind does, and may say more.
#[tokio::test]
async fn the_table_of_replies_agrees_with_what_each_kind_does() {
    for (kind, examples) in all() {
        let (header, line) = line_of("## What each kind can send", kind, &examples);
        let (mut sender, replies) = (Sender::new(kind, &examples.replies.question).await, examples.replies);
        let (photos, part) = (vec![file("image/jpeg", 1000); 10], text_part("a"));
        let album = sender.plan("", &photos, json!({})).unwrap()[0].len();
        let takes_documents = sender.plan("", &[file("application/pdf", 1000)], json!({})).is_ok();
        sender.files.public_url = None;
        let is_by_url = matches!(
            sender.plan("", &photos, json!({})),
            Err(Unfit::CannotReply(cause)) if cause.contains("intake.public_url")
        );
        let call = sender.call(&part);
        let prepared = sender.sending().prepare(&call).await.unwrap();
        let settled_by = match (prepared.is_marked, sender.sending().look_up(&call).is_some()) {
            _ if sender.sending().repeats_safely() => "A repeat",
            (true, true) => "Its mark or a look-up",
            (true, false) => "Its mark",
            _ if prepared.has_plain_echo => "An echo's text",
            _ => "A person",
        };
        let yes_if = |it_does| String::from(if it_does { "Yes" } else { "No" });
        let columns = [
            ("Text in one message", text_limit(&sender)),
            ("Photos in one call", album.to_string()),
            ("Documents", yes_if(takes_documents)),
            ("Files by URL only", yes_if(is_by_url)),
            ("Quotes", yes_if(replies.quote.is_some())),
            ("Typing", yes_if(replies.typing.is_some())),
            ("Receipts", yes_if(!replies.receipts.is_empty())),
            ("A send in doubt is settled by", settled_by.into()),
        ];
        assert_eq!((header.len(), line.len()), (1 + columns.len(), 1 + columns.len()));
        for ((title, cell), (expected_title, expected)) in header.iter().zip(line).skip(1).zip(columns) {
            assert_eq!(*title, expected_title);
            let agrees = format!("{} ", cell.replace([',', '.'], "")).starts_with(&format!("{expected} "));
            assert!(agrees, "{kind}: {title} says {cell}, and not {expected}");
        }
    }
}
