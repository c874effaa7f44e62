//! Several requests in one write, and their replies in one read: HTTP/1.1 pipelining.
//!
//! Most of a message's cost is in the system calls that this shares. It is only for our own
//! servers, since a home-made one seldom expects a request before it has answered the last.

use super::{Post, Url};
use std::io::{self, Write};
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

/// So many replies fit a socket's buffer, so the server never waits for us while we write.
pub const LONGEST_RUN: usize = 64;

const SIGNATURE: &str = "User-Agent: dokulab-pipeline";

pub struct Pipeline {
    url: Url,
    timeout: Duration,
    connection: Option<TcpStream>,
    buffer: Vec<u8>,
}

impl Pipeline {
    /// Connects at the first run. Each run gets `timeout`.
    pub fn new(url: Url, timeout: Duration) -> Pipeline {
        Pipeline { url, timeout, connection: None, buffer: Vec::new() }
    }

    /// One attempt at all of `posts`. Returns how many, from the first, are known to be accepted.
    pub async fn post(&mut self, posts: &[Post]) -> usize {
        let mut accepted = 0;
        // The rest go again one by one, which finds and names the cause.
        let _ = tokio::time::timeout(self.timeout, self.exchange(posts, &mut accepted)).await;
        accepted
    }

    async fn exchange(&mut self, posts: &[Post], accepted: &mut usize) -> io::Result<()> {
        // The connection is put back only after a whole exchange, so a broken one is never reused.
        let mut connection = match self.connection.take() {
            Some(open) => open,
            None => self.url.connect().await?,
        };
        self.buffer.clear();
        for Post { route, json } in posts {
            write!(
                self.buffer,
                "POST {} HTTP/1.1\r\n{SIGNATURE}\r\nHost: {}\r\n\
                 Content-Type: application/json\r\nContent-Length: {}\r\n\r\n",
                self.url.target(route),
                self.url.authority(),
                json.len()
            )?;
            self.buffer.extend_from_slice(json);
        }
        connection.write_all(&self.buffer).await?;
        self.buffer.clear();
        let mut read = 0;
        while *accepted < posts.len() {
            match acceptance(&self.buffer[read..])? {
                Some(length) => (read, *accepted) = (read + length, *accepted + 1),
                None if connection.read_buf(&mut self.buffer).await? > 0 => {}
                None => return Err(io::ErrorKind::UnexpectedEof.into()),
            }
        }
        self.connection = Some(connection);
        Ok(())
    }
}

/// Whether a [`Pipeline`] opened this connection. Only speed depends on it.
pub async fn is_peer_of(stream: &TcpStream) -> bool {
    let mut start = [0; 128];
    let length = stream.peek(&mut start).await.unwrap_or(0);
    memchr::memmem::find(&start[..length], SIGNATURE.as_bytes()).is_some()
}

/// The length of the first reply, once it is whole. Any but an empty 200 is an error.
fn acceptance(replies: &[u8]) -> io::Result<Option<usize>> {
    let mut headers = [httparse::EMPTY_HEADER; 8];
    let mut reply = httparse::Response::new(&mut headers);
    let says_empty = |header: &httparse::Header| {
        header.name.eq_ignore_ascii_case("content-length") && header.value == b"0"
    };
    match reply.parse(replies) {
        Ok(httparse::Status::Partial) => Ok(None),
        Ok(httparse::Status::Complete(length))
            if reply.code == Some(200) && reply.headers.iter().any(says_empty) =>
        {
            Ok(Some(length))
        }
        _ => Err(io::ErrorKind::InvalidData.into()),
    }
}
