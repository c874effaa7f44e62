//! The `dokulab` binary.

fn main() -> std::process::ExitCode {
    dokulab::run(&dokulab::Registry::standard())
}
