//! A run that has begun, on one version of its export.

use chunkwright_core::glam::{DVec3, Vec3Swizzles};
use chunkwright_core::registry::Registry;
use chunkwright_core::terrain::Ground;
use chunkwright_core::tiles::Layout;
use chunkwright_core::track::{Program, Track};

use super::{Course, Run, RunError};
use crate::Export;
use crate::pool::Pool;
use crate::props::Props;
use crate::terrain::Landscape;
use crate::tiles::Tiling;
use crate::track::Stretch;

pub struct Session {
    pub export: Export,
    pub origin: DVec3,
    /// Where the player is, in the world.
    pub focus: DVec3,
    pub stretch: Option<Stretch>,
    pub landscape: Option<Landscape>,
    tiling: Option<Tiling>,
    pub props: Props,
}

impl Session {
    /// Takes over from the run's present session, or else from its save, or else starts afresh.
    pub fn new(run: &Run, export: Export, layout: Option<Layout>) -> Result<Self, RunError> {
        let (registry, earlier) = (export.registry(), run.session.as_ref());
        let (origin, mut collected) = match (earlier, &run.saved) {
            (Some(earlier), _) => (earlier.origin, earlier.props.collected.clone()),
            (None, Some(saved)) => (saved.origin.into(), saved.collected.clone()),
            (None, None) => Default::default(),
        };
        let stretch = match (program(registry, &run.course)?, earlier.and_then(|it| it.stretch.as_ref()), &run.saved) {
            (None, ..) => None,
            (Some(new), Some(old), _) => {
                // A save carries its levels, so it would hide a change to them.
                let old_program = program(old.track.registry(), &run.course)?.unwrap_or_default();
                Some(match Track::resume(registry.clone(), &old.track.save(), |_| {}) {
                    Ok(track) if old_program == new => Stretch::new(track, old.exits.clone()),
                    _ => {
                        collected.clear();
                        let moved_by = new.start(registry) - old_program.start(old.track.registry());
                        old.replayed(registry, new, old.track.distance() + moved_by)?
                    }
                })
            }
            (Some(_), None, Some(saved)) => {
                let track = match Track::resume(registry.clone(), saved.track.as_bytes(), |_| {}) {
                    Err(_) if saved.allows_patch => Track::resume_patched(registry.clone(), &saved.track, |_| {})?,
                    exact => exact?,
                };
                Some(Stretch::new(track, saved.exits.clone()))
            }
            (Some(new), None, None) => Some(Stretch::start(registry, run.seed.unwrap_or(0), new)?),
        };
        let mut site = DVec3::ZERO;
        let ground = match &run.course {
            Course::TileGrid(name) => Ground::under_grid(registry, name).inspect(|it| site = it.1).map(|it| it.0),
            Course::Terrain => Some(Ground::of(registry).ok_or(RunError::NoTerrain)?),
            _ => Ground::of(registry).filter(|ground| stretch.is_some() && ground.terrain().lies_under_run()),
        };
        let origin = stretch.as_ref().map_or(origin, |stretch| stretch.track.origin());
        let (landscape, tiling) = (ground.map(Landscape::new), layout.map(|layout| Tiling::new(layout, site)));
        Ok(Self { export, origin, focus: origin, stretch, landscape, tiling, props: Props::without(collected) })
    }

    /// A track decides its own origin. Without one, the origin moves under a player who has gone too far from it.
    pub fn look_from(&mut self, focus: DVec3) {
        self.focus = focus;
        if let Some(stretch) = &self.stretch {
            self.origin = stretch.track.origin();
        } else if focus.xz().distance(self.origin.xz()) > self.export.registry().origin_shift() {
            self.origin = focus.round().with_y(0.0);
        }
    }

    pub fn populate(&mut self, pool: &mut Pool) {
        let Self { export, origin, focus, stretch, landscape, tiling, props } = self;
        if let Some(stretch) = stretch
            && stretch.mirror(pool, props)
            && let Some(landscape) = landscape
        {
            landscape.clear_along(&stretch.track);
        }
        if let Some(landscape) = landscape {
            landscape.follow(*focus, *origin, export.registry(), pool, props);
        }
        if let Some(tiling) = tiling {
            tiling.follow(*focus, *origin, export.registry(), pool, props);
        }
    }

    pub fn is_settled(&self) -> bool {
        self.landscape.iter().all(|landscape| landscape.is_settled())
            && self.tiling.iter().all(|tiling| tiling.stream.is_settled())
    }
}

/// What the course's track is made of, if it has one.
fn program(registry: &Registry, course: &Course) -> Result<Option<Program>, RunError> {
    let named = |name: &String| Program::named(registry, name).ok_or_else(|| RunError::NoSuchLevel(name.clone()));
    match course {
        Course::Endless => Ok(Some(Program::default())),
        Course::Level(name) => named(name).map(Some),
        Course::LevelAtHeadStart(name) => named(name).map(Program::at_head_start).map(Some),
        Course::Terrain | Course::TileGrid(_) | Course::TileWorld(_) => Ok(None),
    }
}
