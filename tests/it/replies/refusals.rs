//! Replies that are refused at the call, after which the lease still holds.

use albumd_proto::v1::{self as pb, JobState, reply_file::Content};
use futures::future::join_all;
use serde_json::json;
use tonic::Code;

use super::rows::{ANSWER, Turn, play, usual};
use crate::{
    stand_ins::{Fault, Kind, Kind::*, Shop},
    support::{
        Database,
        files::{host, inline, picture},
        work::reason_of,
    },
};

fn of_text(text: &str) -> pb::Reply {
    pb::Reply { text: text.into(), ..Default::default() }
}

fn of_files(files: Vec<pb::ReplyFile>) -> pb::Reply {
    pb::Reply { files, ..Default::default() }
}

fn of_content(content: Content) -> pb::Reply {
    of_files(vec![pb::ReplyFile { content: Some(content), ..Default::default() }])
}

async fn refuses(turn: Turn<'_>, replies: impl IntoIterator<Item = (&str, pb::Reply)>) {
    for (what, reply) in replies {
        let code = turn.try_reply(reply).await.map_err(|status| status.code());
        assert_eq!(code, Err(Code::InvalidArgument), "{what} in {:?}", turn.chat);
    }
    turn.reply(ANSWER).await;
    turn.is_answered_once().await;
}

/// The members by which a provider's call says whom it is from or for.
fn addressing(kind: Kind) -> &'static [&'static str] {
    match kind {
        Telegram => &["chat_id", "business_connection_id", "message_thread_id", "direct_messages_topic_id"],
        Line => &["to", "replyToken"],
        WhatsApp => &["to", "recipient"],
        Messenger | Instagram => &["recipient"],
        Twilio => &["To", "From"],
        Evolution => &["number"],
        Waha => &["chatId", "session"],
        UnifyPort => &["to", "account_id"],
        Generic => &["conversation_id", "account_id"],
    }
}

#[tokio::test]
async fn what_cannot_be_carried_is_refused_and_leaves_no_file() {
    let (shop, (host, _)) = (Shop::open(Database::Sqlite, &Kind::ALL, "media.allow_networks = []").await, host().await);
    let stranger = Turn::ask(&shop, &shop.chat(Generic)).await;
    play(&shop, usual(&Kind::ALL), async |turn| {
        let with_json = |json: String| pb::Reply { provider_json: json, ..of_text(ANSWER) };
        let replies = [
            ("nothing", of_text("")),
            ("a text of over 64 KiB", of_text(&"a".repeat((64 << 10) + 1))),
            ("eleven files", of_files(vec![inline(picture("one of eleven")); 11])),
            ("a file with no content", of_files(vec![inline(picture("good")), Default::default()])),
            ("an empty file", of_files(vec![inline(picture("good")), inline(Vec::new())])),
            ("a private address", of_content(Content::Url(format!("{}/ok/10", host.url)))),
            ("an unknown attachment", of_content(Content::AttachmentId("unknown".into()))),
            (
                "another chat's quote",
                pb::Reply { quote_message_id: stranger.job.messages[0].id.clone(), ..of_text(ANSWER) },
            ),
            ("a list as provider_json", with_json("[]".into())),
        ];
        let others =
            addressing(turn.chat.kind()).iter().map(|name| (*name, with_json(json!({ *name: "1" }).to_string())));
        refuses(turn, replies.into_iter().chain(others)).await;
    })
    .await;
    assert!(host.calls("").is_empty());

    let of_size = |megabytes: usize| inline([b"\0\0\0\x18ftypmp42".to_vec(), vec![0; megabytes << 20]].concat());
    play(&shop, usual(&[Generic]), async |turn| refuses(turn, [("32 MiB", of_files(vec![of_size(16); 2]))]).await)
        .await;
    play(&shop, usual(&[Instagram]), async |turn| refuses(turn, [("25 MiB", of_files(vec![of_size(25)]))]).await).await;
    let archive = || [("an archive", of_files(vec![inline(picture("good")), inline(b"PK\x03\x04 archive".into())]))];
    play(&shop, usual(&[Line, Instagram]), async |turn| refuses(turn, archive()).await).await;
    crate::support::eventually("the files to go", async || shop.albumd.stored_files().is_empty().then_some(())).await;
}

#[tokio::test]
async fn a_source_whose_replies_are_all_refused_has_a_fault_until_one_is_taken() {
    let shop = Shop::open(Database::Sqlite, &[Generic], "").await;
    let has_a_fault = async || {
        shop.albumd.execute("intake", "UPDATE failure_runs SET first_at = first_at - 120000000").await;
        shop.bot.status().await.unwrap().problems.iter().any(|problem| problem.kind == "replies_refused")
    };
    for refusals in 1..=3 {
        let turn = Turn::ask(&shop, &shop.chat(Generic)).await;
        turn.chat.keep(Fault::RefuseCredentials);
        turn.reply(ANSWER).await;
        turn.ends(JobState::Dead).await;
        assert_eq!(has_a_fault().await, refusals == 3);
    }
    let turn = Turn::ask(&shop, &shop.chat(Generic)).await;
    turn.reply(ANSWER).await;
    turn.ends(JobState::Completed).await;
    assert!(!has_a_fault().await);
}

#[tokio::test]
async fn a_source_that_lacks_a_key_says_which_and_replies_once_it_has_it() {
    let lacking =
        [(WhatsApp, "access_token"), (Messenger, "page_tokens"), (UnifyPort, "api_key"), (Generic, "reply_url")];
    let mut shop = Shop::new(Database::Sqlite, &lacking.map(|(kind, _)| kind), "").await;
    let whole = shop.albumd.config.clone();
    for (kind, key) in lacking {
        shop.albumd.config["workspaces"]["acme"]["sources"][kind.source(0)].as_table_mut().unwrap().remove(key);
    }
    shop.albumd.start("albums").await;
    shop.albumd.start("intake").await;
    let (status, checked) = (shop.bot.status().await.unwrap(), shop.albumd.attempt("check").await);
    let refused = join_all(lacking.map(async |(kind, key)| {
        let source = status.sources.iter().find(|source| source.name == kind.source(0)).unwrap();
        assert!(source.activity.as_ref().unwrap().missing_reply_keys.concat().contains(key), "{source:?}");
        assert!(format!("{checked:?}").contains(key), "{checked:?}");

        let turn = Turn::ask(&shop, &shop.chat(kind)).await;
        let refusal = turn.try_reply(of_text(ANSWER)).await.unwrap_err();
        assert_eq!((refusal.code(), &*reason_of(&refusal)), (Code::FailedPrecondition, "CANNOT_REPLY"));
        assert!(refusal.message().contains(key), "{refusal:?}");
        (turn.chat, turn.job)
    }))
    .await;

    shop.albumd.config = whole;
    shop.albumd.reload("intake").await;
    for (chat, job) in refused {
        shop.bot.reply(&job, ANSWER).await.unwrap();
        assert_eq!(chat.await_texts(1).await, [ANSWER]);
    }
}
