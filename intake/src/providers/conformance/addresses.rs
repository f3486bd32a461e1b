//! Every URL in the table of a source that came through the API obeys the address rule.

use std::time::Duration;

use albumd_platform::{address::AddressRule, time::Time};
use reqwest::RequestBuilder;
use serde_json::{Value, json};
use url::Url;

use super::{all, examples::*};
use crate::{
    message::{KnownAccounts, Link, Period, Reason},
    providers::{
        FileError, HttpClients, Listed, PublicHosts, Wanted,
        test_sender::{Sender, keys_at, text_part},
        tests::{configure, configure_under, facts_of_body},
    },
};

const URL_KEYS: [&str; 4] = ["api_url", "reply_url", "forward_url", "proxy"];

/// Those that this kind has, each with `url` as its value.
fn url_keys(kind: &str, url: &str) -> Vec<(&'static str, Value)> {
    let tables = URL_KEYS.into_iter().map(|key| (key, json!({ key: url })));
    tables.filter(|(_, table)| configure(kind, table.clone()).is_ok()).collect()
}

fn rules() -> [AddressRule; 2] {
    [AddressRule::new(&["127.0.0.0/8".parse().unwrap()]), AddressRule::new(&[])]
}

#[test]
fn a_private_address_is_refused_by_its_key() {
    let [allowing, strict] = rules();
    for (kind, _) in all() {
        let keys = url_keys(kind, "http://127.0.0.1:1/hidden");
        assert!(!keys.is_empty(), "{kind}");
        for (key, table) in keys {
            let error = configure_under(Some(&strict), kind, table.clone()).err().unwrap().to_string();
            assert!(
                error.starts_with(key) && error.contains("allow_networks") && !error.contains("hidden"),
                "{kind}: {error}"
            );
            let allowed = configure_under(Some(&allowing), kind, table.clone());
            // A reload that changes the rule must replace the source.
            assert!(allowed.unwrap_or_else(|_| panic!("{kind}: {key}")) != configure(kind, table).unwrap());
        }
    }
}

struct NoHosts;

impl PublicHosts for NoHosts {
    fn get(&self, _: Url) -> Result<RequestBuilder, FileError> {
        Err(FileError::Final(Reason::BlockedAddress))
    }
}

/// Makes each sort of request that the source can make, and gives those that reached the server.
async fn reached(sender: &Sender, file: &str) -> Vec<&'static str> {
    let (provider, mut reached) = (&sender.source.provider, Vec::new());
    let mut note = |name| reached.extend((!sender.seen().is_empty()).then_some(name));
    sender.answers([(403, json!({}))]);
    sender.try_once(sender.call(&text_part(WORDS))).await;
    note("sending");
    _ = sender.sending().set_typing(&sender.to, true).await;
    note("typing");
    provider.warnings("/route").await;
    note("checking");
    if let Some(files) = provider.files() {
        _ = files.open(file, &NoHosts).await;
        note("files");
    }
    if let Some(listing) = provider.listing() {
        let (period, accounts) = (Period { since: Time(0), until: Time(1) }, KnownAccounts::default());
        let wanted = Wanted { period, accounts, route: String::new(), with_files: true };
        _ = listing.list(&wanted, &mut Listed::default()).await;
        note("listing");
    }
    if let Some(polling) = provider.polling() {
        _ = polling.poll(None, Duration::ZERO).await;
        note("polling");
    }
    if let Some(forwarding) = provider.forwarding() {
        _ = forwarding.forward(Vec::new()).await;
        note("forwarding");
    }
    reached
}

#[tokio::test]
async fn no_request_goes_to_a_name_that_leads_to_a_private_address() {
    // Keeping these spares each source the loading of root certificates.
    let (mut covered, _clients) = (Vec::new(), rules().map(|rule| HttpClients::shared(Some(&rule))));
    for (kind, Examples { replies, file, .. }) in all() {
        let mut sender = Sender::new(kind, &replies.question).await;
        let url = sender.url.replace("127.0.0.1", "localhost");
        let facts = file.0.iter().flatten().flat_map(|body| facts_of_body(kind, body)).flatten();
        let mut links = facts.filter_map(|fact| fact.layer()?.content.files.as_ref()?.first()?.link.clone());
        let name = links.find_map(|link| if let Link::Api(name) = link { Some(name) } else { None });
        // Twilio names a file by its URL at the API.
        let name = name.map(|name| if name.starts_with("https://") { format!("{url}/file") } else { name });
        let name = name.unwrap_or_default();
        for has_proxy in [false, true] {
            // Through a proxy, the server gets what is meant for a host that does not exist.
            let mut table = keys_at(kind, if has_proxy { "http://api.invalid" } else { &url });
            for (key, _) in url_keys(kind, &url) {
                if key == "forward_url" || (key == "proxy" && has_proxy) {
                    table[key] = json!(url);
                }
            }
            if has_proxy && table["proxy"].is_null() {
                continue;
            }
            if configure(kind, json!({ "mode": "poll" })).is_ok() {
                table["mode"] = json!("poll");
            }
            let [allowing, strict] = rules().map(|rule| configure_under(Some(&rule), kind, table.clone()).unwrap());
            sender.source = allowing;
            let allowed = reached(&sender, &name).await;
            assert!(allowed.contains(&"sending"), "{kind}: {allowed:?}");
            assert!(name.is_empty() || allowed.contains(&"files"), "{kind}");
            covered.extend(allowed);
            sender.source = strict;
            assert_eq!(reached(&sender, &name).await, [""; 0], "{kind}");
        }
    }
    for sort in ["typing", "checking", "files", "listing", "polling", "forwarding"] {
        assert!(covered.contains(&sort), "{sort}");
    }
}
