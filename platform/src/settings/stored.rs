//! The workspaces that came through the API, as one service's database has them and as this process has last read them.

use std::{
    collections::BTreeMap,
    sync::Arc,
    time::{Duration, Instant},
};

use albumd_proto::relay::v1::StoredWorkspace;
use prost::Message;
use tokio::{sync::Mutex, time::sleep};

use super::keys::Keys;
use crate::{
    claim::{LEASE, while_held},
    current::Current,
    db::{Conn, Db, Now, Result},
    identity::digest,
    names::WorkspaceName,
    sql,
    tasks::{Tasks, Worker},
};

/// How often a replica looks for what another has changed.
const INTERVAL: Duration = Duration::from_millis(500);

/// Data is removed only once every replica has had this long to stop serving it.
const TIME_TO_STOP: Duration = Duration::from_secs(5);

/// One name's row.
pub struct Stored {
    /// What both services have.
    pub record: StoredWorkspace,
    /// The latest `deleted_at` whose data this service has removed.
    pub purged: i64,
    read_at: Instant,
}

impl Stored {
    /// Whether there may still be data from before its last deletion.
    pub fn needs_purge(&self) -> bool {
        self.purged < self.record.deleted_at
    }

    /// It is false for a name that has been deleted.
    pub fn has_settings(&self) -> bool {
        !self.record.for_albums.is_empty()
    }

    /// Whether a service should run by it.
    pub fn is_to_be_served(&self) -> bool {
        self.has_settings() && !self.needs_purge()
    }
}

/// The stored workspaces whose settings no longer fit the files, each with a sentence that names the key.
pub type Unserved = BTreeMap<WorkspaceName, String>;

/// All the rows at one moment.
#[derive(Clone, Default)]
pub struct Snapshot {
    /// It rises with each change to this database's rows.
    pub head: i64,
    /// It is the same in both services if they have the same versions.
    pub digest: i64,
    /// A row that has not changed is the same `Arc` in the next snapshot.
    pub workspaces: BTreeMap<WorkspaceName, Arc<Stored>>,
}

impl Snapshot {
    /// The names whose rows differ from those of an earlier snapshot, each with its row if it still has one.
    fn changes_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = (&'a WorkspaceName, Option<&'a Stored>)> {
        let is_same = |name, now| earlier.workspaces.get(name).is_some_and(|before| Arc::ptr_eq(before, now));
        let changed = self.workspaces.iter().filter(move |(name, now)| !is_same(*name, *now));
        let gone = earlier.workspaces.keys().filter(|name| !self.workspaces.contains_key(*name));
        changed.map(|(name, now)| (name, Some(&**now))).chain(gone.map(|name| (name, None)))
    }

    /// Reads each name that has changed since an earlier snapshot, and gives `None` for one that is not to be served.
    ///
    /// One whose settings no longer fit the files holds up no other. `unserved` is kept up to date with those.
    pub fn read_changes<T>(
        &self,
        earlier: &Self,
        unserved: &mut Unserved,
        read: impl Fn(&StoredWorkspace) -> anyhow::Result<T>,
    ) -> Vec<(WorkspaceName, Option<T>)> {
        let read_one = |(name, stored): (&WorkspaceName, Option<&Stored>)| {
            unserved.remove(name);
            let settings = stored.filter(|stored| stored.is_to_be_served()).map(|stored| read(&stored.record));
            let settings = settings.transpose().unwrap_or_else(|error| {
                let why = format!("{name} is not served until its settings are put again: {error}");
                tracing::error!("{why}");
                unserved.insert(name.clone(), why);
                None
            });
            (name.clone(), settings)
        };
        self.changes_since(earlier).map(read_one).collect()
    }

    /// Reads those that are to be served. It fails unless a configuration with these keys and these names can have them.
    pub fn read_beside<'a, T>(
        &self,
        keys: &Keys,
        in_files: impl Iterator<Item = &'a WorkspaceName>,
        read: impl Fn(&StoredWorkspace) -> anyhow::Result<T>,
    ) -> anyhow::Result<(BTreeMap<WorkspaceName, T>, Unserved)> {
        self.allow_files(in_files)?;
        self.check_keys(keys)?;
        let mut unserved = Unserved::new();
        let all = self.read_changes(&Self::default(), &mut unserved, read);
        Ok((all.into_iter().filter_map(|(name, settings)| Some((name, settings?))).collect(), unserved))
    }

    /// Fails if these keys do not open every workspace.
    fn check_keys(&self, keys: &Keys) -> anyhow::Result<()> {
        let mut records = self.workspaces.values().filter(|stored| stored.has_settings()).map(|stored| &stored.record);
        records.try_for_each(|record| {
            [&record.for_albums, &record.for_intake].iter().try_for_each(|it| keys.key_of(&record.name, it).map(drop))
        })
    }

    /// Fails if a configuration file has a name that the API has, or that is still being deleted.
    fn allow_files<'a>(&self, mut names: impl Iterator<Item = &'a WorkspaceName>) -> anyhow::Result<()> {
        match names.find(|name| self.workspaces.get(*name).is_some_and(|it| it.has_settings() || it.needs_purge())) {
            Some(name) => {
                anyhow::bail!("workspaces.{name}: the API has a workspace of that name, or is still deleting one")
            }
            None => Ok(()),
        }
    }
}

/// Clones share everything.
#[derive(Clone)]
pub struct StoredWorkspaces {
    db: Db,
    /// `settings_keys`.
    pub keys: Current<Keys>,
    /// What was last read.
    pub latest: Current<Snapshot>,
    /// The head of the snapshot that the service runs by.
    pub applied: Current<i64>,
    /// When the latest reading began.
    reading: Arc<Mutex<Instant>>,
    /// The service is known to run by all that was committed before then.
    confirmed_at: Current<Instant>,
}

impl StoredWorkspaces {
    /// Reads them for the first time. A service gives its keys once it has found that they fit.
    pub async fn load(db: &Db) -> Result<Self> {
        let (keys, latest, applied) = Default::default();
        let (reading, confirmed_at) = (Mutex::new(Instant::now()).into(), Current::new(Instant::now()));
        let stored = Self { db: db.clone(), keys, latest, applied, reading, confirmed_at };
        stored.read().await.map(|()| stored)
    }

    /// Gives all that was committed before this call. Callers that wait at the same time share one reading.
    pub async fn catch_up(&self) -> Result<Arc<Snapshot>> {
        let (asked_at, mut began_at) = (Instant::now(), self.reading.lock().await);
        if *began_at <= asked_at {
            let now = Instant::now();
            self.read().await?;
            *began_at = now;
        }
        Ok(self.latest.get())
    }

    /// As [`Self::catch_up`], and it waits until the service runs by that.
    pub async fn apply(&self) -> Result<Arc<Snapshot>> {
        let (asked_at, snapshot) = (Instant::now(), self.catch_up().await?);
        self.applied.until(|applied| *applied >= snapshot.head).await;
        self.confirmed_at.set(asked_at.max(*self.confirmed_at.get()));
        Ok(snapshot)
    }

    /// Whether this replica has been frozen or cut off for so long that a name may have got another owner meanwhile.
    pub fn may_be_outdated(&self) -> bool {
        self.db.is_shared() && !self.keys.get().is_empty() && self.confirmed_at.get().elapsed() > TIME_TO_STOP
    }

    /// Starts the tasks that keep them current, and encrypted with the first key.
    pub fn start(&self, tasks: &Tasks) {
        tasks.run("following the stored workspaces", Follower(self.clone()));
        tasks.run("encrypting the stored workspaces", Resealer(self.clone()));
    }

    async fn read(&self) -> Result<()> {
        let (known, conn) = (self.latest.get(), &mut self.db.read().await?);
        let (head,) = conn.one(sql!("SELECT head FROM settings_head")).await?;
        if head == known.head {
            return Ok(());
        }
        // A database that has gone back in time is read afresh, and the other service then gives it what it has lost.
        let mut snapshot = if head > known.head { Snapshot::clone(&known) } else { Snapshot::default() };
        let query = sql!("SELECT record, purged FROM stored_workspaces WHERE changed > ?", snapshot.head);
        for (record, purged) in conn.all::<(Vec<u8>, i64)>(query).await? {
            let record = StoredWorkspace::decode(&record[..]).map_err(|error| sqlx::Error::Decode(error.into()))?;
            snapshot.digest ^= hash_of(&record);
            let (name, stored) = (record.name.clone().into(), Stored { record, purged, read_at: Instant::now() });
            snapshot.digest ^=
                snapshot.workspaces.insert(name, stored.into()).map_or(0, |before| hash_of(&before.record));
        }
        self.latest.set(Snapshot { head, ..snapshot });
        Ok(())
    }

    /// Stores each record unless its name has a later one. With `if_head`, it returns false if anything has changed since.
    pub async fn save(&self, records: &[StoredWorkspace], if_head: Option<i64>) -> Result<bool> {
        let mut tx = self.db.write().await?;
        let (before, head) = next_head(&mut tx).await?;
        if if_head.is_some_and(|expected| expected != before) {
            return Ok(false);
        }
        let upsert = "
            INSERT INTO stored_workspaces AS s (name, version, record, changed) VALUES (?, ?, ?, ?)
            ON CONFLICT (name) DO UPDATE SET version = excluded.version, record = excluded.record, changed = excluded.changed
            WHERE excluded.version >= s.version";
        for record in records {
            tx.execute(sql!(upsert, &record.name, record.version, record.encode_to_vec(), head)).await?;
        }
        tx.commit().await.map(|()| true)
    }

    /// Waits for a deleted name whose data is due to go, and has one replica `purge` it. No name in `is_in_a_file` is.
    pub async fn purge_next<F: Future<Output = anyhow::Result<()>>>(
        &self,
        is_in_a_file: impl Fn(&WorkspaceName) -> bool,
        purge: impl Fn(WorkspaceName, i64) -> F,
    ) -> anyhow::Result<()> {
        let is_wanted = |(name, stored): &(&WorkspaceName, &Arc<Stored>)| stored.needs_purge() && !is_in_a_file(name);
        self.latest.until(|snapshot| snapshot.workspaces.iter().any(|row| is_wanted(&row))).await;
        sleep(INTERVAL).await;
        let (snapshot, mut outcome) = (self.apply().await?, Ok(()));
        for (name, stored) in snapshot.workspaces.iter().filter(is_wanted) {
            let (deleted_at, holder) = (stored.record.deleted_at, rand::random::<i64>());
            // A replica that went on after another had finished would remove the data of the name's next owner.
            let claim = "UPDATE stored_workspaces SET purger = ?, purger_until = ? + ?
                         WHERE name = ? AND purged < ? AND (purger = ? OR purger_until < ?)";
            let claim = || async {
                self.db
                    .execute(sql!(claim, holder, Now, LEASE, name, deleted_at, holder, Now))
                    .await
                    .map(|rows| rows > 0)
            };
            if stored.read_at.elapsed() < TIME_TO_STOP || !claim().await? {
                continue;
            }
            match while_held(purge(name.clone(), deleted_at), claim).await {
                Some(Ok(())) => self.mark_purged(name, deleted_at).await?,
                Some(Err(error)) => outcome = Err(error.context(format!("in {name}"))),
                None => {}
            }
        }
        outcome
    }

    async fn mark_purged(&self, name: &WorkspaceName, deleted_at: i64) -> Result<()> {
        let mut tx = self.db.write().await?;
        let (_, head) = next_head(&mut tx).await?;
        let update =
            "UPDATE stored_workspaces SET purged = ?, purger_until = 0, changed = ? WHERE name = ? AND purged < ?";
        tx.execute(sql!(update, deleted_at, head, name, deleted_at)).await?;
        tx.commit().await?;
        self.catch_up().await.map(drop)
    }

    /// Encrypts everything with the first key, so that the others can go.
    async fn reseal(&self, keys: &Keys) -> anyhow::Result<()> {
        let (snapshot, mut resealed) = (self.catch_up().await?, Vec::new());
        for Stored { record, .. } in snapshot.workspaces.values().map(Arc::as_ref).filter(|it| it.has_settings()) {
            if !(keys.has_sealed(&record.for_albums) && keys.has_sealed(&record.for_intake)) {
                let again = |sealed: &[u8]| keys.seal(&record.name, keys.open(&record.name, sealed)?);
                let (for_albums, for_intake) = (again(&record.for_albums)?, again(&record.for_intake)?);
                resealed.push(StoredWorkspace { for_albums, for_intake, ..record.clone() });
            }
        }
        for records in resealed.chunks(100) {
            self.save(records, None).await?;
        }
        if !resealed.is_empty() {
            self.catch_up().await?;
            tracing::info!("every stored workspace is now encrypted with the first of settings_keys");
        }
        Ok(())
    }
}

/// Follows what other replicas commit.
struct Follower(StoredWorkspaces);

impl Worker for Follower {
    async fn step(&mut self) -> anyhow::Result<()> {
        self.0.keys.until(|keys| self.0.db.is_shared() && !keys.is_empty()).await;
        self.0.apply().await?;
        sleep(INTERVAL).await;
        Ok(())
    }
}

/// Follows a change of the keys.
struct Resealer(StoredWorkspaces);

impl Worker for Resealer {
    async fn step(&mut self) -> anyhow::Result<()> {
        let keys = self.0.keys.get();
        self.0.reseal(&keys).await?;
        self.0.keys.until(|now| !std::ptr::eq(now, &*keys)).await;
        Ok(())
    }
}

/// Locks the head until the commit, so that changes are numbered in the order of their commits. Gives it before and after.
async fn next_head(tx: &mut Conn) -> Result<(i64, i64)> {
    let (before, now): (i64, i64) = tx.one(sql!("UPDATE settings_head SET head = head RETURNING head, ?", Now)).await?;
    // It follows the clock, so that a restored database does not give a number for a second time.
    let head = now.max(before + 1);
    tx.execute(sql!("UPDATE settings_head SET head = ?", head)).await?;
    Ok((before, head))
}

fn hash_of(record: &StoredWorkspace) -> i64 {
    i64::from_be_bytes(digest(&[record.name.as_bytes(), &record.version.to_be_bytes()]))
}
