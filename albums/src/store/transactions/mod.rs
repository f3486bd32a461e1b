//! Everything that writes. Each transaction loads what it needs, asks the rules, and stores their answer.

mod apply;
mod fire_timers;
mod leasing;
mod locked;
mod maintenance;
mod operator;
mod projection;
mod recent_page;
mod source_reports;
mod worker_calls;

pub(crate) use worker_calls::WorkerCalls;
