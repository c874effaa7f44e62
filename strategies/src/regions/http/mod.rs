//! Sending and receiving JSON over HTTP/1.1. Nothing here knows the rules.

mod client;
mod link;
mod server;
mod url;

pub(super) use client::Client;
pub(super) use link::{Counts, Link, LinkSettings};
pub(super) use server::{Body, Host, Refusal, listen};
pub use url::Url;

/// A message, ready to send.
struct Post {
    route: &'static str,
    json: hyper::body::Bytes,
}
