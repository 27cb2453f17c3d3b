//! The words that the built-in reader knows. Plurals are found by themselves.

use std::collections::HashMap;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Meaning {
    /// A kind of place: its theme, and the algorithm and `wfc` style that suit it. Any may be empty.
    Place(&'static str, &'static str, &'static str),
    /// The word "dungeon", which is a theme only if nothing else is.
    Dungeon,
    /// Asks outright for one value of a setting.
    Choice(&'static str, &'static str),
    /// From -2 for tiny to 2 for huge.
    Size(i32),
    Resize(i32),
    /// From -1 for easy to 1 for hard.
    Difficulty(i32),
    Harder(i32),
    /// A size or a difficulty, by what is next to it.
    Medium,
    /// Something that a level has more or less of, and how much the word itself implies.
    Thing(Thing, Amount),
    Amount(Amount),
    /// What a number or a size can be about.
    Measure(Measure),
    Number(i64),
    Not,
    /// Negates what came before, as in "trap-free".
    Free,
    Very,
    Too,
    By,
    And,
    Or,
    Comma,
    /// Ends a clause.
    Stop,
    /// Ties a description to what came before.
    Is,
    Article,
    Filler,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Thing {
    Enemies,
    Treasure,
    Chests,
    Boss,
    Darkness,
    Water,
    Traps,
    Rooms,
    Locks,
    Secrets,
    Shops,
    Shortcuts,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Amount {
    None,
    Few,
    Some,
    Many,
    Most,
    Less,
    More,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Measure {
    Width,
    Height,
    Size,
    Difficulty,
    Corridors,
    Floor,
}

impl Meaning {
    pub fn is_thing(self) -> bool {
        matches!(self, Self::Thing(..))
    }
}

const LONGEST_PHRASE: usize = 4;

/// Phrases are separated by `|`.
#[rustfmt::skip]
const VOCABULARY: &[(Meaning, &str)] = {
    use self::{Amount as A, Measure as M, Thing as T};
    use Meaning::*;
    &[
    (Dungeon, "dungeon"),
    (Place("dungeon", "", ""), "crypt|tomb|prison|jail|gaol|cellar|basement|sewer|oubliette|mausoleum|undercroft|barrow|necropolis"),
    (Place("dungeon", "wfc", "catacombs"), "catacomb|ossuary"),
    (Place("cave", "caves", ""), "cave|cavern|grotto|grottoes|cave system|underdark|cavelike|cave like"),
    (Place("cave", "", ""), "mine|mineshaft|quarry|volcano|volcanic"),
    (Place("cave", "wfc", "warren"), "warren|burrow|hive|anthill"),
    (Place("forest", "", ""), "forest|forested|woods|woodland|wooded|jungle|grove|glade|orchard|garden|thicket|tree|hedge|meadow|rainforest|wilderness|clearing"),
    (Place("castle", "", ""), "castle|fortress|fort|citadel|palace|stronghold|tower|manor|mansion|bastion|barracks|chateau|a keep|the keep|stone keep|old keep|ruined keep"),
    (Place("sci-fi", "", ""), "sci fi|scifi|science fiction|spaceship|space ship|starship|spacecraft|space station|space|station|futuristic|cyberpunk|laboratory|lab|facility|reactor|high tech|bunker|moon base|moonbase|orbital"),
    (Place("", "wfc", "maze"), "maze|labyrinth|labyrinthine|mazelike|maze like|mazy"),
    (Place("", "wfc", "temple"), "temple|shrine|cathedral|sanctum"),
    (Choice("algorithm", "bsp"), "bsp|binary space partition|binary space partitioning|partitioned|rectangular"),
    (Choice("algorithm", "scatter"), "scatter|scattered room|rooms scattered|randomly placed"),
    (Choice("algorithm", "templates"), "template|prefab|prefabricated|hand made|handmade|hand crafted|handcrafted|premade|pre made"),
    (Choice("algorithm", "caves"), "organic|natural|cellular automata|cellular automaton|cellular"),
    (Choice("algorithm", "wfc"), "wfc|wave function collapse|wave function"),
    (Choice("corridor_style", "winding"), "winding|twisting|twisty|twisted|meandering"),
    (Choice("corridor_style", "straight"), "straight"),

    (Size(-2), "tiny|minuscule|miniature|mini|teeny"),
    (Size(-1), "small|little|compact|cramped|short|quick|cosy|cozy|narrow|tight|thin|smallish|modest"),
    (Size(1), "big|large|long|spacious|roomy|grand|broad|extensive|sizeable|sizable"),
    (Size(2), "huge|enormous|massive|vast|gigantic|giant|immense|colossal|sprawling|epic|endless"),
    (Resize(-1), "smaller|shorter|shrink|narrower|tighter"),
    (Resize(1), "bigger|larger|longer|enlarge|wider"),
    (Difficulty(-1), "easy|simple|gentle|beginner|tutorial|casual|relaxing|relaxed|forgiving|novice|starter|trivial|weak"),
    (Difficulty(1), "hard|difficult|tough|brutal|deadly|dangerous|challenging|punishing|nightmare|nightmarish|hardcore|lethal|perilous|expert|unforgiving|merciless|insane|gruelling|grueling"),
    (Harder(-1), "easier|gentler"),
    (Harder(1), "harder|tougher|deadlier"),
    (Medium, "medium|moderate|moderately|average|normal|mid|middling|standard|balanced"),

    (Thing(T::Enemies, A::Some), "enemy|monster|foe|creature|mob|baddie|bad guy|beast|guard|guarded|goblin|skeleton|zombie|undead|orc|rat|bat|slime|spider|bandit|robot|alien|demon|ghost|wolf|wolves|troll|kobold|cultist|drone|combat|fight|fighting|hostile|encounter|minion"),
    (Thing(T::Enemies, A::Many), "infested|overrun|horde|swarm|heavily guarded|crowded"),
    (Thing(T::Enemies, A::None), "peaceful|deserted|uninhabited|unguarded|pacifist"),
    (Thing(T::Treasure, A::Some), "treasure|loot|gold|riches|item|coin|gem|jewel|reward|pickup|booty|valuables|goodies|potion|treasure room"),
    (Thing(T::Treasure, A::Many), "hoard|trove|treasury|lucrative"),
    (Thing(T::Treasure, A::None), "looted|plundered|ransacked"),
    (Thing(T::Chests, A::Some), "chest|treasure chest|crate|coffer"),
    (Thing(T::Boss, A::Some), "boss|boss room|boss fight|boss battle|boss arena|boss monster|boss encounter|miniboss|mini boss|dragon|guardian|overlord|big bad|final battle|showdown"),
    (Thing(T::Darkness, A::Some), "dark|darker|darkness|gloomy|gloom|dim|dimly lit|poorly lit|badly lit|unlit|shadowy|shadow|pitch black|murky|night|moonlit|torchlit|torch lit|lightless"),
    (Thing(T::Darkness, A::None), "bright|brighter|brightly lit|well lit|lit|light|lighting|sunny|sunlit|daylight"),
    (Thing(T::Water, A::Some), "wet|wetter|water|watery|damp|dank|lake|pool|pond|river|stream|puddle|swamp|swampy|marsh|marshy|bog|soggy|dripping|moist"),
    (Thing(T::Water, A::Many), "flooded|sunken|submerged|waterlogged|underwater|drowned"),
    (Thing(T::Water, A::None), "dry|arid|parched|drained"),
    (Thing(T::Traps, A::Some), "trap|trapped|booby trap|booby trapped|spike|pitfall|snare|hazard|tripwire|pressure plate"),
    (Thing(T::Rooms, A::Some), "room|chamber|hall"),
    (Thing(T::Locks, A::Some), "lock|locked|key|keycard|key card|locked door|locked gate|locked room|lock and key|locks and key|key and lock|keys and lock"),
    (Thing(T::Locks, A::None), "unlocked"),
    (Thing(T::Secrets, A::Some), "secret|secret room|hidden room|secret door|secret area|secret passage|hidden chamber|secret chamber"),
    (Thing(T::Shops, A::Some), "shop|merchant|vendor|trader"),
    (Thing(T::Shortcuts, A::Some), "shortcut|short cut"),

    (Amount(A::Few), "few|a few|a little|a bit of|little bit of|a handful of|handful of|hardly any|barely any|scarcely any|almost no|next to no|sparse|sparsely|scarce|rare|occasional|minimal|low|low on|light on|short on|lightly|slightly|limited|meagre|meager|poor|small amount of|small number of"),
    (Amount(A::Some), "some|several"),
    (Amount(A::Many), "many|much|lot|a lot|plenty|plentiful|load|ton|heap|pile|numerous|abundant|full of|filled with|rich|heavy|heavily|dense|high|frequent|dozens|generous|galore|everywhere|riddled|littered|laden|ridden|large number of|large amount of|no shortage of"),
    (Amount(A::Most), "packed|teeming|swarming|crawling|overflowing|brimming|stuffed|crammed|countless|maximum|hundreds|mountains of"),
    (Amount(A::Less), "less|fewer|reduce|decrease|lower"),
    (Amount(A::More), "more|extra|increase|higher"),

    (Measure(M::Width), "wide|width|across|column"),
    (Measure(M::Height), "tall|height|row"),
    (Measure(M::Size), "size|sized|square"),
    (Measure(M::Difficulty), "difficulty|challenge"),
    (Measure(M::Corridors), "corridor|hallway|passage|passageway|tunnel|path"),
    (Measure(M::Floor), "floor|depth"),
    (Number(1), "single|lone"),
    (Number(2), "couple|pair of"),
    (Number(6), "half a dozen|half dozen"),

    (Not, "no|not|non|none|never|without|nothing|neither|dont|doesnt|isnt|arent|shouldnt|wont|cant|avoid|remove|skip|lacking|lack|devoid|free of|free from|minus|sans|except|disable|rid|instead of|rather than"),
    (Free, "free|off|disabled"),
    (Very, "very|really|extremely|super|incredibly|absolutely|ridiculously|insanely"),
    (Too, "too|overly|that|so"),
    (By, "x|by"),
    (And, "and|plus"),
    (Or, "or|nor"),
    (Comma, ","),
    (Stop, ".|but|with|though|although|yet|just|where|while|then|however|in|inside|behind|under|beneath|for"),
    (Is, "is|are|be|being"),
    (Article, "a|an"),
    (Filler, "the|this|my|of|to|at|on|it|its|i|id|im|me|we|you|there|theres|have|has|having|want|need|like|would|should|please|make|give|create|generate|build|add|put|use|using|keep|let|get|any|all|at all|only|also|a bit|quite|fairly|pretty|rather|somewhat|about|around|roughly|exactly|up to|at most|at least|no more than|not more than|no fewer than|no less than|not only|level|map|layout|area|place|style|theme|themed|algorithm|tile|cell|door|end|final|count|number|amount|something|which|do|can|as|from|made|built|containing|featuring"),
    ]
};

static MEANINGS: LazyLock<HashMap<&str, Meaning>> = LazyLock::new(|| {
    let entries = VOCABULARY.iter();
    entries
        .flat_map(|&(meaning, all)| all.split('|').map(move |phrase| (phrase, meaning)))
        .collect()
});

/// The longest known phrase that `words` start with, and its length.
pub(super) fn longest_phrase(words: &[String]) -> Option<(usize, Meaning)> {
    (1..=words.len().min(LONGEST_PHRASE)).rev().find_map(|length| {
        let phrase = words[..length].join(" ");
        let singular = |(plural, ending): (&str, &str)| {
            let stem = phrase.strip_suffix(plural)?;
            let is_spelt_so = plural != "es" || stem.ends_with(['s', 'x', 'h']);
            let meaning = MEANINGS.get(format!("{stem}{ending}").as_str())?;
            // "Shorts" are not short.
            let is_noun =
                !matches!(meaning, Meaning::Not | Meaning::Difficulty(_) | Meaning::Size(_));
            (is_spelt_so && is_noun).then_some(meaning)
        };
        let mut plurals = [("s", ""), ("es", ""), ("ies", "y")].into_iter();
        Some((length, *MEANINGS.get(phrase.as_str()).or_else(|| plurals.find_map(singular))?))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_phrase_has_two_meanings_or_is_too_long_to_be_found() {
        let phrases: Vec<_> = VOCABULARY.iter().flat_map(|(_, all)| all.split('|')).collect();
        for (index, phrase) in phrases.iter().enumerate() {
            assert!(!phrases[..index].contains(phrase), "{phrase}");
            assert!(phrase.split(' ').count() <= LONGEST_PHRASE, "{phrase}");
        }
    }
}
