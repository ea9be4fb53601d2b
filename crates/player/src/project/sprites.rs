//! The settings of a SpriteRenderer, with its sheet and its animations.

use super::json::Positive;
use crate::image_part::SheetGrid;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::num::NonZeroU32;

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SpriteSpec {
    /// The name of the image, or an empty string for none.
    pub(crate) sprite: String,
    pub(crate) scale_x: f64,
    pub(crate) scale_y: f64,
    pub(crate) pivot_x: f64,
    pub(crate) pivot_y: f64,
    pub(crate) r: u8,
    pub(crate) g: u8,
    pub(crate) b: u8,
    pub(crate) a: u8,
    pub(crate) sorting_order: i32,
    pub(crate) columns: NonZeroU32,
    pub(crate) rows: NonZeroU32,
    /// The frame that shows while no animation plays.
    pub(crate) frame: NonZeroU32,
    pub(crate) animations: BTreeMap<String, Animation>,
    /// The name of the animation that plays, or an empty string for none.
    pub(crate) animation: String,
}

impl Default for SpriteSpec {
    fn default() -> Self {
        Self {
            sprite: String::new(),
            scale_x: 1.0,
            scale_y: 1.0,
            pivot_x: 0.5,
            pivot_y: 0.5,
            r: 255,
            g: 255,
            b: 255,
            a: 255,
            sorting_order: 0,
            columns: NonZeroU32::MIN,
            rows: NonZeroU32::MIN,
            frame: NonZeroU32::MIN,
            animations: BTreeMap::new(),
            animation: String::new(),
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Animation {
    pub(crate) frames: Vec<NonZeroU32>,
    /// The frames in a second.
    pub(crate) fps: Positive,
    #[serde(default = "yes", rename = "loop")]
    pub(crate) is_looping: bool,
}

fn yes() -> bool {
    true
}

impl SpriteSpec {
    pub(crate) fn grid(&self) -> SheetGrid {
        SheetGrid { columns: self.columns, rows: self.rows }
    }

    pub(crate) fn check_frame(&self, frame: NonZeroU32) -> Result<(), String> {
        let count = self.grid().frame_count();
        (u64::from(frame.get()) <= count)
            .then_some(())
            .ok_or_else(|| format!("found frame {frame}, but the sheet has {count}"))
    }

    pub(crate) fn check_animation(&self, name: &str) -> Result<(), String> {
        if name.is_empty() || self.animations.contains_key(name) {
            return Ok(());
        }
        Err(format!(
            "there is no animation {name:?}; the sprite has {:?}",
            Vec::from_iter(self.animations.keys())
        ))
    }

    /// Checks the fields against each other. An error comes with the name of its field.
    pub(super) fn check(&self) -> Result<(), (String, String)> {
        self.check_frame(self.frame).map_err(|cause| ("frame".to_owned(), cause))?;
        self.check_animation(&self.animation).map_err(|cause| ("animation".to_owned(), cause))?;
        self.animations.iter().try_for_each(|(name, animation)| {
            let last = animation.frames.iter().max().ok_or_else(|| "found no frames".to_owned());
            last.and_then(|&last| self.check_frame(last))
                .map_err(|cause| (format!("animations.{name}.frames"), cause))
        })
    }
}
