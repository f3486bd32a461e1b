//! A call to a provider's API, be it JSON, a form or an upload.

use std::collections::HashMap;

use axum::http::{HeaderMap, Method, request::Parts};
use bytes::Bytes;
use serde_json::{Value, json};

use super::{
    chat::Seen,
    dialect::{Content, Refusal, invalid},
    kind::{Address, Kind},
    server::Providers,
};

#[derive(Clone, PartialEq)]
pub(crate) struct File {
    pub bytes: Bytes,
    pub mime_type: String,
    pub name: String,
}

impl std::fmt::Debug for File {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{:?}, {} bytes of {}", self.name, self.bytes.len(), self.mime_type)
    }
}

pub(super) struct Request {
    pub providers: Providers,
    pub kind: Kind,
    /// `workspace/source`.
    pub route: String,
    pub method: Method,
    /// What follows the source's `api_url`.
    pub path: String,
    pub headers: HeaderMap,
    pub query: Value,
    pub body: Bytes,
    pub fields: Value,
    pub uploads: HashMap<String, File>,
}

/// A repeated name has a list.
fn form(encoded: &[u8]) -> Value {
    let mut fields = json!({});
    for (name, value) in url::form_urlencoded::parse(encoded) {
        match &mut fields[&*name] {
            absent @ Value::Null => *absent = json!(value),
            Value::Array(values) => values.push(json!(value)),
            first => *first = json!([first, value]),
        }
    }
    fields
}

impl Request {
    pub(super) async fn read(providers: Providers, head: Parts, body: Bytes) -> Option<Self> {
        let path = head.uri.path().replace("%40", "@").replace("%3A", ":");
        let mut segments = path.splitn(4, '/').skip(1);
        let (workspace, source, path) = (segments.next()?, segments.next()?, segments.next()?);
        let mut accounts = Kind::ALL.into_iter().flat_map(|kind| [(kind, 0), (kind, 1)]);
        let is_named = |kind: Kind, account| source != "meta" || path.starts_with(&kind.account_id(account));
        let (kind, _) = accounts.find(|&(kind, account)| kind.source(account) == source && is_named(kind, account))?;

        let content_type = head.headers.get("content-type").map_or("", |value| value.to_str().unwrap());
        let (mut fields, mut uploads) = (json!({}), HashMap::new());
        if let Ok(boundary) = multer::parse_boundary(content_type) {
            let mut parts =
                multer::Multipart::new(futures::stream::iter([std::io::Result::Ok(body.clone())]), boundary);
            while let Some(part) = parts.next_field().await.ok()? {
                let (field, mime_type) = (part.name()?.to_owned(), part.content_type().map(ToString::to_string));
                if let Some(name) = part.file_name().map(String::from) {
                    let mime_type = mime_type.unwrap_or_default();
                    uploads.insert(field, File { name, mime_type, bytes: part.bytes().await.ok()? });
                } else {
                    fields[field] = part.text().await.ok()?.into();
                }
            }
        } else if content_type.starts_with("application/json") && kind != Kind::Twilio {
            fields = serde_json::from_slice(&body).ok()?;
        } else if content_type.starts_with("application/x-www-form-urlencoded") {
            fields = form(&body);
        }
        let (route, query) = (format!("{workspace}/{source}"), form(head.uri.query().unwrap_or_default().as_bytes()));
        let (method, path, headers) = (head.method, path.into(), head.headers);
        Some(Self { providers, kind, route, method, path, headers, query, body, fields, uploads })
    }

    pub(super) fn segments(&self) -> Vec<&str> {
        self.path.split('/').collect()
    }

    pub(super) fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    /// A member with members of its own, which a form holds as JSON.
    pub(super) fn nested(&self, name: &str) -> Value {
        let field = &self.fields[name];
        field.as_str().and_then(|json| serde_json::from_str(json).ok()).unwrap_or_else(|| field.clone())
    }

    pub(super) fn upload(&self, name: &str) -> Result<File, Refusal> {
        self.uploads.get(name).cloned().ok_or_else(|| invalid(&format!("no file is named {name:?}")))
    }

    /// Keeps an upload for a later call, and returns its id.
    pub(super) fn keep(&self, name: &str) -> Result<String, Refusal> {
        let (file, uploads) = (self.upload(name)?, &mut self.providers.state().uploads);
        uploads.push(file);
        Ok((uploads.len() - 1).to_string())
    }

    pub(super) fn kept(&self, id: Option<u64>) -> Result<Content, Refusal> {
        let file = id.and_then(|id| self.providers.state().uploads.get(id as usize).cloned());
        file.map(Content::File).ok_or_else(|| invalid("no upload has this id"))
    }

    /// The chat of a customer who has written to this account through this source.
    pub(super) fn chat(&self, account_id: &str, customer: Option<u64>) -> Result<Address, Refusal> {
        let chat = customer.and_then(|customer| self.providers.state().chats.get(&customer).cloned());
        let is_ours = |to: &Address| to.kind == self.kind && to.route() == self.route && to.account_id() == account_id;
        chat.map(|chat| chat.borrow().address.clone()).filter(is_ours).ok_or(Refusal::NoSuchChat)
    }

    /// The id of the account that is this whole source.
    pub(super) fn sole_account(&self) -> String {
        self.kind.account_id(self.route.ends_with("-1").into())
    }

    /// The messages that a look-up finds among those of this source, newest first in each chat.
    pub(super) fn look_up(&self, is_wanted: impl Fn(&Address, &Seen) -> bool) -> Vec<(Address, Seen)> {
        let mut found = Vec::new();
        for chat in self.providers.state().chats.values() {
            let chat = chat.borrow();
            let listed = chat.seen.iter().rev().filter(|seen| chat.is_listed && is_wanted(&chat.address, seen));
            found.extend(listed.map(|seen| (chat.address.clone(), seen.clone())));
        }
        found.retain(|(to, _)| to.route() == self.route);
        found
    }
}
