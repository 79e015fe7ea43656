"""Made-up news with its summaries, and tiny language models."""

import random
import string

import pytest

WHO = ["the mayor", "the council", "a farmer", "the bank", "our school"]
DID = ["opened", "closed", "sold", "painted"]
WHAT = ["the bridge", "a museum", "the station", "a garden"]
ASIDES = ["on a wet morning", "after long talks", "with little notice"]


@pytest.fixture(scope="session")
def stories():
    """Sentences, each with a summary that leaves out its two asides."""
    chance, pairs = random.Random(0), []
    for _ in range(200):
        who, did, what, first, last = map(chance.choice, (WHO, DID, WHAT, ASIDES, ASIDES))
        pairs.append((f"{first} {who} {did} {what} {last}.", f"{who} {did} {what}."))
    return pairs


@pytest.fixture(scope="session")
def one_thread():
    import torch

    torch.set_num_threads(1)


@pytest.fixture(scope="session")
def lstm_file(one_thread, stories, tmp_path_factory):
    from spanwise.training.fluency import train_fluency

    path = tmp_path_factory.mktemp("fluency") / "news.fluency"
    train_fluency([summary for _, summary in stories], size=16, layers=2, epochs=3).save(path)
    return path


@pytest.fixture(scope="session")
def causal_folder(one_thread, tmp_path_factory):
    """Makes an untrained model of a given type. It knows a few words whole, and spells out the others."""
    import torch
    from tokenizers import Tokenizer, decoders, models, pre_tokenizers
    from transformers import AutoConfig, AutoModelForCausalLM, PreTrainedTokenizerFast

    letters = string.ascii_letters + string.digits + string.punctuation
    words = sorted({*" ".join(WHO + DID + WHAT).split(), "opens", "sells"} - {"a", "museum", "council"})
    pieces = ["[UNK]", "[BOS]", *words, *letters, *(f"##{letter}" for letter in letters)]
    tokenizer = Tokenizer(models.WordPiece({piece: n for n, piece in enumerate(pieces)}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizers.WhitespaceSplit(), decoders.WordPiece()

    def make(kind="gpt2"):
        folder = tmp_path_factory.getbasetemp() / f"tiny-{kind}"
        if not folder.exists():
            wrapped = PreTrainedTokenizerFast(
                tokenizer_object=tokenizer, bos_token="[BOS]", unk_token="[UNK]", pad_token="[UNK]"
            )
            wrapped.save_pretrained(folder)
            sizes = {
                "hidden_size": 32,
                "num_attention_heads": 2,
                "num_hidden_layers": 2,
                "intermediate_size": 32,
            }
            config = AutoConfig.for_model(
                kind, vocab_size=len(pieces), initializer_range=0.3, bos_token_id=1, eos_token_id=1, **sizes
            )
            torch.manual_seed(0)
            AutoModelForCausalLM.from_config(config).save_pretrained(folder)
        return str(folder)

    return make
