//! The tools, and the brush and layer that they paint with.

use crate::Outcome;
use crate::files::MapFile;
use crate::sample::Sample;
use crate::workspace::Workspace;
use std::num::NonZeroU8;
use std::path::PathBuf;
use tilewright::prelude::*;
use tilewright::world::{Brush, Clip, WriteOptions};
use tilewright_author::Pen;

pub(crate) const MAX_SIZE: u8 = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tool {
    #[default]
    Brush,
    Eraser,
    Rectangle,
    Fill,
    Pick,
    Select,
    Move,
    Path,
    Water,
    Ball,
}

impl Tool {
    pub(crate) const ALL: [Tool; 10] = {
        use Tool::*;
        [Brush, Eraser, Rectangle, Fill, Pick, Select, Move, Path, Water, Ball]
    };

    pub(crate) fn needs_play(self) -> bool {
        matches!(self, Tool::Water | Tool::Ball)
    }

    pub(crate) fn hint(self) -> &'static str {
        match self {
            Tool::Brush => "Drag to paint. Shift-click draws a line, and right-click picks.",
            Tool::Eraser => "Drag to erase.",
            Tool::Rectangle => "Drag to fill a rectangle.",
            Tool::Fill => "Click to fill the cells that are alike and joined.",
            Tool::Pick => "Click a cell to paint with what it has.",
            Tool::Select => "Drag to select cells, then copy, cut or delete them.",
            Tool::Move => "Drag a map or a marker. Shift frees maps from the grid.",
            Tool::Path => {
                "Drag from a start to a goal. The path follows your edits, and a click takes it away."
            }
            Tool::Water => "Hold the button to pour water. It is not saved.",
            Tool::Ball => "Click to drop a ball. It is not saved.",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum BrushKind {
    #[default]
    Tile,
    Terrain,
}

/// The selected tool, brush and layer. The layer is held by index and the terrain by name, since an
/// undo may change their ids.
pub(crate) struct Toolbox {
    pub(crate) tool: Tool,
    pub(crate) kind: BrushKind,
    pub(crate) tile: Tile,
    /// The name of the terrain to paint with. `None` erases terrain.
    pub(crate) terrain: Option<String>,
    pub(crate) size: NonZeroU8,
    pub(crate) layer: usize,
    /// The cell whose coordinates the user has typed in under the palette.
    pub(crate) typed_cell: CellPos,
    pub(crate) selection: Option<CellRect>,
    pub(crate) clip: Option<Clip>,
    /// Whether the clip follows the pointer, until a click puts it down.
    pub(crate) is_pasting: bool,
    /// The map that the brush was chosen for.
    brush_chosen_for: Option<PathBuf>,
}

impl Default for Toolbox {
    fn default() -> Toolbox {
        let (tool, kind, tile, terrain, layer, typed_cell) = Default::default();
        let (selection, clip, is_pasting, brush_chosen_for) = Default::default();
        let size = NonZeroU8::MIN;
        Toolbox {
            tool,
            kind,
            tile,
            terrain,
            size,
            layer,
            typed_cell,
            selection,
            clip,
            is_pasting,
            brush_chosen_for,
        }
    }
}

impl Toolbox {
    pub(crate) fn forget_map(&mut self) {
        (self.tool, self.brush_chosen_for, self.is_pasting) = (Tool::Brush, None, false);
    }

    /// Keeps the selected layer and terrain valid for the map that is being painted.
    pub(crate) fn follow(&mut self, workspace: &Workspace) {
        let Some(file) = workspace.map() else { return };
        if self.brush_chosen_for.as_deref() != Some(file.disk.path()) {
            self.choose_first_brush(file, &workspace.textures);
        }
        let map = file.map();
        self.layer = self.layer.min(map.layers().len().saturating_sub(1));
        if self.terrain.as_ref().is_some_and(|name| map.terrains().id(name).is_err()) {
            (self.kind, self.terrain) = (BrushKind::Tile, None);
        }
    }

    /// Chooses a layer and a brush with which the user's first drag makes a visible change.
    fn choose_first_brush(&mut self, file: &MapFile, textures: &Textures) {
        let map = file.map();
        let rank = |layer: &Layer| {
            (file.is_shown(layer), layer.role() == Role::Colliding, layer.sorting_order())
        };
        self.layer =
            map.layers().max_by_key(|(_, layer)| rank(layer)).map_or(0, |(id, _)| id.index());

        let sample = Sample::of(file);
        self.tile = sample.contrasting_tile(textures);
        let terrain = sample.rarest_terrain().filter(|_| map.layout().require_four_sides().is_ok());
        self.terrain = terrain.map(|terrain| terrain.name().to_owned());
        self.kind = if terrain.is_some() { BrushKind::Terrain } else { BrushKind::Tile };
        (self.selection, self.brush_chosen_for) = (None, Some(file.disk.path().to_owned()));
    }

    pub(crate) fn layer_in(&self, map: &Map) -> Outcome<LayerId> {
        Ok(map.layers().nth(self.layer).ok_or("the map has no layer of tiles; add one")?.0)
    }

    /// Returns the pen for the selected tool. It fails if the layer is hidden, since the user could
    /// not see the result.
    pub(crate) fn pen(&self, file: &MapFile) -> Outcome<Pen> {
        let (map, layer) = (file.map(), self.layer_in(file.map())?);
        if !file.is_shown(map.layer(layer)) {
            return Err(format!(
                "Layer {:?} is hidden. Show it to paint on it.",
                map.layer(layer).name()
            )
            .into());
        }
        let brush = match (self.kind, &self.terrain) {
            _ if self.tool == Tool::Eraser => self.eraser(),
            (BrushKind::Tile, _) => Brush::Tile(self.tile),
            (BrushKind::Terrain, None) => Brush::Terrain(None),
            (BrushKind::Terrain, Some(name)) => map.terrains().id(name)?.into(),
        };
        Ok(Pen::new(layer, brush).with_size(self.size))
    }

    pub(crate) fn eraser(&self) -> Brush {
        match self.kind {
            BrushKind::Tile => Brush::Tile(Tile::EMPTY),
            BrushKind::Terrain => Brush::Terrain(None),
        }
    }

    pub(crate) fn paste_options(&self) -> WriteOptions {
        let mut options = WriteOptions::default();
        (options.skip_empty, options.reframe) = (true, self.kind == BrushKind::Terrain);
        options
    }

    /// Picks the brush from a cell of the selected layer, or else from the topmost visible layer
    /// that has a tile there.
    pub(crate) fn pick(&mut self, file: &MapFile, cell: CellPos) {
        let map = file.map();
        let filled =
            map.layers().filter(|(_, it)| file.is_shown(it) && !it.tiles().get(cell).is_empty());
        let found =
            filled.max_by_key(|(id, layer)| (id.index() == self.layer, layer.sorting_order()));
        let Some((id, layer)) = found else { return };
        (self.layer, self.tile) = (id.index(), layer.tiles().get(cell));
        match map.terrain(id, cell) {
            Some(terrain) => self.terrain = Some(map.terrains()[terrain].name().to_owned()),
            None => self.kind = BrushKind::Tile,
        }
        self.switch_to_painting();
    }

    /// Switches to a tool that paints, since a user who has chosen a brush wants to paint with it.
    pub(crate) fn switch_to_painting(&mut self) {
        self.is_pasting = false;
        if !matches!(self.tool, Tool::Rectangle | Tool::Fill) {
            self.tool = Tool::Brush;
        }
    }
}
