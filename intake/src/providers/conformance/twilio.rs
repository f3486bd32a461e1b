//! The examples of Twilio.

use serde_json::json;
use url::form_urlencoded::Serializer;

use super::examples::*;
use crate::providers::tests::{URL, source};

fn form(fields: &[(&str, &str)]) -> String {
    let envelope = [("MessageSid", ID), ("To", "whatsapp:+100"), ("From", &format!("whatsapp:+{ALIAS}"))];
    Serializer::new(String::new()).extend_pairs(envelope).extend_pairs(fields).finish()
}

pub(super) fn examples() -> Vec<Examples> {
    let [latitude, longitude] = [LATITUDE, LONGITUDE].map(|degrees| degrees.to_string());
    let answers = json!({ "flow_token": "t", "wishes": CARD_WORDS }).to_string();
    let reply = form(&[
        ("Body", WORDS),
        ("OriginalRepliedMessageSid", QUOTED_ID),
        ("OriginalRepliedMessageSender", &format!("whatsapp:+{QUOTED_SENDER}")),
    ]);
    vec![Examples {
        format: None,
        text: each([form(&[("Body", WORDS), ("SmsStatus", "received")])]),
        file: each([form(&[("Body", WORDS), ("MediaUrl0", DOWNLOAD_URL), ("ReferralMediaUrl", DOWNLOAD_URL)])]),
        card: each([
            form(&[("Body", ""), ("FlowData", &answers)]),
            form(&[("InteractiveData", &answers)]),
            form(&[("FlowData", &answers), ("InteractiveData", &answers)]),
        ]),
        choice: each([
            form(&[("Body", CHOICE_TITLE), ("ButtonText", CHOICE_TITLE), ("ButtonPayload", CHOICE_ID)]),
            form(&[("Body", CHOICE_ID), ("ListTitle", CHOICE_TITLE), ("ListId", CHOICE_ID)]),
        ]),
        place: each([form(&[
            ("Latitude", &latitude),
            ("Longitude", &longitude),
            ("Label", PLACE_NAME),
            ("Address", ADDRESS),
        ])]),
        contact: each([form(&[("MediaUrl0", DOWNLOAD_URL), ("MediaContentType0", "text/vcard")])]),
        quote: each([&reply]),
        thread: NONE,
        edit: NONE,
        deletion: NONE,
        history: NONE,
        echo: NONE,
        bot_echo: NONE,
        staff_echo: NONE,
        notice: each([form(&[("MessageStatus", "delivered")])]),
        alias: each([form(&[("Body", WORDS), ("ExternalUserId", "whatsapp:US.1")])]),
        alias_in_notice: NONE,
        secret: NONE,
        quoted_copy: each([&reply]),
        replies: replies(),
    }]
}

fn replies() -> Replies {
    let (customer, error) = (format!("whatsapp:+{ALIAS}"), |code| json!({ "code": code, "message": REASON }));
    let status = |status| {
        let fields = [("MessageSid", ID), ("From", "whatsapp:+100"), ("To", &customer), ("MessageStatus", status)];
        Serializer::new(String::new()).extend_pairs(fields).finish()
    };
    let query = format!("AlbumdMark={}", MARK.text());
    Replies {
        question: form(&[("Body", WORDS), ("ExternalUserId", "whatsapp:US.1")]),
        path: "/2010-04-01/Accounts/AC1/Messages.json",
        text: json!({ "To": customer, "From": "whatsapp:+100", "Body": WORDS, "StatusCallback": format!("{URL}?{query}") }),
        quote: None,
        members: (json!({ "ValidityPeriod": 60 }), json!({ "ValidityPeriod": "60" })),
        forbidden: ["MessagingServiceSid", "ApplicationSid", "MediaUrl"].map(|name| json!({ name: "a" })).into(),
        accepted: json!({ "sid": ID, "status": "queued" }),
        answers: vec![
            (429, error(20_429), Sorted::TooFast(None)),
            (401, error(20_003), Sorted::ForGood),
            (400, error(21_610), Sorted::ForGood),
            (400, error(1), Sorted::Unknown),
        ],
        typing: Some(("/v2/Indicators/Typing.json", json!({ "channel": "whatsapp", "messageId": ID }))),
        receipts: vec![
            (status("sent"), SendStatus::Accepted),
            (status("delivered"), SendStatus::Delivered),
            (status("read"), SendStatus::Read),
            (status("undelivered") + "&ErrorCode=63016", FAILED),
        ],
        marked: source("twilio").provider.signed_appendix(&query).map(|appendix| status("sent") + &appendix),
    }
}
