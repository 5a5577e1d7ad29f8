"""Arabic word structure as tables and rules. It needs no model, and serves both directions.

Words are built in phonemes, written in ASCII so that the rules read left to right:

    ' b t v j H x d * r z s $ S D T Z E g f q k l m n h w y    consonants, as in Buckwalter
    a i u A I U    short and long vowels          1 2 3 4    the radicals of a pattern
    Y    long a, written as alif maqsura          p          ta marbuta
    e    a case vowel that is left unsaid         N          the n of tanwin
    @    the alif that only carries a vowel       |          the silent alif of the plural
    -    before the ending                        =          before an attached pronoun
"""
