//! The tokens of JSON that need not be whole or valid. A string comes in parts, so one of any length takes no memory.

use std::{mem, ops::Range};

use bufjson::lexical::{
    Token,
    state::{Machine, Next},
};
use bytes::Bytes;

/// A token, or as much of it as one chunk has. Bytes that belong to no token come as [`Token::Err`].
pub(crate) struct Part {
    pub token: Token,
    /// Where it is in the chunk.
    pub range: Range<usize>,
    pub is_first: bool,
    pub is_last: bool,
}

/// Iterates over the latest chunk. It goes on after a fault, which is for the parser to name.
#[derive(Default)]
pub(crate) struct Lexer {
    machine: Machine<Bytes>,
    chunk: Bytes,
    at: usize,
    /// Whether `machine` has been given the rest of `chunk`.
    is_fed: bool,
    unfinished: Option<Token>,
    faults: usize,
}

impl Lexer {
    pub(crate) fn over(text: &[u8]) -> Self {
        let mut lexer = Self::default();
        lexer.push(text);
        lexer
    }

    /// Goes on to the next chunk. Before another part is taken, all those of the last must have been.
    pub(crate) fn push(&mut self, chunk: &[u8]) {
        // The machine would stop at a control character, at what is not UTF-8, and at half a surrogate pair, which
        // begins with `\ud`. It sees a copy without those, in which each token still has the same place.
        let harmless = |byte: &u8| match *byte {
            ..0x20 | 0x80.. => b' ',
            b'd' | b'D' => b'0',
            other => other,
        };
        (self.chunk, self.at, self.is_fed) = (chunk.iter().map(harmless).collect(), 0, false);
    }

    /// Goes to a place in the chunk at which a token begins.
    pub(crate) fn seek(&mut self, at: usize) {
        *self = Self { chunk: mem::take(&mut self.chunk), at, ..Self::default() };
    }

    /// How many bytes have been refused so far. Each costs far more time than a valid one.
    pub(crate) fn faults(&self) -> usize {
        self.faults
    }

    /// Starts the machine again at the byte that it has refused, and returns the token that this byte is in.
    fn recover(&mut self, is_in_string: bool) -> Token {
        (self.machine, self.is_fed) = (Machine::new(if is_in_string { "\"" } else { "" }.into()), false);
        self.machine.next();
        self.faults += 1;
        if is_in_string { Token::Str } else { Token::Err }
    }
}

impl Iterator for Lexer {
    type Item = Part;

    fn next(&mut self) -> Option<Part> {
        let (start, first_byte, is_first) = (self.at, *self.chunk.get(self.at)?, self.unfinished.is_none());
        let next = match mem::replace(&mut self.is_fed, true) {
            true => self.machine.next(),
            false => self.machine.resume(self.chunk.slice(start..)),
        };
        let (token, length, is_last) = match next {
            Next::Done(token, _, length) => (token, length, true),
            Next::Part(token, length) => (token, length, false),
            Next::Nil => return None,
            Next::Err(offset) => {
                let token = self.recover(self.unfinished.map_or(first_byte == b'"', |token| token == Token::Str));
                // A byte with which no token can begin is passed over.
                (token, usize::try_from(offset).unwrap_or(0).max(is_first.into()), token == Token::Err)
            }
        };
        (self.at, self.unfinished) = (start + length, Some(token).filter(|_| !is_last));
        Some(Part { token, range: start..self.at, is_first, is_last })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_fault_hides_where_a_string_ends_wherever_chunks_end() {
        let strings: [&[u8]; _] = [
            br#""\ud83d\"""#,
            br#""\ude00\\""#,
            b"\"caf\xe9\"",
            b"\"raw\n\0\"",
            br#""\x \{ \u12\" \u""#,
            "\"😀\"".as_bytes(),
        ];
        for between in [",", " NaN ", "tru", "-", "12", "\u{feff}"] {
            let text = strings.join(between.as_bytes());
            for chunk_size in 1..=text.len() {
                let (mut lexer, mut found) = (Lexer::default(), Vec::<Vec<u8>>::new());
                for chunk in text.chunks(chunk_size) {
                    lexer.push(chunk);
                    for part in lexer.by_ref().filter(|part| part.token == Token::Str) {
                        found.extend(part.is_first.then(Vec::new));
                        found.last_mut().unwrap().extend(&chunk[part.range]);
                    }
                }
                assert_eq!(found, strings, "{between:?} in chunks of {chunk_size}");
            }
        }
    }
}
