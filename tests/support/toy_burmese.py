"""A small Burmese corpus, generated from a model-labelled vocabulary."""

import random

WORDS = {
    "pron": ["သူ", "ကျွန်တော်", "ကျွန်မ"],
    "n": ["ဆရာ", "ကျောင်းသား", "စာအုပ်", "သင်္ဘော", "ထမင်း", "နိုင်ငံ", "မြန်မာ", "မိုး", "ဈေး"],
    "v": ["ဝယ်", "သွား", "လာ", "စား", "ကြည့်", "ရောင်း", "ရွာ"],
    "num": ["၃", "၁၂", "၅၀၀", "၂၀၂၄"],
    "fw": ["Linux", "radio", "USB", "Python"],
}
_FRAMES = [
    "pron n ကို/ppm v သည်/ppm ။/punc",
    "n များ/part v ကြ/part သည်/ppm ၊/punc pron v ပြီ/ppm ။/punc",
    "pron နှင့်/ppm n num ကျပ်/n v သည်/ppm ။/punc",
    "pron fw ကို/ppm v ပြီ/ppm ။/punc",
    "n n ကို/ppm v သည်/ppm ။/punc",
]


def lines(count, seed=0):
    """Return sentences as word/tag lines."""
    chance = random.Random(seed)
    return [
        " ".join(
            slot if "/" in slot else f"{chance.choice(WORDS[slot])}/{slot}"
            for slot in chance.choice(_FRAMES).split()
        )
        for _ in range(count)
    ]
