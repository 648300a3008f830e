//! `chunkwright model`.

use std::path::PathBuf;

use chunkwright_core::limits::MODEL_BYTES;
use chunkwright_core::math::tidy_vector;
use clap::ValueEnum;
use clap::builder::PossibleValue;
use glam::DVec3;
use serde::Serialize;

use super::output::{Failure, Output};
use crate::kit::RoadShape;
use crate::models::{Basis, Location, Unit, Up, read_file};

/// Describe a model: its triangles, its box and where its road leaves it
#[derive(clap::Args)]
pub struct Model {
    /// A glTF, GLB, FBX or OBJ file
    file: PathBuf,
    /// The axis that points up in it
    #[arg(long, value_enum, ignore_case = true, default_value = "y")]
    up: Up,
    /// What its lengths are in
    #[arg(long, value_enum, default_value = "m")]
    unit: Unit,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Description {
    triangles: usize,
    min: DVec3,
    max: DVec3,
    anchors: Vec<DVec3>,
    /// For each anchor, the way out of the model.
    directions: Vec<DVec3>,
    animations: Vec<String>,
    warnings: Vec<String>,
}

impl ValueEnum for Up {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Y, Self::Z]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(["y", "z"][*self as usize]))
    }
}

impl ValueEnum for Unit {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Metre, Self::Centimetre, Self::Millimetre, Self::Inch]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(["m", "cm", "mm", "in"][*self as usize]))
    }
}

impl Model {
    pub fn run(self, output: &mut Output) -> Result<(), Failure> {
        let code = if Location::given(&self.file).is_larger_than(MODEL_BYTES) { "over-limit: " } else { "" };
        let unreadable = |cause| Failure::Fault(format!("{code}{} cannot be read: {cause}.", self.file.display()));
        let source = std::sync::Arc::new(read_file(&self.file).map_err(unreadable)?);
        let model = source.upright(Basis { up: self.up, unit: self.unit });
        let ends = RoadShape::of(&model).ends;
        let (min, max) = model.bounds.map(|bounds| (bounds.min, bounds.max)).unwrap_or_default();
        let description = Description {
            triangles: model.geometry.triangles().len(),
            min: tidy_vector(min),
            max: tidy_vector(max),
            anchors: ends.iter().map(|end| tidy_vector(end.at)).collect(),
            directions: ends.iter().map(|end| tidy_vector(end.outward)).collect(),
            animations: source.hierarchy.clips.iter().map(|clip| clip.name.clone()).collect(),
            warnings: model.warnings.clone(),
        };
        if self.json { output.json(&description) } else { description.print(output) }
    }
}

impl Description {
    fn print(&self, output: &mut Output) -> Result<(), Failure> {
        let text = |vector: DVec3| format!("({}, {}, {})", vector.x, vector.y, vector.z);
        output.warn(&self.warnings);
        output.line(format_args!("triangles  {}", self.triangles))?;
        output.line(format_args!("box        {} to {}", text(self.min), text(self.max)))?;
        self.animations.iter().try_for_each(|name| output.line(format_args!("animation  {name}")))?;
        if self.anchors.is_empty() {
            return output.line("anchors    none: no road or floor reaches its sides");
        }
        let mut anchors = self.anchors.iter().zip(&self.directions);
        anchors.try_for_each(|(&at, &out)| {
            output.line(format_args!("anchor     {}, leaving along {}", text(at), text(out)))
        })
    }
}
