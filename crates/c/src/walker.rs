//! The two kinds of navigator behind one handle.

use crate::status::Outcome;
use tilewright::path::{Cost, FlowField, Navigator, Search, SideNavigator};
use tilewright::prelude::CellPos;
use tilewright::world::MapNavigator;

pub(crate) enum AnyNavigator {
    TopDown(Box<MapNavigator<Navigator>>),
    SideView(Box<MapNavigator<SideNavigator>>),
}

/// Runs `$body` with `$navigator` as either kind of `MapNavigator`.
macro_rules! with_navigator {
    ($any:expr, $navigator:ident => $body:expr) => {
        match $any {
            AnyNavigator::TopDown($navigator) => $body,
            AnyNavigator::SideView($navigator) => $body,
        }
    };
}
pub(crate) use with_navigator;

pub(crate) struct Walker {
    pub(crate) navigator: AnyNavigator,
    pub(crate) search: Search,
}

/// A flow field, with what it takes to fill it again.
pub(crate) struct Field {
    /// The id of its navigator.
    pub(crate) walker: u32,
    pub(crate) goals: Vec<CellPos>,
    pub(crate) limit: Option<Cost>,
    pub(crate) flow: FlowField,
    /// The navigator's revision when it was last filled.
    pub(crate) filled_at: Option<u64>,
}

impl Field {
    pub(crate) fn refresh(
        &mut self,
        walker: &mut Walker,
        map: &tilewright::world::LiveMap,
    ) -> Outcome {
        with_navigator!(&mut walker.navigator, navigator => {
            navigator.follow(map)?;
            if self.filled_at != Some(navigator.revision()) {
                navigator.follow(map)?.flow_field(&self.goals, self.limit, &mut self.flow)?;
                self.filled_at = Some(navigator.revision());
            }
        });
        Ok(())
    }
}
