//! The manual's table of what each kind passes on must say what the examples show.

use super::{all, examples::Row};

const PAGE: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/sources/README.md"));

fn cells(line: &str) -> Vec<&str> {
    line.trim_matches('|').split('|').map(str::trim).collect()
}

/// A cell is `No` exactly if the kind has no example. Any other cell may say more than `Yes`.
#[test]
fn the_table_of_kinds_agrees_with_the_examples() {
    let section = PAGE.lines().skip_while(|line| *line != "## What each kind passes on");
    let mut table =
        section.skip_while(|line| !line.starts_with('|')).take_while(|line| line.starts_with('|')).map(cells);
    let (header, lines) = (table.next().unwrap(), Vec::from_iter(table.skip(1)));
    assert_eq!(lines.len(), all().count());

    for (kind, examples) in all() {
        let name = format!("[`{kind}`]({kind}.md){}", examples.format.map(|it| format!(": {it}")).unwrap_or_default());
        let line = lines.iter().find(|line| line[0] == name).unwrap_or_else(|| panic!("no line begins with {name}"));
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
            assert_eq!(*cell == "No", rows.iter().all(|row| row.0.is_empty()), "{name}: {title} says {cell}");
        }
    }
}
