//! A loopback TCP proxy whose connections can be cut, stalled or left behind.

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
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    link: Link,
    target: u16,
    streams: Vec<Weak<TcpStream>>,
}

impl Proxy {
    pub(crate) fn to(target: u16) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy = Self { port: listener.local_addr().unwrap().port(), shared: Arc::default() };
        proxy.redirect(target);
        let shared = Arc::downgrade(&proxy.shared);
        thread::spawn(move || {
            for near in listener.incoming().flatten() {
                let Some(shared) = shared.upgrade() else { break };
                let target = shared.state.lock().unwrap().target;
                if let Ok(far) = TcpStream::connect(("127.0.0.1", target)) {
                    shared.join(near.into(), far.into(), target);
                }
            }
        });
        proxy
    }

    pub(crate) fn set(&self, link: Link) {
        let state = &mut *self.shared.state.lock().unwrap();
        state.link = link;
        if link == Link::Cut {
            let streams = state.streams.drain(..).filter_map(|stream| stream.upgrade());
            streams.for_each(|stream| _ = stream.shutdown(Shutdown::Both));
        }
        self.shared.changed.notify_all();
    }

    /// New connections go to another port. The others stay open and silent, as when a server has lost its power.
    pub(crate) fn redirect(&self, target: u16) {
        self.shared.state.lock().unwrap().target = target;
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
    fn join(self: Arc<Self>, near: Arc<TcpStream>, far: Arc<TcpStream>, target: u16) {
        let state = &mut *self.state.lock().unwrap();
        if state.link == Link::Cut {
            return;
        }
        for (from, to) in [(near.clone(), far.clone()), (far, near)] {
            state.streams.push(Arc::downgrade(&from));
            let proxy = self.clone();
            thread::spawn(move || {
                let _either_end_may_fail = proxy.pump(&from, &to, target);
                to.shutdown(Shutdown::Both)
            });
        }
    }

    fn pump(&self, mut from: &TcpStream, mut to: &TcpStream, target: u16) -> std::io::Result<()> {
        to.set_nodelay(true)?;
        let is_silent =
            |state: &mut State| state.link == Link::Stalled || state.link != Link::Cut && state.target != target;
        let mut buffer = vec![0; 64 << 10];
        loop {
            let read = from.read(&mut buffer);
            drop(self.changed.wait_while(self.state.lock().unwrap(), is_silent).unwrap());
            match read? {
                0 => return Ok(()),
                length => to.write_all(&buffer[..length])?,
            }
        }
    }
}
