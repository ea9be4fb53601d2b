use crate::{
    Batch, Blend, Draw, Geometry, Quad, Run, Sampler, Sprite, TextureId, Textures, TileGrid, View,
};
use std::{ops::Range, sync::Arc};
use tilewright_grid::{PixelSize, Rgba};

#[derive(Clone, Debug)]
struct Entry {
    order: i64,
    /// The place in the order of submission, which breaks ties.
    serial: usize,
    texture: TextureId,
    /// The size that the texture had when the texel positions were worked out.
    texture_size: PixelSize,
    kind: Kind,
    items: Range<usize>,
}

/// Which list an entry's items are in.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Batches(TileGrid),
    Runs(TileGrid),
    Quads,
}

/// What the tiles of one layer are drawn on.
#[derive(Clone, Copy)]
pub(crate) struct Canvas<'a> {
    pub(crate) order: i64,
    pub(crate) grid: TileGrid,
    pub(crate) textures: &'a Textures,
}

/// Collects what one frame shows. Clear it and fill it again, and it stops allocating.
#[derive(Clone, Debug, Default)]
pub struct DrawList {
    entries: Vec<Entry>,
    batches: Vec<Arc<Batch>>,
    runs: Vec<Run>,
    quads: Vec<Quad>,
    added: usize,
}

impl DrawList {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Forgets every draw.
    pub fn clear(&mut self) {
        self.entries.clear();
        self.batches.clear();
        self.runs.clear();
        self.quads.clear();
        self.added = 0;
    }

    /// Adds a sprite, if the view shows any of it.
    pub fn sprite(&mut self, sprite: &Sprite, textures: &Textures, view: &View) {
        let size = textures[sprite.texture].picture().size();
        if let Some(quad) = sprite.quad(size, view) {
            self.quads.push(quad);
            self.note(sprite.order, sprite.texture, textures, Kind::Quads, self.quads.len());
        }
    }

    pub(crate) fn batch(&mut self, batch: Arc<Batch>, on: Canvas<'_>, texture: TextureId) {
        self.batches.push(batch);
        self.note(on.order, texture, on.textures, Kind::Batches(on.grid), self.batches.len());
    }

    pub(crate) fn run(&mut self, run: Run, on: Canvas<'_>, texture: TextureId) {
        self.runs.push(run);
        self.note(on.order, texture, on.textures, Kind::Runs(on.grid), self.runs.len());
    }

    /// Keeps what comes next out of the last draw, as the chunks of another layer must be.
    pub(crate) fn end_draw(&mut self) {
        self.added += 1;
    }

    /// Adds the item before `end` to the last draw if it fits there, and else starts a new one.
    fn note(
        &mut self,
        order: i64,
        texture: TextureId,
        textures: &Textures,
        kind: Kind,
        end: usize,
    ) {
        let (serial, texture_size) = (self.added, textures[texture].picture().size());
        match self.entries.last_mut() {
            Some(last)
                if (last.order, last.texture, last.texture_size, last.kind)
                    == (order, texture, texture_size, kind)
                    && (last.serial + 1, last.items.end + 1) == (serial, end) =>
            {
                last.items.end = end;
            }
            _ => {
                let items = end - 1..end;
                self.entries.push(Entry { order, serial, texture, texture_size, kind, items });
                self.added += 1;
            }
        }
    }

    /// Sorts the draws by their order, ties as they were added, for a screen of `size` that
    /// starts as `background`. Draws show their textures as they are now; one whose texture
    /// has changed its size since the draw was added is left out.
    pub fn frame<'a>(
        &'a mut self,
        textures: &'a Textures,
        size: PixelSize,
        background: Rgba,
    ) -> Frame<'a> {
        self.entries.retain(|entry| textures[entry.texture].picture().size() == entry.texture_size);
        self.entries.sort_unstable_by_key(|entry| (entry.order, entry.serial));
        Frame { list: self, textures, size, background }
    }
}

/// Everything that a backend needs for one picture.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    list: &'a DrawList,
    textures: &'a Textures,
    size: PixelSize,
    background: Rgba,
}

impl<'a> Frame<'a> {
    /// The size of the screen.
    pub fn size(&self) -> PixelSize {
        self.size
    }

    /// The colour under all draws.
    pub fn background(&self) -> Rgba {
        self.background
    }

    /// The textures that the draws name.
    pub fn textures(&self) -> &'a Textures {
        self.textures
    }

    /// The draws, from back to front.
    pub fn draws(&self) -> impl ExactSizeIterator<Item = Draw<'a>> + Clone + use<'a> {
        let Frame { list, textures, .. } = *self;
        list.entries.iter().map(move |&Entry { order, texture, ref kind, ref items, .. }| {
            let geometry = match kind {
                Kind::Batches(grid) => Geometry::Tiles(grid, &list.batches[items.clone()]),
                Kind::Runs(grid) => Geometry::Placed(grid, &list.runs[items.clone()]),
                Kind::Quads => Geometry::Quads(&list.quads[items.clone()]),
            };
            let (sampler, blend) = match kind {
                Kind::Quads => (textures[texture].sampler, textures[texture].blend),
                _ => (Sampler::Nearest, Blend::Alpha),
            };
            Draw { order, texture, sampler, blend, geometry }
        })
    }
}
