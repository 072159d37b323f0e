"""One self-contained page about graded runs. Internal: `arraygym report` is the interface.

`runs` reads verdict files, and `names` names and orders them. `summary`, `conditions` and `basis`
work out every figure and warning, and `page` writes them as JSON beside the scripts that draw
them. No text from a file becomes markup.
"""
