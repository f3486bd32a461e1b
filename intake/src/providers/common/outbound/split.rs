//! Splitting a text into the pieces that a provider takes.

use unicode_segmentation::UnicodeSegmentation;

/// The longest text of one message.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TextLimit {
    most: usize,
    unit: Unit,
}

#[derive(Clone, Copy, Debug)]
enum Unit {
    CodePoints,
    Utf16,
    Bytes,
}

/// What a cut comes between. The later in this list, the better the place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Between {
    Characters,
    Words,
    Sentences,
    Paragraphs,
    /// Only white space follows.
    Nothing,
}

impl Between {
    fn texts(before: &str, after: &str) -> Self {
        let gap = after.strip_suffix(after.trim_start()).unwrap_or_default();
        let ends_with = |marks: &[char]| before.ends_with(marks);
        match gap.matches('\n').count() {
            _ if gap.len() == after.len() => Self::Nothing,
            2.. => Self::Paragraphs,
            1 => Self::Sentences,
            // These end a sentence in scripts that have no spaces.
            0 if ends_with(&['。', '！', '？']) => Self::Sentences,
            0 if gap.is_empty() => Self::Characters,
            0 if ends_with(&['.', '!', '?', '…', '؟', '।']) => Self::Sentences,
            0 => Self::Words,
        }
    }
}

impl TextLimit {
    pub(crate) const NONE: Self = Self::bytes(usize::MAX);

    /// It also stands for a limit that a provider does not state.
    pub(crate) const WHATSAPP: Self = Self::utf16(4096);

    pub(crate) const fn code_points(most: usize) -> Self {
        Self { most, unit: Unit::CodePoints }
    }

    /// For a limit in "characters" too, since no way of counting those gives more.
    pub(crate) const fn utf16(most: usize) -> Self {
        Self { most, unit: Unit::Utf16 }
    }

    pub(crate) const fn bytes(most: usize) -> Self {
        Self { most, unit: Unit::Bytes }
    }

    fn length(self, text: &str) -> usize {
        text.chars().map(|character| self.length_of(character)).sum()
    }

    fn length_of(self, character: char) -> usize {
        match self.unit {
            Unit::CodePoints => 1,
            Unit::Utf16 => character.len_utf16(),
            Unit::Bytes => character.len_utf8(),
        }
    }

    /// The pieces in order. A text that fits stays as it is, and any other loses the white space around each piece.
    pub(crate) fn split(self, text: &str) -> Vec<&str> {
        if self.length(text) <= self.most {
            return Vec::from_iter(Some(text).filter(|text| !text.trim().is_empty()));
        }
        let (mut pieces, mut rest) = (Vec::new(), after_space(text));
        let mut left = self.length(rest);
        while !rest.is_empty() {
            let (piece, after) = rest.split_at(self.first_cut(rest, left));
            let next = after_space(after);
            left -= self.length(&rest[..rest.len() - next.len()]);
            pieces.push(piece);
            rest = next;
        }
        pieces
    }

    /// Where the first piece of a text of this length ends. It reads no further than one piece and the space after it.
    fn first_cut(self, text: &str, length: usize) -> usize {
        let mut used = 0;
        let too_much = text.char_indices().find(|(_, character)| {
            used += self.length_of(*character);
            used > self.most
        });
        // The first code point that does not fit shows whether the character before it is whole.
        let (fits, window) = too_much.map_or((text.len(), text), |(at, next)| (at, &text[..at + next.len_utf8()]));

        // A better place is worth a shorter piece if the piece is still nearly full, or if that takes no more pieces.
        let full_enough = (self.most * 3 / 4).min((length - 1) % self.most + 1);
        let mut used = 0;
        let cuts = window.grapheme_indices(true).filter_map(|(at, character)| {
            used += self.length(character);
            let end = Some(at + character.len()).filter(|end| *end <= fits && !character.trim().is_empty())?;
            let place = match Between::texts(character, &text[end..]) {
                place if used >= full_enough || place == Between::Nothing => place,
                place if used >= self.most / 2 => place.min(Between::Words),
                _ => Between::Characters,
            };
            Some((place, end))
        });
        cuts.max().map_or(fits, |(_, end)| end)
    }
}

/// The text without the white space at its start. A space that carries an accent is part of a character, and stays.
fn after_space(text: &str) -> &str {
    let Some((at, first)) = text.char_indices().find(|(_, character)| !character.is_whitespace()) else { return "" };
    let (start, _) = text[..at + first.len_utf8()].grapheme_indices(true).next_back().unwrap_or_default();
    &text[start..]
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

    use super::*;

    #[test]
    fn a_cut_takes_the_best_place_that_wastes_little() {
        let cases: [(&str, &[&str]); 9] = [
            (" It fits. ", &[" It fits. "]),
            ("One two.\n\nThree. Four five", &["One two.", "Three. Four five"]),
            ("One two three. Four five six", &["One two three.", "Four five six"]),
            ("One two\nthree four five six", &["One two", "three four five six"]),
            ("Hi.\n\nOne two three four five six seven", &["Hi.\n\nOne two three", "four five six seven"]),
            ("See this at a.example/?x=1", &["See this at", "a.example/?x=1"]),
            ("一二三四五六七八九十。一二三四五六七八九十一", &["一二三四五六七八九十。", "一二三四五六七八九十一"]),
            ("a bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb", &["a bbbbbbbbbbbbbbbbbb", "bbbbbbbbbbbbbbbbbbbb"]),
            ("\n\nOne.\n\nTwo                \n", &["One.\n\nTwo"]),
        ];
        for (text, pieces) in cases {
            assert_eq!(TextLimit::code_points(20).split(text), pieces);
        }
    }

    #[test]
    fn each_unit_counts_in_its_own_way() {
        let limits = [TextLimit::code_points(4), TextLimit::utf16(4), TextLimit::bytes(4), TextLimit::NONE];
        assert_eq!(limits.map(|limit| limit.split("😀😀😀😀").len()), [1, 2, 4, 1]);
    }

    #[test]
    fn only_a_character_that_alone_is_too_long_is_cut() {
        let long = format!("e{}", "\u{301}".repeat(5));
        assert_eq!(
            TextLimit::code_points(4).split(&format!("a{long}b")),
            ["a", "e\u{301}\u{301}\u{301}", "\u{301}\u{301}b"]
        );
    }

    fn limits() -> impl Strategy<Value = TextLimit> {
        let units = select(vec![Unit::CodePoints, Unit::Utf16, Unit::Bytes]);
        (24..100usize, units).prop_map(|(most, unit)| TextLimit { most, unit })
    }

    fn texts(fragments: &'static [&'static str]) -> impl Strategy<Value = String> {
        vec(select(fragments), 0..200).prop_map(|fragments| fragments.concat())
    }

    const MIXED: &[&str] =
        &["a", "word", " ", "      ", ". ", "\r\n", "\n\n", "。", "語", "e\u{301}", " \u{301}", "🇻🇳", "👩‍👩‍👧", "\u{a0}"];

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn pieces_fit_and_have_every_character_whole_and_in_order(text in texts(MIXED), limit in limits()) {
            fn characters(text: &str) -> impl Iterator<Item = &str> {
                text.graphemes(true).filter(|character| !character.trim().is_empty())
            }
            let pieces = limit.split(&text);
            prop_assert!(pieces.iter().all(|piece| limit.length(piece) <= limit.most && !piece.trim().is_empty()));
            prop_assert!(pieces.iter().copied().flat_map(characters).eq(characters(&text)));
        }

        #[test]
        fn words_stay_whole_and_pieces_are_few(text in texts(&["a ", "word ", "end. ", "end.\n\n"]), limit in limits()) {
            let pieces = limit.split(&text);
            prop_assert!(pieces.iter().flat_map(|piece| piece.split_whitespace()).eq(text.split_whitespace()));
            prop_assert!(pieces.len() <= text.len().div_ceil(limit.most) * 4 / 3 + 1);
        }
    }
}
