//! What is sent.

use serde_json::{Value, json};

/// A token is about so many bytes, in most languages.
const BYTES_PER_TOKEN: usize = 4;

/// What a model is asked. Users' texts stand only in `data`, so that none can pass for an instruction.
#[derive(Debug, Clone, Default)]
pub struct Prompt {
    /// What to do.
    pub instructions: String,
    /// Made-up data, each with the reply that it should get.
    pub examples: Vec<(Value, String)>,
    /// What to do it with.
    pub data: Value,
    /// The JSON Schema of the reply, if that is to be JSON.
    pub schema: Option<Value>,
}

/// The schema of an object that has just these properties, as strict servers want it.
pub fn object_schema(properties: Value) -> Value {
    let names: Vec<&String> = properties.as_object().into_iter().flat_map(|object| object.keys()).collect();
    json!({"type": "object", "properties": properties, "required": names, "additionalProperties": false})
}

impl Prompt {
    /// The body of its request. It has no limit of tokens and no temperature: servers disagree on the name of the one, and
    /// reasoning models refuse the other.
    pub(crate) fn body(&self, model: &str, with_schema: bool) -> Value {
        let message = |role: &str, content: &str| json!({"role": role, "content": content});
        let mut messages = vec![message("system", &self.instructions)];
        for (data, reply) in &self.examples {
            messages.push(message("user", &data.to_string()));
            messages.push(message("assistant", reply));
        }
        messages.push(message("user", &self.data.to_string()));
        let mut body = json!({"model": model, "messages": messages});
        if let Some(schema) = self.schema.as_ref().filter(|_| with_schema) {
            let format = json!({"name": "reply", "strict": true, "schema": schema});
            body["response_format"] = json!({"type": "json_schema", "json_schema": format});
        }
        body
    }

    /// About how many tokens it has.
    pub fn tokens(&self) -> usize {
        self.body("", true).to_string().len().div_ceil(BYTES_PER_TOKEN)
    }
}
