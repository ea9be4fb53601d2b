use std::fmt;

/// A kind of liquid, as a number from 1 to 127. A grid's [`Liquids`](crate::Liquids) table says
/// what the number means. A cell holds only one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LiquidKind(pub(crate) u8);

#[allow(non_upper_case_globals, reason = "they are used as the variants of an enum are")]
impl LiquidKind {
    /// Water has the density 1, and moves at every step.
    pub const Water: LiquidKind = LiquidKind(1);
    /// Lava has the density 3, moves at every third step, and is used up where it touches water.
    pub const Lava: LiquidKind = LiquidKind(2);
    /// Honey has the density 1.4, and moves at every fourth step.
    pub const Honey: LiquidKind = LiquidKind(3);
    /// The kinds that every grid has, with the same numbers.
    pub const BUILT_IN: [LiquidKind; 3] = [Self::Water, Self::Lava, Self::Honey];
    pub(crate) const MAX: u8 = 127;

    /// The kind's number, from 1 to 127.
    #[inline]
    pub const fn number(self) -> u8 {
        self.0
    }

    /// Whether the kind is one of [`LiquidKind::BUILT_IN`].
    #[inline]
    pub const fn is_built_in(self) -> bool {
        self.0 <= Self::Honey.0
    }
}

/// A set of kinds, with one bit for each kind's number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct KindSet(pub(crate) u128);

impl KindSet {
    #[inline]
    pub(crate) fn of(kind: LiquidKind) -> KindSet {
        KindSet(1 << kind.0)
    }

    #[inline]
    pub(crate) fn contains(self, kind: LiquidKind) -> bool {
        self.0 >> kind.0 & 1 == 1
    }

    #[inline]
    pub(crate) fn with(self, other: KindSet) -> KindSet {
        KindSet(self.0 | other.0)
    }

    #[inline]
    pub(crate) fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    pub(crate) fn kinds(mut self) -> impl Iterator<Item = LiquidKind> {
        std::iter::from_fn(move || {
            let kind = (self.0 != 0).then(|| LiquidKind(self.0.trailing_zeros() as u8))?;
            self.0 &= self.0 - 1;
            Some(kind)
        })
    }
}

/// What one cell holds: nothing, or 1 to 255 units of one [`LiquidKind`].
///
/// ```
/// use tilewright_liquid::{LiquidKind, Liquid};
///
/// let lava = Liquid::new(LiquidKind::Lava, 7);
/// assert_eq!(lava.code(), 2 * 256 + 7);
/// assert_eq!(Liquid::new(LiquidKind::Lava, 0).kind(), None);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Liquid(pub(crate) u16);

impl Liquid {
    /// A dry cell.
    pub const NONE: Liquid = Liquid(0);

    /// A cell with `amount` units of `kind`, or [`NONE`](Self::NONE) if `amount` is 0.
    #[inline]
    pub const fn new(kind: LiquidKind, amount: u8) -> Liquid {
        if amount == 0 { Liquid::NONE } else { Liquid((kind.0 as u16) << 8 | amount as u16) }
    }

    /// A full cell.
    #[inline]
    pub const fn full(kind: LiquidKind) -> Liquid {
        Liquid::new(kind, u8::MAX)
    }

    /// The liquid with this [`code`](Self::code), if there is one.
    pub fn from_code(code: u16) -> Option<Liquid> {
        let liquid = Liquid(code);
        (code == 0 || liquid.kind().is_some() && liquid.amount() > 0).then_some(liquid)
    }

    /// The cell as one number, `kind * 256 + amount`, where water is kind 1, lava 2 and honey 3. A
    /// dry cell is 0.
    #[inline]
    pub const fn code(self) -> u16 {
        self.0
    }

    /// The kind, unless the cell is dry.
    #[inline]
    pub const fn kind(self) -> Option<LiquidKind> {
        match (self.0 >> 8) as u8 {
            number @ 1..=LiquidKind::MAX => Some(LiquidKind(number)),
            _ => None,
        }
    }

    /// The amount of liquid, from 0 for a dry cell to 255 for a full one.
    #[inline]
    pub const fn amount(self) -> u8 {
        self.0 as u8
    }

    /// Returns the same amount of the kind that `change` gives. A dry cell stays dry.
    #[inline]
    pub fn map_kind(self, change: impl FnOnce(LiquidKind) -> LiquidKind) -> Liquid {
        self.kind().map_or(self, |kind| Liquid::new(change(kind), self.amount()))
    }

    /// Returns the cell's amount if `kind` can enter it, which it can if the cell is dry or holds
    /// the same kind.
    #[inline]
    pub(crate) fn amount_for(self, kind: LiquidKind) -> Option<u8> {
        (self == Liquid::NONE || self.0 >> 8 == u16::from(kind.0)).then_some(self.amount())
    }
}

impl fmt::Debug for Liquid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind() {
            Some(kind) => write!(f, "{} of kind {}", self.amount(), kind.0),
            None => f.write_str("Dry"),
        }
    }
}
