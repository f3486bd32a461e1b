//! A small file beside a SQLite database that has its latest mark, and so shows when an older copy takes its place.
//!
//! It is written after each marked commit and is not flushed. So it can be behind its database, but never ahead.
//!
//! A folder that is copied over its original puts this file back too, but removes nothing. So each process also leaves
//! its first mark in the name of an empty file, which the copy does not have.

use std::{
    fs::{self, File},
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
    path: PathBuf,
    has_named_a_mark: bool,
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
        let (path, identity) = (std::path::absolute(path)?, format!("{id} {born}"));
        let mut opened = Self { file, path, has_named_a_mark: false, id, mark: Time(mark), identity, is_untouched };
        opened.mark = opened.named_marks()?.into_iter().fold(opened.mark, Time::max);
        if stored.is_none() {
            opened.file.set_len(0)?;
            opened.write(Time(0))?;
            opened.file.sync_all()?;
            File::open(opened.folder())?.sync_all()?;
        }
        Ok(opened)
    }

    /// The line has a fixed length, so that one write replaces all of it.
    pub(super) fn write(&mut self, mark: Time) -> io::Result<()> {
        let earlier = std::mem::replace(&mut self.mark, mark);
        self.is_untouched = true;
        self.file.write_all_at(format!("{:20} {:20} {:20}\n", self.id, mark.0, Time::now().0).as_bytes(), 0)?;
        // A mark goes down when a restore has been recorded, and no name may then be ahead of it.
        if mark < earlier || (mark > earlier && !self.has_named_a_mark) {
            self.has_named_a_mark = mark > earlier;
            self.name(mark)?;
        }
        Ok(())
    }

    /// Leaves this as the only mark that is in a file's name.
    fn name(&self, mark: Time) -> io::Result<()> {
        let path_of = |mark: Time| self.folder().join(format!("{}{}", self.start_of_names(), mark.0));
        File::create(path_of(mark))?;
        for other in self.named_marks()?.into_iter().filter(|other| *other != mark) {
            match fs::remove_file(path_of(other)) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
        Ok(())
    }

    fn named_marks(&self) -> io::Result<Vec<Time>> {
        let start = self.start_of_names();
        let mark_in = |entry: fs::DirEntry| entry.file_name().to_str()?.strip_prefix(&start)?.parse().ok().map(Time);
        Ok(fs::read_dir(self.folder())?.flatten().filter_map(mark_in).collect())
    }

    fn start_of_names(&self) -> String {
        format!("{}-", self.path.file_name().unwrap_or_default().display())
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }
}
