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


class Forms:
    def __init__(self, task, draw):
        self.task, self.program, self.draw = task, task.program, draw
        self.extractor = Extractor(task.program)
        self.variable = (
            "result" if self.program.question.function else self.program.question.answer[0]
        )

    def whole(self, solution):
        """A solution as a script, or as the whole function."""
        solution = textwrap.dedent(solution).strip()
        if not self.program.question.function:
            return solution
        return self.program.question.function.replace(
            SOLUTION_MARK, solution.replace("\n", "\n    ")
        )

    def reply(self, solution, other):
        """`other` earns the opposite reward, and is put wherever it must not count."""
        code, other = self.whole(solution), self.whole(other)
        blocks = [other] * self.sometimes() + [self.shown(self.with_setup(code))]
        blocks += self.draw.sample(self.uses(other), self.draw.choice([0, 0, 1, 2]))
        return self.turn(self.text(blocks), fenced(other))

    def sometimes(self):
        return self.draw.random() < 0.3

    def with_setup(self, code):
        setup = self.draw.choice(["", self.program.question.setup, self.respelled()])
        is_script = (
            not self.program.question.function and self.variable not in self.extractor.inputs
        )
        if not (setup and is_script and self.sometimes()):
            return f"{setup}\n\n{code}".strip()
        names = ", ".join(self.program.question.answer)
        body = textwrap.indent(f"{setup}\n{code}\nreturn {names}", "    ")
        return f"def main():\n{body}\n\n{names} = main()"

    def respelled(self):
        lines = ["import numpy"]
        for statement in statements(self.program.question.setup):
            node = statement.node
            for call in ast.walk(node):
                if isinstance(call, ast.Call):
                    call.keywords.reverse()
            line = ast.unparse(node)
            if not isinstance(node, IMPORTS) and statement.binds <= self.extractor.inputs:
                line = line.replace("np.array(", "numpy.asarray(")
                line = re.sub(r"^(\w+) =", r"\1: object =", line)
            lines.append(line)
        return "\n".join(lines)

    def shown(self, code):
        if self.program.question.function and self.sometimes():
            code += "\n\n" + self.program.question.example_after
        shows = self.draw.sample(SHOWS, self.draw.choice([0, 1, 2]))
        return "\n\n".join([code, *(show.format(self.variable) for show in shows)])

    def uses(self, other):
        data = "".join(f"{name} = np.array([9, 4, 7])\n" for name in sorted(self.extractor.inputs))
        call = self.program.question.example_after if self.program.question.function else None
        return [
            f"{self.variable} = np.array([[1, 2],\n    [3, 4]])",
            f"{data}{call or other}\nprint({self.variable})",
            f"{self.program.question.setup}\n{call}" if call else f"print({self.variable})",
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
            text = f"{self.task.prompt}\n{self.task.note * self.sometimes()}\n{text}"
        return self.draw.choice(["", "", "<s>", "<|begin_of_text|>"]) + text
