//! The examples of Twilio.

use url::form_urlencoded::Serializer;

use super::examples::*;

fn form(fields: &[(&str, &str)]) -> String {
    let envelope = [("MessageSid", ID), ("To", "whatsapp:+100"), ("From", &format!("whatsapp:+{ALIAS}"))];
    Serializer::new(String::new()).extend_pairs(envelope).extend_pairs(fields).finish()
}

pub(super) fn examples() -> Vec<Examples> {
    let [latitude, longitude] = [LATITUDE, LONGITUDE].map(|degrees| degrees.to_string());
    let answers = serde_json::json!({ "flow_token": "t", "wishes": CARD_WORDS }).to_string();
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
    }]
}
