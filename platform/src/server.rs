//! A port that speaks HTTP/1 and HTTP/2, with or without TLS, and bounds what its clients can hold.

use std::{
    convert::Infallible,
    net::SocketAddr,
    pin::pin,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use anyhow::Context;
use axum::{
    Router,
    extract::State,
    http::{StatusCode, header::RETRY_AFTER},
    routing::get,
};
use futures::future::BoxFuture;
use hyper_util::{
    rt::{TokioExecutor, TokioIo, TokioTimer},
    server::conn::auto,
};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::{TcpListener, TcpSocket, TcpStream},
    sync::Semaphore,
    time::{sleep, timeout},
};
use tower::ServiceExt;

pub use crate::tls::TlsAcceptor;
use crate::{current::Current, db::Start, readiness::Readiness, tasks::Tasks};

/// Connections to one port. Any beyond are closed at once.
const CONNECTIONS: usize = 8192;

/// Calls on one HTTP/2 connection. The client queues any beyond.
const CALLS: u32 = 10_000;

/// The bytes that an HTTP/2 client may send ahead of their being read. h2 counts each short frame that waits as up to
/// 256 bytes, and ends the connection when those fill half of this. It must therefore have room for a request in each
/// call, because they can all arrive at once.
const CONNECTION_WINDOW: u32 = 2 * 256 * CALLS;

/// How long a client may keep a connection without sending what is due.
pub const STALL: Duration = Duration::from_secs(30);

/// How long an HTTP/1 connection stays open between requests. A load balancer keeps one for 60 seconds, and would
/// answer 502 if it sent a request on it just as this side closed it.
const KEEP_ALIVE: Duration = Duration::from_secs(75);

const ALIVE: &str = "alive\n";

/// Present in a request's extensions if its connection showed a trusted client certificate.
#[derive(Clone, Copy)]
pub struct CertifiedPeer;

/// A bound port that does not serve yet.
pub struct Port {
    listener: TcpListener,
    /// What new connections are accepted with.
    pub tls: Current<Option<TlsAcceptor>>,
    outlives_clients: bool,
    connection_window: u32,
    /// Where it listens, with the real port if 0 was asked for.
    pub address: SocketAddr,
}

impl Port {
    /// Starts to listen.
    pub fn bind(address: SocketAddr, tls: Option<TlsAcceptor>) -> anyhow::Result<Self> {
        rlimit::increase_nofile_limit(4 * CONNECTIONS as u64).context("cannot raise the limit on open files")?;
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        socket.set_reuseaddr(true)?;
        let listener = socket.bind(address).and_then(|()| socket.listen(CONNECTIONS as u32));
        let listener = listener.with_context(|| format!("cannot listen on {address}"))?;
        Ok(Self {
            address: listener.local_addr()?,
            listener,
            tls: Current::new(tls),
            outlives_clients: false,
            connection_window: CONNECTION_WINDOW,
        })
    }

    /// Has an HTTP/1 request that arrived whole be handled even if its client has hung up since.
    pub fn finishing_abandoned_requests(self) -> Self {
        Self { outlives_clients: true, ..self }
    }

    /// Lets the calls on one HTTP/2 connection leave this much more unread without holding up its others.
    pub fn with_room_for(self, unread_bytes: u32) -> Self {
        Self { connection_window: self.connection_window + unread_bytes, ..self }
    }

    /// Answers requests until shutdown, and then finishes those in flight.
    pub fn serve(self, router: Router, tasks: &Tasks) {
        let site = self.site(router, tasks);
        tasks.spawn(async move { match self.accept_for(site).await {} });
    }

    /// Opens a service's database. If that is a migration, clients are meanwhile told to come back.
    pub async fn while_starting<T>(
        &self,
        service: &str,
        start: Start,
        open: impl Future<Output = anyhow::Result<T>>,
    ) -> anyhow::Result<T> {
        if start == Start::Quick {
            return open.await;
        }
        tracing::info!("migrating the database of the {service} service, which answers 503 until that is done");
        let refusal = (StatusCode::SERVICE_UNAVAILABLE, [(RETRY_AFTER, "10")], "the database is being migrated\n");
        let router = Router::new().route("/healthz", get(ALIVE)).fallback(refusal);
        let connections = Tasks::default();
        let opened = tokio::select! {
            opened = open => opened,
            never = self.accept_for(self.site(router, &connections)) => match never {},
        };
        // A connection that stayed open would go on being refused.
        connections.stop();
        opened.inspect(|_| tracing::info!("the database of the {service} service is migrated"))
    }

    fn site(&self, router: Router, tasks: &Tasks) -> Site {
        let Self { outlives_clients, connection_window, .. } = *self;
        Site { router, tls: self.tls.clone(), outlives_clients, connection_window, tasks: tasks.clone() }
    }

    /// The future is boxed so that the HTTP server is compiled in this crate alone.
    fn accept_for(&self, site: Site) -> BoxFuture<'_, Infallible> {
        let room = Arc::new(Semaphore::new(CONNECTIONS));
        Box::pin(async move {
            loop {
                match self.listener.accept().await {
                    Ok((stream, _)) => {
                        let Ok(permit) = Arc::clone(&room).try_acquire_owned() else { continue };
                        let connection = site.clone().accept(stream);
                        site.tasks.spawn_for_client(async move {
                            if let Err(error) = connection.await {
                                tracing::debug!("a connection ended early: {error:#}");
                            }
                            drop(permit);
                        });
                    }
                    Err(error) => {
                        tracing::warn!("cannot accept a connection: {error}");
                        sleep(Duration::from_millis(100)).await;
                    }
                }
            }
        })
    }
}

#[derive(Clone)]
struct Site {
    router: Router,
    tls: Current<Option<TlsAcceptor>>,
    outlives_clients: bool,
    connection_window: u32,
    tasks: Tasks,
}

impl Site {
    async fn accept(self, stream: TcpStream) -> anyhow::Result<()> {
        stream.set_nodelay(true)?;
        let Some(tls) = Option::clone(&self.tls.get()) else { return self.converse(stream, false).await };
        let stream = timeout(STALL, tls.handshakes.accept(stream)).await??;
        let Some(chain) = stream.get_ref().1.peer_certificates().map(<[_]>::to_vec) else {
            return self.converse(stream, false).await;
        };
        // A handshake vouches for the whole connection, so that must end when a reload replaces the client's authority.
        let tls = self.tls.clone();
        tokio::select! {
            biased;
            () = tls.until(|tls| tls.as_ref().is_some_and(|tls| tls.refuses(&chain))) => {
                anyhow::bail!("its client's certificate has lost its trust")
            }
            ended = self.converse(stream, true) => ended,
        }
    }

    async fn converse(
        self,
        io: impl AsyncRead + AsyncWrite + Send + Unpin + 'static,
        certified: bool,
    ) -> anyhow::Result<()> {
        let mut builder = auto::Builder::new(TokioExecutor::new());
        builder.http1().timer(TokioTimer::new()).header_read_timeout(KEEP_ALIVE).max_buf_size(64 << 10);
        builder.http1().half_close(self.outlives_clients);
        builder.http2().timer(TokioTimer::new()).keep_alive_interval(STALL);
        builder.http2().max_concurrent_streams(CALLS).initial_connection_window_size(self.connection_window);

        let asked = AtomicBool::new(false);
        let service = hyper::service::service_fn(|mut request: http::Request<_>| {
            asked.store(true, Ordering::Relaxed);
            if certified {
                request.extensions_mut().insert(CertifiedPeer);
            }
            self.router.clone().oneshot(request)
        });
        let mut connection = pin!(builder.serve_connection(TokioIo::new(io), service));
        // hyper's own time-outs begin only once it knows which protocol the client speaks.
        let silent = async {
            sleep(STALL).await;
            if asked.load(Ordering::Relaxed) {
                std::future::pending::<()>().await;
            }
        };
        let ended = tokio::select! {
            ended = connection.as_mut() => ended,
            () = silent => Ok(()),
            () = self.tasks.stopping() => {
                connection.as_mut().graceful_shutdown();
                connection.await
            }
        };
        ended.map_err(anyhow::Error::from_boxed)
    }
}

/// The URL by which this machine reaches a port that listens on `address`.
pub fn local_url(mut address: SocketAddr, tls: bool) -> url::Url {
    if address.ip().is_unspecified() {
        address.set_ip(std::net::Ipv4Addr::LOCALHOST.into());
    }
    let address = SocketAddr::new(address.ip(), address.port());
    format!("{}://{address}", if tls { "https" } else { "http" })
        .parse()
        .expect("an address with no zone is a valid host")
}

/// `/healthz` and `/readyz`.
pub fn probes(readiness: Readiness) -> Router {
    async fn ready(State(readiness): State<Readiness>) -> (StatusCode, &'static str) {
        match readiness.obstacle().await {
            None => (StatusCode::OK, "ready\n"),
            Some(obstacle) => (StatusCode::SERVICE_UNAVAILABLE, obstacle),
        }
    }
    Router::new().route("/healthz", get(ALIVE)).route("/readyz", get(ready)).with_state(readiness)
}

#[cfg(test)]
mod tests {
    use tokio::{
        io::{AsyncReadExt, AsyncWriteExt, DuplexStream, duplex},
        time::Instant,
    };

    use super::*;

    const PROBE: &[u8] = b"GET /healthz HTTP/1.1\r\nhost: a\r\n\r\n";

    /// Intake's port outlives its clients, and the albums service's does not.
    fn connect(outlives_clients: bool) -> DuplexStream {
        let (router, tls, tasks) = (Router::new().route("/healthz", get(ALIVE)), Current::new(None), Tasks::default());
        let (client, server) = duplex(4096);
        let site = Site { router, tls, outlives_clients, connection_window: CONNECTION_WINDOW, tasks };
        tokio::spawn(site.converse(server, false));
        client
    }

    async fn assert_is_answered(client: &mut DuplexStream) {
        client.write_all(PROBE).await.unwrap();
        let mut answer = Vec::new();
        while !answer.ends_with(ALIVE.as_bytes()) {
            answer.push(client.read_u8().await.unwrap());
        }
        assert!(answer.starts_with(b"HTTP/1.1 200"));
    }

    async fn seconds_until_closed(mut client: DuplexStream) -> u64 {
        let start = Instant::now();
        assert_eq!(timeout(10 * KEEP_ALIVE, client.read(&mut [0])).await.unwrap().unwrap(), 0);
        start.elapsed().as_secs()
    }

    #[tokio::test(start_paused = true)]
    async fn an_idle_connection_outlasts_a_load_balancers_minute_and_is_then_closed() {
        for mut client in [true, false].into_iter().map(connect) {
            assert_is_answered(&mut client).await;
            sleep(Duration::from_secs(62)).await;
            assert_is_answered(&mut client).await;
            assert_eq!(seconds_until_closed(client).await, 75);
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_client_that_stalls_before_its_first_request_is_cut_off() {
        for outlives_clients in [true, false] {
            for sent in [&[], &PROBE[..30]] {
                let mut client = connect(outlives_clients);
                client.write_all(sent).await.unwrap();
                assert_eq!(seconds_until_closed(client).await, 30);
            }
        }
    }
}
