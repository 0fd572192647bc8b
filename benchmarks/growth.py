"""Made-up lexicons that differ in one dimension, to see how time and memory grow with it."""

import random
from itertools import accumulate

USUAL = {"words": 5_000, "syllables": 3, "segments": 24, "features": 5, "tiers": 0}
STEPS = {
    "syllables": (9, 30),
    "segments": (72, 240),
    "features": (7, 10),
    "tiers": (1, 3, 10),
}


def write_lexicon(folder, words, syllables, segments, features, tiers):
    """CV(C) words with skewed segments, vowel harmony and a random chart. Returns the options."""
    rng = random.Random(0)
    vowels = [f"v{number}" for number in range(segments // 4)]
    consonants = [f"c{number}" for number in range(segments - len(vowels))]
    chart = [["", "syll", *(f"f{number}" for number in range(features))]]
    for name in vowels + consonants:
        values = "+-"[int(name[1:]) % 2], *rng.choices("+-", k=features - 1)
        chart.append([name, "+" if name in vowels else "-", *values])
    shares = list(accumulate(1 / (rank + 2) for rank in range(len(consonants))))
    lines = []
    for _ in range(words):
        agreeing, word = vowels[rng.randrange(2) :: 2], []
        for _ in range(rng.randint(syllables * 2 // 3, syllables * 4 // 3)):
            word += [*rng.choices(consonants, cum_weights=shares), rng.choice(agreeing)]
            word += rng.choices(consonants[::3], k=rng.random() < 0.3)
        lines.append(" ".join(word))
    folder.mkdir(exist_ok=True)
    (folder / "Features.txt").write_text("\n".join(map("\t".join, chart)))
    (folder / "LearningData.txt").write_text("\n".join(lines))
    return [f"--tier={{{' '.join(rng.sample(consonants, 4))}}}" for _ in range(tiers)]
