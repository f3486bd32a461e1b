//! The arrows between modules, as `docs/architecture.md` draws them.

mod source;

use std::collections::BTreeSet;

use source::{Crate, Module};

/// A crate's folder, and its top-level modules in rows. A module may import only from the rows above its own.
type Layers = (&'static str, &'static [&'static str]);

const INTAKE: Layers = (
    "intake/src",
    &[
        "message",
        "providers",
        "settings",
        "store albums_client file_writer",
        "metrics",
        "context",
        "download erase",
        "reply workspaces",
        "receive relay forward queue_check retention admin",
        "app fuzzing",
    ],
);
const ALBUMS: Layers = (
    "albums/src",
    &[
        "rules",
        "error metrics signing thumbnail",
        "settings",
        "store view intake_client",
        "context workspaces",
        "ingest timers jobs feed retention status admin",
        "api",
        "app fuzzing",
    ],
);
const BINARY: Layers = ("src", &["output", "failure", "config", "flags", "client", "commands", "cli"]);

#[test]
fn a_module_imports_only_from_the_rows_above_its_own() {
    for (folder, rows) in [INTAKE, ALBUMS, BINARY] {
        let row = |top: &str| rows.iter().position(|row| row.split(' ').any(|name| name == top));
        let source = Crate::read(folder);
        for module in source.modules().filter(|module| !module.path.is_empty()) {
            let own_row = row(module.top()).unwrap_or_else(|| panic!("{module} is in no row of {folder}"));
            for imported in source.imports(module).filter(|imported| imported.top() != module.top()) {
                assert!(row(imported.top()).is_some_and(|row| row < own_row), "{module} imports {imported}");
            }
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    for folder in ["intake/src", "albums/src", "platform/src", "src", "benches/speed"] {
        let source = Crate::read(folder);
        let mut left = BTreeSet::from_iter(source.modules().map(Module::to_string));
        // A file that imports none of those that are left is in no circle. What cannot be taken away leads to one.
        while let Some(free) = source.modules().find(|module| {
            left.contains(&module.to_string()) && source.imports(module).all(|other| !left.contains(&other.to_string()))
        }) {
            left.remove(&free.to_string());
        }
        assert_eq!(left, BTreeSet::new(), "these are in a circle, or import one");
    }
}

#[test]
fn only_a_store_has_sql_and_transactions() {
    let database = ["sql", "sqlx", "Sql", "Conn", "WorkspaceLock", "db.read", "db.write", "db.snapshot", "db.execute"];
    for folder in ["intake/src", "albums/src", "src"] {
        assert_none_names(folder, |module| module.top() != "store", &database);
    }
}

#[test]
fn the_rules_use_no_clock_database_or_network() {
    let effects =
        ["Time::now", "Instant", "SystemTime", "db", "async", "tokio", "reqwest", "tonic", "fs", "rand", "tracing"];
    assert_none_names("intake/src", |module| module.top() == "message", &effects);
    assert_none_names("albums/src", |module| module.top() == "rules", &effects);
}

#[test]
fn only_the_list_of_kinds_imports_a_provider() {
    let source = Crate::read("intake/src");
    let is_shared = |name: &str| ["common", "test_sender"].contains(&name);
    let provider =
        |module: &Module| module.path.get(1).filter(|name| module.top() == "providers" && !is_shared(name)).cloned();
    for module in source.modules().filter(|module| module.path != ["providers"]) {
        for imported in source.imports(module).filter(|imported| provider(imported).is_some()) {
            assert_eq!(provider(imported), provider(module), "{module} imports {imported}");
        }
    }
}

fn assert_none_names(folder: &str, is_checked: impl Fn(&Module) -> bool, forbidden: &[&str]) {
    let source = Crate::read(folder);
    let checked = Vec::from_iter(source.modules().filter(|module| is_checked(module)));
    assert!(!checked.is_empty(), "nothing in {folder} was checked");
    for module in checked {
        assert_eq!(forbidden.iter().find(|name| module.names.contains(**name)), None, "in {module}");
    }
}
