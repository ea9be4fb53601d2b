//! The material of every piece, and the images behind it.

use super::meshes::{SOURCE, TINT};
use bevy::asset::RenderAssetUsages;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, BlendComponent, BlendFactor, BlendOperation, BlendState, Extent3d,
    RenderPipelineDescriptor, SpecializedMeshPipelineError, TextureDimension, TextureFormat,
};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dKey};
use tilewright::prelude::{Blend, PixelSize, Rgba, Sampler};
use tilewright::store::BlendMode;

const SHADER: &str = "embedded://bevy_tilewright/render/tiles.wgsl";

#[derive(Asset, TypePath, AsBindGroup, Clone, Debug)]
#[bind_group_data(Style)]
pub(super) struct TileMaterial {
    #[texture(0)]
    pub(super) image: Handle<Image>,
    pub(super) style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Style {
    pub(super) blend: Blend,
    pub(super) sampler: Sampler,
}

impl From<&TileMaterial> for Style {
    fn from(material: &TileMaterial) -> Style {
        material.style
    }
}

impl Material2d for TileMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        key: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let attributes = [Mesh::ATTRIBUTE_POSITION, Mesh::ATTRIBUTE_UV_0, SOURCE, TINT];
        let attributes: Vec<_> =
            attributes.iter().zip(0..).map(|(it, place)| it.at_shader_location(place)).collect();
        descriptor.vertex.buffers = vec![layout.0.get_layout(&attributes)?];
        let Style { blend, sampler } = key.bind_group_data;
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.shader_defs.extend((sampler == Sampler::Linear).then(|| "SMOOTH".into()));
            fragment
                .targets
                .iter_mut()
                .flatten()
                .for_each(|target| target.blend = Some(blend_state(blend)));
        }
        Ok(())
    }
}

/// The shader's colour has its alpha multiplied in. A mode that no blend state can do is drawn as a normal layer.
fn blend_state(blend: Blend) -> BlendState {
    use BlendFactor::{Dst, One, OneMinusDst, OneMinusSrc, OneMinusSrcAlpha, Zero};
    let sum = |src_factor, dst_factor| BlendComponent {
        src_factor,
        dst_factor,
        operation: BlendOperation::Add,
    };
    let color = match blend {
        Blend::Multiply => {
            return BlendState { color: sum(Dst, OneMinusSrcAlpha), alpha: sum(Zero, One) };
        }
        Blend::Layer(BlendMode::Multiply) => sum(Dst, OneMinusSrcAlpha),
        Blend::Layer(BlendMode::Add) => sum(One, One),
        Blend::Layer(BlendMode::Screen) => sum(One, OneMinusSrc),
        Blend::Layer(BlendMode::Exclusion) => sum(OneMinusDst, OneMinusSrc),
        _ => BlendComponent::OVER,
    };
    BlendState { color, alpha: BlendComponent::OVER }
}

/// Tints and filters work on sRGB values as they are, as in Tiled, so the shader converts the result itself.
pub(super) fn image_of(size: PixelSize, pixels: &[Rgba]) -> Image {
    let size = Extent3d { width: size.width, height: size.height, depth_or_array_layers: 1 };
    let bytes = pixels.iter().flat_map(|&Rgba { r, g, b, a }| [r, g, b, a]).collect();
    Image::new(
        size,
        TextureDimension::D2,
        bytes,
        TextureFormat::Rgba8Unorm,
        RenderAssetUsages::RENDER_WORLD,
    )
}
