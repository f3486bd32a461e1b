//! Certificates from authorities of a test's own.

use std::fs;

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};

use super::Deployment;

/// Writes `{name}-ca.pem`, and from that authority `{name}.pem` and `{name}.key` for 127.0.0.1.
pub(crate) fn issue(albumd: &Deployment, name: &str) {
    let mut authority = CertificateParams::default();
    authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    authority.distinguished_name.push(DnType::CommonName, format!("{name} authority"));
    let authority = CertifiedIssuer::self_signed(authority, KeyPair::generate().unwrap()).unwrap();
    let key = KeyPair::generate().unwrap();
    let leaf = CertificateParams::new(["127.0.0.1".into()]).unwrap().signed_by(&key, &authority).unwrap();
    for (ending, pem) in [("-ca.pem", authority.pem()), (".pem", leaf.pem()), (".key", key.serialize_pem())] {
        fs::write(albumd.folder().join(format!("{name}{ending}")), pem).unwrap();
    }
}
