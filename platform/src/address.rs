//! The address rule: a URL from a sender or a customer reaches only public addresses and `allow_networks`.

use std::{
    net::{IpAddr, Ipv4Addr, Ipv6Addr},
    sync::{Arc, LazyLock},
};

use ipnet::IpNet;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use url::{Host, Url};

/// What IANA's special-purpose registries list as not globally reachable, with multicast and the reserved space.
static SPECIAL: LazyLock<Vec<IpNet>> = LazyLock::new(|| {
    let networks =
        "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.0.2.0/24
        192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/3
        ::/3 4000::/2 8000::/1 2001::/23 2001:db8::/32 3fff::/20";
    networks.split_whitespace().map(|network| network.parse().expect("the networks are valid")).collect()
});

/// Why the address rule refuses a URL.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs)]
pub enum Blocked {
    #[error("the URL is not http or https")]
    Scheme,
    #[error("the address is not public")]
    Address,
}

impl Blocked {
    /// The refusal among the causes of a failed request, if there is one.
    pub fn causing(error: &anyhow::Error) -> Option<Self> {
        error.chain().find_map(|cause| cause.downcast_ref()).copied()
    }
}

/// A client keeps the rule if it has this as its resolver, takes no proxy from the environment, and has
/// [`Self::check`] pass each URL, a redirect's included.
#[derive(Clone, Debug, PartialEq)]
pub struct AddressRule(Arc<[IpNet]>);

impl AddressRule {
    /// The rule with these exceptions.
    pub fn new(allow_networks: &[IpNet]) -> Self {
        Self(allow_networks.into())
    }

    fn permits(&self, address: IpAddr) -> bool {
        let reached = match address {
            IpAddr::V6(address) => embedded(address).map_or(address.into(), IpAddr::V4),
            address => address,
        };
        let within = |networks: &[IpNet], address| networks.iter().any(|network| network.contains(&address));
        within(&self.0, address) || within(&self.0, reached) || !within(&SPECIAL, reached)
    }

    /// Checks what the resolver never sees: the scheme, and a host that is written as an address.
    pub fn check(&self, url: &Url) -> Result<(), Blocked> {
        if matches!(url.scheme(), "http" | "https") { self.check_host(url) } else { Err(Blocked::Scheme) }
    }

    /// As [`Self::check`], for a URL of any scheme, such as a proxy's.
    pub fn check_host(&self, url: &Url) -> Result<(), Blocked> {
        // `Url::host` takes an IPv4 address for a name unless it knows the scheme.
        let address = match url.host_str().map(Host::parse) {
            Some(Ok(Host::Ipv4(address))) => address.into(),
            Some(Ok(Host::Ipv6(address))) => address.into(),
            _ => return Ok(()),
        };
        if self.permits(address) { Ok(()) } else { Err(Blocked::Address) }
    }
}

impl Resolve for AddressRule {
    fn resolve(&self, name: Name) -> Resolving {
        let rule = self.clone();
        Box::pin(async move {
            let found = tokio::net::lookup_host((name.as_str(), 0)).await?;
            let permitted: Vec<_> = found.filter(|address| rule.permits(address.ip())).collect();
            if permitted.is_empty() {
                Err(Blocked::Address.into())
            } else {
                Ok(Box::new(permitted.into_iter()) as Addrs)
            }
        })
    }
}

/// The IPv4 address that a mapped, NAT64 or 6to4 address leads to.
fn embedded(address: Ipv6Addr) -> Option<Ipv4Addr> {
    match address.segments() {
        [0, 0, 0, 0, 0, 0xffff, high, low] | [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
            Some(Ipv4Addr::from(u32::from(high) << 16 | u32::from(low)))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(rule: &AddressRule, host: &str) -> Result<(), Blocked> {
        rule.check(&format!("http://{host}/file").parse().unwrap())
    }

    #[test]
    fn no_spelling_of_a_non_public_address_passes() {
        let hosts =
            "127.0.0.1 0x7f.1 2130706433 0.0.0.0 10.1.2.3 100.64.0.1 169.254.1.1 172.31.0.1 192.168.0.1 224.0.0.1
            255.255.255.255 [::] [::1] [::127.0.0.1] [::ffff:10.0.0.1] [64:ff9b::a00:1] [64:ff9b:1::1] [2002:7f00:1::]
            [2001::1] [fc00::1] [fe80::1] [ff02::1]";
        for host in hosts.split_whitespace() {
            assert_eq!(check(&AddressRule::new(&[]), host), Err(Blocked::Address), "{host}");
            let proxy = format!("socks5://{host}:1080").parse().unwrap();
            assert_eq!(AddressRule::new(&[]).check_host(&proxy), Err(Blocked::Address), "{host}");
        }
    }

    #[test]
    fn public_and_allowed_addresses_pass() {
        let rule = AddressRule::new(&["10.1.0.0/16".parse().unwrap()]);
        for host in ["1.2.3.4", "172.32.0.1", "[2600::1]", "[64:ff9b::102:304]", "10.1.2.3", "[::ffff:10.1.2.3]"] {
            assert_eq!(check(&rule, host), Ok(()), "{host}");
        }
        assert_eq!(check(&rule, "10.2.0.1"), Err(Blocked::Address));
        assert_eq!(rule.check(&"file:///notes.txt".parse().unwrap()), Err(Blocked::Scheme));
    }
}
