//! Prints what each job costs for a cell, a pixel or an actor, at a tenth of its usual size and at ten times
//! it. Arguments choose jobs by name.

use std::time::Instant;
use tilewright::grid::CellRect;
use tilewright_guard::{JOBS, Job, Work};
use tilewright_player::{Controls, Game, Options};

const BODY: &str = r#"{"type": "Rigidbody", "gravity_scale": 0}"#;
const MAP: &str = r#"{"type": "Tilemap", "map_resource": "demo.tilemap.json"}"#;

/// Jobs in which each actor of a crowd does something in each tick.
const CROWDS: &[Job] = &[
    crowd_job("raycast", |rect| crowd(rect, BODY, "Physics.Raycast(self.x + 2, 0, 0, 1, 0.9)")),
    crowd_job("overlap_box", |rect| crowd(rect, BODY, "Physics.OverlapBox(self.x, 0, 2, 2)")),
    crowd_job("actor_find", |rect| crowd(rect, BODY, "Actor.Find('nobody')")),
    crowd_job("many_maps", |rect| crowd(rect, MAP, "Physics.Raycast(self.x + 1, -1, 0, 1, 9)")),
    crowd_job("moving_maps", |rect| crowd(rect, MAP, "self.place.y = self.place.y + 0.1")),
];

const fn crowd_job(name: &'static str, prepare: fn(CellRect) -> Work) -> Job {
    Job { name, usual: CellRect::sized(40, 25), largest: u64::MAX, prepare }
}

/// Makes an actor for each cell, and plays ten ticks.
fn crowd(rect: CellRect, component: &str, each_tick: &str) -> Work {
    let project = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| {
        let path = project.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap())
            .and_then(|()| std::fs::write(path, bytes))
            .unwrap();
    };
    for name in ["maps/demo.tilemap.json", "images/tiles/demo.png"] {
        write(
            name,
            &std::fs::read(format!("{}/../fixtures/paint_tile/{name}", env!("CARGO_MANIFEST_DIR")))
                .unwrap(),
        );
    }
    let template = format!(
        r#"{{"components": {{"a": {component}, "s": {{"type": "Member"}}, "t": {{"type": "Transform"}}}}}}"#
    );
    let script = format!(
        "Leader, Member = {{}}, {{}}
        function Member:OnUpdate() {each_tick} end
        function Leader:OnStart()
            for n = 1, {} do
                local actor = Actor.Instantiate('member')
                local member = actor:GetComponent('Member')
                member.x, member.place = 4 * n, actor:GetComponent('Transform')
                member.place.x = member.x
            end
        end",
        rect.area()
    );
    write("game.config", br#"{"initial_scene": "main"}"#);
    write("scenes/main.scene", br#"{"actors": [{"components": {"s": {"type": "Leader"}}}]}"#);
    write("actor_templates/member.template", template.as_bytes());
    write("component_types/Crowd.lua", script.as_bytes());
    let mut game = Game::load(project.path(), &Options::default()).unwrap();
    Box::new(move || {
        (0..10).for_each(|_| game.tick(Controls::default()).unwrap());
        Box::new(move || (game.state_hash(), project).0)
    })
}

/// The least time of some runs, and the most memory in use beyond the input.
fn cost(job: &Job, factor: f64) -> String {
    let [width, height] =
        [job.usual.width(), job.usual.height()].map(|side| f64::from(side) * factor.sqrt());
    let rect = CellRect::sized(width as u16, height as u16);
    if rect.area() > job.largest {
        return "past the limit".to_owned();
    }
    let (mut seconds, mut bytes) = (f64::INFINITY, 0);
    for _ in 0..(4.0 / factor.sqrt()).ceil() as u32 {
        let (work, mut outcome) = ((job.prepare)(rect), None);
        let memory = allocation_counter::measure(|| {
            let start = Instant::now();
            outcome = Some(work());
            seconds = seconds.min(start.elapsed().as_secs_f64());
        });
        bytes = memory.bytes_max;
    }
    let area = rect.area() as f64;
    format!("{:.2} ns, {:.1} B", seconds * 1e9 / area, bytes as f64 / area)
}

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|name| name != "--bench").collect();
    println!("| Job | Usual size | A tenth | Usual | Ten times |\n|---|--:|--:|--:|--:|");
    for job in JOBS
        .iter()
        .chain(CROWDS)
        .filter(|job| wanted.is_empty() || wanted.iter().any(|name| name == job.name))
    {
        let costs = [0.1, 1.0, 10.0].map(|factor| cost(job, factor)).join(" | ");
        println!("| `{}` | {}x{} | {costs} |", job.name, job.usual.width(), job.usual.height());
    }
}
