"""From a reply to the one program that counts. docs/grading.md gives the rule, in five steps.

1. `turn` keeps the model's last turn.
2. `blocks` splits it, and `parse` reads each block.
3. `repeats` drops a repeat of the set-up, whose values `constants` compares.
4. `choice` finds the answer, and what it needs from the other blocks.
5. `shows` drops what only shows it.

`select` takes the last steps for one task. `names` and `effects` say what a statement does.
`rules` checks the program's source, and `chain` reads it as a chain where a task lists steps.
"""
