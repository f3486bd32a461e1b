//! A person with two addresses has one conversation, and two gateways with one account name have two accounts.

use albumd_proto::v1 as pb;
use base64::{Engine, engine::general_purpose::STANDARD};
use reqwest::StatusCode;
use serde_json::{Value, json};
use tonic::Code;

use crate::support::{
    Client, Database, Deployment, eventually,
    payloads::{SECRET, With},
    provider_ids,
    sources::{self, evolution_event, meta_change},
    work::{assert_refused, carried, consumer},
};

const KINDS: [Kind; 5] = [Kind::Evolution, Kind::Noweb, Kind::Gows, Kind::Meta, Kind::Twilio];

#[derive(Clone, Copy, Debug)]
enum Kind {
    Evolution,
    Noweb,
    Gows,
    Meta,
    Twilio,
}

/// Which of a customer's addresses a delivery has.
#[derive(Clone, Copy)]
enum By {
    Number,
    OtherId,
    Both,
}

/// Someone who writes to the account `shop`.
#[derive(Clone, Copy, Debug)]
struct Customer {
    kind: Kind,
    nth: usize,
}

impl Customer {
    fn digits(self) -> String {
        format!("155500{}{:04}", self.kind as u8, self.nth)
    }

    fn number(self) -> String {
        match self.kind {
            Kind::Evolution => format!("{}@s.whatsapp.net", self.digits()),
            Kind::Noweb | Kind::Gows => format!("{}@c.us", self.digits()),
            Kind::Meta => self.digits(),
            Kind::Twilio => format!("whatsapp:+{}", self.digits()),
        }
    }

    fn other_id(self) -> String {
        let digits = format!("98765{}{:04}", self.kind as u8, self.nth);
        match self.kind {
            Kind::Evolution | Kind::Noweb | Kind::Gows => format!("{digits}@lid"),
            Kind::Meta => format!("US.{digits}"),
            Kind::Twilio => format!("whatsapp:US.{digits}"),
        }
    }

    fn scope(self, conversation: &str) -> pb::Scope {
        let (provider, account) = match self.kind {
            Kind::Evolution => ("evolution", "shop"),
            Kind::Noweb | Kind::Gows => ("waha", "shop"),
            Kind::Meta => ("meta-whatsapp", "shop"),
            Kind::Twilio => ("twilio", "whatsapp:+100"),
        };
        pb::Scope { provider: provider.into(), account_id: account.into(), conversation_id: conversation.into() }
    }

    /// The provider's id of their message with this name, which is also its text.
    fn id(self, name: &str) -> String {
        format!("{name}x{}x{}", self.kind as u8, self.nth)
    }

    async fn says(self, albumd: &Deployment, name: &str, by: By) {
        self.says_from(self.number(), albumd, name, by).await;
    }

    /// On the Cloud API they always have their own number.
    async fn says_from(self, number: String, albumd: &Deployment, name: &str, by: By) {
        let (id, other) = (self.id(name), self.other_id());
        let (first, second) = match by {
            By::Number => (&number, None),
            By::OtherId => (&other, None),
            By::Both => (&other, Some(&number)),
        };
        let waha = |data: Value| {
            let payload = json!({ "id": format!("false_{first}_{id}"), "body": name, "_data": data });
            json!({ "event": "message", "session": "shop", "payload": payload }).to_string()
        };
        let (route, body) = match self.kind {
            Kind::Evolution => {
                let key = json!({ "id": id, "remoteJid": first, "remoteJidAlt": second });
                let data = json!({ "key": key, "message": { "conversation": name } });
                ("acme/evolution", evolution_event("messages.upsert", data).to_string())
            }
            Kind::Noweb => ("acme/waha", waha(json!({ "key": { "remoteJidAlt": second } }))),
            Kind::Gows => ("acme/waha", waha(json!({ "Info": { "SenderAlt": second } }))),
            Kind::Meta => ("acme/meta", self.cloud_api(by, cloud_text(&id, name)).to_string()),
            Kind::Twilio => {
                let from = second.unwrap_or(first);
                let fields = [("MessageSid", &*id), ("To", "whatsapp:+100"), ("Body", name), ("From", from)];
                let fields = fields.into_iter().chain(second.map(|_| ("ExternalUserId", &*other)));
                ("acme/twilio", url::form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish())
            }
        };
        assert_eq!(albumd.post(route, body).await, StatusCode::OK);
    }

    fn cloud_api(self, by: By, message: Value) -> Value {
        let number = (!matches!(by, By::OtherId)).then(|| self.number());
        let user_id = (!matches!(by, By::Number)).then(|| self.other_id());
        meta_change("messages", json!({ "messages": [message.with("from", number).with("from_user_id", user_id)] }))
    }

    /// Waits until a filter for `asked` finds these texts, oldest first, and returns the conversation of each.
    async fn await_texts(self, reader: &Client, asked: &str, expected: &[&str]) -> Vec<String> {
        eventually(&format!("{asked} to have {expected:?}"), async || {
            let request =
                pb::ListMessagesRequest { scope: Some(self.scope(asked)), page_size: 2, ..Default::default() };
            let messages = reader.messages(request).await;
            let is_right = messages.iter().rev().map(|message| &message.text).eq(expected);
            is_right.then(|| messages.into_iter().rev().map(|it| it.scope.unwrap().conversation_id).collect())
        })
        .await
    }
}

fn cloud_text(id: &str, words: &str) -> Value {
    json!({ "id": id, "type": "text", "text": { "body": words } })
}

async fn deploy(database: Database, more: &str) -> (Deployment, Client) {
    let settings = [&sources::setting("acme", "http://127.0.0.1:1"), more].concat();
    let albumd = Deployment::running(database, &settings).await;
    let reader = albumd.client("reader");
    (albumd, reader)
}

/// The id, the other ids and the number of messages of each conversation.
async fn conversations(reader: &Client, scope: pb::Scope) -> Vec<(String, Vec<String>, i64)> {
    let request = pb::ListConversationsRequest { scope: Some(scope), ..Default::default() };
    let listed = reader.api().list_conversations(request).await.unwrap().into_inner().conversations;
    listed.into_iter().map(|it| (it.scope.unwrap().conversation_id, it.other_ids, it.message_count)).collect()
}

#[tokio::test]
async fn either_address_leads_to_the_first_conversation_and_to_one_turn() {
    for database in Database::each() {
        let (albumd, reader) = deploy(database, &consumer("bot", &["ordered = true", r#"turn_gap = "1ms""#])).await;
        let mut expected_turns = Vec::new();
        for kind in KINDS {
            let [ana, ben] = [1, 2].map(|nth| Customer { kind, nth });
            for (customer, first, last) in [(ana, By::Number, By::OtherId), (ben, By::OtherId, By::Number)] {
                for (name, by) in [("a", first), ("b", By::Both), ("c", last), ("a", last), ("c", By::Both)] {
                    customer.says(&albumd, name, by).await;
                }
                expected_turns.push(["a", "b", "c"].map(|name| customer.id(name)));
            }
            for (customer, own, other) in [(ana, ana.number(), ana.other_id()), (ben, ben.other_id(), ben.number())] {
                for asked in [&own, &other, &format!("+1 (555) {}", &customer.digits()[4..])] {
                    assert_eq!(customer.await_texts(&reader, asked, &["a", "b", "c"]).await, [&*own; 3]);
                    assert_eq!(
                        conversations(&reader, customer.scope(asked)).await,
                        [(own.clone(), vec![other.clone()], 3)]
                    );
                    let by_sender = pb::ListMessagesRequest { sender_id: asked.clone(), ..Default::default() };
                    assert_eq!(reader.messages(by_sender).await.len(), 3);
                    let [found] = &reader.search(asked).await.unwrap().conversations[..] else { panic!("{asked}") };
                    assert_eq!(found.scope, Some(customer.scope(&own)));
                }
                assert_eq!(albumd.sh_json(&format!("jobs --conversation {other}")).await.len(), 3, "{customer:?}");
            }
        }
        let worker = albumd.client("bot");
        for _ in 0..expected_turns.len() {
            let turn = worker.claim().await;
            assert!(expected_turns.iter().any(|ids| *ids == *carried(&turn)), "{:?}", carried(&turn));
        }
    }
}

#[tokio::test]
async fn two_conversations_that_were_one_persons_are_shown_and_erased_as_one() {
    for database in Database::each() {
        let (albumd, reader) = deploy(database, "").await;
        for kind in KINDS {
            let [ana, ben] = [1, 2].map(|nth| Customer { kind, nth });
            let (number, other) = (ana.number(), ana.other_id());
            ben.says(&albumd, "stays", By::Both).await;
            for (name, by) in [("a", By::OtherId), ("b", By::Number), ("b", By::Both)] {
                ana.says(&albumd, name, by).await;
            }
            assert_eq!(ana.await_texts(&reader, &number, &["a", "b"]).await, [&*other, &number]);
            let as_one = (other.clone(), vec![number.clone()], 2);
            let listed = conversations(&reader, ana.scope("")).await;
            assert_eq!(listed[0], as_one);
            assert!(listed[1..].iter().all(|(id, ..)| ![&number, &other].contains(&id)));
            assert_eq!(reader.search(&other).await.unwrap().conversations.len(), 1);
            ana.says(&albumd, "c", By::Number).await;
            assert_eq!(ana.await_texts(&reader, &other, &["a", "b", "c"]).await[2], other);

            let pb::Scope { provider, account_id, .. } = ana.scope("");
            let command = match kind {
                Kind::Evolution | Kind::Twilio => format!("erase conversation {provider} {account_id} {number}"),
                Kind::Noweb => format!("erase sender {other}"),
                Kind::Gows | Kind::Meta => format!("erase sender +{}", ana.digits()),
            };
            assert_eq!(albumd.sh_json(&command).await[0]["messages"], 3, "{command}");
            for (name, by) in [("b", By::Both), ("d", By::Number), ("e", By::OtherId)] {
                ana.says(&albumd, name, by).await;
            }
            ana.await_texts(&reader, &other, &["e"]).await;
            ana.await_texts(&reader, &number, &["d"]).await;
            ben.await_texts(&reader, &ben.number(), &["stays"]).await;
        }
    }
}

#[tokio::test]
async fn a_pair_goes_with_the_last_message_of_its_person() {
    for database in Database::each() {
        let (mut albumd, reader) = deploy(database, "").await;
        let [ana, ben] = [1, 2].map(|nth| Customer { kind: Kind::Meta, nth });
        for (customer, name, by) in [(ana, "a", By::Both), (ana, "b", By::OtherId), (ben, "c", By::Both)] {
            customer.says(&albumd, name, by).await;
        }
        ben.await_texts(&reader, &ben.number(), &["c"]).await;
        let messages = reader.messages(Default::default()).await;
        albumd.sh_json(&format!("erase message {}", messages[2].id)).await;
        ana.await_texts(&reader, &ana.number(), &["b"]).await;
        albumd.sh_json(&format!("erase message {}", messages[1].id)).await;
        albumd.await_gone(&ana.number()).await;

        assert!(albumd.stores(&ben.number()).await);
        albumd.kill_all();
        albumd.configure("retention.messages = \"1s\"\nretention.deliveries = \"1s\"");
        albumd.start("albums").await;
        albumd.start("intake").await;
        albumd.await_gone(&ben.number()).await;
    }
}

#[tokio::test]
async fn a_token_and_a_watch_follow_an_address_that_is_learnt_later_in_their_account_alone() {
    for database in Database::each() {
        let (albumd, reader) = deploy(database, "").await;
        let [ana, ben] = [1, 2].map(|nth| Customer { kind: Kind::Meta, nth });
        let own = albumd.client_within(&ana.number()).await;
        let mut watcher = own.watch(Default::default()).await.unwrap();

        let elsewhere = ana.cloud_api(By::OtherId, cloud_text("elsewhere", "elsewhere"));
        let card = json!([{ "phones": [{ "phone": ana.number(), "wa_id": ana.number() }], "user_id": ana.other_id() }]);
        let claim = json!({ "id": "card", "type": "contacts", "contacts": card, "context": { "from": ana.number() } });
        let elsewhere = elsewhere.with("entry.0.changes.0.value.metadata.phone_number_id", "bar");
        albumd.send("acme/meta", [elsewhere, ben.cloud_api(By::Both, claim)]).await;
        ana.says(&albumd, "a", By::Both).await;
        ana.says(&albumd, "b", By::OtherId).await;
        for name in ["a", "b"] {
            let Some(pb::change::Subject::Message(message)) = watcher.next().await.unwrap().subject else { panic!() };
            assert_eq!(message.text, name);
            own.api().get_message(pb::GetMessageRequest { id: message.id }).await.unwrap();
        }
        assert_eq!(provider_ids(&own.messages(Default::default()).await), [ana.id("b"), ana.id("a")]);
        ana.await_texts(&own, &ana.other_id(), &["a", "b"]).await;
        let of_ben = pb::ListMessagesRequest { scope: Some(ben.scope(&ben.other_id())), ..Default::default() };
        assert_refused(own.api().list_messages(of_ben).await, Code::PermissionDenied, "outside the token's");

        albumd.sh_json(&format!("erase sender {}", ana.number())).await;
        let others_are_left =
            async || provider_ids(&reader.messages(Default::default()).await) == ["card", "elsewhere"];
        eventually("the erasure", async || others_are_left().await.then_some(())).await;
    }
}

#[tokio::test]
async fn a_new_number_keeps_its_conversation() {
    for database in Database::each() {
        let (albumd, reader) = deploy(database, "").await;
        let [old, new, newest] = [1, 2, 3].map(|nth| Customer { kind: Kind::Meta, nth });
        old.says(&albumd, "a", By::Both).await;
        let system = json!({ "type": "user_changed_number", "wa_id": new.number() });
        let notice = old.cloud_api(By::Number, json!({ "id": "notice", "type": "system", "system": system }));
        albumd.send("acme/meta", [notice]).await;
        old.await_texts(&reader, &new.number(), &["a"]).await;

        new.says(&albumd, "b", By::Both).await;
        let update = json!([{ "user_id": { "previous": new.other_id(), "current": newest.other_id() } }]);
        albumd.send("acme/meta", [meta_change("user_id_update", json!({ "user_id_update": update }))]).await;
        newest.says(&albumd, "c", By::OtherId).await;
        assert_eq!(old.await_texts(&reader, &old.number(), &["a", "b", "c"]).await, [&*old.other_id(); 3]);
    }
}

#[tokio::test]
async fn a_move_to_another_customers_former_number_leaves_them_two() {
    for database in Database::each() {
        let (albumd, reader) = deploy(database, "").await;
        for (nth, notice_by) in [(1, By::Number), (3, By::Both)] {
            let [ana, ben] = [nth, nth + 1].map(|nth| Customer { kind: Kind::Meta, nth });
            ana.says(&albumd, "a", By::Both).await;
            ben.says(&albumd, "b", By::Both).await;
            let system = json!({ "type": "user_changed_number", "wa_id": ana.number() });
            let notice = ben.cloud_api(notice_by, json!({ "id": "notice", "type": "system", "system": system }));
            albumd.send("acme/meta", [notice, ana.cloud_api(By::Number, cloud_text(&ben.id("c"), "c"))]).await;
            assert_eq!(ben.await_texts(&reader, &ana.number(), &["b", "c"]).await, [&*ben.other_id(); 2]);
            ana.await_texts(&reader, &ana.other_id(), &["a"]).await;
        }
    }
}

#[tokio::test]
async fn a_recycled_number_leads_to_its_new_owner_and_an_erasure_takes_one_of_the_two() {
    for database in Database::each() {
        let (albumd, reader) = deploy(database, "").await;
        for (kind, nth) in [Kind::Evolution, Kind::Noweb].into_iter().flat_map(|kind| [1, 3, 5].map(|nth| (kind, nth)))
        {
            let [old, new] = [nth, nth + 1].map(|nth| Customer { kind, nth });
            let number = old.number();
            for (customer, name, by) in [
                (old, "a", By::Number),
                (old, "b", By::Both),
                (new, "c", By::Both),
                (old, "b", By::Both),
                (old, "d", By::OtherId),
                (new, "e", By::Number),
            ] {
                customer.says_from(number.clone(), &albumd, name, by).await;
            }
            assert_eq!(new.await_texts(&reader, &new.other_id(), &["c", "e"]).await, [&*new.other_id(); 2]);
            assert_eq!(old.await_texts(&reader, &old.other_id(), &["a", "b", "d"]).await, [&*number; 3]);

            let (id, gone, stays, texts) = match nth {
                1 => (old.other_id(), 3, new, &["c", "e"][..]),
                3 => (new.other_id(), 2, old, &["a", "b", "d"][..]),
                _ => (number.clone(), 2, old, &["a", "b", "d"][..]),
            };
            let printed = albumd.sh(&format!("erase sender {id} -w acme")).await;
            let summary = format!("Erased {gone} messages, 0 files and {gone} raw payloads.");
            assert!(printed.starts_with(&summary) && printed.contains(&stays.other_id()), "{printed}");
            stays.await_texts(&reader, &stays.other_id(), texts).await;
            new.says_from(number, &albumd, "f", By::Both).await;
            let of_new = if nth == 1 { &["c", "e", "f"][..] } else { &["f"] };
            assert_eq!(new.await_texts(&reader, &new.other_id(), of_new).await.pop(), Some(new.other_id()));
        }
    }
}

#[tokio::test]
async fn an_erasure_prints_the_commands_that_remove_the_replies() {
    let ((albumd, reader), ana) = (deploy(Database::Sqlite, "").await, Customer { kind: Kind::Evolution, nth: 1 });
    for (id, chat) in [("r1", ana.other_id()), ("r2", ana.number())] {
        let data = json!({ "key": { "id": id, "remoteJid": chat, "fromMe": true }, "message": { "conversation": id } });
        albumd.send("acme/evolution", [evolution_event("messages.upsert", data)]).await;
    }
    ana.says(&albumd, "a", By::Both).await;
    ana.await_texts(&reader, &ana.number(), &["r1", "r2", "a"]).await;

    let printed = albumd.sh(&format!("erase sender +{} -w acme", ana.digits())).await;
    for (_, command) in printed.lines().filter_map(|line| line.split_once(": albumd ")) {
        assert!(albumd.sh(command).await.starts_with("Erased 1 message,"), "{command}");
    }
    eventually("no message", async || reader.messages(Default::default()).await.is_empty().then_some(())).await;
}

#[tokio::test]
async fn a_token_for_bare_digits_reaches_no_number_when_a_request_names_its_provider() {
    let ((albumd, reader), ben) = (deploy(Database::Sqlite, "").await, Customer { kind: Kind::Noweb, nth: 1 });
    let digits = ben.digits();
    let (own, scope) = (albumd.client_within(&digits).await, Some(ben.scope("")));
    ben.says(&albumd, "a", By::Number).await;
    ben.await_texts(&reader, &digits, &["a"]).await;
    assert_eq!(own.messages(pb::ListMessagesRequest { scope: scope.clone(), ..Default::default() }).await, []);

    let mut watcher = own.watch(pb::WatchRequest { scope, ..Default::default() }).await.unwrap();
    ben.says(&albumd, "b", By::Number).await;
    ben.says_from(digits, &albumd, "visible", By::Number).await;
    let Some(pb::change::Subject::Message(first)) = watcher.next().await.unwrap().subject else { panic!() };
    assert_eq!(first.text, "visible");
}

fn wamid(address: &str, token: &str) -> String {
    let kind = if address.starts_with("US.") { 0x14 } else { 0x02 };
    let (start, middle) = ([0x1c, 0x18, address.len() as u8], [0x15, kind, 0, 0x12, 0x18, token.len() as u8]);
    format!("wamid.{}", STANDARD.encode([&start[..], address.as_bytes(), &middle, token.as_bytes(), &[0]].concat()))
}

#[tokio::test]
async fn a_wamid_is_found_in_either_spelling() {
    for database in Database::each() {
        let (albumd, reader) = deploy(database, "").await;
        let [ana, ben] = [1, 2].map(|nth| Customer { kind: Kind::Meta, nth });
        let [by_number, by_user_id] = [ana.number(), ana.other_id()].map(|address| move |token| wamid(&address, token));
        let edit = json!({ "original_message_id": by_user_id("A1"), "message": cloud_text("", "edited") });
        let reaction = json!({ "message_id": by_user_id("A1"), "emoji": "a reaction" });
        let bodies = [
            ana.cloud_api(By::OtherId, json!({ "id": "e", "type": "edit", "edit": edit })),
            ana.cloud_api(By::Both, cloud_text(&by_number("A1"), "first")),
            ana.cloud_api(By::Both, cloud_text(&by_number("A2"), "second")),
            ana.cloud_api(By::OtherId, cloud_text(&by_user_id("A2"), "second")),
            ben.cloud_api(By::Both, cloud_text(&wamid(&ben.number(), "A2"), "of ben")),
            ana.cloud_api(
                By::OtherId,
                json!({ "type": "revoke", "revoke": { "original_message_id": by_user_id("A2") } }),
            ),
            ana.cloud_api(By::OtherId, json!({ "id": "r", "type": "reaction", "reaction": reaction })),
            ana.cloud_api(By::OtherId, cloud_text("q", "quote").with("context.id", by_user_id("A1"))),
        ];
        albumd.send("acme/meta", bodies).await;
        ana.await_texts(&reader, &ana.number(), &["edited", "", "quote"]).await;
        assert_eq!(reader.messages(Default::default()).await[0].reply_to_provider_message_id, by_number("A1"));

        let find = async |customer: Customer, id: String| {
            let provider_message = Some(pb::ScopedId { scope: Some(customer.scope(&customer.number())), id });
            reader.api().find_message(pb::FindMessageRequest { provider_message }).await.ok()?.into_inner().message
        };
        let first = find(ana, by_user_id("A1")).await.unwrap();
        assert_eq!(first.provider_message_id, by_number("A1"));
        assert_eq!(find(ben, wamid(&ben.other_id(), "A2")).await.unwrap().text, "of ben");
        assert_eq!(find(ben, by_user_id("A1")).await, None);
        assert_eq!(provider_ids(&reader.search(&by_user_id("A1")).await.unwrap().messages), [by_number("A1")]);

        assert!(albumd.stores("a reaction").await);
        albumd.sh_json(&format!("erase message {}", first.id)).await;
        albumd.await_gone("a reaction").await;
    }
}

#[tokio::test]
async fn the_second_gateway_with_an_account_name_has_an_account_of_its_own() {
    let second = format!(
        r#"workspaces.acme.sources.evolution2 = {{ kind = "evolution", secrets = ["{SECRET}"], api_url = "http://127.0.0.1:1", api_key = "k" }}"#
    );
    for database in Database::each() {
        let (mut albumd, reader) = deploy(database, &second).await;
        let text = |words: &str| sources::evolution_message("ID", json!({ "conversation": words }));
        albumd.send("acme/evolution2", [text("to the first")]).await;
        albumd.kill_all();
        albumd.start("albums").await;
        albumd.start("intake").await;
        albumd.send("acme/evolution", [text("to the second")]).await;
        let messages = eventually("both", async || {
            let request = pb::ListMessagesRequest::default();
            Some(reader.api().list_messages(request).await.ok()?.into_inner().messages).filter(|all| all.len() == 2)
        })
        .await;
        let accounts = Vec::from_iter(messages.iter().map(|it| (&*it.scope.as_ref().unwrap().account_id, &*it.text)));
        assert_eq!(accounts, [("shop@evolution", "to the second"), ("shop", "to the first")]);

        let erased = albumd.sh_json("erase conversation evolution shop 200@s.whatsapp.net").await.remove(0);
        assert_eq!((&erased["messages"], &erased["rawPayloads"]), (&json!(1), &json!(1)));
        assert!(albumd.stores("to the second").await);
    }
}

#[tokio::test]
async fn the_search_command_finds_a_number_and_not_one_that_ends_alike() {
    let ((albumd, reader), ana) = (deploy(Database::Sqlite, "").await, Customer { kind: Kind::Meta, nth: 1234 });
    ana.says(&albumd, "a", By::Both).await;
    ana.await_texts(&reader, &ana.number(), &["a"]).await;
    assert_eq!(albumd.sh_json("search +1 555 003-1234").await[0]["otherIds"], json!([ana.number()]));
    assert!(albumd.sh(&format!("search -w acme {}", ana.id("a"))).await.starts_with("MESSAGE"));
    crate::support::shell::assert_fails(albumd.attempt("search -w acme +44 7950031234").await, 3, "nothing matches");
}
