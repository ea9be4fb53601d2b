use tilewright_path::{Navigator, SideNavigator};
use tilewright_world::MapNavigator;

/// Either kind of navigator.
pub(super) enum Walker {
    TopDown(Box<MapNavigator<Navigator>>),
    Side(Box<MapNavigator<SideNavigator>>),
}

/// Runs `$body` with `$navigator` as a walker's navigator, once that has followed the map of a call.
macro_rules! with_navigator {
    ($walker:expr, $call:expr, $navigator:ident => $body:expr) => {
        match $walker {
            Walker::TopDown(walker) => {
                let $navigator = walker.follow(&$call).map_err(|error| $call.fail(error))?;
                $body
            }
            Walker::Side(walker) => {
                let $navigator = walker.follow(&$call).map_err(|error| $call.fail(error))?;
                $body
            }
        }
    };
}
pub(super) use with_navigator;

impl Walker {
    pub(super) fn revision(&self) -> u64 {
        match self {
            Walker::TopDown(walker) => walker.revision(),
            Walker::Side(walker) => walker.revision(),
        }
    }
}
