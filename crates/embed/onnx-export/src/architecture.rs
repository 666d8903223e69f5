//! What a checkpoint's settings say about its network.

use std::fs;
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::{Error, weights};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Family {
    Bert,
    DistilBert,
    /// XLM-R too.
    Roberta,
    MpNet,
}

/// The sizes in `config.json`. DistilBERT has its own names for them.
#[derive(Deserialize)]
pub(crate) struct Sizes {
    #[serde(alias = "dim")]
    pub hidden_size: usize,
    #[serde(alias = "hidden_dim")]
    pub intermediate_size: usize,
    #[serde(alias = "n_layers")]
    pub num_hidden_layers: usize,
    #[serde(alias = "n_heads")]
    pub num_attention_heads: usize,
    pub layer_norm_eps: Option<f32>,
    pad_token_id: Option<usize>,
    #[serde(alias = "activation")]
    hidden_act: Option<String>,
    position_embedding_type: Option<String>,
}

pub(crate) struct Architecture {
    pub family: Family,
    pub sizes: Sizes,
}

/// The names of one layer's weights.
pub(crate) struct LayerNames {
    pub query: String,
    pub key: String,
    pub value: String,
    pub attention_output: String,
    pub attention_norm: String,
    pub up: String,
    pub down: String,
    pub output_norm: String,
}

impl Architecture {
    pub fn read(folder: &Path) -> Result<Self, Error> {
        let unsupported = |problem| Err(Error::Unsupported { folder: folder.to_owned(), problem });
        let config: serde_json::Value = read_json(folder, "config.json")?;
        let family = match config["model_type"].as_str().unwrap_or("unnamed") {
            "bert" => Family::Bert,
            "distilbert" => Family::DistilBert,
            "roberta" | "xlm-roberta" => Family::Roberta,
            "mpnet" => Family::MpNet,
            other => {
                return unsupported(format!(
                    "has the architecture {other:?} and no onnx/model.onnx, which all but BERT, DistilBERT, \
                     RoBERTa, XLM-R and MPNet need"
                ));
            }
        };
        let damaged = |cause: &dyn ToString| Error::damaged(&folder.join("config.json"), cause.to_string());
        let sizes = Sizes::deserialize(&config).map_err(|error| damaged(&error))?;
        if [sizes.hidden_size, sizes.intermediate_size, sizes.num_hidden_layers].contains(&0)
            || !sizes.hidden_size.is_multiple_of(sizes.num_attention_heads)
        {
            return Err(damaged(&"its sizes do not make a network"));
        }
        if let Some(other) = &sizes.hidden_act
            && other != "gelu"
        {
            return unsupported(format!("has the activation {other:?}, and only \"gelu\" is supported"));
        }
        if let Some(other) = &sizes.position_embedding_type
            && other != "absolute"
        {
            return unsupported(format!("has {other:?} positions, and only \"absolute\" ones are supported"));
        }
        if config["is_decoder"] == true {
            return unsupported("is a decoder, and only encoders are supported".into());
        }
        if !folder.join(weights::FILE).is_file() {
            let missing =
                "model.safetensors or onnx/model.onnx (.bin and sharded weights are not read)".into();
            return Err(Error::Missing { folder: folder.to_owned(), missing });
        }
        Ok(Self { family, sizes })
    }

    /// The row of the position table that a text's first token takes.
    pub fn first_position(&self) -> usize {
        match self.family {
            Family::Bert | Family::DistilBert => 0,
            Family::Roberta => self.sizes.pad_token_id.unwrap_or(1).saturating_add(1),
            Family::MpNet => 2,
        }
    }

    pub fn layer_names(&self, layer: usize) -> LayerNames {
        let stack = if self.family == Family::DistilBert { "transformer" } else { "encoder" };
        let name = |within_layer: &str| format!("{stack}.layer.{layer}.{within_layer}");
        match self.family {
            Family::Bert | Family::Roberta => LayerNames {
                query: name("attention.self.query"),
                key: name("attention.self.key"),
                value: name("attention.self.value"),
                attention_output: name("attention.output.dense"),
                attention_norm: name("attention.output.LayerNorm"),
                up: name("intermediate.dense"),
                down: name("output.dense"),
                output_norm: name("output.LayerNorm"),
            },
            Family::DistilBert => LayerNames {
                query: name("attention.q_lin"),
                key: name("attention.k_lin"),
                value: name("attention.v_lin"),
                attention_output: name("attention.out_lin"),
                attention_norm: name("sa_layer_norm"),
                up: name("ffn.lin1"),
                down: name("ffn.lin2"),
                output_norm: name("output_layer_norm"),
            },
            Family::MpNet => LayerNames {
                query: name("attention.attn.q"),
                key: name("attention.attn.k"),
                value: name("attention.attn.v"),
                attention_output: name("attention.attn.o"),
                attention_norm: name("attention.LayerNorm"),
                up: name("intermediate.dense"),
                down: name("output.dense"),
                output_norm: name("output.LayerNorm"),
            },
        }
    }
}

/// Checks that text can be tokenized, and that nothing but pooling follows the transformer.
pub(crate) fn check_pipeline(folder: &Path) -> Result<(), Error> {
    #[derive(Deserialize)]
    struct Module {
        r#type: String,
    }
    require(folder, "config.json")?;
    require(folder, "tokenizer.json")?;
    if !folder.join("modules.json").is_file() {
        return Ok(());
    }
    for module in read_json::<Vec<Module>>(folder, "modules.json")? {
        let kind = module.r#type.rsplit('.').next().unwrap_or_default();
        if !["Transformer", "Pooling", "Normalize"].contains(&kind) {
            let problem = format!("has a {kind:?} module, so its vector is not a sum of its tokens' vectors");
            return Err(Error::Unsupported { folder: folder.to_owned(), problem });
        }
    }
    Ok(())
}

fn require(folder: &Path, name: &str) -> Result<(), Error> {
    if folder.join(name).is_file() {
        Ok(())
    } else {
        Err(Error::Missing { folder: folder.to_owned(), missing: name.into() })
    }
}

fn read_json<T: DeserializeOwned>(folder: &Path, name: &str) -> Result<T, Error> {
    require(folder, name)?;
    let path = folder.join(name);
    let json = fs::read(&path).map_err(|error| Error::damaged(&path, error))?;
    serde_json::from_slice(&json).map_err(|error| Error::damaged(&path, error))
}
