//! The physics world with the previews' real colliders, and play mode, which runs balls and water
//! on those previews.

use crate::instance::Instance;
use crate::workspace::Workspace;
use std::time::Duration;
use tilewright::grid::Bounds;
use tilewright::prelude::*;
use tilewright::rapier::double::MapColliders;
use tilewright::rapier::double::rapier2d::prelude::{
    ColliderBuilder, ContactModificationContext, PairFilterContext, PhysicsHooks, PhysicsWorld,
    RigidBodyBuilder, RigidBodyHandle, SolverFlags, Vector,
};

const TICK: f64 = 1.0 / 60.0;
/// The most ticks in one frame. A slower machine plays in slow motion.
const MAX_CATCH_UP: f64 = 6.0;
const MAX_BALLS: usize = 200;
/// Gravity is in cells per second squared and the radius in cells, so that play looks the same at
/// any cell size.
const GRAVITY: f64 = 30.0;
const BALL_RADIUS: f64 = 0.45;

#[derive(Default)]
pub(crate) struct Simulation {
    pub(crate) world: PhysicsWorld,
    /// The colliders of each instance, in the order of the instances.
    colliders: Vec<MapColliders>,
    balls: Vec<Ball>,
    /// The ticks since play began, including a fraction of the next one. It is `None` when play is
    /// off.
    clock: Option<f64>,
}

struct Ball {
    body: RigidBodyHandle,
    radius: f64,
}

/// Passes each contact to the hooks of all maps. A map's hooks ignore the contacts of other maps.
struct OneWayTiles<'a>(&'a [MapColliders]);

impl PhysicsHooks for OneWayTiles<'_> {
    fn filter_contact_pair(&self, context: &PairFilterContext<'_>) -> Option<SolverFlags> {
        let touches = |hooks: &MapColliders| hooks.filter_contact_pair(context).is_some();
        self.0.iter().all(touches).then(SolverFlags::default)
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext<'_>) {
        for hooks in self.0 {
            hooks.modify_solver_contacts(context);
        }
    }
}

impl Simulation {
    pub(crate) fn is_playing(&self) -> bool {
        self.clock.is_some()
    }

    pub(crate) fn time(&self) -> Option<Duration> {
        self.clock.map(|ticks| Duration::from_secs_f64(ticks.floor() * TICK))
    }

    pub(crate) fn start(&mut self) {
        self.clock.get_or_insert(0.0);
    }

    pub(crate) fn stop(&mut self, workspace: &mut Workspace) {
        *self = Simulation::default();
        for instance in &mut workspace.instances {
            instance.reset(&workspace.maps[instance.map]);
        }
    }

    /// Each ball's centre and radius.
    pub(crate) fn balls(&self) -> impl Iterator<Item = (Vec2, f64)> {
        self.balls.iter().map(|ball| {
            let at = self.world.bodies[ball.body].translation();
            (Vec2::new(at.x, at.y), ball.radius)
        })
    }

    pub(crate) fn sync(&mut self, instances: &[Instance]) {
        for mut gone in self.colliders.split_off(instances.len().min(self.colliders.len())) {
            gone.clear(&mut self.world);
        }
        self.colliders.resize_with(instances.len(), MapColliders::default);
        for (colliders, instance) in self.colliders.iter_mut().zip(instances) {
            colliders.sync(instance.preview.map(), &mut self.world);
        }
    }

    /// Advances play by `seconds`, and returns the number of ticks that ran.
    pub(crate) fn advance(&mut self, instances: &mut [Instance], seconds: f64) -> u32 {
        let Some(clock) = &mut self.clock else { return 0 };
        let before = std::mem::replace(clock, *clock + (seconds / TICK).min(MAX_CATCH_UP));
        let ticks = (clock.floor() - before.floor()) as u32;
        for _ in 0..ticks {
            for instance in instances.iter_mut() {
                // This fails only on a grid that is not orthogonal, which has no liquid.
                _ = instance.preview.map_mut().step_liquid(&LiquidStep::default());
            }
            self.world.step_with_events(&OneWayTiles(&self.colliders), &());
        }
        ticks
    }

    pub(crate) fn drop_ball(&mut self, map: &Map, at: Vec2) {
        if self.balls.len() == MAX_BALLS {
            self.world.remove_body(self.balls.remove(0).body);
        }
        let cell = map.layout().cell_box().x.min(map.layout().cell_box().y);
        self.world.gravity = Vector::new(0.0, GRAVITY * cell);
        self.world.integration_parameters.length_unit = cell;
        // The ball starts with some sideways speed, so that it rolls away from where it lands.
        let body = RigidBodyBuilder::dynamic()
            .translation(Vector::new(at.x, at.y))
            .linvel(Vector::new(2.0 * cell, 0.0))
            .linear_damping(0.2);
        let radius = BALL_RADIUS * cell;
        let (body, _) = self.world.insert(body, ColliderBuilder::ball(radius).restitution(0.55));
        self.balls.push(Ball { body, radius });
    }

    /// Drops a ball and some water in the highest open cells of `view`, so that play shows
    /// something at once.
    pub(crate) fn drop_from_above(&mut self, workspace: &mut Workspace, view: Bounds) {
        let Some(instance) = workspace.current_mut() else { return };
        let map = instance.preview.map_mut();
        let seen = map.cells_in(view);
        let seen = seen.intersection(map.extent().rect());
        let open_in =
            |x| seen.rows().skip(1).map(|y| CellPos::new(x, y)).find(|&it| !map.is_solid(it));
        let [for_ball, for_water] =
            [2, 3].map(|fifths| open_in(seen.origin().x + (seen.width() / 5 * fifths) as i32));
        self.drop_ball(map, for_ball.map_or(view.center(), |cell| map.cell_center(cell)));
        if let Some(cell) = for_water {
            pour(map, CellRect::between(cell.offset(-2, 0), cell.offset(3, 4)));
        }
    }
}

pub(crate) fn pour(map: &mut LiveMap, cells: CellRect) {
    if map.layout().require_orthogonal().is_ok() {
        let open: Vec<_> = cells.cells().filter(|&cell| !map.is_solid(cell)).collect();
        open.into_iter().for_each(|cell| map.set_liquid(cell, Liquid::full(LiquidKind::Water)));
    }
}
