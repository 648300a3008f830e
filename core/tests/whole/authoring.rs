//! Assemblies, and the warnings of what a designer did not mean.

use chunkwright_core::check::{Code, Problem, run_warnings};
use chunkwright_core::glam::DVec2;
use chunkwright_core::project::{Project, SetPiece, Volume};
use chunkwright_core::track::Walk;

use crate::support::*;

fn problems(project: &Project) -> Vec<Problem> {
    let report = check(project);
    report.problems.into_iter().chain(report.registry.iter().flat_map(|it| run_warnings(it, &|| false))).collect()
}

fn all_codes(project: &Project) -> Vec<Code> {
    let mut codes: Vec<Code> = problems(project).iter().map(|problem| problem.code).collect();
    codes.dedup();
    codes
}

/// It has that problem and no other, which is drawn, and which its fix mends if it has one.
#[track_caller]
fn assert_only(mut project: Project, code: Code) {
    assert_eq!(all_codes(&project), [code], "{:#?}", problems(&project));
    let found = problems(&project);
    assert!(
        code == Code::SetPieceSkipped || found.iter().any(|problem| problem.evidence.is_some()),
        "{code} is not drawn"
    );
    if found.iter().filter_map(|problem| problem.fix.as_ref()).map(|fix| fix.apply(&mut project)).count() > 0 {
        assert!(!all_codes(&project).contains(&code), "{:#?}", problems(&project));
    }
}

#[test]
fn each_fault_has_its_warning_and_no_other() {
    for (name, code) in [
        ("between-lanes", Code::BetweenLanes),
        ("coin-in-obstacle", Code::PropsOverlap),
        ("obstacle-in-obstacle", Code::PropsOverlap),
        ("door-sizes", Code::SeamMismatch),
        ("neighbours-overlap", Code::PartsOverlap),
        ("track-under-ground", Code::UnderGround),
        ("tilt-adds-up", Code::TiltAddsUp),
    ] {
        assert_only(case(&format!("faults/{name}")), code);
    }
    // The roads on either side of so sharp a turn overlap too.
    assert_eq!(all_codes(&case("faults/sweep-folds")), [Code::SweepFolds, Code::NeverPlaced]);
}

#[test]
fn good_work_has_no_warning() {
    for name in ["themes", "assembly", "variety"] {
        assert_eq!(problems(&case(name)), [], "{name}");
    }
}

#[test]
fn an_assembly_follows_its_rooms_and_has_their_gaps() {
    let mut walk = Walk::new(registry(&case("assembly")), 0);
    let wing = walk.next_chunk().unwrap();
    let starts: Vec<f64> = wing.hazards(0).map(|(_, gap)| gap.from).collect();
    assert!(
        (wing.length() - 55.708).abs() < 1e-3 && starts[0] == 8.0 && (starts[1] - 35.854).abs() < 1e-3,
        "{starts:?}"
    );
}

#[test]
fn rooms_that_are_not_followed_or_do_not_join_are_reported() {
    let mut project = case("assembly");
    project.chunk_mut(&"wing".into()).unwrap().parts[2].at.x += 1.0;
    assert!(all_codes(&project).contains(&Code::BrokenPath));
    project = case("assembly");
    project.chunk_mut(&"wing".into()).unwrap().follows_parts = false;
    let off_path = problems(&project).into_iter().find(|problem| problem.code == Code::OffPath).unwrap();
    off_path.fix.unwrap().apply(&mut project);
    assert_eq!(project, case("assembly"));
}

#[test]
fn a_footprint_that_no_longer_covers_its_chunk_is_reported() {
    let mut project = case("themes");
    let outline = [(-4.0, 0.0), (4.0, 0.0), (4.0, 20.0), (-4.0, 20.0)].map(DVec2::from);
    project.chunk_mut(&"road".into()).unwrap().footprint = vec![Volume::new(outline.into(), -0.2, 3.0)];
    assert_only(project, Code::FootprintTooSmall);
}

#[test]
fn a_set_piece_is_reported_if_it_cannot_come_when_due() {
    let mut project = case("themes");
    project.pacing.set_pieces.push(SetPiece::new("street".into(), 100.0));
    assert_eq!(all_codes(&project), []);
    project.pacing.set_pieces[0].entry = "path".into();
    assert_only(project, Code::SetPieceSkipped);
}
