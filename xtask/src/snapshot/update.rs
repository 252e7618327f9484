//! `INSTA_UPDATE`, with the meanings that insta gives it.

use anyhow::{Result, bail};
use std::env;

/// What becomes of output that differs from its snapshot.
#[derive(Clone, Copy)]
pub enum Update {
    /// The new snapshot is saved beside the accepted one, for review.
    Pending,
    /// The new snapshot is accepted at once.
    Always,
    /// Like `Always`, and a matching snapshot in an older format is rewritten too.
    Force,
    /// The new snapshot is accepted if the case has none yet, and is pending otherwise.
    Unseen,
    /// The difference is reported, and no snapshot file is written.
    Never,
}

impl Update {
    pub fn from_environment() -> Result<Self> {
        let value = env::var_os("INSTA_UPDATE").unwrap_or_default();
        match &*value.to_string_lossy() {
            "" | "auto" if is_in_ci() => Ok(Self::Never),
            "" | "auto" | "new" => Ok(Self::Pending),
            "always" | "1" => Ok(Self::Always),
            "force" => Ok(Self::Force),
            "unseen" => Ok(Self::Unseen),
            "no" => Ok(Self::Never),
            other => bail!("INSTA_UPDATE is {other:?}, not auto, new, always, force, unseen or no"),
        }
    }
}

pub fn is_in_ci() -> bool {
    env::var("CI").is_ok_and(|ci| !["", "0", "false"].contains(&ci.as_str()))
}
