//! `albumd backup`.

use std::{
    fs, io,
    os::unix::fs::DirBuilderExt,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use clap::Args;

use crate::{
    config::Config,
    output::{self, count},
};

#[derive(Args)]
pub(crate) struct Backup {
    /// A folder that is new or empty. It gets intake.db, albums.db and media/
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Backup {
    pub(crate) async fn run(self, config: &Config) -> anyhow::Result<()> {
        let (folder, store) = (&self.folder, &config.intake.media.store);
        let mut databases = [&config.albums.service.database, &config.intake.service.database].into_iter();
        ensure!(
            databases.all(|url| url.expose().starts_with("sqlite:")),
            "this is for SQLite: back PostgreSQL up with pg_dump"
        );
        empty_folder(folder)?;
        let is_inside = |store: PathBuf| folder.canonicalize().is_ok_and(|path| path.starts_with(store));
        ensure!(
            !Path::new(store).canonicalize().is_ok_and(is_inside),
            "{folder:?} is inside media.store: name another"
        );

        // Each copy is at least as new as the one before, so nothing in the backup refers to what it lacks.
        albumd_albums::admin::back_up(&config.albums, &folder.join("albums.db")).await?;
        albumd_intake::admin::back_up(&config.intake, &folder.join("intake.db")).await?;
        let files = if store.starts_with("s3://") {
            "no file, since they are in S3".into()
        } else {
            count(copy_tree(store.as_ref(), &folder.join("media")).context("cannot copy media.store")?, "file")
        };
        fs::File::open(folder)?.sync_all()?;
        Ok(output::line(format_args!("Backed up to {}: both databases and {files}.", folder.display()))?)
    }
}

/// Makes sure that nothing in `folder` can be overwritten.
pub(super) fn empty_folder(folder: &Path) -> anyhow::Result<()> {
    fs::DirBuilder::new()
        .recursive(true)
        .mode(0o700)
        .create(folder)
        .with_context(|| format!("cannot create {folder:?}"))?;
    ensure!(folder.read_dir()?.next().is_none(), "{folder:?} is not empty: name a new folder");
    Ok(())
}

/// Copies the whole files of a media folder, and counts them.
fn copy_tree(from: &Path, to: &Path) -> io::Result<usize> {
    fs::create_dir(to)?;
    let mut copied = 0;
    for entry in from.read_dir()? {
        let entry = entry?;
        let target = to.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            copied += copy_tree(&entry.path(), &target)?;
        } else if !entry.file_name().as_encoded_bytes().contains(&b'#') {
            match fs::copy(entry.path(), &target) {
                // Its message has been deleted this very moment.
                Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
                other => other.and_then(|_| fs::File::open(&target)?.sync_all())?,
            }
            copied += 1;
        }
    }
    fs::File::open(to)?.sync_all()?;
    Ok(copied)
}
