//! A checked terrain, and how a stream follows its changes.

use std::sync::{Arc, OnceLock};

use glam::DVec2;

use super::area::Area;
use super::biomes::Climate;
use super::chunk::triangulate;
use super::clearing::Cutting;
use super::noise::Noise;
use super::sculpt::Sculpt;
use super::{Clearing, Field, Grid, TerrainChunk};
use crate::check::{self, Problem};
use crate::project::{Project, Stroke, Surface, Terrain, Water};
use crate::registry::Registry;
use crate::stream::{Coord, Event, Region, Source, Stream};

/// A terrain that is known to be valid. It never changes: an edit makes another, cheaply.
#[derive(Clone, Debug)]
pub struct Ground {
    terrain: Arc<Terrain>,
    land: Arc<Land>,
    sculpt: Arc<Sculpt>,
    cuttings: Arc<[Cutting]>,
}

/// All that decides a chunk apart from edits and clearings.
#[derive(Debug)]
struct Land {
    parameters: Terrain,
    heights: Noise,
    moisture: Noise,
    climate: OnceLock<Climate>,
    indices: OnceLock<Vec<u32>>,
}

impl Land {
    fn new(terrain: &Terrain) -> Self {
        let (heights, moisture) = (Noise::heights(terrain), Noise::moisture(terrain));
        Self {
            parameters: Self::parameters(terrain),
            heights,
            moisture,
            climate: OnceLock::new(),
            indices: OnceLock::new(),
        }
    }

    /// The terrain, with all that leaves its chunks alone set to the default.
    fn parameters(terrain: &Terrain) -> Terrain {
        let Terrain { enabled, radius, shape, notes, edits, surface, water, under_run, .. } = Terrain::default();
        let surface = Surface {
            color: surface.color,
            texture: None,
            material: surface.material,
            lit: surface.lit,
            ..terrain.surface.clone()
        };
        let water = Water { color: water.color, ..terrain.water.clone() };
        Terrain { enabled, radius, shape, notes, edits, surface, water, under_run, ..terrain.clone() }
    }
}

impl Ground {
    /// The ground of a project, whether or not it is enabled; or the first error in its terrain.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn new(project: &Project) -> Result<Self, Problem> {
        first_error(check::terrain::problems(project, None))?;
        Ok(Self::from_valid(&project.terrain))
    }

    /// The ground of a checked project or an export, if its terrain is enabled.
    pub fn of(registry: &Registry) -> Option<Self> {
        let terrain = &registry.project().terrain;
        terrain.enabled.then(|| Self::from_valid(terrain))
    }

    fn from_valid(terrain: &Terrain) -> Self {
        let sculpt = Arc::new(Sculpt::new(&terrain.edits, &Sculpt::default()));
        Self {
            terrain: Arc::new(terrain.clone()),
            land: Arc::new(Land::new(terrain)),
            sculpt,
            cuttings: Arc::default(),
        }
    }

    /// Like [`Ground::new`], but keeps the clearings, and reuses the work that still holds.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn revised(&self, project: &Project) -> Result<Self, Problem> {
        first_error(check::terrain::problems(project, None))?;
        let terrain = &project.terrain;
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
        self.fill_sculpted(grid, field);
        self.cut(grid, field);
    }

    /// The moisture at each vertex, from 0 to 1.
    pub fn moisture(&self, grid: Grid) -> Field {
        let mut field = Field::default();
        self.land.moisture.fill(grid, &mut field);
        field
    }

    pub(super) fn fill_sculpted(&self, grid: Grid, field: &mut Field) {
        self.land.heights.fill(grid, field);
        self.sculpt.apply(&self.land.heights, self.terrain.cell_size(), grid, field);
    }

    /// Lowers `field` into the clearings.
    pub(super) fn cut(&self, grid: Grid, field: &mut Field) {
        for cutting in self.cuttings_in(grid) {
            let lower = |place, height: f32| height.min(cutting.ceiling_at(place));
            cutting.area.rewrite(grid, self.terrain.cell_size(), field, lower);
        }
    }

    pub(super) fn cuttings_in(&self, grid: Grid) -> impl Iterator<Item = &Cutting> {
        let area = Area::of(grid, self.terrain.cell_size());
        self.cuttings.iter().filter(move |cutting| cutting.area.meets(area))
    }

    pub(super) fn climate(&self) -> &Climate {
        self.land.climate.get_or_init(|| Climate::new(&self.terrain))
    }

    /// The triangles of every chunk.
    pub(super) fn indices(&self) -> &[u32] {
        self.land.indices.get_or_init(|| triangulate(self.terrain.resolution))
    }

    fn with_edits_of(&self, terrain: Terrain) -> Self {
        let sculpt = Arc::new(Sculpt::new(&terrain.edits, &self.sculpt));
        Self { terrain: Arc::new(terrain), sculpt, ..self.clone() }
    }

    /// Where chunks may differ between the two. `None`: everywhere.
    fn differences(&self, other: &Self) -> Option<Vec<Area>> {
        if !Arc::ptr_eq(&self.land, &other.land) && self.land.parameters != other.land.parameters {
            return None;
        }
        let mut areas = Vec::new();
        if !Arc::ptr_eq(&self.sculpt, &other.sculpt) {
            areas.extend(self.sculpt.differences(&other.sculpt));
        }
        for (own, others) in [(&self.cuttings, &other.cuttings), (&other.cuttings, &self.cuttings)] {
            // Both lists are in the order of the run, so each search starts where the last one ended.
            let mut next = 0;
            for cutting in own.iter() {
                match others[next..].iter().position(|other| other == cutting) {
                    Some(offset) => next += offset + 1,
                    None => areas.push(cutting.area),
                }
            }
        }
        Some(areas)
    }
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
        let areas = ground.differences(&old);
        self.set_source(ground, |coord| {
            let read = Area::of(old.grid_with_apron(coord), old.terrain.cell_size());
            areas.as_ref().is_none_or(|areas| areas.iter().any(|area| area.meets(read)))
        });
    }
}
