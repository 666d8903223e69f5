//! What is compared between bins, and what must be allowed for.

use whyclust_tally::{RowTopic, Scale, Tone, TopicPosition};

use crate::panel::Person;

/// A trait of a respondent that could make a difference appear.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Nuisance {
    /// Longer texts mention everything more.
    Length,
    Rating,
    /// The tone of their text as a whole.
    Mood,
    /// The same for those who mention several topics. With just one, that tone is the complaint itself.
    WiderMood,
}

impl Nuisance {
    pub fn of(self, person: &Person) -> Option<f64> {
        match self {
            Self::Length => person.has_text().then_some(person.length),
            Self::Rating => person.facts.rating,
            Self::Mood => person.mood,
            Self::WiderMood => person.mood.filter(|_| person.topics.len() > 1),
        }
    }
}

/// What a table sums.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Summed {
    Answer,
    /// A nuisance, among those who have nothing to do with the question.
    Nuisance(Nuisance),
    /// The share of complaints among a person's other topics.
    OtherComplaints,
    /// The number of topics, among those who have nothing to do with the question.
    OtherTopics,
    /// The part of a person's topics that the question is on.
    PartOfTopics,
}

type Value<'a> = Box<dyn Fn(&Person) -> Option<f64> + 'a>;

/// A share or a mean to compare.
pub struct Question<'a> {
    /// Each person's value, if they are in the base.
    pub(crate) value: Value<'a>,
    /// What is allowed for between groups, and what besides over time.
    pub(crate) nuisances: &'static [Nuisance],
    pub(crate) nuisances_over_time: &'static [Nuisance],
    /// The topic, if the question is on its complaints.
    pub(crate) complaints_about: Option<TopicPosition>,
    /// The topics, if it is on their mentions.
    pub(crate) mentions_of: Vec<TopicPosition>,
    /// Topics of which a person must mention one to have a value other than 0, if there are such.
    pub(crate) concerns: Option<Vec<TopicPosition>>,
}

impl<'a> Question<'a> {
    /// The mean of a value that some people have.
    pub fn mean(value: impl Fn(&Person) -> Option<f64> + 'a) -> Self {
        Self {
            value: Box::new(value),
            nuisances: &[],
            nuisances_over_time: &[],
            complaints_about: None,
            mentions_of: Vec::new(),
            concerns: None,
        }
    }

    /// The share of those with a text of whom something holds, which a longer text could change.
    pub fn share(holds: impl Fn(&Person) -> bool + 'a) -> Self {
        let value = move |person: &Person| person.has_text().then(|| f64::from(holds(person)));
        Self { nuisances: &[Nuisance::Length], ..Self::mean(value) }
    }

    /// The same for something that can hold only of those who mention a topic. It is quicker to test.
    pub fn share_on(topic: TopicPosition, holds: impl Fn(&RowTopic) -> bool + 'a) -> Self {
        let share = Self::share(move |person| person.on(topic).is_some_and(&holds));
        Self { concerns: Some(vec![topic]), ..share }
    }

    /// The share who mention any of some topics. A trend must be more than an echo of a change of mood.
    pub fn mentions(topics: Vec<TopicPosition>) -> Self {
        let mentions_of = topics.clone();
        let concerns = Some(topics.clone());
        let share = Self::share(move |person| topics.iter().any(|&topic| person.on(topic).is_some()));
        Self { nuisances_over_time: &[Nuisance::Rating, Nuisance::Mood], mentions_of, concerns, ..share }
    }

    /// The share of whom something holds that is part of mentioning a topic, such as making one of its statements.
    pub fn within(topic: TopicPosition, holds: impl Fn(&Person) -> bool + 'a) -> Self {
        Self { value: Self::share(holds).value, ..Self::mentions(vec![topic]) }
    }

    /// The share of complaints among those who mention a topic, beyond the general mood.
    pub fn complaints(topic: TopicPosition) -> Self {
        let value = move |person: &Person| Some(f64::from(person.on(topic)?.tone == Some(Tone::Negative)));
        Self {
            nuisances: &[Nuisance::Length, Nuisance::Rating, Nuisance::WiderMood],
            complaints_about: Some(topic),
            concerns: Some(vec![topic]),
            ..Self::mean(value)
        }
    }

    /// The share who complain about anything.
    pub fn any_complaint() -> Self {
        Self::share(|person| person.complaints().next().is_some())
    }

    /// The mean rating.
    pub fn rating() -> Self {
        Self::mean(|person| person.facts.rating)
    }

    /// The net promoter score.
    pub fn net_promoter_score() -> Self {
        Self::mean(|person| Some(100.0 * f64::from(Scale::vote(person.facts.rating?))))
    }

    /// The share who have the outcome.
    pub fn outcome() -> Self {
        Self::mean(|person| person.facts.outcome.map(f64::from))
    }

    /// A person's value, if they are in the base.
    pub fn value(&self, person: &Person) -> Option<f64> {
        (self.value)(person)
    }

    /// What a person adds to a table.
    pub(crate) fn summand(&self, summed: Summed, person: &Person) -> Option<f64> {
        match summed {
            Summed::Answer => self.value(person),
            Summed::Nuisance(nuisance) => nuisance.of(person).filter(|_| self.is_bystander(person)),
            Summed::OtherComplaints => self.other_complaints(person),
            Summed::OtherTopics => self.is_bystander(person).then_some(person.topics.len() as f64),
            Summed::PartOfTopics => self.part_of_topics(person),
        }
    }

    fn other_complaints(&self, person: &Person) -> Option<f64> {
        let is_other = |topic: &TopicPosition| Some(*topic) != self.complaints_about;
        let others = person.topics.iter().map(|topic| topic.position).filter(is_other).count();
        (others > 0).then(|| person.complaints().filter(is_other).count() as f64 / others as f64)
    }

    /// The part of a person's topics that it asks about, if they have any.
    fn part_of_topics(&self, person: &Person) -> Option<f64> {
        let asked = person.topics.iter().filter(|topic| self.mentions_of.contains(&topic.position));
        (!person.topics.is_empty()).then(|| asked.count() as f64 / person.topics.len() as f64)
    }

    /// Whether a person has nothing to do with it. Only such people can show that a nuisance differs between bins: among the
    /// others, a topic may be the very reason why a text is short or angry.
    fn is_bystander(&self, person: &Person) -> bool {
        match self.complaints_about {
            Some(topic) => person.has_text() && person.on(topic).is_none(),
            None => self.value(person) == Some(0.0),
        }
    }
}
