//! The HTTP clients of pushes. Each holds its own root certificates, so all endpoints that need the same share one.

use std::{
    sync::{Arc, Mutex, OnceLock, Weak},
    time::Duration,
};

use albumd_platform::address::AddressRule;
use anyhow::anyhow;
use reqwest::{Client, RequestBuilder, redirect};
use url::Url;

/// All in which two clients can differ.
#[derive(PartialEq)]
pub(super) struct ClientOptions {
    pub keeps_connections: bool,
    pub connect_timeout: Duration,
    pub address_rule: Option<AddressRule>,
}

pub(super) struct PushClient {
    options: ClientOptions,
    /// It is built for the first push.
    client: OnceLock<reqwest::Result<Client>>,
}

impl PushClient {
    pub(super) fn shared(options: ClientOptions) -> Arc<Self> {
        static IN_USE: Mutex<Vec<Weak<PushClient>>> = Mutex::new(Vec::new());
        let mut in_use = IN_USE.lock().expect("nothing panics under this lock");
        in_use.retain(|client| client.strong_count() > 0);
        let found = in_use.iter().filter_map(Weak::upgrade).find(|client| client.options == options);
        found.unwrap_or_else(|| {
            let client = Arc::new(Self { options, client: OnceLock::new() });
            in_use.push(Arc::downgrade(&client));
            client
        })
    }

    pub(super) fn post(&self, url: Url) -> anyhow::Result<RequestBuilder> {
        if let Some(rule) = &self.options.address_rule {
            rule.check(&url)?;
        }
        let client = self.client.get_or_init(|| self.options.build()).as_ref();
        Ok(client.map_err(|error| anyhow!("cannot make an HTTP client: {error:?}"))?.post(url))
    }
}

impl ClientOptions {
    fn build(&self) -> reqwest::Result<Client> {
        let mut builder = Client::builder()
            .pool_max_idle_per_host(if self.keeps_connections { usize::MAX } else { 0 })
            .connect_timeout(self.connect_timeout)
            .no_proxy()
            .redirect(redirect::Policy::none())
            .user_agent("albumd");
        if let Some(rule) = &self.address_rule {
            builder = builder.dns_resolver(rule.clone());
        }
        builder.build()
    }
}
