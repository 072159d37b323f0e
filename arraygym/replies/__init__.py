"""From a reply to the one program that counts.

`blocks` works on text, in the grader's process. The rest parses, and so runs in the judge,
under the interpreter that will run the code.
"""
