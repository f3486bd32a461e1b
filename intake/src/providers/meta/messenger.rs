//! Reading an entry of Messenger or of Instagram, which have the same form.

use albumd_platform::identity::Scope;
use serde_json::{Value, json};

use super::attachments;
use crate::{
    message::{Author, Change, Content, Fact, Item, Layer, Mark, MessageKind, Rank, SendStatus, Skip, Tier},
    providers::common::{
        details::{self, elements, lines},
        json::Lenient,
    },
};

pub(super) const INSTAGRAM: &str = "meta-instagram";

/// The ids of Meta's own apps in which people answer: a page's inbox and Instagram's.
const INBOXES: [i64; 2] = [263_902_037_430_900, 1_217_981_644_879_628];

/// Of one event. A delivery with too many items would be held.
const MOST_RECEIPTS: usize = 100;

pub(super) fn items(provider: &'static str, entry: &Value) -> Result<Vec<Item>, Skip> {
    let account = entry["id"].required_id("entry.id")?;
    // In standby another app answers the chat, so its messages must make no job.
    let lists = [("messaging", Tier::Original), ("standby", Tier::Standby)].into_iter().map(|(list, tier)| {
        let events = entry[list].items(list)?.iter();
        Item::nested(&format!("/{list}"), events.map(|event| Ok(items_of_event(provider, &account, event, tier))))
    });
    let items = Item::batch(lists)?;
    if items.is_empty() { Err(Skip::ignored("an entry with no messages")) } else { Ok(items) }
}

fn items_of_event(provider: &str, account: &str, event: &Value, tier: Tier) -> Vec<Item> {
    let (scope, sender_id) = (scope(provider, account, event), event["sender"]["id"].id("sender.id").ok().flatten());
    let item = |fact| Item::new(scope.clone().ok(), sender_id.clone(), fact);
    let receipt = |id: &Value, change| match (scope.clone(), id.id("")) {
        (Ok(scope), Ok(Some(id))) => item(Ok(Fact::new(scope, id, change))),
        _ => item(Err(Skip::ignored("a receipt that cannot be read"))),
    };
    let reached = |status| Change::Receipt { status, needs_message: true };
    let (delivered, read) = (elements(&event["delivery"]["mids"]), &event["read"]);
    if !delivered.is_empty() {
        let receipts = delivered.iter().take(MOST_RECEIPTS).map(|id| receipt(id, reached(SendStatus::Delivered)));
        Item::list("/delivery/mids", receipts)
    } else if read["mid"].is_string() {
        vec![receipt(&read["mid"], reached(SendStatus::Read))]
    } else if let Some(watermark) = read["watermark"].unix_millis() {
        vec![receipt(&"read".into(), Change::ReadThrough(watermark))]
    } else {
        let mark = mark(&event["message"]);
        let fact = |(id, change)| Ok(Fact { mark, ..Fact::new(scope.clone()?, id, change) });
        vec![item(change(provider, event, tier).and_then(fact))]
    }
}

/// The mark of an echo of albumd's own reply.
fn mark(message: &Value) -> Option<Mark> {
    Mark::in_text(&message["metadata"]).filter(|_| message["is_echo"].is_true())
}

fn scope(provider: &str, account: &str, event: &Value) -> Result<Scope, Skip> {
    let is_ours = event["message"]["is_echo"].is_true() || event["sender"]["id"].text().as_deref() == Some(account);
    let conversation = match is_ours {
        true => event["recipient"]["id"].required_id("recipient.id")?,
        false => event["sender"]["id"].required_id("sender.id")?,
    };
    Ok(Scope { provider: provider.into(), account: account.into(), conversation })
}

/// The id of the message that an event is about, and what it says of it.
fn change(provider: &str, event: &Value, tier: Tier) -> Result<(String, Change), Skip> {
    let name = ["message", "message_edit", "postback", "referral"].into_iter().find(|name| event[name].is_object());
    let name = name.ok_or_else(|| Skip::ignored("an event with no message"))?;
    let message = &event[name];
    let id = match (message["mid"].id("mid")?, name) {
        (Some(id), _) => id,
        (None, "postback" | "referral") => format!("{name}:{}", event["timestamp"].required_id("timestamp")?),
        (None, _) => return Err(Skip::ignored(format!("a {name} with no mid"))),
    };
    let change = match name {
        // Instagram sends one of these beside a message that nobody has edited.
        "message_edit" if message["num_edit"].integer() == Some(0) || message["text"].is_null() => {
            return Err(Skip::ignored("an edit that changes nothing"));
        }
        "message_edit" => Change::Layer(edit(event)),
        _ if message["is_deleted"].is_true() => Change::Deletion,
        _ => Change::Layer(version(provider, event, name, tier)?),
    };
    Ok((id, change))
}

fn version(provider: &str, event: &Value, name: &str, tier: Tier) -> Result<Layer, Skip> {
    let message = &event[name];
    let listed = message["attachments"].items("attachments")?;
    let (files, has_text) = (attachments::files(listed), message["text"].non_empty_text().is_some());
    let kind = match name {
        "postback" => MessageKind::Other,
        "referral" => MessageKind::Service,
        _ if !has_text && files.is_empty() && !listed.is_empty() => MessageKind::Other,
        _ => MessageKind::of_content(!files.is_empty(), has_text),
    };
    let choice = match name {
        "postback" => details::choice(&message["payload"], &message["title"]),
        _ => message["quick_reply"].get("payload").and_then(|id| details::choice(id, &message["text"])),
    };
    let words = [&message["text"], &message["title"]].into_iter().chain(attachments::words(listed, has_text));
    let mut json = attachments::without_file_urls(message);
    if name != "referral" && event["referral"].is_object() {
        json["referral"] = attachments::without_file_urls(&event["referral"]);
    }
    let outbound = message["is_echo"].is_true();
    let content = Content {
        text: lines(words).or_else(|| message["text"].text()),
        sent_at: event["timestamp"].unix_millis(),
        sender_id: event["sender"]["id"].id("sender.id")?,
        files: Some(files).filter(|files| !files.is_empty()),
        json: json.to_string(),
        reply_to: message["reply_to"]["mid"].id("reply_to.mid")?,
        kind: Some(kind),
        author: author_of_echo(provider, message).filter(|_| outbound),
        choice,
        location: attachments::location(listed),
        ..Content::default()
    };
    let rank = Rank { tier, event_number: (kind != MessageKind::Unsupported).into(), ..Rank::default() };
    Ok(Layer { rank, event_type: name.into(), outbound, content, ..Layer::default() })
}

/// Messenger names every app but the page's inbox, for which it may name none. Instagram need not name any.
fn author_of_echo(provider: &str, echo: &Value) -> Option<Author> {
    match echo["app_id"].integer() {
        _ if mark(echo).is_some() => Some(Author::Bot),
        Some(app) if INBOXES.contains(&app) => Some(Author::BusinessApp),
        Some(_) => Some(Author::Bot),
        None => (provider == "meta-messenger").then_some(Author::BusinessApp),
    }
}

/// Edits are numbered, and change only the text.
fn edit(event: &Value) -> Layer {
    let (edit, edited_at) = (&event["message_edit"], event["timestamp"].unix_millis());
    let text = edit["text"].text();
    Layer {
        rank: Rank {
            tier: Tier::Edit,
            event_number: edit["num_edit"].integer().unwrap_or_default(),
            ..Rank::default()
        },
        event_type: "message_edit".into(),
        content: Content { json: json!({ "text": text }).to_string(), text, ..Content::default() },
        edited_at,
        ..Layer::default()
    }
}
