//! Times, sizes and tolerances as people write them: `1.5s`, `256MB`, `1e-6`.

use serde::Deserialize;
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

pub const MB: u64 = 1 << 20;

/// The most that a case file may hold, after decompression.
pub const MAX_CASE_FILE: u64 = 512 * MB;

/// Baekjoon's remarks after a limit that no language may exceed: "no extra time" and "no extra memory".
const NO_EXTRA_TIME: &str = "(추가 시간 없음)";
const NO_EXTRA_MEMORY: &str = "(추가 메모리 없음)";

/// The spellings of each unit, and how many seconds or bytes it is.
const TIMES: [(&str, f64); 2] = [
    ("s sec secs second seconds 초", 1.0),
    ("ms msec millisecond milliseconds 밀리초", 0.001),
];
const SIZES: [(&str, f64); 4] = [
    ("b byte bytes", 1.0),
    ("kb kib kilobyte kilobytes kibibytes", 1024.0),
    ("mb mib megabyte megabytes mebibytes", MB as f64),
    ("gb gib gigabyte gigabytes gibibytes", 1024.0 * MB as f64),
];

/// A time limit: above zero, and small enough to do arithmetic on.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Time {
    limit: Duration,
    is_final: bool,
}

/// A limit in bytes: above zero, and small enough to do arithmetic on.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Size {
    limit: u64,
    is_final: bool,
}

impl Time {
    pub fn new(time: Duration) -> Result<Self, &'static str> {
        let range = Duration::from_millis(1)..=Duration::from_secs(3600);
        if !range.contains(&time) {
            return Err("a time limit lies between 1ms and 3600s");
        }
        Ok(Self {
            limit: time,
            is_final: false,
        })
    }

    pub fn get(self) -> Duration {
        self.limit
    }

    /// Whether the limit was typed with Baekjoon's remark that no language gets more.
    pub fn is_final(self) -> bool {
        self.is_final
    }
}

impl Size {
    pub fn new(bytes: u64) -> Result<Self, &'static str> {
        if !(1..=1024 * 1024 * MB).contains(&bytes) {
            return Err("a size limit lies between 1B and 1024GB");
        }
        Ok(Self {
            limit: bytes,
            is_final: false,
        })
    }

    pub fn get(self) -> u64 {
        self.limit
    }

    /// Whether the limit was typed with Baekjoon's remark that no language gets more.
    pub fn is_final(self) -> bool {
        self.is_final
    }
}

/// How far a printed number may be from the expected one. It passes if it is within either the absolute or the
/// relative error. Both are finite, and zero or more.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

impl Tolerance {
    /// The largest difference from `number` that is accepted.
    pub fn round(self, number: f64) -> f64 {
        self.absolute.max(self.relative * number.abs())
    }
}

impl TryFrom<f64> for Tolerance {
    type Error = &'static str;

    fn try_from(error: f64) -> Result<Self, Self::Error> {
        if !(0.0..f64::INFINITY).contains(&error) {
            return Err("a tolerance is a finite number, zero or more");
        }
        Ok(Self {
            absolute: error,
            relative: error,
        })
    }
}

impl FromStr for Tolerance {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.trim().parse().unwrap_or(f64::NAN).try_into()
    }
}

impl fmt::Display for Tolerance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.absolute, self.relative) {
            (absolute, relative) if absolute == relative => write!(f, "{absolute:e}"),
            (absolute, 0.0) => write!(f, "{absolute:e} absolute"),
            (0.0, relative) => write!(f, "{relative:e} relative"),
            (absolute, relative) => write!(f, "{absolute:e} absolute or {relative:e} relative"),
        }
    }
}

/// The number in `text` times the factor of the unit after it.
fn quantity(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic)?);
    let (_, factor) = units
        .iter()
        .find(|(names, _)| names.split(' ').any(|name| name == unit))?;
    // Much of the world would read `1,500 s` as one and a half, so the largest unit takes no comma.
    let has_larger_unit = units.iter().any(|(_, other)| other > factor);
    let number = match number.trim() {
        number if has_larger_unit && has_thousands(number) => number.replace(',', ""),
        number => number.into(),
    };
    Some(number.parse::<f64>().ok()? * factor)
}

/// Whether commas split `number` into thousands, as in `1,024`. Those in `1,5` and `0,500` do not.
fn has_thousands(number: &str) -> bool {
    let Some((first, rest)) = number.split_once(',') else {
        return false;
    };
    let is_group = |group: &str| group.len() == 3 && group.bytes().all(|b| b.is_ascii_digit());
    (1..=3).contains(&first.len()) && !first.starts_with('0') && rest.split(',').all(is_group)
}

/// Why `text` is no limit: its comma, if it has one, or else `usual`.
fn complaint(text: &str, usual: &'static str) -> &'static str {
    if text.contains(',') {
        "this comma could be misread: write a fraction with a point, as in 1.5, and 1500 with no comma"
    } else {
        usual
    }
}

/// `text` without `remark` at its end, and whether it was there.
fn without_remark<'a>(text: &'a str, remark: &str) -> (&'a str, bool) {
    let rest = text.trim_end().strip_suffix(remark);
    (rest.unwrap_or(text), rest.is_some())
}

impl FromStr for Time {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (text, is_final) = without_remark(text, NO_EXTRA_TIME);
        quantity(text, &TIMES)
            .and_then(|seconds| Self::new(Duration::try_from_secs_f64(seconds).ok()?).ok())
            .map(|time| Self { is_final, ..time })
            .ok_or(complaint(
                text,
                "a time needs its unit, as in \"1.5s\" or \"500ms\", and lies \
                 between 1ms and 3600s",
            ))
    }
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (text, is_final) = without_remark(text, NO_EXTRA_MEMORY);
        quantity(text, &SIZES)
            .and_then(|bytes| Self::new(bytes as u64).ok())
            .map(|size| Self { is_final, ..size })
            .ok_or(complaint(
                text,
                "a size needs its unit, as in \"256MB\" or \"64KB\", and lies between 1B \
                 and 1024GB",
            ))
    }
}

// Limits are read from any TOML value, so that a bare number gets the same advice as a string without a unit.
impl TryFrom<toml::Value> for Time {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        value.as_str().unwrap_or_default().parse()
    }
}

impl TryFrom<toml::Value> for Size {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        value.as_str().unwrap_or_default().parse()
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let remark = if self.is_final { NO_EXTRA_TIME } else { "" };
        write!(f, "{}{remark}", Seconds(self.limit))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let remark = if self.is_final { NO_EXTRA_MEMORY } else { "" };
        write!(f, "{}{remark}", Bytes(self.limit))
    }
}

/// Shows a time so that [`Time`] reads it back.
pub struct Seconds(pub Duration);

/// Shows a size so that [`Size`] reads it back.
pub struct Bytes(pub u64);

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}s", self.0.as_micros() as f64 / 1e6)
    }
}

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            bytes if bytes % MB == 0 => write!(f, "{}MB", bytes / MB),
            bytes if bytes % 1024 == 0 => write!(f, "{}KB", bytes / 1024),
            bytes => write!(f, "{bytes}B"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_are_read_in_any_case_and_shown_so_that_they_read_back() {
        for (text, shown) in [
            ("1.5s", "1.5s"),
            (" 500 MS", "0.5s"),
            ("2S", "2s"),
            ("2,500 ms", "2.5s"),
            ("1 초", "1s"),
            ("2\u{a0}seconds", "2s"),
            ("1 초 (추가 시간 없음)", "1s(추가 시간 없음)"),
        ] {
            let time: Time = text.parse().unwrap();
            assert_eq!(time.to_string(), shown);
            assert_eq!(shown.parse(), Ok(time));
        }
        for (text, bytes) in [
            ("256MB", 256 << 20),
            ("1.5 gib", 3 << 29),
            ("10B", 10),
            ("1,024 MB", 1 << 30),
            ("1,048,576KB", 1 << 30),
            ("256 megabytes", 256 << 20),
        ] {
            assert_eq!(text.parse(), Size::new(bytes));
            assert_eq!(Bytes(bytes).to_string().parse(), Size::new(bytes));
        }
    }

    #[test]
    fn a_comma_that_may_stand_for_a_point_is_refused() {
        for text in [
            "1,5 MB",
            "1,50 MB",
            "0,500 MB",
            "1,0245 MB",
            "1024,000 KB",
            ",024 MB",
            "1.024,5 MB",
            "1,000 GB",
        ] {
            assert!(
                text.parse::<Size>().unwrap_err().contains("comma"),
                "{text}"
            );
        }
        for text in ["1,5s", "1,500 s"] {
            assert!(
                text.parse::<Time>().unwrap_err().contains("comma"),
                "{text}"
            );
        }
    }

    #[test]
    fn limits_without_a_unit_or_out_of_range_are_refused() {
        for number in ["", "0", "-1", "nan", "inf", "1e400", "99999999999999999999"] {
            assert!(format!("{number}s").parse::<Time>().is_err(), "{number}");
            assert!(format!("{number}MB").parse::<Size>().is_err(), "{number}");
        }
        assert!("2".parse::<Time>().is_err());
        assert!("256".parse::<Size>().is_err());
    }
}
