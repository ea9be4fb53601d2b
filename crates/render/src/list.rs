use crate::{
    Batch, Blend, Draw, Geometry, Quad, Run, Sampler, Sprite, TextureId, Textures, TileGrid, View,
};
use std::{ops::Range, sync::Arc};
use tilewright_grid::{PixelSize, Rgba, Vec2};

/// The `foot` of draws that are not sorted by y. They cover the sorted draws of the same order.
const UNSORTED: f64 = f64::INFINITY;

/// What the items of one draw have in common.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Style {
    order: i64,
    /// The screen y by which the items are sorted, or [`UNSORTED`].
    foot: f64,
    blend: Blend,
    texture: TextureId,
}

#[derive(Clone, Debug)]
struct Entry {
    style: Style,
    /// The entry's number in the order of submission, which breaks ties.
    serial: usize,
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

/// What all tile draws of one layer have in common.
#[derive(Clone, Copy)]
pub(crate) struct LayerStyle<'a> {
    pub(crate) order: i64,
    pub(crate) blend: Blend,
    pub(crate) grid: TileGrid,
    pub(crate) textures: &'a Textures,
}

/// Collects the draws of one frame. A list that is cleared and refilled each frame reuses its
/// memory.
#[derive(Clone, Debug, Default)]
pub struct DrawList {
    entries: Vec<Entry>,
    batches: Vec<Arc<Batch>>,
    runs: Vec<Run>,
    quads: Vec<Quad>,
    /// For each quad, the screen y by which it is sorted if its order is sorted by y.
    feet: Vec<f64>,
    /// The orders whose draws are sorted by y.
    sorted_orders: Vec<i64>,
    next_serial: usize,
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
        self.feet.clear();
        self.sorted_orders.clear();
        self.next_serial = 0;
    }

    /// Adds a sprite, if the view shows any of it and `textures` has its texture.
    pub fn sprite(&mut self, sprite: &Sprite, textures: &Textures, view: &View) {
        let Some(texture) = textures.get(sprite.texture) else { return };
        if let Some(quad) = sprite.quad(texture.picture().size(), view) {
            let lowest =
                || f64::from(quad.origin[1] + quad.right[1].max(0.0) + quad.down[1].max(0.0));
            self.feet
                .push(sprite.foot.map_or_else(lowest, |y| view.to_screen(Vec2::new(0.0, y)).y));
            self.quads.push(quad);
            let blend = sprite.blend.unwrap_or(texture.blend);
            let style =
                Style { order: sprite.order, foot: UNSORTED, blend, texture: sprite.texture };
            self.add_item(style, textures, Kind::Quads, self.quads.len());
        }
    }

    pub(crate) fn batch(&mut self, batch: Arc<Batch>, layer: LayerStyle<'_>, texture: TextureId) {
        self.batches.push(batch);
        let style = Style { order: layer.order, foot: UNSORTED, blend: layer.blend, texture };
        self.add_item(style, layer.textures, Kind::Batches(layer.grid), self.batches.len());
    }

    /// Adds a run of placed tiles. `foot` is the screen y to sort it by, if its layer is sorted by
    /// y.
    pub(crate) fn run(
        &mut self,
        run: Run,
        layer: LayerStyle<'_>,
        texture: TextureId,
        foot: Option<f64>,
    ) {
        self.runs.push(run);
        let style = Style {
            order: layer.order,
            foot: foot.unwrap_or(UNSORTED),
            blend: layer.blend,
            texture,
        };
        self.add_item(style, layer.textures, Kind::Runs(layer.grid), self.runs.len());
    }

    /// Sorts the sprites of one order by their [`Sprite::foot`], so that they are drawn from the
    /// top of the screen down. Drawing a layer that is sorted by y does this for the layer's own
    /// order.
    pub fn sort_by_y(&mut self, order: i64) {
        if !self.sorted_orders.contains(&order) {
            self.sorted_orders.push(order);
        }
    }

    /// Gives each sprite of a sorted order an entry of its own.
    fn split_sorted_sprites(&mut self) {
        let is_sorted = |entry: &Entry| {
            entry.kind == Kind::Quads && self.sorted_orders.contains(&entry.style.order)
        };
        for index in 0..self.entries.len() {
            if is_sorted(&self.entries[index]) {
                let whole = self.entries[index].clone();
                let mut parts = whole.items.clone().map(|quad| {
                    let style = Style { foot: self.feet[quad], ..whole.style };
                    Entry { style, items: quad..quad + 1, ..whole }
                });
                self.entries[index] = parts.next().expect("no entry is empty");
                self.entries.extend(parts);
            }
        }
    }

    /// Ends the last draw, so that the chunks of another layer are not merged into it.
    pub(crate) fn end_draw(&mut self) {
        self.next_serial += 1;
    }

    /// Adds the item at index `end - 1` to the last draw if their settings match, and otherwise
    /// starts a new draw.
    fn add_item(&mut self, style: Style, textures: &Textures, kind: Kind, end: usize) {
        let (serial, texture_size) = (self.next_serial, textures[style.texture].picture().size());
        match self.entries.last_mut() {
            Some(last)
                if (last.style, last.texture_size, last.kind) == (style, texture_size, kind)
                    && (last.serial + 1, last.items.end + 1) == (serial, end) =>
            {
                last.items.end = end;
            }
            _ => {
                let items = end - 1..end;
                self.entries.push(Entry { style, serial, texture_size, kind, items });
                self.next_serial += 1;
            }
        }
    }

    /// Sorts the draws by their order, and returns them as a frame for a screen of `size` that is
    /// first filled with `background`. Draws of equal order stay as they were added, unless they
    /// are sorted by y.
    ///
    /// Draws show their textures as they are now. A draw is left out if its texture has changed
    /// size since the draw was added.
    pub fn frame<'a>(
        &'a mut self,
        textures: &'a Textures,
        size: PixelSize,
        background: Rgba,
    ) -> Frame<'a> {
        self.entries.retain(|entry| {
            textures
                .get(entry.style.texture)
                .is_some_and(|now| now.picture().size() == entry.texture_size)
        });
        if !self.sorted_orders.is_empty() {
            self.split_sorted_sprites();
        }
        self.entries.sort_unstable_by(|a, b| {
            let by_place =
                a.style.order.cmp(&b.style.order).then(a.style.foot.total_cmp(&b.style.foot));
            by_place.then((a.serial, a.items.start).cmp(&(b.serial, b.items.start)))
        });
        Frame { list: self, count: self.entries.len(), textures, size, background }
    }
}

/// Everything that a backend needs for one picture.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    list: &'a DrawList,
    /// How many of the list's entries are drawn.
    count: usize,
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

    /// Returns this frame with at most its first `count` draws.
    pub fn first(self, count: usize) -> Frame<'a> {
        Frame { count: count.min(self.count), ..self }
    }

    /// The draws, from back to front.
    pub fn draws(&self) -> impl ExactSizeIterator<Item = Draw<'a>> + Clone + use<'a> {
        let Frame { list, count, textures, .. } = *self;
        list.entries[..count].iter().map(move |&Entry { style, ref kind, ref items, .. }| {
            let Style { order, foot, blend, texture } = style;
            let geometry = match kind {
                Kind::Batches(grid) => Geometry::Tiles(grid, &list.batches[items.clone()]),
                Kind::Runs(grid) => Geometry::Placed(grid, &list.runs[items.clone()]),
                Kind::Quads => Geometry::Quads(&list.quads[items.clone()]),
            };
            let sampler =
                if *kind == Kind::Quads { textures[texture].sampler } else { Sampler::Nearest };
            Draw {
                order,
                foot: (foot != UNSORTED).then_some(foot),
                texture,
                sampler,
                blend,
                geometry,
            }
        })
    }
}
