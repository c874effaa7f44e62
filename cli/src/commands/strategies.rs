//! `dokulab strategies`

use crate::context::{Context, Exit};
use std::io::{self, Write};

pub fn run(context: &Context) -> anyhow::Result<Exit> {
    let mut out = io::stdout().lock();
    for entry in context.registry.entries() {
        writeln!(out, "{:<10} {}", entry.name, entry.summary)?;
        for setting in entry.settings {
            writeln!(
                out,
                "    {:<22} {}",
                format!("{}={}", setting.name, setting.default),
                setting.help
            )?;
        }
    }
    writeln!(out, "\nSettings follow the name, as in -s sat:amo=product,reduce=off")?;
    Ok(Exit::Success)
}
