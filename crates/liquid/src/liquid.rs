use std::fmt;

/// A kind of liquid. Kinds never mix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LiquidKind {
    /// Moves at every step.
    Water = 1,
    /// Moves at every third step, and hardens where it touches water.
    Lava = 2,
    /// Moves at every fourth step.
    Honey = 3,
}

impl LiquidKind {
    /// Every kind, in the order of their codes.
    pub const ALL: &[LiquidKind] = &[LiquidKind::Water, LiquidKind::Lava, LiquidKind::Honey];

    /// `"water"`, `"lava"` or `"honey"`.
    pub const fn name(self) -> &'static str {
        match self {
            LiquidKind::Water => "water",
            LiquidKind::Lava => "lava",
            LiquidKind::Honey => "honey",
        }
    }

    /// The kind with exactly this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<LiquidKind> {
        LiquidKind::ALL.iter().copied().find(|kind| kind.name() == name)
    }

    /// Whether this kind moves in a step, counted from 1.
    pub(crate) fn is_due(self, step: u64) -> bool {
        match self {
            LiquidKind::Water => true,
            LiquidKind::Lava => step.is_multiple_of(3),
            LiquidKind::Honey => step.is_multiple_of(4),
        }
    }
}

/// What one cell holds: nothing, or 1 to 255 units of one [`LiquidKind`].
///
/// ```
/// use tilewright_liquid::{LiquidKind, Liquid};
///
/// let lava = Liquid::new(LiquidKind::from_name("lava").unwrap(), 7);
/// assert_eq!(lava.code(), 2 * 256 + 7);
/// assert_eq!(Liquid::new(LiquidKind::Lava, 0).kind(), None);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Liquid(pub(crate) u16);

impl Liquid {
    /// A dry cell.
    pub const NONE: Liquid = Liquid(0);

    /// Some liquid, or [`NONE`](Self::NONE) if `amount` is 0.
    #[inline]
    pub const fn new(kind: LiquidKind, amount: u8) -> Liquid {
        if amount == 0 { Liquid::NONE } else { Liquid((kind as u16) << 8 | amount as u16) }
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

    /// `kind * 256 + amount`, where water is 1, lava 2 and honey 3. A dry cell is 0.
    #[inline]
    pub const fn code(self) -> u16 {
        self.0
    }

    /// The kind, unless the cell is dry.
    #[inline]
    pub const fn kind(self) -> Option<LiquidKind> {
        match self.0 >> 8 {
            1 => Some(LiquidKind::Water),
            2 => Some(LiquidKind::Lava),
            3 => Some(LiquidKind::Honey),
            _ => None,
        }
    }

    /// From 0 for a dry cell to 255 for a full one.
    #[inline]
    pub const fn amount(self) -> u8 {
        self.0 as u8
    }

    /// The amount here, if `kind` can join it: the cell is dry or holds the same kind.
    #[inline]
    pub(crate) fn open_to(self, kind: LiquidKind) -> Option<u8> {
        (self == Liquid::NONE || self.0 >> 8 == kind as u16).then_some(self.amount())
    }
}

impl fmt::Debug for Liquid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind() {
            Some(kind) => write!(f, "{kind:?}({})", self.amount()),
            None => f.write_str("Dry"),
        }
    }
}
