//! Messages in WhatsApp's own structure, which Evolution and two of WAHA's engines pass on.

use serde_json::{Value, json};

use super::examples::*;

pub(super) fn texts() -> [Value; 3] {
    let text = json!({ "extendedTextMessage": { "text": WORDS, "title": "The preview of a link" } });
    let wrapped = json!({ "ephemeralMessage": { "message": { "spoilerMessage": { "message": text } } } });
    [json!({ "conversation": WORDS }), text, wrapped]
}

pub(super) fn files() -> [Value; 5] {
    let file = json!({ "url": DOWNLOAD_URL, "mediaKey": SECRET });
    let captioned = with(file.clone(), json!({ "caption": WORDS }));
    [
        json!({ "imageMessage": captioned }),
        json!({ "viewOnceMessageV2": { "message": { "videoMessage": captioned } } }),
        json!({ "templateMessage": { "hydratedTemplate": { "hydratedContentText": WORDS, "documentMessage": file } } }),
        json!({ "buttonsMessage": { "contentText": WORDS, "imageMessage": file } }),
        json!({ "interactiveMessage": { "header": { "videoMessage": file }, "body": { "text": WORDS } } }),
    ]
}

pub(super) fn cards() -> Vec<Value> {
    let [first, second, third] = CARD_WORDS;
    let buttons = json!([{ "quickReplyButton": { "displayText": third, "id": "a" } }]);
    let template = json!({ "hydratedTitleText": first, "hydratedContentText": second, "hydratedButtons": buttons });
    let button = json!({ "name": "quick_reply", "buttonParamsJson": json!({ "display_text": third }).to_string() });
    let interactive = json!({
        "header": { "title": first },
        "body": { "text": second },
        "nativeFlowMessage": { "buttons": [button] },
    });
    let poll = json!({ "name": first, "options": [{ "optionName": second }, { "optionName": third }] });
    let answers = json!({ "paramsJson": json!({ "flow_token": first, "id": second, "when": third }).to_string() });
    let all = CARD_WORDS.join(" ");
    vec![
        json!({ "templateMessage": { "hydratedTemplate": template, "hydratedFourRowTemplate": template } }),
        json!({ "templateMessage": { "interactiveMessageTemplate": interactive } }),
        json!({ "highlyStructuredMessage": { "hydratedHsm": { "hydratedTemplate": template } } }),
        json!({ "viewOnceMessage": { "message": { "interactiveMessage": interactive } } }),
        json!({ "interactiveMessage": { "carouselMessage": { "cards": [interactive] } } }),
        json!({ "buttonsMessage": { "text": first, "contentText": second, "buttons": [{ "buttonText": { "displayText": third } }] } }),
        json!({ "listMessage": { "title": first, "description": second, "sections": [{ "rows": [{ "title": third }] }] } }),
        json!({ "pollCreationMessageV3": poll }),
        json!({ "pollCreationMessageV4": { "message": { "pollCreationMessage": poll } } }),
        json!({ "eventMessage": { "name": first, "description": second, "location": { "name": third } } }),
        json!({ "productMessage": { "product": { "title": first, "description": second }, "footer": third } }),
        json!({ "orderMessage": { "orderTitle": first, "message": format!("{second} {third}") } }),
        json!({ "groupInviteMessage": { "caption": all } }),
        json!({ "requestPaymentMessage": { "noteMessage": { "extendedTextMessage": { "text": all } } } }),
        json!({ "interactiveResponseMessage": { "body": { "text": first }, "nativeFlowResponseMessage": answers } }),
    ]
}

pub(super) fn choices() -> [Value; 5] {
    let row = json!({ "title": CHOICE_TITLE, "singleSelectReply": { "selectedRowId": CHOICE_ID } });
    let pressed = json!({ "paramsJson": json!({ "id": CHOICE_ID }).to_string() });
    [
        json!({ "buttonsResponseMessage": { "selectedButtonId": CHOICE_ID, "selectedDisplayText": CHOICE_TITLE } }),
        json!({ "templateButtonReplyMessage": { "selectedId": CHOICE_ID, "selectedDisplayText": CHOICE_TITLE } }),
        json!({ "listResponseMessage": row }),
        json!({ "listResponseMessage": with(row, json!({ "description": CHOICE_DESCRIPTION })) }),
        json!({ "interactiveResponseMessage": { "body": { "text": CHOICE_TITLE }, "nativeFlowResponseMessage": pressed } }),
    ]
}

pub(super) fn places() -> [Value; 2] {
    let point = json!({ "degreesLatitude": LATITUDE, "degreesLongitude": LONGITUDE });
    [
        json!({ "liveLocationMessage": point }),
        json!({ "locationMessage": with(point, json!({ "name": PLACE_NAME, "address": ADDRESS })) }),
    ]
}

pub(super) fn contacts() -> [Value; 2] {
    let card = json!({ "displayName": CONTACT_NAME, "vcard": VCARD });
    [json!({ "contactMessage": card }), json!({ "contactsArrayMessage": { "displayName": "1", "contacts": [card] } })]
}

pub(super) fn reply() -> Value {
    let quoted = json!({
        "stanzaId": QUOTED_ID,
        "participant": format!("{QUOTED_SENDER}@s.whatsapp.net"),
        "quotedMessage": { "conversation": QUOTED_WORDS },
    });
    json!({ "extendedTextMessage": { "text": WORDS, "contextInfo": quoted } })
}

pub(super) fn notices() -> [Value; 7] {
    [
        json!({ "reactionMessage": { "text": "+" } }),
        json!({ "encEventResponseMessage": {} }),
        json!({ "pollUpdateMessage": {} }),
        json!({ "callLogMesssage": {} }),
        json!({ "ephemeralMessage": { "message": { "protocolMessage": { "type": 3 } } } }),
        json!({ "groupStatusMessageV2": { "message": { "conversation": WORDS } } }),
        json!({ "senderKeyDistributionMessage": {}, "messageContextInfo": {} }),
    ]
}

/// A protocol message that hands a device the keys to the account's settings.
pub(super) fn key_share() -> Value {
    let keys = json!([{ "keyData": { "keyData": SECRET } }]);
    json!({ "type": "APP_STATE_SYNC_KEY_SHARE", "appStateSyncKeyShare": { "keys": keys } })
}

pub(super) fn secrets() -> [Value; 4] {
    let advertisement = json!({ "externalAdReply": { "thumbnail": SECRET } });
    [
        json!({ "imageMessage": { "mediaKey": { "0": SECRET }, "jpegThumbnail": SECRET, "directPath": SECRET } }),
        json!({ "extendedTextMessage": { "text": WORDS, "contextInfo": advertisement } }),
        json!({ "pollCreationMessage": { "encKey": SECRET }, "messageContextInfo": { "messageSecret": SECRET } }),
        json!({ "protocolMessage": key_share() }),
    ]
}
