//! Macroquad draws a map through its own meshes, from Tilewright's draw data. A click digs.
//!
//! `cargo run -p tilewright-examples --example macroquad [MAP]`

use macroquad::prelude as mq;
use std::{collections::HashMap, error::Error};
use tilewright::prelude::*;
use tilewright::render::{Draw, Quad};

const FARM: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/farm/maps/farm.tilemap.json");
/// Macroquad takes 5,000 indices in one mesh.
const QUADS_PER_MESH: usize = 800;

#[macroquad::main("Tilewright in macroquad")]
async fn main() {
    if let Err(error) = play().await {
        eprintln!("error: {error}");
        std::process::exit(1);
    }
}

async fn play() -> Result<(), Box<dyn Error>> {
    let mut textures = Textures::new();
    let mut map =
        tilewright::open(std::env::args_os().nth(1).unwrap_or(FARM.into()), &mut textures)?;
    let (mut drawer, mut list, mut uploaded) = (MapDrawer::new(), DrawList::new(), HashMap::new());
    loop {
        let (width, height) = (mq::screen_width().max(1.0), mq::screen_height().max(1.0));
        let view = View::fitting(PixelSize::new(width as u32, height as u32), &map)?;
        let (x, y) = mq::mouse_position();
        if mq::is_mouse_button_down(mq::MouseButton::Left)
            && let Some(cell) = map.cell_at(view.to_world(Vec2::new(x.into(), y.into())))
        {
            map.set_now(map.layer_id("solid")?, cell, Tile::EMPTY)?;
        }

        list.clear();
        drawer.draw(&map, &textures, &view, &mut list)?;
        mq::clear_background(mq::DARKGRAY);
        for draw in list.frame(&textures, view.size(), Rgba::TRANSPARENT).draws() {
            let texture = &textures[draw.texture];
            let copy =
                uploaded.entry(texture.version()).or_insert_with(|| upload(texture.picture()));
            draw_meshes(&draw, copy, texture.picture().size());
        }
        mq::draw_circle_lines(x, y, 12.0, 3.0, mq::YELLOW);
        mq::next_frame().await;
    }
}

fn upload(picture: &Picture) -> mq::Texture2D {
    let PixelSize { width, height } = picture.size();
    let texture = mq::Texture2D::from_rgba8(width as u16, height as u16, picture.bytes());
    texture.set_filter(mq::FilterMode::Nearest);
    texture
}

fn draw_meshes(draw: &Draw<'_>, texture: &mq::Texture2D, size: PixelSize) {
    let mut quads = draw.quads().peekable();
    while quads.peek().is_some() {
        let mut mesh =
            mq::Mesh { vertices: vec![], indices: vec![], texture: Some(texture.clone()) };
        quads.by_ref().take(QUADS_PER_MESH).for_each(|quad| add_quad(&mut mesh, &quad, size));
        mq::draw_mesh(&mesh);
    }
}

fn add_quad(mesh: &mut mq::Mesh, quad: &Quad, texture: PixelSize) {
    let first = mesh.vertices.len() as u16;
    mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    let tint = mq::Color::from_rgba(quad.tint.r, quad.tint.g, quad.tint.b, quad.tint.a);
    for ([x, y], [u, v]) in quad.corners().into_iter().zip(quad.uvs(texture)) {
        mesh.vertices.push(mq::Vertex::new(x, y, 0.0, u, v, tint));
    }
}
