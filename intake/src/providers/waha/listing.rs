//! Listing the messages that WAHA's sessions have stored, and writing each as the event that would have brought it.

use std::collections::HashSet;

use albumd_platform::{identity::text_key, time::Time};
use futures::future::BoxFuture;
use serde_json::{Value, json};

use super::settings::Waha;
use crate::{
    message::Obstacle,
    providers::common::{
        json::{self, Lenient},
        list_pages::entries,
        listing::{ListError, Listed, Listing, Wanted},
    },
};

const PAGE: usize = 100;

impl Listing for Waha {
    fn account_key(&self, account: &str) -> i64 {
        // albumd may have appended `@` and the source's name, and WAHA allows no `@` in a session's.
        text_key(self.api_url.url(account.split('@').take(1)).as_str())
    }

    fn list<'a>(&'a self, wanted: &'a Wanted, listed: &'a mut Listed) -> BoxFuture<'a, Result<(), ListError>> {
        Box::pin(async move {
            let sessions = self.get_json(&["sessions"], &[("all", "true".into())], listed).await?;
            for session in self.sessions_for(wanted, entries(&sessions)?) {
                if let Err(error) = self.list_session(session, wanted, listed).await {
                    listed.fail(error);
                }
            }
            Ok(())
        })
    }
}

fn name_of(session: &Value) -> &str {
    session["name"].as_str().unwrap_or_default()
}

fn webhooks_of(session: &Value) -> impl Iterator<Item = &str> {
    session["config"]["webhooks"].as_array().into_iter().flatten().filter_map(|webhook| webhook["url"].as_str())
}

impl Waha {
    async fn get_json(&self, path: &[&str], query: &[(&str, String)], listed: &mut Listed) -> Result<Value, ListError> {
        let mut url = self.api_url.url(["api"].iter().chain(path).copied());
        for (name, value) in query {
            url.query_pairs_mut().append_pair(name, value);
        }
        listed.get(&self.api_url, url, |request| self.authorize(request)).await
    }

    /// The sessions whose webhooks come to this source. One server can also have those of other programs.
    fn sessions_for<'a>(&self, wanted: &Wanted, sessions: &'a [Value]) -> Vec<&'a Value> {
        let is_route =
            |url: &str| url.split('?').next().unwrap_or_default().trim_end_matches('/').ends_with(&wanted.route);
        let known = |session: &Value| wanted.accounts.is_ours.get(&self.account_key(name_of(session))).copied();
        let is_ours = |session: &Value| known(session) == Some(true) || webhooks_of(session).any(is_route);
        let has_webhook = |session: &Value| webhooks_of(session).next().is_some();
        // The API does not show the server's global webhook, which is the only other way to this source.
        // With several sessions and none known to be ours, nothing shows that it leads here.
        let is_global = !sessions.iter().any(|session| is_ours(session) && has_webhook(session))
            && (sessions.len() == 1 || sessions.iter().any(is_ours));
        let uses_global = |session: &Value| is_global && !has_webhook(session) && known(session).is_none();
        // A stopped session cannot be listed, which is a loss only if it has been in use.
        let is_unused = |session: &Value| session["status"] == "STOPPED" && known(session) != Some(true);
        sessions.iter().filter(|session| (is_ours(session) || uses_global(session)) && !is_unused(session)).collect()
    }

    /// NOWEB and GOWS list the chat `all`. WEBJS takes that for a chat like any other, and is asked for each.
    async fn list_session(&self, session: &Value, wanted: &Wanted, listed: &mut Listed) -> Result<(), ListError> {
        match self.list_chat(session, "all", wanted, listed).await {
            Ok(0) | Err(ListError { obstacle: Obstacle::Refused | Obstacle::Unreachable, retry_after: None, .. }) => {}
            other => return other.map(drop),
        }
        for chat in self.chats_since(session, wanted.period.since, listed).await? {
            if let Err(error) = self.list_chat(session, &chat, wanted, listed).await {
                listed.fail(error);
            }
        }
        Ok(())
    }

    /// The chats that have had a message since a time.
    async fn chats_since(&self, session: &Value, since: Time, listed: &mut Listed) -> Result<Vec<String>, ListError> {
        let mut chats = Vec::new();
        for offset in (0..).step_by(PAGE) {
            let order = [("sortBy", "conversationTimestamp".into()), ("sortOrder", "desc".into())];
            let query = [[("limit", PAGE.to_string()), ("offset", offset.to_string())], order].concat();
            let page = self.get_json(&[name_of(session), "chats"], &query, listed).await?;
            let page = entries(&page)?;
            let is_older = |chat: &Value| {
                let time = chat["conversationTimestamp"].unix_seconds().or_else(|| chat["timestamp"].unix_seconds());
                time.is_some_and(|time| Time::from(time) < since)
            };
            let id = |chat: &Value| chat["id"].text().or_else(|| chat["id"]["_serialized"].text());
            chats.extend(page.iter().filter(|chat| !is_older(chat)).filter_map(id));
            if page.len() < PAGE || page.last().is_some_and(is_older) {
                break;
            }
        }
        Ok(chats)
    }

    /// Returns how many messages the chat gave.
    async fn list_chat(
        &self,
        session: &Value,
        chat: &str,
        wanted: &Wanted,
        listed: &mut Listed,
    ) -> Result<usize, ListError> {
        let (name, mut seen) = (name_of(session), HashSet::new());
        // WAHA leaves some entries out of a page, so a short one need not be the last.
        for offset in (0..).step_by(PAGE) {
            let query = [
                ("limit", PAGE.to_string()),
                ("offset", offset.to_string()),
                ("filter.timestamp.gte", wanted.period.since.seconds().to_string()),
                ("filter.timestamp.lte", wanted.period.until.seconds().to_string()),
                ("downloadMedia", wanted.with_files.to_string()),
            ];
            let (page, before) = (self.get_json(&[name, "chats", chat, "messages"], &query, listed).await?, seen.len());
            for message in entries(&page)?.iter().filter(|message| seen.insert(message["id"].text())) {
                let sent_at = message["timestamp"].unix_seconds().map(Time::from);
                if let Some(sent_at) = sent_at.filter(|at| wanted.period.contains(*at)) {
                    let me = json!({ "id": session["me"]["id"], "lid": session["me"]["lid"] });
                    let mut event = json!({ "event": "message.any", "session": name, "me": me, "payload": message });
                    // WAHA remembers for only ten minutes that its API sent a message, and then says `app` of it too.
                    if message["source"] == "app" {
                        json::remove(&mut event, "/payload", &["source"]);
                    }
                    listed.add(sent_at, event.to_string().into())?;
                }
            }
            if seen.len() == before {
                break;
            }
        }
        Ok(seen.len())
    }
}
