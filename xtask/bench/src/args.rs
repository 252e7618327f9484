//! The benchmark's arguments. xtask has this file too, so that it can give help without building the benchmark.

#[derive(clap::Parser)]
pub struct BenchArgs {
    /// Run only this part of the benchmark [default: all]
    pub part: Option<BenchPart>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum BenchPart {
    Solutions,
    Judge,
    Containment,
    Edits,
    Dialogue,
    Class,
    Gradebook,
    Stress,
    Package,
}
