"""Scores and the page about graded runs. Internal: the commands are the interface.

`scores` and `intervals` give pass@k, `basis` says what it rests on, and `tally` prints both for
`grade`. For the page, `runs` reads verdict files, `summary` and `conditions` work out every figure,
and `page` writes them as JSON beside the scripts that draw them. No saved text becomes markup.
"""
