use crate::blend::GpuBlend;
use crate::error::{GpuError, catch_errors};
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
    /// The number of samples per pixel, which is 1 by default.
    pub sample_count: u32,
    /// The format of the depth and stencil view, which is neither tested nor written.
    pub depth_format: Option<wgpu::TextureFormat>,
}

impl Target {
    /// Describes a target with only a colour attachment, and without multisampling.
    pub fn new(format: wgpu::TextureFormat) -> Target {
        Target { format, sample_count: 1, depth_format: None }
    }

    /// Returns the clear value that makes the target show `color`, such as a frame's background.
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

/// What a patch shows and how it blends. Each combination has its own pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PipelineKey {
    pub(crate) shape: Shape,
    pub(crate) blend: GpuBlend,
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

/// The render pipelines. Those that most frames need are created up front, and the others when a
/// frame first needs them.
#[derive(Debug)]
pub(crate) struct Pipelines {
    device: wgpu::Device,
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    target: Target,
    created: Vec<(PipelineKey, wgpu::RenderPipeline)>,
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
            Pipelines { device: device.clone(), module, layout, target, created: Vec::new() };
        let sprites = [Sampler::Nearest, Sampler::Linear].map(Shape::Sprite);
        let plain = [Shape::Chunk, Shape::Run]
            .into_iter()
            .chain(sprites)
            .map(|shape| PipelineKey { shape, blend: GpuBlend::Alpha });
        let usual =
            plain.chain(sprites.map(|shape| PipelineKey { shape, blend: GpuBlend::MultiplyColor }));
        all.created = usual.map(|key| (key, all.create(key))).collect();
        all
    }

    /// Returns the index to pass to [`Pipelines::get`], and creates the pipeline if it is new.
    pub(crate) fn index_of(&mut self, key: PipelineKey) -> Result<usize, GpuError> {
        if let Some(index) = self.created.iter().position(|&(known, _)| known == key) {
            return Ok(index);
        }
        self.created.push((key, catch_errors(&self.device, || self.create(key))?));
        Ok(self.created.len() - 1)
    }

    pub(crate) fn get(&self, index: usize) -> (Shape, &wgpu::RenderPipeline) {
        let (key, pipeline) = &self.created[index];
        (key.shape, pipeline)
    }

    fn create(&self, PipelineKey { shape, blend }: PipelineKey) -> wgpu::RenderPipeline {
        let (target, module) = (self.target, &self.module);
        let constants = &[
            ("SRGB_TARGET", f64::from(target.format.is_srgb())),
            ("MULTIPLY", f64::from(blend == GpuBlend::MultiplyColor)),
            ("WHITE", f64::from(blend == GpuBlend::Clamp)),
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
                    blend: Some(blend.state()),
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
