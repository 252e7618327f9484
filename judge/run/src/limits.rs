//! What a run may take, what it took, and how it ended.

use serde::{Deserialize, Serialize};
use stars_base::units::{MAX_CASE_FILE, MB};
use std::time::Duration;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: u64,
    pub stack: u64,
    pub output: u64,
    /// Whether standard error counts against the output limit too.
    pub counts_stderr: bool,
}

impl Limits {
    pub fn for_solution(cpu: Duration, memory: u64, output: u64) -> Self {
        Self {
            cpu,
            wall: 3 * cpu + Duration::from_secs(1),
            memory,
            // Recursion that is too deep meets the memory limit first.
            stack: memory + 64 * MB,
            output,
            counts_stderr: false,
        }
    }

    /// These limits, widened for a debug build, whose checks cost time and memory, and write to standard error.
    pub fn relaxed(self) -> Self {
        Self::for_solution(10 * self.cpu, 4 * self.memory + 512 * MB, self.output)
    }

    /// These limits with another on CPU time. The time on the clock only changes if it would be far too long.
    pub fn with_cpu(self, cpu: Duration) -> Self {
        let wall = self.wall.min(3 * cpu + Duration::from_secs(1));
        Self { cpu, wall, ..self }
    }

    /// The limits for compilers, checkers, references and generators. They only stop a runaway.
    pub fn for_tool(time: Duration) -> Self {
        Self {
            cpu: time,
            wall: time,
            memory: 4096 * MB,
            stack: 512 * MB,
            output: MAX_CASE_FILE,
            counts_stderr: false,
        }
    }

    /// Whether a program that has written so many bytes to each stream is over the output limit.
    pub fn is_too_much_output(&self, stdout: u64, stderr: u64) -> bool {
        let counted_stderr = if self.counts_stderr { stderr } else { 0 };
        stdout + counted_stderr > self.output
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Limit {
    Cpu,
    Wall,
    Memory,
    Output,
}

/// What a run took, with all its child processes. A figure that could not be measured is `None`.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    /// User and system time.
    pub cpu: Option<Duration>,
    /// Time on the clock.
    pub wall: Duration,
    /// Peak resident memory, in bytes.
    pub memory: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    /// Windows ended it, with this exception code.
    Faulted(u32),
    Exceeded(Limit),
}
