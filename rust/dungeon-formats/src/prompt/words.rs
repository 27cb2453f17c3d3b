//! Splits a description into words and numbers, and looks them up.

use super::vocabulary::{self, Meaning};

#[derive(Clone, Debug)]
pub(super) struct Term {
    /// In lower case, and several words for a phrase.
    pub text: String,
    pub meaning: Meaning,
}

const UNITS: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] =
    ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];

pub(super) fn terms(text: &str) -> Vec<Term> {
    let words = split(&text.to_lowercase());
    let (mut terms, mut rest) = (Vec::new(), &words[..]);
    while let [first, ..] = rest {
        let number = number(rest).map(|(length, number)| (length, Meaning::Number(number)));
        let known = [number, vocabulary::longest_phrase(rest)].into_iter().flatten();
        let (length, meaning) = known.max_by_key(|found| found.0).unwrap_or((1, Meaning::Unknown));
        // "Trapless" is "no trap".
        let stem =
            first.strip_suffix("less").and_then(|stem| vocabulary::longest_phrase(&[stem.into()]));
        let text = rest[..length].join(" ");
        match stem.filter(|(_, stem)| meaning == Meaning::Unknown && stem.is_thing()) {
            Some((_, meaning)) => terms.extend(
                [Meaning::Not, meaning].map(|meaning| Term { text: text.clone(), meaning }),
            ),
            None => terms.push(Term { text, meaning }),
        }
        rest = &rest[length..];
    }
    terms
}

/// Punctuation that ends a clause is a word of its own, and so is each part of "64x48".
fn split(text: &str) -> Vec<String> {
    let letters: Vec<char> = text.chars().collect();
    let mut words = vec![String::new()];
    for (index, &letter) in letters.iter().enumerate() {
        let digits_after =
            letters[index + 1..].iter().take_while(|next| next.is_ascii_digit()).take(4).count();
        let word = words.last_mut().expect("there is always a word");
        let is_after_digit = word.ends_with(|last: char| last.is_ascii_digit());
        match letter {
            '\'' | '’' => {}
            ',' if is_after_digit && digits_after == 3 => {}
            '.' if is_after_digit && digits_after > 0 => word.push(letter),
            '×' | '*' => words.extend(["x".into(), String::new()]),
            ',' => words.extend([",".into(), String::new()]),
            '.' | ';' | '!' | '?' | '\n' | '(' | ')' | '—' => {
                words.extend([".".into(), String::new()])
            }
            _ if !letter.is_alphanumeric() => words.push(String::new()),
            _ if letter.is_ascii_digit() != is_after_digit && !word.ends_with('.') => {
                words.push(letter.into())
            }
            _ => word.push(letter),
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

/// The number that `words` start with, and how many words it takes.
fn number(words: &[String]) -> Option<(usize, i64)> {
    if words[0].bytes().all(|byte| byte.is_ascii_digit()) {
        return Some((1, words[0].parse().unwrap_or(i64::MAX)));
    }
    let place = |names: &[&str], word: &str| {
        names.iter().position(|name| *name == word).map(|at| at as i64)
    };
    // `room` is the largest value that the next word may add.
    let (mut total, mut group, mut room, mut length) = (0, 0, 99, 0);
    for (word, count) in words.iter().zip(1..) {
        match (word.as_str(), place(&UNITS, word), place(&TENS, word)) {
            (_, Some(unit), _) if unit <= room => (group, room) = (group + unit, -1),
            (_, _, Some(tens)) if room == 99 => (group, room) = (group + 20 + 10 * tens, 9),
            ("dozen", ..) if group < 10 => (group, room) = (group.max(1) * 12, -1),
            ("hundred", ..) if group < 100 => (group, room) = (group.max(1) * 100, 99),
            ("thousand", ..) if total == 0 => (total, group, room) = (group.max(1) * 1000, 0, 99),
            ("and", ..) if room == 99 && length > 0 => continue,
            _ => break,
        }
        length = count;
    }
    (length > 0).then_some((length, total + group))
}
