import json
import math
import shutil
from dataclasses import replace
from functools import cache, partial

import numpy as np
import pytest
import safetensors.numpy
import torch
from transformers import AutoConfig, AutoModel, AutoModelForCausalLM, AutoTokenizer

import spanwise
from spanwise import SpanwiseError
from spanwise.nn.language_model import LanguageModel
from spanwise.summary.match.causal import Causal
from spanwise.summary.match.cells import cells_of
from spanwise.summary.match.likeness import SentenceVectors
from spanwise.summary.match.lstm import Lstm
from spanwise.summary.match.models import END
from spanwise.summary.match.neighbours import Neighbours
from spanwise.summary.match.search import Candidate, Found, Settings, best_of, search

SOURCE = ["the", "council", "opened", "the", "museum", "today"]
SENTENCE = "After long talks the council opened a museum with little notice."


def cosine(one, other):
    return float(one @ other / np.linalg.norm(one) / np.linalg.norm(other))


def pieces_of(model, words):
    return [1, *(piece for word in words for piece in model.entries(word))]


@pytest.mark.parametrize(("kind", "packs"), [("gpt2", True), ("llama", True), ("bloom", False)])
def test_cached_states_are_those_of_a_whole_pass(causal_folder, kind, packs):
    ours = Causal(causal_folder(kind), "en", bfloat16=False)
    theirs = AutoModelForCausalLM.from_pretrained(causal_folder(kind)).eval().requires_grad_(False)
    assert ours.packs == packs
    _, state_of = ours.branch([ours.start()], ["the", "museum"])
    states = ours.advance([state_of(0, 0), state_of(0, 1)], ["council", "sold"])
    prefixes, words = [["the", "council"], ["museum", "sold"]], ["today", "bank", END]
    vectors, chances = ours.branch(states, words)[0], ours.predict(states)
    for row, prefix in enumerate(prefixes):
        logits = theirs(torch.tensor([pieces_of(ours, prefix)])).logits[0, -1]
        assert chances[row] == pytest.approx(logits.softmax(0).numpy(), abs=1e-4)
        for column, word in enumerate(words):
            whole = theirs(torch.tensor([pieces_of(ours, [*prefix, word])]), output_hidden_states=True)
            fixed = theirs.get_input_embeddings().weight[list(ours.entries(word))].mean(dim=0)
            expected = torch.stack([fixed, *(layer[0, -1] for layer in whole.hidden_states[1:])]).numpy()
            assert vectors[row, column] == pytest.approx(expected, abs=1e-3)
            assert ours.read([*prefix, word])[-1] == pytest.approx(expected, abs=1e-3)


def test_the_lstm_in_numpy_is_the_one_that_was_trained(lstm_file):
    ours, weights = Lstm.load(lstm_file), safetensors.numpy.load_file(lstm_file)
    theirs = LanguageModel(torch.ones(len(ours.table)), size=16, layers=2, dropout=0).requires_grad_(False)
    theirs.load_state_dict({name: torch.tensor(weight) for name, weight in weights.items()})
    words, states = ["The", "mayor", "zzz"], [ours.start()]
    outputs = theirs(torch.tensor([[ours.entries(word)[0] for word in [END, *words]]]))[0]
    assert ours.read(words)[:, -1] == pytest.approx(outputs[1:].numpy(), abs=1e-5)
    for word in words:
        assert ours.branch(states, ["bank", word])[1](0, 1) == pytest.approx(
            ours.advance(states, [word])[0], abs=1e-5
        )
        states = ours.advance(states, [word])
    expected = (outputs[-1] @ theirs.embedding.weight.T + theirs.bias).softmax(0)
    assert ours.predict(states)[0] == pytest.approx(expected.numpy(), abs=1e-5)


def test_the_sampled_loss_is_exact_when_every_word_is_drawn():
    torch.manual_seed(0)
    network = LanguageModel(torch.arange(1.0, 9), size=4, layers=1, dropout=0)
    states, targets = torch.randn(5, 4) * 10, torch.randint(8, (5,))
    sampled = network.sampled_loss(states, targets, torch.ones(8))
    assert sampled.item() == pytest.approx(network.loss(states, targets).item(), abs=1e-5)


def test_each_word_of_the_vocabulary_falls_in_its_nearest_cell(lstm_file):
    model, words = Lstm.load(lstm_file), ["mayor", "sold", "bridge", END]
    cells, own = cells_of(model, words), model.fixed(words)
    nearest = [max(range(4), key=lambda cell: cosine(row, own[cell])) for row in model.table]
    assert cells.tolist() == np.eye(4)[nearest].tolist()
    assert cells_of(model, words, voronoi=False).sum(axis=0).tolist() == [1, 1, 1, 1]


def test_words_with_one_first_piece_each_have_a_cell(causal_folder):
    cells = cells_of(Causal(causal_folder(), "en"), ["museum", "music", "the", END])
    assert cells.sum(axis=1) == pytest.approx(1)
    assert cells.sum(axis=0).min() > 0


def plain_search(source, candidates, encoder, fluency, settings, limit):
    """The formulas as they are written: one word at a time, and nothing carried from step to step."""
    source, candidates = (*source, END), [*candidates, Candidate(END, 0, {END})]
    read, weight = cache(encoder.read), settings.fluency_weight
    cells = cells_of(fluency, [each.word for each in candidates])

    def distance(one, other):
        pairs = zip(settings.layers, read(one)[-1], read(other)[-1], strict=True)
        return 1 - sum(share * cosine(a, b) for share, a, b in pairs)

    prefixes = [source[: place + 1] for place in range(len(source))]
    unit = np.mean([distance(a, b) for a in prefixes for b in prefixes if a != b])
    live, finished = [(0.0, (), -1)], {}
    while live:
        grown = []
        for score, said, reached in live:
            state, options = fluency.start(), []
            for word in said:
                [state] = fluency.advance([state], [word])
            for (word, _, stands_for), cell in zip(candidates, cells.T, strict=True):
                if places := [at for at in range(reached + 1, len(source)) if source[at] in stands_for]:
                    far, place = min((distance(prefixes[at], (*said, word)) / unit, at) for at in places)
                    far *= settings.sharpness * (
                        settings.ending if word == END else 1 if word in source else settings.paraphrase
                    )
                    options.append((word, place, math.exp(-far), fluency.predict([state])[0] @ cell))
            total = sum(option[2] for option in options)
            grown += [
                (
                    score
                    + (1 - weight) * math.log(q / total)
                    + weight * math.log(p)
                    + settings.preference * fluency.preferences([word])[0],
                    (*said, word),
                    place,
                )
                for word, place, q, p in options
                if 1 <= len(said) + (word != END) <= limit
            ]
        best = sorted(grown, reverse=True)[: settings.beam]
        finished |= {said[:-1]: score for score, said, _ in best if said[-1] == END}
        live = [each for each in best if each[1][-1] != END]
    return finished


@pytest.mark.parametrize("beam", [3, 1000])
def test_the_search_is_the_plain_one(causal_folder, lstm_file, beam):
    encoder, fluency = Causal(causal_folder(), "en", bfloat16=False), Lstm.load(lstm_file)
    candidates = [Candidate(word, 1, {word}) for word in dict.fromkeys(SOURCE)]
    fluency.preferences = lambda words: np.float32([len(word) % 3 - 1 for word in words])
    candidates.append(Candidate("opens", 1, {"opened"}))
    settings = Settings(
        layers=(0.2, 0.5, 0.3), sharpness=8, ending=0.5, paraphrase=0.7, preference=0.6, beam=beam
    )
    found = search(SOURCE, candidates, encoder=encoder, fluency=fluency, settings=settings, limit=3)
    ours = {tuple(candidates[word].word for word in each.words): each.score for each in found}
    assert ours == pytest.approx(plain_search(SOURCE, candidates, encoder, fluency, settings, 3), abs=2e-3)
    assert ours
    assert all(list(each.places) == sorted(set(each.places)) for each in found)


@pytest.mark.parametrize("centring", ["none", "mean", "scale"])
def test_without_fluency_the_best_match_is_the_source(causal_folder, centring):
    model = Causal(causal_folder(), "en", bfloat16=False)
    settings = replace(Settings(), centring=centring, fluency_weight=0, ending=1)
    candidates = [Candidate(word, 1, {word}) for word in dict.fromkeys(SOURCE)]
    found = search(SOURCE, candidates, encoder=model, fluency=model, settings=settings)
    assert best_of(found, 0, 1).places == tuple(range(len(SOURCE)))


def test_a_length_penalty_favours_the_longer():
    short, long = Found(-3.0, (1, 2)), Found(-6.6, (1, 2, 3, 4, 5))
    assert [best_of([short, long], penalty, 1) for penalty in (0, 1)] == [short, long]
    assert best_of([short, long], 0, 3) == long


def test_neighbours_are_near_in_meaning_and_not_merely_in_place(monkeypatch):
    class Table:
        words = ("agreed", "agrees", "refused", "table")

        def __init__(self, *angles):
            self.table = np.float32([np.cos(angles), np.sin(angles)]).T

        def entries(self, word):
            return (self.words.index(word),)

        def fixed(self, words):
            return self.table[[*map(self.words.index, words)]]

    for name, value in {"NEAREST": 3, "SAME_SLOT": 2, "FREQUENT": 0}.items():
        monkeypatch.setattr(f"spanwise.summary.match.neighbours.{name}", value)
    neighbours = Neighbours(Table(0, 0.1, 0.2, 2), Table(0, 1, 0.1, 2))
    assert neighbours(["agreed", "Oslo", "12"]) == {"agrees": {"agreed"}}


@pytest.mark.parametrize("max_words", [None, 1, 4])
@pytest.mark.parametrize("own_fluency", [False, True])
def test_a_summary_is_the_words_of_its_spans(causal_folder, lstm_file, max_words, own_fluency):
    options = {"model": causal_folder(), "fluency": lstm_file if own_fluency else None}
    summary = spanwise.summarize(SENTENCE, method="match", max_words=max_words, faithful=False, **options)
    words = summary.text.lower().rstrip(".").split()
    assert 0 < len(words) <= (max_words or 11)
    assert words == " ".join(SENTENCE[span.start : span.end] for span in summary.spans).lower().split()


def test_fluency_draws_a_summary_towards_what_it_learned(causal_folder, lstm_file):
    options = {"model": causal_folder(), "fluency": lstm_file, "fluency_weight": 1, "faithful": False}
    text = "after talks the mayor yesterday opened finally the bridge"
    assert spanwise.summarize(text, method="match", **options).text == "the mayor opened the bridge"


@pytest.mark.parametrize("threads", [1, 2])
def test_a_model_as_wide_as_gpt2_loads_and_shares_its_cache(causal_folder, tmp_path, request, threads):
    """Sums of 768 terms and more round further apart than those of the tiny models, and by the thread."""
    request.addfinalizer(partial(torch.set_num_threads, torch.get_num_threads()))
    torch.set_num_threads(threads)
    shutil.copytree(causal_folder(), tmp_path, dirs_exist_ok=True)
    torch.manual_seed(0)
    config = AutoConfig.from_pretrained(tmp_path, n_embd=768, n_head=12, n_layer=1)
    AutoModelForCausalLM.from_config(config).save_pretrained(tmp_path)
    assert Causal(str(tmp_path), "en", bfloat16=False).packs


def test_a_causal_models_folder_can_judge_fluency(causal_folder):
    options = {"method": "match", "model": causal_folder(), "faithful": False, "fluency_weight": 1}
    own, same, other = (
        spanwise.summarize(SENTENCE, fluency=folder, **options).text
        for folder in (None, causal_folder(), causal_folder("llama"))
    )
    assert own == same != other


def test_likeness_is_the_cosine_of_mean_states(causal_folder):
    texts, folder = [SENTENCE, "the council", "the bank opened a museum \ud800"], causal_folder("bert")
    model, tokenizer = AutoModel.from_pretrained(folder), AutoTokenizer.from_pretrained(folder)
    source, *others = (
        model(**tokenizer(text.replace("\ud800", "?"), return_tensors="pt"))[0][0]
        .mean(dim=0)
        .detach()
        .numpy()
        for text in texts
    )
    expected = [cosine(source, other) for other in others]
    assert SentenceVectors(folder)(texts[0], texts[1:]) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("wanted", ["little", "museum"])
def test_a_sentence_model_chooses_among_the_finished(run, causal_folder, lstm_file, monkeypatch, wanted):
    offered = []

    def ends_so(_, source, summaries):
        offered.extend(summaries)
        return np.float32([1000 * text.endswith(wanted) for text in summaries])

    monkeypatch.setattr(SentenceVectors, "__call__", ends_so)
    models = ("--model", lstm_file, "--sentence-model", causal_folder("bert"))
    printed = run("summarize", "--method", "match", "--no-faithful", *models, stdin=SENTENCE).out
    assert printed.strip().rstrip(".").endswith(wanted), offered


def test_a_bad_sentence_model_is_named(lstm_file, tmp_path):
    with pytest.raises(SpanwiseError, match=r"could not be loaded.*--sentence-model FOLDER"):
        spanwise.summarize(SENTENCE, method="match", model=lstm_file, sentence_model=tmp_path)
    with pytest.raises(SpanwiseError, match=r"sentence_model.*are for contextual matching"):
        spanwise.summarize(SENTENCE, sentence_model=tmp_path)


def test_a_word_that_only_sources_have_is_shunned(run, stories, tmp_path):
    sources, summaries = zip(*stories, strict=True)
    (tmp_path / "long.txt").write_text("\n".join(sources))
    (tmp_path / "short.txt").write_text("\n".join(summaries))
    assert run("fluency", "short.txt", "--against", "long.txt", "-o", "a.fluency", "--size", 8).code == 0
    model = Lstm.load(tmp_path / "a.fluency")
    long, short = (" ".join(texts).replace(".", "").split() for texts in (sources, summaries))
    shares = [(words.count("mayor") / len(words) + 3 / len(short)) for words in (short, long)]
    mayor, morning, end = model.preferences(["Mayor", "morning", END])
    assert mayor == pytest.approx(math.log(shares[0] / shares[1]), abs=1e-4)
    assert morning < end == 0
    (tmp_path / "none.txt").write_text("...")
    assert "has no words" in run("fluency", "short.txt", "--against", "none.txt", "-o", "a.fluency").err


def test_what_governs_a_claim_is_put_back(causal_folder, lstm_file):
    options = {"method": "match", "model": causal_folder(), "fluency": lstm_file, "fluency_weight": 1}
    text = "Critics claim that the mayor never opened the bridge."
    assert "never" not in spanwise.summarize(text, faithful=False, **options).text
    assert spanwise.summarize(text, **options).text == text


def test_an_abstractive_word_rests_on_the_word_that_it_replaces(causal_folder, lstm_file, monkeypatch):
    monkeypatch.setattr(Neighbours, "__call__", lambda *_: {"opened": {"opens"}})
    text = "after talks the mayor yesterday opens a museum"
    options = {"model": causal_folder(), "fluency": lstm_file, "fluency_weight": 1, "abstractive": True}
    summary = spanwise.summarize(text, method="match", faithful=False, **options)
    assert summary.text == "the mayor opened a museum"
    assert [span.text for span in summary.spans] == ["the mayor", "opens a museum"]


def test_chinese_needs_only_a_file_of_sentences(run, tmp_path):
    lines = [
        f"{who}{did}{what}"
        for who in ("政府", "学校")
        for did in ("关闭", "修建")
        for what in ("公园", "车站")
    ]
    (tmp_path / "zh.txt").write_text("\n".join(lines * 20), "utf-8")
    assert run("fluency", "zh.txt", "-o", "zh.fluency", "--size", 16, "--epochs", 3).code == 0
    options = ("--method", "match", "--model", "zh.fluency", "--fluency-weight", 1, "--max-words", 3)
    assert run("summarize", *options, stdin="昨天，政府终于关闭了那个公园。\n").out == "政府关闭公园。\n"


def test_an_encoder_that_sees_ahead_is_refused(causal_folder):
    with pytest.raises(SpanwiseError, match="not a left-to-right language model"):
        spanwise.summarize(SENTENCE, method="match", model=causal_folder("bert"))


def test_a_bad_fluency_file_is_named(lstm_file, tmp_path):
    newer = {"spanwise-fluency": json.dumps({"format_version": 2})}
    contents = {
        "is not a fluency model": b"hello",
        "is damaged": lstm_file.read_bytes()[:-9],
        "is from a newer Spanwise": safetensors.numpy.save({}, newer),
    }
    for message, content in contents.items():
        (tmp_path / "bad.fluency").write_bytes(content)
        with pytest.raises(SpanwiseError, match=f"bad.fluency {message}"):
            spanwise.summarize(SENTENCE, method="match", model=tmp_path / "bad.fluency")


def test_a_file_of_format_1_still_reads_as_it_did(tmp_path):
    """One entry follows each form of word: folded whole, by its ending, and unknown."""
    manifest = {"format_version": 1, "layers": 1, "vocabulary": ["\n", "…", "it's", "00", "…ed", "…场", "国"]}
    shapes = {"embedding.weight": (7, 2), "bias": 7, "lstm.weight_ih_l0": (8, 2), "lstm.weight_hh_l0": (8, 2)}
    shapes |= {"lstm.bias_ih_l0": 8, "lstm.bias_hh_l0": 8}
    weights = {name: np.zeros(shape, np.float32) for name, shape in shapes.items()}
    safetensors.numpy.save_file(weights, tmp_path / "a.fluency", {"spanwise-fluency": json.dumps(manifest)})
    model = Lstm.load(tmp_path / "a.fluency")
    words = [END, "zebra", "It’s", "４2", "walked", "机场", "國"]
    assert [model.entries(word) for word in words] == [(row,) for row in range(7)]


def test_fluency_refuses_what_it_cannot_use(run, tmp_path):
    (tmp_path / "a.txt").write_text("...\n\n")
    assert "no words to learn from" in run("fluency", "a.txt", "-o", "a.fluency").err
    assert "is also an input" in run("fluency", "a.txt", "-o", "a.txt").err
