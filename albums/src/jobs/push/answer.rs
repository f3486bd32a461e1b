//! Reading a reply out of an endpoint's answer to a push.

use albumd_proto::v1 as pb;
use serde_json::{Value, json};

pub(super) const LARGEST_ANSWER: usize = 4 << 20;

/// `None` is an answer that is not meant as a reply, such as a flow's "Accepted". An error says what is wrong with one that is.
pub(super) fn reply_in(answer: &[u8]) -> Result<Option<pb::Reply>, String> {
    let (text, ..) = encoding_rs::UTF_8.decode(answer);
    let mut json = match text.parse::<Value>() {
        Ok(json) => json,
        // A template that puts a customer's words between quotes breaks at their first line break.
        Err(error) if text.trim_start().starts_with(['{', '[']) => {
            return Err(format!("it is not valid JSON: {error}"));
        }
        Err(_) => return Ok(None),
    };
    // Some flow tools answer with a list of their one item.
    if let Some([only]) = json.as_array_mut().map(Vec::as_mut_slice) {
        json = only.take();
    }
    // An answer that has a `text` beside its `reply` repeats the push, and then its `files` are the customer's.
    let files = json.get("files").filter(|_| json.get("text").is_none()).cloned();
    let mut given = match json.get_mut("reply").map(Value::take) {
        Some(Value::String(text)) => json!({ "text": text, "files": files }),
        Some(Value::Null) => return Ok(None),
        Some(Value::Number(number)) => json!({ "text": number.to_string(), "files": files }),
        None if json.get("text").or(json.get("files")).is_none() => return Ok(None),
        given => given.unwrap_or(json),
    };
    for name in ["provider_json", "providerJson"] {
        if let Some(members) = given.get_mut(name).filter(|members| members.is_object()) {
            *members = members.to_string().into();
        }
    }
    let reply: pb::Reply =
        albumd_proto::from_json(given).map_err(|error| format!("it is not a Reply: {:.300}", error.to_string()))?;
    Ok(Some(reply).filter(|reply| !reply.text.trim().is_empty() || !reply.files.is_empty()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text_in(answer: &str) -> Result<Option<String>, String> {
        reply_in(answer.as_bytes()).map(|reply| reply.map(|reply| reply.text))
    }

    #[test]
    fn each_form_of_a_reply_is_read() {
        let forms = [
            r#"{"reply": "Until six", "id": 7}"#,
            "\u{feff} {\"reply\": \"Until six\"}\r\n",
            r#"[{"reply": "Until six"}]"#,
            r#"{"text": "Until six", "quoteMessageId": ""}"#,
            r#"{"reply": {"text": "Until six", "quote_message_id": ""}}"#,
        ];
        for form in forms {
            assert_eq!(text_in(form), Ok(Some("Until six".into())), "{form}");
        }
    }

    #[test]
    fn files_beside_a_reply_are_its_own_unless_the_answer_repeats_the_push() {
        let read = |answer: &str| reply_in(answer.as_bytes()).unwrap().unwrap();
        assert_eq!(read(r#"{"reply": "Here", "files": [{"data": "YWJj"}]}"#).files.len(), 1);
        assert_eq!(read(r#"{"reply": "Thanks", "text": "Look", "files": [{"url": "https://a.example/"}]}"#).files, []);
        assert_eq!(read(r#"{"text": "Here", "provider_json": {"a": 1}}"#).provider_json, r#"{"a":1}"#);
    }

    #[test]
    fn an_acknowledgement_is_no_reply_and_a_broken_reply_is_an_error() {
        for answer in
            ["", "Accepted", "{}", r#"{"message": "Workflow was started"}"#, r#"{"reply": null}"#, r#"{"reply": " "}"#]
        {
            assert_eq!(text_in(answer), Ok(None), "{answer}");
        }
        for answer in ["{\"reply\": \"two\nlines\"}", r#"{"reply": ["a"]}"#, r#"{"text": "a", "fils": []}"#] {
            assert!(text_in(answer).is_err(), "{answer}");
        }
    }
}
