//! The options that the commands which run one strategy share.

use crate::context::Context;
use crate::units;
use dokulab_api::Solve;
use dokulab_strategies::DEFAULT_STRATEGY;
use std::time::Duration;

/// A strategy and its budget.
#[derive(clap::Args)]
pub struct Solving {
    /// The strategy, with any settings, such as sat:amo=product; see `dokulab strategies`
    #[arg(short, long, value_name = "NAME", default_value = DEFAULT_STRATEGY)]
    strategy: String,

    /// The most time for one puzzle, such as 500ms, 10s or 2m
    #[arg(long, value_name = "TIME", value_parser = units::duration)]
    timeout: Option<Duration>,

    /// The most work for one puzzle, in the strategy's own steps; unlike a time, it reproduces
    #[arg(long, value_name = "STEPS")]
    work: Option<u64>,

    /// Memory that a strategy may plan for [default: what is free, but under 1GiB for memoised counts]
    #[arg(long, value_name = "SIZE", value_parser = dokulab_lab::parse_memory)]
    memory: Option<u64>,
}

impl Solving {
    /// The job that looks for up to `limit` solutions of each puzzle.
    pub fn job(&self, limit: u64, context: &Context) -> Solve {
        let mut job = Solve::up_to(limit);
        job.strategy = self.strategy.clone();
        job.registry = context.registry.clone();
        job.budget.timeout = self.timeout;
        job.budget.work = self.work;
        job.budget.memory = self.memory;
        job.seed = context.seed();
        job.threads = context.threads_or_all();
        job
    }
}
