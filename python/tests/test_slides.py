"""The slides, as python-pptx reads them, against the run's own files."""

import io
import json
import math
import re

import openpyxl
import pandas as pd
import pytest
from pptx import Presentation

import whyclust
from conftest import CODES, command

TONES = {"Complain": "negative", "Neutral": "neutral", "Praise": "positive"}
NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?%?")


def wilson(share, size, z=1.959964):
    margin = z * math.sqrt(share * (1 - share) / size + z**2 / (4 * size**2))
    return [(share + z**2 / (2 * size) + sign * margin) / (1 + z**2 / size) for sign in (-1, 1)]


def texts_of(slide):
    frames = [
        shape.text_frame for shape in slide.shapes if shape.has_text_frame and "number" not in shape.name
    ]
    return [paragraph.text for frame in frames for paragraph in frame.paragraphs]


def charts_of(slide):
    return [shape.chart for shape in slide.shapes if getattr(shape, "has_chart", False)]


def cached(series, end):
    points = series._element.xpath(f"c:errBars/c:{end}//c:pt")
    return {int(point.get("idx")): float(point[0].text) for point in points}


def points_of(chart):
    """Each value with its series, category and interval. The workbook behind the chart must hold the same."""
    sheet = openpyxl.load_workbook(io.BytesIO(chart.part.chart_workbook.xlsx_part.blob)).active
    header, *rows = sheet.values
    categories = list(chart.plots[0].categories)
    assert [row[0] for row in rows] == categories
    for series in chart.series:
        below, above = cached(series, "minus"), cached(series, "plus")
        for place, value in enumerate(series.values):
            cells = dict(zip(header, rows[place], strict=True))
            assert cells[series.name] == pytest.approx(value)
            assert cells.get(f"{series.name}: interval below") == pytest.approx(below.get(place))
            assert cells.get(f"{series.name}: interval above") == pytest.approx(above.get(place))
            if value is not None:
                ends = [value - below[place], value + above[place]] if below else []
                yield series.name, categories[place], [value, *ends]


class Run:
    """What a run's files say."""

    def __init__(self, folder):
        self.folder = folder
        self.metrics = self.read("metrics.json")
        self.topics = {topic["name"]: topic for topic in self.read("topics.json")["topics"]}
        self.rows = self.metrics["rows"]
        self.size = self.metrics.get("weights", {}).get("effective", self.rows)

    def read(self, name):
        return json.loads((self.folder / name).read_text(encoding="utf-8"))

    def sampled(self, share, respondents):
        return [share, *wilson(share, respondents * self.size / self.rows)]

    def share(self, name):
        topic = self.topics.get(name) or self.read("topics.json")["not_coded"]
        checked = topic.get("checked")
        return (
            [checked[key] for key in ("share", "low", "high")]
            if checked
            else self.sampled(topic["share"], self.rows)
        )

    def in_bins(self, file, name):
        """For each period or group: its respondents, and a topic's share with its interval."""
        table = pd.read_csv(self.folder / file, dtype={0: str})
        bins = {}
        for label, lines in table.groupby(table.columns[0]):
            size = (
                round((lines["count"] / lines["share"]).max())
                if "base" not in lines
                else lines["base"].iloc[0]
            )
            effective = lines["effective_base"].iloc[0] if "base" in lines else size
            share = lines.loc[lines["topic_name"] == name, "share"].sum()
            bins[label] = size, [share, *wilson(share, effective)]
        return bins

    def expected(self, slide, chart, series, category):
        title = chart.chart_title.text_frame.text
        name = re.sub(r" [*†▲▼]$", "", category)
        if title.endswith("that mention it"):
            return self.share(name)
        if title == "Tone among those":
            return [self.topics[name]["tone_shares"][TONES[series]]]
        if title.startswith("Tone among"):
            topic = self.topics[subject_of(slide)]
            return self.sampled(topic["tone_shares"][TONES[category]], topic["mentioned"])
        if title.startswith("Points off"):
            return [self.topics[name]["rating"][key] for key in ("cost", "cost_low", "cost_high")]
        if title.endswith("moved most"):
            changes = self.read("changes.json")
            change = next(topic for topic in changes["topics"] if topic["name"] == name)
            assert change["significant"] == (name != category)
            is_later = series == "Last wave"
            return self.sampled(change["after" if is_later else "before"], changes["texts"][is_later])
        if group := re.fullmatch(r"(.*) \((\d+)\)", category):
            size, figures = self.in_bins("topics_by_group.csv", series)[group[1]]
            assert size == int(group[2])
            return figures
        return self.in_bins("topics_over_time.csv", series)[category][1]

    def sentences(self):
        """What the run words itself, with and without the figures in brackets."""
        findings = self.read("findings.json")
        whole = [finding["text"] for finding in findings["findings"]] + findings["notes"]
        whole += self.metrics.get("check", {}).get("sentences", [])
        return whole + [re.sub(r" \([^()]*\)", "", sentence) for sentence in whole]

    def figures_of(self, slide, line):
        """The shares and the other numbers that a line of the slide's own wording may give."""
        rating = self.metrics["rating"]
        shares = [0.95]
        numbers = [self.rows, self.metrics.get("check", {}).get("rows")]
        if slide.slide_layout.name == "Title Slide":
            numbers += [round(rating["mean"], 1), rating["low"], rating["high"]]
        for name in re.findall("“(.*?)”", line + slide.shapes.title.text):
            if name in self.topics:
                shares += [*self.share(name), *self.topics[name]["tone_shares"].values()]
                numbers.append(self.topics[name]["mentioned"])
        if "largest of" in line:
            subjects = [
                t
                for t in self.topics.values()
                if not (t["general"] or "story" in t or "names_the_thing" in t)
            ]
            numbers += [len(charts_of(slide)[0].plots[0].categories), len(subjects)]
        if " a month" in line:
            sizes = [size for size, _ in self.in_bins("topics_over_time.csv", "").values()]
            numbers += [min(sizes), max(sizes)]
        if "effective base" in line:
            numbers.append(round(self.size))
        if "last wave" in " ".join(texts_of(slide)):
            changes = self.read("changes.json")
            numbers += changes["texts"]
            numbers += [len(subject["rows"]) for subject in changes["new"] if subject["name"] in line]
            for change in changes["topics"] + changes["statements"]:
                if change.get("name", change.get("text")) in line:
                    sides = [change, change.get("tone") or change]
                    shares += [side[key] for side in sides for key in ("before", "after")]
        return shares, numbers


def subject_of(slide):
    return re.match("“(.*?)”", slide.shapes.title.text)[1]


def assert_numbers_are_the_runs(run, slide, line):
    """Returns how many the line has."""
    if said := re.fullmatch(r"(\d+) “(.*)”", line):
        topic = run.topics[subject_of(slide)]["id"]
        entries = run.read("statements.json")["statements"]
        assert (topic, said[2], int(said[1])) in [
            (entry["topic"], entry["text"], entry["texts"]) for entry in entries
        ]
    elif re.fullmatch("“[^“]*”", line):
        assert line[1:-1] in (run.folder / "documents.jsonl").read_text(encoding="utf-8")
    elif months := re.fullmatch(r"(\d{4}-\d\d) to (\d{4}-\d\d)", line):
        listed = list(run.in_bins("topics_over_time.csv", ""))
        assert months.groups() == (listed[0], listed[-1])
    elif line.startswith("Program"):
        assert f"{run.metrics['version']}." in line and f"Seed: {run.metrics['settings']['seed']}." in line
    elif not any(sentence.startswith(line) for sentence in run.sentences()):
        shares, numbers = run.figures_of(slide, line)
        for number in NUMBER.findall(re.sub("“.*?”|over 100%", "", line)):
            if number.endswith("%"):
                assert any(abs(100 * share - float(number[:-1])) < 0.51 for share in shares), (number, line)
            else:
                assert float(number.replace(",", "")) in numbers, (number, line)
    return len(NUMBER.findall(line))


def assert_deck_is_the_runs(folder, path):
    run = Run(folder)
    slides = list(Presentation(path).slides)
    compared = 0
    for slide in slides:
        assert all(shape.is_placeholder for shape in slide.shapes)
        for chart in charts_of(slide):
            assert texts_of(slide)[-1].startswith("Base: ")
            assert not chart._chartSpace.xpath("//a:srgbClr")
            for series, category, figures in points_of(chart):
                assert figures == pytest.approx(run.expected(slide, chart, series, category), abs=5e-3), (
                    category
                )
                compared += len(figures)
        compared += sum(assert_numbers_are_the_runs(run, slide, line) for line in texts_of(slide))
    assert compared > 200
    return [slide.shapes.title.text for slide in slides]


def columns(rows):
    return {"ratings": rows["rating"], "dates": rows["date"], "groups": rows["branch"]}


def test_every_number_is_in_the_runs_files_after_a_wave(reviews, tmp_path):
    old, new = reviews[:320], reviews[320:]
    model = whyclust.TopicModel().fit(old["review"], **columns(old)).add(new["review"], **columns(new))
    model.save(tmp_path / "run")
    model.save_slides(tmp_path / "ours.pptx")
    titles = assert_deck_is_the_runs(tmp_path / "run", tmp_path / "ours.pptx")
    assert 10 <= len(titles) <= 12 and any(
        title.startswith("In the last wave, “Wifi” rose") for title in titles
    )
    command("report", tmp_path / "run", "-o", tmp_path / "theirs.pptx")
    assert (tmp_path / "theirs.pptx").read_bytes() == (tmp_path / "ours.pptx").read_bytes()


def test_every_number_is_in_the_runs_files_when_weighted_and_checked(reviews, tmp_path):
    weights = reviews["review"].str.contains("breakfast").map({True: 2.0, False: 0.7})
    model = whyclust.TopicModel(known_topics=CODES, closed=True)
    sample = model.fit(reviews["review"], weights=weights, **columns(reviews)).ask(100, random=True)
    codes = [[name for name in CODES if name.lower()[:4] in text.lower()] for text in sample["text"]]
    model.learn(dict(zip(sample["row"], codes, strict=True))).save(tmp_path / "run")
    model.save_slides(tmp_path / "deck.pptx")
    assert "checked on 100 rows" in assert_deck_is_the_runs(tmp_path / "run", tmp_path / "deck.pptx")[-1]


def all_words(path):
    slides = Presentation(path).slides
    labels = [label for slide in slides for chart in charts_of(slide) for label in chart.plots[0].categories]
    return "\n".join([line for slide in slides for line in texts_of(slide)] + labels)


def test_a_deck_without_texts_has_no_quote_and_no_small_group(reviews, tmp_path):
    branches = reviews["branch"].mask(reviews.index < 3, "Tiny Lodge")
    model = whyclust.TopicModel().fit(reviews["review"], groups=branches, ratings=reviews["rating"])
    model.save_slides(tmp_path / "whole.pptx")
    model.save_slides(tmp_path / "shared.pptx", texts=False)
    whole, shared = all_words(tmp_path / "whole.pptx"), all_words(tmp_path / "shared.pptx")
    clauses = {clause for clause in model.mentions()["text"] if len(clause.split()) > 3}
    assert any(clause in whole for clause in clauses)
    assert not any(clause in shared for clause in clauses)
    assert "Old Town" in shared and "Tiny Lodge" not in shared


def test_names_stay_text_and_one_topic_needs_few_slides(tmp_path):
    name = "=1+1 <b>&amp; {{ x }}\x07"
    model = whyclust.TopicModel(1, model="tfidf").fit([f"שירות טוב מאוד {word}" for word in "אבגדהו"])
    model.rename(0, name).save_slides(tmp_path / "deck.pptx")
    slides = Presentation(tmp_path / "deck.pptx").slides
    assert len(slides) == 4
    [(_, category, _)] = points_of(charts_of(slides[1])[0])
    assert category.strip() == name[:-1] and name[:-1] in slides[0].shapes.title.text
    assert slides[2]._element.xpath("//a:pPr[@rtl='1']")


def test_only_an_unchanged_deck_is_replaced(model, tmp_path):
    path = tmp_path / "deck.pptx"
    model.save_slides(path)
    model.save_slides(path)
    assert [file.name for file in tmp_path.iterdir()] == ["deck.pptx"]
    changed = Presentation(path)
    changed.slides[0].shapes.title.text = "Mine"
    changed.save(path)
    model.save_slides(path)
    assert Presentation(tmp_path / "deck.kept-1.pptx").slides[0].shapes.title.text == "Mine"
    Presentation().save(path)
    with pytest.raises((ValueError, OSError), match="not a whyclust deck"):
        model.save_slides(path)
