"""What other tools save. `tools` has a few lines for each, and is where a new one goes."""
