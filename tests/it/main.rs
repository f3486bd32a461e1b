//! Tests that drive real albumd processes over real sockets.
//!
//! They need no server. If `ALBUMD_TEST_POSTGRES` names a PostgreSQL, they run on that too.

mod albums;
mod support;
