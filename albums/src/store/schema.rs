//! The albums service's migrations.

use albumd_platform::db::Schema;

pub(super) const SCHEMA: Schema = Schema {
    name: "albums",
    migrations: &[
        ("initial", include_str!("../../migrations/0001_initial.sql")),
        ("format 2", include_str!("../../migrations/0002_format_2.sql")),
        ("format 3", include_str!("../../migrations/0003_format_3.sql")),
    ],
    queues: &["albums", "turns"],
};
