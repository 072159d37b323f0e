"""Vectorizers of text: their preprocessor, tokens and vocabulary, and similarities from them."""

import re

import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.metrics.pairwise import cosine_similarity

from arraygym.suites.ds1000.audit import audit

from .samples import WORDS, sentences

NO_CASES = "there are no test cases, only a source rule and assertions beside the solution"
SKILLS = """Jscript,.Net,TypeScript,SQL,NodeJS,Angular,Mongo,CSS,Python,PHP,Photoshop,Oracle,Linux,\
C++,Java,TeamCity,Frontend,Backend,Full stack,UI Design,Web,Integration,Database design,UX"""


def mixed_case(rng):
    for count in range(8):
        yield [f"{text}, {rng.choice(WORDS).upper()} {count}!" for text in sentences(rng, 3)]


def preprocessed(tfidf, texts):
    assert isinstance(tfidf, TfidfVectorizer), "not a TfidfVectorizer"
    return [tfidf.preprocessor(text) for text in texts]


@audit(
    852,
    reason=NO_CASES,
    after="result = tfidf",
    answer=["tfidf"],
    more_setup="def preprocess(s):\n    return s.upper()",
)
class UpperCasePreprocessor:
    """The solution sees no input. Its vectorizer is tried on ASCII texts of mixed case."""

    def published(test_input):
        return ["Mixed CASE text"]

    def cases(rng):
        yield from mixed_case(rng)

    def probe(result, test_input):
        return preprocessed(result, test_input)

    def also_with_the_method_of_str():
        return TfidfVectorizer(preprocessor=str.upper)


@audit(853, reason=NO_CASES, after="result = tfidf", answer=["tfidf"])
class LowerCasePreprocessor:
    """The solution sees no input. Its vectorizer is tried on ASCII texts of mixed case."""

    def published(test_input):
        return ["Mixed CASE text"]

    def cases(rng):
        yield from mixed_case(rng)

    def probe(result, test_input):
        return preprocessed(result, test_input)

    def also_with_the_method_of_str():
        return TfidfVectorizer(preprocessor=str.lower)


@audit(872, 873, 874, reason="the reference gives a list of rows, where a matrix is asked for")
class QueriesAgainstDocuments:
    """Three queries and five documents. Each query has a known word, and may have unknown ones."""

    def cases(rng):
        for _ in range(8):
            documents = sentences(rng, 5)
            known = " ".join(documents).split()
            yield (
                [" ".join([*rng.choice(known, n), rng.choice(WORDS)]) for n in (2, 1, 3)],
                documents,
            )

    def reference(tfidf, queries, documents):
        return cosine_similarity(tfidf.transform(queries), tfidf.transform(documents))

    def also_as_a_product(tfidf, queries, documents):
        return tfidf.transform(queries) @ tfidf.transform(documents).T

    def mistake_fits_on_the_queries_too(tfidf, queries, documents):
        vectors = tfidf.fit_transform(queries + documents)
        return cosine_similarity(vectors[:3], vectors[3:])


@audit(931, reason="the reference puts an array into one cell, which NumPy 2.4 refuses")
class SimilarDescriptions:
    """Three to ten items with distinct names, whose descriptions have two or more words."""

    def cases(rng):
        for rows in range(3, 11):
            items = [f"{number}abc" for number in rng.permutation(rows)]
            yield pd.DataFrame({"items": items, "description": sentences(rng, rows)})

    def reference(df, tfidf):
        return cosine_similarity(tfidf.fit_transform(df["description"]))

    def also_as_a_labelled_product(df, tfidf):
        vectors = pd.DataFrame(tfidf.fit_transform(df["description"]).toarray(), df["items"])
        return vectors @ vectors.T


@audit(
    892,
    reason="the question does not say whether a word of one letter counts",
    note="Give the matrix of counts for the one document, with each of the four marks as a token "
    "of its own.",
)
class PunctuationCounted:
    """One ASCII text of mixed case, with some of the four marks, and with other punctuation."""

    def cases(rng):
        forms = ["{}!", "{}?", '"{}"', "{}'s", "{},", "a {}.", "{}?!", "({})", "{}; ok"]
        for count in range(5, 13):
            words = " ".join(sentences(rng, 6, pool=4)).split()[:count]
            yield " ".join(rng.choice(forms).format(word) for word in words)

    def also_by_a_tokenizer(text):
        tokenizer = re.compile(r"""\w{2,}|[!?"']""").findall
        return CountVectorizer(tokenizer=tokenizer).fit_transform([text])

    def sound_with_single_letters(text):
        return CountVectorizer(token_pattern=r"""\w+|[!?"']""").fit_transform([text])

    def mistake_drops_the_marks(text):
        return CountVectorizer().fit_transform([text])


def advertisements(rng):
    """A keyword may be repeated, or in lower case. Those that are no single token do not occur."""
    keywords = [skill for skill in SKILLS.split(",") if skill.isalpha()]
    for rows in [3, 4, 5, 6] * 2:
        corpus = []
        for _ in range(rows):
            chosen = rng.choice(keywords, 4)
            words = [*chosen[: rng.integers(4)], chosen[0], chosen[3].lower(), "and", "the"]
            corpus.append(" ".join(rng.permutation(words)))
        yield [*corpus, "Nothing to find here"]


@audit(902)
class VocabularyInOrder:
    """Texts with the keywords that are single words, in the vocabulary's case or in lower case."""

    def cases(rng):
        yield from advertisements(rng)

    def also_by_membership(corpus):
        feature_names = SKILLS.split(",")
        X = [[name in text.split() for name in feature_names] for text in corpus]
        return feature_names, X


@audit(903)
class ShorterVocabularyInOrder:
    """Texts with the keywords that are single words, in the vocabulary's case or in lower case."""

    def cases(rng):
        yield from advertisements(rng)

    def also_by_membership(corpus):
        feature_names = SKILLS.replace("SQL,", "").split(",")
        X = [[name in text.split() for name in feature_names] for text in corpus]
        return feature_names, X


@audit(904)
class AbsentFromTheVocabulary:
    """Texts with the keywords that are single words, in the vocabulary's case or in lower case."""

    def cases(rng):
        yield from advertisements(rng)

    def also_by_membership(corpus):
        feature_names = SKILLS.split(",")
        X = [[name not in text.split() for name in feature_names] for text in corpus]
        return feature_names, X


@audit(905)
class AbsentFromTheShorterVocabulary:
    """Texts with the keywords that are single words, in the vocabulary's case or in lower case."""

    def cases(rng):
        yield from advertisements(rng)

    def also_by_membership(corpus):
        feature_names = SKILLS.replace("SQL,", "").split(",")
        X = [[name not in text.split() for name in feature_names] for text in corpus]
        return feature_names, X


def posts(rng, forms):
    """Each has a word of one letter, a capital, and a word both with and without a sign."""
    for count in range(3, 11):
        words = rng.choice(WORDS[:6], count).tolist()
        fixed = [f"@{words[0]}", f"#{words[1]}.", words[1].capitalize(), rng.choice(list("aIux"))]
        yield " ".join(rng.permutation([*fixed, *(rng.choice(forms).format(w) for w in words)]))


@audit(
    926,
    ignore=["order"],
    reason="the shown names are in another order than the vectorizer gives",
    more_setup="words = 'Hello @friend, this is a good day. #good.'",
)
class MentionsAndTags:
    """Words of letters, which may follow `@` or `#`, and end in a comma or a full stop."""

    def cases(rng):
        yield from posts(rng, ["{}", "{},", "{}.", "@{},", "#{}"])

    def also_by_splitting(words):
        return list({word.rstrip(",.") for word in words.split()})


@audit(927, ignore=["order"], reason="the problem accepts the names in any order")
class MentionsAndTagsWithApostrophes:
    """Words of letters, which may follow `@`, `#` or `'`, and end in a comma or a full stop."""

    def cases(rng):
        yield from posts(rng, ["{}", "{},", "{}.", "@{},", "#{}", "'{}"])

    def also_by_splitting(words):
        return list({word.strip(",.'") for word in words.split()})
