//! Parsing what follows an `=`: a range, a set or a word.

use super::expressions;
use super::names::{NameUse, Names};
use super::scanner::{Parsed, Scanner};
use crate::expression::Bounds;
use crate::syntax::{Kind, Member};

/// The values that a field may have.
pub struct Domain {
    pub kind: Kind,
    pub bounds: Bounds,
    /// How expressions may use one of them.
    pub usage: NameUse,
}

impl Domain {
    pub fn integers(bounds: Bounds) -> Self {
        Self {
            kind: Kind::Integer,
            bounds,
            usage: NameUse::Integer,
        }
    }

    fn set(at: usize, members: Vec<Member>, usage: NameUse) -> Self {
        Self {
            bounds: Bounds::constant(at, 0, members.len() as i128 - 1),
            kind: Kind::Set(members),
            usage,
        }
    }
}

pub fn domain(scanner: &mut Scanner, names: &Names) -> Parsed<Domain> {
    if scanner.rest().starts_with('{') {
        set(scanner, names)
    } else if scanner.is_at_quote() {
        word(scanner, names)
    } else if let Some(decimals) = decimals(scanner) {
        Ok(decimals)
    } else {
        expressions::bounds(scanner, names, false).map(Domain::integers)
    }
}

/// Reads fixed text, such as `"push"`.
pub fn fixed_text(scanner: &mut Scanner) -> Parsed<Domain> {
    let at = scanner.at;
    let member = text_member(&scanner.quoted()?);
    if scanner.rest().starts_with('*') {
        return Err(scanner.error_at(at, "a word needs a name, as in s=\"a-z\"*1..50"));
    }
    Ok(Domain::set(at, vec![member], NameUse::Length))
}

fn text_member(text: &str) -> Member {
    let text = Vec::from_iter(text.split_ascii_whitespace()).join(" ");
    let value = text.chars().count() as i128;
    Member { text, value }
}

fn set(scanner: &mut Scanner, names: &Names) -> Parsed<Domain> {
    let at = scanner.at;
    scanner.take_spaced("{");
    let mut members = Vec::new();
    let mut usage = NameUse::Integer;
    loop {
        let start = scanner.at;
        let member = if scanner.is_at_quote() {
            usage = NameUse::Length;
            Some(text_member(&scanner.quoted()?))
        } else {
            let expression = expressions::integer(scanner, names, true)?;
            let is_constant = expression.slots().is_empty();
            let value = is_constant.then(|| expression.value(&[])).flatten();
            value.map(|value| Member {
                text: value.to_string(),
                value,
            })
        };
        let message = "a set holds fixed integers, or text that is not empty";
        let member = member.filter(|member| !member.text.is_empty());
        members.push(member.ok_or_else(|| scanner.error_at(start, message))?);
        if !scanner.take_spaced(",") {
            break;
        }
    }
    scanner.skip_spaces();
    scanner.expect("}")?;
    if usage == NameUse::Integer {
        members.sort_by_key(|member| member.value);
    } else {
        members = Vec::from_iter(members.iter().map(|member| text_member(&member.text)));
        members.sort_by(|a, b| a.text.cmp(&b.text));
    }
    members.dedup();
    Ok(Domain::set(at, members, usage))
}

fn word(scanner: &mut Scanner, names: &Names) -> Parsed<Domain> {
    let at = scanner.at;
    let listed: Vec<char> = scanner.quoted()?.chars().collect();
    let mut letters = Vec::new();
    let mut rest = &listed[..];
    while let [first, after @ ..] = rest {
        rest = after;
        let mut last = first;
        if let ['-', end, after @ ..] = rest {
            last = end;
            rest = after;
        }
        if first > last {
            let message = format!("{first}-{last} runs backwards: for a plain -, put it last");
            return Err(scanner.error_at(at, message));
        }
        letters.extend((*first..=*last).filter(|letter| !letter.is_control()));
    }
    letters.sort_unstable();
    letters.dedup();
    if letters.is_empty() {
        return Err(scanner.error_at(at, "a word needs letters, as in \"a-z\""));
    }
    if !scanner.take("*") {
        return Err(scanner.error("expected the word's length here, as in \"a-z\"*1..50"));
    }
    Ok(Domain {
        kind: Kind::Word {
            letters,
            may_be_empty: false,
        },
        bounds: expressions::bounds(scanner, names, false)?,
        usage: NameUse::Length,
    })
}

/// Reads a range such as `0.000..100.000`, if one comes next. The bound that has more places decides how many there are.
fn decimals(scanner: &mut Scanner) -> Option<Domain> {
    let mut ahead = *scanner;
    let least = signed_number(&mut ahead)?;
    ahead.expect("..").ok()?;
    let most = signed_number(&mut ahead)?;
    let places = Some(least.1.max(most.1)).filter(|places| *places > 0)?;
    let scaled = |(digits, own): (i128, u32)| digits.checked_mul(10i128.pow(places - own));
    let bounds = Bounds::constant(scanner.at, scaled(least)?, scaled(most)?);
    *scanner = ahead;
    Some(Domain {
        kind: Kind::Decimal { places },
        bounds,
        usage: NameUse::None,
    })
}

fn signed_number(scanner: &mut Scanner) -> Option<(i128, u32)> {
    let sign = if scanner.take("-") { -1 } else { 1 };
    let (digits, places) = scanner.number().ok()?;
    Some((sign * digits, places))
}
