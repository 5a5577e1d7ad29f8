"""What the character networks share at inference."""

#: The data set that teaches each language. The first language is the default.
DATASETS = {"en": "morphynet-en", "cs": "sigmorphon-ces", "mn": "sigmorphon-mon"}
