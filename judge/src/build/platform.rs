//! The system that a compiler builds for, which decides how a program gets its stack and how wide `long` is.

use crate::language::StackFlags;
use stars_base::units::MB;

/// The stack for a program whose problem is not known: the usual memory limit, and a margin.
const USUAL_STACK: u64 = 320 * MB;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Platform {
    /// Linux and its like, where the stack's size is set when a program starts.
    Unix,
    /// macOS, which only gives a stack of over 64 MB to a program that was linked with one.
    Apple,
    /// MinGW or Microsoft's tools on Windows, where the linker sets the stack's size.
    Windows { is_msvc: bool, is_32_bit: bool },
    /// Any other compiler on Windows, such as Cygwin's. It is taken to have GNU's linker.
    OtherOnWindows,
}

impl Platform {
    /// The platform that `text` names, such as the `x86_64-w64-mingw32` that `gcc -dumpmachine` prints.
    pub fn named_in(text: &str) -> Self {
        if text.contains("-apple-") {
            return Self::Apple;
        }
        if !text.contains("mingw") && !text.contains("-windows-") {
            return Self::Unix;
        }
        Self::Windows {
            is_msvc: text.contains("-windows-msvc"),
            is_32_bit: !text.contains("x86_64") && !text.contains("aarch64"),
        }
    }

    /// The largest stack that the linker can give. `None` where the linker has no say.
    pub fn largest_stack(self) -> Option<u64> {
        match self {
            Self::Unix => None,
            Self::Apple => Some(512 * MB),
            // Every thread reserves this much, out of 2 GB of addresses. With 1 GB, a program cannot start.
            Self::Windows {
                is_32_bit: true, ..
            } => Some(USUAL_STACK),
            // The linkers take a 32-bit number.
            Self::Windows { .. } | Self::OtherOnWindows => Some(2047 * MB),
        }
    }

    /// The linker's flag for a stack of `wanted` bytes, or for as many as it can give.
    pub fn stack_flag(self, flags: &StackFlags, wanted: Option<u64>) -> Option<String> {
        let wanted = wanted.unwrap_or(USUAL_STACK).next_multiple_of(MB);
        let size = wanted.min(self.largest_stack()?);
        match self {
            Self::Unix => None,
            // Apple's linker reads the size as hexadecimal, and wants whole pages.
            Self::Apple => Some(format!("{}{size:#x}", flags.apple.as_ref()?)),
            Self::Windows { is_msvc: true, .. } => Some(format!("{}{size}", flags.msvc)),
            Self::Windows { .. } | Self::OtherOnWindows => Some(format!("{}{size}", flags.gnu)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Language;

    #[test]
    fn each_linker_gets_a_stack_that_it_can_give() {
        let rustc = "rustc 1.95.0\nhost: x86_64-pc-windows-msvc\nrelease: 1.95.0";
        for (language, printed, wanted, flag) in [
            ("C++", "x86_64-linux-gnu", 320 * MB, None),
            (
                "C++",
                "arm64-apple-darwin24.1.0",
                64 * MB + 1,
                Some("-Wl,-stack_size,0x4100000"),
            ),
            (
                "C",
                "aarch64-apple-darwin23",
                1088 * MB,
                Some("-Wl,-stack_size,0x20000000"),
            ),
            (
                "Rust",
                "host: aarch64-apple-darwin",
                512 * MB,
                Some("-Clink-arg=-Wl,-stack_size,0x20000000"),
            ),
            (
                "C++",
                "x86_64-w64-mingw32",
                1088 * MB,
                Some("-Wl,--stack,1140850688"),
            ),
            (
                "C++",
                "x86_64-w64-windows-gnu",
                4096 * MB,
                Some("-Wl,--stack,2146435072"),
            ),
            (
                "C++",
                "i686-w64-mingw32",
                1088 * MB,
                Some("-Wl,--stack,335544320"),
            ),
            ("C", "mingw32", 1088 * MB, Some("-Wl,--stack,335544320")),
            ("Rust", rustc, 100 * MB, Some("-Clink-arg=/STACK:104857600")),
        ] {
            let flags = Language::named(language).unwrap().stack.as_ref().unwrap();
            let made = Platform::named_in(printed).stack_flag(flags, Some(wanted));
            assert_eq!(made.as_deref(), flag, "{printed}");
        }
    }
}
