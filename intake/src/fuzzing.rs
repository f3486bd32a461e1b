//! What the targets in `fuzz/` call. Each panics if its input breaks a rule.

use std::sync::LazyLock;

use albumd_platform::{position::Position, time::Time};
use futures::{FutureExt, TryStreamExt};
use http::{HeaderMap, HeaderValue};
use serde_json::Value;

use crate::{
    message::{Fact, Message, Receipt},
    providers::{Arrived, ArrivingBody, Source, Verification, Webhook},
};

const URL: &str = "https://hooks.example.com/webhooks/workspace/source";

static SOURCES: LazyLock<[Source; 8]> = LazyLock::new(|| {
    let gateway = [("api_url", "http://127.0.0.1"), ("api_key", "a")];
    let kinds: [(_, &[_]); _] = [
        ("evolution", &gateway),
        ("generic", &[("provider", "a")]),
        ("line", &[("access_token", "a")]),
        ("meta", &[("verify_token", "a")]),
        ("telegram", &[("bot_token", "1:a")]),
        ("twilio", &[("account_sid", "AC")]),
        ("unifyport", &[]),
        ("waha", &gateway),
    ];
    kinds.map(|(kind, keys)| {
        let common = [("kind", kind), ("secrets", "whsec_aSecretThatNoFuzzerFindsByChance")];
        let table = common.iter().chain(keys).map(|&(key, value)| (key.into(), value.into()));
        Source::new(table.collect(), None).expect("the table is valid")
    })
});

/// Each line is a body. Every provider reads it, and what they find merges into a message that no redelivery changes.
pub fn providers(input: &[u8]) {
    input.split(|byte| *byte == b'\n').for_each(compare_with_serde_json);
    for source in &*SOURCES {
        let mut facts = Vec::new();
        for body in input.split(|byte| *byte == b'\n') {
            let Arrived { parts, files } = arrive(source, body, usize::MAX);
            let in_chunks = arrive(source, body, 1 + body.len() % 16);
            assert_eq!(in_chunks.parts, parts, "the result depends on where chunks end");
            for (stored, parsed) in parts.into_iter().map(|part| source.read(part)) {
                let has_key = source.provider.decode(&stored).is_ok_and(|payload| payload["apikey"].is_string());
                assert!(!(has_key && source.provider.extends_path()), "Evolution's key would be stored");
                facts.extend(parsed.items.into_iter().flat_map(|item| item.fact));
            }
            for file in files {
                let _base64_or_not = file.into_body().chunks.try_collect::<Vec<_>>().now_or_never();
            }
        }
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

fn arrive(source: &Source, body: &[u8], chunk_size: usize) -> Arrived {
    let mut arriving = ArrivingBody::new(source.provider.inline_places());
    body.chunks(chunk_size).for_each(|chunk| arriving.push(chunk));
    source.take_apart(arriving)
}

/// Whatever serde_json reads by itself, intake reads alike. Only serde_json gives names with its own prefix a meaning.
fn compare_with_serde_json(body: &[u8]) {
    let generic = &SOURCES[1];
    if let Ok(expected) = serde_json::from_slice::<Value>(body) {
        let read = generic.provider.decode(body).expect("the body is JSON");
        assert!(read == expected || read.to_string().contains("$serde_json::"));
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
    for Source { provider, .. } in &*SOURCES {
        let mut headers = HeaderMap::new();
        for (name, value) in provider.sign(URL, body, now) {
            headers.insert(name, value.parse().expect("a signature is a header value"));
        }
        assert_eq!(
            provider.verify(Webhook { url: URL, headers: &headers, body }, now),
            Verification::Signed { secret: 0, stale: None }
        );

        let genuine =
            headers.values().any(|value| signature.as_bytes().trim_ascii().eq_ignore_ascii_case(value.as_bytes()));
        for (name, value) in &mut headers {
            *value = if name.as_str().ends_with("timestamp") { timestamp.clone() } else { signature.clone() };
        }
        assert!(genuine || provider.verify(Webhook { url: URL, headers: &headers, body }, now) == Verification::Forged);
    }
}
