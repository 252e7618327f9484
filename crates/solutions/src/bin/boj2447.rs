use stars_core::{carpet::Carpet, exit};
use std::{io, process::ExitCode};

fn main() -> ExitCode {
    let carpet = Carpet::read(io::stdin().lock());
    exit::status(carpet.and_then(|carpet| carpet.write(io::stdout().lock())))
}
