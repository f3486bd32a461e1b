//! The albums service's migrations.

use albumd_platform::db::Schema;

pub(super) const SCHEMA: Schema = Schema {
    name: "albums",
    migrations: &[
        ("initial", include_str!("../../migrations/0001_initial.sql")),
        ("scoped queues", include_str!("../../migrations/0002_scoped_queues.sql")),
    ],
    queues: &["albums", "jobs"],
};
