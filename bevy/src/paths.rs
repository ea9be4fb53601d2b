use crate::Tilemap;
use bevy::prelude::*;
use tilewright::path::{
    Navigator, NavigatorOptions, NoPath, Path, PathOptions, Search, SideNavigator, SideOptions,
};
use tilewright::prelude::CellPos;
use tilewright::world::{CostRule, MapError, MapNavigator};

/// Finds paths over a map for one kind of walker, and follows the map's edits by itself. Keep it on an entity.
#[derive(Component)]
pub struct Pathfinder {
    navigator: AnyNavigator,
    search: Search,
    /// How it searches.
    pub options: PathOptions,
}

enum AnyNavigator {
    TopDown(Box<MapNavigator<Navigator>>),
    SideView(Box<MapNavigator<SideNavigator>>),
}

impl Pathfinder {
    /// For a map that is seen from above.
    pub fn top_down(
        map: &Tilemap,
        walker: NavigatorOptions,
        costs: Vec<CostRule>,
    ) -> Result<Self, MapError> {
        Ok(Self::new(AnyNavigator::TopDown(MapNavigator::top_down(map, walker, costs)?.into())))
    }

    /// For a walker with gravity, which walks, falls and jumps.
    pub fn side_view(
        map: &Tilemap,
        walker: SideOptions,
        costs: Vec<CostRule>,
    ) -> Result<Self, MapError> {
        Ok(Self::new(AnyNavigator::SideView(MapNavigator::side_view(map, walker, costs)?.into())))
    }

    fn new(navigator: AnyNavigator) -> Self {
        Pathfinder { navigator, search: Search::new(), options: PathOptions::default() }
    }

    /// The cheapest path, or why there is none. It is an error if the map has come to be one that it cannot search.
    pub fn find_path(
        &mut self,
        map: &Tilemap,
        from: CellPos,
        to: CellPos,
    ) -> Result<Result<&Path, NoPath>, MapError> {
        let (options, search) = (self.options, &mut self.search);
        Ok(match &mut self.navigator {
            AnyNavigator::TopDown(it) => it.follow(map)?.find_path(from, to, options, search),
            AnyNavigator::SideView(it) => it.follow(map)?.find_path(from, to, options, search),
        })
    }
}
