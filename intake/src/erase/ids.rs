//! Finding ids in a body of which no parser can tell whose it is. It may be broken JSON, or no JSON at all.

/// The ids of one person or thing.
pub(super) struct Ids(Vec<String>);

impl Ids {
    /// `None` if all of them are empty.
    pub(super) fn new<'a>(ids: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let ids = Vec::from_iter(ids.into_iter().filter(|id| !id.is_empty()).map(String::from));
        (!ids.is_empty()).then_some(Self(ids))
    }

    /// Whether the text has any of them as a whole string, or as a number under a name that ends in "id".
    pub(super) fn are_in(&self, text: &str) -> bool {
        self.0.iter().any(|id| match id.split_once('@').filter(|(user, _)| user.parse::<u64>().is_ok()) {
            // A WhatsApp address has several spellings, and is also a part of longer ids.
            Some((user, _)) => around(text, user).any(|(before, after)| {
                let after_device = after.strip_prefix(':').map_or(after, |device| device.trim_start_matches(is_digit));
                !before.ends_with(is_digit) && after_device.starts_with('@')
            }),
            None => around(text, id).any(|(before, after)| {
                (before.ends_with('"') && after.starts_with('"'))
                    || (ends_with_id_name(before) && !after.starts_with(is_digit))
            }),
        })
    }
}

/// What comes before and after each place that has `word`.
fn around<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
    text.match_indices(word).map(move |(at, _)| (&text[..at], &text[at + word.len()..]))
}

fn ends_with_id_name(text: &str) -> bool {
    let name = text.trim_ascii_end().strip_suffix(':').unwrap_or_default().trim_ascii_end();
    name.as_bytes().last_chunk::<3>().is_some_and(|end| end.eq_ignore_ascii_case(b"id\""))
}

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_is_found_only_where_it_is_whole() {
        let ids = Ids::new(["42", "155@c.us"]).unwrap();
        for text in [r#"{"from": "42""#, r#"{"chatId" : 42"#, r#""true_155@lid_A""#, r#""155:3@s.whatsapp.net""#] {
            assert!(ids.are_in(text), "{text}");
        }
        for text in [r#""142""#, r#""42 apples""#, r#""id": 421"#, r#""size": 42"#, r#""2155@c.us""#, r#""1556@c.us""#]
        {
            assert!(!ids.are_in(text), "{text}");
        }
    }
}
