/// A corner of the cell lattice, in cells from the top left of a chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Corner {
    /// The x, from 0 to 32. A ghost vertex may lie one further out.
    pub x: i8,
    /// The y, from 0 to 32. A ghost vertex may lie one further out.
    pub y: i8,
}

/// Where the surface goes on past the ends of an open chain: one cell along it, in the next chunk.
/// Box2D takes these as a chain's ghost vertices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ghosts {
    /// The corner before the first.
    pub before: Corner,
    /// The corner after the last.
    pub after: Corner,
}

/// A closed loop or an open chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outline<'a> {
    /// The corners in order. A loop does not repeat its first.
    pub corners: &'a [Corner],
    /// The ghost vertices of an open chain, or `None` for a closed loop.
    pub ghosts: Option<Ghosts>,
}

impl Outline<'_> {
    /// The start and the end of each edge, the closing one included.
    pub fn edges(&self) -> impl Iterator<Item = [Corner; 2]> {
        let closing = self.corners.first().filter(|_| self.ghosts.is_none());
        let ends = self.corners.iter().skip(1).chain(closing);
        self.corners.iter().zip(ends).map(|(&from, &to)| [from, to])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) start: u16,
    pub(crate) end: u16,
    pub(crate) ghosts: Option<Ghosts>,
}

/// The outlines of one chunk. Each trace replaces them and reuses the memory.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outlines {
    pub(crate) corners: Vec<Corner>,
    pub(crate) spans: Vec<Span>,
}

impl Outlines {
    /// No outlines.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of outlines.
    pub fn len(&self) -> usize {
        self.spans.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    /// The outlines, in an order that depends on the cells alone.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Outline<'_>> {
        self.spans.iter().map(|span| Outline {
            corners: &self.corners[span.start.into()..span.end.into()],
            ghosts: span.ghosts,
        })
    }
}
