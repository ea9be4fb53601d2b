//! Play that must not be lost on the way out.

use crate::workshop::{Ran, Workshop};
use serde_json::json;
use std::io::{BufRead, BufReader, Write};
use std::process::Command;

#[test]
fn every_on_quit_runs_and_then_every_on_destroy_whichever_fails() {
    let script = "function Probe:OnQuit()
            print('quit', self.key, Application.IsQuitting())
            if self.key == 'a' then error('first') elseif self.key == 'b' then while true do end end
        end
        function Probe:OnStart() assert(not Application.IsQuitting()) end
        function Probe:OnDestroy()
            print('destroy', self.key, self.actor:GetComponentByKey('a').key, Map().width)
            if self.key == 'a' then Actor.Destroy(Actor.Find('probe')) error('third') end
        end";
    let shop =
        Workshop::with_probe(json!({"a": {"type": "Probe"}, "b": {"type": "Probe"}}), script);
    let ran =
        shop.run(&["run", ".", "--headless", "--frames", "1", "--max-instructions", "100000"]);
    ran.fails(&["first", "instructions", "third"]);
    let said = String::from_utf8_lossy(&ran.0.stdout).replace('\t', " ");
    assert_eq!(
        said,
        "quit a true\nquit b true\nquit probe true\ndestroy a a 70\ndestroy b a 70\ndestroy probe a 70\n"
    );
}

#[test]
fn a_map_that_replaces_another_loads_after_that_ones_on_destroy() {
    // The second uses the new map before the tick has come to its removals.
    for then in ["", "assert(self.room:GetComponent('Tilemap'):GetSavedData() == visits)"] {
        let script = format!(
            "function Probe:OnUpdate()
                if Frame() % 2 == 1 then return end
                if self.room then Actor.Destroy(self.room) end
                self.room = Actor.Instantiate('room')
                {then}
            end
            Room = {{}}
            function Room:OnStart() self.map = self.actor:GetComponent('Tilemap'); visits = (self.map:GetSavedData() or 0) + 1 end
            function Room:OnDestroy() print(visits); self.map:Save(visits) end"
        );
        let shop = Workshop::with_probe(json!({}), &script);
        let components = json!({"map": {"type": "Tilemap", "map_resource": "floor.tilemap.json"}, "room": {"type": "Room"}});
        shop.write("actor_templates/room.template", json!({"components": components}).to_string());
        assert_eq!(shop.play_saved(6).ok(), "1\n2\n3");
    }
}

#[cfg(unix)]
#[test]
fn a_signal_lets_the_game_save_even_while_it_waits_for_an_agent() {
    let script =
        "function Probe:OnStart() self.runs = (Map():GetSavedData() or 0) + 1; print(self.runs) end
        function Probe:OnQuit() Map():Save(self.runs) end";
    let shop = Workshop::with_probe(json!({}), script);
    let endless = ["--headless", "--frames", "1000000000000"];
    for (signal, flags, status) in
        [("-TERM", &endless[..], 1), ("-INT", &endless, 1), ("-TERM", &["--agent"], 0)]
    {
        let mut game =
            shop.command(&[&["run", ".", "--save-dir", "saves"], flags].concat()).spawn().unwrap();
        let mut input = game.stdin.take().unwrap();
        writeln!(input, r#"{{"cmd": "step"}}"#).unwrap();
        BufReader::new(game.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill {signal} {}", game.id())])
                .status()
                .unwrap()
                .success()
        );
        let ran = Ran(game.wait_with_output().unwrap());
        assert_eq!(ran.0.status.code(), Some(status), "{}", ran.messages());
    }
    assert_eq!(shop.play_saved(1).ok(), "4");
}
