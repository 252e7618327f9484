//! The verbs.

pub(crate) mod watch;
