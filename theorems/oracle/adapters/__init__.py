"""Find out how to call a stranger's code, and read its answers."""
