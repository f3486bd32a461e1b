//! The status of one workspace.

use std::{io, time::Duration};

use albumd_platform::time::Time;
use albumd_proto::v1 as pb;
use anyhow::ensure;

use crate::{
    commands::describe,
    output::{self, Format, brief, count, line},
};

const LONGEST_BAR: i32 = 40;

/// Fails if it has a fault.
pub(super) fn print(status: &pb::GetStatusResponse, format: &Format) -> anyhow::Result<()> {
    if format.json {
        output::message(status)?;
    } else {
        let now = status.read_at.unwrap_or_default().into();
        print_sources(&status.sources, now)?;
        print_consumers(&status.consumers, now)?;
        print_paused_customers(&status.consumers, now)?;
        status.consumers.iter().try_for_each(print_recent_turns)?;
        print_lateness(status.lateness.clone().unwrap_or_default())?;
        print_problems(&status.problems)?;
    }
    let faults = status.problems.iter().filter(|problem| problem.is_fault).count();
    ensure!(faults == 0, "{}", count(faults, "fault"));
    Ok(())
}

fn print_sources(sources: &[pb::SourceStatus], now: Time) -> io::Result<()> {
    let row = |pb::SourceStatus { name, lag, activity }: &pb::SourceStatus| {
        let known = |figure: fn(&pb::SourceActivity) -> i64| {
            activity.as_ref().map_or("?".into(), |known| figure(known).to_string())
        };
        [
            name.clone(),
            activity.as_ref().map_or("?".into(), |known| ago(known.last_delivery_at, now, "none yet")),
            lag.map_or("?".into(), |lag| length(lag.try_into().unwrap_or_default())),
            known(|activity| activity.held),
            known(|activity| activity.failed_files + activity.failing_forwards + activity.failed_replies),
            known(|activity| activity.waiting_changes + activity.waiting_downloads + activity.waiting_forwards),
        ]
    };
    output::table(
        ["SOURCE", "LAST DELIVERY", "LAG", "HELD", "FAILED", "WAITING"],
        sources.iter().map(row),
        "No sources.",
    )?;
    for pb::SourceStatus { name, activity, .. } in sources {
        for key in activity.iter().flat_map(|activity| &activity.missing_reply_keys) {
            line(format_args!("{key} is not set, so {name} refuses the replies that need it."))?;
        }
    }
    line("")
}

fn print_consumers(consumers: &[pb::ConsumerStatus], now: Time) -> io::Result<()> {
    let row = |consumer: &pb::ConsumerStatus| {
        let [waiting, leased, sending, dead, in_review] =
            [consumer.waiting, consumer.leased, consumer.sending, consumer.dead, consumer.in_review]
                .map(|jobs| jobs.to_string());
        let name = format!("{}{}", consumer.name, if consumer.removed { " (removed)" } else { "" });
        [
            name,
            waiting,
            leased,
            sending,
            dead,
            in_review,
            ago(consumer.oldest_job_at, now, "none"),
            ago(consumer.last_claim_at, now, "never"),
        ]
    };
    let header = ["CONSUMER", "WAITING", "WITH A WORKER", "SENDING", "DEAD", "IN REVIEW", "OLDEST JOB", "LAST CLAIM"];
    output::table(header, consumers.iter().map(row), "No consumers.")?;
    line("")
}

fn print_paused_customers(consumers: &[pb::ConsumerStatus], now: Time) -> io::Result<()> {
    for pb::ConsumerStatus { name, paused, longest_paused, .. } in consumers.iter().filter(|own| own.paused > 0) {
        line(format_args!("Pauses hold {} of {name}. These customers have waited longest:", count(*paused, "job")))?;
        let row = |customer: &pb::PausedCustomer| {
            let scope = describe::scope(customer.scope.as_ref());
            [scope, ago(customer.waiting_since, now, ""), describe::time(customer.paused_until)]
        };
        output::table(["CONVERSATION", "WROTE", "PAUSED UNTIL"], longest_paused.iter().map(row), "")?;
        line("")?;
    }
    Ok(())
}

fn print_recent_turns(consumer: &pb::ConsumerStatus) -> io::Result<()> {
    let pb::RecentTurns { turns, answered_by_staff, skipped, last_skip_note } =
        consumer.recent_turns.clone().unwrap_or_default();
    if answered_by_staff + skipped == 0 {
        return Ok(());
    }
    let (turns, name) = (count(turns, "turn"), &consumer.name);
    line(format_args!("In the latest {turns} of {name}: {answered_by_staff} answered by staff, {skipped} skipped."))?;
    if skipped > 0 {
        line(format_args!("The last reason for a skip: {}", brief(&last_skip_note)))?;
    }
    line("")
}

fn print_lateness(pb::Lateness { quiet_period, buckets, albums, .. }: pb::Lateness) -> io::Result<()> {
    let Some(most @ 1..) = buckets.iter().map(|bucket| bucket.children).max() else { return Ok(()) };
    line(format_args!("Time between an album's messages, in the latest {}:", count(albums, "album")))?;
    for pb::LatenessBucket { up_to, children } in buckets {
        let label = up_to.map_or("longer".into(), |end| format!("to {}", length(end.try_into().unwrap_or_default())));
        let bar = "#".repeat(((children * LONGEST_BAR + most - 1) / most) as usize);
        line(format!("  {label:>10} {children:>5} {bar}").trim_end())?;
        if up_to == quiet_period {
            line("  ---------------- quiet_period")?;
        }
    }
    line("")
}

fn print_problems(problems: &[pb::Problem]) -> io::Result<()> {
    for problem in problems {
        line(format_args!("{} {}", label(problem), problem.summary))?;
        line(format_args!("      {}", problem.advice))?;
    }
    if problems.is_empty() { line("All is well.") } else { Ok(()) }
}

pub(super) fn label(problem: &pb::Problem) -> &'static str {
    if problem.is_fault { "FAULT" } else { "TO DO" }
}

fn ago(time: Option<prost_types::Timestamp>, now: Time, if_absent: &str) -> String {
    time.map_or(if_absent.into(), |time| format!("{} ago", length(now.since(time.into()))))
}

/// With fewer digits the longer it is.
fn length(exact: Duration) -> String {
    let unit = match exact.as_secs() {
        0..10 => 10,
        10..600 => 1000,
        _ => 60_000,
    };
    humantime::format_duration(Duration::from_millis(exact.as_millis() as u64 / unit * unit)).to_string()
}
