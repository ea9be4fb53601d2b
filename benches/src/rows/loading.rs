use crate::{Contest, job};
use tilewright::prelude::PixelSize;
use tilewright_oracles::native::File;
use tilewright_oracles::scenes::{STANDARD, Scene};
use tilewright_tests::loader;

pub(super) fn native() -> Contest {
    let file = File::of_scenes(&Scene::backdrop(STANDARD, 1), &super::cave());
    let text = serde_json::to_vec(&file).unwrap();
    let load = |text: &[u8]| loader::load(text, PixelSize::new(128, 128)).unwrap();
    assert!(loader::to_file(&load(&text)) == file);
    let copy = text.clone();
    Contest {
        ours: job(move || load(&text)),
        peer: job(move || serde_json::from_slice::<File>(&copy).unwrap()),
    }
}
