//! What the targets in `fuzz/` call. Each panics if its input breaks a rule.

use std::sync::LazyLock;

use albumd_platform::{position::Position, time::Time};
use http::{HeaderMap, HeaderValue};

use crate::{
    message::{Fact, Message, Receipt},
    providers::{Source, Verification},
};

static SOURCES: LazyLock<[Source; 3]> = LazyLock::new(|| {
    let kinds = [("unifyport", "tolerance", "5m"), ("telegram", "bot_token", "1:a"), ("line", "access_token", "a")];
    kinds.map(|(kind, key, value)| {
        let table = [("kind", kind), ("secrets", "a-secret-that-no-fuzzer-finds"), (key, value)];
        Source::new(table.map(|(key, value)| (key.into(), value.into())).into()).expect("the table is valid")
    })
});

/// Each line is a body. Every provider reads it, and what they find merges into a message that no redelivery changes.
pub fn providers(input: &[u8]) {
    for source in &*SOURCES {
        let items = input.split(|byte| *byte == b'\n').flat_map(|body| source.parse(body).items);
        let facts = Vec::from_iter(items.filter_map(|item| item.fact.ok()));
        let Some(first) = facts.first() else { continue };
        let mut message = Message::new(&"workspace".into(), &"source".into(), first);
        let merge = |message: &mut Message, fact: &Fact| {
            message.apply(fact, Receipt { time: Time(1), arrival: Position(1) }).is_ok()
        };
        if facts.iter().all(|fact| merge(&mut message, fact)) {
            let once = message.view();
            facts.iter().for_each(|fact| _ = merge(&mut message, fact));
            assert_eq!(message.view(), once, "a redelivery changed the message");
        }
    }
}

/// Three lines: a signature, a timestamp and a body. Only what was signed with the secret passes.
pub fn signatures(input: &[u8]) {
    let mut lines = input.splitn(3, |byte| *byte == b'\n');
    let [signature, timestamp, body] = std::array::from_fn(|_| lines.next().unwrap_or_default());
    let (Ok(signature), Ok(timestamp)) = (HeaderValue::from_bytes(signature), HeaderValue::from_bytes(timestamp))
    else {
        return;
    };
    let now = Time::from_seconds(1_772_355_600);
    for Source { provider } in &*SOURCES {
        let mut headers = HeaderMap::new();
        for (name, value) in provider.sign(body, now) {
            headers.insert(name, value.parse().expect("a signature is a header value"));
        }
        assert_eq!(provider.verify(&headers, body, now), Verification::Signed { secret: 0, stale: None });

        let genuine =
            headers.values().any(|value| signature.as_bytes().trim_ascii().eq_ignore_ascii_case(value.as_bytes()));
        for (name, value) in &mut headers {
            *value = if name.as_str().ends_with("timestamp") { timestamp.clone() } else { signature.clone() };
        }
        assert!(genuine || provider.verify(&headers, body, now) == Verification::Forged);
    }
}
