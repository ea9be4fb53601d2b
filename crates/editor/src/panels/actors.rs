//! The panel that lists and edits the scene's actors that have a Tilemap.

use crate::command::Command;
use crate::files::listing;
use crate::{Editor, Outcome, theme};
use eframe::egui::{self, ComboBox, DragValue, Ui};
use tilewright_player::{ActorView, ProjectView};

const NO_MAP: &str = "(no map)";

impl Editor {
    pub(super) fn show_actors(&mut self, ui: &mut Ui) {
        let Some(scene) = &self.workspace.scene else { return };
        let (project, open) = (scene.project.clone(), scene.disk.name());
        theme::section(ui, "Scene", |ui| {
            self.button(ui, Command::AddTilemap);
            let scenes = ComboBox::from_id_salt("scene").width(ui.available_width()).truncate();
            let scenes = scenes.selected_text(open.trim_end_matches(".scene"));
            scenes
                .show_ui(ui, |ui| self.list_scenes(ui, &project, &open))
                .response
                .accessible_name("Scene file");
        });

        let Some(scene) = &self.workspace.scene else { return };
        let actors = scene.actors().iter().enumerate();
        let list = |ui: &mut Ui| {
            for (index, actor, tilemap) in
                actors.filter_map(|(at, it)| Some((at, it, it.tilemap.as_ref()?)))
            {
                let name = if actor.name.is_empty() { "(unnamed)" } else { &actor.name };
                let note = match tilemap.resource.rsplit('/').next() {
                    None | Some("") => NO_MAP,
                    Some(file) => file.trim_end_matches(".tilemap.json"),
                };
                if theme::row(ui, self.workspace.actor == Some(index), name, note).clicked() {
                    self.workspace.actor = Some(index);
                }
            }
            if self.workspace.actor.is_none() {
                ui.weak("No actor has a Tilemap.");
            }
        };
        theme::list_box(ui, |ui| {
            egui::ScrollArea::vertical().id_salt("actors").max_height(82.0).show(ui, list)
        });

        if let Some((index, actor)) =
            self.workspace.actor.map(|at| (at, scene.actors()[at].clone()))
        {
            let outcome = self.show_actor(ui, &project, index, &actor);
            self.report(outcome);
        }
        ui.add_space(6.0);
    }

    fn list_scenes(&mut self, ui: &mut Ui, project: &ProjectView, open: &str) {
        for name in listing::resources(&project.scenes(), listing::is_scene) {
            if ui.selectable_label(name == open, name.trim_end_matches(".scene")).clicked()
                && name != open
            {
                let path = project.scenes().path().join(name);
                self.resolve_edits_then(move |editor| editor.open_path(&path));
            }
        }
    }

    fn show_actor(
        &mut self,
        ui: &mut Ui,
        project: &ProjectView,
        index: usize,
        actor: &ActorView,
    ) -> Outcome {
        let resource = actor.tilemap.as_ref().map_or("", |tilemap| &tilemap.resource);
        let (mut position, mut chosen) = (actor.position.unwrap_or_default(), None);
        let shown = |name: &str| if name.is_empty() { NO_MAP } else { name }.to_owned();
        let caption = |ui: &mut Ui, text| {
            let start = ui.cursor().left();
            ui.label(text);
            ui.add_space(start + 66.0 - ui.cursor().left());
        };
        ui.horizontal(|ui| {
            caption(ui, "Resource");
            let maps = ComboBox::from_id_salt("resource").width(ui.available_width()).truncate();
            let list = |ui: &mut Ui| {
                for name in [String::new()]
                    .into_iter()
                    .chain(listing::resources(&project.maps(), listing::is_map))
                {
                    if ui.selectable_label(name == resource, shown(&name)).clicked() {
                        chosen = Some(name);
                    }
                }
            };
            maps.selected_text(shown(resource))
                .show_ui(ui, list)
                .response
                .accessible_name("Map resource");
        });
        let mut is_moved = false;
        ui.horizontal(|ui| {
            caption(ui, "Position");
            for (axis, value) in [("x", &mut position.x), ("y", &mut position.y)] {
                let field = DragValue::new(value)
                    .speed(0.01)
                    .prefix(format!("{axis} "))
                    .update_while_editing(false);
                is_moved |= ui.add(field).accessible_name(format!("Actor {axis}")).changed();
            }
        });
        if let Some(problem) = actor.tilemap.as_ref().and_then(|it| self.workspace.problem_with(it))
        {
            ui.colored_label(theme::PROBLEM, problem);
            if self.check(Command::Renumber).is_ok() {
                self.button(ui, Command::Renumber);
            }
        }
        if is_moved {
            self.workspace.change_scene(|scene| scene.move_actor(index, position))?;
        }
        if let Some(name) = chosen {
            self.workspace.forget_problems();
            self.workspace.change_scene(|scene| scene.set_resource(index, &name))?;
            self.canvas.camera.fit_again();
        }
        Ok(())
    }
}
