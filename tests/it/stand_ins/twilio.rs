//! Twilio's Messaging API, for WhatsApp and for SMS.

use axum::{http::Method, response::Response};
use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};

use super::{
    chat::Seen,
    dialect::*,
    kind::{Address, Variant},
    request::Request,
};
use crate::support::payloads::{PUBLIC_URL, SECRET, With};

const ACCOUNT: &str = "AC00000000000000000000000000000001";

pub(super) struct Twilio;

/// The customer's address and the account's.
fn addresses(at: &Address) -> [String; 2] {
    let channel = if at.variant == Variant::Sms { "" } else { "whatsapp:" };
    [format!("{channel}+{}", at.phone()), format!("{channel}{}", at.account_id())]
}

fn resource(to: &Address, seen: &Seen, status: &str) -> Value {
    let ([to, from], created) = (addresses(to), seen.time.strftime("%a, %d %b %Y %H:%M:%S +0000").to_string());
    json!({
        "sid": seen.ids[0], "account_sid": ACCOUNT, "status": status, "direction": "outbound-api", "to": to, "from": from,
        "body": seen.text, "num_media": seen.files.len().to_string(), "date_created": created, "error_code": null,
    })
}

fn send(request: &Request) -> Result<Draft, Refusal> {
    let fields = &request.fields;
    let [customer, account] = ["To", "From"].map(|name| text(&fields[name]).trim_start_matches("whatsapp:"));
    let to = request.chat(account, number_after("+1555", &customer.into()))?;
    (addresses(&to) == [text(&fields["To"]), text(&fields["From"])]).then_some(()).ok_or(Refusal::NoSuchChat)?;

    let urls = if fields["MediaUrl"].is_string() {
        std::slice::from_ref(&fields["MediaUrl"])
    } else {
        list(&fields["MediaUrl"])
    };
    let (most, size) = if to.variant == Variant::Sms { (10, 5 * MB) } else { (1, 16 * MB) };
    require(urls.len() <= most, "the customer would not get every file")?;
    let (files, mark) =
        (urls.iter().map(|url| Offered(Content::url(url), ANY, size)).collect(), plain(&fields["StatusCallback"]));
    require(mark.is_empty() || mark.starts_with(&format!("{PUBLIC_URL}/webhooks/")), "StatusCallback is not intake's")?;
    Ok(Draft { files, mark, ..Draft::new(to, limited(&fields["Body"], 1600)?) })
}

impl Dialect for Twilio {
    fn keys(&self, api_url: &str, _: &str) -> String {
        format!("kind = 'twilio'\napi_url = '{api_url}'\naccount_sid = '{ACCOUNT}'")
    }

    fn inbound(&self, from: &Address, number: u64, text: &str) -> Value {
        let [from, to] = addresses(from);
        json!({
            "MessageSid": self.id(number), "AccountSid": ACCOUNT, "SmsStatus": "received", "From": from, "To": to,
            "Body": text, "NumMedia": 0,
        })
    }

    fn read(&self, request: &Request) -> Result<Call, Refusal> {
        authorize(
            request.header("authorization") == format!("Basic {}", STANDARD.encode(format!("{ACCOUNT}:{SECRET}"))),
        )?;
        let (fields, query) = (&request.fields, &request.query);
        match request.segments()[..] {
            ["2010-04-01", "Accounts", ACCOUNT, "Messages.json"] if request.method == Method::GET => {
                let found = request.look_up(|to, _| addresses(to) == [text(&query["To"]), text(&query["From"])]);
                let messages = Vec::from_iter(found.iter().map(|(to, seen)| resource(to, seen, "sent")));
                Ok(Call::Other(answer(200, json!({ "messages": messages, "next_page_uri": null }))))
            }
            ["2010-04-01", "Accounts", ACCOUNT, "Messages.json"] => send(request).map(Call::Send),
            ["v2", "Indicators", "Typing.json"] => {
                let chat =
                    |account| request.chat(&request.kind.account_id(account), author_of("SM", &fields["messageId"]));
                let to = chat(0).or(chat(1))?;
                require(fields["channel"] == "whatsapp" && to.variant != Variant::Sms, "only WhatsApp has typing")?;
                Ok(Call::typing(to, true, answer(200, json!({ "success": true }))))
            }
            _ => Err(Refusal::NotFound),
        }
    }

    fn id(&self, number: u64) -> String {
        format!("SM{number:032}")
    }

    fn accepted(&self, to: &Address, seen: &Seen) -> Response {
        answer(201, resource(to, seen, "queued"))
    }

    fn refused(&self, refusal: &Refusal, _: &Request) -> Response {
        let (status, code) = match refusal {
            Refusal::Unauthorized => (401, 20003),
            Refusal::TooLong => (400, 21617),
            Refusal::Blocked => (400, 21610),
            Refusal::NotFound => (404, 20404),
            Refusal::NotNow(_) => (429, 20429),
            Refusal::Broken => (500, 20500),
            _ => (400, 21211),
        };
        let (message, more_info) =
            (format!("{refusal:?}").to_lowercase(), format!("https://www.twilio.com/docs/errors/{code}"));
        answer(status, json!({ "code": code, "message": message, "more_info": more_info, "status": status }))
    }

    fn usual_reports(&self) -> &'static [Report] {
        &[Report::Sent, Report::Delivered]
    }

    fn report(&self, to: &Address, seen: &Seen, report: Report) -> Option<Value> {
        let ([to, from], status) = (addresses(to), format!("{report:?}").to_lowercase());
        let form = json!({
            "MessageSid": seen.ids[0], "AccountSid": ACCOUNT, "MessageStatus": status, "SmsStatus": status, "To": to, "From": from,
        });
        let form = if report == Report::Failed { form.with("ErrorCode", 63016) } else { form };
        (report != Report::Echo && !seen.mark.is_empty()).then_some(form)
    }
}
