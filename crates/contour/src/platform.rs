//! What a box meets beside its own map.

use crate::Contact;
use crate::space::Space;
use crate::sweep::{Crossing, Hit};
use tilewright_grid::{Bounds, CellPos, Material, Obstacles, Piece, Solidity, Vec2};

/// Another map, or a block, that a box can run into, land on and ride.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Platform<O> {
    /// The cells of an orthogonal map.
    Map(O),
    /// An upright box.
    Block {
        /// Where it is now, in world units.
        bounds: Bounds,
        /// How far it has come since the last move.
        moved: Vec2,
        /// What it is like.
        material: Material,
    },
}

/// A trigger of one of a move's platforms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct PlatformTrigger {
    /// The platform's place in the list.
    pub platform: usize,
    /// Its cell, which for a block is (0, 0).
    pub cell: CellPos,
}

/// The box's own map or one platform, as seen in the pixels of the own map.
pub(crate) struct Surface<'a, O> {
    /// `None` for the own map.
    pub(crate) platform: Option<usize>,
    pub(crate) moved: Vec2,
    own: &'a Space<'a, O>,
    shape: Shape<'a, O>,
}

enum Shape<'a, O> {
    OwnMap,
    /// A point of the own map times `ratio`, plus `offset`, is that point in `space`.
    OtherMap {
        space: Box<Space<'a, O>>,
        ratio: f64,
        offset: Vec2,
    },
    Block {
        corners: [Vec2; 4],
        material: Material,
    },
}

impl<'a, O: Obstacles> Surface<'a, O> {
    /// `None` if the map is switched off.
    pub(crate) fn of_own_map(own: &'a Space<'a, O>) -> Option<Self> {
        let moved = own.obstacles.last_move();
        let surface =
            Surface { platform: None, moved: moved / own.scale, own, shape: Shape::OwnMap };
        own.obstacles.is_enabled().then_some(surface)
    }

    /// `near` is a world position close to the box. `None` for a map that is switched off.
    pub(crate) fn of_platform(
        own: &'a Space<'a, O>,
        index: usize,
        platform: &'a Platform<O>,
        near: Vec2,
    ) -> Option<Self> {
        let (shape, moved) = match *platform {
            Platform::Map(ref obstacles) if !obstacles.is_enabled() => return None,
            Platform::Map(ref obstacles) => {
                let mut space = Box::new(Space::near(obstacles, near));
                space.frontier_is_wall = own.frontier_is_wall;
                let (ratio, moved) = (own.scale / space.scale, obstacles.last_move());
                let offset = space.localize(near) - own.localize(near) * ratio;
                (Shape::OtherMap { space, ratio, offset }, moved)
            }
            Platform::Block { bounds, moved, material } => {
                let corners = bounds.corners().map(|corner| own.localize(corner));
                (Shape::Block { corners, material }, moved)
            }
        };
        Some(Surface { platform: Some(index), moved: moved / own.scale, own, shape })
    }

    /// The first place where it stops a box on a straight move.
    #[inline]
    pub(crate) fn sweep(&self, area: Bounds, by: Vec2, drops_through: bool) -> Option<Hit> {
        let hit = match self.locate(area, by) {
            Located::In(space, area, by) => space.sweep(area, by, drops_through)?,
            Located::At(piece) => {
                let at = self.own.crossing(&piece, area, by).filter(|_| by != Vec2::ZERO)?;
                let stops = match piece.material.solidity {
                    Solidity::OneWay => at.lands_on(piece.material, drops_through),
                    solidity => solidity == Solidity::Solid,
                };
                stops.then(|| at.hit(&piece))?
            }
        };
        Some(Hit { contact: Contact { platform: self.platform, ..hit.contact }, ..hit })
    }

    /// Visits the cells of the triggers that a box is in at any time of a straight move.
    #[inline]
    pub(crate) fn triggers(&self, area: Bounds, by: Vec2, mut visit: impl FnMut(CellPos)) {
        match self.locate(area, by) {
            Located::In(space, area, by) => space.triggers(area, by, |piece| visit(piece.cell)),
            Located::At(piece) if piece.material.solidity == Solidity::Trigger => {
                self.own.crossing(&piece, area, by).inspect(|_| visit(piece.cell));
            }
            Located::At(_) => {}
        }
    }

    /// Adds the solid that a box is in at any time of a short move.
    #[inline]
    pub(crate) fn solid_crossings(&self, area: Bounds, by: Vec2, crossings: &mut Vec<Crossing>) {
        match self.locate(area, by) {
            Located::In(space, area, by) => space.solid_crossings(area, by, crossings),
            Located::At(piece) if piece.material.solidity == Solidity::Solid => {
                crossings.extend(self.own.crossing(&piece, area, by));
            }
            Located::At(_) => {}
        }
    }

    #[inline]
    fn locate(&self, area: Bounds, by: Vec2) -> Located<'_, 'a, O> {
        match self.shape {
            Shape::OwnMap => Located::In(self.own, area, by),
            Shape::OtherMap { ref space, ratio, offset } => {
                let scaled = Bounds { min: area.min * ratio, max: area.max * ratio };
                Located::In(space, scaled.moved(offset), by * ratio)
            }
            Shape::Block { ref corners, material } => Located::At(Piece {
                cell: CellPos::default(),
                place: Vec2::ZERO,
                corners,
                material,
                rank: 1,
            }),
        }
    }
}

/// What a question is put to.
enum Located<'s, 'a, O> {
    /// A map, with the box and its move in that map's pixels.
    In(&'s Space<'a, O>, Bounds, Vec2),
    At(Piece<'s>),
}
