//! A SpriteRenderer while it plays.

use super::Pose;
use crate::image_part::ImagePart;
use crate::project::sprites::{Animation, SpriteSpec};
use std::num::NonZeroU32;
use tilewright::prelude::{Rgba, Sprite, Vec2};

pub(crate) struct SpriteState {
    pub(crate) spec: SpriteSpec,
    /// The tick in which its animation began.
    started: u64,
}

/// How many frames of an animation have passed after some ticks.
pub(crate) fn frames_after(ticks: u64, fps: f64) -> u64 {
    (ticks as f64 * fps / 60.0) as u64
}

impl SpriteState {
    pub(crate) fn new(spec: SpriteSpec, tick: u64) -> SpriteState {
        SpriteState { spec, started: tick }
    }

    /// The animation that is already playing goes on, so a script may name it in every tick.
    pub(crate) fn play(&mut self, name: &str, tick: u64) {
        if self.spec.animation != name {
            (self.spec.frame, self.started) = (self.frame(tick), tick);
            name.clone_into(&mut self.spec.animation);
        }
    }

    pub(crate) fn frame(&self, tick: u64) -> NonZeroU32 {
        self.progress(tick).map_or(
            self.spec.frame,
            |(Animation { frames, is_looping, .. }, passed)| {
                let count = frames.len() as u64;
                frames[if *is_looping { passed % count } else { passed.min(count - 1) } as usize]
            },
        )
    }

    /// Whether an animation that does not loop has shown all of its frames.
    pub(crate) fn is_finished(&self, tick: u64) -> bool {
        self.progress(tick)
            .is_some_and(|(it, passed)| !it.is_looping && passed >= it.frames.len() as u64)
    }

    pub(super) fn sprite(&self, image: ImagePart, pose: Pose, tick: u64) -> Sprite {
        let SpriteSpec { scale_x, scale_y, pivot_x, pivot_y, r, g, b, a, sorting_order, .. } =
            self.spec;
        let mut sprite = self
            .spec
            .grid()
            .frame(image, self.frame(tick))
            .world_sprite(pose.position, Vec2::new(scale_x, scale_y));
        (sprite.pivot, sprite.degrees) = (Vec2::new(pivot_x, pivot_y), pose.degrees);
        (sprite.tint, sprite.order) = (Rgba::new(r, g, b, a), sorting_order.into());
        sprite
    }

    fn progress(&self, tick: u64) -> Option<(&Animation, u64)> {
        let animation = self.spec.animations.get(&self.spec.animation)?;
        Some((animation, frames_after(tick.saturating_sub(self.started), animation.fps.0)))
    }
}
