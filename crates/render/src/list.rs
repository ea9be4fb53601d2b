use crate::{
    Batch, Blend, Draw, Geometry, Quad, Run, Sampler, Sprite, TextureId, Textures, TileGrid, View,
};
use std::{ops::Range, sync::Arc};
use tilewright_grid::{PixelSize, Rgba, Vec2};

/// The foot of what is not sorted by y, which covers all of its order that is.
const UNSORTED: f64 = f64::INFINITY;

/// What the items of one draw have in common.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Style {
    order: i64,
    /// The row of the screen on which they stand.
    foot: f64,
    blend: Blend,
    texture: TextureId,
}

#[derive(Clone, Debug)]
struct Entry {
    style: Style,
    /// The place in the order of submission, which breaks ties.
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

/// What the tiles of one layer are drawn on.
#[derive(Clone, Copy)]
pub(crate) struct Canvas<'a> {
    pub(crate) order: i64,
    pub(crate) blend: Blend,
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
    /// For each quad, the row of the screen on which it stands.
    feet: Vec<f64>,
    /// The orders whose draws are sorted by y.
    sorted_orders: Vec<i64>,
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
        self.feet.clear();
        self.sorted_orders.clear();
        self.added = 0;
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
            self.note(style, textures, Kind::Quads, self.quads.len());
        }
    }

    pub(crate) fn batch(&mut self, batch: Arc<Batch>, on: Canvas<'_>, texture: TextureId) {
        self.batches.push(batch);
        let style = Style { order: on.order, foot: UNSORTED, blend: on.blend, texture };
        self.note(style, on.textures, Kind::Batches(on.grid), self.batches.len());
    }

    /// `foot` is the row of the screen on which it stands, if its layer is sorted by y.
    pub(crate) fn run(&mut self, run: Run, on: Canvas<'_>, texture: TextureId, foot: Option<f64>) {
        self.runs.push(run);
        let style =
            Style { order: on.order, foot: foot.unwrap_or(UNSORTED), blend: on.blend, texture };
        self.note(style, on.textures, Kind::Runs(on.grid), self.runs.len());
    }

    /// Has the sprites of an order drawn from the top of the screen down, by their [`Sprite::foot`].
    /// A layer that is sorted by y does that for its own order.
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
        for place in 0..self.entries.len() {
            if is_sorted(&self.entries[place]) {
                let whole = self.entries[place].clone();
                let mut parts = whole.items.clone().map(|quad| {
                    let style = Style { foot: self.feet[quad], ..whole.style };
                    Entry { style, items: quad..quad + 1, ..whole }
                });
                self.entries[place] = parts.next().expect("no entry is empty");
                self.entries.extend(parts);
            }
        }
    }

    /// Keeps what comes next out of the last draw, as the chunks of another layer must be.
    pub(crate) fn end_draw(&mut self) {
        self.added += 1;
    }

    /// Adds the item before `end` to the last draw if it fits there, and else starts a new one.
    fn note(&mut self, style: Style, textures: &Textures, kind: Kind, end: usize) {
        let (serial, texture_size) = (self.added, textures[style.texture].picture().size());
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
    /// How many of its entries are drawn.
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

    /// This frame with no more than its first `count` draws.
    pub fn first(self, count: usize) -> Frame<'a> {
        Frame { count: count.min(self.count), ..self }
    }

    /// The draws, from back to front.
    pub fn draws(&self) -> impl ExactSizeIterator<Item = Draw<'a>> + Clone + use<'a> {
        let Frame { list, count, textures, .. } = *self;
        list.entries[..count].iter().map(move |&Entry { style, ref kind, ref items, .. }| {
            let Style { order, blend, texture, .. } = style;
            let geometry = match kind {
                Kind::Batches(grid) => Geometry::Tiles(grid, &list.batches[items.clone()]),
                Kind::Runs(grid) => Geometry::Placed(grid, &list.runs[items.clone()]),
                Kind::Quads => Geometry::Quads(&list.quads[items.clone()]),
            };
            let sampler =
                if *kind == Kind::Quads { textures[texture].sampler } else { Sampler::Nearest };
            Draw { order, texture, sampler, blend, geometry }
        })
    }
}
