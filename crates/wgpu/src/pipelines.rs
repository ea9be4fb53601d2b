use crate::error::{GpuError, catching};
use crate::mix::Mix;
use crate::patch::Patch;
use crate::runs::RunPatch;
use std::ops::Range;
use tilewright_grid::Rgba;
use tilewright_render::{Run, Sampler};

/// The attachments of the render passes that a [`crate::Renderer`] draws in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Target {
    /// The format of the colour view. One that is not sRGB gives the CPU backend's colours. On an
    /// sRGB one opaque pixels are the same, but translucent ones blend in linear light.
    pub format: wgpu::TextureFormat,
    /// Samples for each pixel; 1 by default.
    pub sample_count: u32,
    /// The format of the depth and stencil view, which is neither tested nor written.
    pub depth_format: Option<wgpu::TextureFormat>,
}

impl Target {
    /// A colour attachment alone, without multisampling.
    pub fn new(format: wgpu::TextureFormat) -> Target {
        Target { format, sample_count: 1, depth_format: None }
    }

    /// What to clear the target with for it to show `color`, such as a frame's background.
    pub fn clear_color(&self, color: Rgba) -> wgpu::Color {
        let a = f64::from(color.a) / 255.0;
        let [r, g, b] = [color.r, color.g, color.b].map(|byte| match f64::from(byte) / 255.0 {
            value if !self.format.is_srgb() => value * a,
            value if value <= 0.04045 => value / 12.92 * a,
            value => ((value + 0.055) / 1.055).powf(2.4) * a,
        });
        wgpu::Color { r, g, b, a }
    }
}

/// What a patch shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Chunk,
    Run,
    Sprite(Sampler),
}

/// How a patch is filled. Each way has its pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fill {
    pub(crate) shape: Shape,
    pub(crate) mix: Mix,
}

impl Shape {
    /// The vertices of one instance.
    pub(crate) fn vertices(self) -> Range<u32> {
        if self == Shape::Run { 0..6 * Run::MAX_TILES } else { 0..4 }
    }

    fn entry_point(self) -> &'static str {
        match self {
            Shape::Chunk => "chunk",
            Shape::Run => "placed",
            Shape::Sprite(Sampler::Nearest) => "nearest_sprite",
            Shape::Sprite(Sampler::Linear) => "linear_sprite",
        }
    }
}

/// Those that most frames need are made at once, and the others when a frame first does.
#[derive(Debug)]
pub(crate) struct Pipelines {
    device: wgpu::Device,
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    target: Target,
    made: Vec<(Fill, wgpu::RenderPipeline)>,
}

impl Pipelines {
    pub(crate) fn new(device: &wgpu::Device, heap: &wgpu::BindGroupLayout, target: Target) -> Self {
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("tilewright"),
            source: wgpu::ShaderSource::Wgsl(
                concat!(include_str!("shader.wgsl"), include_str!("runs.wgsl")).into(),
            ),
        });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("tilewright"),
            bind_group_layouts: &[Some(heap)],
            immediate_size: 0,
        });
        let mut all =
            Pipelines { device: device.clone(), module, layout, target, made: Vec::new() };
        let sprites = [Sampler::Nearest, Sampler::Linear].map(Shape::Sprite);
        let plain = [Shape::Chunk, Shape::Run]
            .into_iter()
            .chain(sprites)
            .map(|shape| Fill { shape, mix: Mix::Cover });
        let usual = plain.chain(sprites.map(|shape| Fill { shape, mix: Mix::Shade }));
        all.made = usual.map(|fill| (fill, all.make(fill))).collect();
        all
    }

    /// The number that [`Pipelines::get`] knows a pipeline by.
    pub(crate) fn number_of(&mut self, fill: Fill) -> Result<usize, GpuError> {
        if let Some(number) = self.made.iter().position(|&(known, _)| known == fill) {
            return Ok(number);
        }
        self.made.push((fill, catching(&self.device, || self.make(fill))?));
        Ok(self.made.len() - 1)
    }

    pub(crate) fn get(&self, number: usize) -> (Shape, &wgpu::RenderPipeline) {
        let (fill, pipeline) = &self.made[number];
        (fill.shape, pipeline)
    }

    fn make(&self, Fill { shape, mix }: Fill) -> wgpu::RenderPipeline {
        let (target, module) = (self.target, &self.module);
        let constants = &[
            ("SRGB_TARGET", f64::from(target.format.is_srgb())),
            ("MULTIPLY", f64::from(mix == Mix::Shade)),
            ("WHITE", f64::from(mix == Mix::Clamp)),
        ];
        let options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let (corner, buffer, topology) = match shape {
            Shape::Run => {
                ("placed_corner", RunPatch::LAYOUT, wgpu::PrimitiveTopology::TriangleList)
            }
            _ => ("corner", Patch::LAYOUT, wgpu::PrimitiveTopology::TriangleStrip),
        };
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("tilewright"),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(corner),
                compilation_options: options.clone(),
                buffers: &[Some(buffer)],
            },
            primitive: wgpu::PrimitiveState { topology, ..Default::default() },
            depth_stencil: target.depth_format.map(untouched_depth),
            multisample: wgpu::MultisampleState {
                count: target.sample_count,
                ..Default::default()
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(shape.entry_point()),
                compilation_options: options,
                targets: &[Some(wgpu::ColorTargetState {
                    blend: Some(mix.state()),
                    ..target.format.into()
                })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

fn untouched_depth(format: wgpu::TextureFormat) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format,
        depth_write_enabled: format.has_depth_aspect().then_some(false),
        depth_compare: None,
        stencil: Default::default(),
        bias: Default::default(),
    }
}
