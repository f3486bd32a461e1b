//! `/webhooks/{workspace}/{source}`. A sender's retries are scarce, so this refuses as little as it can.

use std::{collections::HashMap, sync::Arc, time::Duration};

use albumd_platform::{
    current::Current,
    identity::DeliveryId,
    names::{SourceName, WorkspaceName},
    span_in,
    tasks::Tasks,
    telemetry::Trace,
    time::{Throttle, Time},
};
use axum::{
    Router,
    body::Body,
    extract::{Path, RawQuery, Request, State},
    http::{
        HeaderMap, StatusCode,
        header::{ALLOW, CONTENT_TYPE, EXPECT, RETRY_AFTER, X_CONTENT_TYPE_OPTIONS},
        request::Parts,
    },
    response::{IntoResponse, Response},
    routing::post,
};
use tokio::sync::oneshot;
use tracing::Instrument;
use url::Url;

use super::{
    body::{discard, read_body},
    budget::Budget,
    former_sources::{FormerSources, Names},
    inline_files::InlineStore,
    refusal::Refusal,
    verified::Verified,
};
use crate::{
    context::{SourceHandle, public_url_of},
    providers::{Head, Verification},
    workspaces::Catalog,
};

/// The header in which an acknowledgement gives the id of a delivery that is held. Providers ignore it.
pub const HELD_HEADER: &str = "albumd-held";

struct Route {
    handle: Arc<SourceHandle>,
    /// The sources of one workspace share it.
    budget: Arc<Budget>,
    inline_store: InlineStore,
    /// `intake.public_url`, if the source's signatures cover it.
    public_url: Option<Url>,
    tasks: Tasks,
    /// It keeps a flood of refusals from filling the log.
    logging: Throttle,
}

type Routes = Current<RouteTable>;

/// The route of each source that takes webhooks.
#[derive(Default)]
pub(crate) struct RouteTable {
    routes: HashMap<Names, Arc<Route>>,
    former: FormerSources,
    catalog: Option<Arc<Catalog>>,
    logging: Throttle,
}

impl RouteTable {
    /// The table before the first, given the sources that the database knows and the configuration lacks.
    pub(crate) fn missing(sources: Vec<Names>, catalog: Arc<Catalog>) -> Self {
        Self { former: FormerSources::default().with(sources), catalog: Some(catalog), ..Self::default() }
    }

    /// The table that follows this one. A workspace keeps its budget, of which requests under way hold a part.
    pub(crate) fn replaced_by(
        &self,
        sources: impl Iterator<Item = Arc<SourceHandle>>,
        inline_store: &InlineStore,
        public_url: Option<&Url>,
        tasks: &Tasks,
    ) -> Self {
        let mut budgets = HashMap::<_, _>::from_iter(
            self.routes.iter().map(|((name, _), route)| (name.clone(), route.budget.clone())),
        );
        let route = |handle: Arc<SourceHandle>| {
            let names = (handle.workspace.name().clone(), handle.name.clone());
            let route = Route {
                budget: budgets.entry(names.0.clone()).or_default().clone(),
                inline_store: inline_store.clone(),
                public_url: public_url.filter(|_| handle.source.needs_public_url()).cloned(),
                tasks: tasks.clone(),
                logging: Throttle::default(),
                handle,
            };
            (names, Arc::new(route))
        };
        let routes = HashMap::from_iter(sources.map(route));
        // A source leaves a file by mistake more easily than it leaves through the API.
        let in_files = self.routes.iter().filter(|(_, route)| !route.handle.workspace.store.settings.is_stored);
        let former =
            self.former.with(in_files.map(|(names, _)| names).filter(|names| !routes.contains_key(names)).cloned());
        Self { routes, former, catalog: self.catalog.clone(), logging: Throttle::default() }
    }

    fn find(&self, names: &Names) -> Option<Arc<Route>> {
        self.routes.get(names).cloned()
    }

    /// The answer for a source that has just left or is about to come. It has no body, which some providers would send on.
    async fn answer_if_expected(&self, names: &Names) -> Option<Response> {
        if self.routes.contains_key(names) {
            return None;
        }
        let (cause, retry_after) = match &self.catalog {
            Some(catalog) if catalog.may_come(&names.0, &names.1).await => {
                ("its workspace is not served here yet", "2")
            }
            _ if self.former.contains(names) => ("its source has left the configuration", "60"),
            _ => return None,
        };
        if self.logging.allows(Time::now(), Duration::from_secs(1)) {
            tracing::warn!(workspace = &*names.0, source = &*names.1, "refused a webhook: {cause}");
        }
        Some((StatusCode::SERVICE_UNAVAILABLE, [(RETRY_AFTER, retry_after)]).into_response())
    }
}

pub(crate) fn webhook_router(routes: Routes) -> Router {
    Router::new()
        .route("/webhooks/{workspace}/{source}", post(answer).get(shake_hands))
        .route("/webhooks/{workspace}/{source}/", post(answer).get(shake_hands))
        .route("/webhooks/{workspace}/{source}/{event}", post(answer_beneath))
        .with_state(routes)
}

async fn shake_hands(State(routes): State<Routes>, Path(names): Path<Names>, RawQuery(query): RawQuery) -> Response {
    let table = routes.get();
    let route = table.find(&names);
    let Some(handshake) = route.as_ref().and_then(|route| route.handle.source.provider.handshake()) else {
        let only_post = || (StatusCode::METHOD_NOT_ALLOWED, [(ALLOW, "POST")]).into_response();
        return table.answer_if_expected(&names).await.unwrap_or_else(only_post);
    };
    match handshake.answer(&query.unwrap_or_default()) {
        Some(text) => ([(X_CONTENT_TYPE_OPTIONS, "nosniff")], text).into_response(),
        None => (StatusCode::FORBIDDEN, "the handshake's token is missing or wrong\n").into_response(),
    }
}

async fn answer_beneath(
    State(routes): State<Routes>,
    Path((workspace, source, _)): Path<(WorkspaceName, SourceName, String)>,
    request: Request,
) -> Response {
    let names = (workspace, source);
    let table = routes.get();
    match table.find(&names).is_some_and(|route| route.handle.source.provider.extends_path()) {
        true => answer(State(routes), Path(names), request).await,
        false => answer_without_route(&table, &names, request).await,
    }
}

async fn answer(State(routes): State<Routes>, Path(names): Path<Names>, request: Request) -> Response {
    let table = routes.get();
    let Some(route) = table.find(&names) else { return answer_without_route(&table, &names, request).await };
    let span = span_in!(Trace::default(), "webhook", otel.kind = "server", workspace = &*names.0, source = &*names.1);
    let (reply, answer) = oneshot::channel();
    // The request gets a task of its own, which goes on when its sender hangs up or has been told to retry.
    let receive = route.clone().receive(request, reply);
    route.tasks.spawn_for_client(receive.instrument(span));
    answer.await.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}

async fn answer_without_route(table: &RouteTable, names: &Names, request: Request) -> Response {
    let Some(retry) = table.answer_if_expected(names).await else {
        return (StatusCode::NOT_FOUND, "no such workspace or source\n").into_response();
    };
    let (head, body) = request.into_parts();
    discard_unless_unsent(&head.headers, body).await;
    retry
}

impl Route {
    async fn receive(self: Arc<Self>, request: Request, reply: oneshot::Sender<Response>) {
        let mut reply = Some(reply);
        let mut answer = |result: Result<Option<DeliveryId>, Refusal>| {
            if let Some(reply) = reply.take() {
                let response = result.map_or_else(|refusal| self.refuse(refusal), |held| self.acknowledge(held));
                let _sender_may_have_left = reply.send(response);
            }
        };
        let (head, mut body) = request.into_parts();
        let result = self.store(&head, &mut body, |refusal| answer(Err(refusal))).await;
        let may_have_more = result.as_ref().is_err_and(|refusal| *refusal != Refusal::Incomplete);
        answer(result);
        if may_have_more {
            discard_unless_unsent(&head.headers, body).await;
        }
    }

    /// Verifies and commits a webhook, and returns its id if it is held.
    ///
    /// It calls `refuse_now` if the sender should not wait for it to end.
    async fn store(
        &self,
        head: &Parts,
        unread: &mut Body,
        mut refuse_now: impl FnMut(Refusal) + Send,
    ) -> Result<Option<DeliveryId>, Refusal> {
        let Self { handle, budget, inline_store, .. } = self;
        let path = head.uri.path_and_query().map_or("", |path| path.as_str());
        let url = self.public_url.as_ref().map(|base| public_url_of(base, path)).unwrap_or_default();
        let verifier = handle.source.provider.verifier(Head { url: &url, headers: &head.headers }, Time::now());
        let mut verifier = verifier.ok_or(Refusal::Forged)?;

        // Only a refusal of a verified sender delays timers. Otherwise anyone could delay them with forged requests.
        let unavailable = |cause: String| {
            handle.state.interrupt();
            Refusal::Unavailable(cause)
        };
        let read = async {
            let mut share = budget.admit_request().await.ok_or(Refusal::Crowded)?;
            Ok((read_body(unread, &handle.source, &mut verifier, &mut share, &handle.state.uncommitted).await?, share))
        };
        let (mut body, _share) = read.await.map_err(|refusal| match refusal {
            Refusal::Crowded if verifier.knows_sender() => unavailable(refusal.to_string()),
            other => other,
        })?;
        let (secret, stale) = match verifier.finish(body.text()) {
            Verification::Signed { secret, stale } => (secret, stale),
            Verification::Implausible(cause) => return Err(Refusal::Implausible(cause)),
            Verification::Forged => return Err(Refusal::Forged),
        };
        handle.counters.matched(secret);
        if let Some(appendix) = head.uri.query().and_then(|query| handle.source.provider.signed_appendix(query)) {
            body.push(appendix.as_bytes());
        }

        let on_slow_commit = &mut || refuse_now(unavailable("the database did not answer in time".into()));
        let verified = Verified { handle, budget, inline_store, stale: stale.as_ref(), on_slow_commit };
        let held = verified.store(body).await.map_err(|error| unavailable(error.to_string()))?;
        stale.map_or(Ok(held), |cause| Err(Refusal::Stale(cause)))
    }

    /// The body stays empty unless the provider needs one: some would run a method that they found there.
    fn acknowledge(&self, held: Option<DeliveryId>) -> Response {
        (held.map(|id| [(HELD_HEADER, id.to_string())]), self.body_or(())).into_response()
    }

    fn body_or(&self, usual: impl IntoResponse) -> Response {
        match self.handle.source.provider.answer_body() {
            Some((content_type, body)) => ([(CONTENT_TYPE, content_type)], body).into_response(),
            None => usual.into_response(),
        }
    }

    fn refuse(&self, refusal: Refusal) -> Response {
        let SourceHandle { workspace, name, counters, .. } = &*self.handle;
        // A stale delivery was stored, and was counted then.
        if !matches!(refusal, Refusal::Stale(_)) {
            counters.count((&refusal).into());
        }
        let cause = match &refusal {
            Refusal::Unavailable(cause) => cause.clone(),
            other => other.to_string(),
        };
        workspace.store.signals.sources[name].refused_webhooks.add(refusal.to_string());
        if self.logging.allows(Time::now(), Duration::from_secs(1)) {
            tracing::warn!(workspace = &**workspace.name(), source = &**name, "refused a webhook: {cause}");
        }
        let status = refusal.status();
        if status == StatusCode::SERVICE_UNAVAILABLE && self.handle.source.provider.listing().is_some() {
            self.handle.state.turned_away.add(Time::now());
        }
        let retry = (status == StatusCode::SERVICE_UNAVAILABLE).then_some([(RETRY_AFTER, "2")]);
        (status, retry, self.body_or(format!("{refusal}\n"))).into_response()
    }
}

/// A sender that waits for permission has written nothing, and a read would give it that permission.
async fn discard_unless_unsent(headers: &HeaderMap, body: Body) {
    if !headers.contains_key(EXPECT) {
        discard(body).await;
    }
}
