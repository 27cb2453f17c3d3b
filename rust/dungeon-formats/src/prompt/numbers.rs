//! Finds what each number in a description counts or measures.

use super::vocabulary::{Meaning, Measure, Thing};
use super::wishes::Wishes;
use super::words::Term;

/// Terms that it has read become fillers. A number that it cannot place stays.
pub(super) fn read(terms: &mut [Term], wishes: &mut Wishes) {
    for at in 0..terms.len() {
        let Meaning::Number(number) = terms[at].meaning else { continue };
        let used = size(terms, at, number, wishes)
            .or_else(|| counted_thing(terms, at, number, wishes))
            .or_else(|| measure(terms, at, number, wishes));
        match used {
            Some(others) => {
                others.iter().chain([&at]).for_each(|&it| terms[it].meaning = Meaning::Filler)
            }
            None if number == 0 => terms[at].meaning = Meaning::Not,
            None => {}
        }
    }
}

/// "64x48" and "ten by ten rooms".
fn size(terms: &[Term], at: usize, first: i64, wishes: &mut Wishes) -> Option<Vec<usize>> {
    let [
        Term { meaning: Meaning::By, .. },
        Term { meaning: Meaning::Number(second), .. },
        rest @ ..,
    ] = &terms[at + 1..]
    else {
        return None;
    };
    let is_rooms = |term: &Term| matches!(term.meaning, Meaning::Thing(Thing::Rooms, _));
    let is_after_rooms = subject_before(terms, at).is_some_and(|it| is_rooms(&terms[it]));
    if rest.first().is_some_and(is_rooms) || is_after_rooms {
        wishes.state("min_room_size", first.min(*second));
        wishes.state("max_room_size", first.max(*second));
    } else {
        wishes.state("width", first);
        wishes.state("height", *second);
    }
    Some(vec![at + 1, at + 2])
}

/// "12 small rooms".
fn counted_thing(
    terms: &[Term],
    at: usize,
    number: i64,
    wishes: &mut Wishes,
) -> Option<Vec<usize>> {
    let is_adjective = |term: &Term| match term.meaning {
        Meaning::Thing(thing, _) => matches!(thing, Thing::Darkness | Thing::Water),
        Meaning::Filler => term.text == "of",
        Meaning::Size(_)
        | Meaning::Medium
        | Meaning::Choice(..)
        | Meaning::Very
        | Meaning::Unknown => true,
        _ => false,
    };
    let noun = terms[at + 1..].iter().take(4).find(|term| !is_adjective(term))?;
    let Meaning::Thing(thing, _) = noun.meaning else { return None };
    wishes.state(thing.count_key()?, number);
    Some(Vec::new())
}

/// "64 tiles wide", "width 64" and "rooms: 12".
fn measure(terms: &[Term], at: usize, number: i64, wishes: &mut Wishes) -> Option<Vec<usize>> {
    let after = (at + 1..terms.len()).find(|&it| terms[it].meaning != Meaning::Filler);
    let before = subject_before(terms, at);
    let is_corridors = |it: usize| terms[it].meaning == Meaning::Measure(Measure::Corridors);
    let keys_of = |it: usize| -> Option<Vec<&str>> {
        let is_of_corridors = before.is_some_and(is_corridors)
            || subject_before(terms, it).is_some_and(is_corridors)
            || (it > at && it + 1 < terms.len() && is_corridors(it + 1));
        Some(match terms[it].meaning {
            Meaning::Measure(Measure::Width) if is_of_corridors => vec!["corridor_width"],
            Meaning::Measure(Measure::Width) => vec!["width"],
            Meaning::Measure(Measure::Height) => vec!["height"],
            Meaning::Measure(Measure::Size) => vec!["width", "height"],
            Meaning::Measure(Measure::Floor) if it < at => vec!["floor_number"],
            Meaning::Thing(thing, _) if it < at => vec![thing.count_key()?],
            _ if it > at && ["high", "long"].contains(&terms[it].text.as_str()) => vec!["height"],
            _ => return None,
        })
    };
    // In "width 64 height 48", each number belongs to the word before it.
    let is_named_before = before.is_some_and(|it| matches!(terms[it].meaning, Meaning::Measure(_)));
    let sides = if is_named_before { [before, after] } else { [after, before] };
    let (word, keys) = sides.into_iter().flatten().find_map(|it| Some((it, keys_of(it)?)))?;
    keys.into_iter().for_each(|key| wishes.state(key, number));
    Some(vec![word])
}

/// The term before `at`, past words such as "of" and "is".
fn subject_before(terms: &[Term], at: usize) -> Option<usize> {
    let is_link = |term: &Term| {
        term.meaning == Meaning::Is
            || ["of", "to", "count", "number", "about"].contains(&term.text.as_str())
    };
    (0..at).rev().find(|&it| !is_link(&terms[it]))
}
