//! Intake's migrations.

use albumd_platform::db::Schema;

pub(crate) const SCHEMA: Schema = Schema {
    name: "intake",
    migrations: &[
        ("initial", include_str!("../../migrations/0001_initial.sql")),
        ("forward errors", include_str!("../../migrations/0002_forward_errors.sql")),
    ],
    queues: &["downloads", "forwards"],
};
