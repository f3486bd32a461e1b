//! What was missed during a disconnection or an outage is still answered.

mod history;
mod listing;
mod providers;
