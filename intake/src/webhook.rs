//! `POST /webhooks/{workspace}/{source}`. A sender's retries are scarce, so this refuses as little as it can.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicI64, Ordering},
    },
    time::Duration,
};

use albumd_platform::{span_in, telemetry::Trace, time::Time};
use axum::{
    Router,
    extract::{Path, Request, State},
    http::{StatusCode, header::RETRY_AFTER},
    response::{IntoResponse, Response},
    routing::post,
};
use tokio::time::{Instant, sleep, timeout_at};
use tracing::{Instrument, Span};

use crate::{
    body::{self, BodyError},
    delivery::Incoming,
    service::Inlet,
    source::Verdict,
    store::Change,
};

/// A sender hears within five seconds that it should try again.
const PATIENCE: Duration = Duration::from_millis(4500);

struct Route {
    inlet: Arc<Inlet>,
    /// The second in which a refusal was last logged, so that a flood cannot fill the log.
    logged_at: AtomicI64,
}

type Routes = Arc<HashMap<(String, String), Route>>;

pub(crate) fn router(inlets: Vec<Arc<Inlet>>) -> Router {
    let route = |inlet: Arc<Inlet>| {
        ((inlet.workspace.name.clone(), inlet.lane.source.clone()), Route { inlet, logged_at: AtomicI64::new(0) })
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
    let answer = async {
        match receive(&route.inlet, request, &span).await {
            // The body stays empty: Telegram would run a method that it found there.
            Ok(()) => StatusCode::OK.into_response(),
            Err(refusal) => route.refuse(refusal),
        }
    };
    answer.instrument(span.clone()).await
}

async fn receive(inlet: &Arc<Inlet>, request: Request, span: &Span) -> Result<(), Refusal> {
    let (head, body) = request.into_parts();
    let budget = &inlet.workspace.bodies;
    let _seat = budget.seat().ok_or(Refusal::Crowded)?;
    let (body, _room) = body::of_request(body, budget).await.map_err(|error| match error {
        BodyError::TooLarge => Refusal::TooLarge,
        BodyError::Stalled | BodyError::Broken => Refusal::Incomplete,
        BodyError::NoRoom => Refusal::Crowded,
    })?;
    let deadline = Instant::now() + PATIENCE;
    let Verdict::Signed { secret, stale } = inlet.source.0.verify(&head.headers, &body, Time::now()) else {
        return Err(Refusal::Forged);
    };
    inlet.metrics.matched(secret);

    // Only an authentic sender may hold timers up, or anyone could.
    let _arrival = inlet.lane.arrivals.enter();
    let incoming = Incoming::new(&inlet.workspace.name, &inlet.lane.source, &inlet.source, body, Trace::of(span));
    let cause = match budget.hold(&incoming.reading.items) {
        None => "too many large batches wait for the database".into(),
        Some(_room) => match timeout_at(deadline, inlet.receive(Incoming { stale: stale.clone(), ..incoming })).await {
            Ok(Ok(_)) => return stale.map_or(Ok(()), |cause| Err(Refusal::Stale(cause))),
            Ok(Err(error)) => error.to_string(),
            Err(_) => "the database did not answer in time".into(),
        },
    };
    if inlet.lane.is_receiving() {
        inlet.lane.set_receiving(false);
        tokio::spawn(recover(inlet.clone()));
    }
    Err(Refusal::Unavailable(cause))
}

/// Keeps a source out of the reports until a write works again. A full disk or a held lock still lets reports be read,
/// and a sender that is backing off does not say when the outage ends.
async fn recover(inlet: Arc<Inlet>) {
    let write = async || {
        let mut change = Change::begin(&inlet.workspace).await?;
        change.clock.advance();
        change.commit().await
    };
    while write().await.is_err() {
        sleep(Duration::from_millis(200)).await;
    }
    inlet.lane.set_receiving(true);
}

impl Route {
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
