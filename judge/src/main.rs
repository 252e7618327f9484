//! The `stars-judge` command.

fn main() -> std::process::ExitCode {
    stars_judge::main(stars_judge::cli::main)
}
