"""What takes a process's rights away: which files it may read, and which calls it may make."""
