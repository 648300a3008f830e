//! A checked terrain, and how a stream follows its changes.

use std::sync::{Arc, OnceLock};

use glam::DVec2;

use super::biomes::Climate;
use super::chunk::triangulate;
use super::clearing::Cutting;

use super::changes::Changes;
use super::{Clearing, Field, Grid, TerrainChunk};
use crate::check::{self, Assets, Problem};
use crate::project::{Project, Stroke, Surface, Terrain, Water};
use crate::registry::Registry;
use crate::relief::{Noise, Relief};
use crate::stream::{Coord, Event, Region, Source, Stream};

/// A terrain that is known to be valid. It never changes: an edit makes another, cheaply.
#[derive(Clone, Debug)]
pub struct Ground {
    terrain: Arc<Terrain>,
    land: Arc<Land>,
    pub(super) relief: Relief,
    pub(super) cuttings: Arc<[Cutting]>,
}

/// All that decides a chunk apart from edits, paint, landmarks and clearings.
#[derive(Debug)]
struct Land {
    parameters: Terrain,
    moisture: Noise,
    climate: OnceLock<Climate>,
    indices: OnceLock<Vec<u32>>,
}

impl Land {
    fn new(terrain: &Terrain) -> Self {
        Self {
            parameters: Self::parameters(terrain),
            moisture: Noise::moisture(terrain),
            climate: OnceLock::new(),
            indices: OnceLock::new(),
        }
    }

    /// The terrain, with all that leaves its chunks alone set to the default.
    fn parameters(terrain: &Terrain) -> Terrain {
        let Terrain {
            enabled, radius, shape, horizon, notes, edits, paint, landmarks, surface, water, under_run, ..
        } = Terrain::default();
        let surface = Surface {
            color: surface.color,
            texture: None,
            material: surface.material,
            lit: surface.lit,
            ..terrain.surface.clone()
        };
        let water = Water { color: water.color, ..terrain.water.clone() };
        Terrain {
            enabled,
            radius,
            shape,
            horizon,
            notes,
            edits,
            paint,
            landmarks,
            surface,
            water,
            under_run,
            ..terrain.clone()
        }
    }
}

impl Ground {
    /// The ground of a project, whether or not it is enabled; or the first error in its terrain.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn new(project: &Project, assets: &dyn Assets) -> Result<Self, Problem> {
        Ok(Self::from_valid(&checked(project, assets)?))
    }

    /// The ground of a checked project or an export, if its terrain is enabled.
    pub fn of(registry: &Registry) -> Option<Self> {
        registry.has_terrain().then(|| Self::from_valid(&registry.terrain()))
    }

    fn from_valid(terrain: &Terrain) -> Self {
        Self {
            terrain: Arc::new(terrain.clone()),
            land: Arc::new(Land::new(terrain)),
            relief: Relief::new(terrain),
            cuttings: Arc::default(),
        }
    }

    /// Like [`Ground::new`], but keeps the clearings, and reuses the work that still holds.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn revised(&self, project: &Project, assets: &dyn Assets) -> Result<Self, Problem> {
        let terrain = &checked(project, assets)?;
        let same_land = self.land.parameters == Land::parameters(terrain);
        let ground = if same_land { self.with_edits_of(terrain.clone()) } else { Self::from_valid(terrain) };
        Ok(ground.cleared(self.cuttings.iter().map(|cutting| cutting.clearing)))
    }

    /// This ground after one more stroke. To save a game's digging, save [`Terrain::edits`].
    pub fn sculpted(&self, stroke: Stroke) -> Result<Self, Problem> {
        let mut terrain = Terrain::clone(&self.terrain);
        terrain.edits.push(Arc::new(stroke));
        first_error(check::terrain::problems_of_edits(&terrain.edits))?;
        Ok(self.with_edits_of(terrain))
    }

    /// This ground with those clearings in place of any that it had. They are never saved.
    pub fn cleared(&self, clearings: impl IntoIterator<Item = Clearing>) -> Self {
        let cuttings = clearings.into_iter().map(|clearing| Cutting::new(clearing, &self.terrain)).collect();
        Self { cuttings, ..self.clone() }
    }

    /// Its parameters and edits.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// The chunks that are kept around a point (x, z).
    pub fn region_around(&self, point: DVec2) -> Region {
        Region::new(Coord::containing(point, self.terrain.chunk_size), self.terrain.radius, self.terrain.shape)
    }

    /// The vertices of a chunk: `resolution + 1` on a side, so that it shares those on its borders.
    pub fn grid_of(&self, coord: Coord) -> Grid {
        let resolution = self.terrain.resolution;
        Grid::square(
            glam::I64Vec2::new(coord.x.into(), coord.z.into()) * i64::from(resolution),
            resolution as usize + 1,
        )
    }

    /// Fills `field` with the Y of each vertex, after edits and clearings.
    pub fn fill_heights(&self, grid: Grid, field: &mut Field) {
        self.relief.fill(grid, field);
        self.cut(grid, field);
    }

    /// The moisture at each vertex, from 0 to 1.
    pub fn moisture(&self, grid: Grid) -> Field {
        let mut field = Field::default();
        self.land.moisture.fill(grid, &mut field);
        field
    }

    pub(super) fn climate(&self) -> &Climate {
        self.land.climate.get_or_init(|| Climate::new(&self.terrain))
    }

    /// The triangles of every chunk.
    pub(super) fn indices(&self) -> &[u32] {
        self.land.indices.get_or_init(|| triangulate(self.terrain.resolution))
    }

    fn with_edits_of(&self, terrain: Terrain) -> Self {
        Self { relief: self.relief.sculpted(&terrain.edits), terrain: Arc::new(terrain), ..self.clone() }
    }

    /// Whether the two differ in nothing but edits, paint, landmarks and clearings.
    pub(super) fn has_land_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.land, &other.land) || self.land.parameters == other.land.parameters
    }
}

/// A project's terrain, with its heightmap read.
fn checked(project: &Project, assets: &dyn Assets) -> Result<Terrain, Problem> {
    first_error(check::terrain::problems(project, None))?;
    Ok(project.terrain.with_samples(check::terrain::height_samples(&project.terrain, assets)?))
}

fn first_error(problems: Vec<Problem>) -> Result<(), Problem> {
    problems.into_iter().find(Problem::is_error).map_or(Ok(()), Err)
}

impl Source for Ground {
    type Block = TerrainChunk;

    fn build(&self, coord: Coord) -> TerrainChunk {
        self.chunk(coord)
    }
}

impl Stream<Ground> {
    /// [`Stream::update`] for the terrain's own region around a point (x, z).
    pub fn follow(&mut self, point: DVec2, budget: usize, on_event: impl FnMut(Event<'_, TerrainChunk>)) {
        self.update(self.source().region_around(point), budget, on_event);
    }

    /// Changes the ground, and has just those chunks rebuilt that the change can have touched.
    pub fn set_ground(&mut self, ground: Ground) {
        let (ground, old) = (Arc::new(ground), Arc::clone(self.source()));
        let changes = Changes::between(&old, &ground);
        self.set_source(Arc::clone(&ground), |coord| changes.reach(old.block_grid(coord, 0)));
    }
}
