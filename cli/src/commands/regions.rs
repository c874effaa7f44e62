//! `dokulab regions`

use crate::context::{Context, Exit};
use crate::input::{Input, print_remarks};
use crate::units;
use anyhow::{anyhow, bail};
use dokulab_engine::{Budget, Request, Status};
use dokulab_formats::text::PuzzleRecord;
use dokulab_strategies::regions::{Name, Network, Outputs, RegionOptions, Server, Url};
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::time::Duration;

/// The display's. Regions A to I have the nine after it.
const USUAL_PORT: u16 = 7400;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    part: Part,
}

#[derive(clap::Subcommand)]
enum Part {
    /// Run one region; prints its URL
    Serve(Box<Serve>),
    /// Run the display and its live page; prints its URL
    Display {
        /// A port on loopback, or an address such as 0.0.0.0:7400 [default: 7400]
        #[arg(long, value_name = "ADDR", value_parser = address)]
        listen: Option<SocketAddr>,
    },
    /// Run all ten servers, and print each puzzle's solution or status
    Run(Box<Run>),
}

#[derive(clap::Args)]
struct Serve {
    /// Which region this is: A B C / D E F / G H I
    #[arg(long)]
    name: Name,

    /// A port on loopback, or an address such as 0.0.0.0:7403 [default: 7401 for A, to 7409 for I]
    #[arg(long, value_name = "ADDR", value_parser = address)]
    listen: Option<SocketAddr>,

    /// The region to the north, such as http://127.0.0.1:7409
    #[arg(long, value_name = "URL")]
    north: Url,

    /// The region to the east
    #[arg(long, value_name = "URL")]
    east: Url,

    /// The region to the south
    #[arg(long, value_name = "URL")]
    south: Url,

    /// The region to the west
    #[arg(long, value_name = "URL")]
    west: Url,

    /// The display
    #[arg(long, value_name = "URL")]
    display: Url,

    /// Tell the display of each message received, so that its page draws every hop
    #[arg(long)]
    trace: bool,

    #[command(flatten)]
    behaviour: Behaviour,
}

#[derive(clap::Args)]
struct Run {
    #[command(flatten)]
    input: Input,

    /// Someone else's region in place of ours, for one puzzle; may be repeated
    #[arg(long, value_name = "NAME=URL", value_parser = external)]
    external: Vec<(Name, Url)>,

    /// The display's port or address; A to I take the next nine ports [default: any free ports on
    /// loopback; 7400 with --external]
    #[arg(long, value_name = "ADDR", value_parser = address)]
    listen: Option<SocketAddr>,

    /// End after this long without a message, if an external region has no status route [default: 1s]
    #[arg(long, value_name = "TIME", value_parser = units::duration)]
    quiet_period: Option<Duration>,

    /// The most time for one puzzle
    #[arg(long, value_name = "TIME", value_parser = units::duration)]
    timeout: Option<Duration>,

    /// Keep the live page up after the last puzzle, until interrupted
    #[arg(long)]
    hold: bool,

    #[command(flatten)]
    behaviour: Behaviour,
}

#[derive(clap::Args)]
struct Behaviour {
    /// Also find hidden singles within a region
    #[arg(long)]
    hidden: bool,

    /// How long another server may stay away before that is an error [default: 10s]
    #[arg(long, value_name = "TIME", value_parser = units::duration)]
    patience: Option<Duration>,

    /// Pause before each message to a neighbour, to follow them on the live page; try 500ms
    #[arg(long, value_name = "TIME", value_parser = units::duration)]
    delay: Option<Duration>,
}

impl Behaviour {
    fn options(&self) -> RegionOptions {
        let mut options = RegionOptions::default();
        options.hidden_singles = self.hidden;
        options.patience = self.patience.unwrap_or(options.patience);
        options.delay = self.delay.unwrap_or(options.delay);
        options
    }
}

pub fn run(args: Args, _context: &Context) -> anyhow::Result<Exit> {
    let server = match args.part {
        Part::Run(args) => return run_all(&args),
        Part::Serve(args) => start_region(*args),
        Part::Display { listen } => Server::display(listen.unwrap_or(loopback(USUAL_PORT))),
    };
    let server = server.map_err(with_remedy)?;
    // A server goes on whether or not anyone reads this.
    let _ = writeln!(io::stdout(), "{}", server.url());
    wait_for_interrupt()
}

fn start_region(args: Serve) -> io::Result<Server> {
    let Serve { name, listen, north, east, south, west, display, trace, behaviour } = args;
    let mut options = behaviour.options();
    options.trace = trace;
    let address = listen.unwrap_or(loopback(USUAL_PORT + 1 + name.index() as u16));
    let outputs = Outputs { north, east, south, west, display };
    Server::region(address, name, outputs, options, |it| print_remarks(&format!("error: {it}\n")))
}

fn run_all(args: &Run) -> anyhow::Result<Exit> {
    let mut records = args.input.records()?;
    let mut first = Vec::new();
    if !args.external.is_empty() {
        first = records.by_ref().take(2).collect::<Result<_, _>>()?;
        if first.len() != 1 {
            bail!("--external takes exactly one puzzle: the protocol cannot start a region afresh");
        }
    }
    let mut network = start_network(args)?;
    let request =
        Request::new(1).with_budget(args.timeout.map(Budget::of_time).unwrap_or_default());
    let mut exit = Exit::Success;
    let solved = first.into_iter().map(Ok).chain(records).try_for_each(|record| {
        if solve_and_print(&mut network, &record?, &request)? != Status::Solved {
            exit = Exit::Failure;
        }
        anyhow::Ok(())
    });
    network.finish();
    solved?;
    if args.hold {
        print_remarks("The page stays up until you interrupt.\n");
        wait_for_interrupt()
    }
    Ok(exit)
}

fn start_network(args: &Run) -> anyhow::Result<Network> {
    let externals: BTreeMap<Name, Url> = args.external.iter().cloned().collect();
    if externals.len() < args.external.len() {
        bail!("--external names a region twice; keep one");
    }
    let mut options = args.behaviour.options();
    options.quiet_period = args.quiet_period.unwrap_or(options.quiet_period);
    // Tracing doubles the traffic, so it is on only when someone may be watching.
    options.trace = args.hold || args.behaviour.delay.is_some() || !externals.is_empty();
    // An external region may be started first, so it must be able to foresee the ports.
    let address =
        args.listen.unwrap_or(loopback(if externals.is_empty() { 0 } else { USUAL_PORT }));
    let network = Network::start(address, externals.clone(), options).map_err(with_remedy)?;

    let mut remarks = format!("live page: {}\n", network.display());
    for &name in externals.keys() {
        remarks += &format!("region {name} must send to: {}\n", network.outputs(name));
    }
    if !externals.is_empty() {
        let period = humantime::format_duration(options.quiet_period);
        remarks += &format!(
            "If a region has no status route, the run ends after a quiet period of {period}.\n"
        );
    }
    print_remarks(&remarks);
    Ok(network)
}

fn solve_and_print(
    network: &mut Network,
    record: &PuzzleRecord,
    request: &Request,
) -> io::Result<Status> {
    let name = format!("Puzzle {} ({}, line {})", record.id, record.file, record.line);
    let answer = network.solve_named(&name, &record.puzzle, request);
    let status = answer.status;
    if let Some(cause) = answer.note {
        print_remarks(&format!("{}: line {}: {status}: {cause}\n", record.file, record.line));
    }
    match answer.solution.filter(|_| status == Status::Solved) {
        Some(solution) => writeln!(io::stdout(), "{solution}")?,
        None => writeln!(io::stdout(), "{status}")?,
    }
    Ok(status)
}

fn wait_for_interrupt() -> ! {
    loop {
        std::thread::park();
    }
}

fn with_remedy(error: io::Error) -> anyhow::Error {
    anyhow!("{error}; choose another address with --listen")
}

fn loopback(port: u16) -> SocketAddr {
    (Ipv4Addr::LOCALHOST, port).into()
}

fn address(text: &str) -> Result<SocketAddr, String> {
    // `localhost` may stand for both kinds of address, and more clients try IPv4.
    let named = || text.to_socket_addrs().ok()?.min_by_key(SocketAddr::is_ipv6);
    let found = text.trim_start_matches(':').parse().ok().map(loopback).or_else(named);
    found.ok_or_else(|| "give a port such as 7400, or an address such as 127.0.0.1:7400".to_owned())
}

fn external(text: &str) -> Result<(Name, Url), String> {
    let (name, url) =
        text.split_once('=').ok_or("give NAME=URL, such as C=http://127.0.0.1:7403")?;
    Ok((name.parse()?, url.parse()?))
}
