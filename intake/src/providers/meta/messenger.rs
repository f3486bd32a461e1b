//! Reading an entry of Messenger or of Instagram, which have the same form.

use albumd_platform::identity::Scope;
use serde_json::{Value, json};

use crate::{
    message::{Change, Content, Fact, File, Item, Layer, Link, MessageKind, Rank, Skip, Tier},
    providers::common::json::{Lenient, remove_everywhere},
};

pub(super) fn items(provider: &'static str, entry: &Value) -> Result<Vec<Item>, Skip> {
    let account = entry["id"].required_id("entry.id")?;
    // In standby another app answers the chat, so its messages must make no job.
    let lists = [("messaging", Tier::Original), ("standby", Tier::History)].into_iter().map(|(list, tier)| {
        let item = |event| {
            let scope = scope(provider, &account, event);
            let sender_id = event["sender"]["id"].id("sender.id").ok().flatten();
            let fact = change(event, tier).and_then(|(id, change)| Ok(Fact::new(scope.clone()?, id, change)));
            Item::new(scope.ok(), sender_id, fact)
        };
        Ok(Item::list(&format!("/{list}"), entry[list].items(list)?.iter().map(item)))
    });
    let items = Item::batch(lists)?;
    if items.is_empty() { Err(Skip::ignored("an entry with no messages")) } else { Ok(items) }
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
fn change(event: &Value, tier: Tier) -> Result<(String, Change), Skip> {
    let name = ["message", "message_edit", "postback"].into_iter().find(|name| event[name].is_object());
    let name = name.ok_or_else(|| Skip::ignored("an event with no message"))?;
    let message = &event[name];
    let id = message["mid"].id("mid")?.ok_or_else(|| Skip::ignored(format!("a {name} with no mid")))?;
    let change = match name {
        "message_edit" => Change::Layer(edit(event)),
        _ if message["is_deleted"].is_true() => Change::Deletion,
        _ => Change::Layer(version(event, name, tier)?),
    };
    Ok((id, change))
}

fn version(event: &Value, name: &str, tier: Tier) -> Result<Layer, Skip> {
    let message = &event[name];
    let attachments = message["attachments"].items("attachments")?;
    let files = Vec::from_iter(attachments.iter().filter_map(file));
    let text = message["text"].text().or_else(|| message["title"].text());
    let kind = match (name, &text) {
        ("postback", _) => MessageKind::Other,
        (_, None) if files.is_empty() && !attachments.is_empty() => MessageKind::Other,
        _ => MessageKind::of_content(!files.is_empty(), text.is_some()),
    };
    let content = Content {
        text,
        sent_at: event["timestamp"].unix_millis(),
        sender_id: event["sender"]["id"].id("sender.id")?,
        files: Some(files).filter(|files| !files.is_empty()),
        json: without_file_urls(message).to_string(),
        reply_to: message["reply_to"]["mid"].id("reply_to.mid")?,
        kind: Some(kind),
        ..Content::default()
    };
    let rank = Rank { tier, event_number: (kind != MessageKind::Unsupported).into(), ..Rank::default() };
    Ok(Layer { rank, event_type: name.into(), outbound: message["is_echo"].is_true(), content, ..Layer::default() })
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

/// The other attachments are links and cards, or a story, whose file Meta forbids keeping.
fn file(attachment: &Value) -> Option<File> {
    let payload = &attachment["payload"];
    let kind = match attachment["type"].as_str()? {
        "image" if !payload["sticker_id"].is_null() => "sticker",
        "file" => "document",
        kind @ ("image" | "video" | "audio" | "sticker") => kind,
        _ => return None,
    };
    Some(File { kind: Some(kind.into()), link: payload["url"].non_empty_text().map(Link::Url), ..File::default() })
}

/// The URL of a `fallback` is a link that the sender shared, and stays.
fn without_file_urls(message: &Value) -> Value {
    const URLS: &[&str] = &["url", "photo_url", "video_url", "image_url"];
    let mut message = message.clone();
    for (name, member) in message.as_object_mut().into_iter().flatten() {
        match member.as_array_mut().filter(|_| name == "attachments") {
            Some(attachments) => {
                let others = attachments.iter_mut().filter(|attachment| attachment["type"] != "fallback");
                others.for_each(|attachment| remove_everywhere(attachment, URLS));
            }
            None => remove_everywhere(member, URLS),
        }
    }
    message
}
