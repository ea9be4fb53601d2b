use super::disk::{DiskFile, Writer};
use super::json_text::{self, Step};
use super::open_file::{Losses, OpenFile};
use super::paths::file_error;
use crate::Outcome;
use serde_json::json;
use std::path::Path;
use tilewright::format;
use tilewright::grid::StateHasher;
use tilewright::prelude::{Textures, Vec2};
use tilewright_player::{ActorView, ProjectView, ScreenView, TilemapView};

/// An open scene. It is edited as text, so that the rest of the file stays as it was written. The
/// player's loader checks each new text before it is accepted, so the scene is always valid.
pub(crate) struct SceneFile {
    pub(crate) disk: DiskFile,
    pub(crate) project: ProjectView,
    pub(crate) screen: ScreenView,
    actors: Vec<ActorView>,
    text: String,
    saved: String,
    /// The undo history: the text as it was loaded, and after each step.
    versions: Vec<String>,
    /// The index in `versions` of the current step.
    done: usize,
}

impl SceneFile {
    pub(crate) fn open(project: ProjectView, path: &Path) -> Outcome<SceneFile> {
        let disk = DiskFile::new(path, ".txt");
        let text = read(path)?;
        let (actors, screen) = (project.actors(path, &text)?, project.screen()?);
        let (saved, versions) = (text.clone(), vec![text.clone()]);
        Ok(SceneFile { disk, project, screen, actors, text, saved, versions, done: 0 })
    }

    pub(crate) fn actors(&self) -> &[ActorView] {
        &self.actors
    }

    /// Returns the index and the position of each actor that the canvas shows as a dot.
    pub(crate) fn markers(&self) -> impl Iterator<Item = (usize, Vec2)> {
        let placed = self
            .actors
            .iter()
            .enumerate()
            .filter(|(_, it)| it.tilemap.is_none() && it.transform_key.is_some());
        placed.filter_map(|(index, actor)| Some((index, actor.position?)))
    }

    pub(crate) fn move_actor(&mut self, index: usize, to: Vec2) -> Outcome {
        let actor = self.actors.get(index).ok_or("the actor is gone")?;
        actor.position.ok_or("an actor with a parent moves with it")?;
        self.set_text(with_position(&self.text, index, actor, to)?)
    }

    /// Moves every actor that has a place in the world, other than the Tilemaps in `staying`.
    pub(crate) fn move_other_actors(&mut self, staying: &[usize], by: Vec2) -> Outcome {
        let parents: Vec<_> = self.actors.iter().filter_map(|actor| actor.parent).collect();
        let mut text = self.text.clone();
        for (index, actor) in self.actors.iter().enumerate() {
            let has_place = actor.transform_key.is_some()
                || actor.tilemap.is_some()
                || parents.contains(&index);
            // A child is carried along by its parent, unless that stays.
            let must_move =
                actor.parent.map_or(!staying.contains(&index), |it| staying.contains(&it));
            if has_place && must_move {
                let (from, to) = (actor.local_position, actor.local_position + by);
                let moved = |from: f64, to: f64| if from == to { from } else { rounded(to) };
                text = with_position(
                    &text,
                    index,
                    actor,
                    Vec2::new(moved(from.x, to.x), moved(from.y, to.y)),
                )?;
            }
        }
        self.set_text(text)
    }

    pub(crate) fn set_resource(&mut self, index: usize, resource: &str) -> Outcome {
        self.set_text(with_resource(&self.text, index, self.tilemap(index)?, resource)?)
    }

    /// Gives the Tilemaps that `is_affected` selects another resource, in the whole undo history.
    /// Undo thus never leads back to the old resource.
    pub(crate) fn rename_resource(
        &mut self,
        is_affected: impl Fn(&TilemapView) -> bool,
        resource: &str,
    ) -> Outcome {
        self.end_step();
        let rename = |version: &String| {
            let actors = self.project.actors(self.disk.path(), version).unwrap_or_default();
            let tilemaps =
                actors.iter().enumerate().filter_map(|(at, it)| Some((at, it.tilemap.as_ref()?)));
            let mut affected = tilemaps.filter(|(_, tilemap)| is_affected(tilemap));
            affected.try_fold(version.clone(), |text, (at, tilemap)| {
                with_resource(&text, at, tilemap, resource)
            })
        };
        self.versions = self.versions.iter().map(rename).collect::<Outcome<_>>()?;
        self.go_to(self.done)
    }

    /// Sets the field `solid` of an actor's Tilemap to some JSON text.
    pub(crate) fn set_solid(&mut self, index: usize, layers: String) -> Outcome {
        self.set_text(with_fields(
            &self.text,
            index,
            &self.tilemap(index)?.key,
            &[("solid", layers)],
        )?)
    }

    /// Adds an actor with an empty Tilemap, and returns its index.
    pub(crate) fn add_tilemap(&mut self) -> Outcome<usize> {
        let uid = self.actors.iter().filter_map(|actor| actor.uid).max().map_or(1, |last| last + 1);
        let name = free_name("tilemap", |name| self.actors.iter().any(|actor| actor.name == name));
        let components = r#"{"map": {"type": "Tilemap", "map_resource": ""}}"#;
        let actor = format!(r#"{{"uid": {uid}, "name": "{name}", "components": {components}}}"#);
        let index = self.actors.len();
        let text = json_text::set(&self.text, &[Step::Key("actors"), Step::Index(index)], &actor);
        self.set_text(text.ok_or("the scene has no list of actors")?)?;
        Ok(index)
    }

    fn tilemap(&self, index: usize) -> Outcome<&TilemapView> {
        let actor = self.actors.get(index).ok_or("the actor is gone")?;
        Ok(actor.tilemap.as_ref().ok_or("the actor has no Tilemap")?)
    }

    fn set_text(&mut self, text: String) -> Outcome {
        self.actors = self.project.actors(self.disk.path(), &text)?;
        self.text = text;
        Ok(())
    }

    fn go_to(&mut self, version: usize) -> Outcome {
        self.set_text(self.versions.get(version).ok_or("there is no such step")?.clone())?;
        self.done = version;
        Ok(())
    }
}

/// Rounds a coordinate to six decimals, so that the file gets 0.48 and not 0.48000000000000004.
pub(crate) fn rounded(coordinate: f64) -> f64 {
    (coordinate * 1e6).round() / 1e6
}

/// Returns a scene's text with another position in an actor's Transform. Only a coordinate that
/// changes is written, so that the other can still come from a template.
fn with_position(text: &str, index: usize, actor: &ActorView, to: Vec2) -> Outcome<String> {
    let from = actor.local_position;
    let moved = [("x", from.x, to.x), ("y", from.y, to.y)].into_iter();
    let moved = moved.filter(|(_, from, to)| from != to);
    let mut fields: Vec<_> = moved.map(|(axis, _, to)| (axis, format!("{}", to + 0.0))).collect();
    let key = actor.transform_key.clone().unwrap_or_else(|| {
        if !fields.is_empty() {
            fields.insert(0, ("type", json!("Transform").to_string()));
        }
        free_name("transform", |key| actor.component_keys.iter().any(|other| other == key))
    });
    with_fields(text, index, &key, &fields)
}

fn with_resource(
    text: &str,
    index: usize,
    tilemap: &TilemapView,
    resource: &str,
) -> Outcome<String> {
    let mut fields = vec![("map_resource", json!(resource).to_string())];
    // A level's name means nothing in another resource, so it is cleared.
    if tilemap.level.is_some() && tilemap.resource != resource {
        fields.push(("level", "null".to_owned()));
    }
    with_fields(text, index, &tilemap.key, &fields)
}

fn with_fields(
    text: &str,
    index: usize,
    component: &str,
    fields: &[(&str, String)],
) -> Outcome<String> {
    let text = fields.iter().try_fold(text.to_owned(), |text, (field, value)| {
        let keys = ["components", component, field].map(Step::Key);
        let path = [&[Step::Key("actors"), Step::Index(index)][..], &keys].concat();
        json_text::set(&text, &path, value)
    });
    Ok(text.ok_or("the actor is not written as an object")?)
}

fn read(path: &Path) -> Outcome<String> {
    format::read_text(path).map_err(|error| file_error(path, error))
}

fn free_name(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = std::iter::once(stem.to_owned()).chain((2..).map(|n| format!("{stem}_{n}")));
    names.find(|name| !is_taken(name)).expect("the names have no end")
}

impl OpenFile for SceneFile {
    fn disk(&self) -> &DiskFile {
        &self.disk
    }

    fn disk_mut(&mut self) -> &mut DiskFile {
        &mut self.disk
    }

    fn is_modified(&self) -> bool {
        self.text != self.saved
    }

    fn mark_saved(&mut self) {
        self.saved = self.text.clone();
    }

    fn state(&self) -> u64 {
        StateHasher::of(&self.text)
    }

    fn writer(&self, _: Losses) -> Writer {
        let text = self.text.clone();
        Box::new(move |path| {
            format::replace_file(path, |out| out.write_all(text.as_bytes()))
                .map_err(|error| file_error(path, error))
        })
    }

    fn take_contents(&mut self, from: &Path, _: &mut Textures) -> Outcome {
        self.end_step();
        self.set_text(read(from)?)?;
        self.end_step();
        Ok(())
    }

    fn end_step(&mut self) {
        if self.text != self.versions[self.done] {
            self.done += 1;
            self.versions.truncate(self.done);
            self.versions.push(self.text.clone());
        }
    }

    fn undo_steps(&self) -> usize {
        self.done
    }

    fn undo(&mut self) -> Outcome {
        self.go_to(self.done.saturating_sub(1))
    }

    fn redo(&mut self) -> Outcome {
        self.go_to(self.done + 1)
    }
}
