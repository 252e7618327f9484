//! `--compact`: a header without its comments, its indentation and its blank lines.

use crate::language::Family;
use crate::language::licence::is_licence_notice;
use crate::language::tokens::{Piece, pieces};

/// What is left of each line of `header`, so that line numbers still hold. Strings and licences stay as they are.
pub fn lines(header: &str) -> Vec<Option<String>> {
    let pieces = pieces(Family::C, header);
    let mut lines = Lines::default();
    let mut is_in_licence = false;
    // The pieces before this one have been searched for a licence in vain.
    let mut plain_until = 0;
    for (at, &(piece, text)) in pieces.iter().enumerate() {
        match piece {
            Piece::Token | Piece::Continuation => {
                lines.keep(text);
                is_in_licence = false;
            }
            Piece::Space if text == "\n" => {
                lines.end();
                is_in_licence &= at > 0 && pieces[at - 1].1.starts_with("//");
            }
            Piece::Space => lines.wants_space = true,
            Piece::Comment => {
                if !is_in_licence && at >= plain_until {
                    let length = comment_length(&pieces[at..]);
                    is_in_licence = pieces[at..at + length]
                        .iter()
                        .any(|(_, text)| is_licence_notice(text));
                    plain_until = if is_in_licence { at } else { at + length };
                }
                if is_in_licence {
                    lines.keep(text);
                } else {
                    // To the compiler a comment is one space, however many lines it has.
                    lines.wants_space = true;
                    lines.lost += text.matches('\n').count();
                }
            }
        }
    }
    lines.end();
    lines.done
}

/// How many pieces the comment at the start of `pieces` has. Lines of `//` that follow each other are one comment.
fn comment_length(pieces: &[(Piece, &str)]) -> usize {
    let mut line_ends = 0;
    let goes_on = |&&(piece, text): &&(Piece, &str)| {
        line_ends = if piece == Piece::Comment {
            0
        } else {
            line_ends + text.matches('\n').count()
        };
        line_ends <= 1 && (piece == Piece::Space || text.starts_with("//"))
    };
    pieces.iter().take_while(goes_on).count().max(1)
}

#[derive(Default)]
struct Lines {
    done: Vec<Option<String>>,
    /// The text since the last line end that is in no string and follows no backslash.
    current: String,
    wants_space: bool,
    /// How many line ends it has lost with its comments.
    lost: usize,
}

impl Lines {
    fn keep(&mut self, text: &str) {
        if std::mem::take(&mut self.wants_space) && !self.current.is_empty() {
            self.current.push(' ');
        }
        self.current += text;
    }

    fn end(&mut self) {
        match std::mem::take(&mut self.current).as_str() {
            "" => self.done.push(None),
            text => self
                .done
                .extend(text.split('\n').map(|line| Some(line.into()))),
        }
        self.done
            .resize(self.done.len() + std::mem::take(&mut self.lost), None);
    }
}

#[cfg(test)]
mod tests {
    /// In quadratic time, this would pass any deadline.
    #[test]
    fn a_long_run_of_comments_is_searched_once() {
        let (done, finished) = std::sync::mpsc::channel();
        std::thread::spawn(move || done.send(super::lines(&"// a row\n".repeat(100_000))));
        let lines = finished
            .recv_timeout(std::time::Duration::from_secs(120))
            .unwrap();
        assert_eq!(lines, vec![None; 100_001]);
    }

    #[test]
    fn only_comments_and_spaces_go_and_every_line_keeps_its_number() {
        for (header, expected) in [
            (
                "  int  a; // b\n\n\tint/* c\nd */e;\nint f;",
                "int a;|-|int e;|-|int f;",
            ),
            (
                "s = \"  // a /* b */\"; c = '\"'; // \"",
                "s = \"  // a /* b */\"; c = '\"';",
            ),
            (
                "s = u8R\"x(\n  // a\n\n)\"  )x\"; // b",
                "s = u8R\"x(|  // a||)\"  )x\";",
            ),
            (
                "#define A \\\n    b /* c\n*/ d \\\n\nint e;",
                "#define A \\| b d \\||-|int e;",
            ),
            (
                "// a \\\nint hidden;\nint n = 1'000; // it's",
                "-|-|int n = 1'000;",
            ),
            (
                "// Mine\n// MIT License\n// No warranty\n\n// Adds\nint a;",
                "// Mine|// MIT License|// No warranty|-|-|int a;",
            ),
            (
                "/* Notes */\n/* Copyright\n   2020 */\n// Adds",
                "-|/* Copyright|   2020 */|-",
            ),
        ] {
            let lines = super::lines(header);
            assert_eq!(lines.len(), header.split('\n').count(), "{header}");
            let shown = Vec::from_iter(lines.iter().map(|line| line.as_deref().unwrap_or("-")));
            assert_eq!(shown.join("|"), expected);
        }
    }
}
