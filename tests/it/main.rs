//! Tests that drive real albumd processes over real sockets.
//!
//! They need no server. If `ALBUMD_TEST_POSTGRES` names a PostgreSQL, they run on that too.

mod albums;
mod answers;
mod api_access;
mod api_lists;
mod api_protocols;
mod bad_starts;
mod clients;
mod commands;
mod compose;
mod credentials;
mod deletion;
mod downloads;
mod erasure;
mod erasure_of_batches;
mod erasure_of_copies;
mod erasure_of_leases;
mod examples;
#[cfg(target_os = "linux")]
mod faults;
mod feed;
mod first_run;
mod formats;
mod forwarding;
mod gaps;
mod generated;
mod job_faults;
mod job_order;
mod job_stories;
mod jobs;
mod late_content;
mod layout;
#[cfg(target_os = "linux")]
mod limits;
mod line;
mod media_reads;
mod media_stores;
mod metrics;
mod missed;
mod namesakes;
mod operator_calls;
mod outages;
mod plain_json;
mod polling;
mod postgres;
mod push;
mod refusals;
mod reload;
mod replicas;
mod restore;
mod retries;
mod reviews;
mod search;
mod sending;
mod slow_files;
mod sources;
mod spellings;
mod status;
mod support;
mod telegram_files;
mod telemetry;
mod threads;
mod thumbnails;
mod transport;
mod unconfigured;
