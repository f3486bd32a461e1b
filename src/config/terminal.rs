//! The source through which `albumd chat` writes. To the services it is a generic source like any other.

use std::net::{IpAddr, SocketAddr};

use albumd_platform::{
    secret::{Secret, Secrets},
    settings::Table,
};
use anyhow::Context;
use config::ValueKind;
use serde::Deserialize;
use url::{Host, Url};

pub(crate) const SOURCE: &str = "terminal";

/// No real gateway has this name, so a chat cannot share a conversation with a real customer.
pub(crate) const PROVIDER: &str = "albumd-chat";

#[derive(Clone, Deserialize)]
pub(crate) struct Terminal {
    /// Only a generic source has this key.
    provider: String,
    pub secrets: Secrets,
    reply_url: Secret,
}

impl Terminal {
    pub(super) fn in_workspace(workspace: &Table) -> Option<Self> {
        let ValueKind::Table(sources) = &workspace.get("sources")?.kind else { return None };
        sources.get(SOURCE)?.clone().try_deserialize().ok().filter(|source: &Self| source.provider == PROVIDER)
    }

    /// Where albumd posts the replies. It fails unless a chat on this machine can be what listens there.
    pub(crate) fn address(&self) -> anyhow::Result<SocketAddr> {
        let url = Url::parse(self.reply_url.expose()).ok().filter(|url| url.scheme() == "http");
        let address = url.and_then(|url| {
            let ip = match url.host()? {
                Host::Ipv4(ip) => IpAddr::V4(ip),
                Host::Ipv6(ip) => IpAddr::V6(ip),
                Host::Domain(_) => return None,
            };
            Some(SocketAddr::new(ip, url.port_or_known_default()?)).filter(|_| ip.is_loopback())
        });
        address.with_context(|| {
            format!("sources.{SOURCE}.reply_url: expected http://127.0.0.1:PORT, so that replies stay on this machine")
        })
    }
}
