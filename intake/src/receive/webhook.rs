//! `POST /webhooks/{workspace}/{source}`. A sender's retries are scarce, so this refuses as little as it can.

use std::{
    collections::HashMap,
    pin::pin,
    sync::{
        Arc,
        atomic::{AtomicI64, Ordering},
    },
    time::Duration,
};

use albumd_platform::{
    identity::DeliveryId,
    names::{SourceName, WorkspaceName},
    span_in,
    tasks::Tasks,
    telemetry::Trace,
    time::Time,
};
use axum::{
    Router,
    extract::{Path, Request, State},
    http::{
        StatusCode,
        header::{EXPECT, RETRY_AFTER},
    },
    response::{IntoResponse, Response},
    routing::post,
};
use tokio::{sync::oneshot, time::timeout};
use tracing::{Instrument, Span};

use super::body::{BodyError, Budget, discard, read_body};
use crate::{
    context::SourceHandle,
    message::{Incoming, Outcome},
    providers::Verification,
};

/// A sender hears within five seconds that it should try again.
const TIMEOUT: Duration = Duration::from_millis(4500);

/// The header in which an acknowledgement gives the id of a delivery that is held. Providers ignore it.
pub const HELD_HEADER: &str = "albumd-held";

struct Route {
    handle: Arc<SourceHandle>,
    /// The sources of one workspace share it.
    budget: Arc<Budget>,
    tasks: Tasks,
    /// The second in which a refusal was last logged, so that a flood cannot fill the log.
    logged_at: AtomicI64,
}

type Names = (WorkspaceName, SourceName);
type Routes = Arc<HashMap<Names, Arc<Route>>>;

pub(crate) fn webhook_router(sources: Vec<Arc<SourceHandle>>, tasks: &Tasks) -> Router {
    let mut budgets = HashMap::<_, Arc<Budget>>::new();
    let route = |handle: Arc<SourceHandle>| {
        let names = (handle.workspace.name().clone(), handle.name.clone());
        let budget = budgets.entry(names.0.clone()).or_default().clone();
        (names, Arc::new(Route { handle, budget, tasks: tasks.clone(), logged_at: AtomicI64::new(0) }))
    };
    Router::new()
        .route("/webhooks/{workspace}/{source}", post(answer))
        .route("/webhooks/{workspace}/{source}/", post(answer))
        .with_state(Arc::new(sources.into_iter().map(route).collect()))
}

#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
enum Refusal {
    #[error("the signature or secret is missing or wrong")]
    Forged,
    #[error("{0}")]
    Stale(String),
    #[error("the body is larger than 4 MiB")]
    TooLarge,
    #[error("the body did not arrive whole")]
    Incomplete,
    #[error("too much is arriving at this workspace at once")]
    Crowded,
    /// The text is for the log alone.
    #[error("it cannot be stored at present")]
    Unavailable(String),
}

async fn answer(State(routes): State<Routes>, Path(names): Path<Names>, request: Request) -> Response {
    let Some(route) = routes.get(&names) else {
        return (StatusCode::NOT_FOUND, "no such workspace or source\n").into_response();
    };
    let span = span_in!(Trace::default(), "webhook", otel.kind = "server", workspace = &*names.0, source = &*names.1);
    let (reply, answer) = oneshot::channel();
    // The request gets a task of its own, which goes on when its sender hangs up or has been told to retry.
    let receive = route.clone().receive(request, reply);
    route.tasks.spawn_for_client(receive.instrument(span));
    answer.await.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}

/// The body stays empty: Telegram would run a method that it found there.
fn acknowledge(held: Option<DeliveryId>) -> Response {
    (StatusCode::OK, held.map(|id| [(HELD_HEADER, id.to_string())]), ()).into_response()
}

impl Route {
    async fn receive(self: Arc<Self>, request: Request, reply: oneshot::Sender<Response>) {
        let mut reply = Some(reply);
        let mut answer = |result: Result<Option<DeliveryId>, Refusal>| {
            if let Some(reply) = reply.take() {
                let response = result.map_or_else(|refusal| self.refuse(refusal), acknowledge);
                let _sender_may_have_left = reply.send(response);
            }
        };
        let result = self.store(request, |refusal| answer(Err(refusal))).await;
        answer(result);
    }

    /// Verifies and commits a webhook, and returns its id if it is held.
    ///
    /// It calls `refuse_now` if the sender should not wait for it to end.
    async fn store(&self, request: Request, refuse_now: impl FnOnce(Refusal)) -> Result<Option<DeliveryId>, Refusal> {
        let (Self { handle, budget, .. }, (head, mut unread)) = (self, request.into_parts());
        let _admitted = budget.admit_request().ok_or(Refusal::Crowded)?;
        let (body, _room) = match read_body(&mut unread, budget).await {
            Ok(read) => read,
            Err(BodyError::Stalled | BodyError::Broken) => return Err(Refusal::Incomplete),
            Err(BodyError::NoRoom) => return Err(Refusal::Crowded),
            Err(BodyError::TooLarge) => {
                refuse_now(Refusal::TooLarge);
                // A sender that waits for permission has written nothing, and a read would give it that permission.
                if !head.headers.contains_key(EXPECT) {
                    discard(unread).await;
                }
                return Err(Refusal::TooLarge);
            }
        };
        let Verification::Signed { secret, stale } = handle.source.provider.verify(&head.headers, &body, Time::now())
        else {
            return Err(Refusal::Forged);
        };
        handle.counters.matched(secret);

        // Only a refusal of a verified sender delays timers. Otherwise anyone could delay them with forged requests.
        let unavailable = |cause: String| {
            handle.state.interrupt();
            Refusal::Unavailable(cause)
        };
        let parsed = handle.source.parse(&body);
        let incoming = Incoming::new(handle.workspace.name(), &handle.name, body, parsed);
        let room = budget.admit_items(&incoming.parsed.items);
        let _room = room.ok_or_else(|| unavailable("too many large batches wait for the database".into()))?;
        let id = incoming.id;
        let mut commit =
            pin!(handle.commit(Incoming { stale: stale.clone(), trace: Trace::of(&Span::current()), ..incoming }));
        let committed = match timeout(TIMEOUT, &mut commit).await {
            Ok(committed) => committed,
            Err(_) => {
                refuse_now(unavailable("the database did not answer in time".into()));
                commit.await
            }
        };
        let outcome = committed.map_err(|error| unavailable(error.to_string()))?;
        let held = matches!(outcome, Outcome::Held | Outcome::StillHeld).then_some(id);
        stale.map_or(Ok(held), |cause| Err(Refusal::Stale(cause)))
    }

    fn refuse(&self, refusal: Refusal) -> Response {
        let SourceHandle { workspace, name, counters, .. } = &*self.handle;
        let status = match refusal {
            Refusal::Forged | Refusal::Stale(_) => StatusCode::UNAUTHORIZED,
            Refusal::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Refusal::Incomplete => StatusCode::REQUEST_TIMEOUT,
            Refusal::Crowded | Refusal::Unavailable(_) => StatusCode::SERVICE_UNAVAILABLE,
        };
        // A stale delivery was stored, and was counted then.
        if !matches!(refusal, Refusal::Stale(_)) {
            counters.count((&refusal).into());
        }
        let cause = match &refusal {
            Refusal::Unavailable(cause) => cause.clone(),
            other => other.to_string(),
        };
        let now = Time::now().seconds();
        if self.logged_at.fetch_max(now, Ordering::Relaxed) < now {
            tracing::warn!(workspace = &**workspace.name(), source = &**name, "refused a webhook: {cause}");
        }
        let retry = (status == StatusCode::SERVICE_UNAVAILABLE).then_some([(RETRY_AFTER, "2")]);
        (status, retry, format!("{refusal}\n")).into_response()
    }
}
