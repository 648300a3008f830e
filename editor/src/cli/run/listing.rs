//! Prints placed chunks, a line each.

use std::collections::BTreeMap;

use chunkwright_core::math::Pose;
use chunkwright_core::project::{ChunkId, EntryId, Kind, PropId, ThemeId};
use chunkwright_core::registry::Registry;
use chunkwright_core::track::LiveChunk;
use serde::{Serialize, Serializer};

use crate::cli::output::{Failure, Output};

pub struct Listing<'a> {
    registry: &'a Registry,
    /// What the levels of the program are called.
    levels: &'a [String],
    output: &'a mut Output,
    style: Style,
}

enum Style {
    Json,
    Table { name_width: usize, has_heading: bool },
}

#[derive(Serialize)]
struct ChunkLine<'a> {
    index: u64,
    entry: Option<&'a EntryId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
    chunk: &'a ChunkId,
    #[serde(skip_serializing_if = "Option::is_none")]
    pattern: Option<&'a ChunkId>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    mirrored: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    theme: Option<&'a ThemeId>,
    start: f64,
    length: f64,
    #[serde(serialize_with = "whole_if_whole")]
    difficulty: f64,
    from: [f64; 3],
    to: [f64; 3],
    #[serde(flatten)]
    placement: Placement,
    spawns: Vec<SpawnLine<'a>>,
}

#[derive(Serialize)]
struct SpawnLine<'a> {
    prop: &'a PropId,
    kind: Kind,
    #[serde(flatten)]
    placement: Placement,
    #[serde(skip_serializing_if = "Option::is_none")]
    phase: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scale: Option<f64>,
}

#[derive(Serialize)]
struct Placement {
    at: [f64; 3],
    rotation: [f64; 4],
}

impl From<Pose> for Placement {
    fn from(pose: Pose) -> Self {
        Self { at: position(pose), rotation: pose.rotation.to_array().map(|value| value + 0.0) }
    }
}

/// Without negative zeros.
fn position(pose: Pose) -> [f64; 3] {
    (pose.position + 0.0).to_array()
}

/// Writes 5, not 5.0, for readers that expect an integer.
pub(super) fn whole_if_whole<S: Serializer>(value: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if value.fract() == 0.0 { serializer.serialize_i64(*value as i64) } else { serializer.serialize_f64(*value) }
}

impl<'a> Listing<'a> {
    pub fn new(registry: &'a Registry, levels: &'a [String], json: bool, output: &'a mut Output) -> Self {
        let project = registry.project();
        let names = project.registry.keys().map(EntryId::as_str).chain(project.chunks.keys().map(ChunkId::as_str));
        let name_width = names.map(|name| name.chars().count());
        let name_width =
            name_width.chain(levels.iter().map(|name| name.chars().count() + 4)).fold(5, usize::max).min(32);
        Self {
            registry,
            levels,
            output,
            style: if json { Style::Json } else { Style::Table { name_width, has_heading: false } },
        }
    }

    /// Prints the chunk as it is left by that exit.
    pub fn add(&mut self, chunk: LiveChunk<'_>, exit: usize) -> Result<(), Failure> {
        let line = self.line(chunk, exit);
        let Style::Table { name_width: width, has_heading } = &mut self.style else { return self.output.json(&line) };
        if !std::mem::replace(has_heading, true) {
            self.output.line(format_args!(
                "index    start m  length m  difficulty  {:width$}  {:width$}  props",
                if self.levels.is_empty() { "entry" } else { "column" },
                "chunk"
            ))?;
        }
        let mut counts: BTreeMap<(Kind, &PropId), usize> = BTreeMap::new();
        line.spawns.iter().for_each(|spawn| *counts.entry((spawn.kind, spawn.prop)).or_default() += 1);
        let props: Vec<String> = counts.iter().map(|((_, prop), count)| format!("{count} {prop}")).collect();
        let ChunkLine { index, start, length, difficulty, chunk, .. } = line;
        let cell = line.level.zip(line.column).map(|(level, column)| format!("{level}:{column}"));
        let entry = line.entry.map(EntryId::as_str).or(cell.as_deref()).unwrap_or("-");
        let text = format!(
            "{index:5} {start:10.2} {length:9.2} {difficulty:11}  {entry:width$}  {chunk:width$}  {}",
            props.join(", ")
        );
        self.output.line(text.trim_end())
    }

    fn line(&self, chunk: LiveChunk<'_>, exit: usize) -> ChunkLine<'a> {
        let (registry, world_from_chunk) = (self.registry, chunk.world_from_chunk());
        let spawns = chunk.spawns().map(|spawn| SpawnLine {
            prop: registry.prop_id(spawn.prop),
            kind: spawn.kind,
            placement: (world_from_chunk * spawn.chunk_from_prop).into(),
            phase: spawn.phase,
            scale: (spawn.scale != 1.0).then_some(spawn.scale),
        });
        ChunkLine {
            index: chunk.index(),
            entry: chunk.entry().map(|entry| registry.entry_id(entry)),
            level: chunk.column().and_then(|at| self.levels.get(at.level)).map(String::as_str),
            column: chunk.column().map(|at| at.column),
            chunk: registry.chunk_id(chunk.chunk()),
            pattern: chunk.pattern().map(|pattern| registry.chunk_id(pattern)),
            mirrored: chunk.is_mirrored(),
            theme: chunk.theme().map(|theme| registry.theme_id(theme)),
            start: chunk.start(),
            length: chunk.centre_line(exit).map_or(chunk.length(), |line| line.length()),
            difficulty: chunk.difficulty(),
            from: position(chunk.world_from_entry()),
            to: position(chunk.world_from_exit(exit).unwrap_or(chunk.world_from_entry())),
            placement: world_from_chunk.into(),
            spawns: spawns.collect(),
        }
    }
}
