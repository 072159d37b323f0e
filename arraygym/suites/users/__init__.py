"""Other people's tasks: files of rows, Python files of `@task` classes, and installed packages."""
