//! The tools, and the brush and layer that they paint with.

use crate::Outcome;
use crate::files::MapFile;
use crate::objects::ObjectPlace;
use crate::sample::Sample;
use crate::workspace::Workspace;
use std::num::NonZeroU8;
use std::path::PathBuf;
use tilewright::prelude::*;
use tilewright::world::{Brush, Clip, WriteOptions};
use tilewright_author::{Ink, Pen, TileStamp, Turn};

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
    Inspect,
    Path,
    Water,
    Ball,
}

impl Tool {
    pub(crate) const ALL: [Tool; 11] = {
        use Tool::*;
        [Brush, Eraser, Rectangle, Fill, Pick, Select, Move, Inspect, Path, Water, Ball]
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
            Tool::Inspect => {
                "Click an object to read its properties, and again for the one under it."
            }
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
    /// The values of an LDtk IntGrid.
    Value,
}

pub(crate) fn is_int_grid(layer: &Layer) -> bool {
    layer.info().ldtk.as_ref().is_some_and(|ldtk| ldtk.is_int_grid)
}

/// The selected tool, brush and layer. The layer is held by index and the terrain by name, since an
/// undo may change their ids.
pub(crate) struct Toolbox {
    pub(crate) tool: Tool,
    pub(crate) kind: BrushKind,
    /// The tile to paint with, or a block of tiles.
    pub(crate) stamp: TileStamp,
    pub(crate) value: u32,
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
    /// The object whose properties are shown.
    pub(crate) inspected: Option<ObjectPlace>,
    /// The map that the brush was chosen for.
    brush_chosen_for: Option<PathBuf>,
}

impl Default for Toolbox {
    fn default() -> Toolbox {
        let (tool, kind, value, terrain, layer, typed_cell) = Default::default();
        let (selection, clip, is_pasting, inspected, brush_chosen_for) = Default::default();
        let (stamp, size) = (Tile::EMPTY.into(), NonZeroU8::MIN);
        Toolbox {
            tool,
            kind,
            stamp,
            value,
            terrain,
            size,
            layer,
            typed_cell,
            selection,
            clip,
            is_pasting,
            inspected,
            brush_chosen_for,
        }
    }
}

impl Toolbox {
    pub(crate) fn forget_map(&mut self) {
        (self.tool, self.brush_chosen_for, self.is_pasting) = (Tool::Brush, None, false);
    }

    /// Keeps the brush and the layer when the painted map has only moved to another file.
    pub(crate) fn keep_brush(&mut self, workspace: &Workspace) {
        self.brush_chosen_for = workspace.map().map(|file| file.disk.path().to_owned());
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
        if self.kind == BrushKind::Value && !map.layers().any(|(_, layer)| is_int_grid(layer)) {
            self.kind = BrushKind::Tile;
        }
    }

    /// Chooses a layer and a brush with which the user's first drag makes a visible change.
    fn choose_first_brush(&mut self, file: &MapFile, textures: &Textures) {
        let map = file.map();
        let rank = |layer: &Layer| {
            (file.is_shown(layer.info()), layer.role() == Role::Colliding, layer.sorting_order())
        };
        self.layer =
            map.layers().max_by_key(|(_, layer)| rank(layer)).map_or(0, |(id, _)| id.index());

        let sample = Sample::of(file);
        (self.stamp, self.inspected) = (sample.contrasting_tile(textures).into(), None);
        let terrain = sample.rarest_terrain().filter(|_| map.layout().require_four_sides().is_ok());
        self.terrain = terrain.map(|terrain| terrain.name().to_owned());
        self.kind = if terrain.is_some() { BrushKind::Terrain } else { BrushKind::Tile };
        (self.selection, self.brush_chosen_for) = (None, Some(file.disk.path().to_owned()));
    }

    pub(crate) fn layer_in(&self, map: &Map) -> Outcome<LayerId> {
        Ok(map.layers().nth(self.layer).ok_or("the map has no layer of tiles; add one")?.0)
    }

    /// Returns the pen for the selected tool. It fails if the layer is hidden, since the user could
    /// not see the result. Values show as an overlay, even on a hidden layer.
    pub(crate) fn pen(&self, file: &MapFile) -> Outcome<Pen> {
        let (map, layer) = (file.map(), self.layer_in(file.map())?);
        let (name, paints_values) = (map.layer(layer).name(), self.kind == BrushKind::Value);
        if paints_values && !is_int_grid(map.layer(layer)) {
            return Err(
                format!("Layer {name:?} is not an IntGrid. Choose a value from the list.").into()
            );
        } else if !paints_values && !file.is_shown(map.layer(layer).info()) {
            return Err(format!("Layer {name:?} is hidden. Show it to paint on it.").into());
        }
        let ink = match (self.kind, &self.terrain) {
            _ if self.tool == Tool::Eraser => self.eraser(),
            (BrushKind::Tile, _) if self.stamp.cells().area() > 1 => Ink::Stamp(self.stamp),
            (BrushKind::Tile, _) => self.first_tile().into(),
            (BrushKind::Value, _) => Ink::Value(self.value),
            (BrushKind::Terrain, None) => self.eraser(),
            (BrushKind::Terrain, Some(name)) => map.terrains().id(name)?.into(),
        };
        Ok(Pen::new(layer, ink).with_size(self.size))
    }

    pub(crate) fn eraser(&self) -> Ink {
        match self.kind {
            BrushKind::Tile => Tile::EMPTY.into(),
            BrushKind::Terrain => Brush::Terrain(None).into(),
            BrushKind::Value => Ink::Value(0),
        }
    }

    /// The tile to paint with, or the top left one of the stamp.
    pub(crate) fn first_tile(&self) -> Tile {
        self.stamp.tile_at(CellPos::default())
    }

    /// Mirrors or turns the clip while it is being pasted, and else the stamp.
    pub(crate) fn turn(&mut self, layout: Layout, turn: Turn) -> Outcome {
        match &mut self.clip {
            Some(clip) if self.is_pasting => *clip = turn.clip(layout, clip)?,
            _ => self.stamp = self.stamp.turned(layout, turn),
        }
        Ok(())
    }

    pub(crate) fn paste_options(&self) -> WriteOptions {
        let mut options = WriteOptions::default();
        (options.skip_empty, options.reframe) = (true, self.kind == BrushKind::Terrain);
        options
    }

    /// Picks the brush from a cell of the selected layer, or else from the topmost visible layer
    /// that has a tile there. While values are painted, it picks the selected layer's value.
    pub(crate) fn pick(&mut self, file: &MapFile, cell: CellPos) {
        let map = file.map();
        if let Some((_, layer)) =
            map.layers().nth(self.layer).filter(|_| self.kind == BrushKind::Value)
        {
            self.value = layer.values().get(cell);
            return self.switch_to_painting();
        }
        let filled = map
            .layers()
            .filter(|(_, it)| file.is_shown(it.info()) && !it.tiles().get(cell).is_empty());
        let found =
            filled.max_by_key(|(id, layer)| (id.index() == self.layer, layer.sorting_order()));
        let Some((id, layer)) = found else { return };
        (self.layer, self.stamp) = (id.index(), layer.tiles().get(cell).into());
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
