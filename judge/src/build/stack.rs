//! How much stack a program can have on this machine, where that is less than on the online judge.

use super::platform::Platform;
use crate::language::{Family, Language};
use stars_base::units::MB;

/// The `--stack-size` that Baekjoon gives node.
const NODE_ONLINE: u64 = 64 * MB;

/// The stack that `node.exe` is linked with, from version 19 on.
const NODE_ON_WINDOWS: u64 = 8 * MB;

/// The bytes for node's `--stack-size`. That flag makes no stack: it tells node when to throw a `RangeError`. If it says
/// more than there is, node crashes without a word.
pub fn for_node() -> u64 {
    let real = if cfg!(windows) {
        NODE_ON_WINDOWS
    } else {
        stars_run::stack_ceiling()
    };
    // node's own code needs a little more.
    NODE_ONLINE.min(real - real / 16)
}

/// The most stack that this machine allows a program in `language`, which was built for `platform`. It is `u64::MAX` if
/// the machine is no obstacle.
pub fn ceiling(language: &Language, platform: Platform) -> u64 {
    match language.family {
        // These runtimes make their own stacks.
        Family::Java | Family::Kotlin | Family::Go => u64::MAX,
        // macOS gives node nearly as much as it has online.
        Family::Node if for_node() > NODE_ONLINE / 8 * 7 => u64::MAX,
        Family::Node => for_node(),
        _ => platform
            .largest_stack()
            .unwrap_or_else(stars_run::stack_ceiling),
    }
}
