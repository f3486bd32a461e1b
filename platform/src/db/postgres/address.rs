//! Reading a URL as libpq does.
//!
//! sqlx skips each parameter that it does not know, even one that asks for protection. Here each is honoured, or refused,
//! or, if it only tunes the connection, warned about.

use std::{collections::BTreeMap, fs::File};

use sqlx::{
    ConnectOptions,
    postgres::{PgConnectOptions, PgSslMode},
};
use url::Url;

use crate::db::open_error::OpenError;

/// The variables that libpq reads for a parameter that the URL lacks, if they can ask for protection.
const VARIABLES: [(&str, &str); 14] = [
    ("channel_binding", "PGCHANNELBINDING"),
    ("gssencmode", "PGGSSENCMODE"),
    ("require_auth", "PGREQUIREAUTH"),
    ("requirepeer", "PGREQUIREPEER"),
    ("requiressl", "PGREQUIRESSL"),
    ("service", "PGSERVICE"),
    ("ssl_max_protocol_version", "PGSSLMAXPROTOCOLVERSION"),
    ("ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION"),
    ("sslcertmode", "PGSSLCERTMODE"),
    ("sslcrl", "PGSSLCRL"),
    ("sslcrldir", "PGSSLCRLDIR"),
    ("sslmode", "PGSSLMODE"),
    ("sslnegotiation", "PGSSLNEGOTIATION"),
    ("sslrootcert", "PGSSLROOTCERT"),
];

/// Where a server is, and how to connect to it.
pub(in crate::db) struct Address {
    pub options: PgConnectOptions,
    /// The parameter for whose sake the server's certificate is verified, if that is not `sslmode`.
    pub verified_for: Option<&'static str>,
    /// What the operator asked for and does not get.
    pub warnings: Vec<String>,
}

impl Address {
    /// `variable` reads the environment.
    pub(in crate::db) fn read(url: &str, variable: impl Fn(&str) -> Option<String>) -> Result<Self, OpenError> {
        let malformed = |error| OpenError::Url(format!("{error}: expected postgres://user@host/name, with one host"));
        let mut url = Url::parse(url).map_err(malformed)?;
        let mut parameters = BTreeMap::new();
        for (key, name) in VARIABLES {
            parameters.extend(variable(name).map(|value| (key.to_owned(), value)));
        }
        parameters.extend(url.query_pairs().map(|(key, value)| (libpq_name(&key).to_owned(), value.into_owned())));
        parameters.retain(|_, value| !value.is_empty());
        if url.host_str().into_iter().chain(parameters.get("host").map(String::as_str)).any(|host| host.contains(',')) {
            return Err(OpenError::Url("expected one host, such as a name that always leads to the primary".into()));
        }

        let (mut for_sqlx, mut warnings) = (Vec::new(), Vec::new());
        for (key, value) in &parameters {
            match treatment(key, value) {
                Treatment::PassOn => for_sqlx.push((key, value)),
                Treatment::Met => {}
                Treatment::Warn => warnings.push(format!("{key} has no effect, because albumd sets that itself")),
                Treatment::Refuse => return Err(refusal(key)),
            }
        }
        url.query_pairs_mut().clear().extend_pairs(for_sqlx);
        let mut options = PgConnectOptions::from_url(&url)?;

        let given = |key: &str| parameters.get(key).map(String::as_str);
        if given("sslrootcert") == Some("system") {
            // sqlx always trusts the system's authorities, so there is none to add.
            options = options.ssl_root_cert_from_pem(Vec::new());
        }
        let (mode, verified_for) = ssl_mode(given, &mut warnings)?;
        // sqlx does not say which file it has failed to read.
        for (_, file) in url.query_pairs().filter(|(key, _)| matches!(&**key, "sslrootcert" | "sslcert" | "sslkey")) {
            File::open(&*file).map_err(|error| OpenError::File(file.into_owned().into(), error))?;
        }
        Ok(Self { options: options.ssl_mode(mode), verified_for, warnings })
    }
}

/// sqlx has other spellings of a few parameters.
fn libpq_name(key: &str) -> &str {
    match key {
        "ssl-mode" => "sslmode",
        "ssl-root-cert" | "ssl-ca" => "sslrootcert",
        "ssl-cert" => "sslcert",
        "ssl-key" => "sslkey",
        other => other,
    }
}

enum Treatment {
    /// sqlx honours it.
    PassOn,
    /// It asks for what albumd does anyway, or [`ssl_mode`] sees to it.
    Met,
    Warn,
    Refuse,
}

fn treatment(key: &str, value: &str) -> Treatment {
    match (key, value) {
        ("sslrootcert", "system") => Treatment::Met,
        // Only a variable can hold a certificate itself, and sqlx reads that variable too.
        ("sslrootcert", _) if value.contains("-----BEGIN") => Treatment::Met,
        ("host" | "hostaddr" | "port" | "dbname" | "user" | "password" | "application_name" | "options", _)
        | ("sslmode" | "sslrootcert" | "sslcert" | "sslkey" | "statement-cache-capacity", _) => Treatment::PassOn,
        _ if key.starts_with("options[") && key.ends_with(']') => Treatment::PassOn,
        ("channel_binding", "disable" | "prefer" | "require")
        | ("client_encoding", "UTF8" | "utf8" | "UTF-8" | "utf-8" | "auto")
        | ("gssencmode", "disable" | "prefer")
        | ("load_balance_hosts", "disable")
        | ("requiressl", "0" | "1")
        | ("ssl", "true")
        | ("ssl_max_protocol_version", "TLSv1.3")
        | ("ssl_min_protocol_version", "TLSv1" | "TLSv1.1" | "TLSv1.2")
        | ("sslcertmode", "allow")
        | ("sslcompression", "0")
        | ("sslnegotiation", "postgres")
        | ("sslsni", "1")
        | ("target_session_attrs", "any" | "read-write" | "primary") => Treatment::Met,
        ("connect_timeout" | "tcp_user_timeout" | "fallback_application_name" | "client_encoding", _)
        | ("keepalives" | "keepalives_idle" | "keepalives_interval" | "keepalives_count", _) => Treatment::Warn,
        _ => Treatment::Refuse,
    }
}

fn refusal(key: &str) -> OpenError {
    // After a `?` in a password, the rest of that password is read as a parameter.
    if !key.bytes().all(|byte| byte.is_ascii_alphabetic() || b"_-".contains(&byte)) {
        return OpenError::Url("a parameter's name is malformed: percent-encode the password's punctuation".into());
    }
    let variable = VARIABLES.iter().find(|(known, _)| *known == key).map(|(_, name)| format!(", and unset {name}"));
    let variable = variable.unwrap_or_default();
    OpenError::Url(format!(
        "albumd cannot honour the parameter {key} with that value: take it out of the URL{variable}"
    ))
}

/// The mode that gives what the parameters ask for, and the parameter that has raised it to one that verifies.
fn ssl_mode<'a>(
    given: impl Fn(&str) -> Option<&'a str>,
    warnings: &mut Vec<String>,
) -> Result<(PgSslMode, Option<&'static str>), OpenError> {
    let asked = match given("sslmode") {
        Some(mode) => mode.parse()?,
        None if given("ssl") == Some("true") || given("requiressl") == Some("1") => PgSslMode::Require,
        None => PgSslMode::Prefer,
    };
    // Channel binding shows that nobody stands between the two sides. sqlx lacks it, and a verified name shows the same.
    let needs_name = match (given("channel_binding"), given("sslrootcert")) {
        (Some("require"), _) => Some("channel_binding=require"),
        (_, Some("system")) => Some("sslrootcert=system"),
        _ => None,
    };
    if given("channel_binding") == Some("require") {
        warnings.push("channel_binding=require is met by sslmode=verify-full, since albumd has no binding".into());
    }
    let (mode, verified_for) = match (asked, needs_name, given("sslrootcert")) {
        (PgSslMode::Disable, Some(parameter), _) => {
            return Err(OpenError::Url(format!("{parameter} needs TLS, which sslmode=disable turns off")));
        }
        (_, Some(parameter), _) => (PgSslMode::VerifyFull, Some(parameter)),
        (PgSslMode::Require, None, Some(_)) => (PgSslMode::VerifyCa, Some("sslrootcert")),
        (PgSslMode::Allow | PgSslMode::Prefer, None, Some(_)) => {
            warnings.push("sslrootcert has no effect while TLS is optional: add sslmode=verify-full".into());
            (PgSslMode::Prefer, None)
        }
        // sqlx takes `allow` for `disable`, and so fails on a server that insists on TLS.
        (PgSslMode::Allow, None, None) => (PgSslMode::Prefer, None),
        (asked, None, _) => (asked, None),
    };
    if matches!(mode, PgSslMode::VerifyCa) {
        let weakness = "the server's name is not verified, so a certificate for any name from one of the system's \
                        authorities passes too: use sslmode=verify-full";
        warnings.push(weakness.into());
    }
    Ok((mode, verified_for))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Any file that exists will do, since none is read before a connection is made.
    const CA: &str = "sslrootcert=Cargo.toml";

    fn read(query: &str, variables: &[(&str, &str)]) -> Result<Address, String> {
        let variable =
            |name: &str| variables.iter().find(|(known, _)| *known == name).map(|(_, value)| (*value).into());
        Address::read(&format!("postgres://me:word@db.example/shop?{query}"), variable).map_err(|why| why.to_string())
    }

    fn mode(query: &str, variables: &[(&str, &str)]) -> String {
        format!("{:?}", read(query, variables).unwrap().options.get_ssl_mode())
    }

    #[test]
    fn each_parameter_gets_at_least_the_protection_that_it_asks_for() {
        for (query, expected) in [
            ("", "Prefer"),
            ("sslmode=allow", "Prefer"),
            ("sslmode=require&channel_binding=prefer", "Require"),
            ("ssl=true", "Require"),
            ("requiressl=1", "Require"),
            (&format!("sslmode=require&{CA}"), "VerifyCa"),
            (&format!("ssl-mode=verify-ca&{CA}&channel_binding=require"), "VerifyFull"),
            ("sslmode=require&channel_binding=require", "VerifyFull"),
            ("sslrootcert=system", "VerifyFull"),
        ] {
            assert_eq!(mode(query, &[]), expected, "{query}");
        }
        assert_eq!(mode("", &[("PGCHANNELBINDING", "require")]), "VerifyFull");
        assert_eq!(mode("", &[("PGSSLROOTCERT", "system")]), "VerifyFull");
        assert_eq!(mode("channel_binding=disable", &[("PGCHANNELBINDING", "require")]), "Prefer");
    }

    #[test]
    fn what_cannot_be_honoured_is_refused_by_name_and_no_secret_is_shown() {
        for (query, words) in [
            ("sslcrl=revoked.pem", "sslcrl"),
            ("require_auth=scram-sha-256", "require_auth"),
            ("gssencmode=require", "gssencmode"),
            ("ssl_min_protocol_version=TLSv1.3", "ssl_min_protocol_version"),
            ("target_session_attrs=standby", "target_session_attrs"),
            ("channel_binding=required", "channel_binding"),
            ("sslmod=verify-full", "sslmod"),
            ("sslpassword=hunter2", "sslpassword"),
            ("hunter2@db/shop=1", "percent-encode"),
            ("host=one,two", "one host"),
            ("sslmode=disable&channel_binding=require", "needs TLS"),
            ("sslmode=verify-full&sslrootcert=absent.pem", "absent.pem"),
        ] {
            let error = read(query, &[]).err().unwrap_or_else(|| panic!("{query} was taken"));
            assert!(error.contains(words) && !error.contains("hunter2"), "{error}");
        }
        assert!(read("", &[("PGSSLCRL", "revoked.pem")]).err().unwrap().contains("PGSSLCRL"));
        assert!(read("", &[("PGSSLMODE", "verify_full")]).is_err());
    }

    #[test]
    fn tuning_is_warned_about_and_the_rest_reaches_the_server() {
        let query = "connect_timeout=5&target_session_attrs=read-write&application_name=shop&options=-c%20a%3Db";
        let Address { options, warnings, .. } = read(query, &[]).unwrap();
        assert!(matches!(&warnings[..], [only] if only.starts_with("connect_timeout")), "{warnings:?}");
        assert_eq!((options.get_application_name(), options.get_options()), (Some("shop"), Some("-c a=b")));
    }
}
