mod blend;
mod modes;
mod placed;
mod quads;
mod rows;
mod spans;
mod tiles;

use crate::{Backend, Frame, Geometry, Picture, RenderError};
use rows::Band;
use tilewright_grid::machine;

/// The fewest pixels that are worth a thread of their own. A 4K frame has fewer than twice as many,
/// so a game's frames are drawn on the calling thread.
const PIXELS_PER_THREAD: u64 = 5 << 20;

/// Draws frames in software, into a picture that it reuses.
#[derive(Clone, Debug, Default)]
pub struct CpuBackend {
    target: Picture,
    painter: Painter,
}

impl CpuBackend {
    /// Creates a backend. It allocates its picture when it draws the first frame.
    pub fn new() -> Self {
        Self::default()
    }

    /// Returns the picture that the backend drew last.
    pub fn into_picture(self) -> Picture {
        self.target
    }
}

impl Backend for CpuBackend {
    type Error = RenderError;

    fn render(&mut self, frame: &Frame<'_>) -> Result<&Picture, RenderError> {
        let screen = frame.size();
        self.target.reshape(screen)?;
        let (width, pixels) = (screen.width as usize, self.target.pixels_mut());
        match machine::parts(screen.area(), PIXELS_PER_THREAD) {
            1 => self.painter.paint(frame, Band::new(pixels, screen, 0)),
            parts => {
                let rows = (screen.height as usize).div_ceil(parts);
                let bands = pixels.chunks_mut(rows * width).zip((0..).step_by(rows));
                machine::map(bands, |(pixels, top)| {
                    Painter::default().paint(frame, Band::new(pixels, screen, top))
                });
            }
        }
        Ok(&self.target)
    }
}

#[derive(Clone, Debug, Default)]
struct Painter {
    tiles: tiles::TilePainter,
    placed: placed::PlacedPainter,
    quads: quads::QuadPainter,
}

impl Painter {
    fn paint(&mut self, frame: &Frame<'_>, mut band: Band<'_>) {
        band.pixels.fill(frame.background());
        for (index, draw) in frame.draws().enumerate() {
            let texture = frame.textures()[draw.texture].picture();
            match draw.geometry {
                Geometry::Tiles(grid, batches) => {
                    let above = frame.draws().skip(index + 1);
                    self.tiles.paint(&mut band, texture, grid, batches, above);
                }
                Geometry::Placed(grid, runs) => {
                    self.placed.paint(&mut band, frame.textures(), grid, runs, draw.blend)
                }
                Geometry::Quads(quads) => {
                    for quad in quads {
                        self.quads.paint(&mut band, texture, quad, draw.sampler, draw.blend);
                    }
                }
            }
        }
    }
}
