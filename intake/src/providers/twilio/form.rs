//! Reading the fields of a request.

use std::collections::BTreeMap;

use albumd_platform::identity::Scope;
use serde_json::Value;

use crate::{
    message::{Change, Choice, Content, Fact, File, Item, Layer, Link, Mark, MessageKind, Rank, SendStatus, Skip},
    providers::common::{
        details::{self, FormReply, lines},
        json::{Lenient, alias},
    },
};

const PROVIDER: &str = "twilio";

/// Only a form that was written from the API's list has this field, since a webhook gives no time.
pub(super) const LISTED_TIME: &str = "DateSent";

/// A status callback's query has the mark under this name, and its stored form gains a field of the same.
pub(super) const MARK: &str = "AlbumdMark";

pub(super) fn item(form: &Value) -> Item {
    let mut statuses = ["MessageStatus", "SmsStatus"].into_iter().filter_map(|name| form[name].non_empty_text());
    if let Some(status) = statuses.find(|status| status != "received" && status != "receiving") {
        // A status is about a message of ours, so its parties are the other way round.
        let scope = scope(form, "From", "To").ok();
        let fact = scope.clone().and_then(|scope| receipt(form, scope, &status));
        return Item::new(scope, None, fact.ok_or_else(|| Skip::ignored("a status")));
    }
    let scope = scope(form, "To", "From");
    let fact = || {
        let (id, scope) = (form["MessageSid"].required_id("MessageSid")?, scope.clone()?);
        let layer = layer(form, scope.conversation.clone())?;
        let addresses = [&scope.conversation].into_iter().chain(layer.content.sender_aliases.iter().flatten());
        let party = is_whatsapp(&scope).then(|| addresses.cloned().collect());
        let (is_known_by_account, fact) = (party.is_some(), Fact::new(scope, id, Change::Layer(layer)));
        Ok(Fact { is_known_by_account, was_known_by_conversation: is_known_by_account, party, ..fact })
    };
    let sender_id = scope.as_ref().ok().map(|scope| scope.conversation.clone());
    Item::new(scope.clone().ok(), sender_id, fact())
}

fn receipt(form: &Value, scope: Scope, status: &str) -> Option<Fact> {
    let status = match status {
        "accepted" | "scheduled" | "queued" | "sending" | "sent" => SendStatus::Accepted,
        "delivered" => SendStatus::Delivered,
        "read" => SendStatus::Read,
        _ if is_failure(status) => {
            let code = form["ErrorCode"].integer().map(|code| format!(" with error {code}"));
            SendStatus::Failed(format!("{status}{}", code.unwrap_or_default()))
        }
        _ => return None,
    };
    let addresses = [Some(scope.conversation.clone()), form["To"].id("").ok()?];
    let party = is_whatsapp(&scope).then(|| addresses.into_iter().flatten().collect());
    let fact = Fact::new(scope, form["MessageSid"].id("").ok()??, Change::Receipt { status, needs_message: true });
    Some(Fact { is_known_by_account: party.is_some(), party, mark: Mark::in_text(&form[MARK]), ..fact })
}

pub(super) fn is_failure(status: &str) -> bool {
    matches!(status, "failed" | "undelivered" | "canceled")
}

/// Whether it is an account of Twilio's on WhatsApp, where a customer has both a number and a user id.
pub(in crate::providers) fn is_whatsapp(scope: &Scope) -> bool {
    scope.provider == PROVIDER && scope.account.starts_with("whatsapp:")
}

fn scope(form: &Value, ours: &str, theirs: &str) -> Result<Scope, Skip> {
    let conversation =
        form["ExternalUserId"].id("ExternalUserId")?.map_or_else(|| form[theirs].required_id(theirs), Ok)?;
    Ok(Scope { provider: PROVIDER.into(), account: form[ours].required_id(ours)?, conversation })
}

fn layer(form: &Value, sender_id: String) -> Result<Layer, Skip> {
    let choice = details::choice(&form["ButtonPayload"], &form["ButtonText"])
        .or_else(|| details::choice(&form["ListId"], &form["ListTitle"]));
    let location = details::location([&form["Latitude"], &form["Longitude"]], &form["Label"], &form["Address"]);
    // Twilio has two fields for a Flow's answers, and documents no more of them than that they are JSON.
    let mut flows = ["FlowData", "InteractiveData"].into_iter().map(|name| FormReply::read(&form[name]));
    let flow = flows.find(|flow| !flow.is_empty()).unwrap_or_default();
    let files = Some(files(form)).filter(|files| !files.is_empty());
    let files = files.unwrap_or_else(|| flow.files.iter().map(upload).collect());
    let text = text(form, choice.as_ref(), &flow);
    let kind = match choice.is_some() || !flow.is_empty() || form["Latitude"].non_empty_text().is_some() {
        true => MessageKind::Other,
        false => MessageKind::of_content(!files.is_empty(), text.is_some()),
    };
    // On older accounts a file's URL alone gives the file.
    let mut json = form.as_object().cloned().unwrap_or_default();
    json.retain(|name, _| !name.contains("MediaUrl"));
    let content = Content {
        text,
        sent_at: form[LISTED_TIME].time(),
        sender_aliases: alias(&form["From"], Some(&sender_id)),
        sender_id: Some(sender_id),
        sender_name: form["ProfileName"].name("ProfileName")?,
        files: Some(files),
        json: Value::from(json).to_string(),
        reply_to: form["OriginalRepliedMessageSid"].id("OriginalRepliedMessageSid")?,
        kind: Some(kind),
        choice,
        location,
        ..Content::default()
    };
    // The list knows nothing of choices, places or quotes, so a webhook wins.
    let rank = Rank { event_number: -i64::from(content.sent_at.is_some()), ..Rank::default() };
    Ok(Layer { rank, event_type: "received".into(), content, ..Layer::default() })
}

fn text(form: &Value, choice: Option<&Choice>, flow: &FormReply) -> Option<String> {
    match choice {
        // The `Body` of a reply to a list is the row's id, which the customer never saw.
        Some(Choice { id, title }) if !title.is_empty() => {
            let body = Some(&form["Body"]).filter(|body| *body != id);
            lines([&Value::from(&**title)].into_iter().chain(body))
        }
        _ => lines([&form["Body"]].into_iter().chain(&flow.answers)).or_else(|| form["Body"].non_empty_text()),
    }
}

/// In the order of the numbers in their fields' names.
fn files(form: &Value) -> Vec<File> {
    let numbered = form.as_object().into_iter().flatten().filter_map(|(name, url)| {
        let number: u32 = name.strip_prefix("MediaUrl")?.parse().ok()?;
        let mime_type = form[format!("MediaContentType{number}")].non_empty_text();
        let (kind, link) = (Some(File::kind_of(mime_type.as_deref())), Some(Link::Api(url.non_empty_text()?)));
        Some((number, File { kind, mime_type, link, ..File::default() }))
    });
    BTreeMap::from_iter(numbered).into_values().collect()
}

/// An upload to a Flow has only Meta's id, for which Twilio documents no download. So it has no link.
fn upload(upload: &Value) -> File {
    let mime_type = upload["mime_type"].non_empty_text();
    let (kind, name) = (Some(File::kind_of(mime_type.as_deref())), upload["file_name"].non_empty_text());
    File { kind, mime_type, name, ..File::default() }
}
