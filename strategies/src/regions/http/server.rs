//! What the region servers and the display have in common.

use axum::Router;
use axum::extract::{FromRequest, Request};
use axum::response::{IntoResponse, Response};
use axum::serve::ListenerExt;
use http_body_util::BodyExt;
use hyper::{StatusCode, header};
use serde::de::DeserializeOwned;
use std::io;
use std::net::{SocketAddr, TcpListener};
use std::thread::JoinHandle;
use tokio::runtime::Handle;
use tokio::sync::oneshot;

const LONGEST_BODY: usize = 16 << 10;
/// Closing on unread bytes resets the connection, and the client would never see the reason.
const LONGEST_BODY_READ: usize = 64 << 20;

/// A 4xx answer, with its reason.
pub struct Refusal(StatusCode, String);

impl Refusal {
    pub fn bad_request(reason: impl ToString) -> Refusal {
        Refusal(StatusCode::BAD_REQUEST, reason.to_string())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, axum::Json(serde_json::json!({"error": self.1}))).into_response()
    }
}

/// A JSON object, whatever `Content-Type` says. An empty body is an empty object.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Result<Body<T>, Refusal> {
        // Any web page can post to a local port, and only a browser says where it comes from.
        if request.headers().contains_key(header::ORIGIN) {
            return Err(Refusal(StatusCode::FORBIDDEN, "web pages may not post here".to_owned()));
        }
        let mut body = request.into_body();
        let mut json = Vec::new();
        let mut length = 0;
        while let (..LONGEST_BODY_READ, Some(frame)) = (length, body.frame().await) {
            let data = frame.map_err(Refusal::bad_request)?.into_data().unwrap_or_default();
            length += data.len();
            if length <= LONGEST_BODY {
                json.extend_from_slice(&data);
            }
        }
        if length > LONGEST_BODY {
            let reason = format!("the body is longer than {LONGEST_BODY} bytes");
            return Err(Refusal(StatusCode::PAYLOAD_TOO_LARGE, reason));
        }
        let json: &[u8] = match json.trim_ascii_start() {
            [] => b"{}",
            [b'{', ..] => &json,
            _ => return Err(Refusal::bad_request("the body must be a JSON object")),
        };
        serde_json::from_slice(json).map(Body).map_err(Refusal::bad_request)
    }
}

/// Takes a port. An error names the address.
pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let listener = TcpListener::bind(address).map_err(|cause| {
        io::Error::new(cause.kind(), format!("cannot listen on {address}: {cause}"))
    })?;
    listener.set_nonblocking(true)?;
    Ok(listener)
}

/// A thread that runs servers and links. Dropping it closes all their sockets.
#[derive(Debug)]
pub struct Host {
    runtime: Handle,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Host {
    pub fn start() -> io::Result<Host> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let handle = runtime.handle().clone();
        let (stop, stopped) = oneshot::channel();
        let thread = std::thread::Builder::new().name("regions".to_owned()).spawn(move || {
            let _ = runtime.block_on(stopped);
        })?;
        Ok(Host { runtime: handle, running: Some((stop, thread)) })
    }

    pub fn runtime(&self) -> &Handle {
        &self.runtime
    }

    pub fn serve(&self, listener: TcpListener, routes: Router) -> io::Result<()> {
        let _entered = self.runtime.enter();
        let listener = tokio::net::TcpListener::from_std(listener)?;
        let routes = routes
            .fallback(async || Refusal(StatusCode::NOT_FOUND, "there is no such route".to_owned()))
            .method_not_allowed_fallback(async || {
                Refusal(
                    StatusCode::METHOD_NOT_ALLOWED,
                    "this route takes another method".to_owned(),
                )
            });
        // Small messages go out at once. If the option is refused, they only go slower.
        let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
        self.runtime.spawn(axum::serve(listener, routes).into_future());
        Ok(())
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}
