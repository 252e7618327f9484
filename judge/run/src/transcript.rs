//! The end of what two programs said to each other.

use std::collections::VecDeque;

/// How many bytes are kept from the end of a dialogue.
const MAX_BYTES: usize = 64 * 1024;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speaker {
    Solution,
    Interactor,
}

#[derive(Clone, Debug, Default)]
pub struct Transcript {
    bytes: VecDeque<(Speaker, u8)>,
    /// How many bytes each speaker has said in all.
    counts: [u64; 2],
}

impl Transcript {
    pub(super) fn add(&mut self, speaker: Speaker, said: &[u8]) {
        self.counts[speaker as usize] += said.len() as u64;
        self.bytes.extend(said.iter().map(|&byte| (speaker, byte)));
        self.bytes
            .drain(..self.bytes.len().saturating_sub(MAX_BYTES));
    }

    pub fn count(&self, speaker: Speaker) -> u64 {
        self.counts[speaker as usize]
    }

    /// How many bytes from the start are no longer here.
    pub fn dropped(&self) -> u64 {
        self.counts.iter().sum::<u64>() - self.bytes.len() as u64
    }

    /// The lines that were kept, in order. A line has its line end, unless the other side spoke before it was
    /// finished.
    pub fn lines(&self) -> Vec<(Speaker, Vec<u8>)> {
        let mut lines: Vec<(Speaker, Vec<u8>)> = Vec::new();
        for &(speaker, byte) in &self.bytes {
            match lines.last_mut() {
                Some((last, line)) if *last == speaker && !line.ends_with(b"\n") => line.push(byte),
                _ => lines.push((speaker, vec![byte])),
            }
        }
        lines
    }

    /// The transcript in the form of Kattis's `.interaction` files: `>` marks a line from the solution, and `<` a
    /// line to it.
    pub fn to_file(&self) -> Vec<u8> {
        let mut file = Vec::new();
        if self.dropped() > 0 {
            file.extend(format!("({} earlier bytes are left out)\n", self.dropped()).bytes());
        }
        for (speaker, line) in self.lines() {
            file.push(match speaker {
                Speaker::Solution => b'>',
                Speaker::Interactor => b'<',
            });
            file.extend(line.strip_suffix(b"\n").unwrap_or(&line));
            file.push(b'\n');
        }
        file
    }
}
