//! The table of kinds, and of the reactions between them.

use crate::limits::{MAX_DENSITY, MAX_INTERVAL, MAX_NAME, MAX_REACTIONS};
use crate::liquid::KindSet;
use crate::{LiquidError, LiquidKind, Reaction, Substance};
use std::sync::{Arc, LazyLock};
use tilewright_grid::StateHasher;

/// How a kind behaves. Start from the default, which is water's, and set fields.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LiquidProperties {
    /// The density, which is above 0 and at most 1000. A denser kind sinks through a lighter one.
    pub density: f64,
    /// The kind moves once in this many steps, at the steps whose numbers are multiples of it. It
    /// may be from 1 to 1024.
    pub interval: u32,
    /// Whether connected liquid of this kind finds one level, through U-tubes and under walls.
    pub pressure: bool,
    /// A film of this many units or fewer dries up, if it lies on a block with nothing on top.
    pub evaporation: u8,
}

impl Default for LiquidProperties {
    fn default() -> LiquidProperties {
        LiquidProperties { density: 1.0, interval: 1, pressure: false, evaporation: 0 }
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Entry {
    name: Arc<str>,
    /// This is `None` for a kind that has been reserved but not defined yet.
    properties: Option<LiquidProperties>,
}

/// A grid's table of kinds and reactions. A kind keeps its number for as long as the table lives.
/// Clones share the table until one of them changes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Liquids(Arc<Table>);

#[derive(Clone, Debug, PartialEq)]
struct Table {
    /// The entry of kind `n` is at index `n - 1`.
    entries: Vec<Entry>,
    reactions: Vec<Reaction>,
    /// See [`Liquids::fingerprint`].
    fingerprint: u64,
}

static BUILT_IN: LazyLock<Liquids> = LazyLock::new(|| {
    let entry = |name: &str, density, interval| {
        let properties =
            Some(LiquidProperties { density, interval, ..LiquidProperties::default() });
        Entry { name: name.into(), properties }
    };
    let entries = vec![entry("water", 1.0, 1), entry("lava", 3.0, 3), entry("honey", 1.4, 4)];
    let reactions = vec![Reaction::new(LiquidKind::Lava, LiquidKind::Water)];
    Liquids(Arc::new(Table { entries, reactions, fingerprint: 0 }))
});

/// The default table has water, lava and honey, and the reaction in which water uses up lava.
impl Default for Liquids {
    fn default() -> Liquids {
        BUILT_IN.clone()
    }
}

impl Liquids {
    fn entries(&self) -> impl Iterator<Item = (LiquidKind, &Entry)> {
        (1..).map(LiquidKind).zip(&self.0.entries)
    }

    #[inline]
    fn entry(&self, kind: LiquidKind) -> Option<&Entry> {
        self.0.entries.get(usize::from(kind.0) - 1)
    }

    /// The kinds that have been defined.
    pub fn kinds(&self) -> impl Iterator<Item = LiquidKind> {
        self.entries().filter(|(_, entry)| entry.properties.is_some()).map(|(kind, _)| kind)
    }

    /// Finds a defined kind by its name.
    pub fn kind(&self, name: &str) -> Result<LiquidKind, LiquidError> {
        let known = || self.kinds().map(|kind| self.name(kind).to_owned()).collect();
        let found = self.kinds().find(|&kind| self.name(kind) == name);
        found.ok_or_else(|| LiquidError::Unknown { name: name.to_owned(), known: known() })
    }

    /// A kind's name. It is empty for a kind that only another table has.
    #[inline]
    pub fn name(&self, kind: LiquidKind) -> &str {
        self.entry(kind).map_or("", |entry| &entry.name)
    }

    /// Returns how a kind behaves. A kind that has not been defined has the default properties.
    #[inline]
    pub fn properties(&self, kind: LiquidKind) -> LiquidProperties {
        self.entry(kind).and_then(|entry| entry.properties).unwrap_or_default()
    }

    /// The reactions, in the order in which a step tries them.
    pub fn reactions(&self) -> &[Reaction] {
        &self.0.reactions
    }

    /// Adds a kind, or gives the one with this name other properties.
    pub fn define(
        &mut self,
        name: &str,
        properties: LiquidProperties,
    ) -> Result<LiquidKind, LiquidError> {
        if !(f64::MIN_POSITIVE..=MAX_DENSITY).contains(&properties.density) {
            return Err(LiquidError::Density(properties.density));
        } else if !(1..=MAX_INTERVAL).contains(&properties.interval) {
            return Err(LiquidError::Interval(properties.interval));
        }
        let kind = self.reserve(name)?;
        self.change(|table| table.entries[usize::from(kind.0) - 1].properties = Some(properties));
        Ok(kind)
    }

    /// Returns the kind with this name, and gives the name a number first if it has none. That lets
    /// saved liquid be loaded before the game has defined its kinds.
    pub fn reserve(&mut self, name: &str) -> Result<LiquidKind, LiquidError> {
        if let Some(kind) = self.reserved(name) {
            return Ok(kind);
        }
        let is_allowed = |letter: char| letter.is_alphanumeric() || "_- ".contains(letter);
        if !(1..=MAX_NAME).contains(&name.len())
            || name.trim() != name
            || !name.chars().all(is_allowed)
        {
            return Err(LiquidError::Name(name.to_owned()));
        } else if self.0.entries.len() == usize::from(LiquidKind::MAX) {
            return Err(LiquidError::TooManyKinds);
        }
        Arc::make_mut(&mut self.0).entries.push(Entry { name: name.into(), properties: None });
        Ok(LiquidKind(self.0.entries.len() as u8))
    }

    /// Finds a kind by its name, whether it has been defined or only reserved.
    pub fn reserved(&self, name: &str) -> Option<LiquidKind> {
        self.entries().find(|(_, entry)| *entry.name == *name).map(|(kind, _)| kind)
    }

    /// The name of each kind but the built-in ones, whether it has been defined or only reserved.
    pub fn own_names(&self) -> impl Iterator<Item = (LiquidKind, &Arc<str>)> {
        self.entries().skip(LiquidKind::BUILT_IN.len()).map(|(kind, entry)| (kind, &entry.name))
    }

    /// Adds a reaction, or replaces the one between the same two sides.
    pub fn define_reaction(&mut self, reaction: Reaction) -> Result<(), LiquidError> {
        reaction.check()?;
        match self.0.reactions.iter().position(|known| known.is_between(reaction.a, reaction.b)) {
            Some(place) => self.change(|table| table.reactions[place] = reaction),
            None if self.0.reactions.len() == MAX_REACTIONS => {
                return Err(LiquidError::TooManyReactions);
            }
            None => self.change(|table| table.reactions.push(reaction)),
        }
        Ok(())
    }

    /// Removes the reaction between two sides, if there is one.
    pub fn remove_reaction(&mut self, a: impl Into<Substance>, b: impl Into<Substance>) {
        let (a, b) = (a.into(), b.into());
        self.change(|table| table.reactions.retain(|known| !known.is_between(a, b)));
    }

    fn change(&mut self, change: impl FnOnce(&mut Table)) {
        change(Arc::make_mut(&mut self.0));
        Arc::make_mut(&mut self.0).fingerprint = self.digest().wrapping_sub(BUILT_IN.digest());
    }

    fn digest(&self) -> u64 {
        let of_kind = |kind| {
            let LiquidProperties { density, interval, pressure, evaporation } =
                self.properties(kind);
            StateHasher::of(&(self.name(kind), density.to_bits(), interval, pressure, evaporation))
        };
        let of_side = |side| match side {
            Substance::Liquid(kind) => StateHasher::of(&self.name(kind)),
            Substance::Solid(number) => u64::from(number),
        };
        let of_reaction =
            |reaction: &Reaction| StateHasher::of(&(of_side(reaction.a), of_side(reaction.b)));
        let of_reactions = self.0.reactions.iter().map(of_reaction);
        self.kinds().map(of_kind).chain(of_reactions).fold(0, u64::wrapping_add)
    }

    /// A hash of the rules that decide where liquid comes to rest. It does not depend on the order
    /// of the definitions, and is 0 for the default table.
    #[inline]
    pub(crate) fn fingerprint(&self) -> u64 {
        self.0.fingerprint
    }

    /// Whether a kind moves in the step with this number. The first step is number 1.
    #[inline]
    pub(crate) fn is_due(&self, kind: LiquidKind, step: u64) -> bool {
        step.is_multiple_of(self.properties(kind).interval.into())
    }

    #[inline]
    pub(crate) fn is_lighter(&self, kind: LiquidKind, than: LiquidKind) -> bool {
        self.properties(kind).density < self.properties(than).density
    }

    /// Returns those of `kinds` whose properties pass `test`.
    pub(crate) fn filter_kinds(
        &self,
        kinds: KindSet,
        test: impl Fn(LiquidProperties) -> bool,
    ) -> KindSet {
        kinds
            .kinds()
            .filter(|&kind| test(self.properties(kind)))
            .map(KindSet::of)
            .fold(KindSet::default(), KindSet::with)
    }
}
