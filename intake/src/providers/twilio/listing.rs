//! Listing an account's inbound messages, and writing each as the form that its webhook would have had.

use std::{collections::HashMap, time::Duration};

use albumd_platform::{identity::text_key, time::Time};
use futures::future::BoxFuture;
use http::StatusCode;
use jiff::{Timestamp, fmt::rfc2822::DateTimeParser};
use serde_json::Value;
use url::{Url, form_urlencoded};

use super::{form::LISTED_TIME, settings::Twilio};
use crate::{
    message::Obstacle,
    providers::common::{
        json::Lenient,
        list_pages::entries,
        listing::{ListError, Listed, Listing, Wanted},
    },
};

/// A message that is older than this and lacks files will not get them.
const FILES_COME_WITHIN: Duration = Duration::from_mins(1);

impl Listing for Twilio {
    fn account_key(&self, number: &str) -> i64 {
        text_key(number)
    }

    fn list<'a>(&'a self, wanted: &'a Wanted, listed: &'a mut Listed) -> BoxFuture<'a, Result<(), ListError>> {
        Box::pin(async move {
            // The period's end is left out, because Twilio's specification promises to compare only the dates.
            let (mut url, since) = (self.url(&["Messages.json"]), wanted.period.since.to_string());
            url.query_pairs_mut().append_pair("DateSent>", &since).append_pair("PageSize", "500");
            let mut is_silent = HashMap::new();
            loop {
                let page = self.get_json(url.clone(), listed).await?;
                for message in entries(&page["messages"])?.iter().filter(|message| message["direction"] == "inbound") {
                    let sent_at = time_in(&message["date_sent"]).or_else(|| time_in(&message["date_created"]));
                    let Some(sent_at) = sent_at.filter(|at| wanted.period.contains((*at).into())) else { continue };
                    // Each of an account's numbers has a webhook of its own, and the list does not say where that goes.
                    let number = message["to"].text().unwrap_or_default();
                    match wanted.accounts.is_ours.get(&self.account_key(&number)) {
                        Some(false) => {}
                        Some(true) => self.add(message, sent_at, listed).await?,
                        None if wanted.accounts.is_unused && self.is_silent(number, &mut is_silent, listed).await? => {
                            self.add(message, sent_at, listed).await?;
                        }
                        None => listed.fail(Obstacle::UnknownAccount.into()),
                    }
                }
                // Only the query is taken, so no answer can send the credentials elsewhere.
                let Some(next) = page["next_page_uri"].non_empty_text() else { return Ok(()) };
                let query = next.split_once('?').map(|(_, query)| query).filter(|query| Some(*query) != url.query());
                url.set_query(Some(query.ok_or(Obstacle::Unreachable)?));
            }
        })
    }
}

impl Twilio {
    pub(super) fn url(&self, path: &[&str]) -> Url {
        self.api_url.url(["2010-04-01", "Accounts", self.account_sid.trim()].iter().chain(path).copied())
    }

    /// During a rotation, only one of the secrets is the account's.
    async fn get_json(&self, url: Url, listed: &mut Listed) -> Result<Value, ListError> {
        for token in self.secrets.iter() {
            match listed.get(&self.api_url, url.clone(), |request| self.authorize(request, token)).await {
                Err(ListError { obstacle: Obstacle::Unauthorized, .. }) => {}
                answer => return answer,
            }
        }
        Err(Obstacle::Unauthorized.into())
    }

    /// Whether a number has never sent a message. If it has, and not through this source, another program answers on it.
    async fn is_silent(
        &self,
        number: String,
        known: &mut HashMap<String, bool>,
        listed: &mut Listed,
    ) -> Result<bool, ListError> {
        if !known.contains_key(&number) {
            let mut url = self.url(&["Messages.json"]);
            url.query_pairs_mut().append_pair("From", &number).append_pair("PageSize", "1");
            let page = self.get_json(url, listed).await?;
            known.insert(number.clone(), entries(&page["messages"])?.iter().all(|sent| sent["from"] != number));
        }
        Ok(known[&number])
    }

    async fn add(&self, message: &Value, sent_at: Timestamp, listed: &mut Listed) -> Result<(), ListError> {
        let text = |name: &str| message[name].text().unwrap_or_default();
        let files = match self.files_of(message, sent_at.into(), listed).await {
            Ok(files) => files,
            Err(error) => {
                listed.fail(error);
                return Ok(());
            }
        };
        let mut form = form_urlencoded::Serializer::new(String::new());
        let names =
            [("MessageSid", "sid"), ("From", "from"), ("To", "to"), ("Body", "body"), ("NumMedia", "num_media")];
        form.extend_pairs(names.map(|(field, member)| (field, text(member))));
        form.extend_pairs([("AccountSid", self.account_sid.trim()), ("SmsStatus", "received")]);
        form.append_pair(LISTED_TIME, &sent_at.to_string()).extend_pairs(files);
        listed.add(sent_at.into(), form.finish().into())
    }

    /// The fields for a message's files.
    async fn files_of(
        &self,
        message: &Value,
        sent_at: Time,
        listed: &mut Listed,
    ) -> Result<Vec<(String, String)>, ListError> {
        let (Some(count), Some(sid)) = (message["num_media"].positive::<usize>(), message["sid"].as_str()) else {
            return Ok(Vec::new());
        };
        let files = match self.get_json(self.url(&["Messages", sid, "Media.json"]), listed).await {
            Err(ListError { status: Some(StatusCode::NOT_FOUND), .. }) => Vec::new(),
            page => entries(&page?["media_list"])?.to_vec(),
        };
        if files.len() < count && Time::now().since(sent_at) < FILES_COME_WITHIN {
            return Err(Obstacle::Unreachable.into());
        }
        let fields = |(number, file): (usize, &Value)| {
            let url = self.url(&["Messages", sid, "Media", file["sid"].as_str().unwrap_or_default()]);
            let mime_type = file["content_type"].text().unwrap_or_default();
            [(format!("MediaUrl{number}"), url.into()), (format!("MediaContentType{number}"), mime_type)]
        };
        Ok(files.iter().enumerate().flat_map(fields).collect())
    }
}

pub(super) fn time_in(member: &Value) -> Option<Timestamp> {
    DateTimeParser::new().parse_timestamp(member.as_str()?).ok().or_else(|| member.time())
}
