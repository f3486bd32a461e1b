//! Taking items out of a batch.

use std::collections::HashSet;

use serde_json::Value;

/// The pointer itself, and that of each value around it.
fn around(pointer: &str) -> impl Iterator<Item = &str> {
    pointer.match_indices('/').map(|(end, _)| &pointer[..end]).chain([pointer])
}

/// Removes the elements at the JSON pointers `removed`, with each element around them in which nothing is `kept`.
///
/// Returns whether anything is kept. What is inside a removed element goes with it.
pub(crate) fn remove_items(payload: &mut Value, removed: &[&str], kept: &[&str]) -> bool {
    let removed = HashSet::<&str>::from_iter(removed.iter().copied());
    let kept = kept.iter().filter(|pointer| around(pointer).all(|outer| !removed.contains(outer)));
    let kept = HashSet::from_iter(kept.flat_map(|pointer| around(pointer)));
    remove_inside(payload, "", &removed.into_iter().flat_map(around).collect(), &kept);
    !kept.is_empty()
}

fn remove_inside(value: &mut Value, pointer: &str, removed: &HashSet<&str>, kept: &HashSet<&str>) {
    if !removed.contains(pointer) {
        return;
    }
    match value {
        Value::Object(members) => {
            for (name, member) in members {
                remove_inside(member, &format!("{pointer}/{name}"), removed, kept);
            }
        }
        Value::Array(elements) => {
            let mut index = 0;
            elements.retain_mut(|element| {
                let pointer = format!("{pointer}/{index}");
                index += 1;
                remove_inside(element, &pointer, removed, kept);
                kept.contains(&*pointer) || !removed.contains(&*pointer)
            });
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_element_goes_with_its_last_item_and_the_envelope_stays() {
        let mut payload =
            json!({ "to": [1], "entry": [{ "id": 1, "list": ["a"] }, { "id": 2, "list": ["b", "c", "d"] }] });
        remove_items(&mut payload, &["/entry/0/list/0", "/entry/1/list/0", "/entry/1/list/2"], &["/entry/1/list/1"]);
        assert_eq!(payload, json!({ "to": [1], "entry": [{ "id": 2, "list": ["c"] }] }));
    }
}
