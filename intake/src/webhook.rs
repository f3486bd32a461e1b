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

use albumd_platform::{span_in, tasks::Tasks, telemetry::Trace, time::Time};
use axum::{
    Router,
    extract::{Path, Request, State},
    http::{StatusCode, header::RETRY_AFTER},
    response::{IntoResponse, Response},
    routing::post,
};
use tokio::{sync::oneshot, time::timeout};
use tracing::{Instrument, Span};

use crate::{
    body::{self, BodyError},
    delivery::Incoming,
    service::Inlet,
    source::Verdict,
};

/// A sender hears within five seconds that it should try again.
const PATIENCE: Duration = Duration::from_millis(4500);

struct Route {
    inlet: Arc<Inlet>,
    tasks: Tasks,
    /// The second in which a refusal was last logged, so that a flood cannot fill the log.
    logged_at: AtomicI64,
}

type Routes = Arc<HashMap<(String, String), Arc<Route>>>;

/// The path at which a source receives its webhooks.
pub(crate) fn route(workspace: &str, source: &str) -> String {
    format!("/webhooks/{workspace}/{source}")
}

pub(crate) fn router(inlets: Vec<Arc<Inlet>>, tasks: &Tasks) -> Router {
    let route = |inlet: Arc<Inlet>| {
        let names = (inlet.workspace.name.clone(), inlet.lane.source.clone());
        (names, Arc::new(Route { inlet, tasks: tasks.clone(), logged_at: AtomicI64::new(0) }))
    };
    Router::new()
        .route("/webhooks/{workspace}/{source}", post(answer))
        .route("/webhooks/{workspace}/{source}/", post(answer))
        .with_state(Arc::new(inlets.into_iter().map(route).collect()))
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

async fn answer(State(routes): State<Routes>, Path(names): Path<(String, String)>, request: Request) -> Response {
    let Some(route) = routes.get(&names) else {
        return (StatusCode::NOT_FOUND, "no such workspace or source\n").into_response();
    };
    let span = span_in!(Trace::default(), "webhook", otel.kind = "server", workspace = names.0, source = names.1);
    let (reply, answer) = oneshot::channel();
    // The request gets a task of its own, which goes on when its sender hangs up or has been told to retry.
    let receive = route.clone().receive(request, reply);
    route.tasks.spawn_for_client(receive.instrument(span));
    answer.await.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}

impl Route {
    async fn receive(self: Arc<Self>, request: Request, reply: oneshot::Sender<Response>) {
        let mut reply = Some(reply);
        let mut answer = |result: Result<(), Refusal>| {
            if let Some(reply) = reply.take() {
                // The body stays empty: Telegram would run a method that it found there.
                let response = result.map_or_else(|refusal| self.refuse(refusal), |()| StatusCode::OK.into_response());
                let _sender_may_have_left = reply.send(response);
            }
        };
        let result = self.store(request, |overdue| answer(Err(overdue))).await;
        answer(result);
    }

    /// Verifies and commits a webhook. If that takes too long it calls `overdue`, and carries on.
    async fn store(&self, request: Request, overdue: impl FnOnce(Refusal)) -> Result<(), Refusal> {
        let (inlet, (head, body)) = (&self.inlet, request.into_parts());
        let budget = &inlet.workspace.bodies;
        let _seat = budget.seat().ok_or(Refusal::Crowded)?;
        let (body, _room) = body::of_request(body, budget).await.map_err(|error| match error {
            BodyError::TooLarge => Refusal::TooLarge,
            BodyError::Stalled | BodyError::Broken => Refusal::Incomplete,
            BodyError::NoRoom => Refusal::Crowded,
        })?;
        let Verdict::Signed { secret, stale } = inlet.source.0.verify(&head.headers, &body, Time::now()) else {
            return Err(Refusal::Forged);
        };
        inlet.metrics.matched(secret);

        // Only an authentic sender may hold timers up, or anyone could.
        let unavailable = |cause: String| {
            inlet.lane.interrupt();
            Refusal::Unavailable(cause)
        };
        let trace = Trace::of(&Span::current());
        let incoming = Incoming::new(&inlet.workspace.name, &inlet.lane.source, &inlet.source, body, trace);
        let room = budget.hold(&incoming.reading.items);
        let _room = room.ok_or_else(|| unavailable("too many large batches wait for the database".into()))?;
        let mut commit = pin!(inlet.receive(Incoming { stale: stale.clone(), ..incoming }));
        let committed = match timeout(PATIENCE, &mut commit).await {
            Ok(committed) => committed,
            Err(_) => {
                overdue(unavailable("the database did not answer in time".into()));
                commit.await
            }
        };
        committed.map_err(|error| unavailable(error.to_string()))?;
        stale.map_or(Ok(()), |cause| Err(Refusal::Stale(cause)))
    }

    fn refuse(&self, refusal: Refusal) -> Response {
        let Inlet { workspace, lane, metrics, .. } = &*self.inlet;
        let status = match refusal {
            Refusal::Forged | Refusal::Stale(_) => StatusCode::UNAUTHORIZED,
            Refusal::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Refusal::Incomplete => StatusCode::REQUEST_TIMEOUT,
            Refusal::Crowded | Refusal::Unavailable(_) => StatusCode::SERVICE_UNAVAILABLE,
        };
        // A stale delivery was stored, and was counted then.
        if !matches!(refusal, Refusal::Stale(_)) {
            metrics.count((&refusal).into());
        }
        let cause = match &refusal {
            Refusal::Unavailable(cause) => cause.clone(),
            other => other.to_string(),
        };
        let now = Time::now().seconds();
        if self.logged_at.fetch_max(now, Ordering::Relaxed) < now {
            tracing::warn!(workspace = workspace.name, source = lane.source, "refused a webhook: {cause}");
        }
        let retry = (status == StatusCode::SERVICE_UNAVAILABLE).then_some([(RETRY_AFTER, "2")]);
        (status, retry, format!("{refusal}\n")).into_response()
    }
}
