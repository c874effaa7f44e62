//! One region, or the display, on its own.

use super::display::Display;
use super::http::{Host, listen};
use super::node::Node;
use super::{Name, Outputs, RegionOptions, Url};
use axum::Router;
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

/// A region or a display that serves, on a thread of its own, until it is dropped.
#[derive(Debug)]
pub struct Server {
    url: Url,
    _host: Host,
}

impl Server {
    /// Starts a region. `report` is told when an output stays away or refuses a message.
    pub fn region(
        address: SocketAddr,
        name: Name,
        outputs: Outputs,
        options: RegionOptions,
        report: fn(&str),
    ) -> io::Result<Server> {
        let links = options.link_settings(report);
        Server::start(address, || Node::new(name, outputs, options, &links).routes())
    }

    /// Starts a display.
    pub fn display(address: SocketAddr) -> io::Result<Server> {
        Server::start(address, || Arc::<Display>::default().routes())
    }

    /// Where it listens.
    pub fn url(&self) -> &Url {
        &self.url
    }

    fn start(address: SocketAddr, routes: impl FnOnce() -> Router) -> io::Result<Server> {
        let listener = listen(address)?;
        let host = Host::start()?;
        let url = Url::of(listener.local_addr()?);
        let entered = host.runtime().enter();
        host.serve(listener, routes())?;
        drop(entered);
        Ok(Server { url, _host: host })
    }
}
