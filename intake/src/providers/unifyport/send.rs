//! Sending replies. Only an echo, which is not promised, can settle a send in doubt.

use albumd_platform::identity::Scope;
use futures::future::BoxFuture;
use http::Method;
use serde_json::json;

use super::UnifyPort;
use crate::{
    message::{NotSent, Piece, SendOutcome},
    providers::common::{
        json::Lenient,
        outbound::{Answer, GATEWAY_FILES, Limits, Request, TextLimit, alone, merge, require_file_urls},
        sending::{Call, Draft, Prepared, Sending, Target, Unfit, needs},
    },
};

const LIMITS: Limits = Limits {
    text: TextLimit::WHATSAPP,
    files: GATEWAY_FILES,
    reserved: &["account_id", "message.text", "message.type", "message.url", "provider", "reply_to", "to"],
};

const KEY: &str = "api_key";

impl Sending for UnifyPort {
    fn missing_keys(&self, _: Option<&Scope>) -> Vec<String> {
        Vec::from_iter(self.api_key.is_none().then(|| KEY.into()))
    }

    fn plan(&self, _: &Target, draft: Draft<'_>) -> Result<Vec<Vec<Piece>>, Unfit> {
        self.api_key.as_ref().ok_or_else(|| Unfit::CannotReply(needs(KEY)))?;
        require_file_urls(draft)?;
        LIMITS.pieces(draft).map(alone)
    }

    fn prepare<'a>(&'a self, call: &'a Call<'a>) -> BoxFuture<'a, Result<Prepared<'a>, NotSent>> {
        Box::pin(async move {
            let key = self.api_key.as_ref().ok_or_else(|| NotSent::ForGood(needs(KEY)))?;
            let Target { scope, conversation_type, .. } = call.to;
            let message = match call.only_piece()? {
                Piece::Text(text) => json!({ "type": "text", "text": text }),
                Piece::File(file) => json!({ "type": LIMITS.kind_of(file)?, "url": call.files.url(file)? }),
            };
            let kind = if conversation_type.is_empty() { "user" } else { conversation_type };
            let to = json!({ "id": scope.conversation, "type": kind });
            let mut body = json!({ "account_id": scope.account, "to": to, "message": message });
            // Any other provider would refuse the whole message for its quote.
            let quoted = call.quoted.filter(|_| scope.provider == "whatsapp");
            if let Some(token) = quoted.and_then(|quoted| quoted.provider_json["reply_token"].non_empty_text()) {
                body["reply_to"] = json!({ "reply_token": token });
            }
            merge(&mut body, call.members());
            let request = Request::new(&self.api_url.http, Method::POST, self.api_url.url(["v1", "messages"]));
            let send = request.key("x-api-key", key).hiding(&*self.secrets).json(&body).send(sort);
            Ok(Prepared { has_plain_echo: true, ..Prepared::new(send) })
        })
    }
}

fn sort(answer: &Answer) -> SendOutcome {
    const DISCONNECTED: i64 = 30_021;
    let error = &answer.body["error"];
    let reason = &Vec::from_iter([&error["code"], &error["message"]].into_iter().filter_map(Lenient::text)).join(": ");
    // UnifyPort does not say where in an error this member is.
    match (answer.status, error["numeric_code"].integer().or(answer.body["numeric_code"].integer())) {
        (200..300, _) => answer.accepted([&answer.body["data"]["message_id"]]),
        (502, Some(DISCONNECTED)) => answer.for_now(reason),
        (400 | 409 | 501, _) | (502, Some(20_102 | 30_019 | 30_020 | 34_012)) => answer.for_good(reason),
        _ => answer.by_status(reason),
    }
}
