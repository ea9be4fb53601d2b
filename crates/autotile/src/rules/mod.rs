//! LDtk's auto-layer rules: tiles that follow from the values of an IntGrid.
//!
//! All positions here are in the cells of one layer of one level, measured from the level's corner.
//!
//! ```
//! use tilewright_autotile::rules::{Art, Rule, RuleLevel, RuleSet, Term, Test};
//! use tilewright_grid::{CellPos, CellRect, GridView, Tile};
//!
//! // Grass grows on the value 1 where nothing is above it.
//! let mut grass = Rule::new(1, vec![vec![Art::new(Tile::from(7))]]);
//! grass.pattern = vec![Term::demand(0, 0, Test::Value(1)), Term::forbid(0, -1, Test::AnyValue)];
//! let rules = RuleSet::new(vec![grass], [])?;
//!
//! let cells = CellRect::sized(1, 3);
//! let level = RuleLevel { seed: 0, cells, enabled: vec![true] };
//! let tiles = rules.run(&level, cells, GridView::new(cells, &[0, 1, 1])?, []);
//! assert_eq!(tiles.iter().map(|tile| tile.origin).collect::<Vec<_>>(), [CellPos::new(0, 1)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chance;
mod gradients;
mod layer;
mod masks;
mod rule;
mod run;
mod set;

pub use chance::Noise;
pub use layer::{AutoLayer, LevelRules};
pub use rule::{Art, Checker, Period, Rule, Shift, Term, Test};
pub use run::RuleTile;
pub use set::{RuleError, RuleLevel, RuleSet};
