"""The conditions under which DS-1000's authors measured their scores."""

OFFICIAL_SAMPLING = {"temperature": 0, "max_tokens": 1024, "stop": ["</code>", "# SOLUTION END"]}
OFFICIAL_SYSTEM_MESSAGE = (
    "Continue the program from where it stops, with as few lines as solve the problem. "
    "Put them between <code> and </code>, indented to fit, and write nothing else: "
    "no explanation, and none of the code that is already given."
)
"""It asks for the same form as the authors' message, in our own words."""
OFFICIAL_VERSIONS = {
    "numpy": "1.26.4",
    "pandas": "1.5.3",
    "scipy": "1.12.0",
    "scikit-learn": "1.4.0",
    "matplotlib": "3.8.4",
    "torch": "2.2.0",
    "tensorflow": "2.16.1",
}
"""With these, the scores were published that the `official` protocol reproduces."""
