//! Node names that Godot takes as mere names.

/// On import, Godot turns a node whose name ends in one of these into something else, or drops it.
const HINTS: [&str; 11] =
    ["wheel", "vehicle", "col", "convcol", "colonly", "convcolonly", "occ", "occonly", "navmesh", "rigid", "noimp"];
/// The first so many are ordinary words. An artist who writes one of the others means it.
const ORDINARY: usize = 2;

/// For a name that is made from the project's.
pub(super) fn own(name: &str) -> String {
    without(name, &HINTS)
}

/// For the name of a node in a model.
pub(super) fn artists(name: &str) -> String {
    without(name, &HINTS[..ORDINARY])
}

fn without(name: &str, hints: &[&str]) -> String {
    let lower = name.to_lowercase().replace('.', "_");
    // Godot looks past the number of a copy.
    let stem = lower.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter <= ' ' || letter == '_');
    let has = |hint: &&str| {
        stem.strip_suffix(hint).is_some_and(|rest| rest.ends_with(['-', '_'])) || stem.contains(&format!("${hint}"))
    };
    if hints.iter().any(has) { format!("{} node", name.replace('$', "_")) } else { name.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_name_that_godot_would_act_on_changes() {
        for (name, safe) in [
            ("0 water-wheel", "0 water-wheel node"),
            ("a_COL.001", "a_COL.001 node"),
            ("$rigid a", "_rigid a node"),
            ("wheel", "wheel"),
            ("protocol", "protocol"),
        ] {
            assert_eq!(own(name), safe);
        }
        assert_eq!(["road-colonly", "front_wheel2"].map(artists), ["road-colonly", "front_wheel2 node"]);
    }
}
