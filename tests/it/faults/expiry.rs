//! A round's last stage: retention removes its oldest messages under more faults, and then all that is left is read.

use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

use albumd_proto::v1 as pb;
use futures::future::join_all;
use regex::bytes::Regex;
use tonic::Code;

use super::{
    clients::Caller,
    history::{Moment, Recorder, Shown},
    model::{ERASED, Key, REUSED_NAMES, Source, WORKSPACES},
    nemesis::Nemesis,
    removals::Removals,
    round::settle,
    system::System,
    tenant::Tenant,
};
use crate::support::eventually;

/// How much of the traffic must expire.
const OLDEST: Duration = Duration::from_secs(3);

/// More than a wrong clock on SQLite can add to a message's age, or take from it.
const MARGIN: Duration = Duration::from_secs(5);

pub(super) async fn play(system: &mut System, nemesis: &mut Nemesis, tenants: &[Tenant], erased: &Caller) {
    let recorder = &erased.recorder;
    let due = recorder.history().deliveries[0].acknowledged + OLDEST;
    let age = recorder.now().saturating_sub(due + MARGIN).max(Moment::from_secs(1));
    let retention = |age: &str| format!("retention = {{ messages = '{age}', feed = '{age}' }}");

    system.reconfigure(&retention(&format!("{}ms", age.as_millis()))).await;
    nemesis.run(system, 4, Duration::ZERO).await;
    recorder.history().expiry = due..due;
    let gone = Removals::of(&recorder.history()).gone;
    for tenant in tenants {
        await_expiry(tenant, &gone).await;
    }
    let names = Vec::from_iter(gone.iter().map(Key::to_string));
    settle(async || {
        let traces = traces(system).await;
        let left = names.iter().filter(|name| traces.contains_key(*name)).count();
        recorder.history().traces = traces;
        left
    })
    .await;
    system.reconfigure(&retention("forever")).await;
    recorder.history().expiry.end = recorder.now() - age + MARGIN;

    join_all(tenants.iter().map(|tenant| &tenant.reader).chain([erased]).map(|reader| list(reader, recorder))).await;
}

/// Waits until the API has dropped these messages, and the beginning of the feed.
async fn await_expiry(Tenant { reader, origin, .. }: &Tenant, gone: &HashSet<Key>) {
    let mut ids = Vec::from_iter(reader.recorder.history().messages.iter().filter_map(|message| {
        let key = message.shown.key;
        (key.workspace == reader.workspace && gone.contains(&key)).then(|| message.id.clone())
    }));
    let is_dropped = async |id: &String| {
        let answer = reader.any().api().get_message(pb::GetMessageRequest { id: id.clone() }).await;
        answer.is_err_and(|status| status.code() == Code::NotFound)
    };
    settle(async || {
        while let Some(id) = ids.last()
            && is_dropped(id).await
        {
            ids.pop();
        }
        ids.len()
    })
    .await;
    eventually("the feed's beginning to expire", async || {
        let refusal = reader.any().watch(pb::WatchRequest { cursor: origin.clone(), ..Default::default() }).await.err();
        refusal.filter(|status| status.code() == Code::OutOfRange)
    })
    .await;
}

async fn list(reader: &Caller, recorder: &Recorder) {
    let note = async |page: Vec<pb::Message>| {
        recorder.history().kept.extend(page.iter().map(|message| Shown::new(reader.workspace, message).key));
    };
    reader.each_page(note).await;
}

/// Every key that begins a text or a file in a database, a log or the store.
async fn traces(system: &System) -> HashMap<String, &'static str> {
    let (workspaces, sources) = (WORKSPACES.join("|"), Source::ALL.map(Source::name).join("|"));
    let reused = REUSED_NAMES.join("|");
    let keys = Regex::new(&format!("({ERASED}|{workspaces}|{reused})-({sources}|owner)-[0-9]+[ +-]")).unwrap();
    let mut traces = HashMap::new();
    let mut look_in = |place, bytes: &[u8]| {
        let found = keys.find_iter(bytes).map(|found| String::from_utf8_lossy(&found.as_bytes()[..found.len() - 1]));
        traces.extend(found.map(|key| (key.into_owned(), place)));
    };
    system.deployment.read_stored(|bytes| look_in("a database", bytes)).await;
    look_in("a log", system.deployment.logs().as_bytes());
    look_in("the store", system.store.first_lines(system.store.paths().await).await.join("\n").as_bytes());
    traces
}
