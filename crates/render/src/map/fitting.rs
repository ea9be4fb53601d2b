//! Scales, crops or repeats the picture of an LDtk entity to fill the entity's rectangle.

use tilewright_grid::{PixelRect, Vec2};
use tilewright_store::{Object, PictureFit};

/// A part of a picture, and where it is drawn in pixels from the top left of its object.
pub(super) struct PicturePart {
    pub(super) source: PixelRect,
    pub(super) corner: Vec2,
    pub(super) size: Vec2,
}

/// One axis of a [`PicturePart`]. Its texels count from the start of the picture.
#[derive(Clone, Copy)]
struct Span {
    first_texel: u32,
    texels: u32,
    start: f64,
    length: f64,
}

/// Lists the parts that draw `picture` in an object, as the object's [`PictureFit`] asks.
pub(super) fn picture_parts(
    object: &Object,
    picture: PixelRect,
) -> impl Iterator<Item = PicturePart> {
    let (sides, pivots) = ([object.size.x, object.size.y], [object.pivot.x, object.pivot.y]);
    let texels = [picture.width, picture.height];
    let stretches = [0, 1].map(|axis| sides[axis] / f64::from(texels[axis]));
    let [columns, rows] = [0, 1].map(|axis| {
        let axis_of = Axis { texels: texels[axis], side: sides[axis], pivot: pivots[axis] };
        match object.fit {
            PictureFit::Inside => vec![axis_of.whole(stretches[0].min(stretches[1]))],
            PictureFit::Cover => vec![axis_of.cut(stretches[0].max(stretches[1]))],
            PictureFit::Cropped => vec![axis_of.cut(1.0)],
            PictureFit::Uncropped => vec![axis_of.whole(1.0)],
            PictureFit::Repeat => axis_of.sliced([0, 0]),
            PictureFit::NineSlice([top, right, bottom, left]) => {
                axis_of.sliced([[left, right], [top, bottom]][axis])
            }
            _ => {
                vec![Span { first_texel: 0, texels: texels[axis], start: 0.0, length: sides[axis] }]
            }
        }
    });
    rows.into_iter().flat_map(move |y| {
        columns.clone().into_iter().map(move |x| PicturePart {
            source: PixelRect {
                x: picture.x + x.first_texel,
                y: picture.y + y.first_texel,
                width: x.texels,
                height: y.texels,
            },
            corner: Vec2::new(x.start, y.start),
            size: Vec2::new(x.length, y.length),
        })
    })
}

/// A picture and its object along one axis.
#[derive(Clone, Copy)]
struct Axis {
    texels: u32,
    side: f64,
    pivot: f64,
}

impl Axis {
    fn whole(self, scale: f64) -> Span {
        let length = f64::from(self.texels) * scale;
        Span {
            first_texel: 0,
            texels: self.texels,
            start: (self.side - length) * self.pivot,
            length,
        }
    }

    /// Scales the picture, and crops what reaches past the object.
    fn cut(self, scale: f64) -> Span {
        let whole = self.whole(scale);
        if whole.length <= self.side {
            return whole;
        }
        let texels = ((self.side / scale).round() as u32).clamp(1, self.texels);
        let spare = self.texels - texels;
        let first_texel = ((f64::from(spare) * self.pivot) as u32).min(spare);
        Span { first_texel, texels, start: 0.0, length: self.side }
    }

    /// Keeps the two borders at their own size, and repeats the middle between them.
    fn sliced(self, borders: [u16; 2]) -> Vec<Span> {
        let side = self.side as u32;
        let before = u32::from(borders[0]).min(self.texels).min(side);
        let after = u32::from(borders[1]).min(self.texels - before).min(side - before);
        let (middle, end) = (self.texels - before - after, side - after);
        let span = |first_texel, texels: u32, start: u32| Span {
            first_texel,
            texels,
            start: start.into(),
            length: texels.into(),
        };
        let starts =
            (before..if middle > 0 { end } else { before }).step_by(middle.max(1) as usize);
        let copies = starts.map(|start| span(before, middle.min(end - start), start));
        let all = copies.chain([span(0, before, 0), span(self.texels - after, after, end)]);
        all.filter(|span| span.texels > 0).collect()
    }
}
