//! Reads a kit, and guesses what each model is for and how large it should be.

use std::collections::HashSet;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use chunkwright_core::math::{Bounds, tidy};
use chunkwright_core::project::{AssetPath, Kind, Runner};
use glam::{DVec3, Vec3Swizzles};

use super::ends::median;
use super::{Layout, RoadEnd, RoadShape, Route, routes};
use crate::models::{AssetStore, MODEL_EXTENSIONS, Model, files_below, has_extension};

/// What a model becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A chunk for each way through it.
    Road,
    /// A part of a chunk that the project has.
    Part,
    Prop(Kind),
    Skipped,
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub name: String,
    pub path: AssetPath,
    pub model: Arc<Model>,
    pub shape: RoadShape,
    pub role: Role,
}

impl Piece {
    /// The error names the file and the cause.
    pub fn read(path: AssetPath, assets: &AssetStore) -> Result<Self, String> {
        let file = Path::new(path.as_str());
        let failed =
            |cause: &str| format!("{} cannot be read: {cause}.", file.file_name().unwrap_or_default().display());
        let model = assets.model(&path).map_err(|cause| failed(&cause))?;
        model.bounds.ok_or_else(|| failed("it has no triangles"))?;
        // Some kits name their files `tree.gltf.glb`.
        let name = file.file_stem().unwrap_or_default().to_string_lossy().trim_end_matches(".gltf").trim().to_owned();
        let name = if name.is_empty() { "model".into() } else { name };
        Ok(Self { name, shape: RoadShape::of(&model), path, model, role: Role::Prop(Kind::Scenery) })
    }

    pub fn bounds(&self) -> Bounds {
        self.model.bounds.unwrap_or(Bounds::centred(DVec3::ZERO, DVec3::ZERO))
    }

    pub fn routes(&self) -> Vec<Route> {
        routes(self.shape.layout, &self.shape.ends)
    }

    /// Whether it is a slab to run on, and not the top of a wall or a crate.
    fn is_low_slab(&self) -> bool {
        let is_low = |end: &RoadEnd| end.at.y - self.bounds().min.y <= 0.55 * self.bounds().size().xz().min_element();
        let is_tile = |end: &RoadEnd| end.width > 0.4 * self.bounds().size().xz().min_element();
        self.shape.ends.iter().any(|end| is_low(end) && is_tile(end)) && !self.routes().is_empty()
    }
}

/// Models that are imported together, at one scale.
#[derive(Clone, Debug, Default)]
pub struct Kit {
    pub pieces: Vec<Piece>,
    /// A sentence for each file that cannot be read.
    pub failures: Vec<String>,
}

impl Kit {
    /// Reads the files for as long as `carry_on`, which is told how many are done, says so.
    pub fn read(paths: &[AssetPath], assets: &AssetStore, carry_on: impl Fn(usize) -> bool) -> Self {
        let mut kit = Self::default();
        for (_, path) in paths.iter().enumerate().take_while(|(done, _)| carry_on(*done)) {
            match Piece::read(path.clone(), assets) {
                Ok(piece) => kit.pieces.push(piece),
                Err(failure) => kit.failures.push(failure),
            }
        }
        kit.guess_roles();
        kit
    }

    /// Beside real roads, a plain slab is a lawn or a square. Without any, it is the floor.
    pub(super) fn guess_roles(&mut self) {
        let is_road = |piece: &Piece| piece.shape.layout == Layout::Road && piece.shape.ends.len() > 1;
        let has_roads = self.pieces.iter().any(is_road);
        for piece in &mut self.pieces {
            let runs = if has_roads { is_road(piece) } else { piece.is_low_slab() };
            piece.role = if runs { Role::Road } else { Role::Prop(Kind::Scenery) };
        }
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = &Piece> + Clone {
        self.pieces.iter().filter(move |piece| piece.role == role)
    }

    /// An end of the kind of road that most pieces have, and that pieces must have to be registered.
    pub fn usual_end(&self) -> Option<RoadEnd> {
        let ends: Vec<RoadEnd> = self.with_role(Role::Road).flat_map(Piece::routes).map(|route| route.entry).collect();
        ends.iter().rev().max_by_key(|end| ends.iter().filter(|other| other.matches(end)).count()).copied()
    }

    /// A round scale at which the lanes fit the road with room to spare: 1 for a kit built in metres.
    pub fn suggested_scale(&self, runner: &Runner) -> f64 {
        let Some(road) = self.usual_end() else { return self.scale_for_props(runner) };
        if (1.0..3.0).contains(&(road.width / runner.track_width())) {
            return 1.0;
        }
        round_up(1.5 * runner.track_width() / road.width)
    }

    /// Props keep their size, unless that is far from any that a runner could meet.
    fn scale_for_props(&self, runner: &Runner) -> f64 {
        match median(self.pieces.iter().map(|piece| piece.bounds().size().max_element())) {
            Some(size) if !(0.1..40.0).contains(&size) => round_up(runner.lane_width / 2.0 / size),
            _ => 1.0,
        }
    }
}

fn round_up(scale: f64) -> f64 {
    let power = 10f64.powf(scale.log10().floor());
    let step = [1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0].into_iter().find(|step| step * power >= scale);
    Some(tidy(step.unwrap_or(10.0) * power)).filter(|scale| (1e-6..=1e6).contains(scale)).unwrap_or(1.0)
}

/// The models among those paths and in those folders, in order of name. Kits often hold each model in
/// several formats, and then only the best is listed.
pub fn model_files(paths: &[PathBuf]) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.extend(has_extension(path, MODEL_EXTENSIONS).then(|| path.clone()));
            continue;
        }
        let found = files_below(path);
        let mut in_better_formats = HashSet::new();
        let mut best = Vec::new();
        for &extension in MODEL_EXTENSIONS {
            let of_format = found.iter().filter(|file| has_extension(file, &[extension]));
            best.extend(of_format.clone().filter(|file| !in_better_formats.contains(&file.file_prefix())).cloned());
            in_better_formats.extend(of_format.map(|file| file.file_prefix()));
        }
        best.sort_by_key(|file| (file.file_stem().map(|stem| stem.to_ascii_lowercase()), file.clone()));
        files.append(&mut best);
    }
    files
}
