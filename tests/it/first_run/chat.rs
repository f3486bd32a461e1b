//! `albumd chat`, with piped input.

use std::{fs, net::TcpListener, path::Path};

use albumd_proto::v1::{self as pb, JobState, reply_file::Content};
use serde_json::Value;

use super::newcomer::Newcomer;
use crate::support::{
    Database, Deployment, program,
    shell::{assert_fails, finish, printed},
    work::seconds,
};

#[tokio::test]
async fn the_readmes_bot_answers_texts_and_photos_with_default_settings() {
    let Some(python) = program("ALBUMD_TEST_PYTHON") else { return };
    let mut user = Newcomer::new();
    printed(user.run(&["init"]).await);
    user.serve().await;
    fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/python/bot.py"), user.path("bot.py")).unwrap();
    user.albumd.spawn("bot", user.command(&["run", python.to_str().unwrap(), "bot.py"]));
    for name in ["a.jpg", "my cat.png", "c.png"] {
        fs::write(user.path(name), name).unwrap();
    }

    let mut chat = user.chat_command(&[], "\u{feff}Hello\r\n\r\nWhich one's best? a.jpg ~/my\\ cat.png c*.png\r\n");
    // These are for another installation, and must not count.
    chat.env("ALBUMD_URL", format!("127.0.0.1:{}", user.chat_port)).env("ALBUMD_TOKEN", "other");
    assert_eq!(
        printed(finish(chat).await),
        "You: Hello\n\
         Bot: You said: Hello (photos: 0, earlier messages: 0)\n\
         You: [a.jpg] [my cat.png] [c.png] Which one's best?\n\
         Bot: You said: Which one's best? (photos: 3, earlier messages: 2)\n"
    );
    let albums = user.bot().await.albums(pb::ListAlbumsRequest::default()).await;
    assert_eq!(Vec::from_iter(albums.iter().map(|album| (album.message_count, album.expected_total))), [(3, Some(3))]);
}

#[tokio::test]
async fn it_shows_typing_saves_files_and_keeps_the_bots_text_from_the_terminal() {
    let mut user = Newcomer::serving().await;
    let bot = user.bot().await;
    user.albumd.spawn("chat", user.chat_command(&[], "Draw a map"));
    let job = bot.claim().await;
    bot.work().show_typing(pb::ShowTypingRequest { lease_id: job.lease_id.clone() }).await.unwrap();
    user.albumd.has_printed("(The bot is typing.)").await;

    let content = Some(Content::Data("a map".into()));
    let file = pb::ReplyFile { content, mime_type: "image/png".into(), file_name: "../map.png".into() };
    let text = "Here\x1b[2J\u{202e}\nYou: thanks".into();
    bot.reply_with(&job, pb::Reply { text, files: vec![file], ..Default::default() }).await.unwrap();
    assert!(user.albumd.exit_of("chat").await.success());

    let shown = fs::read_to_string(user.path("chat.log")).unwrap();
    assert!(shown.ends_with("\nBot: Here\\u{1b}[2J\\u{202e}\n     You: thanks\n"), "{shown}");
    let saved = Path::new(shown.lines().find_map(|line| line.strip_prefix("Bot: [image/png] ")).unwrap());
    assert_eq!(fs::read(saved).unwrap(), b"a map");
    assert_eq!(saved.parent().unwrap().parent().unwrap(), user.albumd.folder());
}

#[tokio::test]
async fn json_has_all_of_a_reply_and_a_line_may_go_without_one() {
    let user = Newcomer::serving().await;
    let bot = user.bot().await;
    let answer = async {
        bot.complete(&bot.claim().await).await.unwrap();
        let reply =
            pb::Reply { text: "Pick".into(), provider_json: r#"{"buttons":["A"]}"#.into(), ..Default::default() };
        bot.reply_with(&bot.claim().await, reply).await.unwrap();
    };
    let (chat, ()) = tokio::join!(user.chat(&["--json"], "Thanks\n/start\n"), answer);
    assert!(String::from_utf8_lossy(&chat.stderr).contains("The bot has finished with no reply."), "{chat:?}");
    let reply: Value = printed(chat).parse().unwrap();
    assert_eq!((reply["text"].as_str(), reply["buttons"][0].as_str()), (Some("Pick"), Some("A")));
}

#[tokio::test]
async fn with_no_worker_it_says_so_and_leaves_no_job_behind() {
    let mut user = Newcomer::serving().await;
    user.albumd.spawn("chat", user.chat_command(&[], "Anyone?"));
    user.albumd.has_printed("(No worker takes the jobs of consumer bot. Start your bot, as with `albumd run").await;
    assert_fails(user.chat(&[], "Me too").await, 1, "end the other chat");
    assert_eq!(user.albumd.stop("chat").await.code(), Some(1));

    let late = user.chat(&["--timeout", "1ms"], "Hello?\nNever sent").await;
    let said = String::from_utf8_lossy(&late.stderr);
    assert!(late.status.code() == Some(1) && said.contains("no answer within 1ms"), "{late:?}");
    let bot = user.bot().await;
    bot.await_jobs(JobState::Dismissed, 2).await;
    assert_eq!(bot.claim_ready().await, []);
}

#[tokio::test]
async fn it_tells_the_error_of_a_failing_bot_and_ends_at_a_dead_job() {
    let mut user = Newcomer::serving().await;
    let bot = user.bot().await;
    user.albumd.spawn("chat", user.chat_command(&[], "Hello\nNever sent"));
    let failure = |cause: &str| pb::FailJobRequest { cause: cause.into(), ..Default::default() };
    let job = bot.claim().await;
    bot.fail(&job, pb::FailJobRequest { retry_after: seconds(3600), ..failure("KeyError") }).await.unwrap();
    user.albumd.has_printed("The bot has failed: KeyError.").await;

    let shown = fs::read_to_string(user.path("chat.log")).unwrap();
    let advised = shown.split('`').find_map(|part| part.strip_prefix("albumd jobs requeue ")).unwrap();
    printed(user.run(&["jobs", "requeue", advised]).await);
    bot.fail(&bot.claim().await, pb::FailJobRequest { give_up: true, ..failure("no model") }).await.unwrap();
    assert_eq!(user.albumd.exit_of("chat").await.code(), Some(1));
    user.albumd.has_printed("albumd: no answer. The job is dead: no model.").await;
    assert_eq!(bot.messages(pb::ListMessagesRequest::default()).await.len(), 1);
}

#[tokio::test]
async fn it_says_what_is_missing_before_it_sends_anything() {
    let older = Deployment::new(Database::Sqlite, "");
    assert_fails(older.attempt("chat -w acme").await, 1, "workspaces.acme has no source for a chat");

    let mut user = Newcomer::new();
    printed(user.run(&["init"]).await);
    assert_fails(user.chat(&[], "Hello").await, 5, "start `albumd serve` first");
    user.serve().await;
    fs::write(user.path("a.jpg"), "a photo").unwrap();
    assert_fails(user.chat(&[], "a.jpg b.jpg").await, 1, "found no photo at \"b.jpg\"");
    assert_eq!(user.bot().await.messages(pb::ListMessagesRequest::default()).await, []);
}

#[tokio::test]
async fn a_connected_provider_hears_nothing_of_a_chat() {
    let provider = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut user = Newcomer::new();
    printed(user.run(&["init", "generic"]).await);
    user.set("WORKSPACES__MAIN__SOURCES__GENERIC__REPLY_URL", &format!("http://{}", provider.local_addr().unwrap()));
    user.shorten_turns();
    user.serve().await;

    let bot = user.bot().await;
    let answer = async { bot.reply(&bot.claim().await, "Hi").await.unwrap() };
    assert_eq!(printed(tokio::join!(user.chat(&[], "Hello"), answer).0), "You: Hello\nBot: Hi\n");
    provider.set_nonblocking(true).unwrap();
    assert_eq!(provider.accept().unwrap_err().kind(), std::io::ErrorKind::WouldBlock);
}
