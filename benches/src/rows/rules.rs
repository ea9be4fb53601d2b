//! LDtk's rules over every level and layer of its GridVania sample.

use crate::{Contest, job};
use tilewright::prelude::*;
use tilewright_oracles::shared_folder;
use tilewright_tests::rules::{RuleScene, scenes_of};

const SAMPLE: &str = "corpus/ldtk/app/extraFiles/samples/WorldMap_GridVania_layout.ldtk";

pub(super) fn gridvania() -> Contest {
    let path = shared_folder().expect("the row is left out without it").join(SAMPLE);
    let document = tilewright::open_document(path, &Default::default(), &mut Textures::new());
    let scenes: Vec<_> = scenes_of(&document.unwrap()).into_iter().map(|it| it.scene).collect();
    let tuned = |scene: &RuleScene| scene.tuned(scene.level.cells);
    assert!(scenes.iter().all(|scene| tuned(scene) == scene.plain()));
    let same = scenes.clone();
    Contest {
        ours: job(move || Vec::from_iter(scenes.iter().map(tuned))),
        peer: job(move || Vec::from_iter(same.iter().map(RuleScene::plain))),
    }
}
