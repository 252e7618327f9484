use stars_core::{exit, triangle::Triangle};
use std::{io, process::ExitCode};

fn main() -> ExitCode {
    let triangle = Triangle::read(io::stdin().lock());
    exit::status(triangle.and_then(|triangle| triangle.write(io::stdout().lock())))
}
