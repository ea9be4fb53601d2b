use super::*;

const COPY: &str = "maps/.level.tilemap.json.recovery.tilemap.json";

impl User {
    /// Asks the window to close, and returns whether it stays open.
    fn close_window(&mut self) -> bool {
        let root = self.0.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default();
        root.events.push(egui::ViewportEvent::Close);
        self.0.step();
        let commands = &self.0.output().viewport_output[&egui::ViewportId::ROOT].commands;
        let stays = commands.contains(&egui::ViewportCommand::CancelClose);
        self.settle();
        stays
    }

    /// Ends the editor without giving it a chance to write anything more.
    fn crash(mut self) {
        self.0.run_steps(45);
        let workspace = &mut self.0.state_mut().workspace;
        workspace.maps[0].disk.finish_copy().unwrap();
        std::mem::forget(std::mem::take(workspace));
    }
}

#[test]
fn closing_asks_only_about_unsaved_edits() {
    let folder = Folder::new();
    assert!(!folder.edit(MAP).close_window());
    for (answer, is_closing, saved) in
        [("Cancel", false, 0), ("Don't save", true, 0), ("Save", true, 1)]
    {
        let mut user = folder.edit(MAP);
        assert!(user.drag(&[(2, 2)]).close_window());
        assert_eq!(user.click(answer).editor().is_closing, is_closing);
        assert_eq!(count(&folder.load(MAP), "solid"), saved);
        drop(user);
        // Edits that the user did not discard stay in the recovery copy, however the editor ends.
        assert_eq!(fs::remove_file(folder.path(COPY)).is_ok(), !is_closing);
    }
}

#[test]
fn a_failed_save_says_why_and_keeps_the_file_and_the_edits() {
    let folder = Folder::new();
    let (mut user, before) = (folder.edit(MAP), folder.read(MAP));
    let mut permissions = fs::metadata(folder.path(MAP)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path(MAP), permissions).unwrap();
    assert!(user.drag(&[(2, 2)]).close_window());
    user.click("Save").sees("read-only").click("Close");
    assert!(!user.editor().is_closing && user.editor().workspace.is_modified());
    assert_eq!(folder.read(MAP), before);

    fs::rename(folder.path("maps"), folder.path("moved")).unwrap();
    user.save().sees("was not saved").click("Save as…");
    user.enter("Path", folder.path("moved/level.tilemap.json").to_str().unwrap());
    user.click("Save here").sees("This file exists");
    user.enter("Path", folder.path("rescued.tmx").to_str().unwrap()).click("Save here");
    assert_eq!(count(&folder.load("rescued.tmx"), "solid"), 1);
    assert_eq!(user.editor().title(), "rescued.tmx - Tilewright");
}

#[test]
fn a_file_changed_on_disk_is_noticed_before_it_is_overwritten() {
    let folder = Folder::new();
    let (mut ours, mut theirs) = (folder.edit(MAP), folder.edit(MAP));
    theirs.drag(&[(1, 1), (3, 1)]).save();
    ours.drag(&[(2, 2)]).save().sees("has changed on disk").click("Cancel");
    assert_eq!(count(&folder.load(MAP), "solid"), 3);
    assert_eq!(count(ours.save().click("Load theirs").map(), "solid"), 3);

    theirs.drag(&[(9, 9)]).save();
    ours.undo().save().click("Overwrite");
    assert_eq!(count(&folder.load(MAP), "solid"), 1);
    theirs.0.event(Event::WindowFocused(true));
    assert_eq!(count(theirs.settle().sees("loaded again").map(), "solid"), 1);
}

#[test]
fn after_a_crash_the_recovery_copy_is_offered() {
    let folder = Folder::new();
    let mut user = folder.edit(MAP);
    user.drag(&[(2, 2), (6, 2)]);
    user.crash();
    assert!(!folder.edit(MAP).sees("Recover unsaved edits?").close_window());

    let mut user = folder.edit(MAP);
    assert_eq!(
        (count(user.click("Recover").map(), "solid"), count(&folder.load(MAP), "solid")),
        (5, 0)
    );
    assert!(user.save().editor().dialogs.is_empty() && !folder.path(COPY).exists());
    assert_eq!(count(&folder.load(MAP), "solid"), 5);

    user.drag(&[(9, 9)]);
    user.crash();
    assert_eq!(count(folder.edit(MAP).click("Discard them").map(), "solid"), 5);
    assert!(!folder.path(COPY).exists());
}

#[test]
fn a_broken_file_shows_the_loaders_message_and_closes_nothing() {
    let folder = Folder::new();
    let broken = "maps/broken.tilemap.json";
    folder.write(broken, &folder.read(MAP).replacen("0,0,0", "0,99,0", 1));
    let message =
        tilewright::open(folder.path(broken), &mut Textures::new()).unwrap_err().to_string();
    folder.edit(broken).sees(&message).click("Close").sees("No map is open");

    let mut user = folder.edit(MAP);
    user.drag(&[(2, 2)])
        .press(Modifiers::COMMAND, Key::O)
        .click("broken.tilemap.json")
        .click("Open");
    user.click("Don't save").sees(&message).click("Close");
    assert_eq!(count(user.map(), "solid"), 1);
}

#[test]
fn recovered_edits_ask_before_they_overwrite_what_another_program_wrote() {
    // The other program writes before the recovery copy is made, or after it.
    for is_before_copy in [true, false] {
        let folder = Folder::new();
        let theirs = folder.read(MAP).replacen("0,0,0", "0,20,0", 1);
        let mut user = folder.edit(MAP);
        user.drag(&[(2, 2)]);
        if is_before_copy {
            folder.write(MAP, &theirs);
        }
        user.crash();
        if !is_before_copy {
            folder.write(MAP, &theirs);
        }

        let mut user = folder.edit(MAP);
        user.sees("may have been changed since").click("Recover").drag(&[(4, 4)]);
        user.crash();
        let mut user = folder.edit(MAP);
        user.click("Recover").save().sees("has changed on disk");
        assert_eq!(folder.read(MAP), theirs);
        user.click("Overwrite");
        assert_eq!(count(&folder.load(MAP), "solid"), 2);
        assert_eq!(fs::read_dir(folder.path("maps")).unwrap().count(), 1);
    }
}

#[test]
fn a_recovery_copy_that_does_not_say_what_it_was_made_on_asks_too() {
    let folder = Folder::new();
    folder.edit(MAP).drag(&[(2, 2)]);
    fs::remove_file(folder.path(&format!("{COPY}.base"))).unwrap();
    folder.edit(MAP).click("Recover").save().sees("has changed on disk");
}

#[test]
fn save_as_keeps_the_undo_history_and_the_brush() {
    for name in ["maps/copy.tilemap.json", "far/maps/copy.tilemap.json", "copy.tmx"] {
        let folder = Folder::new();
        fs::create_dir_all(folder.path("far/maps")).unwrap();
        let (mut user, before) = (folder.edit(MAP), folder.read(MAP));
        user.click("Tile")
            .click("Tile 20")
            .drag(&[(1, 1)])
            .drag(&[(3, 3)])
            .save_as(&folder.path(name));
        assert!(!user.editor().workspace.is_modified());
        user.undo().drag(&[(5, 5)]).save();

        let saved = folder.load(name);
        assert_eq!(
            [(1, 1), (3, 3), (5, 5)].map(|it| id_at(&saved, "solid", it)),
            [20, 0, 20],
            "{name}"
        );
        assert_eq!((count(user.undo().undo().map(), "solid"), folder.read(MAP)), (0, before));
    }
}

#[test]
fn a_lossy_save_as_is_a_step_that_undo_takes_back() {
    let (folder, native) = (Folder::new(), "maps/a.tilemap.json");
    folder.write(TMX, &tmx(ORTHOGONAL));
    let mut user = folder.edit(TMX);
    user.drag(&[(1, 1)]).save_as(&folder.path(native)).click("Save the rest");
    assert!(user.map().scenery("Things").is_none());
    user.undo().redo().click("solid").drag(&[(2, 2)]).save();
    assert_eq!(count(&folder.load(native), "solid"), 1);

    user.undo().undo().save().sees("would lose").click("Close").save_as(&folder.path("b.tmx"));
    assert!(folder.read("b.tmx").contains(r#"custom="kept""#));
    assert_eq!((count(&folder.load("b.tmx"), "Floor"), count(user.undo().map(), "Floor")), (1, 0));
}

#[test]
fn save_as_in_a_scene_takes_the_actors_and_their_history_to_the_new_file() {
    let folder = Folder::new();
    folder.write_scene("level.tilemap.json", "");
    let (mut user, before) = (folder.edit(""), folder.read(MAP));
    user.drag(&[(1, 1)]).enter("Actor x", "3").drag(&[(3, 3)]).save_as(&folder.path("maps/b.tmx"));
    user.undo().undo().save();
    assert_eq!((count(&folder.load("maps/b.tmx"), "solid"), folder.read(MAP)), (1, before));
    let scene = folder.read(SCENE_FILE);
    assert!(scene.contains("b.tmx") && !scene.contains("Transform"), "{scene}");
}
