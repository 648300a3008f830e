use super::*;

const TEXT: &str = r#"(
    version: 1,
    props: {"COIN": (kind: Collectible), "gem": (kind: Collectible, parts: [(shape: Chunk(id: "ROAD"))])},
    chunks: {
        "ROAD": (
            exits: [(at: (0, 0, 20), socket: "WIDE")],
            spawn_points: [
                (kind: Collectible, at: (0, 0, 1), props: ["COIN"]),
                (kind: Collectible, at: (0, 0, 2), props: ["gem", "COIN"], variant: Some(("SIDE", "LEFT"))),
                (kind: Collectible, at: (0, 0, 3)),
            ],
            pick_one: {"SIDE": {"LEFT": 1, "right": 2}},
        ),
        "hall": (entry: (socket: "WIDE"), parts: [(shape: Chunk(id: "ROAD"))]),
        "other": (),
    },
    registry: {"REST": (chunk: "ROAD"), "busy": (chunk: "hall")},
    bands: [(from: 0, difficulty: 0, weights: {"REST": 2, "busy": 1})],
    pacing: (opening: ["REST", "busy"], set_pieces: [(entry: "REST", at: 50)]),
)"#;

fn project_with(old: &str, new: &str) -> Project {
    ron::from_str(&TEXT.replace(old, new)).unwrap()
}

fn project() -> Project {
    ron::from_str(TEXT).unwrap()
}

#[test]
fn renaming_equals_replacing_the_name_throughout_the_file() {
    for item in [Named::Chunk("ROAD".into()), Named::Prop("COIN".into()), Named::Entry("REST".into())] {
        let mut renamed = project();
        rename(&mut renamed, &item, " new ").unwrap();
        assert_eq!(renamed, project_with(item.name(), "new"));
    }
    let mut renamed = project();
    rename_socket(&mut renamed, &"WIDE".into(), "new").unwrap();
    assert_eq!(renamed, project_with("WIDE", "new"));
    let mut renamed = project();
    rename_group(renamed.chunk_mut(&"ROAD".into()).unwrap(), &"SIDE".into(), "new").unwrap();
    assert_eq!(renamed, project_with("SIDE", "new"));
    let mut renamed = project();
    rename_variant(renamed.chunk_mut(&"ROAD".into()).unwrap(), &"SIDE".into(), &"LEFT".into(), "new").unwrap();
    assert_eq!(renamed, project_with("LEFT", "new"));
}

#[test]
fn an_empty_or_taken_name_changes_nothing() {
    let (mut edited, road) = (project(), Named::Chunk("ROAD".into()));
    assert_eq!(rename(&mut edited, &road, " "), Err(NameError::Empty));
    assert_eq!(rename(&mut edited, &road, "hall"), Err(NameError::Taken("hall".into())));
    assert!(rename(&mut edited, &Named::Entry("REST".into()), "REST").is_ok());
    assert_eq!(edited, project());
}

#[test]
fn chunks_without_a_reference_stay_shared() {
    let before = project();
    let mut after = before.clone();
    rename(&mut after, &Named::Chunk("ROAD".into()), "new").unwrap();
    assert!(Arc::ptr_eq(before.chunks.get("other").unwrap(), after.chunks.get("other").unwrap()));
}

#[test]
fn deleting_a_chunk_lists_and_then_removes_all_that_leads_to_it() {
    let (mut edited, road) = (project(), Named::Chunk("ROAD".into()));
    assert_eq!(uses(&edited, &road).len(), 6);
    delete(&mut edited, &road);
    let left = ron::to_string(&edited).unwrap();
    assert!(!left.contains("ROAD") && !left.contains("REST") && left.contains("busy"), "{left}");
}

#[test]
fn a_point_that_loses_its_only_prop_goes_instead_of_spawning_any() {
    let (mut edited, coin) = (project(), Named::Prop("COIN".into()));
    assert_eq!(
        uses(&edited, &coin),
        [
            Use::Drawn { within: "ROAD".into(), points: 1 },
            Use::Spawned { within: "ROAD".into(), points: 2, only_prop_of: 1 }
        ]
    );
    delete(&mut edited, &coin);
    let points = &edited.chunks.get("ROAD").unwrap().spawn_points;
    assert_eq!(points.iter().map(|point| (point.at.z, point.props.len())).collect::<Vec<_>>(), [(2.0, 1), (3.0, 0)]);
}

#[test]
fn a_duplicate_stands_beside_its_original() {
    let mut edited = project();
    duplicate(&mut edited, &Named::Chunk("ROAD".into()));
    assert_eq!(edited.chunks.keys().map(ChunkId::as_str).collect::<Vec<_>>(), ["ROAD", "ROAD-2", "hall", "other"]);
}

#[test]
fn a_scattered_prop_follows_its_rename_and_goes_with_its_deletion() {
    let text = r#"(version: 1, props: {"tree": (kind: Scenery)},
        terrain: (biomes: [(name: "Wood", scatter: [(prop: "tree")])]))"#;
    let mut project = chunkwright_core::file::read(text.as_bytes()).unwrap();
    let pine = rename(&mut project, &Named::Prop("tree".into()), "pine").unwrap();
    assert_eq!(uses(&project, &pine), [Use::Scattered { biome: "Wood".into() }]);
    delete(&mut project, &pine);
    assert_eq!(project.terrain.biomes[0].scatter, []);
}

#[test]
fn a_prop_that_changes_its_kind_leaves_no_point_spawning_the_wrong_kind() {
    let mut edited = project();
    set_kind(&mut edited, &"COIN".into(), Kind::Enemy);
    let points = edited.chunks.get("ROAD").unwrap().spawn_points.iter().map(|point| (point.kind, point.props.len()));
    assert_eq!(points.collect::<Vec<_>>(), [(Kind::Enemy, 1), (Kind::Collectible, 1), (Kind::Collectible, 0)]);
}
