//! The crosstab, and weights in every table. The expected figures are worked out here from the rows.

use whyclust::{Document, TopicId};

use crate::support::{Grid, Scratch};

const FIT: &str =
    "fit first.csv --group branch --rating rating --weight weight --outcome status=left --xlsx --no-report";

/// The reviews, of which those on breakfast weigh most.
fn survey(scratch: &Scratch) -> Grid {
    let reviews = scratch.grid("reviews.csv");
    let texts = reviews.column("review");
    let ratings = reviews.column("rating");
    reviews
        .with("weight", |line| if texts[line].contains("breakfast") { "3" } else { "0.5" }.into())
        .with("status", |line| if ratings[line].as_str() < "3" { "left" } else { "stayed" }.into())
}

struct Respondents {
    weights: Vec<f64>,
    documents: Vec<Document>,
}

impl Respondents {
    fn new(scratch: &Scratch, survey: &Grid) -> Self {
        let weights = survey.column("weight").iter().map(|weight| weight.parse().unwrap()).collect();
        Self { weights, documents: scratch.documents() }
    }

    /// The weighted share of some rows that pass a test.
    fn share(&self, is_in_base: impl Fn(usize) -> bool, is_counted: impl Fn(usize) -> bool) -> f64 {
        let base = || (0..self.documents.len()).filter(|&row| is_in_base(row));
        let counted: f64 = base().filter(|&row| is_counted(row)).map(|row| self.weights[row]).sum();
        counted / base().map(|row| self.weights[row]).sum::<f64>()
    }

    fn mention(&self, row: usize, topic: TopicId) -> bool {
        self.documents[row].topics.contains(&topic)
    }
}

fn assert_shows(cell: &str, expected: f64) {
    let shown: f64 = cell.trim_end_matches('%').parse().unwrap_or_else(|_| panic!("{cell:?} is no number"));
    let shown = if cell.ends_with('%') { shown / 100.0 } else { shown };
    assert!((shown - expected).abs() < 6e-4, "{cell} is not {expected}");
}

/// The first line that has a cell in one of its first two columns.
fn line<'a>(grid: &'a Grid, name: &str) -> &'a [String] {
    let line = grid.lines.iter().find(|line| line[..2].contains(&name.into()));
    line.unwrap_or_else(|| panic!("no line is called {name}"))
}

fn cell<'a>(grid: &'a Grid, name: &str, column: &str) -> &'a str {
    &line(grid, name)[grid.header.iter().position(|heading| heading == column).unwrap()]
}

#[test]
fn every_table_is_weighted_and_counts_stay_counts() {
    let scratch = Scratch::new();
    let survey = survey(&scratch);
    scratch.save("first.csv", &survey);
    let printed = scratch.ok(FIT);
    let people = Respondents::new(&scratch, &survey);
    let branches = survey.column("branch");
    let statuses = survey.column("status");
    let file = scratch.json("run/topics.json");
    let [topics, by_branch, crosstab] =
        ["Topics", "By branch", "Crosstab"].map(|name| scratch.sheet("run/topics.xlsx", Some(name)));
    let by_group = scratch.grid("run/topics_by_group.csv");
    let airport = crosstab.lines[0].iter().position(|value| value == "Airport").unwrap();
    for (topic, entry) in scratch.topics().iter().zip(file["topics"].as_array().unwrap()) {
        let mentions = |row| people.mention(row, topic.id);
        let share = people.share(|_| true, mentions);
        assert_shows(&entry["share"].to_string(), share);
        assert_shows(cell(&topics, &topic.name, "share mentioned"), share);
        let as_main = people.share(|_| true, |row| people.documents[row].topic == Some(topic.id));
        assert_shows(cell(&topics, &topic.name, "share"), as_main);
        assert!(printed.contains(&format!("{:>12} {:5.1}%", topic.mentioned, 100.0 * share)), "{printed}");

        let who_left = people.share(mentions, |row| statuses[row] == "left");
        assert_shows(&entry["outcome"]["mean"].to_string(), who_left);
        assert_shows(cell(&topics, &topic.name, "outcome share"), who_left);

        let at_airport = people.share(|row| branches[row] == "Airport", mentions);
        assert_shows(cell(&by_branch, &topic.name, "Airport"), at_airport);
        assert_shows(&line(&crosstab, &topic.name)[airport], at_airport);
        let listed = by_group.lines.iter().find(|line| line[0] == "Airport" && line[2] == topic.name);
        assert_shows(&listed.unwrap()[4], at_airport);
    }
    for theme in file["themes"].as_array().unwrap() {
        let members: Vec<TopicId> = serde_json::from_value(theme["topics"].clone()).unwrap();
        let share = people.share(|_| true, |row| members.iter().any(|&topic| people.mention(row, topic)));
        assert_shows(&theme["share"].to_string(), share);
        assert_shows(&line(&crosstab, &format!("NET: {}", theme["name"].as_str().unwrap()))[1], share);
    }
    assert_eq!(topics.lines[0][0], scratch.topic_of("breakfast").to_string());

    let weights = &scratch.json("run/metrics.json")["weights"];
    let effective = people.weights.iter().sum::<f64>().powi(2)
        / people.weights.iter().map(|weight| weight * weight).sum::<f64>();
    assert_shows(&weights["effective"].to_string(), effective);
    assert_eq!((weights["column"].as_str(), weights["respondents"].as_u64()), (Some("weight"), Some(420)));
    assert!(printed.contains(&format!("{effective:.0} effective")), "{printed}");
    assert_eq!(by_group.header[5..], ["base", "weighted_base", "effective_base"]);
    assert_eq!(cell(&by_branch, "Effective base", "Airport"), by_group.lines[0][7]);
    assert_shows(
        &line(&crosstab, "Outcome: status is left")[1],
        people.share(|_| true, |row| statuses[row] == "left"),
    );
}

#[test]
fn a_wave_and_what_is_not_coded_are_weighted() {
    let scratch = Scratch::new();
    let survey = survey(&scratch);
    scratch.save("first.csv", &survey.only_lines(0..300));
    scratch.save("second.csv", &survey.only_lines(300..420));
    scratch.write("frame.csv", "name,words\nBreakfast,coffee\nNoise,loud\n");
    scratch.ok(&format!("{FIT} --topics frame.csv --closed"));
    let printed = scratch.ok("add run second.csv");
    assert!(
        printed.contains("Base before: 300 unweighted") && printed.contains("not been checked"),
        "{printed}"
    );

    let people = Respondents::new(&scratch, &survey);
    let is_not_coded = |row: usize| people.documents[row].topics.is_empty();
    let changes = scratch.json("run/changes.json");
    assert_shows(&changes["not_coded"]["after"].to_string(), people.share(|row| row >= 300, is_not_coded));
    assert_eq!(changes["bases"][1]["respondents"], 120);
    let share = people.share(|_| true, is_not_coded);
    assert_shows(&scratch.json("run/topics.json")["not_coded"]["share"].to_string(), share);
    let crosstab = scratch.sheet("run/topics.xlsx", Some("Crosstab"));
    assert_shows(&line(&crosstab, "Not coded")[1], share);
    assert!(crosstab.lines[0].contains(&"wave 2".into()));
}

#[test]
fn a_run_with_no_workbook_says_how_to_get_its_crosstab() {
    let scratch = Scratch::reviewed();
    let noise = scratch.topic_of("noise");
    scratch.ok(&format!("edit run rename {noise} =1+1"));
    let before = scratch.snapshot();
    scratch.ok("report run -o tables.xlsx");
    assert!(scratch.snapshot() == before);

    let crosstab = scratch.sheet("tables.xlsx", Some("Crosstab"));
    assert_eq!(crosstab.lines[0][1..5], ["Total", "Airport", "Harbour", "Old Town"]);
    assert_eq!(crosstab.lines[1][1..5], ["", "A", "B", "C"]);
    assert_eq!(crosstab.lines[2][..2], ["Unweighted base", "420"]);
    let figures = crosstab.lines.iter().position(|line| line[0] == "=1+1").unwrap();
    assert_eq!(crosstab.lines[figures + 1][1..5], ["", "B C D", "", ""]);
    for words in ["Not weighted.", "5% level", "have not been checked"] {
        assert!(crosstab.lines.iter().any(|line| line[0].contains(words)), "{words}");
    }
    assert_eq!(
        scratch.grid("run/topics_by_group.csv").header,
        ["group", "topic", "topic_name", "count", "share"]
    );

    scratch.ok("edit run undo");
    assert!(scratch.notes("report run -o tables.xlsx").contains("kept-1"));
    scratch.ok("ask run -n 5 -o other.xlsx");
    scratch.fails("report run -o other.xlsx", "other.xlsx");
    scratch.fails("report run --no-texts -o new.xlsx", "always has the texts");
    assert!(scratch.ok("fit demo.csv -o other --no-report").contains("whyclust report other -o tables.xlsx"));
}
