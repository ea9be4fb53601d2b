//! The button that runs the game, with a shell script in place of the command.

use super::*;
use std::os::unix::fs::PermissionsExt;
use std::sync::Mutex;

/// A script cannot be started while a process that another test is starting has it open.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

fn user_with_command(folder: &Folder, script: &str) -> User {
    folder.write_scene("level.tilemap.json", "");
    folder.write("command", &format!("#!/bin/sh\n{script}\n"));
    fs::set_permissions(folder.path("command"), fs::Permissions::from_mode(0o755)).unwrap();
    let mut user = folder.edit("");
    user.0.state_mut().game.program = Some(folder.path("command"));
    user
}

fn wait_for_the_end(user: &mut User) -> &mut User {
    for _ in 0..3000 {
        if !user.settle().editor().game.is_running() {
            return user.settle();
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("the game has not ended");
}

#[test]
fn the_edits_are_saved_and_one_game_runs_with_watch() {
    let (_turn, folder) = (ONE_AT_A_TIME.lock(), Folder::new());
    let script = r#"echo "$@" >> "$2/calls"; echo $$ > "$2/pid"
        for _ in $(seq 600); do [ -e "$2/end" ] && break; sleep 0.05; done"#;
    let mut user = user_with_command(&folder, script);
    user.drag(&[(2, 2)]).click("Run game").sees("is running").drag(&[(4, 4)]).key(Key::F5);
    assert_eq!(count(&folder.load(MAP), "solid"), 2);
    folder.write("end", "");
    wait_for_the_end(&mut user).sees("has ended");
    assert_eq!(folder.read("calls"), format!("run {} --watch\n", folder.path("").display()));
    assert!(!Path::new("/proc").join(folder.read("pid").trim()).exists());
}

#[test]
fn a_game_that_fails_or_cannot_start_says_why() {
    let (_turn, folder) = (ONE_AT_A_TIME.lock(), Folder::new());
    let mut user = user_with_command(&folder, "echo 'error: Hero.lua:3: no luck' >&2; exit 1");
    wait_for_the_end(user.click("Run game")).sees("Hero.lua:3: no luck").click("Close");
    fs::remove_file(folder.path("command")).unwrap();
    user.click("Run game").sees("cannot be started").sees("command: ");
}

#[test]
fn a_preview_of_ldtks_rules_does_not_hold_the_game_up() {
    let (_turn, folder) = (ONE_AT_A_TIME.lock(), Folder::new());
    folder.add_quarry();
    let mut user = user_with_command(&folder, r#"touch "$2/ran""#);
    user.click("Map resource")
        .click("quarry.ldtk")
        .click("Value")
        .drag(&[(2, 3)])
        .click("Run game");
    assert!(wait_for_the_end(&mut user).editor().dialogs.is_empty() && folder.path("ran").exists());
    assert!(
        folder.read(SCENE_FILE).contains("quarry.ldtk") && user.editor().workspace.is_modified()
    );
}
