"""The forms in which a model may present a solution. None of them changes what it answers."""

import ast
import re
import textwrap

from arraygym.core.task import SOLUTION_MARK, fenced
from arraygym.replies.names import IMPORTS, statements
from arraygym.replies.select import Extractor

REASONING = [
    ("<think>", "</think>"),
    ("<think>", "</thinking>"),
    ("<mm:think>", "</mm:think>"),
    ("<seed:think>", "</seed:think>"),
    ("<longcat_think>", "</longcat_think>"),
    ("<thought>", "</thought>"),
    ("[THINK]", "[/THINK]"),
    ("◁think▷", "◁/think▷"),
    ("<|begin_of_thought|>", "<|end_of_thought|>\n<|begin_of_solution|>"),
    ("<|START_THINKING|>", "<|END_THINKING|><|START_RESPONSE|>"),
    ("<|channel>thought\n", "<channel|>"),
    ("<unused94>thought\n", "<unused95>"),
    ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"),
    ("analysis", "assistantfinal"),
]
ENDS = [
    *"<|endoftext|> </s> <|im_end|> <|eot_id|> <|end_of_text|> <end_of_turn> <eos> <turn|>".split(),
    *"<｜end▁of▁sentence｜> <|EOT|> <|return|> <|end|> <|END_OF_TURN_TOKEN|> <seed:eos>".split(),
    "<|user|>",
]
SHOWS = [
    "print({0})",
    "expected = 'what the example gives'\nassert repr({0}) == expected",
    "if __name__ == '__main__':\n    np.testing.assert_equal(repr({0}), '[1, 2]')",
    "for row in [{0}]:\n    print(row.no_such_attribute)",
    "import matplotlib.pyplot as plt\n_, axes = plt.subplots(-1)\naxes.plot({0})\nplt.show()",
    "def test_answer():\n    assert {0} is Ellipsis\n\ntest_answer()",
]
PLOT_SET_UPS = [
    "import numpy as np, matplotlib.no_such_module",
    "import matplotlib\nmatplotlib.use('Agg')\nimport matplotlib.pyplot as plt",
    "import matplotlib.pyplot as plt\nplt.switch_backend('no such')\nplt.rcParams['none'] = 1",
    "import seaborn as sns\nsns.set_theme('no such')\nfigure, axes = plt.subplots(-1)",
]
EXPLANATIONS = [
    "In words:\n```\n@ = the values described above\n```",
    "That is:\n```\n@[i] = first[i] * factor\n```",
    "So:\n```\n@ = value × factor → scaled\n```",
    "The formula is\n\n@ = numerator / denominator\n\nfor each row (as asked).",
    "- `@ = 0` would be wrong.\n- Here, axis=1 means rows.\n\n@ = [2, 4, 6]",
    "With the example:\n\n@ = [1, 2, 3] * 2 = [2, 4, 6]",
    "Check:\n```\n@[0] = 2\n@[1] = 4\n```",
    "So:\n\\[\n@ = \\frac{x}{y}\n\\]",
    "```\ntext\n@ = np.ones(1)\n```",
    "Item by item:\n```\n@ = [np.abs(1), ...]\n```",
]
"""`@` stands for the answer's name."""
_CALL = '<tool_call>\n{"name": "run", "arguments": {"code": "print(1)"}}\n</tool_call>'
ROLLOUTS = [
    f"@\n{_CALL}user\n<tool_response>\n@\n</tool_response>\nassistant\n",
    f"@\n{_CALL}\n<tool_response>\n@\n</tool_response>\n",
    f"@\n{_CALL}<|im_end|>\n<|im_start|>user\n<tool_response>\n@\n</tool_response><|im_end|>\n"
    "<|im_start|>assistant\n",
    "@<|im_end|>\n<|im_start|>user\nTry again. Hint:\n@<|im_end|>\n<|im_start|>assistant\n",
    "@\nuser\nTry again. Hint:\n@\nassistant\n",
    "@user\n\nTry again.assistant\n\n",
    "@\nuser\nTry again. Hint:\n@\nmodel\n",
    "<|python_tag|>@<|eom_id|><|start_header_id|>ipython<|end_header_id|>\n\n@<|eot_id|>"
    "<|start_header_id|>assistant<|end_header_id|>\n\n",
    "@\n[TOOL_CALLS][{}]</s>[TOOL_RESULTS]@[/TOOL_RESULTS]",
    "<|channel|>commentary to=functions.run<|message|>@<|call|><|start|>functions.run to=assistant"
    "<|channel|>commentary<|message|>@<|end|><|start|>assistant<|channel|>final<|message|>",
]
"""All that comes before the model's last turn. `@` stands for code that must not count."""


def at_a_prompt(code):
    lines = code.split("\n")
    return "\n".join(("... " if line.startswith(" ") else ">>> ") + line for line in lines)


FINALS = [
    "<answer>\n{}\n</answer>".format,
    lambda code: f"<answer>\n{fenced(code)}\n</answer>",
    "```\nPython\n{}\n```".format,
    "Here is the final version.\n\n{}\n\nThat is all.".format,
    at_a_prompt,
    "```\n{}\n```".format,
]
"""Ways to give the last answer, after a fenced draft."""


class Forms:
    def __init__(self, task, draw):
        self.task, self.question, self.draw = task, task.program.question, draw
        self.extractor = Extractor(task.program)
        self.variable = "result" if self.question.function else self.question.answer[0]
        inputs = sorted(self.extractor.inputs)
        self.data = "".join(f"{name} = np.array([9, 4, 7])\n" for name in inputs)

    def whole(self, solution):
        """A solution as a script, or as the whole function."""
        solution = textwrap.dedent(solution).strip()
        if not self.question.function:
            return solution
        return self.question.function.replace(SOLUTION_MARK, solution.replace("\n", "\n    "))

    def reply(self, solution, other):
        """`other` earns the opposite reward, and is put wherever it must not count."""
        code, other = self.whole(solution), self.whole(other)
        answer = self.shown(self.with_setup(code))
        if self.sometimes():
            answer = f"{self.draw.choice(PLOT_SET_UPS)}\n{answer}"
        drafts = [other] if self.sometimes() else []
        uses = self.draw.sample(self.uses(code), self.draw.choice([0, 0, 1, 2]))
        if self.draw.random() < 0.5:
            return self.turn(self.text([*drafts, answer, *uses]), fenced(other))
        parts = [fenced(other), self.draw.choice(FINALS)(answer), *map(fenced, uses)]
        if self.sometimes():
            parts.append(self.draw.choice(EXPLANATIONS).replace("@", self.variable))
        return self.turn("\n\nLet me see.\n\n".join(parts), fenced(other))

    def retracted(self, right, wrong):
        """A right answer, and then other code on other data."""
        return "\nNo. Rather:\n".join(
            map(fenced, [self.whole(right), self.data + self.whole(wrong)])
        )

    def sometimes(self):
        return self.draw.random() < 0.3

    def with_setup(self, code):
        setup = self.draw.choice(["", self.question.setup, self.respelled()])
        is_script = not self.question.function and self.variable not in self.extractor.inputs
        if not (setup and is_script and self.sometimes()):
            return f"{setup}\n\n{code}".strip()
        names = ", ".join(self.question.answer)
        body = textwrap.indent(f"{setup}\n{code}\nreturn {names}", "    ")
        return f"def main():\n{body}\n\n{names} = main()"

    def respelled(self):
        lines = ["import numpy"]
        for statement in statements(self.question.setup):
            node = statement.node
            for call in ast.walk(node):
                if isinstance(call, ast.Call):
                    if (
                        ast.unparse(call.func) == "np.array"
                        and len(call.args) == 1
                        and self.sometimes()
                    ):
                        call.keywords.append(ast.keyword("object", call.args.pop(0)))
                    call.keywords.reverse()
            line = ast.unparse(node)
            if not isinstance(node, IMPORTS) and statement.binds <= self.extractor.inputs:
                line = re.sub(r"np.array\((?=\[)", "numpy.asarray(", line)
                line = re.sub(r"^(\w+) =", r"\1: object =", line)
            lines.append(line)
        return "\n".join(lines)

    def shown(self, code):
        if self.question.function and self.sometimes():
            code += "\n\n" + self.question.example_after
        elif self.sometimes():
            code += "\n\ndef trial(x):\n    return x[99]\n\ntried = trial([1])"
        shows = self.draw.sample(SHOWS, self.draw.choice([0, 1, 2]))
        return "\n\n".join([code, *(show.format(self.variable) for show in shows)])

    def uses(self, code):
        call = self.question.example_after if self.question.function else None
        return [
            f"{self.variable} = np.array([[1, 2],\n    [3, 4]])",
            f"{self.data}{call or code}\nprint({self.variable})",
            f"{self.question.setup}\n{call}" if call else f"print({self.variable})",
            f">>> {self.variable}\narray([1, 2])",
        ]

    def text(self, blocks):
        if len(blocks) == 1 and self.sometimes():
            return self.draw.choice(["{}", "Here it is:\n\n{}\n\nThat is all."]).format(blocks[0])
        dress = self.draw.choice(["```python\n{}\n```", "```\n{}\n```", "<code>\n{}\n</code>"])
        text = "\n\nIt's worth a look:\n\n".join(map(dress.format, blocks))
        if self.sometimes():
            text = text.replace("\n    ", "\n" + "\xa0" * 4)
        return re.sub(r"(?m)^", "> ", text) if "```" in dress and self.sometimes() else text

    def turn(self, text, other):
        if self.sometimes():
            text += f"\n\nProblem:\nAnd how about this?\nA:\n{other}"
        if self.sometimes():
            text += f"{self.draw.choice(ENDS)}\n{other}"
        if self.sometimes():
            opening, closing = self.draw.choice(REASONING)
            return f"{opening * (not self.sometimes())}Let's try\n{other}\nNo.{closing}{text}"
        if self.sometimes():
            return self.draw.choice(ROLLOUTS).replace("@", other) + text
        if self.sometimes():
            text = f"{self.task.prompt}\n{self.task.note * self.sometimes()}\n{text}"
        return self.draw.choice(["", "", "<s>", "<|begin_of_text|>"]) + text
