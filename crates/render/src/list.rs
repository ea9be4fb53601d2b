use crate::{
    Batch, Blend, Draw, Geometry, Quad, Sampler, Sprite, TextureId, Textures, TileGrid, View,
};
use std::{ops::Range, sync::Arc};
use tilewright_grid::Rgba;
use tilewright_store::PixelSize;

#[derive(Clone, Debug)]
struct Entry {
    order: i64,
    /// The place in the order of submission, which breaks ties.
    serial: usize,
    texture: TextureId,
    /// The size that the texture had when the texel positions were worked out.
    texture_size: PixelSize,
    /// With a grid, `items` are batches; without, quads.
    grid: Option<TileGrid>,
    items: Range<usize>,
}

/// Collects what one frame shows. Clear it and fill it again, and it stops allocating.
#[derive(Clone, Debug, Default)]
pub struct DrawList {
    entries: Vec<Entry>,
    batches: Vec<Arc<Batch>>,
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
        self.quads.clear();
        self.added = 0;
    }

    /// Adds a sprite, if the view shows any of it.
    pub fn sprite(&mut self, sprite: &Sprite, textures: &Textures, view: &View) {
        let Sprite { order, texture, .. } = *sprite;
        let texture_size = textures[texture].picture().size();
        let Some(quad) = sprite.quad(texture_size, view) else { return };
        let (serial, next) = (self.added, self.quads.len());
        self.quads.push(quad);
        match self.entries.last_mut() {
            Some(last)
                if (last.order, last.texture, last.texture_size, last.grid)
                    == (order, texture, texture_size, None)
                    && (last.serial + 1, last.items.end) == (serial, next) =>
            {
                last.items.end += 1;
            }
            _ => self.push(Entry {
                order,
                serial,
                texture,
                texture_size,
                grid: None,
                items: next..next + 1,
            }),
        }
    }

    pub(crate) fn tiles(
        &mut self,
        order: i64,
        texture: TextureId,
        texture_size: PixelSize,
        grid: TileGrid,
        batches: impl Iterator<Item = Arc<Batch>>,
    ) {
        let start = self.batches.len();
        self.batches.extend(batches);
        let items = start..self.batches.len();
        if !items.is_empty() {
            self.push(Entry {
                order,
                serial: self.added,
                texture,
                texture_size,
                grid: Some(grid),
                items,
            });
        }
    }

    fn push(&mut self, entry: Entry) {
        self.entries.push(entry);
        self.added += 1;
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
        list.entries.iter().map(move |&Entry { order, texture, ref grid, ref items, .. }| {
            let (sampler, blend, geometry) = match grid {
                Some(grid) => (
                    Sampler::Nearest,
                    Blend::Alpha,
                    Geometry::Tiles(grid, &list.batches[items.clone()]),
                ),
                None => (
                    textures[texture].sampler,
                    textures[texture].blend,
                    Geometry::Quads(&list.quads[items.clone()]),
                ),
            };
            Draw { order, texture, sampler, blend, geometry }
        })
    }
}
