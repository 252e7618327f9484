//! How far the extreme cases went, and why not further.

use serde::{Deserialize, Serialize};
use stars_shape::InputSize;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ExtremeSummary {
    /// The greatest size of any.
    pub size: Option<InputSize>,
    pub shortfall: Option<NoExtremes>,
    /// A reason for each input that was dropped.
    pub dropped: Vec<Dropped>,
}

/// Why no input has the greatest sizes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoExtremes {
    NoValidator,
    /// The validator does not compile against the stand-in for testlib.
    NotBuilt,
    NoLegalInput,
    SizesNotReached,
    /// The reference failed on those inputs, or was too slow.
    ReferenceFailed,
}

/// Why a made input fails no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Dropped {
    /// The real validator rejects it, or could not be asked.
    Illegal,
    ReferenceFailed,
    ReferenceTooSlow,
    ReferencesDisagree,
    CheckerFailed,
    /// The other inputs have filled the room in the cache.
    NoRoom,
}

impl ExtremeSummary {
    pub fn lacking(why: NoExtremes) -> Self {
        Self {
            shortfall: Some(why),
            ..Self::default()
        }
    }
}
