//! Providers that deliver over lasting connections, and retry until they are acknowledged.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    net::TcpStream,
    sync::{Arc, Mutex},
    thread::{self, JoinHandle},
    time::Duration,
};

use rand::seq::IndexedRandom;

use super::{
    history::{Delivery, Moment, Recorder},
    model::Statement,
    telegram::Updates,
    wire,
};
use crate::support::{TIME_LIMIT, wire::signed};

const RETRY: Duration = Duration::from_millis(100);

type Queue = Mutex<Option<Box<dyn Iterator<Item = Statement> + Send>>>;

/// Where deliveries go, and where their files are.
#[derive(Clone)]
pub(super) struct Routes {
    pub intakes: Vec<u16>,
    pub polled: Updates,
    pub provider: String,
}

/// They take no new statement once this is dropped.
pub(super) struct Senders {
    queue: Arc<Queue>,
    threads: Vec<JoinHandle<()>>,
}

impl Senders {
    pub(super) fn start(
        count: usize,
        statements: impl Iterator<Item = Statement> + Send + 'static,
        routes: &Routes,
        recorder: &Recorder,
    ) -> Self {
        let queue: Arc<Queue> = Arc::new(Mutex::new(Some(Box::new(statements))));
        let spawn = |_| {
            let mut sender = Sender { routes: routes.clone(), recorder: recorder.clone(), connection: None };
            let queue = queue.clone();
            let next = move || queue.lock().unwrap().as_mut()?.next();
            thread::spawn(move || std::iter::from_fn(next).for_each(|statement| sender.deliver(statement)))
        };
        Self { threads: (0..count).map(spawn).collect(), queue }
    }

    pub(super) fn stop(&self) {
        self.queue.lock().unwrap().take();
    }

    /// Waits until the statements have run out, and each webhook has been acknowledged.
    pub(super) fn join(mut self) {
        self.threads.drain(..).for_each(|thread| thread.join().unwrap());
    }
}

impl Drop for Senders {
    fn drop(&mut self) {
        self.stop();
    }
}

struct Sender {
    routes: Routes,
    recorder: Recorder,
    connection: Option<BufReader<TcpStream>>,
}

impl Sender {
    fn deliver(&mut self, statement: Statement) {
        if statement.key.is_polled() {
            return self.routes.polled.add(statement);
        }
        let route = format!("{}/{}", statement.key.workspace, statement.key.source.name());
        let request = signed(&route, &wire::body(&statement, &self.routes.provider));

        let (began, mut sent) = (self.recorder.now(), None);
        loop {
            match self.attempt(&request, &mut sent).as_deref() {
                Ok("200") => break,
                Ok("503") | Err(_) => self.connection = None,
                Ok(status) => panic!("intake answered {status} to {request}"),
            }
            assert!(self.recorder.now() < began + TIME_LIMIT, "intake never took {statement:?}");
            thread::sleep(RETRY);
        }
        let delivery = Delivery { statement, sent: sent.unwrap(), acknowledged: self.recorder.now() };
        self.recorder.history().deliveries.push(delivery);
        // Otherwise all would gather at whichever replica failed longest ago.
        self.connection.take_if(|_| statement.key.number.is_multiple_of(128));
    }

    /// The status code.
    fn attempt(&mut self, request: &str, sent: &mut Option<Moment>) -> io::Result<String> {
        let connection = match &mut self.connection {
            Some(connection) => connection,
            none => {
                let stream = TcpStream::connect(("127.0.0.1", *self.routes.intakes.choose(&mut rand::rng()).unwrap()))?;
                stream.set_read_timeout(Some(Duration::from_secs(6)))?;
                none.insert(BufReader::new(stream))
            }
        };
        sent.get_or_insert(self.recorder.now());
        connection.get_mut().write_all(request.as_bytes())?;
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            if connection.read_line(&mut head)? == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
        }
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
        connection.read_exact(&mut vec![0; length.unwrap_or(0)])?;
        Ok(head["HTTP/1.1 ".len()..][..3].into())
    }
}
