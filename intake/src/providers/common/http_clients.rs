//! The one place where intake builds HTTP clients, so that none can miss the address rule.

use std::{
    sync::{Arc, Mutex, OnceLock, Weak},
    time::Duration,
};

use albumd_platform::{address::AddressRule, secret::Secret};
use anyhow::{Context, anyhow};
use http::Method;
use reqwest::{Client, Proxy, RequestBuilder, redirect::Policy};
use url::Url;

use super::capability::SourceError;

const MOST_REDIRECTS: usize = 5;

/// How a request is made.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Manner {
    FollowingRedirects,
    WithoutRedirects,
    /// Without redirects, and on a connection that the host is not about to close.
    Sending,
}

/// The clients for one URL of a source's table.
///
/// The default makes no request, so a kind that leaves a URL out of [`set_up`](super::capability::Provider::set_up)
/// cannot call it.
#[derive(Default)]
pub(crate) struct HttpClients(Option<Arc<Clients>>);

#[derive(Default)]
struct Clients {
    rule: Option<AddressRule>,
    proxy: Option<Secret>,
    /// One for each [`Manner`]. They are built on first use, since loading root certificates takes a while.
    built: [OnceLock<reqwest::Result<Client>>; 3],
}

impl HttpClients {
    /// The clients that everything with this rule and no proxy shares.
    pub(crate) fn shared(rule: Option<&AddressRule>) -> Self {
        static IN_USE: Mutex<Vec<Weak<Clients>>> = Mutex::new(Vec::new());
        let mut in_use = IN_USE.lock().expect("nothing panics under this lock");
        in_use.retain(|clients| clients.strong_count() > 0);
        let found = in_use.iter().filter_map(Weak::upgrade).find(|clients| clients.rule.as_ref() == rule);
        Self(Some(found.unwrap_or_else(|| {
            let clients = Arc::new(Clients { rule: rule.cloned(), ..Clients::default() });
            in_use.push(Arc::downgrade(&clients));
            clients
        })))
    }

    /// Checks the URL in `key`, and gives the clients for it.
    pub(crate) fn for_url(key: &'static str, url: &str, rule: Option<&AddressRule>) -> Result<Self, SourceError> {
        let url = Url::parse(url).map_err(|error| SourceError::Key(key, error.to_string()))?;
        if !matches!(url.scheme(), "http" | "https") {
            return Err(SourceError::Key(key, "expected a URL that begins with http:// or https://".into()));
        }
        check_host(key, &url, rule)?;
        Ok(Self::shared(rule))
    }

    /// Checks the key `proxy`, and gives clients that go through it if it is set.
    pub(crate) fn through(self, proxy: Option<&Secret>) -> Result<Self, SourceError> {
        let (Some(direct), Some(proxy)) = (&self.0, proxy) else { return Ok(self) };
        let url = Url::parse(proxy.expose()).ok();
        let Some(url) = url.filter(|url| matches!(url.scheme(), "http" | "https" | "socks5" | "socks5h")) else {
            return Err(SourceError::Key("proxy", "expected an http, https, socks5 or socks5h URL".into()));
        };
        check_host("proxy", &url, direct.rule.as_ref())?;
        let clients = Clients { rule: direct.rule.clone(), proxy: Some(proxy.clone()), ..Clients::default() };
        Ok(Self(Some(clients.into())))
    }

    pub(crate) fn request(&self, manner: Manner, method: Method, url: Url) -> anyhow::Result<RequestBuilder> {
        let clients = self.0.as_ref().context("the source has no such URL")?;
        if let Some(rule) = &clients.rule {
            rule.check(&url)?;
        }
        let client = clients.built[manner as usize].get_or_init(|| {
            clients.build(manner).inspect_err(|error| tracing::error!("cannot make an HTTP client: {error:?}"))
        });
        Ok(client.as_ref().map_err(|error| anyhow!("cannot make an HTTP client: {error}"))?.request(method, url))
    }
}

fn check_host(key: &'static str, url: &Url, rule: Option<&AddressRule>) -> Result<(), SourceError> {
    let checked = rule.map_or(Ok(()), |rule| rule.check_host(url));
    checked.map_err(|blocked| SourceError::Key(key, format!("{blocked}, nor in media.allow_networks")))
}

impl Clients {
    fn build(&self, manner: Manner) -> reqwest::Result<Client> {
        let rule = self.rule.clone();
        let redirects = Policy::custom(move |hop| match rule.as_ref().map(|rule| rule.check(hop.url())) {
            _ if manner != Manner::FollowingRedirects => hop.stop(),
            Some(Err(blocked)) => hop.error(blocked),
            _ if hop.previous().len() > MOST_REDIRECTS => hop.stop(),
            _ => hop.follow(),
        });
        // The environment's proxy would resolve names itself, and a referrer would pass a signed URL on.
        let mut builder = Client::builder().no_proxy().referer(false).redirect(redirects).user_agent("albumd");
        // Each request has a connection to itself, so a stalled one delays no other source's.
        builder = builder.http1_only().connect_timeout(Duration::from_secs(10));
        if manner == Manner::Sending {
            // Node.js closes an idle connection after five seconds, and a send that met that moment would be in doubt.
            builder = builder.pool_idle_timeout(Duration::from_secs(4));
        }
        if let Some(rule) = &self.rule {
            builder = builder.dns_resolver(rule.clone());
        }
        if let Some(proxy) = &self.proxy {
            builder = builder.proxy(Proxy::all(proxy.expose())?);
        }
        builder.build()
    }
}

#[cfg(test)]
mod tests {
    use albumd_platform::address::Blocked;
    use axum::{Router, response::Redirect};
    use tokio::net::TcpListener;

    use super::*;

    fn allowing(network: &str) -> AddressRule {
        AddressRule::new(&[network.parse().unwrap()])
    }

    #[test]
    fn sources_share_clients_unless_their_rule_or_proxy_differs() {
        let of = |network| HttpClients::for_url("api_url", "https://a.example", Some(&allowing(network))).unwrap();
        let are_shared = |a: HttpClients, b: HttpClients| Arc::ptr_eq(&a.0.unwrap(), &b.0.unwrap());
        assert!(are_shared(of("10.0.0.0/8"), of("10.0.0.0/8").through(None).unwrap()));
        assert!(!are_shared(of("10.0.0.0/8"), of("10.0.0.0/9")));
        assert!(!are_shared(of("10.0.0.0/8"), HttpClients::shared(None)));
        assert!(!are_shared(of("10.0.0.0/8"), of("10.0.0.0/8").through(Some(&"http://p.example".into())).unwrap()));
    }

    #[tokio::test]
    async fn a_redirect_keeps_the_rule() {
        let [allowed, other] = [TcpListener::bind("127.0.0.2:0").await, TcpListener::bind("127.0.0.1:0").await];
        let [allowed, other] = [allowed.unwrap(), other.unwrap()];
        let (start, port) = (allowed.local_addr().unwrap(), other.local_addr().unwrap().port());
        let redirect = async move |uri: http::Uri| Redirect::temporary(&format!("http:/{}:{port}", uri.path()));
        tokio::spawn(axum::serve(allowed, Router::new().fallback(redirect)).into_future());
        let clients = HttpClients::shared(Some(&allowing("127.0.0.2/32")));
        for host in ["127.0.0.1", "localhost"] {
            let url = format!("http://{start}/{host}").parse().unwrap();
            let request = clients.request(Manner::FollowingRedirects, Method::GET, url).unwrap();
            assert_eq!(Blocked::causing(&request.send().await.unwrap_err().into()), Some(Blocked::Address));
        }
    }
}
