use super::file_list::FileList;
use super::form::{Footer, consume_closing_keys, number_field, text_field};
use crate::editor::{Dialog, DialogStatus};
use crate::files::new::MapPlan;
use crate::files::{OpenFile, file_error, listing};
use crate::{Editor, Outcome, palette, theme};
use eframe::egui::{self, DragValue, Sense, TextureHandle, Ui, vec2};
use std::path::{Path, PathBuf};
use tilewright::format::{self, Folder, Format};
use tilewright::grid::PixelRect;
use tilewright::prelude::{Picture, PixelSize, Vec2};
use tilewright_player::ProjectView;

/// The player's pixels in one world unit. The default cell size shows each pixel of the atlas as
/// one pixel of the screen.
const PIXELS_PER_UNIT: f64 = 100.0;

/// Makes an empty map from an atlas image.
pub(crate) struct NewMap {
    /// The `maps` folder of the open project, if there is one. `file` is then relative to it.
    project_maps: Option<Folder>,
    file: String,
    images: FileList,
    atlas: Option<AtlasImage>,
    plan: MapPlan,
    footer: Footer,
}

struct AtlasImage {
    path: PathBuf,
    picture: Result<(PixelSize, TextureHandle), String>,
}

impl NewMap {
    pub(crate) fn alone(path: &Path) -> NewMap {
        let whole = std::path::absolute(path).unwrap_or_default();
        NewMap::new(None, path.to_string_lossy().into_owned(), &Folder::images_of(&whole))
    }

    pub(crate) fn in_project(project: &ProjectView) -> NewMap {
        let mut names = (1..).map(|number| format!("level{number}.tilemap.json"));
        let name = names.find(|name| !project.maps().path().join(name).exists());
        NewMap::new(Some(project.maps()), name.unwrap_or_default(), &project.images())
    }

    /// Preselects the first image in or near `images`, so that the user may not have to choose one.
    fn new(project_maps: Option<Folder>, file: String, images: &Folder) -> NewMap {
        let images = std::path::absolute(images.path()).unwrap_or_default();
        let near: Vec<_> = [images.join("tiles")]
            .into_iter()
            .chain(images.ancestors().take(3).map(Path::to_owned))
            .collect();
        let entries =
            near.iter().flat_map(|it| listing::entries(it, listing::is_image).unwrap_or_default());
        let start = entries
            .into_iter()
            .find(|entry| entry.is_file())
            .or_else(|| near.iter().find(|it| it.is_dir()).cloned());
        let plan = MapPlan { tile: PixelSize::new(16, 16), width: 40, height: 22, cell_size: 0.16 };
        let images = FileList::new(&start.unwrap_or(".".into()), listing::is_image);
        NewMap { project_maps, file, images, atlas: None, plan, footer: Footer::default() }
    }

    fn load_atlas(&mut self, ui: &Ui) {
        let path = self.images.path();
        if self.atlas.as_ref().is_some_and(|atlas| atlas.path == path) {
            return;
        }
        let load = || -> Outcome<_> {
            let picture = Picture::decode(&format::read_bytes(path)?)?;
            Ok((
                picture.size(),
                palette::upload(ui, &picture, PixelRect::new(0, 0, picture.size()), 1024),
            ))
        };
        let picture = match path.is_file() {
            true => load().map_err(|why| file_error(path, why).to_string()),
            false => Err("Choose the image that has the tiles.".to_owned()),
        };
        self.atlas = Some(AtlasImage { path: path.to_owned(), picture });
    }

    fn show_atlas(&self, ui: &mut Ui) {
        let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), 226.0), Sense::hover());
        ui.painter().rect_filled(room, 4, theme::LIST_BACKGROUND);
        let (size, texture) = match self.atlas.as_ref().map(|atlas| &atlas.picture) {
            Some(Ok(picture)) => picture,
            Some(Err(why)) => {
                ui.place(room.shrink(8.0), egui::Label::new(why).wrap());
                return;
            }
            None => return,
        };
        let rect = palette::paint_fitted(ui, texture, room.shrink(6.0));
        let step = vec2(self.plan.tile.width as f32, self.plan.tile.height as f32) * rect.width()
            / size.width as f32;
        if step.min_elem() >= 3.0 {
            let stroke = egui::Stroke::new(1.0, theme::ACCENT.gamma_multiply(0.6));
            for column in 0..=size.width / self.plan.tile.width {
                ui.painter().vline(rect.left() + column as f32 * step.x, rect.y_range(), stroke);
            }
            for row in 0..=size.height / self.plan.tile.height {
                ui.painter().hline(rect.x_range(), rect.top() + row as f32 * step.y, stroke);
            }
        }
    }

    fn show_fields(&mut self, ui: &mut Ui) {
        let MapPlan { tile, width, height, cell_size } = &mut self.plan;
        let pair = |ui: &mut Ui, name: &str, [across, down]: [&mut u32; 2], note: &str| {
            ui.label(format!("{name} size"));
            ui.horizontal(|ui| {
                number_field(
                    ui,
                    &format!("{name} width"),
                    DragValue::new(across).range(1..=u16::MAX).speed(0.2),
                );
                ui.label("x");
                number_field(
                    ui,
                    &format!("{name} height"),
                    DragValue::new(down).range(1..=u16::MAX).speed(0.2),
                );
                ui.label(note);
            });
            ui.end_row();
        };
        let image = self.atlas.as_ref().and_then(|atlas| atlas.picture.as_ref().ok());
        let note = image.map(|(size, _)| {
            let is_exact = size.width % tile.width == 0 && size.height % tile.height == 0;
            let rest = if is_exact { "" } else { ", with pixels left over" };
            format!(
                ", which makes {} x {} tiles{rest}",
                size.width / tile.width,
                size.height / tile.height
            )
        });
        let before = tile.width;
        pair(
            ui,
            "Tile",
            [&mut tile.width, &mut tile.height],
            &format!("pixels{}", note.unwrap_or_default()),
        );
        if tile.width != before && *cell_size == f64::from(before) / PIXELS_PER_UNIT {
            *cell_size = f64::from(tile.width) / PIXELS_PER_UNIT;
        }
        pair(ui, "Map", [width, height], "cells");
        if matches!(Format::of(&self.file), Ok(Format::Native) | Err(_)) {
            ui.label("Cell size");
            ui.horizontal(|ui| {
                number_field(ui, "Cell size", DragValue::new(cell_size).speed(0.01));
                ui.label("world units; the player draws one unit 100 pixels wide");
            });
            ui.end_row();
        }
        ui.label(if self.project_maps.is_some() { "File in maps" } else { "File" });
        text_field(ui, "Map file", &mut self.file, 500.0);
        ui.end_row();
    }

    fn create(&self, editor: &mut Editor) -> Outcome {
        let atlas = self.atlas.as_ref().ok_or("choose an image")?;
        let (size, _) = atlas.picture.as_ref().map_err(String::as_str)?;
        let mut name = self.file.trim().to_owned();
        if Path::new(&name).extension().is_none() && !name.is_empty() {
            name += ".tilemap.json";
        }
        let Some(maps) = &self.project_maps else {
            self.plan.create(Path::new(&name), &atlas.path, *size)?;
            editor.open_path(Path::new(&name));
            return Ok(());
        };
        if let Err(outside @ format::PathError::NotRelative(_)) = maps.resolve(&name) {
            return Err(outside.into());
        }
        self.plan.create(&maps.path().join(&name), &atlas.path, *size)?;
        editor.canvas.camera.fit_again();
        editor.add_to_scene(&name)
    }
}

impl Editor {
    /// Assigns a new map to the selected Tilemap if that has none. Otherwise it adds a Tilemap for
    /// the map, centred on the game's screen.
    fn add_to_scene(&mut self, resource: &str) -> Outcome {
        let workspace = &mut self.workspace;
        let selected = workspace.actor;
        workspace.forget_problems();
        let (actor, is_new) = workspace.change_scene(|scene| {
            let is_empty = |&at: &usize| {
                scene.actors()[at].tilemap.as_ref().is_some_and(|it| it.resource.is_empty())
            };
            let empty = selected.filter(is_empty);
            let actor = empty.map_or_else(|| scene.add_tilemap(), Ok)?;
            scene.set_resource(actor, resource).map(|()| (actor, empty.is_none()))
        })?;
        workspace.actor = Some(actor);
        let Some(map) = workspace.map().filter(|_| is_new).map(|file| file.map()) else {
            return Ok(());
        };
        let middle = map.layout().bounds(map.extent().rect()).center();
        let corner = Vec2::new((middle.x * -1e6).round(), (middle.y * -1e6).round()) / 1e6;
        workspace.change_scene(|scene| scene.move_actor(actor, corner).map(|()| scene.end_step()))
    }
}

impl Dialog for NewMap {
    fn title(&self) -> &str {
        "New map from an atlas"
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> DialogStatus {
        ui.set_width(640.0);
        self.load_atlas(ui);
        ui.columns_const(|[left, right]| {
            consume_closing_keys(&self.images.show(left, "Atlas image", 190.0).field);
            self.show_atlas(right);
        });
        self.load_atlas(ui);
        ui.add_space(4.0);
        egui::Grid::new("plan")
            .num_columns(2)
            .spacing([12.0, 6.0])
            .show(ui, |ui| self.show_fields(ui));
        let mut footer = std::mem::take(&mut self.footer);
        let status = footer.show(ui, "Create", || self.create(editor));
        self.footer = footer;
        status
    }
}
