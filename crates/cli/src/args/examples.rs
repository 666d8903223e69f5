//! The examples that end each command's help.

pub const EXAMPLES: &str = "\
Examples:
  whyclust open                                 Do the whole job in the browser
  whyclust fit reviews.csv --rating stars       Find the topics, their tone and their cost
  whyclust explain run --row 12                 Why has this row its topics?
  whyclust edit run merge 3 7                   Correct the topics
  whyclust add run next_month.csv               See what has changed";

pub const FIT_EXAMPLES: &str = "\
Examples:
  whyclust fit reviews.xlsx --rating stars --ignore brand
  whyclust fit survey.csv --stack --coded code
  whyclust fit survey.csv --topics frame.xlsx --closed
  whyclust fit tickets.csv --text subject --text body -k 20 -o tickets
  whyclust fit tickets.csv --date created --group product
  whyclust fit tweets.jsonl --method spectral -k 5 --label hashtag";

pub const EXPLAIN_EXAMPLES: &str = "\
Examples:
  whyclust explain run --row 12 --versus 4
  whyclust explain run --topic 3
  whyclust explain run \"my parcel never came\" --json";

pub const REPORT_EXAMPLES: &str = "\
Examples:
  whyclust report run
  whyclust report run -o slides.pptx
  whyclust report run --no-texts -o overview.html";

pub const PREDICT_EXAMPLES: &str = "\
Examples:
  whyclust predict run new.csv -o coded.xlsx
  whyclust predict run new.csv > new.jsonl
  echo \"the app freezes\" | whyclust predict run/model.whyclust -";

pub const EDIT_EXAMPLES: &str = "\
Examples:
  whyclust edit run rename 0 \"Late delivery\"
  whyclust edit run merge 1 4 --name \"Hand luggage\"
  whyclust edit run split 0 -k 3
  whyclust edit run move 7 \"Late delivery\"
  whyclust edit run add Packaging --words box,wrapping --like \"the parcel was torn\"
  whyclust edit run add Rivals --must easyJet,Wizz --dry-run
  whyclust edit run close
  whyclust edit run uncoded
  whyclust edit run learn to_code.csv
  whyclust edit run export frame.xlsx
  whyclust edit run apply frame.xlsx
  whyclust edit run undo";

pub const EMBED_EXAMPLES: &str = "\
Examples:
  whyclust embed tickets.csv -o vectors.npy
  whyclust embed tickets.csv -o vectors.npy --model sentence-transformers/all-mpnet-base-v2";

pub const COMPLETIONS_EXAMPLES: &str = "\
Examples:
  source <(whyclust completions bash)
  whyclust completions fish > ~/.config/fish/completions/whyclust.fish";

pub const ASK_EXAMPLES: &str = "\
Examples:
  whyclust ask run -n 100 -o to_code.csv
  whyclust edit run learn to_code.csv
  whyclust ask run --random -n 200 -o check.xlsx
  whyclust ask run --random --within 3 -o more.xlsx
  whyclust ask run --waiting -o rest.xlsx
  whyclust ask run -n 1000 --endpoint http://localhost:11434/v1 --llm llama3.2 -o labelled.csv";

pub const ADD_EXAMPLES: &str = "\
Examples:
  whyclust add run february.csv --dry-run
  whyclust add run february.csv
  whyclust add run other_site.csv --rating Score --scale 1..10 --date-format mdy
  whyclust edit run accept 0 --name \"New app\"";

pub const DRAFT_EXAMPLES: &str = "\
Examples:
  whyclust draft run --endpoint http://localhost:11434/v1 --llm llama3.2 -o frame.csv --dry-run
  whyclust draft run --endpoint http://localhost:11434/v1 --llm llama3.2 -o frame.csv
  whyclust edit run apply frame.csv";

pub const NAME_EXAMPLES: &str = "\
Examples:
  whyclust name run --endpoint http://localhost:11434/v1 --llm llama3.2 --dry-run
  whyclust name run --endpoint http://localhost:11434/v1 --llm llama3.2";

pub const OPEN_EXAMPLES: &str = "\
Examples:
  whyclust open
  whyclust open reviews.xlsx
  whyclust open run --port 8080 --no-browser";
