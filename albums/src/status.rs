//! Putting a workspace's status together, from this service's figures and intake's.

use std::{collections::BTreeMap, mem::take};

use albumd_platform::{
    db::{self, Continuity},
    time::Time,
};
use albumd_proto::{
    relay::v1::{SourcesQuestion, question::About},
    v1 as pb,
};
use tokio::{sync::Mutex, time::Instant};

use crate::{
    context::Workspace,
    metrics::METRICS,
    rules::{
        lateness,
        review::ReviewFilter,
        status::{Figures, Reception, RestoreFigures},
    },
};

/// Reads the status of one workspace. Callers that wait at the same time share one reading, which bounds its cost.
#[derive(Default)]
pub(crate) struct StatusReader(Mutex<Option<(Instant, pb::GetStatusResponse)>>);

impl StatusReader {
    pub(crate) async fn read(&self, workspace: &Workspace) -> db::Result<pb::GetStatusResponse> {
        let (asked_at, mut latest) = (Instant::now(), self.0.lock().await);
        if let Some((_, status)) = latest.as_ref().filter(|(finished_at, _)| *finished_at > asked_at) {
            return Ok(status.clone());
        }
        let status = figures(workspace).await?.into_status(workspace.name());
        *latest = Some((Instant::now(), status.clone()));
        Ok(status)
    }
}

async fn figures(
    Workspace { store, missing_include, unfilled_sources, intake, .. }: &Workspace,
) -> db::Result<Figures> {
    let answer = intake.ask(store.workspace(), About::Sources(SourcesQuestion {})).await;
    let not_served = answer.as_ref().map(|answer| answer.not_served.clone()).filter(|why| !why.is_empty());
    let mut answer = answer.filter(|_| not_served.is_none());
    let reception = answer.as_mut().map(|answer| Reception {
        is_stored: answer.is_stored,
        failing_polls: take(&mut answer.failing_polls).into_iter().collect(),
        unset_webhooks: take(&mut answer.unset_webhooks),
    });
    let now = store.now().await?;
    let lags = store.source_lags(now).await?;
    let intake_answered = answer.is_some();
    let has_intakes_reload_failed = answer.as_ref().is_some_and(|answer| answer.has_reload_failed);
    let history = store.history().await?;
    let restores = RestoreFigures {
        is_unconfirmed: history.continuity != Continuity::Unbroken && !intake_answered,
        albums_restored_at: history.restored_at,
        witnessed_mark: answer.as_ref().map(|answer| Time(answer.witnessed_mark)),
        intake_restored_at: answer.as_ref().and_then(|answer| answer.restored_at.map(Time)),
    };
    let activities: BTreeMap<_, _> = match answer {
        Some(answer) => answer.sources.into_iter().map(|(name, activity)| (name, Some(activity))).collect(),
        None => lags.keys().map(|name| (name.to_string(), None)).collect(),
    };
    let source = |(name, activity): (String, _)| {
        let lag = lags.get(&*name).and_then(|lag| (*lag).try_into().ok());
        pb::SourceStatus { name, lag, activity }
    };
    Ok(Figures {
        now,
        intake_answered,
        not_served,
        reception: reception.unwrap_or_default(),
        missing_include: Option::clone(&missing_include.get()),
        has_reload_failed: METRICS.has_reload_failed() || has_intakes_reload_failed,
        unfilled_sources: BTreeMap::clone(&unfilled_sources.get()),
        restores,
        sources: activities.into_iter().map(source).collect(),
        consumers: store.consumer_figures().await?,
        open_reviews: store.count_reviews(&ReviewFilter::all_open()).await?.iter().map(|counted| counted.count).sum(),
        lateness: lateness::measure(store.recent_arrivals().await?, store.rules().policy.quiet_period),
    })
}
