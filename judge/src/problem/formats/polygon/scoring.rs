//! The points of a Polygon package.

use super::find;
use crate::model::{Group, Payment};
use crate::problem::{Layer, Scoring};
use anyhow::{Context, Result, bail, ensure};
use roxmltree::Node;

/// Gives `layer` its scoring, if any test has points. `tests` are the name and the `<test>` of each.
pub fn read(layer: &mut Layer, testset: Node, tests: &[(String, Node)]) {
    let groups = match groups(testset, tests) {
        Ok(groups) if groups.iter().all(|group| group.points == 0.0) => return,
        Ok(groups) => groups,
        Err(why) => return layer.scoring = Some(Scoring::Unfit(format!("{why:#}"))),
    };
    // A test without points, such as a sample, can still be wrong. It is held to the scale of the others.
    let greatest = groups
        .iter()
        .flat_map(|group| &group.cases)
        .map(|(_, points)| *points)
        .reduce(f64::max)
        .filter(|points| *points > 0.0)
        .or(Some(100.0));
    let is_percent = testset
        .parent()
        .and_then(|judging| judging.attribute("treat-points-from-checker-as-percent"))
        == Some("true");
    for tool in layer
        .checker
        .iter_mut()
        .chain(&mut layer.interactor)
        .filter(|_| !is_percent)
    {
        for group in &groups {
            for (case, points) in &group.cases {
                let of_group = (group.payment == Payment::ForAll).then_some(group.points);
                let full_marks = [Some(*points), of_group, greatest]
                    .into_iter()
                    .flatten()
                    .find(|points| *points > 0.0);
                tool.full_marks.insert(case.clone(), full_marks);
            }
        }
    }
    layer.scoring = Some(Scoring::Groups(groups));
}

fn groups(testset: Node, tests: &[(String, Node)]) -> Result<Vec<Group>> {
    let mut groups: Vec<Group> = Vec::new();
    for (case, test) in tests {
        let name = test.attribute("group").unwrap_or("tests");
        let at = groups
            .iter()
            .position(|group| group.name == name)
            .unwrap_or_else(|| {
                groups.push(Group::new(name, 0.0, Payment::ForEach, []));
                groups.len() - 1
            });
        let points = points(*test)?.unwrap_or(0.0);
        groups[at].points += points;
        groups[at].cases.push((case.clone(), points));
    }
    for node in find(testset, "groups")
        .iter()
        .flat_map(Node::children)
        .filter(Node::is_element)
    {
        let name = node.attribute("name").unwrap_or_default();
        let Some(group) = groups.iter_mut().find(|group| group.name == name) else {
            ensure!(
                points(node)?.unwrap_or(0.0) == 0.0,
                "its group {name} has no test"
            );
            continue;
        };
        match node.attribute("points-policy") {
            Some("complete-group") => {
                (group.payment, group.points) =
                    (Payment::ForAll, points(node)?.unwrap_or(group.points))
            }
            None | Some("each-test") => {}
            Some(other) => bail!("its group {name} has the policy {other}"),
        }
        let needs = node
            .descendants()
            .filter(|node| node.has_tag_name("dependency"));
        group.needs.extend(
            needs
                .filter_map(|node| node.attribute("group"))
                .map(String::from),
        );
    }
    Ok(groups)
}

fn points(node: Node) -> Result<Option<f64>> {
    let number = |text: &str| {
        let number = text
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite() && *number >= 0.0);
        number.with_context(|| format!("it has points=\"{text}\""))
    };
    node.attribute("points").map(number).transpose()
}
