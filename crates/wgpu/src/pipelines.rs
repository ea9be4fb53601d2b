use crate::patch::Patch;
use crate::runs::RunPatch;
use std::ops::Range;
use tilewright_grid::Rgba;
use tilewright_render::{Blend, Run, Sampler};
use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState};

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

/// How a patch is filled. Each way has its pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fill {
    Chunk,
    Run,
    Nearest,
    Linear,
    NearestMultiply,
    LinearMultiply,
}

impl Fill {
    const ALL: [Fill; 6] = [
        Fill::Chunk,
        Fill::Run,
        Fill::Nearest,
        Fill::Linear,
        Fill::NearestMultiply,
        Fill::LinearMultiply,
    ];

    pub(crate) fn of_sprites(sampler: Sampler, blend: Blend) -> Fill {
        match (sampler, blend) {
            (Sampler::Nearest, Blend::Multiply) => Fill::NearestMultiply,
            (Sampler::Linear, Blend::Multiply) => Fill::LinearMultiply,
            (Sampler::Nearest, _) => Fill::Nearest,
            (Sampler::Linear, _) => Fill::Linear,
        }
    }

    /// The vertices of one instance.
    pub(crate) fn vertices(self) -> Range<u32> {
        if self == Fill::Run { 0..6 * Run::MAX_TILES } else { 0..4 }
    }

    fn entry_point(self) -> &'static str {
        match self {
            Fill::Chunk => "chunk",
            Fill::Run => "placed",
            Fill::Nearest | Fill::NearestMultiply => "nearest_sprite",
            Fill::Linear | Fill::LinearMultiply => "linear_sprite",
        }
    }

    fn blend(self) -> BlendState {
        match self {
            Fill::NearestMultiply | Fill::LinearMultiply => MULTIPLY,
            Fill::Chunk | Fill::Run | Fill::Nearest | Fill::Linear => {
                BlendState::PREMULTIPLIED_ALPHA_BLENDING
            }
        }
    }
}

const MULTIPLY: BlendState = {
    let times_source = BlendComponent {
        src_factor: BlendFactor::Zero,
        dst_factor: BlendFactor::Src,
        operation: BlendOperation::Add,
    };
    BlendState { color: times_source, alpha: times_source }
};

#[derive(Debug)]
pub(crate) struct Pipelines([wgpu::RenderPipeline; Fill::ALL.len()]);

impl Pipelines {
    pub(crate) fn new(device: &wgpu::Device, heap: &wgpu::BindGroupLayout, target: Target) -> Self {
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor {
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
        Pipelines(Fill::ALL.map(|fill| {
            let constants = &[
                ("SRGB_TARGET", f64::from(target.format.is_srgb())),
                ("MULTIPLY", f64::from(fill.blend() == MULTIPLY)),
            ];
            let options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
            let (corner, buffer, topology) = match fill {
                Fill::Run => {
                    ("placed_corner", RunPatch::LAYOUT, wgpu::PrimitiveTopology::TriangleList)
                }
                _ => ("corner", Patch::LAYOUT, wgpu::PrimitiveTopology::TriangleStrip),
            };
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some("tilewright"),
                layout: Some(&layout),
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
                    entry_point: Some(fill.entry_point()),
                    compilation_options: options,
                    targets: &[Some(wgpu::ColorTargetState {
                        blend: Some(fill.blend()),
                        ..target.format.into()
                    })],
                }),
                multiview_mask: None,
                cache: None,
            })
        }))
    }

    pub(crate) fn get(&self, fill: Fill) -> &wgpu::RenderPipeline {
        &self.0[fill as usize]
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
