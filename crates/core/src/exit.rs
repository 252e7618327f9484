//! Ending a program.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

/// Status 0 on success or when the reader has left; else the error, and 2.
pub fn status(result: io::Result<()>) -> ExitCode {
    match result {
        Err(e) if e.kind() != ErrorKind::BrokenPipe => {
            let _ = writeln!(io::stderr(), "error: {e}");
            ExitCode::from(2)
        }
        _ => ExitCode::SUCCESS,
    }
}
