//! Plain values that the other modules share.

mod conclusion;
mod coverage;
mod crash;
mod declared;
mod diagnostics;
mod doubt;
mod extreme;
mod fault;
mod illegal;
mod note;
mod points;
mod profile;
mod provenance;
mod refusal;
mod verdict;

pub use conclusion::Conclusion;
pub use coverage::{Checked, Coverage};
pub use crash::{Crash, CrashKind, Location, SecondLook};
pub use declared::{Claim, Declared};
pub use diagnostics::{Diagnostics, SolutionId};
pub use doubt::{Doubt, Strays};
pub use extreme::{Dropped, ExtremeSummary, NoExtremes};
pub use fault::{CheckerTrouble, Fault, Protocol, Role};
pub use illegal::{IllegalInput, Validation};
pub use note::{Note, Oddity};
pub use points::{Credit, Group, Payment, Points, SLACK, Score};
pub use profile::{BusyRecursion, Findings, Profile, Resource, Sampled};
pub use provenance::{Origin, Sourced};
pub use refusal::Refusal;
pub use verdict::Verdict;
