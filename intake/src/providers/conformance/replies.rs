//! What every kind must do with a reply, from its plan to the provider's answer and its receipts.

use std::mem::discriminant;

use albumd_platform::{identity::MessageId, time::Time};
use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};
use tokio::{io::AsyncReadExt, net::TcpListener};

use super::{all, examples::*};
use crate::{
    message::{Change, Fact, Namesake, Part, Party, Piece, SendOutcome, SendStatus},
    providers::{
        Call, Unfit, has_aliases,
        test_sender::{Sender, file, keys_at, part, target, text_part},
        tests::{facts_of_body, source},
    },
};

/// Runs `check` on every kind. The last line that a failed test prints names the kind.
async fn for_each(check: impl AsyncFn(Sender, Replies)) {
    for (kind, Examples { format, replies, .. }) in all() {
        println!("{kind} {format:?}");
        check(Sender::new(kind, &replies.question).await, replies).await;
    }
}

/// Whether `whole` has every member of `part`, at any depth.
fn contains(whole: &Value, part: &Value) -> bool {
    match part {
        Value::Object(members) => members.iter().all(|(name, member)| contains(&whole[name], member)),
        Value::Array(items) => items.iter().enumerate().all(|(index, item)| contains(&whole[index], item)),
        _ => whole == part,
    }
}

#[tokio::test]
async fn a_text_is_one_request_to_the_customer_and_gets_the_id_of_its_echo() {
    for_each(async |sender, replies| {
        let (outcome, seen) = sender.send(sender.call(&text_part(WORDS)), 200, &replies.accepted).await;
        let [request] = &seen[..] else { panic!("{seen:?}") };
        assert!(request.uri.path().ends_with(replies.path) && contains(&request.members(), &replies.text), "{seen:?}");
        assert_eq!(outcome, SendOutcome::Accepted(vec![ID.into()]));
    })
    .await;
}

#[tokio::test]
async fn every_try_at_a_part_is_the_same_request() {
    for_each(async |sender, replies| {
        let part = text_part(WORDS);
        let first = sender.send(sender.call(&part), 200, &replies.accepted).await.1.remove(0);
        let again = Call { uses_fallback: true, in_doubt_since: Some(Time::now()), ..sender.call(&part) };
        let second = sender.send(again, 200, &replies.accepted).await.1.remove(0);
        assert_eq!(first.body, second.body);
        let key = ["x-line-retry-key", "webhook-id"].into_iter().find(|name| first.headers.contains_key(*name));
        assert_eq!(key.is_some(), sender.sending().repeats_safely());
        assert!(key.is_none_or(|name| first.headers[name] == second.headers[name]));
    })
    .await;
}

#[tokio::test]
async fn a_quote_and_the_workers_members_are_added() {
    for_each(async |sender, replies| {
        let (members, added) = &replies.members;
        assert!(sender.plan(WORDS, &[], members.clone()).is_ok());
        let part = Part { provider_json: members.to_string(), ..text_part(WORDS) };
        let call = Call { quoted: Some(&sender.to), ..sender.call(&part) };
        let body = sender.send(call, 200, &replies.accepted).await.1[0].members();
        assert!([&replies.text, added].into_iter().chain(&replies.quote).all(|it| contains(&body, it)), "{body}");
    })
    .await;
}

#[tokio::test]
async fn no_member_of_the_workers_changes_the_recipient_or_what_albumd_sets() {
    for_each(async |sender, replies| {
        let own = [&replies.text].into_iter().chain(&replies.quote).map(|body| body.get("data").unwrap_or(body));
        let names = own.flat_map(|body| body.as_object().unwrap().keys());
        let spellings = names.flat_map(|name| [name.clone(), name.to_uppercase(), format!("{name}[id]")]);
        for members in spellings.map(|name| json!({ name: "9" })).chain(replies.forbidden) {
            let refusal = sender.plan(WORDS, &[], members.clone());
            assert!(matches!(refusal, Err(Unfit::Field("provider_json", _))), "{members}");
        }
    })
    .await;
}

#[tokio::test]
async fn each_answer_is_sorted_and_no_cause_has_a_credential() {
    for_each(async |sender, replies| {
        let unreadable = if sender.to.scope.provider == "in-house" { Sorted::Accepted } else { Sorted::Unknown };
        let of_a_proxy = [
            (200, unreadable),
            (302, Sorted::Unknown),
            (307, Sorted::ForGood),
            (401, Sorted::ForGood),
            (429, Sorted::TooFast(None)),
            (500, Sorted::Unknown),
            (504, Sorted::Unknown),
        ];
        let of_a_proxy = of_a_proxy.map(|(status, sorted)| (status, json!("<html>"), sorted));
        for (status, body, sorted) in replies.answers.into_iter().chain(of_a_proxy) {
            let (outcome, seen) = sender.send(sender.call(&text_part(WORDS)), status, &body).await;
            assert_eq!((Sorted::from(&outcome), seen.len()), (sorted, 1), "{status} {body}");
            let cause = format!("{outcome:?}");
            assert!(!cause.contains(CREDENTIAL) && !cause.contains(WORDS), "{cause}");
            assert_eq!(cause.contains("Because"), body.to_string().contains(REASON), "{cause}");
        }
    })
    .await;
}

#[tokio::test]
async fn only_a_request_that_never_left_is_known_not_to_be_sent() {
    for (kind, Examples { replies, .. }) in all() {
        // A socket that is bound and does not listen refuses every connection.
        let closed = tokio::net::TcpSocket::new_v4().unwrap();
        closed.bind(([127, 0, 0, 1], 0).into()).unwrap();
        let hanging_up = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let cases = [(closed.local_addr(), Sorted::ForNow), (hanging_up.local_addr(), Sorted::Unknown)];
        tokio::spawn(async move { hanging_up.accept().await.unwrap().0.read_u8().await });
        for (address, sorted) in cases {
            let keys = keys_at(kind, &format!("http://{}", address.unwrap()));
            let sender = Sender::with_keys(kind, &replies.question, keys).await;
            let outcome = sender.try_once(sender.call(&text_part(WORDS))).await;
            assert!(Sorted::from(&outcome) == sorted && !format!("{outcome:?}").contains(CREDENTIAL), "{outcome:?}");
        }
    }
}

#[tokio::test]
async fn files_go_before_the_text_and_all_keep_their_order() {
    for_each(async |sender, _| {
        let files = ["image/jpeg", "image/png", "video/mp4", "image/jpeg"].map(|mime_type| file(mime_type, 1000));
        let text = String::from_iter((0..2000).map(|number| format!("word{number} ")));
        let pieces = sender.plan(&text, &files, json!({})).unwrap().concat();
        assert_eq!(pieces[..files.len()], files.clone().map(Piece::File));
        let texts = pieces[files.len()..].iter().map(|it| if let Piece::Text(text) = it { text } else { panic!() });
        assert!(texts.flat_map(|text| text.split_whitespace()).eq(text.split_whitespace()));

        let too_large = sender.plan("", &[file("image/jpeg", 300_000_000)], json!({}));
        assert_eq!(matches!(too_large, Err(Unfit::Field("files", _))), sender.to.scope.provider != "in-house");
    })
    .await;
}

#[tokio::test]
async fn a_file_reaches_the_provider_whole_and_is_not_sent_once_it_is_gone() {
    for_each(async |sender, replies| {
        let content = String::from_iter((0..100_000).map(|number| format!("{number},")));
        let file = sender.store("image/jpeg", content.as_bytes()).await;
        let part = part(vec![Piece::File(file.clone())]);
        let mut answer = replies.accepted;
        for upload in ["id", "attachment_id"] {
            answer.as_object_mut().unwrap().entry(upload).or_insert("9".into());
        }
        let (outcome, seen) = sender.send(sender.call(&part), 200, &answer).await;
        assert_eq!(outcome, SendOutcome::Accepted(vec![ID.into()]));

        let body = str::from_utf8(&seen[0].body).unwrap();
        assert_eq!(seen[0].headers["content-length"], body.len().to_string());
        assert!(!body.contains("../") && !body.contains("\r\n.jpg"));
        if body.contains(&content) || body.contains(&STANDARD.encode(&content)) {
            sender.files.media.remove(&file.stored.object, None).await.unwrap();
            let (outcome, seen) = sender.send(sender.call(&part), 200, &answer).await;
            assert_eq!((Sorted::from(&outcome), seen.len()), (Sorted::ForGood, 0));
        } else {
            assert!(seen[0].members().to_string().contains(&sender.files.url(&file).unwrap()), "{body}");
        }
    })
    .await;
}

#[tokio::test]
async fn typing_is_one_request() {
    for_each(async |sender, replies| {
        assert_eq!(sender.sending().typing_interval(&sender.to).is_some(), replies.typing.is_some());
        let Some((path, members)) = replies.typing else { return };
        sender.answers([(200, json!({}))]);
        sender.sending().set_typing(&sender.to, true).await.unwrap();
        let [request] = sender.seen().try_into().unwrap();
        assert!(request.uri.path().ends_with(path) && contains(&request.members(), &members), "{request:?}");
    })
    .await;
}

/// The id under which a reply to `question` is stored if the provider calls it `provider_id`, and whose it is.
fn own_message(kind: &str, question: &str, provider_id: &str) -> (MessageId, Party) {
    let to = target(kind, question);
    let is_known_by_account = has_aliases(&to.scope);
    let fact = Fact { is_known_by_account, ..Fact::new(to.scope, provider_id.into(), Change::Deletion) };
    (fact.message_id(&"acme".into()), to.sender_addresses.into_iter().collect())
}

#[test]
fn a_receipt_is_about_the_reply_and_so_is_its_stored_body() {
    for (kind, Examples { replies, .. }) in all() {
        let (id, party) = own_message(kind, &replies.question, ID);
        for (body, expected) in replies.receipts {
            let (stored, parsed) = source(kind).read(body.clone().into());
            assert_eq!(source(kind).parse(&stored).items, parsed.items);
            let [fact] = parsed.facts().collect::<Vec<_>>()[..] else { panic!("{kind}: {body}") };
            let Change::Receipt { status, .. } = &fact.change else { panic!("{fact:?}") };
            assert_eq!(discriminant(status), discriminant(&expected), "{body}");
            assert!(*status != SendStatus::Failed(String::new()), "a failure has its reason");
            assert_eq!((fact.message_id(&"acme".into()), fact.mark), (id, None), "{body}");
            let chosen = fact.party.clone().unwrap_or_default().hashed(id).choose(&[(id, party.hashed(id))], false);
            assert_eq!(chosen, Namesake::Stored(id));
        }
    }
}

#[tokio::test]
async fn a_marked_send_is_known_by_its_receipt_or_its_echo() {
    for (kind, Examples { replies, .. }) in all() {
        let (sender, part) = (Sender::new(kind, &replies.question).await, text_part(WORDS));
        let call = sender.call(&part);
        assert_eq!(sender.sending().prepare(&call).await.unwrap().is_marked, replies.marked.is_some(), "{kind}");
        if let Some(body) = replies.marked {
            let fact = facts_of_body(kind, &body).remove(0).unwrap();
            assert_eq!(fact.mark, Some(MARK), "{kind}");
            assert_eq!(fact.message_id(&"acme".into()), own_message(kind, &replies.question, &fact.provider_id).0);
        }
    }
}
