//! Reads the value of `--chars`.

use std::ops::RangeInclusive;

use anyhow::{Result, bail};

const SETS: [(&str, &[RangeInclusive<char>]); 9] = [
    ("ascii", &[' '..='~']),
    ("digits", &['0'..='9']),
    ("latin1", &[' '..='ÿ']),
    ("latin-extended", &[' '..='ſ', 'Ș'..='ț']),
    ("greek", &['΄'..='Ί', 'Ό'..='Ό', 'Ύ'..='Ρ', 'Σ'..='ώ']),
    ("cyrillic", &['Ѐ'..='џ', 'Ґ'..='ґ']),
    ("hiragana", &['ぁ'..='ゖ', 'ー'..='ー']),
    ("katakana", &['ァ'..='ー']),
    ("all", &[' '..=char::MAX]),
];

/// Names of sets, ranges and characters, with commas between. Text that may be a slip in a name or
/// a range is refused.
pub fn parse(text: &str) -> Result<Vec<char>> {
    let (mut characters, mut is_list) = (Vec::new(), false);
    for part in text.split(',').map(str::trim) {
        match set(part).or_else(|| code_range(part)).or_else(|| spans(part)) {
            Some(ranges) => {
                characters.extend(ranges.into_iter().flatten());
                is_list = true;
            }
            None if is_doubtful(part) => bail!(
                "--chars: `{part}` is no range such as A-Z or U+0400-04FF, and no set: {}. \
                 Put commas between those; for the letters of this text, use --chars-of",
                SETS.map(|(name, _)| name).join(", ")
            ),
            None if part.is_empty() => characters.push(','),
            None => characters.extend(part.chars()),
        }
    }
    Ok(if is_list { characters } else { text.chars().collect() })
}

fn set(name: &str) -> Option<Vec<RangeInclusive<char>>> {
    let plain = |name: &str| name.to_lowercase().replace(['-', '_'], "");
    SETS.iter().find(|(known, _)| plain(known) == plain(name)).map(|(_, ranges)| ranges.to_vec())
}

/// `U+20AC` or `U+0400-04FF`.
fn code_range(text: &str) -> Option<Vec<RangeInclusive<char>>> {
    let text = text.to_lowercase();
    let text = text.strip_prefix("u+")?;
    let code =
        |text: &str| char::from_u32(u32::from_str_radix(text.trim_start_matches("u+"), 16).ok()?);
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let range = code(first)?..=code(last)?;
    (!range.is_empty()).then(|| vec![range])
}

/// `A-Z`, or several on end, as in `A-Za-z0-9`.
fn spans(text: &str) -> Option<Vec<RangeInclusive<char>>> {
    let characters: Vec<_> = text.chars().collect();
    let span = |three: &[char]| match *three {
        [first, '-', last] if is_span(three) && first < last => Some(first..=last),
        _ => None,
    };
    characters.chunks(3).map(span).collect::<Option<Vec<_>>>().filter(|spans| !spans.is_empty())
}

fn is_span(three: &[char]) -> bool {
    matches!(three, [first, '-', last] if first.is_alphanumeric() && last.is_alphanumeric())
}

/// Whether it holds a set's name or a range, or is itself like a name.
fn is_doubtful(text: &str) -> bool {
    let characters: Vec<_> = text.chars().collect();
    let lower = text.to_lowercase();
    let is_in_name = |c: &char| c.is_ascii_alphanumeric() || " -_+;".contains(*c);
    // `ABCDEF` and `xyz` are no words.
    let has_stray_letter = characters
        .chunk_by(|&a, &b| u32::from(a) + 1 == u32::from(b))
        .any(|run| matches!(run, [lone] if lone.is_ascii_alphabetic()));
    let is_long = characters.len() > 2 || (characters.len() == 2 && lower == text);
    let is_word = characters.iter().all(is_in_name) && has_stray_letter && is_long;
    is_word
        || lower.split(|c: char| !c.is_ascii_alphanumeric()).any(|word| set(word).is_some())
        || lower.split("u+").skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_hexdigit()))
        || characters.windows(3).any(is_span)
}
