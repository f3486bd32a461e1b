//! Taking members out of a body that cannot be parsed.

use bufjson::lexical::Token;

use super::Lexer;

/// The body with `replacement(name)` in the place of each member that has one of these names.
///
/// Such a member stays if its value is a number, a boolean or null. A value that does not end takes the rest with it.
pub(crate) fn replace_members(body: &[u8], names: &[&str], replacement: impl Fn(&str) -> String) -> Vec<u8> {
    let (mut lexer, mut rest, mut copied) = (Lexer::over(body), Vec::new(), 0);
    // A name is looked for before every colon. After one stray quote, the lexer would take each for part of a string.
    for colon in (0..body.len()).filter(|at| body[*at] == b':') {
        let Some(before) = body.get(copied..colon).and_then(|text| text.trim_ascii_end().strip_suffix(b"\"")) else {
            continue;
        };
        let member =
            names.iter().find_map(|name| Some((name, before.strip_suffix(name.as_bytes())?.strip_suffix(b"\"")?)));
        if let Some((name, before)) = member
            && let Some(b'"' | b'{' | b'[') = body[colon + 1..].trim_ascii_start().first()
        {
            rest.extend_from_slice(before);
            rest.extend_from_slice(replacement(name).as_bytes());
            lexer.seek(colon + 1);
            copied = end_of_value(&mut lexer).unwrap_or(body.len());
        }
    }
    rest.extend_from_slice(&body[copied..]);
    rest
}

fn end_of_value(lexer: &mut Lexer) -> Option<usize> {
    let mut depth = 0;
    let last = lexer.find(|part| {
        match part.token {
            Token::ObjBegin | Token::ArrBegin => depth += 1,
            Token::ObjEnd | Token::ArrEnd => depth -= 1,
            _ => {}
        }
        depth == 0 && part.is_last && part.token != Token::White
    });
    last.map(|part| part.range.end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_broken_body_loses_its_secrets_and_keeps_the_rest() {
        let cases = [
            (
                r#"{"key" : "a\"b", "text": "\"key\": \"kept\"", "key": "cut of"#,
                r#"{…, "text": "\"key\": \"kept\"", …"#,
            ),
            (r#"{"key": {"a": {"b": {"c": "}"}}, "key": [[1], 2],}, "monkey": "kept""#, r#"{…, "monkey": "kept""#),
            (r#"{"text": "a stray " quote", "key": "secret", "id": 1}"#, r#"{"text": "a stray " quote", …, "id": 1}"#),
            (r#"{"key": "bad \x \ud83d", "key": null, "key":"#, r#"{…, "key": null, "key":"#),
        ];
        for (body, expected) in cases {
            assert_eq!(
                String::from_utf8(replace_members(body.as_bytes(), &["key"], |_| "…".into())).unwrap(),
                expected
            );
        }
    }
}
