use super::*;

const SOUND: &str = r#"
    relay_tokens = ["relay"]
    [workspaces.My-Shop]
    tokens = ["reader"]
    sources.wa = { kind = "unifyport", secrets = ["webhook"] }
    sources.bot = { kind = "telegram", secrets = ["webhook"], bot_token = "1:token" }
    consumers.bot.tokens = ["worker"]
"#;

fn with(variables: &[(&str, &str)]) -> anyhow::Result<Config> {
    let environment = variables.iter().map(|(name, value)| (format!("{}{name}", layers::PREFIX), value.to_string()));
    Config::parse(SOUND, environment.collect())
}

fn refusal(result: anyhow::Result<Config>) -> String {
    format!("{:#}", result.err().expect("it is refused"))
}

fn exposed(secrets: &Secrets) -> Vec<&str> {
    secrets.iter().map(|secret| secret.expose()).collect()
}

#[test]
fn an_error_names_the_whole_key_and_what_it_takes_but_never_the_value() {
    for (key, hint) in [
        ("surprise", "unknown key"),
        ("log_format", "`text` or `json`"),
        ("intake.listen", "socket address"),
        ("intake.albums_url", "a URL"),
        ("intake.tls", "a table"),
        ("intake.relay_tls.surprise", "unknown key"),
        ("albums.public_url", "a URL"),
        ("albums.cors_origins", "a URL"),
        ("media.max_file_size", "2 GiB"),
        ("media.allow_networks", "IP address"),
        ("media.max_attempts", "integer"),
        ("retention.feed", "forever"),
        ("workspaces.My-Shop.quiet_period", "30s"),
        ("workspaces.My-Shop.late_items", "`supplement`"),
        ("workspaces.My-Shop.download_media", "boolean"),
        ("workspaces.My-Shop.sources.wa", "a table"),
        ("workspaces.My-Shop.sources.wa.kind", "unifyport"),
        ("workspaces.My-Shop.sources.wa.tolerance", "30s"),
        ("workspaces.My-Shop.sources.bot.mode", "`poll`"),
        ("workspaces.My-Shop.sources.bot.api_url", "a URL"),
        ("workspaces.My-Shop.sources.bot.bot_token", "BotFather"),
        ("workspaces.My-Shop.sources.bot.secret", "unknown key"),
        ("workspaces.My-Shop.consumers.bot.kinds", "`initial`"),
        ("workspaces.My-Shop.consumers.bot.on_lease_expiry", "`review`"),
        ("workspaces.My-Shop.consumers.bot.push_url", "http"),
    ] {
        let variable = key.to_uppercase().replace('.', "__").replace('-', "_");
        let [alone, in_a_list] = ["hush", r#"["hush"]"#].map(|value| refusal(with(&[(&variable, value)])));
        assert!(alone.contains(hint), "{alone}");
        for error in [alone, in_a_list] {
            assert!(
                error.starts_with(&format!("{key}: ")) && !error.contains("hush") && !error.contains('\n'),
                "{error}"
            );
        }
    }
}

#[test]
fn settings_that_contradict_each_other_are_refused() {
    for (variable, value, expected) in [
        ("RELAY_TOKENS", "reader", "workspaces.My-Shop.tokens: it shares a token with relay_tokens"),
        ("RELAY_TOKENS", "two words", "relay_tokens: a token is visible ASCII"),
        ("RELAY_TOKENS", r#"[" "]"#, "relay_tokens: a secret must not be empty"),
        ("ALBUMS__DATABASE", "sqlite://albumd-data/intake.db", "albums.database: on SQLite each"),
        ("INTAKE__ALBUMS_URL", "[]", "intake.albums_url: at least one"),
        ("RETENTION__MESSAGES", "0s", "retention.messages: expected a duration above zero"),
        ("WORKSPACES__MY_SHOP__SOURCES__WA__SECRETS", "[]", "workspaces.My-Shop.sources.wa.secrets: "),
        ("WORKSPACES__MY_SHOP__CONSUMERS__BOT__TURN_GAP", "1s", "workspaces.My-Shop.consumers.bot.turn_gap: "),
    ] {
        let error = refusal(with(&[(variable, value)]));
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn broken_toml_is_named_by_its_line_and_not_quoted() {
    let error = refusal(Config::parse("\n\nrelay_tokens = [\"hush]\n", Vec::new()));
    assert!(error.starts_with("line 3 is not valid TOML") && !error.contains("hush"), "{error}");
}

#[test]
fn the_environment_overrides_the_file_with_text_lists_and_tables() {
    let config = with(&[
        ("INTAKE__LISTEN", "[::1]:9"),
        ("INTAKE__DATABASE", ""),
        ("RELAY_TOKENS", r#"["new", "old"]"#),
        ("WORKSPACES__MY_SHOP__TOKENS", "00123"),
        ("WORKSPACES__MY_SHOP__DOWNLOAD_MEDIA", "false"),
        ("WORKSPACES__SECOND", r#"{ quiet_period = "7s" }"#),
    ]);
    let Config { intake, albums, .. } = config.unwrap();
    assert_eq!(intake.service.listen.to_string(), "[::1]:9");
    assert_eq!(intake.service.database.expose(), "sqlite://albumd-data/intake.db");
    assert_eq!(exposed(&albums.relay_tokens), ["new", "old"]);
    assert_eq!(Vec::from_iter(albums.workspaces.keys().map(ToString::to_string)), ["My-Shop", "second"]);
    assert_eq!(exposed(&albums.workspaces["My-Shop"].tokens), ["00123"]);
    assert!(!intake.workspaces["My-Shop"].download_media);
    assert_eq!(albums.workspaces["second"].policy.quiet_period, Duration::from_secs(7));
}

#[test]
fn a_list_that_lost_its_quotes_to_the_shell_is_not_taken_for_a_token() {
    let error = refusal(with(&[("RELAY_TOKENS", "[hush]")]));
    assert!(error.starts_with("ALBUMD__RELAY_TOKENS: ") && !error.contains("hush"), "{error}");
}

#[test]
fn intake_relays_to_where_albums_listens_unless_told_otherwise() {
    let relay = |variables| with(variables).unwrap().intake.service.albums_url[0].to_string();
    assert_eq!(relay(&[]), "http://127.0.0.1:50051/");
    assert_eq!(relay(&[("ALBUMS__LISTEN", "0.0.0.0:7")]), "http://127.0.0.1:7/");
    assert_eq!(relay(&[("ALBUMS__LISTEN", "0.0.0.0:7"), ("INTAKE__ALBUMS_URL", "http://a:8")]), "http://a:8/");
}

#[test]
fn secrets_come_from_files_one_on_each_line() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    fs::write(path, "\u{feff}new\r\n\r\nold\r\n").unwrap();
    assert_eq!(exposed(&with(&[("RELAY_TOKENS__FILE", path)]).unwrap().albums.relay_tokens), ["new", "old"]);
    assert_eq!(refusal(with(&[("INTAKE__DATABASE__FILE", path)])), "intake.database: expected one secret, found 2");

    let missing = refusal(with(&[("RELAY_TOKENS__FILE", &format!("{path}.absent"))]));
    assert!(missing.starts_with("relay_tokens: cannot read") && missing.contains(".absent"), "{missing}");
}

/// A starting file as it is once its user has replaced each placeholder.
fn filled_in(text: &str) -> String {
    let value = |line: &str| match line.split(' ').next() {
        Some("account_sid") => "AC1",
        Some(key) if key.ends_with("_url") => "https://example.com",
        _ => "1:given",
    };
    text.lines().map(|line| line.replace(FILL_IN, value(line)) + "\n").collect()
}

fn source_names(config: &Config) -> Vec<&str> {
    config.intake.workspaces["main"].sources.keys().map(|name| &name[..]).collect()
}

#[test]
fn the_commented_values_of_the_starting_file_are_valid_and_its_secrets_are_fresh() {
    let is_setting = |line: &&str| line.starts_with('[') || line.split(' ').nth(1) == Some("=");
    let uncommented = || {
        let text = starter::text(&[]);
        let lines = text.lines().map(|line| line.strip_prefix("# ").filter(is_setting).unwrap_or(line));
        Config::parse(&filled_in(&Vec::from_iter(lines).join("\n")), Vec::new()).unwrap()
    };
    let (first, second) = (uncommented(), uncommented());
    assert_eq!(source_names(&first).len(), starter::kinds().count() + 1);
    assert_eq!(first.albums.workspaces["main"].policy.max_wait, albumd_albums::Policy::default().max_wait);
    assert_ne!(exposed(&first.albums.relay_tokens), exposed(&second.albums.relay_tokens));
}

#[test]
fn the_starting_file_has_every_kind_of_source() {
    let error = refusal(with(&[("WORKSPACES__MY_SHOP__SOURCES__WA__KIND", "surprise")]));
    let mut kinds = Vec::from_iter(starter::kinds());
    kinds.sort();
    assert!(error.ends_with(&format!("expected one of {}", kinds.join(", "))), "{error}");
}

#[test]
fn a_source_is_off_until_it_is_filled_in_and_can_then_reply() {
    for kind in starter::kinds() {
        let text = starter::text(&[kind]);
        let before = Config::parse(&text, Vec::new()).unwrap();
        assert_eq!((source_names(&before), before.unfilled.len()), (vec![terminal::SOURCE], 1), "{kind}");

        let after = Config::parse(&filled_in(&text), Vec::new()).unwrap();
        let missing = after.intake.workspaces["main"].sources[kind].missing_reply_keys();
        assert!(after.unfilled.is_empty() && missing.iter().all(|key| key.starts_with("page_tokens")), "{missing:?}");
    }
}

#[test]
fn the_environment_can_fill_a_key_in() {
    let variable = ("ALBUMD__WORKSPACES__MAIN__SOURCES__LINE__CHANNEL_ID".into(), "1".into());
    let Config { unfilled, .. } = Config::parse(&starter::text(&["line"]), vec![variable]).unwrap();
    assert_eq!(unfilled[0].to_string(), "workspaces.main.sources.line: it is off until you fill in secrets");
}

#[test]
fn a_chat_takes_only_its_own_source_and_only_if_replies_stay_on_this_machine() {
    let address = |key: &str, value: &str| {
        let variable = (format!("ALBUMD__WORKSPACES__MAIN__SOURCES__TERMINAL__{key}"), value.into());
        let config = Config::parse(&starter::text(&[]), vec![variable]).unwrap();
        Some(config.terminals.get("main")?.address().ok()?.to_string())
    };
    assert_eq!(address("REPLY_URL", "http://127.0.0.1:9/path").unwrap(), "127.0.0.1:9");
    assert_eq!(address("REPLY_URL", "http://[::1]").unwrap(), "[::1]:80");
    for url in ["http://192.0.2.1:9", "http://0.0.0.0:9", "http://127.0.0.1.example.com", "https://127.0.0.1:9"] {
        assert_eq!(address("REPLY_URL", url), None, "{url}");
    }
    assert_eq!(address("PROVIDER", "in-house"), None);
}

#[test]
fn every_top_level_key_is_shared_or_holds_the_workspaces() {
    let error = refusal(with(&[("SURPRISE", "1")]));
    let keys = error.split('`').skip(1).step_by(2).filter(|key| !["include", "workspaces"].contains(key));
    assert_eq!(Vec::from_iter(keys), part::SHARED_KEYS);
}

/// Reads a main file that includes `SOUND` and one more file.
fn beside_another(other: &[u8], part: Part) -> anyhow::Result<Config> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("other.toml"), other).unwrap();
    fs::write(folder.path().join("shop.toml"), SOUND).unwrap();
    let environment = [("ALBUMD__WORKSPACES__OTHER__SOURCES__WA__SECRETS".into(), "secret".into())];
    Config::parse_at(&folder.path().join(DEFAULT_FILE), "include = '*.toml'", &environment, part)
}

#[test]
fn a_part_is_read_whatever_is_wrong_with_another_workspace() {
    for mistake in [
        &b"[workspaces.other"[..],
        b"this is no TOML",
        b"# caf\xe9",
        b"tokens = ['in no table']",
        b"workspaces = 1",
        b"include = 'more.toml'",
        b"[workspaces.other]\nquiet_period = 'soon'",
        b"[workspaces.other]\ntokens = ['reader']",
        b"[workspaces.other]\ntokens = { file = 'absent' }",
        b"[workspaces.'no name']",
    ] {
        assert!(beside_another(mistake, Part::Whole).is_err());
        let Config { albums, .. } = beside_another(mistake, Part::Workspace("My-Shop")).unwrap();
        assert_eq!((albums.workspaces.len(), exposed(&albums.workspaces["My-Shop"].tokens)), (1, vec!["reader"]));
        assert_eq!(exposed(&beside_another(mistake, Part::Shared).unwrap().albums.relay_tokens), ["relay"]);
    }
}

#[test]
fn a_broken_file_that_has_some_of_the_part_is_not_skipped() {
    for mistake in ["[intake]\ndatabase = 'cut off", "[workspaces.My-Shop.sources.more]\nkind ="] {
        let error = refusal(beside_another(mistake.as_bytes(), Part::Workspace("My-Shop")));
        assert!(error.contains("other.toml") && error.contains("line 2"), "{error}");
    }
}
