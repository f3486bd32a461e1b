//! LINE's Messaging API: several events in one signed request.

mod token;

use albumd_platform::{
    identity::Scope,
    secret::{Secret, Secrets},
    time::Time,
};
use base64::{Engine, engine::general_purpose::STANDARD};
use futures::future::BoxFuture;
use hmac::{Hmac, KeyInit, Mac};
use http::{HeaderMap, Method, StatusCode};
use serde::Deserialize;
use serde_json::Value;
use sha2::Sha256;
use url::Url;

use super::{
    Adapter, Item, Skip, SourceError, Verdict,
    api::Api,
    header,
    json::{Lenient, remove},
};
use crate::{
    child::{Content, Fact, File, Layer, Link, Place, Rank, Reason, Tier},
    download::{Body, Failure, ask},
};

pub(super) const PROVIDER: &str = "line-bot";

const SIGNATURE: &str = "x-line-signature";
const REPLY_TOKEN: &str = "replyToken";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Line {
    #[serde(default)]
    secrets: Secrets,
    access_token: Option<Secret>,
    /// In place of `access_token`: short-lived tokens are fetched with this and the channel secret.
    channel_id: Option<String>,
    #[serde(default = "official_api")]
    api_url: Url,
    proxy: Option<Secret>,
    #[serde(skip)]
    api: Api,
    #[serde(skip)]
    token: token::Cache,
}

fn official_api() -> Url {
    "https://api-data.line.me".parse().expect("the URL is valid")
}

fn mac(secret: &Secret, body: &[u8]) -> Hmac<Sha256> {
    Hmac::new_from_slice(secret.expose().as_bytes()).expect("HMAC takes a key of any length").chain_update(body)
}

impl Adapter for Line {
    fn validate(&self) -> Result<(), SourceError> {
        super::require(&self.secrets)?;
        match (&self.access_token, &self.channel_id) {
            (None, None) => {
                Err(SourceError::Key("channel_id", "it is needed to download files, or else access_token".into()))
            }
            (Some(_), Some(_)) => Err(SourceError::Key("access_token", "it excludes channel_id".into())),
            _ => Ok(()),
        }?;
        Api::validate(&self.api_url, self.proxy.as_ref())
    }

    fn verify(&self, headers: &HeaderMap, body: &[u8], _: Time) -> Verdict {
        let Ok(signature) = STANDARD.decode(header(headers, SIGNATURE)) else { return Verdict::Forged };
        Verdict::of(self.secrets.iter().position(|secret| mac(secret, body).verify_slice(&signature).is_ok()))
    }

    fn sign(&self, body: &[u8], _: Time) -> Vec<(&'static str, String)> {
        vec![(SIGNATURE, STANDARD.encode(mac(&self.secrets[0], body).finalize().into_bytes()))]
    }

    fn parse(&self, payload: &Value) -> Result<Vec<Item>, Skip> {
        let bot = payload["destination"].required_id("destination")?;
        let item = |event: &Value| Item {
            scope: scope(&bot, event).ok(),
            sender_id: event["source"]["userId"].id("source.userId").ok().flatten(),
            fact: fact(&bot, event),
        };
        Ok(payload["events"].items("events")?.iter().map(item).collect())
    }

    fn open<'a>(&'a self, message_id: &'a str) -> BoxFuture<'a, Result<Body, Failure>> {
        Box::pin(async move {
            let path = ["v2", "bot", "message", message_id, "content"];
            let request = self.api.request(Method::GET, &self.api_url, self.proxy.as_ref(), path)?;
            let token = self.token().await?;
            let response = ask(request.bearer_auth(token.expose())).await?;
            match response.status() {
                // The next try fetches another token.
                StatusCode::UNAUTHORIZED if self.channel_id.is_some() => {
                    self.token.forget(&token).await;
                    Err(Failure::passing(Reason::Unauthorized))
                }
                StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => Err(Failure::Final(Reason::Unauthorized)),
                _ => response.try_into(),
            }
        })
    }

    fn warnings<'a>(&'a self, _: &'a str) -> BoxFuture<'a, Vec<String>> {
        Box::pin(async {
            Vec::from_iter(self.token().await.err().map(|failure| match failure {
                Failure::Final(_) => "LINE gives no token for channel_id and secrets, so no file is downloaded".into(),
                Failure::Passing(..) => "cannot reach LINE to fetch a token".into(),
            }))
        })
    }
}

fn scope(bot: &str, event: &Value) -> Result<Scope, Skip> {
    let source = &event["source"];
    let conversation = match source["type"].as_str() {
        Some("group") => source["groupId"].required_id("source.groupId"),
        Some("room") => source["roomId"].required_id("source.roomId"),
        _ => source["userId"].required_id("source.userId"),
    };
    Ok(Scope { provider: PROVIDER.into(), account: bot.into(), conversation: conversation? })
}

fn fact(bot: &str, event: &Value) -> Result<Fact, Skip> {
    let (provider_id, layer) = match event["type"].required_id("type")?.as_str() {
        "unsend" => (event["unsend"]["messageId"].required_id("unsend.messageId")?, None),
        kind @ ("message" | "messageEdited") => {
            let id = event["message"]["id"].required_id("message.id")?;
            let layer = layer(event, id.clone())?;
            (id, Some(if kind == "message" { layer } else { as_edit(layer) }))
        }
        other => return Err(Skip::ignored(other)),
    };
    Ok(Fact { scope: scope(bot, event)?, provider_id, layer })
}

fn layer(event: &Value, message_id: String) -> Result<Layer, Skip> {
    let (message, set) = (&event["message"], &event["message"]["imageSet"]);
    let at = event["timestamp"].positive().and_then(|millis| jiff::Timestamp::from_millisecond(millis).ok());

    let mut json = message.clone();
    remove(&mut json, "/contentProvider", &["originalContentUrl", "previewImageUrl"]);
    // LINE keeps the reply token beside the message, and a worker needs it to answer.
    if let Some(token) = event.get(REPLY_TOKEN) {
        json[REPLY_TOKEN] = token.clone();
    }
    let content = Content {
        text: message["text"].text(),
        sent_at: at,
        sender_id: event["source"]["userId"].id("source.userId")?,
        conversation_type: event["source"]["type"].id("source.type")?,
        album: Place {
            id: set["id"].id("imageSet.id")?,
            index: set["index"].integer(),
            total: set["total"].positive(),
        },
        files: Some(Vec::from_iter(file(message, message_id))),
        json: json.to_string(),
        ..Content::default()
    };
    // In standby another channel answers.
    let tier = if event["mode"] == "standby" { Tier::History } else { Tier::Original };
    let event_id = event["webhookEventId"].id("webhookEventId")?.unwrap_or_default();
    let rank = Rank { tier, at, event_id, ..Rank::default() };
    Ok(Layer { rank, event_type: "message".into(), content, ..Layer::default() })
}

/// An edit holds the whole message again. Its time is that of the edit, and the original's reply token still counts.
fn as_edit(layer: Layer) -> Layer {
    Layer {
        rank: Rank { tier: Tier::Edit, ..layer.rank },
        whole: true,
        event_type: "messageEdited".into(),
        content: Content { sent_at: None, ..layer.content },
        inherits: vec![REPLY_TOKEN.into()],
        ..layer
    }
}

fn file(message: &Value, message_id: String) -> Option<File> {
    let kind = match message["type"].as_str()? {
        "file" => "document",
        kind @ ("image" | "video" | "audio") => kind,
        _ => return None,
    };
    let provider = &message["contentProvider"];
    let link = match provider["type"].as_str() {
        Some("external") => provider["originalContentUrl"].word().map(Link::Url),
        _ => Some(Link::Api(message_id)),
    };
    let (name, size) = (message["fileName"].word(), message["fileSize"].positive());
    Some(File { kind: Some(kind.into()), name, size, link, ..File::default() })
}
