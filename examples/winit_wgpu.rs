//! A bare winit + wgpu program that draws a map inside its own render pass, between its own sprites.
//!
//! `cargo run -p tilewright-examples --example winit_wgpu [MAP]`

use std::{error::Error, sync::Arc};
use tilewright::gpu::{Gpu, Renderer, Target, wgpu};
use tilewright::prelude::*;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const FARM: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/farm/maps/farm.tilemap.json");
const SKY: Rgba = Rgba::opaque(30, 40, 60);

/// The program's own sprites: a large orange triangle, and a small blue one.
const SPRITES: &str = "
    struct Corner { @builtin(position) at: vec4f, @location(0) color: vec4f }

    @vertex fn corner(@builtin(vertex_index) i: u32, @builtin(instance_index) sprite: u32) -> Corner {
        let at = array(vec2(0.0, 0.9), vec2(-0.8, -0.7), vec2(0.8, -0.7))[i] / f32(1 + 3 * sprite);
        let color = array(vec4(1.0, 0.4, 0.1, 1.0), vec4(0.1, 0.3, 1.0, 1.0))[sprite];
        return Corner(vec4(at, 0.0, 1.0), color);
    }

    @fragment fn fill(corner: Corner) -> @location(0) vec4f { return corner.color; }
";

struct Game {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    gpu: Gpu,
    sprites: wgpu::RenderPipeline,
    map: LiveMap,
    textures: Textures,
    drawer: MapDrawer,
    list: DrawList,
    renderer: Renderer,
}

impl Game {
    fn new(events: &ActiveEventLoop) -> Result<Game> {
        let mut textures = Textures::new();
        let map =
            tilewright::open(std::env::args_os().nth(1).unwrap_or(FARM.into()), &mut textures)?;

        let window = Arc::new(
            events.create_window(Window::default_attributes().with_title("Tilewright in wgpu"))?,
        );
        let instance = wgpu::Instance::default();
        let surface = instance.create_surface(window.clone())?;
        let gpu = Gpu::open(&instance, Some(&surface))?;
        let config = surface.get_default_config(&gpu.adapter, 1, 1).ok_or("unusable surface")?;
        gpu.configure(&surface, &config)?;

        let sprites = sprite_pipeline(&gpu.device, config.format);
        let renderer = Renderer::new(&gpu.device, &gpu.queue, Target::new(config.format))?;
        let (drawer, list) = (MapDrawer::new(), DrawList::new());
        Ok(Game { window, surface, config, gpu, sprites, map, textures, drawer, list, renderer })
    }

    fn redraw(&mut self) -> Result<()> {
        let size = PixelSize::new(self.window.inner_size().width, self.window.inner_size().height);
        if size.area() == 0 {
            return Ok(());
        }
        let view = View::fitting(size, &self.map)?;
        self.list.clear();
        self.drawer.draw(&self.map, &self.textures, &view, &mut self.list)?;
        self.renderer.prepare(&self.list.frame(&self.textures, size, SKY))?;

        let Some(screen) = self.next_screen(size)? else { return Ok(()) };
        let load = wgpu::LoadOp::Clear(self.renderer.target().clear_color(SKY));
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &screen.texture.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });

        // From the back: the ground, the orange sprite, the solid layer, the blue sprite.
        self.renderer.draw_orders(&mut pass, ..0);
        pass.set_pipeline(&self.sprites);
        pass.draw(0..3, 0..1);
        self.renderer.draw_orders(&mut pass, 0..);
        pass.set_pipeline(&self.sprites);
        pass.draw(0..3, 1..2);

        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.queue.present(screen);
        Ok(())
    }

    fn next_screen(&mut self, size: PixelSize) -> Result<Option<wgpu::SurfaceTexture>> {
        use wgpu::CurrentSurfaceTexture::{Suboptimal, Success};
        if size == PixelSize::new(self.config.width, self.config.height)
            && let Success(screen) | Suboptimal(screen) = self.surface.get_current_texture()
        {
            return Ok(Some(screen));
        }
        (self.config.width, self.config.height) = (size.width, size.height);
        self.gpu.configure(&self.surface, &self.config)?;
        self.window.request_redraw();
        Ok(None)
    }
}

fn sprite_pipeline(device: &wgpu::Device, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
    let source = wgpu::ShaderSource::Wgsl(SPRITES.into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(format.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

struct App(Option<Game>);

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.0 = Some(or_exit(Game::new(events)));
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (event, &mut self.0) {
            (WindowEvent::RedrawRequested, Some(game)) => or_exit(game.redraw()),
            (WindowEvent::Resized(_), Some(game)) => game.window.request_redraw(),
            (WindowEvent::CloseRequested, _) => events.exit(),
            _ => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface has to go while the display is still connected.
        self.0 = None;
    }
}

fn or_exit<T>(result: Result<T>) -> T {
    result.unwrap_or_else(|error| {
        eprintln!("error: {error}");
        std::process::exit(1)
    })
}

fn main() -> Result<()> {
    Ok(EventLoop::new()?.run_app(&mut App(None))?)
}
