//! Reads a kit, and guesses what each model is for and how large it should be.

use std::collections::HashSet;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use chunkwright_core::math::{Bounds, tidy};
use chunkwright_core::project::{AssetPath, Kind, Part, Runner, Shape};
use glam::{DVec3, Vec3Swizzles};

use super::ends::median;
use super::{Layout, RoadEnd, RoadShape, Route, routes, sprites};
use crate::models::{
    AssetStore, Basis, MODEL_EXTENSIONS, Model, TEXTURE_EXTENSIONS, Unit, Up, files_below, has_extension, height_over,
};

/// What a model becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A chunk for each way through it.
    Road,
    /// A part of a chunk that the project has.
    Part,
    Prop(Kind),
    /// What is drawn as the runner.
    Character,

    Skipped,
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub name: String,
    pub path: AssetPath,
    /// What shows it at a scale of 1.
    pub part: Part,
    /// As that part stands.
    pub model: Arc<Model>,
    pub shape: RoadShape,
    /// The same two, if the other axis were up.
    pub turned: Option<(Arc<Model>, RoadShape)>,
    pub role: Role,
    /// The names of its animations.
    pub clips: Vec<String>,
}

impl Piece {
    /// The error names the file and the cause.
    pub fn read(path: AssetPath, assets: &AssetStore) -> Result<Self, String> {
        let file = Path::new(path.as_str());
        let failed =
            |cause: &str| format!("{} cannot be read: {cause}.", file.file_name().unwrap_or_default().display());
        let part = assets.part_for(&path, Up::Y);
        let is_picture = matches!(part.shape, Shape::Sprite { .. });
        let model = if is_picture { sprites::outline(&path, assets) } else { assets.model(&path) }
            .map_err(|cause| failed(&cause))?;
        model.bounds.ok_or_else(|| failed("it has no triangles"))?;
        // Some kits name their files `tree.gltf.glb`.
        let name = file.file_stem().unwrap_or_default().to_string_lossy().trim_end_matches(".gltf").trim().to_owned();
        let name = if name.is_empty() { "model".into() } else { name };
        let turned = (!is_picture).then(|| model.upright(Basis { up: Up::Z, ..Basis::default() }));
        let role = if is_picture { sprites::likely_role(&path, assets) } else { Role::Prop(Kind::Scenery) };
        let clips = model.hierarchy.clips.iter().map(|clip| clip.name.clone()).collect();
        Ok(Self {
            name,
            shape: RoadShape::of(&model),
            turned: turned.map(|it| (it.clone(), RoadShape::of(&it))),
            path,
            part,
            model,
            role,
            clips,
        })
    }

    pub fn bounds(&self) -> Bounds {
        self.model.bounds.unwrap_or(Bounds::centred(DVec3::ZERO, DVec3::ZERO))
    }

    pub fn routes(&self) -> Vec<Route> {
        routes(self.shape.layout, &self.shape.ends)
    }

    /// Whether it has a road, and not merely a strip of tape over the top of a box.
    fn has_road(model: &Model, shape: &RoadShape) -> bool {
        let Some(bounds) = model.bounds else { return false };
        let is_low = |end: &RoadEnd| end.at.y - bounds.min.y <= 0.55 * bounds.size().xz().max_element();
        shape.layout == Layout::Road && shape.ends.len() > 1 && shape.ends.iter().any(is_low)
    }

    /// Whether something of it spans that way through it, as an arch does.
    pub(super) fn is_roofed(&self, route: &Route) -> bool {
        let mut places = (0..40).map(|step| route.entry.at.lerp(route.exits[0].at, (f64::from(step) + 0.5) / 40.0));
        let is_over = |at: DVec3, triangle| {
            height_over(triangle, at.xz()).is_some_and(|(height, _)| height > at.y + 0.15 * route.entry.width)
        };
        places.any(|at| self.model.geometry.triangles().any(|triangle| is_over(at, triangle)))
    }

    /// Whether an OBJ file, which does not say, seems to have Z up: it then has a road, or stands centred on its origin.
    fn seems_z_up(&self) -> bool {
        let Some((model, shape)) =
            self.turned.as_ref().filter(|_| has_extension(Path::new(self.path.as_str()), &["obj"]))
        else {
            return false;
        };
        let Bounds { min, max } = self.bounds();
        let stands = min.z.abs() < 0.02 * max.z && (min + max).xy().abs().cmplt(0.3 * (max - min).xy()).all();
        !Self::has_road(&self.model, &self.shape)
            && (stands || Self::has_road(model, shape) && max.y - min.y > 2.0 * (max.z - min.z))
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
    pub(super) up: Up,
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
        if kit.pieces.iter().filter(|piece| piece.seems_z_up()).count() * 2 > kit.pieces.len() {
            kit.set_up(Up::Z);
        } else if !kit.is_pictures() {
            kit.guess_roles();
        }
        kit
    }

    /// A kit is all models, or all pictures.
    pub fn is_pictures(&self) -> bool {
        self.pieces.first().is_some_and(|piece| matches!(piece.part.shape, Shape::Sprite { .. }))
    }

    pub fn up(&self) -> Up {
        self.up
    }

    /// Turns every model, and guesses again what each is for.
    pub fn set_up(&mut self, up: Up) {
        if std::mem::replace(&mut self.up, up) == up {
            return;
        }
        for piece in &mut self.pieces {
            let Some((model, shape)) = &mut piece.turned else { continue };
            std::mem::swap(model, &mut piece.model);
            std::mem::swap(shape, &mut piece.shape);
            piece.part.pitch = 90.0 - piece.part.pitch;
        }
        self.guess_roles();
    }

    /// Beside real roads, a plain slab is a lawn or a square. Without any, it is the floor.
    pub(super) fn guess_roles(&mut self) {
        let size = |piece: &Piece| piece.bounds().size().xz().max_element();
        let roads = self.pieces.iter().filter(|piece| Piece::has_road(&piece.model, &piece.shape));
        let (usual, has_roads) = (median(roads.clone().map(size)).unwrap_or(0.0), roads.count() > 0);
        let is_road = |piece: &Piece| Piece::has_road(&piece.model, &piece.shape) && size(piece) > usual / 3.0;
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

    /// A round scale at which the lanes fit the road with room to spare: the kit's unit, if it is built to scale.
    pub fn suggested_scale(&self, runner: &Runner) -> f64 {
        if self.is_pictures() {
            // The runner can then jump over each of them.
            let tallest =
                self.with_role(Role::Prop(Kind::Obstacle)).map(|piece| piece.bounds().size().y).reduce(f64::max);
            let usual = || {
                median(self.pieces.iter().map(|piece| piece.bounds().size().y)).map(|usual| runner.height / usual / 2.0)
            };
            return round_up(tallest.map(|tallest| 0.52 * runner.jump_height / tallest).or_else(usual).unwrap_or(1.0));
        }
        let Some(road) = self.usual_end() else { return self.scale_for_props(runner) };
        let fitting = Self::units().find(|unit| (1.0..3.0).contains(&(road.width * unit / runner.track_width())));
        fitting.unwrap_or_else(|| round_up(1.5 * runner.track_width() / road.width))
    }

    /// Props keep their size, unless that is far from any that a runner could meet.
    fn scale_for_props(&self, runner: &Runner) -> f64 {
        match median(self.pieces.iter().map(|piece| piece.bounds().size().max_element())) {
            Some(size) => Self::units()
                .find(|unit| (0.1..40.0).contains(&(size * unit)))
                .unwrap_or_else(|| round_up(runner.lane_width / 2.0 / size)),
            None => 1.0,
        }
    }

    /// In metres, the likeliest first.
    fn units() -> impl Iterator<Item = f64> {
        [Unit::Metre, Unit::Centimetre, Unit::Millimetre, Unit::Inch].map(Unit::metres).into_iter()
    }
}

fn round_up(scale: f64) -> f64 {
    let power = 10f64.powf(scale.log10().floor());
    let step = [1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0].into_iter().find(|step| step * power >= scale);
    Some(tidy(step.unwrap_or(10.0) * power)).filter(|scale| (1e-6..=1e6).contains(scale)).unwrap_or(1.0)
}

/// The models among those paths and in those folders, in order of name. Kits often hold each model in
/// several formats, and then only the best is listed.
/// Where there is no model, it gives the pictures.
pub fn model_files(paths: &[PathBuf]) -> Vec<PathBuf> {
    Some(files_of(paths, MODEL_EXTENSIONS))
        .filter(|models| !models.is_empty())
        .unwrap_or_else(|| files_of(paths, TEXTURE_EXTENSIONS))
}

fn files_of(paths: &[PathBuf], extensions: &[&str]) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.extend(has_extension(path, extensions).then(|| path.clone()));
            continue;
        }
        let found = files_below(path);
        let mut in_better_formats = HashSet::new();
        let mut best = Vec::new();
        for &extension in extensions {
            let of_format = found.iter().filter(|file| has_extension(file, &[extension]));
            best.extend(of_format.clone().filter(|file| !in_better_formats.contains(&file.file_prefix())).cloned());
            in_better_formats.extend(of_format.map(|file| file.file_prefix()));
        }
        best.sort_by_key(|file| (file.file_stem().map(|stem| stem.to_ascii_lowercase()), file.clone()));
        files.append(&mut best);
    }
    files
}
