//! The built-in reader. It goes through a description once, carrying "no", "very" and "lots of" to the
//! word that they are about.

use super::numbers;
use super::vocabulary::{Amount, Meaning, Measure, Thing};
use super::wishes::Wishes;
use super::words::{Term, terms};
use dungeon_core::Settings;
use dungeon_core::settings::Value;

pub(super) struct Reading<'a> {
    pub wishes: Wishes<'a>,
    pub unused_words: Vec<String>,
}

/// What has been said about a word that is still to come.
#[derive(Clone, Copy, Default)]
struct Modifiers {
    is_negated: bool,
    is_very: bool,
    is_too: bool,
    /// With the index of its word.
    amount: Option<(Amount, usize)>,
    /// They have been applied, and are kept for the rest of a list.
    are_spent: bool,
}

struct Reader<'a> {
    terms: Vec<Term>,
    wishes: Wishes<'a>,
    pending: Modifiers,
    /// The clause's latest thing, for what follows it, as in "enemies are rare".
    last_thing: Option<usize>,
    /// Themes, algorithms and styles that apply unless one is asked for outright. The first wins.
    places: Vec<[&'static str; 3]>,
    says_dungeon: bool,
    unused: Vec<usize>,
}

pub(super) fn read<'a>(text: &str, base: &'a Settings) -> Reading<'a> {
    let (mut terms, mut wishes) = (terms(text), Wishes::new(base));
    numbers::read(&mut terms, &mut wishes);
    let (pending, places, unused) = Default::default();
    let mut reader =
        Reader { terms, wishes, pending, last_thing: None, places, says_dungeon: false, unused };
    (0..reader.terms.len()).for_each(|at| reader.take(at));
    reader.end_clause(reader.terms.len());
    reader.finish()
}

impl<'a> Reader<'a> {
    fn take(&mut self, at: usize) {
        let Modifiers { is_negated, is_too, is_very, .. } = self.pending;
        match self.terms[at].meaning {
            Meaning::Not => self.pending.is_negated = true,
            Meaning::Very => self.pending.is_very = true,
            Meaning::Too => self.pending.is_too = true,
            // In "lots of extra loot" and "a few more traps", the last word counts.
            Meaning::Amount(amount) => {
                (self.pending.amount, self.pending.are_spent) = (Some((amount, at)), false)
            }
            Meaning::Free => match self.last_thing.filter(|thing| thing + 2 >= at) {
                Some(thing) => {
                    self.thing(thing, Modifiers { is_negated: true, ..Modifiers::default() })
                }
                None => self.unused.push(at),
            },
            Meaning::Thing(..) => {
                self.thing(at, self.pending);
                self.last_thing = Some(at);
                self.spend_modifiers(at);
            }
            Meaning::Size(size) => self.size(at, size),
            Meaning::Measure(Measure::Width) if self.subject(at).is_some() => self.size(at, 1),
            Meaning::Resize(direction) => self.resize(at, if is_negated { 0 } else { direction }),
            Meaning::Medium if self.is_about_size(at) => self.size(at, 0),
            Meaning::Medium => self.difficulty(at, 0),
            // "No deadly traps" is about the traps.
            Meaning::Difficulty(_) if is_negated && self.next(at).is_thing() => {}
            Meaning::Difficulty(level) => match self.pending.amount {
                Some((Amount::Less, _)) => {
                    self.difficulty(at, self.wishes.current_difficulty() - level)
                }
                _ if at > 0 && self.terms[at - 1].text == "moderately" => {}
                _ if is_negated => self.difficulty(at, if is_too || is_very { 0 } else { -level }),
                _ => self.difficulty(at, level),
            },
            Meaning::Harder(step) => self.difficulty(
                at,
                self.wishes.current_difficulty() + if is_negated { 0 } else { step },
            ),
            Meaning::Place(..) | Meaning::Choice(..) | Meaning::Dungeon => self.place(at),
            Meaning::Measure(Measure::Difficulty) => self.rated_difficulty(at),
            Meaning::And | Meaning::Comma | Meaning::Stop if !self.continues_list(at) => {
                self.end_clause(at)
            }
            Meaning::Unknown | Meaning::Number(_) => self.unused.push(at),
            Meaning::Measure(Measure::Width | Measure::Height | Measure::Floor) => {
                self.unused.push(at)
            }
            _ => {}
        }
    }

    fn thing(&mut self, at: usize, modifiers: Modifiers) {
        let Meaning::Thing(thing, implied) = self.terms[at].meaning else { return };
        let said = modifiers.amount.map(|(amount, _)| amount);
        let amount = match (modifiers.is_negated, said, implied) {
            // "Light" and "dry" are the lack of something, so "no light" and "little light" ask for it.
            (true, _, Amount::None) | (_, Some(Amount::Few | Amount::Less), Amount::None) => {
                Amount::Some
            }
            (false, _, Amount::None) => Amount::None,
            (true, Some(Amount::Many | Amount::Most), _) => Amount::Few,
            (true, Some(Amount::Few), _) => Amount::Some,
            (true, None, _) if modifiers.is_too && thing != Thing::Darkness => Amount::Few,
            (true, ..) => Amount::None,
            (false, Some(Amount::Many), _) if modifiers.is_very => Amount::Most,
            (false, Some(amount), _) => amount,
            (false, None, Amount::Some) if modifiers.is_very => Amount::Many,
            (false, None, implied) => implied,
        };
        self.wishes.amount(thing, amount, self.terms[at].text.ends_with('s'));
    }

    fn size(&mut self, at: usize, size: i32) {
        let Modifiers { is_negated, is_very, .. } = self.pending;
        let degree = match (is_negated, is_very) {
            (true, _) => -size.signum(),
            (false, true) => 2 * size,
            (false, false) => size,
        };
        match self.subject(at) {
            Some(Meaning::Measure(_)) => self.wishes.corridor_width(degree),
            Some(Meaning::Thing(Thing::Rooms, _)) => self.wishes.room_size(degree),
            Some(Meaning::Thing(Thing::Treasure | Thing::Water, _))
                if self.terms[at].text == "little" =>
            {
                return self.pending.amount = Some((Amount::Few, at));
            }
            // "Giant rats" say nothing of the map.
            Some(_) => return self.unused.push(at),
            None => self.wishes.map_size(degree, is_negated),
        }
        // "Many small rooms" still has its "many" to spend.
        self.pending = Modifiers { amount: self.pending.amount, ..Modifiers::default() };
    }

    fn resize(&mut self, at: usize, direction: i32) {
        let keys: &[&str] = match self.subject(at) {
            Some(Meaning::Measure(_)) => &["corridor_width"],
            Some(Meaning::Thing(Thing::Rooms, _)) => &["min_room_size", "max_room_size"],
            Some(_) => return self.unused.push(at),
            None if self.terms[at].text == "wider" => &["width"],
            None => &["width", "height"],
        };
        self.wishes.resize(keys, direction);
        self.pending = Modifiers::default();
    }

    fn difficulty(&mut self, at: usize, level: i32) {
        self.wishes.difficulty(level);
        // "Lots of tough enemies" still has its "lots" to spend.
        let amount = self.pending.amount.filter(|_| self.next(at).is_thing());
        self.pending = Modifiers { amount, ..Modifiers::default() };
    }

    /// "High difficulty".
    fn rated_difficulty(&mut self, at: usize) {
        let current = self.wishes.current_difficulty();
        let level = match self.pending.amount {
            Some((Amount::Many | Amount::Most, _)) if !self.pending.is_negated => 1,
            Some((Amount::Few | Amount::Many, _)) => -1,
            Some((Amount::More, _)) => current + 1,
            Some((Amount::Less, _)) => current - 1,
            _ => return,
        };
        self.difficulty(at, level);
    }

    fn place(&mut self, at: usize) {
        match self.terms[at].meaning {
            _ if self.pending.is_negated => self.unused.push(at),
            Meaning::Place(theme, algorithm, style) => self.places.push([theme, algorithm, style]),
            Meaning::Choice(key, choice) => self.wishes.set(key, Value::Text(choice.into())),
            // "The dungeon" is the level that there is, whatever its theme.
            _ => {
                self.says_dungeon |=
                    at == 0 || !["the", "this", "my"].contains(&&*self.terms[at - 1].text)
            }
        }
        if !matches!(self.terms[at].meaning, Meaning::Choice(..)) || self.pending.is_negated {
            self.spend_modifiers(at);
        }
    }

    /// The thing or the corridors that the size at `at` describes. None is the map.
    fn subject(&self, at: usize) -> Option<Meaning> {
        let is_subject = |meaning: &Meaning| {
            matches!(meaning, Meaning::Thing(..) | Meaning::Measure(Measure::Corridors))
        };
        let is_adjective = |at: usize| match self.terms[at].meaning {
            Meaning::Thing(Thing::Darkness, _) | Meaning::Choice(..) | Meaning::Difficulty(_) => {
                true
            }
            Meaning::Measure(Measure::Size) => true,
            // "A small flooded cave" and "a big goblin lair", but not "giant rats".
            Meaning::Thing(thing, _) => {
                let ends_phrase = !matches!(
                    self.next(at),
                    Meaning::Place(..) | Meaning::Dungeon | Meaning::Unknown | Meaning::Thing(..)
                );
                let text = &self.terms[at].text;
                let is_of_level =
                    self.terms.get(at + 1).is_some_and(|it| ["level", "map"].contains(&&*it.text));
                thing != Thing::Rooms && (!ends_phrase || is_of_level || text.ends_with("ed"))
            }
            _ => false,
        };
        let after = (at + 1..self.terms.len())
            .find(|&it| !is_adjective(it))
            .map(|it| self.terms[it].meaning);
        let is_link = |term: &&Term| {
            matches!(
                term.meaning,
                Meaning::Is | Meaning::Very | Meaning::Too | Meaning::Not | Meaning::Filler
            )
        };
        let before =
            self.terms[..at].iter().rev().find(|term| !is_link(term)).map(|term| term.meaning);
        let can_precede = |meaning: &Meaning| {
            matches!(
                meaning,
                Meaning::Thing(Thing::Rooms, _) | Meaning::Measure(Measure::Corridors)
            ) && !matches!(after, Some(Meaning::Place(..) | Meaning::Dungeon))
        };
        after.filter(is_subject).or(before.filter(can_precede))
    }

    fn is_about_size(&self, at: usize) -> bool {
        let mut before = self.terms[..at].iter().rev().map(|term| term.meaning);
        match (before.find(|it| *it != Meaning::Is), self.next(at)) {
            (_, Meaning::Measure(Measure::Difficulty) | Meaning::Difficulty(_)) => false,
            (_, Meaning::Measure(_) | Meaning::Size(_)) => true,
            (Some(Meaning::Measure(measure)), _) => measure != Measure::Difficulty,
            (_, next) => !matches!(next, Meaning::Comma | Meaning::Stop),
        }
    }

    /// A "no" or a "lots of" goes on through "traps, enemies or loot".
    fn spend_modifiers(&mut self, at: usize) {
        // "No spike traps" names one thing.
        let is_compound = self.next(at) == self.terms[at].meaning;
        self.pending = match is_compound || self.continues_list(at + 1) {
            true => Modifiers { are_spent: true, ..self.pending },
            false => Modifiers::default(),
        };
    }

    fn continues_list(&self, at: usize) -> bool {
        let meaning = |at: usize| self.terms.get(at).map_or(Meaning::Stop, |term| term.meaning);
        // "No traps and dark" does not deny the dark, nor "no traps and treasure everywhere" the treasure.
        let is_noun = |at: usize| {
            matches!(meaning(at), Meaning::Thing(thing, Amount::Some) if thing != Thing::Darkness)
                && !matches!(meaning(at + 1), Meaning::Amount(_) | Meaning::Is)
        };
        let follows_noun = at > 0 && meaning(at - 1).is_thing();
        match meaning(at) {
            Meaning::Or => true,
            // "Teeming with hungry rats".
            Meaning::Stop if at > 0 && matches!(meaning(at - 1), Meaning::Amount(_)) => {
                self.terms.get(at).is_some_and(|term| ["with", "in"].contains(&&*term.text))
                    && (1..=2).any(|ahead| meaning(at + ahead).is_thing())
            }
            Meaning::And => follows_noun && is_noun(at + 1),
            Meaning::Comma if follows_noun && meaning(at + 1) == Meaning::Or => true,
            Meaning::Comma => follows_noun && is_noun(at + 1) && self.continues_list(at + 2),
            _ => false,
        }
    }

    /// What is still pending is about the clause's last thing, as in "treasure everywhere" and "boss: none".
    fn end_clause(&mut self, end: usize) {
        let pending = std::mem::take(&mut self.pending);
        let ends_in_denial = end > 0 && ["none", "no", "0"].contains(&&*self.terms[end - 1].text);
        match (self.last_thing.take(), pending.amount) {
            _ if pending.are_spent => {}
            (Some(thing), None) if ends_in_denial => self.thing(thing, pending),
            // "Full of mushrooms" is about no earlier thing.
            (Some(thing), Some((_, at))) if self.unused.iter().all(|&unknown| unknown < at) => {
                self.thing(thing, pending)
            }
            (_, Some((_, at))) => self.unused.push(at),
            _ => {}
        }
    }

    fn next(&self, at: usize) -> Meaning {
        self.terms.get(at + 1).map_or(Meaning::Stop, |term| term.meaning)
    }

    fn finish(mut self) -> Reading<'a> {
        // A style of `wfc` says more than "cave" does about the layout.
        let with_style = self.places.iter().filter(|[.., style]| !style.is_empty());
        for [_, algorithm, style] in with_style.chain(&self.places) {
            self.wishes.suggest("algorithm", algorithm);
            self.wishes.suggest("wfc_style", style);
        }
        let last_resort = if self.says_dungeon { "dungeon" } else { "" };
        for theme in self.places.iter().map(|[theme, ..]| *theme).chain([last_resort]) {
            self.wishes.suggest("theme", theme);
        }
        self.unused.sort_unstable();
        let mut unused_words: Vec<String> = Vec::new();
        for word in self.unused.iter().map(|&at| &self.terms[at].text) {
            if !unused_words.contains(word) {
                unused_words.push(word.clone());
            }
        }
        Reading { wishes: self.wishes, unused_words }
    }
}
