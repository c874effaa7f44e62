//! `dokulab serve`

use crate::context::{Context, Exit};
use crate::input::print_remarks;
use anyhow::Context as _;
use dokulab_marks::Server;
use std::io::Write;

#[derive(clap::Args)]
pub struct Args {
    /// The port on 127.0.0.1; 0 takes any free one
    #[arg(long, default_value_t = Server::DEFAULT_PORT)]
    port: u16,

    /// Also answer pages of this origin, such as http://localhost:8000
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Vec<String>,
}

pub fn run(args: Args, _context: &Context) -> anyhow::Result<Exit> {
    let mut server = Server::bind(args.port).with_context(|| {
        format!("cannot listen on 127.0.0.1:{} (choose another port with --port)", args.port)
    })?;
    args.allow_origin.iter().try_for_each(|origin| server.allow_origin(origin))?;
    let url = format!("http://{}", server.address());
    writeln!(std::io::stdout(), "{url}")?;
    print_remarks(&format!("Install the userscript from {url}/dokulab.user.js. Ctrl-C stops.\n"));
    server.run().context("the server stopped")?;
    Ok(Exit::Success)
}
