//! Platforms: the other maps and blocks that a moving box meets besides its own map.

use crate::Contact;
use crate::nearby::{NOTHING, Nearby};
use crate::space::Space;
use crate::sweep::{Crossing, Hit};
use tilewright_grid::{Bounds, CellPos, Material, Obstacles, Piece, Solidity, Vec2};

/// Another map, or a block, that a box can run into, land on and ride.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Platform<O> {
    /// The cells of an orthogonal map.
    Map(O),
    /// An axis-aligned box.
    Block {
        /// Where the block is now, in world units.
        bounds: Bounds,
        /// How far the block has moved since the box's last move.
        moved: Vec2,
        /// The block's material.
        material: Material,
    },
}

/// A trigger of one of a move's platforms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct PlatformTrigger {
    /// The platform's index in the list.
    pub platform: usize,
    /// The trigger's cell, which for a block is (0, 0).
    pub cell: CellPos,
}

/// The box's own map or one of the platforms. All queries take positions in the pixels of the box's
/// own map.
pub(crate) struct Surface<'a, O> {
    /// The platform's index, or `None` for the box's own map.
    pub(crate) platform: Option<usize>,
    pub(crate) moved: Vec2,
    own: &'a Space<'a, O>,
    shape: Shape<'a, O>,
}

enum Shape<'a, O> {
    OwnMap(&'a Nearby<'a>),
    /// A point in the box's own map, times `ratio` and plus `offset`, is the same point in `space`.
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
    pub(crate) fn of_own_map(own: &'a Space<'a, O>, nearby: &'a Nearby<'a>) -> Option<Self> {
        let moved = own.obstacles.last_move();
        let surface =
            Surface { platform: None, moved: moved / own.scale, own, shape: Shape::OwnMap(nearby) };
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

    /// The first place where this surface stops a box on a straight move.
    #[inline]
    pub(crate) fn sweep(&self, area: Bounds, by: Vec2, drops_through: bool) -> Option<Hit> {
        let hit = match self.target(area, by) {
            Target::Map { space, nearby, area, by } => {
                space.sweep(nearby, area, by, drops_through)?
            }
            Target::Block(piece) => {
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
        match self.target(area, by) {
            Target::Map { space, area, by, .. } => {
                space.triggers(area, by, |piece| visit(piece.cell))
            }
            Target::Block(piece) if piece.material.solidity == Solidity::Trigger => {
                self.own.crossing(&piece, area, by).inspect(|_| visit(piece.cell));
            }
            Target::Block(_) => {}
        }
    }

    /// Adds a crossing for each solid piece that a box is in at any time of a short move.
    #[inline]
    pub(crate) fn solid_crossings(&self, area: Bounds, by: Vec2, crossings: &mut Vec<Crossing>) {
        match self.target(area, by) {
            Target::Map { space, nearby, area, by } => {
                space.solid_crossings(nearby, area, by, crossings)
            }
            Target::Block(piece) if piece.material.solidity == Solidity::Solid => {
                crossings.extend(self.own.crossing(&piece, area, by));
            }
            Target::Block(_) => {}
        }
    }

    #[inline]
    fn target(&self, area: Bounds, by: Vec2) -> Target<'_, 'a, O> {
        match self.shape {
            Shape::OwnMap(nearby) => Target::Map { space: self.own, nearby, area, by },
            Shape::OtherMap { ref space, ratio, offset } => {
                let scaled = Bounds { min: area.min * ratio, max: area.max * ratio };
                Target::Map { space, nearby: &NOTHING, area: scaled.moved(offset), by: by * ratio }
            }
            Shape::Block { ref corners, material } => Target::Block(Piece {
                cell: CellPos::default(),
                place: Vec2::ZERO,
                corners,
                material,
                rank: 1,
            }),
        }
    }
}

/// What a query runs against.
enum Target<'s, 'a, O> {
    /// A map, with the box and its move in that map's pixels.
    Map { space: &'s Space<'a, O>, nearby: &'s Nearby<'s>, area: Bounds, by: Vec2 },
    /// The single piece of a block.
    Block(Piece<'s>),
}
