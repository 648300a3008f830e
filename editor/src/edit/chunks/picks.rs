//! Pick-one groups and their variants.

use std::collections::HashSet;

use chunkwright_core::check::Element;
use chunkwright_core::project::{Chunk, GroupId, Kind, SpawnPoint, VariantId, Variants};
use indexmap::IndexMap;

use super::{Paths, clip, elements};

/// Adds a variant of weight 1 to the group, which it makes if need be, and puts the points in it.
pub fn add_variant(chunk: &mut Chunk, group: &GroupId, selection: &[Element]) {
    let mut variants: Variants = chunk.pick_one.get(group).cloned().unwrap_or_default();
    let letter = ('a'..='z').map(String::from).find(|letter| !variants.contains(letter.as_str()));
    let variant: VariantId = variants.free_name(letter.as_deref().unwrap_or("z"));
    variants.insert(variant.clone(), 1.0);
    chunk.pick_one.insert(group.clone(), variants);
    for &element in selection {
        if let Element::SpawnPoint(index) = element
            && let Some(point) = chunk.spawn_points.get_mut(index)
        {
            point.variant = Some((group.clone(), variant.clone()));
        }
    }
}

/// What [`pick_one_of`] made of the selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picked {
    /// So many variants, which share the points out.
    Apart(usize),
    /// The row as a whole, in so many positions across the lanes.
    Shifted(usize),
}

/// Makes a group of the selected points.
///
/// Each obstacle is a variant, with the coins nearest to it in its lane, and so are the coins of each other lane.
/// Where all coins lie in the lanes that the obstacles leave free, the row stays whole and shifts from lane to lane.
pub fn pick_one_of(chunk: &mut Chunk, paths: &Paths, selection: &[Element]) -> Picked {
    let group: GroupId = chunk.pick_one.free_name("pick");
    let placed = selection.iter().filter_map(|&element| {
        let point = elements::point(chunk, element)?;
        let beside = paths.path_position(point);
        Some((element, point.kind, paths.lane_at(beside.x), beside.z))
    });
    let (coins, others): (Vec<_>, Vec<_>) = placed.partition(|&(_, kind, ..)| kind == Kind::Collectible);
    let leader = |lane: u32, along: f64| {
        let in_lane = others.iter().enumerate().filter(|(_, other)| other.1.is_hazard() && other.2 == lane);
        in_lane.min_by(|a, b| (a.1.3 - along).abs().total_cmp(&(b.1.3 - along).abs())).map(|(position, _)| position)
    };
    let is_row = !coins.is_empty() && !others.is_empty() && others.iter().all(|other| other.1.is_hazard());
    if is_row && coins.iter().all(|&(.., lane, along)| leader(lane, along).is_none()) {
        let row: Vec<Element> = others.iter().chain(&coins).map(|(element, ..)| *element).collect();
        shift_across(chunk, paths, &group, &row);
        return Picked::Shifted(paths.runner.lanes as usize);
    }
    let mut variants: Vec<Vec<Element>> = others.iter().map(|(element, ..)| vec![*element]).collect();
    let mut loose: IndexMap<u32, Vec<Element>> = IndexMap::new();
    for &(coin, _, lane, along) in &coins {
        match leader(lane, along) {
            Some(position) => variants[position].push(coin),
            None => loose.entry(lane).or_default().push(coin),
        }
    }
    match variants.len() + loose.len() {
        1 if variants.is_empty() => variants.extend(coins.iter().map(|(coin, ..)| vec![*coin])),
        _ => variants.extend(loose.into_values()),
    }
    variants.iter().for_each(|members| add_variant(chunk, &group, members));
    Picked::Apart(variants.len())
}

fn shift_across(chunk: &mut Chunk, paths: &Paths, group: &GroupId, row: &[Element]) {
    elements::chosen(&mut chunk.spawn_points, Element::SpawnPoint, row)
        .into_iter()
        .for_each(|point| paths.join_lane(point));
    add_variant(chunk, group, row);
    for by in 1..paths.runner.lanes {
        let copies = clip::duplicate(chunk, row);
        for point in elements::chosen(&mut chunk.spawn_points, Element::SpawnPoint, &copies) {
            point.lane = point.lane.map(|lane| (lane + by) % paths.runner.lanes);
        }
        add_variant(chunk, group, &copies);
    }
}

/// The selection, with the rest of each group that it has a point of.
pub fn whole_groups(chunk: &Chunk, selection: &[Element]) -> Vec<Element> {
    let group_of = |element| Some(&elements::point(chunk, element)?.variant.as_ref()?.0);
    let groups: HashSet<&GroupId> = selection.iter().filter_map(|&element| group_of(element)).collect();
    let chosen: HashSet<&Element> = selection.iter().collect();
    let belongs =
        |element: &Element| chosen.contains(element) || group_of(*element).is_some_and(|it| groups.contains(it));
    elements::all(chunk).filter(belongs).collect()
}

/// The points of one variant.
pub fn members(chunk: &Chunk, group: &GroupId, variant: &VariantId) -> Vec<Element> {
    let is_member = |point: &SpawnPoint| point.variant.as_ref().is_some_and(|own| (&own.0, &own.1) == (group, variant));
    elements::all(chunk).filter(|&element| elements::point(chunk, element).is_some_and(is_member)).collect()
}
