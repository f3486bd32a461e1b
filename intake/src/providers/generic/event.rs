//! Reading an event, as `docs/sources/generic.schema.json` describes it.

use albumd_platform::identity::{Scope, digest};
use serde_json::Value;

use crate::{
    message::{Author, Change, Content, Fact, File, Item, Layer, Link, MessageKind, Place, Rank, Skip, Tier},
    providers::common::{
        details::{self, elements},
        json::{Lenient, remove},
    },
};

pub(super) fn item(provider: &str, event: &Value) -> Item {
    let data = &event["data"];
    let sender_id = data["sender"]["id"].id("data.sender.id").ok().flatten();
    Item::new(scope(provider, data).ok(), sender_id, fact(provider, event))
}

fn scope(provider: &str, data: &Value) -> Result<Scope, Skip> {
    Ok(Scope {
        provider: provider.into(),
        account: data["account_id"].required_id("data.account_id")?,
        conversation: data["conversation_id"].required_id("data.conversation_id")?,
    })
}

fn fact(provider: &str, event: &Value) -> Result<Fact, Skip> {
    let (kind, data) = (event["type"].keyword("type")?, &event["data"]);
    let at = event["timestamp"]
        .time()
        .ok_or_else(|| Skip::unreadable("timestamp is not an RFC 3339 time with an offset"))?;
    let tier = match kind.as_str() {
        "message.received" => Some(Tier::Original),
        "message.edited" => Some(Tier::Edit),
        "message.history" => Some(Tier::History),
        "message.deleted" => None,
        other => return Err(Skip::ignored(other)),
    };
    let change = match tier {
        // A message that is sent again only adds to itself, so a new URL cannot cost it a file that is stored.
        Some(tier) => Change::Layer(Layer {
            rank: Rank { tier, at: Some(at), ..Rank::default() },
            whole: tier == Tier::Edit,
            event_type: kind,
            outbound: is_outbound(data)?,
            content: content(data)?,
            ..Layer::default()
        }),
        None => Change::Deletion,
    };
    Ok(Fact::new(scope(provider, data)?, data["message_id"].required_id("data.message_id")?, change))
}

/// A word that is misspelt is not taken for inbound, or the bot would answer itself.
fn is_outbound(data: &Value) -> Result<bool, Skip> {
    let word =
        |key: &str| data[key].as_str().map(|word| word.trim().to_ascii_lowercase()).filter(|word| !word.is_empty());
    let is_customers = word("author").is_none_or(|author| author == "customer");
    match data["direction"].non_empty_text().map(|word| word.trim().to_ascii_lowercase()).as_deref() {
        Some("outbound") => Ok(true),
        None if author(data).is_some() => Ok(true),
        None | Some("inbound") if is_customers => Ok(false),
        None => Err(Skip::unreadable("data.author is neither bot nor staff")),
        Some("inbound") => Err(Skip::unreadable("data.author is only for outbound messages")),
        Some(_) => Err(Skip::unreadable("data.direction is neither inbound nor outbound")),
    }
}

fn author(data: &Value) -> Option<Author> {
    match data["author"].as_str()?.trim().to_ascii_lowercase().as_str() {
        "bot" => Some(Author::Bot),
        "staff" => Some(Author::Staff),
        _ => None,
    }
}

fn content(data: &Value) -> Result<Content, Skip> {
    let (album, place) = (&data["album"], &data["location"]);
    let choice = details::choice(&data["choice"]["id"], &data["choice"]["title"]);
    let location = details::location([&place["latitude"], &place["longitude"]], &place["name"], &place["address"]);
    let contact = |card: &Value| details::contact(card["name"].text(), elements(&card["phone_numbers"]));
    let contacts = Vec::from_iter(elements(&data["contacts"]).iter().filter_map(contact));
    let text = data["text"].non_empty_text().or_else(|| data["choice"]["title"].text()).or_else(|| data["text"].text());
    let files: Vec<File> = data["attachments"].items("data.attachments")?.iter().map(file).collect::<Result<_, _>>()?;
    let mut json = data.clone();
    for attachment in json.get_mut("attachments").and_then(Value::as_array_mut).into_iter().flatten() {
        remove(attachment, "", &["url", "data"]);
    }
    let kind = match files.is_empty() && (choice.is_some() || location.is_some() || !contacts.is_empty()) {
        true => MessageKind::Other,
        false => MessageKind::of_content(!files.is_empty(), text.as_ref().is_some_and(|text| !text.is_empty())),
    };
    Ok(Content {
        kind: Some(kind),
        author: author(data),
        choice,
        location,
        contacts: Some(contacts).filter(|contacts| !contacts.is_empty()),
        text,
        sent_at: data["sent_at"].time(),
        sender_id: data["sender"]["id"].id("data.sender.id")?,
        sender_name: data["sender"]["name"].name("data.sender.name")?,
        album: Place {
            id: album["id"].id("data.album.id")?,
            index: album["index"].integer(),
            total: album["total"].positive(),
        },
        files: Some(files).filter(|files| !files.is_empty()),
        json: json.to_string(),
        conversation_type: data["conversation_type"].non_empty_text().map(|word| word.trim().to_ascii_lowercase()),
        thread_id: data["thread_id"].id("data.thread_id")?,
        reply_to: data["reply_to"].id("data.reply_to")?,
        ..Content::default()
    })
}

/// A file has no id. So an edit keeps it if it repeats its bytes or its URL, and otherwise replaces it.
fn file(attachment: &Value) -> Result<File, Skip> {
    if attachment["data"].is_object() || attachment["data"].is_array() {
        return Err(Skip::unreadable("an attachment's data is not Base64 text"));
    }
    let url = attachment["url"].non_empty_text();
    let in_url = url.as_ref().and_then(|url| Some(url.strip_prefix("data:")?.split_once(',')?.1.to_owned()));
    let (url, inline) = (url.filter(|_| in_url.is_none()), attachment["data"].non_empty_text().or(in_url));
    let mime_type = attachment["mime_type"].non_empty_text();
    Ok(File {
        key: inline.clone().or_else(|| Some(hex::encode(digest::<16>(&[url.as_ref()?.as_bytes()])))),
        kind: attachment["kind"].non_empty_text().or_else(|| Some(File::kind_of(mime_type.as_deref()))),
        mime_type,
        name: attachment["file_name"].non_empty_text(),
        link: url.map(Link::Url),
        inline,
        ..File::default()
    })
}
