//! Requests to one server, over one connection that is kept open.

use super::Url;
use http_body_util::{BodyExt, Full, Limited};
use hyper::body::Bytes;
use hyper::client::conn::http1::{self, SendRequest};
use hyper::header::{CONTENT_TYPE, HOST, HeaderValue};
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::TokioIo;
use std::error::Error;
use std::time::Duration;

const LONGEST_REPLY: usize = 1 << 20;

pub struct Client {
    url: Url,
    host: HeaderValue,
    timeout: Duration,
    connection: Option<SendRequest<Full<Bytes>>>,
}

impl Client {
    /// Connects at the first request. Each request gets `timeout`.
    pub fn new(url: Url, timeout: Duration) -> Client {
        Client { host: url.host_header(), url, timeout, connection: None }
    }

    /// One attempt: a POST of `json`, or without it a GET.
    pub async fn request(
        &mut self,
        route: &'static str,
        json: Option<Bytes>,
    ) -> Result<(StatusCode, Bytes), String> {
        match tokio::time::timeout(self.timeout, self.exchange(route, json)).await {
            Ok(reply) => reply.map_err(|cause| cause.to_string()),
            Err(_) => Err("no reply".to_owned()),
        }
    }

    async fn exchange(
        &mut self,
        route: &'static str,
        json: Option<Bytes>,
    ) -> Result<(StatusCode, Bytes), Box<dyn Error + Send + Sync>> {
        // The connection is put back only after a whole exchange, so a broken one is never reused.
        let mut connection = match self.connection.take() {
            Some(mut open) => match open.ready().await {
                Ok(()) => open,
                Err(_) => connect(&self.url).await?,
            },
            None => connect(&self.url).await?,
        };
        let mut request = Request::builder().uri(self.url.target(route)).header(HOST, &self.host);
        if json.is_some() {
            let kind = HeaderValue::from_static("application/json");
            request = request.method(Method::POST).header(CONTENT_TYPE, kind);
        }
        let reply =
            connection.send_request(request.body(Full::new(json.unwrap_or_default()))?).await?;
        let status = reply.status();
        let body = Limited::new(reply.into_body(), LONGEST_REPLY).collect().await?.to_bytes();
        self.connection = Some(connection);
        Ok((status, body))
    }
}

async fn connect(url: &Url) -> Result<SendRequest<Full<Bytes>>, Box<dyn Error + Send + Sync>> {
    let stream = url.connect().await?;
    // Hand-written servers often look for `Content-Length` in just that spelling.
    let (sender, connection) =
        http1::Builder::new().title_case_headers(true).handshake(TokioIo::new(stream)).await?;
    tokio::spawn(connection);
    Ok(sender)
}
