//! The off-screen image that a picture is drawn into.

use std::convert::Infallible;

use three_d::{
    ClearState, Context, DepthTexture2D, Interpolation, RenderTarget, RenderTargetMultisample, Texture2D, Viewport,
    Wrapping, f24,
};

/// A draft of more pixels is drawn smaller and stretched.
const DRAFT_PIXELS: f64 = 520_000.0;
const SAMPLES: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quality {
    /// What a software renderer can afford while the picture moves: edges are smoothed afterwards.
    Draft,
    /// Multisampled, with soft shadows.
    Fine,
}

pub struct Canvas {
    pub color: Texture2D,
    target: Target,
    wanted_size: [u32; 2],
}

enum Target {
    Direct(DepthTexture2D),
    Multisampled(RenderTargetMultisample<[u8; 4], f24>),
}

impl Canvas {
    pub fn new(context: &Context, wanted_size: [u32; 2], quality: Quality) -> Self {
        let pixels = f64::from(wanted_size[0]) * f64::from(wanted_size[1]);
        let scale = if quality == Quality::Draft { (DRAFT_PIXELS / pixels).sqrt().min(1.0) } else { 1.0 };
        let [width, height] = wanted_size.map(|side| (f64::from(side) * scale).ceil() as u32);
        let (filter, wrap) = (Interpolation::Linear, Wrapping::ClampToEdge);
        let color = Texture2D::new_empty::<[u8; 4]>(context, width, height, filter, filter, None, wrap, wrap);
        let target = match quality {
            Quality::Draft => Target::Direct(DepthTexture2D::new::<f24>(context, width, height, wrap, wrap)),
            Quality::Fine => Target::Multisampled(RenderTargetMultisample::new(context, width, height, SAMPLES)),
        };
        Self { color, target, wanted_size }
    }

    pub fn quality(&self) -> Quality {
        if matches!(self.target, Target::Direct(_)) { Quality::Draft } else { Quality::Fine }
    }

    pub fn suits(&self, size: [u32; 2], quality: Quality) -> bool {
        self.wanted_size == size && self.quality() == quality
    }

    pub fn viewport(&self) -> Viewport {
        Viewport::new_at_origo(self.color.width(), self.color.height())
    }

    /// Clears it to transparent, and makes it the target of what `draw` draws.
    pub fn draw(&self, draw: impl FnOnce()) {
        let clear = ClearState::color_and_depth(0.0, 0.0, 0.0, 0.0, 1.0);
        let color = self.color.as_color_target(None);
        match &self.target {
            Target::Direct(depth) => {
                _ = RenderTarget::new(color, depth.as_depth_target()).clear(clear).write(infallible(draw));
            }
            Target::Multisampled(samples) => {
                _ = samples.clear(clear).write(infallible(draw));
                samples.resolve_color_to(&color);
            }
        }
    }

    /// Premultiplied sRGB, top row first.
    pub fn read(&self) -> Vec<[u8; 4]> {
        self.color.as_color_target(None).read()
    }
}

/// `draw`, in the form that three-d's targets take.
pub fn infallible(draw: impl FnOnce()) -> impl FnOnce() -> Result<(), Infallible> {
    || {
        draw();
        Ok(())
    }
}
