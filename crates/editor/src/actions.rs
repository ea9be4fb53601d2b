//! What each command does, and when it is not available.

use crate::command::Command;
use crate::dialogs::{AddLayer, FileChooser, Resize, TerrainForm};
use crate::tools::{BrushKind, MAX_SIZE, Tool};
use crate::{Editor, Outcome};
use eframe::egui;
use std::num::NonZeroU8;
use tilewright::autotile::TerrainKind;
use tilewright::format::Format;
use tilewright::prelude::*;
use tilewright::world::Region;
use tilewright_author::{Pen, Turn};

impl Editor {
    /// Fails with the reason if a command is not available now.
    pub(crate) fn check(&self, command: Command) -> Outcome {
        use Command::*;
        let require = |holds: bool, why: &str| if holds { Ok(()) } else { Err(why.into()) };
        let (workspace, tools) = (&self.workspace, &self.tools);
        let file = || workspace.map().ok_or("No map is open.");
        match command {
            Save => require(!workspace.file_ids().is_empty(), "No file is open."),
            Undo => require(workspace.can_undo(), "There is nothing to undo."),
            Redo => require(workspace.can_redo(), "There is nothing to redo."),
            Cut | Copy | Delete => require(tools.selection.is_some(), "Select some cells first."),
            Paste => require(tools.clip.is_some(), "Copy some cells first."),
            SaveAs | SelectAll | AddLayer | Play | Use(Tool::Ball) => Ok(file().map(drop)?),
            Resize => {
                let is_bounded = matches!(file()?.map().extent(), Extent::Bounded(_));
                require(is_bounded, "This map has no bounds.")
            }
            RemoveLayer => {
                let layer = tools.layer_in(file()?.map())?;
                let is_fixed = file()?.format == Format::Native && layer.index() < 2;
                require(!is_fixed, "A native map always has ground and solid.")
            }
            AddTerrain => Ok(file()?.map().layout().require_four_sides()?),
            Renumber => require(!self.maps_to_renumber().is_empty(), "Every map fits its atlas."),
            TurnBrush(turn) => self.check_turn(turn),
            EditTerrain | RemoveTerrain => {
                let name = tools.terrain.as_ref().filter(|_| tools.kind == BrushKind::Terrain);
                let terrains = file()?.map().terrains();
                let kind = terrains[terrains.id(name.ok_or("Choose a terrain first.")?)?].kind();
                require(kind != TerrainKind::Wang, "This terrain is part of its tileset.")
            }
            AddTilemap | RunGame | Use(Tool::Move) => {
                require(workspace.scene.is_some(), "Open a project or a scene for this.")
            }
            Light if self.canvas.shows_light => Ok(()),
            Light | Use(Tool::Water) => Ok(file()?.map().layout().require_orthogonal()?),
            _ => Ok(()),
        }
    }

    fn check_turn(&self, turn: Turn) -> Outcome {
        let (file, tools) = (self.workspace.map().ok_or("No map is open.")?, &self.tools);
        file.require_flips()?;
        let cells = match &tools.clip {
            Some(clip) if tools.is_pasting => clip.region().bounds(),
            _ if tools.kind == BrushKind::Tile => tools.stamp.cells(),
            _ => return Err("Choose a tile first.".into()),
        };
        let is_staggered = file.map().layout().orientation().stagger().is_some();
        if turn.rotates() && is_staggered && cells.area() > 1 {
            return Err(
                "On a staggered or hexagonal grid, only a single tile can be turned.".into()
            );
        }
        Ok(())
    }

    /// Whether a toggle command is on, or `None` for a command that is not a toggle.
    pub(crate) fn is_on(&self, command: Command) -> Option<bool> {
        match command {
            Command::Grid => Some(!self.canvas.hides_grid),
            Command::Colliders => Some(self.canvas.shows_colliders),
            Command::Light => Some(self.canvas.shows_light),
            Command::Regions => Some(self.canvas.navigation.shows_regions),
            Command::Objects => Some(!self.canvas.hides_objects),
            Command::RunGame => Some(self.game.is_running()),
            Command::Play => Some(self.simulation.is_playing()),
            Command::Use(tool) => Some(self.tools.tool == tool),
            _ => None,
        }
    }

    pub(crate) fn run(&mut self, command: Command, ctx: &egui::Context) {
        self.notice = None;
        self.canvas.drop_gesture();
        self.workspace.end_steps();
        let outcome = self.check(command).and_then(|()| self.perform(command, ctx));
        self.report(outcome);
        self.tools.follow(&self.workspace);
        ctx.request_repaint();
    }

    fn perform(&mut self, command: Command, ctx: &egui::Context) -> Outcome {
        use Command as C;
        match command {
            C::NewMap => self.new_map(),
            C::Open => self.dialogs.push(Box::new(FileChooser::to_open(&self.folder()))),
            C::Save => self.save(),
            C::SaveAs => self.save_as(),
            C::Quit => self.quit(),
            C::Undo => self.workspace.undo()?,
            C::Redo => self.workspace.redo()?,
            C::Cut => self.copy(ctx).and_then(|()| self.delete())?,
            C::Copy => self.copy(ctx)?,
            C::Paste => (self.tools.is_pasting, self.tools.selection) = (true, None),
            C::Delete => self.delete()?,
            C::SelectAll => {
                self.tools.selection = Some(self.workspace.map_mut()?.map().content_rect())
            }
            C::Deselect => (self.tools.is_pasting, self.tools.selection) = (false, None),
            C::Resize => self.dialogs.push(Box::new(Resize::new(self.workspace.map_mut()?.map()))),
            C::Renumber => self.offer_renumberings()?,
            C::AddLayer => self.dialogs.push(Box::<AddLayer>::default()),
            C::RemoveLayer => {
                let author = &mut self.workspace.map_mut()?.author;
                author.remove_layer(self.tools.layer_in(author.map())?)?;
            }
            C::AddTerrain => self.dialogs.push(Box::<TerrainForm>::default()),
            C::EditTerrain => {
                let terrains = self.workspace.map_mut()?.map().terrains();
                let id = terrains.id(self.tools.terrain.as_deref().unwrap_or_default())?;
                self.dialogs.push(Box::new(TerrainForm::editing(&terrains[id])));
            }
            C::RemoveTerrain => {
                let author = &mut self.workspace.map_mut()?.author;
                let name = self.tools.terrain.as_deref().unwrap_or_default();
                author.remove_terrain(author.map().terrains().id(name)?)?;
            }
            C::AddTilemap => {
                self.workspace.actor = Some(self.workspace.change_scene(|it| it.add_tilemap())?);
            }
            C::ZoomIn => self.canvas.camera.zoom_at_center(1.5),
            C::ZoomOut => self.canvas.camera.zoom_at_center(1.0 / 1.5),
            C::Fit => self.canvas.camera.fit_again(),
            C::Grid => self.canvas.hides_grid ^= true,
            C::Colliders => self.canvas.shows_colliders ^= true,
            C::Light => self.canvas.shows_light ^= true,
            C::Regions => self.canvas.navigation.shows_regions ^= true,
            C::Objects => self.canvas.hides_objects ^= true,
            C::RunGame => self.run_game(ctx),
            C::TurnBrush(turn) => {
                self.tools.turn(self.workspace.map_mut()?.map().layout(), turn)?;
                self.canvas.forget_picture();
            }
            C::Play if self.simulation.is_playing() => {
                self.simulation.stop(&mut self.workspace);
                if self.tools.tool.needs_play() {
                    self.tools.tool = Tool::Brush;
                }
            }
            C::Play => {
                self.simulation.start();
                self.simulation.drop_from_above(&mut self.workspace, self.canvas.camera.bounds());
            }
            C::Larger | C::Smaller => {
                let size = self.tools.size.get().saturating_add_signed(if command == C::Larger {
                    1
                } else {
                    -1
                });
                self.tools.size = NonZeroU8::new(size.min(MAX_SIZE)).unwrap_or(NonZeroU8::MIN);
            }
            C::Use(tool) => {
                (self.tools.tool, self.tools.is_pasting, self.tools.selection) =
                    (tool, false, None);
                self.canvas.hides_objects &= tool != Tool::Inspect;
                if tool.needs_play() {
                    self.simulation.start();
                }
            }
        }
        Ok(())
    }

    fn copy(&mut self, ctx: &egui::Context) -> Outcome {
        let (map, rect) =
            (self.workspace.map_mut()?.map(), self.tools.selection.unwrap_or_default());
        self.tools.clip = Some(map.copy(self.tools.layer_in(map)?, &Region::rect(rect)?)?);
        let cells = format!("{} x {} cells", rect.width(), rect.height());
        self.show_notice(format!("Copied {cells}."));
        // egui reports the paste shortcut only while the system clipboard holds some text.
        ctx.copy_text(cells);
        Ok(())
    }

    fn delete(&mut self) -> Outcome {
        let (file, rect) = (self.workspace.map_mut()?, self.tools.selection.unwrap_or_default());
        let eraser = Pen::new(self.tools.pen(file)?.layer, self.tools.eraser());
        Ok(file.author.edit(eraser.layer, |map| eraser.fill_rect(map, rect))?)
    }

    /// Applies the brush at the cell whose coordinates the user has typed in.
    pub(crate) fn paint_typed_cell(&mut self) -> Outcome {
        let (file, cell) = (self.workspace.map_mut()?, self.tools.typed_cell);
        let rect = file.map().extent().rect();
        if !rect.contains(cell) {
            let (first, last) =
                (rect.origin(), CellPos::new(rect.columns().end - 1, rect.rows().end - 1));
            return Err(format!(
                "Cell {cell} is outside the map, which goes from {first} to {last}."
            )
            .into());
        }
        let pen = self.tools.pen(file)?;
        file.author.dab(pen, cell)?;
        self.show_notice(format!("Painted at {cell}."));
        Ok(())
    }
}
