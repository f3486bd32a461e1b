//! `albumd check`.

use std::collections::BTreeSet;

use albumd_platform::db::Db;
use anyhow::{anyhow, ensure};

use crate::{
    config::Config,
    failure,
    output::{self, count},
};

pub(crate) async fn run(config: &Config) -> anyhow::Result<()> {
    let missing = |folder| Err(anyhow!("the folder {folder:?} is missing: put it back, or make an empty one"));
    let mut results = vec![("configuration", config.included.missing_folders.first().map_or(Ok(()), missing))];
    results.extend(albumd_albums::admin::check(&config.albums).await);
    results.extend(albumd_intake::admin::check(&config.intake).await);
    let mut unserved = BTreeSet::new();
    for (key, stored) in [
        ("albums' stored workspaces", albumd_albums::admin::check_stored(&config.albums).await),
        ("intake's stored workspaces", albumd_intake::admin::check_stored(&config.intake).await),
    ] {
        results.push((key, stored.map(|found| unserved.extend(found.into_values()))));
    }
    for (key, result) in &results {
        match result {
            Ok(()) => output::line(format_args!("ok      {key}"))?,
            Err(error) => output::line(format_args!("FAILED  {key}: {}", failure::causes(error)))?,
        }
    }
    // The services start without these.
    unserved.iter().try_for_each(|why| output::line(format_args!("WARNING {why}")))?;
    for (service, url) in [("albums", &config.albums.service.database), ("intake", &config.intake.service.database)] {
        for warning in Db::warnings(url, service).await {
            output::line(format_args!("WARNING {service}.database: {warning}"))?;
        }
    }
    // A provider that is away is no fault of this installation, so none of these fails the check.
    for (key, warning) in albumd_intake::admin::warnings(&config.intake).await {
        output::line(format_args!("WARNING {key}: {warning}"))?;
    }
    for source in &config.unfilled {
        output::line(format_args!("NOTE    {source}"))?;
    }
    // A source need not reply, so this is not even a warning.
    for (workspace, settings) in &config.intake.workspaces {
        for (name, source) in &settings.sources {
            for key in source.missing_reply_keys() {
                output::line(format_args!(
                    "NOTE    workspaces.{workspace}.sources.{name}: {key} is not set, so replies that need it are refused"
                ))?;
            }
        }
    }
    let failed = results.iter().filter(|(_, result)| result.is_err()).count();
    ensure!(failed == 0, "{} failed", count(failed, "check"));
    Ok(())
}
