//! The provider against payloads that are written from its documentation.

use albumd_platform::time::Time;

use crate::{
    message::{Fact, Link, Skip},
    providers::{
        Verification, Webhook,
        tests::{URL, facts_of_body, headers, identity, source},
    },
};

const KIND: &str = "twilio";

fn fact(fields: &str) -> Result<Fact, Skip> {
    facts_of_body(KIND, &format!("MessageSid=SM1&To=%2B100&From=%2B200&{fields}")).remove(0)
}

#[test]
fn the_signature_covers_the_url_and_the_decoded_fields_in_byte_order() {
    // From `printf '%sA10zA2 y+B' "$URL" | openssl dgst -sha1 -hmac new -binary | base64`.
    let signed = source(KIND).sign(URL, b"B=&A2=+y%2B&A10=z&A10=z");
    assert_eq!(signed[1], ("x-twilio-signature", "Dcl3t4IJt2Hxl4MnyTgSbvY3tf8=".into()));
}

#[test]
fn the_url_is_tried_with_and_without_its_port_and_in_no_other_form() {
    let verifies = |signed: &str, url| {
        let headers = &headers(source(KIND).sign(signed, b"A=1"));
        source(KIND).provider.verify(Webhook { url, headers, body: b"A=1" }, Time::now()) != Verification::Forged
    };
    assert!(verifies("https://a.example:443/hook?b=1", "https://a.example/hook?b=1"));
    assert!(verifies("http://a.example/hook", "http://a.example:8080/hook"));
    assert!(!verifies("http://a.example/hook", "https://a.example/hook"));
    assert!(!verifies("https://a.example/hook", "https://a.example/hook?b=1"));
}

#[test]
fn the_conversation_is_the_user_id_if_there_is_one() {
    assert_eq!(identity(&fact("").unwrap()), ["twilio", "+100", "+200", "SM1"]);
    assert_eq!(fact("ExternalUserId=whatsapp%3AUS.1").unwrap().scope.conversation, "whatsapp:US.1");
}

#[test]
fn files_go_by_their_numbers_and_their_urls_are_not_shown() {
    let fact = fact("MediaUrl10=url-c&MediaUrl2=url-b&MediaUrl0=url-a&ReferralMediaUrl=url-advertisement").unwrap();
    let content = &fact.layer().unwrap().content;
    let links = content.files.iter().flatten().flat_map(|file| file.link.as_ref().map(Link::text));
    assert_eq!(Vec::from_iter(links), ["url-a", "url-b", "url-c"]);
    assert!(!content.json.contains("url-"));
}

#[test]
fn a_form_with_too_many_fields_is_neither_sorted_nor_read() {
    let form = |fields: usize| String::from_iter((0..fields).map(|number| format!("{number}=&")));
    let verify = |body: &[u8]| {
        let headers = &headers(source(KIND).sign(URL, body));
        source(KIND).provider.verify(Webhook { url: URL, headers, body }, Time::now())
    };
    let cause = "the form has more than 10000 fields";
    assert_eq!(verify(form(10_000).as_bytes()), Verification::of(Some(0)));
    assert_eq!(verify(form(10_001).as_bytes()), Verification::Implausible(cause.into()));
    assert_eq!(fact(&form(10_001)), Err(Skip::unreadable(cause)));
}

#[test]
fn an_upload_to_a_flow_is_a_file_with_no_link_unless_twilio_gives_one() {
    let flow = r#"FlowData={"papers":[{"id":9,"mime_type":"application/pdf","file_name":"a.pdf"}]}"#;
    let file = |fields: &str| {
        let [file] = fact(fields).unwrap().layer().unwrap().content.files.clone().unwrap().try_into().unwrap();
        (file.name, file.link)
    };
    assert_eq!(file(flow), (Some("a.pdf".into()), None));
    assert_eq!(file(&format!("{flow}&MediaUrl0=url")), (None, Some(Link::Api("url".into()))));
}
