"""Write the everyday text that `train --from` rehearses on: training text only, without its labels."""

import json
import lzma
import random

from benchmarks.everyday import everyday
from spanwise.training.rehearsal import SAMPLES

CHARACTERS = {"zh": 122_000, "en": 260_000}  # together under 300 KB, packed

if __name__ == "__main__":
    SAMPLES.mkdir(exist_ok=True)
    for lang, room in CHARACTERS.items():
        texts = [*dict.fromkeys(doc.text for doc in everyday(lang, "train"))]
        random.Random(0).shuffle(texts)
        kept = sorted(text for text in texts if (room := room - len(text)) >= 0)
        packed = lzma.compress(json.dumps(kept, ensure_ascii=False).encode())
        (SAMPLES / f"{lang}.json.xz").write_bytes(packed)
        print(f"{lang}: {len(kept):,} texts, {len(packed):,} bytes")
