//! Telling the text of inline files from the rest of a JSON text, by their place in it, as it arrives.

use bufjson::lexical::Token;

use super::json::{Lexer, Part};

/// How much is looked at in one go, which bounds the copy that the lexer keeps.
const STEP: usize = 4 << 10;

/// How much of a string's start is kept. Any name of a place fits in it, and so does the header of a `data:` URL.
const LONGEST_START: usize = r#""data:,"#.len() + 200;

/// Past this many faults, the rest of a body is taken for text, so that a stranger's garbage costs little time.
const MOST_FAULTS: usize = 1000;

/// A member that holds a file, given by the names that lead to it from the root. Lists on the way do not count.
#[derive(Clone, Copy)]
pub(crate) enum InlinePlace {
    /// Its text is the file.
    Base64(&'static [&'static str]),
    /// If its text is a `data:` URL, what follows the comma is the file.
    DataUrl(&'static [&'static str]),
}

pub(super) enum Piece<'a> {
    Text(&'a [u8]),
    /// More of a file's text, with its escapes. It may be empty.
    File(&'a [u8]),
    EndOfFile,
}

#[derive(Default)]
pub(super) struct FileFinder {
    places: &'static [InlinePlace],
    lexer: Lexer,
    /// How many objects are open.
    depth: usize,
    /// The names of the members around this point, for as far as they lead towards a place.
    path: &'static [&'static str],
    /// The start of the latest string, with its quote.
    string: Vec<u8>,
    /// The place whose value comes next, or has begun and is not yet known to be a file.
    place: Option<InlinePlace>,
    is_in_file: bool,
}

impl InlinePlace {
    fn path(self) -> &'static [&'static str] {
        let (Self::Base64(path) | Self::DataUrl(path)) = self;
        path
    }

    /// Where the file begins in a string that starts like this, if that shows it to hold one.
    fn file_in(self, string: &[u8]) -> Option<usize> {
        match self {
            Self::Base64(_) => Some(1),
            Self::DataUrl(_) if string.starts_with(b"\"data:") => {
                Some(string.iter().position(|byte| *byte == b',')? + 1)
            }
            Self::DataUrl(_) => None,
        }
    }
}

impl FileFinder {
    pub(super) fn new(places: &'static [InlinePlace]) -> Self {
        Self { places, ..Self::default() }
    }

    /// Gives `take` every byte of the next chunk, in order.
    pub(super) fn split(&mut self, chunk: &[u8], mut take: impl FnMut(Piece)) {
        if !self.is_looking() {
            return take(Piece::Text(chunk));
        }
        for step in chunk.chunks(STEP) {
            self.lexer.push(step);
            let mut taken = 0;
            while self.is_looking()
                && let Some(part) = self.lexer.next()
            {
                let Some(start) = self.follow(&part, &step[part.range.clone()]) else { continue };
                let file = part.range.start + start..part.range.end - usize::from(part.is_last);
                take(Piece::Text(&step[taken..file.start]));
                taken = file.end;
                take(Piece::File(&step[file]));
                if part.is_last {
                    take(Piece::EndOfFile);
                }
                self.is_in_file = !part.is_last;
                if !self.is_looking() {
                    // The faults have gone with the file. A raw line break has the body held all the same.
                    take(Piece::Text(b"\n"));
                }
            }
            take(Piece::Text(&step[taken..]));
        }
    }

    fn is_looking(&self) -> bool {
        !self.places.is_empty() && self.lexer.faults() <= MOST_FAULTS
    }

    /// Keeps track of the place, and returns where a file's text begins in this part, if it has any.
    fn follow(&mut self, part: &Part, bytes: &[u8]) -> Option<usize> {
        let place = self.place.take();
        match part.token {
            Token::Str if self.is_in_file => return Some(0),
            Token::Str => {
                let earlier = if part.is_first { 0 } else { self.string.len() };
                self.string.truncate(earlier);
                self.string.extend_from_slice(&bytes[..bytes.len().min(LONGEST_START - earlier)]);
                let start = place?.file_in(&self.string);
                self.place = place.filter(|_| start.is_none() && !part.is_last);
                let start = start? - earlier;
                // How much of a file has come with its start is a matter of chance, so it must not pass for a name.
                self.string.clear();
                return Some(start);
            }
            Token::White => self.place = place,
            Token::NameSep => self.enter_member(),
            Token::ObjBegin => self.depth += 1,
            Token::ObjEnd => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        None
    }

    /// Takes the latest string as the name of a member of the innermost object.
    fn enter_member(&mut self) {
        let Some(around) = self.depth.checked_sub(1).and_then(|outer| self.path.get(..outer)) else { return };
        let unescaped = self.string.contains(&b'\\').then(|| serde_json::from_slice::<String>(&self.string).ok());
        let name = match &unescaped {
            Some(name) => name.as_ref().map(String::as_bytes),
            None => self.string.get(1..self.string.len().saturating_sub(1)),
        };
        let leads_on = |place: &InlinePlace| {
            place.path().strip_prefix(around).and_then(<[_]>::first).is_some_and(|next| Some(next.as_bytes()) == name)
        };
        let place = self.places.iter().copied().find(leads_on);
        self.path = place.map_or(around, |place| &place.path()[..self.depth]);
        self.place = place.filter(|place| place.path().len() == self.depth);
    }
}
