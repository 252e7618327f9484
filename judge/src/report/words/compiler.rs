//! Finding the line in a compiler's message.

use stars_base::text;

/// The first line of `file` that a compiler's `message` names, and the error there. `None` if the message has a line such as
/// `FILE:LINE: error: MESSAGE` itself.
pub fn placed_error<'a>(message: &'a str, file: &str) -> Option<(u32, &'a str)> {
    if message.lines().any(|line| {
        !line.starts_with(' ')
            && [": error: ", ": fatal error: "]
                .iter()
                .any(|sign| line.contains(sign))
    }) {
        return None;
    }
    // rustc may warn before its first error.
    let start = message
        .find("\nerror")
        .filter(|_| message.starts_with("warning"))
        .unwrap_or(0);
    let (number, rest) = message[start..].split(file).skip(1).find_map(|after| {
        let digits = [":", "(", "\", line "]
            .iter()
            .find_map(|mark| after.strip_prefix(mark))?;
        let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
        Some((
            digits[..digits.len() - rest.len()].parse::<u32>().ok()?,
            rest,
        ))
    })?;
    // Go and C# say what is wrong after the place, and the others on a line of its own.
    let same_line = rest
        .lines()
        .next()
        .and_then(|rest| rest.split_once(": "))
        .map(|(_, what)| what);
    let what = same_line.or(text::first_error(message))?;
    let what = what
        .strip_prefix("error")
        .and_then(|rest| rest.split_once(": "))
        .map_or(what, |(_, what)| what);
    Some((number, what))
}
