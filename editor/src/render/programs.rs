//! The shaders, compiled when they are first needed.

use std::collections::HashMap;

use three_d::{Context, CoreError, Program};

use super::canvas::Quality;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shader {
    Surface(Texturing, Shine, Quality),
    /// Draws depth alone.
    Caster(Texturing),
    Sky(Quality),
    Line,
    Overlay,
    Present(Quality),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Texturing {
    None,
    Whole,
    /// With holes, which costs the early depth test.
    Cutout,
}

/// Most surfaces are matt, and do not pay for the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shine {
    Matt,
    Even,
    Mapped,
}

pub struct Programs {
    context: Context,
    compiled: HashMap<Shader, Option<Program>>,
}

impl Programs {
    /// Tries a demanding shader, so that a driver that cannot cope is found at the start.
    pub fn new(context: &Context) -> Result<Self, CoreError> {
        let shader = Shader::Surface(Texturing::Cutout, Shine::Matt, Quality::Fine);
        Ok(Self { compiled: HashMap::from([(shader, Some(shader.compile(context)?))]), context: context.clone() })
    }

    /// A shader that the driver refuses is reported once, and what needs it is left out.
    pub fn get(&mut self, shader: Shader) -> Option<&Program> {
        let report = |error: &CoreError| eprintln!("The graphics driver refused a shader: {error}");
        self.compiled.entry(shader).or_insert_with(|| shader.compile(&self.context).inspect_err(report).ok()).as_ref()
    }
}

impl Shader {
    fn compile(self, context: &Context) -> Result<Program, CoreError> {
        const LIGHT: &str = include_str!("shaders/light.glsl");
        const SURFACE: &str = include_str!("shaders/surface.glsl");
        const MARK: &str = include_str!("shaders/mark.glsl");
        let textured = |texturing| match texturing {
            Texturing::None => "",
            Texturing::Whole => "#define TEXTURED\n",
            Texturing::Cutout => "#define TEXTURED\n#define CUTOUT\n",
        };
        let fine = |quality| if quality == Quality::Fine { "#define FINE\n" } else { "" };
        let source = match self {
            Self::Surface(texturing, shine, quality) => {
                let shiny = match shine {
                    Shine::Matt => "",
                    Shine::Even => "#define SHINY\n",
                    Shine::Mapped => "#define SHINY\n#define MAPPED\n",
                };
                [textured(texturing), shiny, fine(quality), LIGHT, include_str!("shaders/shine.glsl"), SURFACE].concat()
            }
            Self::Caster(texturing) => [textured(texturing), "#define CASTER\n", SURFACE].concat(),
            Self::Sky(quality) => [fine(quality), LIGHT, include_str!("shaders/sky.glsl")].concat(),
            Self::Line => ["#define LINE\n", MARK].concat(),
            Self::Overlay => MARK.to_owned(),
            Self::Present(quality) => [fine(quality), include_str!("shaders/present.glsl")].concat(),
        };
        // Each file holds both stages, and `BETWEEN` declares what one hands to the other.
        let vertex = format!("#define VERTEX\n#define BETWEEN out\n{source}");
        let fragment = format!("#define FRAGMENT\n#define BETWEEN in\n{source}");
        Program::from_source(context, &vertex, &fragment)
    }
}
