//! Merges three trees.

use std::collections::{BTreeMap, HashSet};

use super::Conflict;
use super::diff::{differences, order_of, shared_order, shortened};
use super::parts::{Key, Parts, band_start, parts, path, versions};
use super::tree::{Json, Tree};

/// The earliest version, ours and theirs.
type Three<'a> = [Option<&'a Tree>; 3];

pub struct Merger<'a> {
    /// The conflicts in which their value counts.
    pub for_theirs: &'a HashSet<String>,
    /// Items that are conflicts though the trees do not show it, each with what needs it.
    pub contested: &'a BTreeMap<String, String>,
    pub conflicts: Vec<Conflict>,
}

impl Merger<'_> {
    /// `None` where the item is deleted.
    pub fn merge(&mut self, item: &str, all @ [base, ours, theirs]: Three) -> Option<Tree> {
        let holds_contested =
            self.contested.range(item.to_owned()..).next().is_some_and(|(own, _)| own.starts_with(item));
        match all {
            _ if ours == theirs => ours.cloned(),
            _ if self.contested.contains_key(item) => self.conflict(item, all),
            _ if base == ours && !holds_contested => theirs.cloned(),
            _ if base == theirs && !holds_contested => ours.cloned(),
            [Some(Tree::Cells(base)), Some(Tree::Cells(ours)), Some(Tree::Cells(theirs))] => {
                Some(self.cells(item, [base, ours, theirs]))
            }
            [Some(base), Some(ours), Some(theirs)]
                if base.is_like(ours) && base.is_like(theirs) && !shifts_columns([base, ours, theirs]) =>
            {
                Some(self.by_parts(item, [base, ours, theirs]))
            }
            _ if base == ours => theirs.cloned(),
            _ if base == theirs => ours.cloned(),
            _ => self.conflict(item, all),
        }
    }

    fn conflict(&mut self, item: &str, [base, ours, theirs]: Three) -> Option<Tree> {
        let words = |own: Option<&Tree>| match (own, base) {
            (None, _) => "deleted".to_owned(),
            _ if own == base => {
                self.contested.get(item).map_or("unchanged".to_owned(), |user| format!("kept for {user}"))
            }
            (Some(own @ Tree::Fields(_)), Some(base)) if own.is_like(base) => shortened(
                Vec::from_iter(differences("", Some(base), Some(own)).iter().map(ToString::to_string)).join(", "),
            ),
            (Some(Tree::Fields(_)), None) if ours.zip(theirs).is_some_and(|(ours, theirs)| ours.is_like(theirs)) => {
                let fields = differences("", ours, theirs)
                    .into_iter()
                    .map(|it| it.item.split('.').next().unwrap_or_default().to_owned());
                let fields: indexmap::IndexSet<String> = fields.collect();
                let value = |name: &String| {
                    format!("{name}: {}", own.and_then(|own| own.field(name)).map_or("none".to_owned(), Tree::text))
                };
                shortened(format!("added with {}", Vec::from_iter(fields.iter().map(value)).join(", ")))
            }
            (Some(own), _) => shortened(own.text()),
        };
        let (item, chosen) = (item.to_owned(), if self.for_theirs.contains(item) { theirs } else { ours });
        self.conflicts.push(Conflict { ours: words(ours), theirs: words(theirs), item });
        chosen.cloned()
    }

    fn cells(&mut self, item: &str, all: [&Vec<u64>; 3]) -> Tree {
        let cell = |column: usize| {
            let codes = all.map(|cells| Tree::Whole(Json::Plain(cells.get(column).copied().unwrap_or(0).into())));
            match self.merge(&path(item, &column.to_string()), codes.each_ref().map(Some)) {
                Some(Tree::Whole(Json::Plain(code))) => code.as_u64().unwrap_or(0),
                _ => 0,
            }
        };
        Tree::Cells((0..all[1].len().max(all[2].len())).map(cell).collect())
    }

    fn by_parts(&mut self, item: &str, trees @ [base, ..]: [&Tree; 3]) -> Tree {
        let all = trees.map(|tree| parts(tree, base));
        let order = if let Tree::Fields(_) = base { woven(&all[1], &all[2], &all[0]) } else { self.order(item, &all) };
        let merged = order.into_iter().filter_map(|key| {
            let (step, _) = all.iter().find_map(|parts| parts.get(key))?;
            Some((step.clone(), self.merge(&path(item, step), versions(base, &all, key))?))
        });
        match base {
            Tree::Fields(_) => Tree::Fields(merged.collect()),
            Tree::Table(_) => Tree::Table(merged.collect()),
            _ => {
                let mut list: Vec<Tree> = merged.map(|(_, element)| element).collect();
                let start =
                    |band: &Tree| band_start(band).and_then(|from| from.text().parse::<f64>().ok()).unwrap_or(0.0);
                if all[1..].iter().all(|parts| parts.values().is_sorted_by_key(|(_, band)| start(band))) {
                    list.sort_by(|a, b| start(a).total_cmp(&start(b)));
                }
                Tree::List(list)
            }
        }
    }

    /// That of the side which has moved something.
    fn order<'a>(&mut self, item: &str, [base, ours, theirs]: &'a [Parts; 3]) -> Vec<&'a Key> {
        let has_moved = |own: &Parts| shared_order(own, base) != shared_order(base, own);
        let kept = |own: &'a Parts, other: &Parts| -> Vec<&'a str> {
            own.iter()
                .filter(|(key, _)| base.contains_key(*key) && other.contains_key(*key))
                .map(|(_, (step, _))| step.as_str())
                .collect()
        };
        let [our_order, their_order] = [kept(ours, theirs), kept(theirs, ours)];
        if has_moved(ours) && has_moved(theirs) && our_order != their_order {
            let [ours, theirs] = [our_order, their_order].map(|order| shortened(order.join(", ")));
            self.conflicts.push(Conflict { item: order_of(item), ours, theirs });
        }
        if has_moved(theirs) && (!has_moved(ours) || self.for_theirs.contains(&order_of(item))) {
            woven(theirs, ours, base)
        } else {
            woven(ours, theirs, base)
        }
    }
}

/// The keys of `lead`. Each that only `other` has comes after the one before it there, and after what `lead` added there.
fn woven<'a>(lead: &'a Parts, other: &'a Parts, base: &Parts) -> Vec<&'a Key> {
    let past_additions = |from: usize| {
        from + lead.keys().skip(from).take_while(|key| !base.contains_key(*key) && !other.contains_key(*key)).count()
    };
    let (mut keys, mut after): (Vec<(usize, &Key)>, _) =
        (lead.keys().enumerate().map(|(position, key)| (2 * position + 1, key)).collect(), past_additions(0));
    for key in other.keys() {
        match lead.get_index_of(key) {
            Some(position) => after = past_additions(position + 1),
            None => keys.push((2 * after, key)),
        }
    }
    keys.sort_by_key(|(place, _)| *place);
    keys.into_iter().map(|(_, key)| key).collect()
}

/// Whether it is a level in which one side has added or removed columns, and the other has changed any.
fn shifts_columns(all: [&Tree; 3]) -> bool {
    let Tree::Fields(fields) = all[0] else { return false };
    let columns = all.map(|level| if let Some(Tree::Cells(cells)) = level.field("terrain") { cells.len() } else { 0 });
    let sewn = fields.iter().filter(|(name, value)| matches!(value, Tree::Cells(_)) || *name == "details");
    let differ =
        |one: usize, other: usize| sewn.clone().any(|(name, _)| all[one].field(name) != all[other].field(name));
    (columns[1] != columns[0] || columns[2] != columns[0]) && differ(0, 1) && differ(0, 2) && differ(1, 2)
}
