//! A deployment, and the server at which a package's scripted client reports each step and waits to be told what to do.

use std::{collections::HashMap, process::Command};

use axum::response::IntoResponse;
use serde_json::Value;
use tokio::sync::watch;

use crate::support::{
    Database, Deployment,
    scripts::Language,
    stub::{Call, Stub},
};

/// A short lease lets a test see it run out. The client renews it for as long as it lives.
pub(super) const SHORT_LEASE: (&str, &str) = ("LEASE", "2");

/// By the path of a step, and by how many like it came before.
type Orders = watch::Sender<HashMap<(String, usize), &'static str>>;

pub(super) fn script(language: Language) -> &'static str {
    match language {
        Language::Python => "clients/python/tests/scripted.py",
        Language::TypeScript => "clients/typescript/tests/scripted.ts",
    }
}

pub(super) struct Rig {
    pub albumd: Deployment,
    pub steps: Stub,
    language: Language,

    orders: Orders,
}

impl Rig {
    pub(super) async fn new(language: Language, settings: &str) -> Self {
        Self::with(language, &[settings]).await
    }

    /// Each of `layers` is laid over the one before.
    pub(super) async fn with(language: Language, layers: &[&str]) -> Self {
        println!("in {language:?}");
        let orders = Orders::default();
        let given = orders.clone();
        let answer = move |call: Call| {
            let (mut given, step) = (given.subscribe(), (call.path().to_owned(), call.earlier));
            async move { given.wait_for(|orders| orders.contains_key(&step)).await.unwrap()[&step].into_response() }
        };
        let mut albumd = Deployment::new(Database::Sqlite, "");
        layers.iter().for_each(|layer| albumd.configure(layer));
        albumd.start("albums").await;
        albumd.start("intake").await;
        Self { albumd, steps: Stub::start(answer).await, language, orders }
    }

    pub(super) fn command(&self, name: &str, task: &str, holder: &str) -> Command {
        let mut command = self.albumd.script(self.language, script(self.language), holder);
        command
            .arg(task)
            .env("STEPS_URL", format!("{}/{name}", self.steps.url))
            .envs([("LEASE", "600"), ("GRACE", "600")]);
        command
    }

    /// Starts a client of the consumer `bot`, whose steps are `/{name}/{step}`.
    pub(super) fn start(&mut self, name: &str, task: &str, variables: &[(&str, &str)]) {
        let mut command = self.command(name, task, "bot");
        command.envs(variables.iter().copied());
        self.albumd.spawn(name, command);
    }

    /// Waits until a client comes to the first such step that has no order yet, and returns what it reports there.
    pub(super) async fn at(&self, step: &str) -> Value {
        let nth = self.orders_for(step);
        self.steps.await_calls(step, nth + 1).await[nth].json()
    }

    /// As [`Self::at`], and then lets the client go on.
    pub(super) async fn order(&self, step: &str, order: &'static str) -> Value {
        let (facts, nth) = (self.at(step).await, self.orders_for(step));
        self.orders.send_modify(|orders| _ = orders.insert((step.into(), nth), order));
        facts
    }

    pub(super) async fn pass(&self, steps: &[&str]) {
        for step in steps {
            self.order(step, "").await;
        }
    }

    pub(super) fn log_of(&self, name: &str) -> String {
        std::fs::read_to_string(self.albumd.folder().join(format!("{name}.log"))).unwrap()
    }

    fn orders_for(&self, step: &str) -> usize {
        self.orders.borrow().keys().filter(|(path, _)| path == step).count()
    }
}
