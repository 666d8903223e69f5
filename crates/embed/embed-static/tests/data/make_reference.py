"""Stores scikit-learn's tf and tf-idf rows for a few model-written texts."""

import json
from pathlib import Path

from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.preprocessing import normalize

FITTED = [
    "Late parcel, late refund. LATE!",
    "I can't log_in: error 404 (v2.1)",
    "Qualité décevante, qualite\u0301 ÉNORME",
    "İstanbul'da ΟΔΟΣ Straße x² ½½",
    "酒店很干净，早餐太贵 हिन्दी भाषा कमल",
    "#refund @shop 😍😍 late/cancelled",
    "a",
    "",
]
TEXTS = [*FITTED, "an unseen refund, and a late one"]

reference = {"fitted": FITTED, "texts": TEXTS}
for name, vectorizer in [("tf", CountVectorizer()), ("tfidf", TfidfVectorizer())]:
    vectorizer.fit(FITTED)
    reference["terms"] = vectorizer.get_feature_names_out().tolist()
    reference[name] = normalize(vectorizer.transform(TEXTS)).toarray().round(8).tolist()
out = Path(__file__).with_name("reference.json")
out.write_text(json.dumps(reference, ensure_ascii=False) + "\n", encoding="utf-8")
