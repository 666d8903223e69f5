//! What comes back, in the shapes that servers give it.

use serde_json::Value;

/// The words of a chat completion, without the model's thinking; or why it has none.
pub(crate) fn words_of(completion: &Value) -> Result<String, &'static str> {
    let choice = &completion["choices"][0];
    let message = &choice["message"];
    // What was written before a cut may be reasoning with no tags around it.
    match choice["finish_reason"].as_str().unwrap_or_default() {
        "length" | "model_length" | "max_tokens" => {
            return Err("the reply was cut off at the server's limit of tokens or of context");
        }
        "content_filter" => return Err("the server's content filter held back the reply"),
        "error" => return Err("the server failed half-way through the reply"),
        _ => {}
    }
    if message["refusal"].as_str().is_some_and(|refusal| !refusal.is_empty()) {
        return Err("the model declined to answer");
    }
    let content: String = match &message["content"] {
        // Chunks of thinking have another type.
        Value::Array(chunks) => {
            let of_text = chunks.iter().filter(|chunk| chunk["type"] == "text");
            of_text.filter_map(|chunk| chunk["text"].as_str()).collect()
        }
        content => content.as_str().unwrap_or_default().into(),
    };
    let words = content.rsplit("</think>").next().unwrap_or_default().trim();
    if words.is_empty() { Err("the reply was empty") } else { Ok(words.into()) }
}

/// A server's own message in the body of a refusal, wherever it puts that.
pub(crate) fn message_of(body: &Value) -> Option<&str> {
    match body {
        Value::String(message) => Some(message),
        Value::Array(errors) => errors.iter().find_map(message_of),
        _ => ["error", "message", "detail", "msg"].into_iter().find_map(|key| message_of(body.get(key)?)),
    }
}

/// The JSON object in a reply. Without structured output, a model may put words or a code fence around it.
pub fn json_of(reply: &str) -> Option<Value> {
    let object = reply.get(reply.find('{')?..=reply.rfind('}')?)?;
    serde_json::from_str(object).ok()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn completion(content: Value, finish_reason: &str) -> Value {
        json!({"choices": [{"message": {"content": content, "refusal": null}, "finish_reason": finish_reason}]})
    }

    #[test]
    fn thinking_is_no_part_of_the_words() {
        let thinking = json!({"type": "thinking", "thinking": [{"type": "text", "text": "hmm"}]});
        let chunks = json!([thinking, {"type": "text", "text": "Bag "}, {"type": "text", "text": "fees"}]);
        for content in [json!("Bag fees"), json!("<think>\nhmm\n</think>\n\nBag fees"), chunks] {
            assert_eq!(words_of(&completion(content, "stop")).as_deref(), Ok("Bag fees"));
        }
    }

    #[test]
    fn a_reply_that_did_not_end_by_itself_has_no_words() {
        for reason in ["length", "model_length", "content_filter", "error"] {
            assert!(words_of(&completion(json!("Okay, so"), reason)).is_err(), "{reason}");
        }
    }

    #[test]
    fn a_message_is_found_in_every_shape_of_refusal() {
        for body in [
            json!({"error": {"message": "no"}}),
            json!({"error": "no"}),
            json!({"object": "error", "message": "no"}),
            json!({"detail": "no"}),
            json!({"message": {"detail": [{"loc": ["body"], "msg": "no"}]}}),
            json!([{"error": {"code": 400, "message": "no"}}]),
        ] {
            assert_eq!(message_of(&body), Some("no"), "{body}");
        }
    }

    #[test]
    fn an_object_is_found_among_other_words() {
        assert_eq!(json_of("Here:\n```json\n{\"a\": {}}\n```"), Some(json!({"a": {}})));
        assert_eq!(["", "} {", "{\"a\": [}"].map(json_of), [None, None, None]);
    }
}
