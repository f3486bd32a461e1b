//! A loopback TCP proxy whose connections can be cut or stalled.

use std::{
    io::{Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{Arc, Condvar, Mutex, Weak},
    thread,
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Link {
    #[default]
    Open,
    /// Connections stay, and nothing moves on them.
    Stalled,
    /// Connections end, and new ones end at once.
    Cut,
}

/// It stops listening when it is dropped.
pub(crate) struct Proxy {
    pub port: u16,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    state: Mutex<(Link, Vec<Weak<TcpStream>>)>,
    changed: Condvar,
}

impl Proxy {
    pub(crate) fn to(target: u16) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy = Self { port: listener.local_addr().unwrap().port(), shared: Arc::default() };
        let shared = Arc::downgrade(&proxy.shared);
        thread::spawn(move || {
            for near in listener.incoming().flatten() {
                let Some(shared) = shared.upgrade() else { break };
                if let Ok(far) = TcpStream::connect(("127.0.0.1", target)) {
                    shared.join(near.into(), far.into());
                }
            }
        });
        proxy
    }

    pub(crate) fn set(&self, link: Link) {
        let (current, streams) = &mut *self.shared.state.lock().unwrap();
        *current = link;
        if link == Link::Cut {
            streams
                .drain(..)
                .filter_map(|stream| stream.upgrade())
                .for_each(|stream| _ = stream.shutdown(Shutdown::Both));
        }
        self.shared.changed.notify_all();
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.set(Link::Cut);
        self.shared = Arc::default();
        let _wakes_the_listener = TcpStream::connect(("127.0.0.1", self.port));
    }
}

impl Shared {
    fn join(self: Arc<Self>, near: Arc<TcpStream>, far: Arc<TcpStream>) {
        let (link, streams) = &mut *self.state.lock().unwrap();
        if *link == Link::Cut {
            return;
        }
        for (from, to) in [(near.clone(), far.clone()), (far, near)] {
            streams.push(Arc::downgrade(&from));
            let proxy = self.clone();
            thread::spawn(move || {
                let _either_end_may_fail = proxy.pump(&from, &to);
                to.shutdown(Shutdown::Both)
            });
        }
    }

    fn pump(&self, mut from: &TcpStream, mut to: &TcpStream) -> std::io::Result<()> {
        to.set_nodelay(true)?;
        let mut buffer = vec![0; 64 << 10];
        loop {
            let length = from.read(&mut buffer)?;
            drop(self.changed.wait_while(self.state.lock().unwrap(), |(link, _)| *link == Link::Stalled));
            match length {
                0 => return Ok(()),
                _ => to.write_all(&buffer[..length])?,
            }
        }
    }
}
