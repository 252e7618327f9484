//! Natural order: `n9` before `n27`.

/// A sort key that compares runs of digits by value, and letters without case.
pub fn natural(name: &str) -> impl Ord + use<> {
    let lower = name.to_lowercase();
    let runs = lower
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    let mut key = Vec::new();
    for run in runs {
        if run[0].is_ascii_digit() {
            // Without leading zeros, the longer number is the greater.
            let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
            key.extend([b'0', u8::try_from(digits.len()).unwrap_or(u8::MAX)]);
            key.extend(digits);
        } else {
            key.extend(run);
        }
    }
    (key, name.to_owned())
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_sort_by_value_however_long() {
        let long = "9".repeat(40);
        let names = [
            "2", "010", "10", &long, "a/9", "a/10", "B", "n9", "N27", "sample",
        ];
        assert!(names.is_sorted_by_key(|name| super::natural(name)));
    }
}
