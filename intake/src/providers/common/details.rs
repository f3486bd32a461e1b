//! Reading a choice, a place, a contact card and a message's words from the members that hold them.

use serde_json::Value;

use super::json::{self, Lenient};
use crate::message::{Choice, Contact, Location};

/// `None` unless it has an id or a title.
pub(crate) fn choice(id: &Value, title: &Value) -> Option<Choice> {
    let [id, title] = [id, title].map(|part| part.text().unwrap_or_default());
    Some(Choice { id, title }).filter(|choice| *choice != Choice::default())
}

/// `None` unless both coordinates are degrees on Earth, as numbers or as text.
pub(crate) fn location([latitude, longitude]: [&Value; 2], name: &Value, address: &Value) -> Option<Location> {
    let degrees = |value: &Value, most: f64| {
        value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).filter(|degrees| degrees.abs() <= most)
    };
    let [name, address] = [name, address].map(|part| part.text().unwrap_or_default());
    Some(Location { latitude: degrees(latitude, 90.0)?, longitude: degrees(longitude, 180.0)?, name, address })
}

/// `None` unless it has a name or a number.
pub(crate) fn contact<'a>(name: Option<String>, numbers: impl IntoIterator<Item = &'a Value>) -> Option<Contact> {
    let phone_numbers = numbers.into_iter().filter_map(Lenient::non_empty_text).collect();
    Some(Contact { name: name.unwrap_or_default(), phone_numbers }).filter(|contact| *contact != Contact::default())
}

/// The parts that have words, each on a line of its own. `None` if there are none.
pub(crate) fn lines<'a>(parts: impl IntoIterator<Item = &'a Value>) -> Option<String> {
    let mut lines = Vec::from_iter(parts.into_iter().filter_map(Lenient::text).filter(|line| !line.trim().is_empty()));
    lines.dedup();
    (!lines.is_empty()).then(|| lines.join("\n"))
}

/// What the customer saw of their choice: its title, and the description below that in a list.
pub(crate) fn words_of_choice(choice: &Choice, description: &Value) -> String {
    lines([&choice.title.as_str().into(), description]).unwrap_or_default()
}

/// The elements of a list, or none if it is anything else.
pub(crate) fn elements(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// What a customer filled in on a WhatsApp form, which Meta calls a Flow.
#[derive(Default)]
pub(crate) struct FormReply {
    /// Each is a text of the form `field: answer`.
    pub answers: Vec<Value>,
    /// The object that describes each upload.
    pub files: Vec<Value>,
}

impl FormReply {
    /// Reads the JSON, or the text of it, that has a member for each field or is a list of uploads.
    pub(crate) fn read(response: &Value) -> Self {
        let (mut reply, parsed) =
            (Self::default(), response.as_str().and_then(|text| json::parse_any(text.as_bytes()).ok()));
        reply.add(parsed.as_ref().unwrap_or(response));
        reply
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.answers.is_empty() && self.files.is_empty()
    }

    fn add(&mut self, fields: &Value) {
        elements(fields).iter().for_each(|part| self.add(part));
        if !fields["id"].is_null() && fields["mime_type"].is_string() {
            return self.files.push(fields.clone());
        }
        // The business chose the token, and the customer never sees it.
        for (field, answer) in fields.as_object().into_iter().flatten().filter(|(field, _)| *field != "flow_token") {
            let parts = answer.as_array().map_or(std::slice::from_ref(answer), Vec::as_slice);
            let word = |part: &Value| match part {
                Value::Bool(_) | Value::Number(_) => Some(part.to_string()),
                _ => part.non_empty_text(),
            };
            let words = Vec::from_iter(parts.iter().filter_map(word));
            if !words.is_empty() {
                self.answers.push(format!("{field}: {}", words.join(", ")).into());
            }
            parts.iter().for_each(|part| self.add(part));
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_place_needs_two_coordinates_on_earth() {
        let read = |latitude: Value, longitude: Value| {
            location([&latitude, &longitude], &Value::Null, &Value::Null).map(|at| (at.latitude, at.longitude))
        };
        assert_eq!(read(json!(" 10.5"), json!(-180)), Some((10.5, -180.0)));
        assert_eq!(read(json!(0), json!("0")), Some((0.0, 0.0)));
        for unusable in [json!(null), json!(""), json!("NaN"), json!(90.1)] {
            assert_eq!(read(unusable, json!(1)), None);
        }
    }
}
