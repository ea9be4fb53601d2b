use tilewright_grid::Flips;

/// The colours of a tile's eight parts, a byte each: its edges and corners, clockwise from the top
/// edge. 0 is no colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct WangId(u64);

impl WangId {
    pub(super) const NONE: WangId = WangId(0);
    pub(super) const EDGES: WangId = WangId(0x00FF_00FF_00FF_00FF);
    pub(super) const CORNERS: WangId = WangId(!Self::EDGES.0);

    #[inline]
    pub(super) fn new(colors: [u8; 8]) -> WangId {
        WangId(u64::from_le_bytes(colors))
    }

    #[inline]
    pub(super) fn colors(self) -> [u8; 8] {
        self.0.to_le_bytes()
    }

    /// This id with no colour outside `parts`, which has 255 in each part to keep and 0 in the
    /// others.
    #[inline]
    pub(super) fn within(self, parts: WangId) -> WangId {
        WangId(self.0 & parts.0)
    }

    pub(super) fn with_parts(self, parts: WangId) -> WangId {
        WangId(self.0 | parts.0)
    }

    /// The number of parts that have another colour in `other`.
    #[inline]
    pub(super) fn distance(self, other: WangId) -> usize {
        (self.0 ^ other.0).to_le_bytes().iter().filter(|&&differ| differ != 0).count()
    }

    /// The lowest-numbered colour. Higher colours spread over the rim of a cell, so this one is the
    /// cell's own.
    #[inline]
    pub(super) fn lowest_color(self) -> u8 {
        self.colors().into_iter().filter(|&color| color != 0).min().unwrap_or_default()
    }

    /// The id of a tile that is drawn with these flips.
    pub(super) fn flipped(self, flips: Flips) -> WangId {
        // Each flip is a mirror, which sends part `n` to part `axis - n`.
        let mirrors = [(Flips::DIAGONAL, 14), (Flips::HORIZONTAL, 8), (Flips::VERTICAL, 12)];
        mirrors.into_iter().filter(|&(flip, _)| flips.contains(flip)).fold(self, |id, (_, axis)| {
            WangId::new(std::array::from_fn(|part| id.colors()[(axis - part) % 8]))
        })
    }
}
