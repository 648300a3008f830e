//! A tile seen from straight above, worked out without OpenGL.

use chunkwright_core::project::Color;
use glam::{DAffine3, DVec2, DVec3, Vec3Swizzles};
use image::{Rgba, RgbaImage};

use crate::models::{Surface, height_over};
use crate::scene::Figure;

/// The side of a tile's picture.
pub const PIXELS: u32 = 128;

/// A triangle of a tile, measured in cells: the tile reaches from 0 to 1 along X and Z.
pub struct Facet<'a> {
    pub corners: [DVec3; 3],
    /// It points out of the front.
    pub normal: DVec3,
    surface: &'a Surface,
    index: usize,
}

/// The triangles of a figure in its cell, but for those that stand upright.
pub fn facets(figure: &Figure, cell_from_chunk: DAffine3, cell_size: f64) -> impl Iterator<Item = Facet<'_>> {
    let unit =
        DAffine3::from_translation(DVec3::new(0.5, 0.0, 0.5)) * DAffine3::from_scale(DVec3::splat(1.0 / cell_size));
    figure.pieces.iter().flat_map(move |piece| {
        let transform = unit * cell_from_chunk * piece.figure_from_surface;
        let handedness = transform.matrix3.determinant().signum();
        piece.surface.mesh.triangles().enumerate().filter_map(move |(index, triangle)| {
            let [a, b, c] = triangle.map(|corner| transform.transform_point3(corner));
            let normal = (b - a).cross(c - a).normalize_or_zero() * handedness;
            (normal.y.abs() > 1e-4).then_some(Facet { corners: [a, b, c], normal, surface: &piece.surface, index })
        })
    })
}

impl Facet<'_> {
    /// The lowest and the highest X and Z.
    pub fn extent(&self) -> [DVec2; 2] {
        let [a, b, c] = self.corners.map(|corner| corner.xz());
        [a.min(b).min(c), a.max(b).max(c)]
    }

    /// Its height and colour over a point, if it covers that and is not a hole there.
    pub fn over(&self, point: DVec2) -> Option<(f64, Color)> {
        let (height, shares) = height_over(self.corners, point)?;
        Some((height, self.surface.color_at(self.index, shares))).filter(|(_, color)| color.0[3] >= 32)
    }
}

/// The picture of a figure in its cell, north up. It is clear where there is nothing.
pub fn picture(figure: &Figure, cell_from_chunk: DAffine3, cell_size: f64) -> RgbaImage {
    let (mut image, mut heights) =
        (RgbaImage::new(PIXELS, PIXELS), vec![f64::NEG_INFINITY; (PIXELS * PIXELS) as usize]);
    let sun = DVec3::new(-0.3, 0.9, -0.3).normalize();
    for facet in facets(figure, cell_from_chunk, cell_size) {
        let upper = facet.normal * facet.normal.y.signum();
        let light = (0.45 + 0.55 * upper.dot(sun).max(0.0) / sun.y) as f32;
        let [low, high] = facet
            .extent()
            .map(|corner| (corner * f64::from(PIXELS)).round().as_uvec2().min(glam::UVec2::splat(PIXELS)));
        for (x, y) in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| (x, y))) {
            let highest = &mut heights[(y * PIXELS + x) as usize];
            if let Some((height, color)) = facet.over((DVec2::new(x.into(), y.into()) + 0.5) / f64::from(PIXELS))
                && height > *highest
            {
                *highest = height;
                image[(x, y)] = shaded(Rgba([color.0[0], color.0[1], color.0[2], u8::MAX]), light);
            }
        }
    }
    // A short shadow to the south-east of each step up, so that walls show on floors of their own colour.
    for (x, y, pixel) in image.enumerate_pixels_mut() {
        let height = |back: u32| heights[(y.saturating_sub(back) * PIXELS + x.saturating_sub(back)) as usize];
        if (1..=5).any(|back| height(back) - height(0) > 0.02 * f64::from(back)) {
            *pixel = shaded(*pixel, 0.72);
        }
    }
    image
}

fn shaded(Rgba([red, green, blue, opacity]): Rgba<u8>, light: f32) -> Rgba<u8> {
    let [red, green, blue] = [red, green, blue].map(|channel| (f32::from(channel) * light).round() as u8);
    Rgba([red, green, blue, opacity])
}
