//! The settings of a round.

use super::model::{CHATS, ERASED, EVERY, MAX_WAIT, MAX_WAIT_IN_CHATS, MISSING_WAIT, QUIET_PERIOD, SHOPS, WORKSPACES};
use crate::{
    stand_ins::Kind,
    support::{
        operator::ADMIN,
        payloads::{BOT_TOKEN, SECRET},
        sources, token,
    },
};

/// What is laid over a deployment's defaults, in this order. `provider` is the URL of every provider's API.
pub(super) fn layers(albums: &[u16], provider: &str, push_url: &str) -> Vec<String> {
    let albums = Vec::from_iter(albums.iter().map(|port| format!("http://127.0.0.1:{port}")));
    let [forwarding, polling] = WORKSPACES;
    let mut layers = vec![format!(
        r#"intake.albums_url = {albums:?}
        retention.deliveries = "5s"
        workspaces.{forwarding}.sources.bot.forward_url = "{provider}/bot"
        workspaces.{polling}.sources.bot = {{ mode = "poll", bot_token = "4243:polled" }}
        [workspaces.{ERASED}]
        tokens = ["{}"]
        sources.wa = {{ kind = "unifyport", secrets = ["{SECRET}"] }}
        sources.bot = {{ kind = "telegram", secrets = ["{SECRET}"], bot_token = "{BOT_TOKEN}" }}
        sources.line = {{ kind = "line", secrets = ["{SECRET}"], access_token = "line-token" }}
        "#,
        token(ERASED, "reader")
    )];
    for name in WORKSPACES.into_iter().chain([ERASED]) {
        layers.extend([workspace(name, provider), sources::setting(name, &format!("{provider}/{name}"))]);
    }
    layers.extend(WORKSPACES.map(|name| repliers(name, push_url)));
    layers.extend([chats(), sources::setting(CHATS, &format!("{provider}/{CHATS}"))]);
    layers.extend(Kind::ALL.map(|kind| kind.setting(&format!("{provider}/stand-ins"), SHOPS, 0)));
    layers.push(shops());
    layers.push(format!("{ADMIN}consumers.worker = {{ tokens = '{}', max_attempts = 1000 }}", token(EVERY, "worker")));
    layers.extend([ERASED, CHATS, SHOPS].map(|name| format!("workspaces.{name}.consumers.worker.kinds = []")));
    layers
}

/// After an outage a turn waits up to `max_wait`, so with a long one nothing would be sent while the faults last.
fn shops() -> String {
    let [admin, bot] = ["admin", "bot"].map(|holder| token(SHOPS, holder));
    format!(
        r#"[workspaces.{SHOPS}]
        admin_tokens = ["{admin}"]
        quiet_period = "1s"
        missing_wait = "1s"
        max_wait = "2s"
        consumers.bot = {{ tokens = ["{bot}"], ordered = true, turn_gap = "100ms" }}
        "#
    )
}

fn chats() -> String {
    format!(
        r#"[workspaces.{CHATS}]
        admin_tokens = ["{}"]
        quiet_period = "1s"
        missing_wait = "1s"
        max_wait = "{}"
        consumers.bot = {{ tokens = ["{}"], ordered = true, turn_gap = "100ms", pause_after_staff = "500ms" }}
        "#,
        token(CHATS, "admin"),
        humantime::format_duration(MAX_WAIT_IN_CHATS),
        token(CHATS, "bot"),
    )
}

const KINDS: &str = r#"kinds = ["initial", "standalone", "supplement"]"#;

fn workspace(name: &str, provider: &str) -> String {
    let [quiet_period, missing_wait, max_wait] = [QUIET_PERIOD, MISSING_WAIT, MAX_WAIT].map(humantime::format_duration);
    format!(
        r#"[workspaces.{name}]
        quiet_period = "{quiet_period}"
        missing_wait = "{missing_wait}"
        max_wait = "{max_wait}"
        download_media = true
        sources.bot.api_url = "{provider}/telegram"
        sources.line.api_url = "{provider}/line/{name}"
        consumers.worker = {{ tokens = ["{}"], {KINDS} }}
        "#,
        token(name, "worker")
    )
}

fn repliers(name: &str, push_url: &str) -> String {
    let turns = format!(r#"{KINDS}, ordered = true, turn_gap = "100ms""#);
    format!(
        r#"[workspaces.{name}.consumers]
        replier = {{ tokens = ["{}"], {turns} }}
        pushed = {{ push_url = "{push_url}", push_secrets = ["whsec_c2VjcmV0IG9mIHRoZSBmYXVsdCByb3VuZHM="], on_lease_expiry = "review", {turns} }}
        "#,
        token(name, "replier")
    )
}

/// The nth edit before a reload. It changes every source with a secret and every plain consumer, in ways no client uses.
pub(super) fn edit(nth: usize) -> String {
    let edit = |name| {
        let secrets = ["wa", "bot", "line", "meta", "twilio", "evolution", "waha"]
            .map(|source| format!("sources.{source}.secrets = ['{SECRET}', 'spare-{nth}']\n"));
        let tokens = [token(name, "worker"), token(name, &format!("spare-{nth}"))];
        format!("[workspaces.{name}]\n{}consumers.worker.tokens = {tokens:?}\n", secrets.concat())
    };
    WORKSPACES.map(edit).concat()
}
