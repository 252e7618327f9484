//! One request from the browser extension, or the reason why it is not one.

use crate::problem::Message;
use std::io::{Read, Write};

pub const MOST_BODY: usize = 16 << 20;
const MOST_HEAD: usize = 16 << 10;

const EXTENSIONS: [&str; 3] = [
    "chrome-extension://",
    "moz-extension://",
    "safari-web-extension://",
];

#[derive(Debug, PartialEq)]
pub enum Rejection {
    /// Nothing came, or it stopped half-way.
    Unfinished,
    NotHttp,
    Method(String),
    /// The `Host` header is not local, as when a web page has made its own name lead to this machine.
    Host(String),
    Origin(String),
    Type(String),
    NoLength,
    TooLarge,
    NoProblem(String),
}

impl Rejection {
    pub fn status(&self) -> &'static str {
        match self {
            Self::Unfinished => "408 Request Timeout",
            Self::NotHttp | Self::NoProblem(_) => "400 Bad Request",
            Self::Method(_) => "405 Method Not Allowed",
            Self::Host(_) | Self::Origin(_) => "403 Forbidden",
            Self::Type(_) => "415 Unsupported Media Type",
            Self::NoLength => "411 Length Required",
            Self::TooLarge => "413 Content Too Large",
        }
    }
}

pub fn receive(stream: &mut (impl Read + Write)) -> Result<Message, Rejection> {
    let mut bytes = Vec::new();
    let mut piece = [0; 4096];
    let (start, length) = loop {
        let count = stream
            .read(&mut piece)
            .ok()
            .filter(|&count| count > 0)
            .ok_or(Rejection::Unfinished)?;
        bytes.extend_from_slice(&piece[..count]);
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&bytes) {
            Ok(httparse::Status::Complete(start)) => {
                let length = admit(&request)?;
                if header(&request, "expect").is_some() {
                    let _ = stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n");
                }
                break (start, length);
            }
            Ok(httparse::Status::Partial) if bytes.len() < MOST_HEAD => {}
            _ => return Err(Rejection::NotHttp),
        }
    };
    let missing = (start + length).saturating_sub(bytes.len());
    let _ = stream.take(missing as u64).read_to_end(&mut bytes);
    let body = bytes
        .get(start..start + length)
        .ok_or(Rejection::Unfinished)?;
    let message: Message =
        serde_json::from_slice(body).map_err(|error| Rejection::NoProblem(error.to_string()))?;
    message
        .settings()
        .map_err(|error| Rejection::NoProblem(error.to_string()))?;
    Ok(message)
}

/// Checks that a request is the extension's, and returns the length of its body.
fn admit(request: &httparse::Request) -> Result<usize, Rejection> {
    let host = header(request, "host").unwrap_or_default();
    let name = host
        .rsplit_once(':')
        .filter(|(_, port)| port.parse::<u16>().is_ok())
        .map_or(&*host, |(name, _)| name);
    if !["localhost", "127.0.0.1", "[::1]"].contains(&name) {
        return Err(Rejection::Host(host));
    }
    let is_extension = |origin: &String| EXTENSIONS.iter().any(|start| origin.starts_with(start));
    if let Some(origin) = header(request, "origin").filter(|origin| !is_extension(origin)) {
        return Err(Rejection::Origin(origin));
    }
    if request.method != Some("POST") {
        return Err(Rejection::Method(request.method.unwrap_or_default().into()));
    }
    // A web page may send other types anywhere, but the browser asks permission for JSON.
    let kind = header(request, "content-type").unwrap_or_default();
    if kind.split(';').next().map(str::trim) != Some("application/json") {
        return Err(Rejection::Type(kind));
    }
    match header(request, "content-length").and_then(|length| length.parse::<u128>().ok()) {
        Some(length) if length <= MOST_BODY as u128 => Ok(length as usize),
        Some(_) => Err(Rejection::TooLarge),
        None => Err(Rejection::NoLength),
    }
}

fn header(request: &httparse::Request, name: &str) -> Option<String> {
    let found = request
        .headers
        .iter()
        .find(|header| header.name.eq_ignore_ascii_case(name))?;
    Some(String::from_utf8_lossy(found.value).trim().to_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};
    use std::io::Cursor;

    const REQUEST: &str = "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Type: \
        application/json\r\nContent-Length: 32\r\n\r\n\
        {\"name\":\"a\",\"url\":\"\",\"tests\":[]}";

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn a_request_counts_only_when_whole_and_survives_any_damage(cut in 0..=REQUEST.len(), at in 0..REQUEST.len(), byte: u8) {
            let name = |bytes: &[u8]| receive(&mut Cursor::new(bytes.to_vec())).map(|message| message.name);
            let whole = (cut == REQUEST.len()).then(|| "a".to_owned());
            prop_assert_eq!(name(&REQUEST.as_bytes()[..cut]), whole.ok_or(Rejection::Unfinished));
            let mut damaged = REQUEST.as_bytes().to_vec();
            damaged[at] = byte;
            prop_assert!(name(&damaged).is_err() || damaged.to_ascii_lowercase().windows(9).any(|word| word == b"localhost"));
        }
    }
}
