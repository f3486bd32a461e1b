//! TLS for a listening port.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Context;
use serde::Deserialize;
use tokio_rustls::rustls::{
    RootCertStore, ServerConfig,
    crypto::aws_lc_rs,
    pki_types::{CertificateDer, PrivateKeyDer, UnixTime, pem::PemObject},
    server::{WebPkiClientVerifier, danger::ClientCertVerifier},
};

/// The `tls` table of a service. Every file is PEM.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tls {
    /// The certificate chain, leaf first.
    pub cert: PathBuf,
    /// The leaf's private key.
    pub key: PathBuf,
}

impl Tls {
    /// Loads the files. Clients need no certificate, but one that they show must come from `client_ca`.
    pub fn acceptor(&self, client_ca: Option<&Path>) -> anyhow::Result<TlsAcceptor> {
        let provider = Arc::new(aws_lc_rs::default_provider());
        let clients = match client_ca {
            None => None,
            Some(file) => {
                let mut roots = RootCertStore::empty();
                roots.add_parsable_certificates(certificates(file)?);
                let verifier = WebPkiClientVerifier::builder_with_provider(Arc::new(roots), provider.clone());
                Some(verifier.allow_unauthenticated().build().with_context(|| format!("cannot trust {file:?}"))?)
            }
        };
        // The parser's own error may quote a line of the key.
        let pem = std::fs::read(&self.key).with_context(|| format!("cannot read {:?}", self.key))?;
        let key = PrivateKeyDer::from_pem_slice(&pem).ok().with_context(|| format!("no PEM key in {:?}", self.key))?;
        let mut config = ServerConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()?
            .with_client_cert_verifier(clients.clone().unwrap_or_else(WebPkiClientVerifier::no_client_auth))
            .with_single_cert(certificates(&self.cert)?, key)
            .with_context(|| format!("cannot use the certificate {:?} with the key {:?}", self.cert, self.key))?;
        config.alpn_protocols = vec![b"h2".into(), b"http/1.1".into()];
        Ok(TlsAcceptor { handshakes: Arc::new(config).into(), clients })
    }
}

/// A port's certificate, and the clients' certificates that it trusts.
#[derive(Clone)]
pub struct TlsAcceptor {
    pub(crate) handshakes: tokio_rustls::TlsAcceptor,
    clients: Option<Arc<dyn ClientCertVerifier>>,
}

impl TlsAcceptor {
    /// Whether a client that showed this chain, leaf first, would fail a new handshake.
    pub(crate) fn refuses(&self, chain: &[CertificateDer<'_>]) -> bool {
        let (Some(clients), [leaf, intermediates @ ..]) = (&self.clients, chain) else { return false };
        clients.verify_client_cert(leaf, intermediates, UnixTime::now()).is_err()
    }
}

/// The certificates in a PEM file. There is at least one.
pub fn certificates(file: &Path) -> anyhow::Result<Vec<CertificateDer<'static>>> {
    let chain = CertificateDer::pem_file_iter(file).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let chain = chain.with_context(|| format!("cannot read {file:?}"))?;
    anyhow::ensure!(!chain.is_empty(), "no PEM certificate in {file:?}");
    Ok(chain)
}
