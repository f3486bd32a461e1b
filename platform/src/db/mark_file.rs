//! A small file beside a SQLite database that has its latest mark, and so shows when an older copy takes its place.
//!
//! It is written after each marked commit and is not flushed. So it can be behind its database, but never ahead.

use std::{
    fs::File,
    io::{self, Read},
    os::unix::fs::{FileExt, MetadataExt},
    path::{Path, PathBuf},
    time::Duration,
};

use crate::time::Time;

/// A file system's clock for files lags its exact one by a few milliseconds.
const CLOCK_TOLERANCE: Duration = Duration::from_millis(100);

pub(super) struct MarkFile {
    file: File,
    id: i64,
    pub mark: Time,
    /// It differs for every copy of the file, if the file system records when a file was made.
    pub identity: String,
    /// Nothing but albumd has written to it or changed its owner or mode.
    pub is_untouched: bool,
}

impl MarkFile {
    /// The name begins with a dot, so that a pattern for the database's own files does not back it up with them.
    pub(super) fn path_for(database: &Path) -> PathBuf {
        database.with_file_name(format!(".{}.mark", database.file_name().unwrap_or_default().display()))
    }

    /// Opens the file, or makes a new one if it is missing or damaged.
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        let mut file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        let (metadata, mut bytes) = (file.metadata()?, Vec::new());
        file.read_to_end(&mut bytes)?;
        let numbers = String::from_utf8_lossy(&bytes).split_whitespace().flat_map(str::parse).collect::<Vec<i64>>();
        let stored = <[i64; 3]>::try_from(numbers).ok();
        let [id, mark, written_at] = stored.unwrap_or([rand::random(), 0, 0]);

        let born = metadata.created().ok().and_then(|born| jiff::Timestamp::try_from(born).ok()).unwrap_or_default();
        let changed_at = Time::from_seconds(metadata.ctime()) + Duration::from_nanos(metadata.ctime_nsec() as u64);
        let is_untouched = changed_at.since(Time(written_at)).max(Time(written_at).since(changed_at)) < CLOCK_TOLERANCE;
        let mut opened = Self { file, id, mark: Time(mark), identity: format!("{id} {born}"), is_untouched };
        if stored.is_none() {
            opened.file.set_len(0)?;
            opened.write(Time(0))?;
            opened.file.sync_all()?;
            File::open(std::path::absolute(path)?.parent().unwrap_or(path))?.sync_all()?;
        }
        Ok(opened)
    }

    /// The line has a fixed length, so that one write replaces all of it.
    pub(super) fn write(&mut self, mark: Time) -> io::Result<()> {
        (self.mark, self.is_untouched) = (mark, true);
        self.file.write_all_at(format!("{:20} {:20} {:20}\n", self.id, mark.0, Time::now().0).as_bytes(), 0)
    }
}
