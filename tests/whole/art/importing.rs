use std::fs;
use std::path::Path;

use chunkwright::scene::{DrawList, Stance, Style};
use chunkwright::workbench::{Destination, WorkspaceId};
use chunkwright_core::check::{Element, Item};
use chunkwright_core::math::Pose;
use chunkwright_core::project::{Animation, GameCamera, Shape};
use glam::{DAffine3, DVec3, dvec2};
use tempfile::tempdir;

use super::art;
use crate::models::{STREET, put_model, wait_for};
use crate::support::Editor;

fn import(editor: &mut Editor, path: &Path) {
    editor.drop_files(&[path]);
    wait_for(editor, "Cancel");
    wait_for(editor, "Scale");
    editor.click("Import");
}

#[test]
fn a_road_with_z_up_is_stood_upright() {
    let mut editor = Editor::open("blank");
    import(&mut editor, &art("z-up.obj"));
    let road = editor.project().chunks.get("z-up").cloned().unwrap();
    assert_eq!((road.parts[0].pitch, road.parts[0].scale.x, road.exits[0].at), (90.0, 1.0, DVec3::Z * 20.0));
}

#[test]
fn a_second_kit_has_its_own_socket_an_arch_is_rare_and_a_box_is_no_road() {
    let (folder, mut editor) = (tempdir().unwrap(), Editor::open("blank"));
    let lid = [
        [-0.1, 0.1, -0.5, 0.5, 0.9],
        [-0.5, -0.1, -0.5, 0.5, 0.95],
        [0.1, 0.5, -0.5, 0.5, 0.95],
        [-0.5, 0.5, -0.5, 0.5, 0.0],
    ];
    for kit in ["town", "park"].map(|name| folder.path().join(name)) {
        put_model(&kit, "street.obj", STREET);
        put_model(&kit, "arch.obj", &[STREET, &[[-0.5, 0.5, -0.05, 0.05, 0.6]]].concat());
        put_model(&kit, "box.obj", &lid);
        import(&mut editor, &kit);
    }
    let project = editor.project();
    let weight = |entry: &str| project.registry.get(entry).unwrap().weight;
    assert!(
        weight("street") > 4.0 * weight("arch") && project.props.contains("box") && !project.chunks.contains("box")
    );
    let sockets =
        |id: &str| project.chunks.get(id).map(|it| [it.entry.socket.as_str(), it.exits[0].socket.as_str()]).unwrap();
    assert_eq!(
        ["street", "street-2", "park-in", "park-out"].map(sockets),
        [["default"; 2], ["park"; 2], ["default", "park"], ["park", "default"]]
    );
}

#[test]
fn an_import_from_tiles_makes_tiles_and_leaves_the_run_alone() {
    let (folder, mut editor) = (tempdir().unwrap(), Editor::open("blank"));
    put_model(folder.path(), "street.obj", STREET);
    put_model(folder.path(), "square.obj", &STREET[..1]);
    editor.workbench().go_to(Destination::Workspace(WorkspaceId::Tiles));
    let before = editor.project();
    import(&mut editor, folder.path());
    let project = editor.project();
    assert_eq!(
        (editor.state().open_workspace(), project.tile_sets.get("tiles").unwrap().tiles.len()),
        (WorkspaceId::Tiles, 2)
    );
    assert!(project.registry == before.registry && project.run == before.run);
}

#[test]
fn a_folder_of_pictures_becomes_a_flat_game() {
    let (folder, mut editor) = (tempdir().unwrap(), Editor::open("blank"));
    image::RgbaImage::from_pixel(32, 16, [90, 160, 40, 255].into()).save(folder.path().join("grass.png")).unwrap();
    let spike = |x: u32, y: u32| [200, 0, 0, if (8..24).contains(&x) && y >= 4 { 255 } else { 0 }].into();
    image::RgbaImage::from_fn(32, 16, spike).save(folder.path().join("spike.png")).unwrap();
    import(&mut editor, folder.path());
    let project = editor.project();
    let spike = project.props.get("spike").unwrap();
    assert_eq!(
        (&spike.parts[0].shape, spike.size),
        (&Shape::Sprite { size: dvec2(1.92, 0.96) }, DVec3::new(1.0, 0.72, 0.96))
    );
    assert!(spike.parts[0].material.crisp && !spike.parts[0].lit);
    assert_eq!((project.look.camera, project.runner.lanes), (GameCamera::Flat, 1));
    assert!(project.registry.values().all(|entry| entry.chunk.as_str() == "grass"));
    editor.until(|editor| editor.shows("No problems"));
}

#[test]
fn a_character_is_chosen_and_drawn_as_tall_as_the_runner_with_its_clips() {
    let (folder, mut editor) = (tempdir().unwrap(), Editor::open("blank"));
    fs::write(
        folder.path().join("hero.fbx"),
        fs::read_to_string(art("models/flag.fbx")).unwrap().replace("Hoist", "Big Jump"),
    )
    .unwrap();
    editor.click("Runner");
    editor.click("Character");
    editor.choose_path(&folder.path().join("hero.fbx"));
    editor.click("Camera");
    editor.fill("Field of view", "70");
    let project = editor.project();
    assert_eq!(
        (project.character.as_ref().unwrap().jump.as_deref(), project.look.framing.unwrap().field_of_view),
        (Some("Big Jump"), 70.0)
    );
    let workbench = editor.workbench();
    let top = |stance| {
        let mut list = DrawList::default();
        list.runner(
            &project,
            (&workbench.figures, &workbench.assets),
            Pose::IDENTITY,
            (stance, chunkwright::scene::Style::PLAIN),
        );
        let only = &list.instances[0];
        (only.surface.mesh.bounds().unwrap().transformed(only.world_from_surface).max.y * 100.0).round()
    };
    assert_eq!([Stance::Standing, Stance::Jumping(0.5), Stance::Sliding(0.0)].map(top), [170.0, 255.0, 80.0]);
}

#[test]
fn a_part_plays_its_clip_and_takes_a_material() {
    let mut editor = Editor::open(art("showroom.ron"));
    let moves = |editor: &mut Editor| {
        let (project, workbench) = (editor.project(), editor.workbench());
        let [first, later] = [0.0, 0.3].map(|seconds| {
            let mut list = DrawList { seconds: Some(seconds), ..DrawList::default() };
            list.figure(
                &workbench.figures.prop(&project, &workbench.assets, &"coin".into()),
                DAffine3::IDENTITY,
                Style::PLAIN,
            );
            list.instances
        });
        first != later
    };
    assert!(moves(&mut editor));
    editor.workbench().go_to(Destination::Item(Item::Prop("coin".into()), Some(Element::Part(0))));
    wait_for(&mut editor, "Play the motion");
    editor.click("Animation");
    editor.click("None");
    for section in ["Shape", "Place", "Material", "Glass"] {
        editor.click(section);
    }
    let part = editor.project().props.get("coin").unwrap().parts[0].clone();
    assert!(part.animation == Animation::Still && part.material.glass == Some(0.9) && !moves(&mut editor));
}
