mod blend;
mod placed;
mod quads;
mod rows;
mod tiles;

use crate::{Backend, Frame, Geometry, Picture, SizeError};

/// Draws frames in software, into a picture that it reuses.
#[derive(Clone, Debug, Default)]
pub struct CpuBackend {
    target: Picture,
    tiles: tiles::TilePainter,
    placed: placed::PlacedPainter,
    quads: quads::QuadPainter,
}

impl CpuBackend {
    /// A backend that has drawn nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// The picture that it drew last.
    pub fn into_picture(self) -> Picture {
        self.target
    }
}

impl Backend for CpuBackend {
    type Error = SizeError;

    fn render(&mut self, frame: &Frame<'_>) -> Result<&Picture, SizeError> {
        self.target.reset(frame.size(), frame.background())?;
        for (index, draw) in frame.draws().enumerate() {
            let texture = frame.textures()[draw.texture].picture();
            match draw.geometry {
                Geometry::Tiles(grid, batches) => {
                    let above = frame.draws().skip(index + 1);
                    self.tiles.paint(&mut self.target, texture, grid, batches, above);
                }
                Geometry::Placed(grid, runs) => {
                    self.placed.paint(&mut self.target, texture, grid, runs)
                }
                Geometry::Quads(quads) => {
                    for quad in quads {
                        self.quads.paint(&mut self.target, texture, quad, draw.sampler, draw.blend);
                    }
                }
            }
        }
        Ok(&self.target)
    }
}
