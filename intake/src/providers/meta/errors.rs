//! The Graph API's answer to a send that it has not taken.

use crate::{
    message::SendOutcome,
    providers::common::{json::Lenient, outbound::Answer},
};

/// Sorts a failure. Its code says what it means, and its status counts only if it has none.
///
/// `by_code` gets the code, the subcode and the reason. Any that it does not know may have followed a send.
pub(super) fn sort_error(answer: &Answer, by_code: impl FnOnce(i64, i64, &str) -> Option<SendOutcome>) -> SendOutcome {
    let error = &answer.body["error"];
    let Some(code) = error["code"].integer() else { return answer.by_status("") };
    let subcode = error["error_subcode"].integer();
    let codes = subcode.map_or_else(|| format!("error {code}"), |subcode| format!("error {code}/{subcode}"));
    let words = [&error["message"], &error["error_data"]["details"]].into_iter().filter_map(Lenient::non_empty_text);
    let reason = Vec::from_iter([codes].into_iter().chain(words)).join(": ");
    by_code(code, subcode.unwrap_or_default(), &reason).unwrap_or_else(|| answer.unknown(&reason))
}
