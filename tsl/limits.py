"""The stated limits on input. Past one, the library raises `LimitError` before any long work."""

MAX_SEGMENTS = 250
MAX_FEATURES = 200
MAX_CLASSES = 20_000
MAX_WORD_LENGTH = 200
MAX_WORDS = 10_000_000
MAX_CONSTRAINT_LENGTH = 4
MAX_DISTANCE = 20
