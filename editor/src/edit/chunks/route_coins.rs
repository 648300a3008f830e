//! Coins along a route that the prover has found through a chunk or a pattern.

use chunkwright_core::check::Element;
use chunkwright_core::mesh::{PlacedPoint, expand_chunk};
use chunkwright_core::motion::{Corridor, Frontier, Hazard, Motion, Move, Standard};
use chunkwright_core::project::{Chunk, GroupId, Kind, Project, SpawnPoint, Top, VariantId};
use glam::DVec3;

use super::Paths;
use super::coins::MOST_COINS;
use super::elements::push;
use super::spawns::hover_height;
use crate::analysis::steady_motions;

/// The metres from coin to coin.
const SPACING: f64 = 2.0;
/// The seconds that the runner has before the entry.
const RUN_UP: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("No fair route leads through here, so no coins were laid. Move or thin the obstacles.")]
pub struct NoRoute;

pub struct Laid {
    pub coins: Vec<Element>,
    /// Whether the route passes all that can stand here, and not only what always does.
    pub passes_all: bool,
}

/// Lays coins over the first `length` metres, along a fair route at the lowest speed. Where a pick-one group has
/// obstacles, each of its variants gets coins along a route of its own.
pub fn lay(project: &Project, chunk: &mut Chunk, length: f64) -> Result<Laid, NoRoute> {
    let (paths, motion) =
        (Paths::new(chunk, project), steady_motions(&project.runner).into_iter().next().ok_or(NoRoute)?);
    let points = expand_chunk(project, chunk).map_err(|_| NoRoute)?.points;
    let gaps = project.way(chunk, 0).map_or_else(|| chunk.gaps.clone(), |way| way.gaps);
    let corridor = Corridor::new(&project.runner, paths.first());
    let (mut coins, mut passes_all) = (Vec::new(), true);
    for variant in variants(chunk) {
        let hazards = |with_uncertain: bool| -> Vec<Hazard> {
            let of_points =
                points.iter().flat_map(|placed| hazards_of(project, &corridor, placed, &variant, with_uncertain));
            corridor.gaps(&gaps).map(|(_, gap)| gap).chain(of_points).collect()
        };
        let through_all = route(&motion, hazards(true), length);
        passes_all &= through_all.is_some();
        for at in through_all.or_else(|| route(&motion, hazards(false), length)).ok_or(NoRoute)? {
            let mut coin = SpawnPoint::new(Kind::Collectible, (at * 100.0).round() / 100.0);
            (coin.on_path, coin.always, coin.variant) = (true, variant.is_none(), variant.clone());
            paths.join_lane(&mut coin);
            coins.push(coin);
        }
    }
    let coins = coins.into_iter().map(|coin| push(&mut chunk.spawn_points, coin, Element::SpawnPoint)).collect();
    Ok(Laid { coins, passes_all })
}

/// Those of the first group that has an obstacle, or else one that stands for no variant.
fn variants(chunk: &Chunk) -> Vec<Option<(GroupId, VariantId)>> {
    let group =
        chunk.spawn_points.iter().filter(|point| point.kind.is_hazard()).find_map(|point| point.variant.as_ref());
    match group.and_then(|(group, _)| Some((group, chunk.pick_one.get(group)?))) {
        Some((group, variants)) => variants.keys().map(|variant| Some((group.clone(), variant.clone()))).collect(),
        None => vec![None],
    }
}

/// What may be missing, or be another prop, is nothing to stand on.
fn hazards_of(
    project: &Project,
    corridor: &Corridor,
    placed: &PlacedPoint,
    variant: &Option<(GroupId, VariantId)>,
    with_uncertain: bool,
) -> Vec<Hazard> {
    let point = &placed.point;
    let in_group = point
        .variant
        .as_ref()
        .zip(variant.as_ref())
        .filter(|(own, chosen)| placed.nested_in.is_none() && own.0 == chosen.0);
    let is_certain = point.chance >= 1.0 && (in_group.is_some() || point.always && point.variant.is_none());
    if !point.kind.is_hazard() || in_group.is_some_and(|(own, chosen)| own != chosen) || !(is_certain || with_uncertain)
    {
        return Vec::new();
    }
    let props = project.props_at(point).take(if with_uncertain { usize::MAX } else { 1 });
    let mut hazards: Vec<Hazard> =
        props.flat_map(|(_, prop)| corridor.scaled_prop(placed.chunk_from_prop, prop, point.scale)).collect();
    for hazard in &mut hazards {
        hazard.mover.iter_mut().for_each(|mover| mover.phase = point.phase.unwrap_or(0.0));
        hazard.top = if is_certain { hazard.top } else { Top::Deadly };
    }
    hazards
}

/// The places of the coins, to the left of, above and along the path.
fn route(motion: &Motion, mut hazards: Vec<Hazard>, length: f64) -> Option<Vec<DVec3>> {
    hazards.sort_by(|a, b| a.from.total_cmp(&b.from));
    let reach_back = hazards.iter().map(|hazard| -hazard.reach(motion).start).fold(0.0, f64::max);
    let (start, mut frontier) = (motion.distance_at(RUN_UP) + reach_back, Frontier::new(motion, Standard::Fair));
    hazards.iter().for_each(|hazard| frontier.add(motion, hazard.shifted(start)));
    frontier.clone().finish(motion).ok()?;
    let end = hazards.iter().map(|hazard| hazard.to).fold(length, f64::max) + SPACING;
    let (route, spacing) = (frontier.route(motion, start + end)?, SPACING.max(length / f64::from(MOST_COINS)));
    let (mut coins, mut due) = (Vec::new(), spacing / 2.0);
    for player in route.replay(motion) {
        let [from, to] = [0.0, 1.0].map(|share| player.position(motion, share).z - start);
        while due < to.min(length) {
            let height =
                hover_height(Kind::Collectible) * if player.current_move() == Some(Move::Slide) { 0.2 } else { 1.0 };
            coins.push(player.position(motion, (due - from) / (to - from)).with_z(due) + DVec3::Y * height);
            due += spacing;
        }
    }
    Some(coins)
}
